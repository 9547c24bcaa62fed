//! The catalog, one file a game: its moves, its theorem and its explanation.
//!
//! This crate is internal: only what `grundy` exports is promised to users.

pub mod bash;
mod catalog;
mod columns;
pub mod fibonacci;
mod heap;
pub mod lasker;
pub mod nim;
pub mod octal;
pub mod powers;
pub mod staircase;
pub mod subtract;
#[cfg(test)]
mod testing;
pub mod wythoff;
mod zeckendorf;

pub use catalog::{CATALOG, CatalogEntry, Request, build, find};
pub use columns::xor_columns;
