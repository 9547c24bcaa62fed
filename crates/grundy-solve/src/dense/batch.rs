//! A loop of moves, handed over at once.

/// The most moves in a batch.
pub const MOST_LANES: usize = 512;

/// One number of a move's result, across a batch.
#[derive(Clone, Copy, Debug)]
pub enum Lane<'a> {
    /// An arithmetic progression.
    Line {
        /// The number in the first move.
        first: i64,
        /// What each move adds to it.
        step: i64,
    },
    /// Any numbers.
    Each {
        /// The number in each move.
        values: &'a [i64],
        /// None of them is below this.
        min: i64,
        /// None of them is above this.
        max: i64,
    },
}

impl Lane<'_> {
    /// The number in one move.
    #[inline(always)]
    pub fn get(&self, index: usize) -> i64 {
        match *self {
            Lane::Line { first, step } => first.wrapping_add(step.wrapping_mul(index as i64)),
            Lane::Each { values, .. } => values[index],
        }
    }

    /// Bounds on the numbers in the first `len` moves, of which there is at least one.
    #[inline(always)]
    pub fn bounds(&self, len: usize) -> (i64, i64) {
        match *self {
            Lane::Line { first, .. } => {
                (first.min(self.get(len - 1)), first.max(self.get(len - 1)))
            }
            Lane::Each { min, max, .. } => (min, max),
        }
    }
}

/// From 1 to [`MOST_LANES`] candidate moves whose results have one shape.
pub struct Batch<'a> {
    /// How many candidates there are.
    pub len: usize,
    /// 1 for those that are moves and 0 for the rest; `None` if all are. No move holds a negative.
    pub mask: Option<&'a [i64]>,
    /// The numbers of the first term, then of the second, and so on.
    pub lanes: &'a [Lane<'a>],
}

impl Batch<'_> {
    /// The indices of the candidates that are moves.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = usize> {
        (0..self.len).filter(|&index| self.mask.is_none_or(|mask| mask[index] != 0))
    }
}
