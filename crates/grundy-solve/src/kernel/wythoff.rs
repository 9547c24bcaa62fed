//! The values of a queen that moves towards a corner.
//!
//! Each row, column and diagonal keeps the set of its values as a bitmap, so a mex is the first
//! zero in the or of three bitmaps. The board is swept along its long side, so that only as many
//! bitmaps are alive as the short side has squares.

use grundy_core::{Budget, Result};

use crate::Cells;

/// Sets of values, each with the number of its leading words that are full.
struct Sets {
    words: Vec<u64>,
    stride: usize,
    full: Vec<usize>,
}

impl Sets {
    fn new(count: usize, stride: usize) -> Sets {
        Sets { words: vec![0; count * stride], stride, full: vec![0; count] }
    }

    #[inline]
    fn get(&self, set: usize) -> &[u64] {
        &self.words[set * self.stride..][..self.stride]
    }

    #[inline]
    fn insert(&mut self, set: usize, value: usize) {
        let words = &mut self.words[set * self.stride..][..self.stride];
        words[value / 64] |= 1 << (value % 64);
        while words[self.full[set]] == u64::MAX {
            self.full[set] += 1;
        }
    }

    /// Empties a set that holds no value outside `least..=most`.
    fn clear(&mut self, set: usize, least: usize, most: usize) {
        self.words[set * self.stride..][least / 64..=most / 64].fill(0);
        self.full[set] = 0;
    }
}

/// The values of the squares (i, j) with i < `long` and j < `short`, at index `i * short + j`.
///
/// The queen moves along a row or a column, or by k rows and l columns with |k − l| < `band`.
/// Needs 1 ≤ `short` ≤ `long`. Costs at most `short / 16 + 2 * band` word operations a square.
pub fn queen_table(long: usize, short: usize, band: usize, budget: &Budget) -> Result<Cells> {
    let work = 8 + 4 * (band.min(long) - 1);
    budget.expect(long.saturating_mul(short).saturating_mul(work))?;
    // Every move lowers i + j, so no value is above that sum.
    let bound = long.saturating_add(short);
    let stride = bound / 64 + 2;
    let top = u32::try_from(bound).map_err(|_| budget.out_of_memory())?;
    let _lease = budget.lease((2 * short + 1).saturating_mul(8 * stride))?;
    let mut cells = Cells::default();
    cells.widen(top, budget)?;
    budget.afford((long * short).saturating_mul(cells.width()))?;
    let (mut columns, mut diagonals, mut row) =
        (Sets::new(short, stride), Sets::new(short, stride), Sets::new(1, stride));
    let mut extremes = vec![(0, 0); short];
    for i in 0..long {
        budget.spend(work * short)?;
        if i.is_multiple_of(64) {
            budget.report(i * short, Some(long * short))?;
        }
        cells.grow((i + 1) * short, budget)?;
        // The diagonal that starts in this row takes the slot of the one that has just ended.
        let mut diagonal = i % short;
        diagonals.clear(diagonal, extremes[diagonal].0, extremes[diagonal].1);
        extremes[diagonal] = (usize::MAX, 0);
        let (mut least, mut most) = (usize::MAX, 0);
        // Squares above the main diagonal are filled in as mirror images.
        for j in 0..short.min(i + 1) {
            let from = row.full[0].max(columns.full[j]).max(diagonals.full[diagonal]);
            let lines = row.get(0)[from..]
                .iter()
                .zip(&columns.get(j)[from..])
                .zip(&diagonals.get(diagonal)[from..]);
            let mut seen = lines.map(|((a, b), c)| a | b | c).enumerate();
            let (word, bits) = seen.find(|&(_, bits)| bits != u64::MAX).expect("a value is free");
            let value = 64 * (from + word) + bits.trailing_ones() as usize;
            row.insert(0, value);
            columns.insert(j, value);
            let mut pass_on = |value: usize| {
                diagonals.insert(diagonal, value);
                let (least, most) = &mut extremes[diagonal];
                (*least, *most) = (value.min(*least), value.max(*most));
            };
            pass_on(value);
            // Later squares of this diagonal also reach those just beside and above this one.
            for step in 1..band.min(i + 1) {
                pass_on(cells.get((i - step) * short + j) as usize);
                if step <= j {
                    pass_on(cells.get(i * short + j - step) as usize);
                }
            }
            (least, most) = (least.min(value), most.max(value));
            cells.set(i * short + j, value as u32);
            if i < short {
                cells.set(j * short + i, value as u32);
            }
            diagonal = diagonal.checked_sub(1).unwrap_or(short - 1);
        }
        if i < short {
            // Above the main diagonal, column i mirrors row i.
            columns.words[i * stride..][..stride].copy_from_slice(row.get(0));
            columns.full[i] = row.full[0];
        }
        row.clear(0, least, most);
    }
    Ok(cells)
}
