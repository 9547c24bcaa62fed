//! Methods that know no game by name: search, table kernels, periods and counting.
//!
//! This crate is internal: only what `grundy` exports is promised to users.

mod cells;
mod checkpoint;
pub mod dense;
pub mod kernel;
mod mex;
mod period;
pub mod search;
mod sequence;
pub mod simd;
mod spectrum;
mod tally;
mod theory;
mod walsh;

pub use cells::{Cells, Run, Sink};
pub use mex::Mex;
pub use period::Period;
pub use sequence::Sequence;
pub use spectrum::Spectrum;
pub use tally::Tally;
pub use theory::{Known, Labeller, Method, MoveList, MoveSink, Theory};
