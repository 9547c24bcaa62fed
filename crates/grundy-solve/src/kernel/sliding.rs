//! Subtraction games whose takes form long ranges.
//!
//! From one heap to the next, each range's options gain one heap and lose one. So `counts[v]`, the
//! number of options with value v, is kept up at a cost per range, not per take.

use std::ops::RangeInclusive;

use grundy_core::{Budget, Result};

use crate::Cells;

/// The values that no option has, as a tree of bitmaps: a bit is set if any below it is.
struct Absent(Vec<Vec<u64>>);

impl Absent {
    fn all(values: usize) -> Absent {
        let sizes = std::iter::successors(Some(values.div_ceil(64)), |&words| {
            (words > 1).then(|| words.div_ceil(64))
        });
        Absent(sizes.map(|words| vec![u64::MAX; words]).collect())
    }

    fn set(&mut self, mut index: usize, mut absent: bool) {
        for level in &mut self.0 {
            let word = &mut level[index / 64];
            *word = *word & !(1 << (index % 64)) | u64::from(absent) << (index % 64);
            (index, absent) = (index / 64, *word != 0);
        }
    }

    fn least(&self) -> usize {
        self.0
            .iter()
            .rev()
            .fold(0, |index, level| index * 64 + level[index].trailing_zeros() as usize)
    }
}

/// Fills `cells` up to length `goal`.
pub fn extend(
    ranges: &[RangeInclusive<usize>],
    cells: &mut Cells,
    goal: usize,
    budget: &Budget,
) -> Result<()> {
    // No value exceeds the number of takes.
    let values = 1 + ranges.iter().map(|range| range.end() - range.start() + 1).sum::<usize>();
    u32::try_from(values).map_err(|_| budget.out_of_memory())?;
    let _lease = budget.lease(5 * values)?;
    let (mut counts, mut absent) = (vec![0_u32; values], Absent::all(values));
    let mut change = |value: u32, by: i32, absent: &mut Absent| {
        let count = &mut counts[value as usize];
        *count = count.wrapping_add_signed(by);
        if *count == u32::from(by > 0) {
            absent.set(value as usize, by < 0);
        }
    };
    let start = cells.len();
    for take in ranges.iter().cloned().flatten().take_while(|&take| take < start) {
        change(cells.get(start - 1 - take), 1, &mut absent);
    }
    cells.grow(goal, budget)?;
    for heap in start..goal {
        for range in ranges.iter().take_while(|range| *range.start() <= heap) {
            change(cells.get(heap - range.start()), 1, &mut absent);
            if heap > *range.end() {
                change(cells.get(heap - 1 - range.end()), -1, &mut absent);
            }
        }
        let value = absent.least() as u32;
        cells.widen(value, budget)?;
        cells.set(heap, value);
        budget.spend(1 + ranges.len())?;
    }
    Ok(())
}
