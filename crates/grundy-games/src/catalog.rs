//! The list of games, and finding one by its name.

use grundy_core::text::{abridged, clean, nearest};
use grundy_core::{Budget, Error, Int, Result};
use grundy_solve::Theory;

use crate::*;

/// Every game, in the order that `games` lists them.
pub static CATALOG: &[&CatalogEntry] = &[
    &nim::ENTRY,
    &bash::ENTRY,
    &subtract::ENTRY,
    &fibonacci::ENTRY,
    &wythoff::ENTRY,
    &staircase::ENTRY,
    &octal::ENTRY,
    &octal::KAYLES,
    &octal::DAWSONS_CHESS,
    &octal::DAWSONS_KAYLES,
    &octal::OFFICERS,
    &octal::GRUNDYS_GAME,
    &lasker::ENTRY,
    &fibonacci::DYNAMIC,
    &moore::ENTRY,
    &euclid::ENTRY,
    &silver_dollar::ENTRY,
    &welter::ENTRY,
    &turning_turtles::ENTRY,
    &mock_turtles::ENTRY,
    &ruler::ENTRY,
    &turning_corners::ENTRY,
    &cram::ENTRY,
    &chomp::ENTRY,
    &graph::ENTRY,
    &geography::ENTRY,
    &hackenbush::ENTRY,
];

/// A game of the catalog, described for users.
#[derive(Debug)]
pub struct CatalogEntry {
    /// How the game is typed, with a capital word for its argument: `bash:M`.
    pub usage: &'static str,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// What a position is.
    pub position: &'static str,
    /// What a move is.
    pub rules: &'static str,
    /// How it is solved.
    pub method: &'static str,
    /// Words that can follow `grundy solve`.
    pub example: &'static str,
    pub(crate) build: fn(&Request<'_>) -> Result<Box<dyn Theory>>,
}

impl CatalogEntry {
    /// The name without its argument.
    pub fn name(&self) -> &'static str {
        self.usage.split([':', '[']).next().unwrap_or_default()
    }
}

/// What a game is built from.
pub struct Request<'a> {
    /// The text after the colon, as typed; empty if there is none.
    pub argument: &'a str,
    /// Gives the decoded text of a file.
    pub read: &'a dyn Fn(&str) -> Result<String>,
    /// Bounds the work of building.
    pub budget: &'a Budget,
}

impl Request<'_> {
    /// The argument as a number that is at least 1. `what` is its letter in the usage.
    pub(crate) fn positive(&self, what: &str) -> Result<Int> {
        let number: Int = self.argument.parse()?;
        if number.is_zero() {
            return Err(Error::input(format!("{what} must be at least 1")));
        }
        Ok(number)
    }
}

/// Names ignore letter case, apostrophes, and the difference between `_`, a space and `-`.
fn normal(name: &str) -> String {
    let name = clean(name).trim().to_lowercase();
    name.replace("博奕", "博弈").replace(['_', ' '], "-").replace(['\'', '’'], "")
}

/// The entry that `spec` names, and the text after its colon. An unknown name is bad input.
pub fn find(spec: &str) -> Result<(&'static CatalogEntry, Option<&str>)> {
    let (name, argument) = match spec.split_once([':', '：']) {
        Some((name, argument)) => (name, Some(argument.trim())),
        None => (spec, None),
    };
    let names = |entry: &CatalogEntry| [entry.name()].into_iter().chain(entry.aliases.to_vec());
    let wanted = normal(name);
    if let Some(entry) = CATALOG.iter().find(|entry| names(entry).any(|name| name == wanted)) {
        return Ok((entry, argument));
    }
    let hint = match nearest(&wanted, CATALOG.iter().flat_map(|entry| names(entry))) {
        Some(near) => format!("did you mean `{near}`?"),
        None => "`grundy games` lists the games".to_owned(),
    };
    Err(Error::input(format!("there is no game called `{}`; {hint}", abridged(name))))
}

/// The game that `spec` names, such as `bash:3`.
pub fn build(
    spec: &str,
    read: &dyn Fn(&str) -> Result<String>,
    budget: &Budget,
) -> Result<Box<dyn Theory>> {
    let (entry, argument) = find(spec)?;
    let (usage, example) = (entry.usage, entry.example);
    let takes_one = usage.contains(':');
    match argument {
        Some(_) if !takes_one => {
            Err(Error::input(format!("`{usage}` takes nothing after a colon; try `{example}`")))
        }
        None if !takes_one || usage.contains('[') => {
            (entry.build)(&Request { argument: "", read, budget })
        }
        None | Some("") => {
            Err(Error::input(format!("this game is written `{usage}`; try `{example}`")))
        }
        Some(argument) => (entry.build)(&Request { argument, read, budget })
            .map_err(|error| error.at(format_args!("in `{}`", abridged(spec)))),
    }
}
