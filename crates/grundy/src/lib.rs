//! An exact solver of impartial games: the winner, every winning move, the pattern behind them,
//! and how far that can be trusted.
//!
//! Solve a sum of catalog games:
//!
//! ```
//! use grundy::{Options, Outcome, Rules, Sum};
//!
//! let (nim, bash) = (Rules::parse("nim")?, Rules::parse("bash:3")?);
//! let answer = Sum::new().read(&nim, "14 21 39")?.with(&bash, 7).solve(&Options::new())?;
//! assert_eq!(answer.outcome, Outcome::N);
//! assert_eq!(answer.best_move().unwrap().label.as_deref(), Some("take 15"));
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! Or state a game of your own. Its moves may split a position, fail, or cycle:
//!
//! ```
//! use grundy::{Flow, Game, Nimber, Options, Rules, Sum, Visitor};
//!
//! /// Knock down one pin, or two neighbours.
//! struct Kayles;
//!
//! impl Game for Kayles {
//!     type State = u32;
//!
//!     fn moves(&self, &pins: &u32, visit: &mut Visitor<'_, u32>) -> Flow {
//!         for rest in (1..=2).filter_map(|hit| pins.checked_sub(hit)) {
//!             (0..=rest / 2).try_for_each(|left| visit.to_sum(&[left, rest - left]))?;
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let answer = Sum::new().with(&Rules::new(Kayles), 27).solve(&Options::new())?;
//! assert_eq!(answer.grundy, Some(Nimber::new(8)));
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! [`Rules`] also gives tables, summaries, counts and patterns, and [`Json`] writes any result as the
//! command line does.

mod adapter;
mod check;
mod checkpoint;
mod code;
mod conjecture;
mod count;
mod domain;
mod engine;
mod json;
mod judge;
mod loader;
mod marks;
mod memory;
mod options;
mod play;
mod rules;
mod scan;
mod solve;
mod sum;
mod summary;
#[doc(hidden)]
pub mod survey;
mod table;

pub use check::{Check, Claim, Counterexample};
pub use count::Count;
pub use domain::Domain;
pub use grundy_core::{
    Answer, Basis, Error, ErrorKind, Finding, Flow, Game, Halt, Int, Move, Nimber, Outcome, Part,
    Pattern, Play, Position, Progress, Quantity, Regularity, Result, Shape, Span, State, Visitor,
};
pub use grundy_games::CatalogEntry;
pub use grundy_lang::emit::Language;
pub use json::Json;
pub use judge::{judge, judges};
pub use loader::Loader;
pub use marks::Marks;
pub use options::Options;
pub use play::Match;
pub use rules::{Rules, catalog, catalog_entry};
pub use sum::Sum;
pub use summary::Summary;
pub use table::{Entry, Losing, Table};

/// Decoding and cleaning of typed text, for this project's front ends. It is not promised to users.
#[doc(hidden)]
pub use grundy_core::text;
