//! The rule language: syntax, checks, and running rules fast.
//!
//! Text is read by `lexer` and `parser`, and `resolve` binds its names. `machine` is the plain
//! evaluator that defines what a program means; `lanes` runs a rule's innermost loop a vector at a
//! time, and hands back to it whatever it cannot do. `family` proves that rules are a known game.
//!
//! This crate is internal: only what `grundy` exports is promised to users.

mod ast;
mod builtins;
pub mod emit;
mod family;
mod fault;
mod formula;
mod game;
mod lanes;
mod lexer;
mod machine;
mod moves;
mod operators;
mod parser;
mod program;
mod resolve;
mod value;
mod walk;

pub use family::{Endless, Family};
pub use formula::Formula;
pub use game::RuleGame;
pub use program::{MAX_SOURCE, Program};
pub use value::Range;
pub use walk::{Narrow, Stretch};
