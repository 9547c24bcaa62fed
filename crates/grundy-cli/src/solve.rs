//! The `solve` command.

use std::io::Write;

use grundy::text::clean;
use grundy::{Error, Options, Quantity, Result, Rules, Sum};

use crate::args::{self, GameFlags, MINUTE};
use crate::failure::{Failure, Outcome};
use crate::files::Source;
use crate::output::json_line;
use crate::{answer, words};

/// A game of the sum with its typed position; `None` where that is to be read.
type Typed = (Rules, Option<String>);

pub fn run(args: &args::Solve, json: bool, out: &mut dyn Write) -> Outcome {
    let of = if args.of == args::Quantity::Outcome { Quantity::Outcome } else { Quantity::Grundy };
    let options = args.game.options(MINUTE).of(of).moves(args.moves).explain(args.explain);
    let games = typed_games(&args.words, &args.game, args.batch || args.input.is_some(), &options)?;
    let unread = games.iter().filter(|(_, position)| position.is_none()).count();
    if unread > 1 {
        return Err(Failure::input("only one game's position can be read from a file or stdin"));
    }
    if unread == 0 && (args.batch || args.input.is_some()) {
        return Err(Failure::input(
            "--input and --batch supply a position, but every game already has one; leave one out",
        ));
    }
    let mut source = Source::open(args.input.as_deref())?;
    if args.batch {
        return batch(&games, &mut source, &options, json, out);
    }
    let text = if unread == 1 { source.read_all()? } else { String::new() };
    let sum = sum(&games, &text, &source.name)?;
    if args.dot {
        return Ok(out.write_all(sum.begin(&options)?.dot(&options)?.as_bytes())?);
    }
    let answer = sum.solve(&options)?;
    Ok(if json { json_line(&answer, out) } else { answer::write(&answer, out) }?)
}

/// The sum that `words` spell in full.
pub fn typed_sum(words: &[String], flags: &GameFlags, options: &Options) -> Result<Sum> {
    sum(&typed_games(words, flags, false, options)?, "", &"`-`")
}

/// With `reads`, a game that has no position is to be given one.
fn typed_games(
    words: &[String],
    flags: &GameFlags,
    reads: bool,
    options: &Options,
) -> Result<Vec<Typed>> {
    let terms: Vec<_> = words
        .split(|word| clean(word).trim() == "+")
        .map(words::spec_and_rest)
        .collect::<Result<_>>()?;
    let games = flags.loader(options)?.load_all(terms.iter().map(|(spec, _)| &spec[..]))?;
    let typed = terms.iter().map(|&(_, rest)| {
        let is_read = rest == ["-"] || (rest.is_empty() && reads);
        (!is_read).then(|| rest.join(" "))
    });
    Ok(games.into_iter().zip(typed).collect())
}

/// The sum of `games`, with `read` as the missing position. `place` is where that came from.
fn sum(games: &[Typed], read: &str, place: &dyn std::fmt::Display) -> Result<Sum> {
    games.iter().try_fold(Sum::new(), |sum, (rules, typed)| match typed {
        Some(text) => sum.read(rules, text),
        None => sum.read(rules, read).map_err(|error| error.at(place)),
    })
}

fn batch(
    games: &[Typed],
    source: &mut Source,
    options: &Options,
    json: bool,
    out: &mut dyn Write,
) -> Outcome {
    let mut number = 0;
    while let Some(block) = source.next_block()? {
        for line in clean(&block).lines() {
            number += 1;
            let position = line.split('#').next().unwrap_or_default();
            if position.trim_matches([' ', '\t', ',', ';']).is_empty() {
                continue;
            }
            let place = format_args!("{}: line {number}", source.name);
            let answer =
                sum(games, line, &place)?.solve(options).map_err(|error: Error| error.at(place))?;
            if json { json_line(&answer, out) } else { answer::write_line(&answer, out) }?;
        }
        out.flush()?;
    }
    Ok(())
}
