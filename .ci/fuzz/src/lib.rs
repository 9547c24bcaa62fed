//! What the fuzz targets share. Any input must give an answer or an error, within its budget.

use std::time::Duration;

use grundy::{Json, Options, Rules, Sum};

/// A budget so small that a slow run is a loop that ignores it.
pub fn options() -> Options {
    Options::new().threads(1).time_limit(Duration::from_millis(8)).memory_limit(16 << 20).moves(3)
}

/// Reads a position, solves it in both conventions, and reads `played` as a move from it.
pub fn solve(rules: &Rules, position: &str, played: &str) {
    let Ok(sum) = Sum::new().read_within(rules, position, &options()) else { return };
    for options in [options().explain(true), options().misere(true)] {
        sum.solve(&options).map_or_else(|error| error.to_json(), |answer| answer.to_json());
    }
    if let Ok(game) = sum.begin(&options()) {
        let _ = game
            .read_move(played, &options())
            .and_then(|played| game.after(&played)?.reply(&options()));
    }
}

/// The text before a `|`, and the text after it or else `default`.
pub fn halves<'a>(text: &'a str, default: &'a str) -> (&'a str, &'a str) {
    text.rsplit_once('|').unwrap_or((text, default))
}
