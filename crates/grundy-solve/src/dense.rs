//! Search over positions that are a few small numbers, with an array for its memo.
//!
//! It visits only what the position asked about can reach, in any order of play, and takes a whole
//! loop of moves at a time. It gives up for good, and leaves the game to the hash search, on a
//! cycle, on a position of another shape, or once its array is mostly empty or too large.

mod batch;
mod gather;
mod table;

pub use batch::{Batch, Lane, MOST_LANES};
use grundy_core::{Budget, Flow, Result};
use table::{Stop, Table};

/// The most numbers in a position.
pub const MOST_SIDES: usize = 6;

/// A game whose moves come in batches.
pub trait Grid {
    /// Hands `sink` the moves from the position with these numbers. Returns false if one of them
    /// leaves a position of another shape.
    fn moves(
        &self,
        from: &[i64],
        budget: &Budget,
        sink: &mut dyn FnMut(&Batch<'_>) -> Flow,
    ) -> Result<bool>;
}

/// What is worked out for each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Its Grundy value.
    Values,
    /// 0 if the player to move loses under normal play, and else 1. No move may split.
    Normal,
    /// The same under misère play.
    Misere,
}

/// A memo, at the least width that its values allow.
pub struct Dense {
    mode: Mode,
    store: Store,
}

enum Store {
    U8(Table<u8>),
    U16(Table<u16>),
    U32(Table<u32>),
    GivenUp,
}

impl Dense {
    /// An empty memo for positions of `sides` numbers, from 1 to [`MOST_SIDES`].
    pub fn new(mode: Mode, sides: usize) -> Dense {
        Dense { mode, store: Store::U8(Table::new(mode, sides)) }
    }

    /// The entry of a position, if it has been found already.
    pub fn known(&self, point: &[i64]) -> Option<u32> {
        match &self.store {
            Store::U8(table) => table.known(point),
            Store::U16(table) => table.known(point),
            Store::U32(table) => table.known(point),
            Store::GivenUp => None,
        }
    }

    /// The entry of a position, or `None` if this search does not suit it. `corner` says how large
    /// the positions asked about next may be.
    pub fn solve(
        &mut self,
        game: &dyn Grid,
        point: &[i64],
        corner: &[i64],
        budget: &Budget,
    ) -> Result<Option<u32>> {
        loop {
            let result = match &mut self.store {
                Store::U8(table) => table.solve(game, point, corner, budget),
                Store::U16(table) => table.solve(game, point, corner, budget),
                Store::U32(table) => table.solve(game, point, corner, budget),
                Store::GivenUp => return Ok(None),
            };
            // Values pass a width early, so starting again costs little.
            self.store = match (result, &self.store) {
                (Ok(entry), _) => return Ok(Some(entry)),
                (Err(Stop::Failed(error)), _) => return Err(error),
                (Err(Stop::NotThisOne), _) => return Ok(None),
                (Err(Stop::TooNarrow), Store::U8(_)) => {
                    Store::U16(Table::new(self.mode, point.len()))
                }
                (Err(Stop::TooNarrow), Store::U16(_)) => {
                    Store::U32(Table::new(self.mode, point.len()))
                }
                (Err(_), _) => Store::GivenUp,
            };
        }
    }
}
