//! Cram and Chomp beside `igsolve`.

use std::process::Command;

use crate::race::*;

pub fn races() -> Vec<Race> {
    let race = |(game, rows, columns): (&'static str, &'static str, &'static str)| {
        let rival = move || {
            let (time, output) = time_program(
                Command::new("igsolve").args(["--tt", "hash-map", game, "-r", rows, "-c", columns]),
                None,
            )?;
            let output = String::from_utf8_lossy(&output).to_lowercase();
            let value = output
                .split("initial position")
                .nth(1)?
                .split(|c: char| !c.is_ascii_digit())
                .find_map(|word| word.parse().ok());
            Some((time, values_checksum(value.into_iter())))
        };
        Race::table(
            &format!("board: {game} {rows} by {columns}"),
            game,
            &format!("{rows}..{rows} {columns}..{columns}"),
            "igsolve",
            rival,
        )
    };
    [("cram", "5", "8"), ("chomp", "12", "12")].map(race).into()
}
