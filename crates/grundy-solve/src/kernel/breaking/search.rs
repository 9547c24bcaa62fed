//! The exact step: each heap of a block searches its splits for the values that probes missed.

use grundy_core::{Budget, Result};

use super::BreakRules;
use super::bitmaps::{BLOCK, Tile};
use super::plan::Plan;
use crate::simd::{Simd, Vectorised};

/// Splits in one vector.
const LANES: usize = 32;

/// The heaps from `done` on. Solving them moves `done` along.
pub struct Block<'a> {
    pub rules: &'a BreakRules,
    pub plan: &'a mut Plan,
    pub witnessed: &'a mut [Tile],
    pub values: &'a mut [u16],
    pub done: &'a mut usize,
    pub budget: &'a Budget,
}

impl Vectorised for Block<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<()> {
        let Block { rules, plan, witnessed, values, done, budget } = self;
        let block = *done;
        for offset in 0..BLOCK {
            let (heap, earlier) = (block + offset, &values[..block + offset]);
            rules.one.iter().for_each(|take| Tile::mark(witnessed, offset, earlier[heap - take]));
            let (mut tile, mut missing) = (0, !witnessed[0].word(offset));
            let value = loop {
                if missing == 0 {
                    tile += 1;
                    missing = !witnessed[tile].word(offset);
                    continue;
                }
                let value = (64 * tile) as u16 + missing.trailing_zeros() as u16;
                missing &= missing - 1;
                let reach = reach(plan, value, block, offset);
                if !has_split(simd, rules, earlier, value, reach) {
                    budget.spend(16 + reach * rules.two.len() / 64)?;
                    break value;
                }
            };
            (values[heap], *done) = (value, heap + 1);
            if usize::from(value) >= plan.size {
                plan.expires = 0;
                break;
            }
            if !plan.space.is_common(value, heap) {
                plan.add_rare(heap, rules);
            }
        }
        Ok(())
    }
}

/// The greatest smaller heap of a split that could make `value` and that no probe has seen.
#[inline(always)]
fn reach(plan: &Plan, value: u16, block: usize, offset: usize) -> usize {
    let half = (block + offset) / 2;
    if !plan.space.is_common(value, block + offset) {
        half
    } else if !plan.targets.get(usize::from(value)).is_some_and(|target| target.in_full) {
        half.min(plan.space.last_rare)
    } else if plan.space.last_rare >= block {
        // Probes saw every split with a rare heap, unless one of the two is in this block.
        offset
    } else {
        offset.min(plan.last_near)
    }
}

/// Whether the heap after `earlier` has a split of value `value`. Those whose smaller heap is at
/// most `reach` are all tried, and a few more may be.
#[inline(always)]
fn has_split<S: Simd>(simd: S, rules: &BreakRules, earlier: &[u16], value: u16, reach: usize) -> bool {
    if rules.unequal && value == 0 {
        // Vectors overshoot, so they must stop short of the equal split.
        let safe = rules.half(earlier.len() - rules.longest()) - 4 * LANES;
        let near_the_middle = |rest: usize| (safe..=rules.half(rest)).any(|left| earlier[left] == earlier[rest - left]);
        return scan::<S, 4>(simd, &rules.two, earlier, 0, safe) || rules.two.iter().any(|take| near_the_middle(earlier.len() - take));
    }
    if reach <= LANES {
        scan::<S, 1>(simd, &rules.two, earlier, value, reach)
    } else {
        scan::<S, 4>(simd, &rules.two, earlier, value, reach)
    }
}

#[inline(always)]
fn scan<S: Simd, const WIDTH: usize>(simd: S, takes: &[usize], earlier: &[u16], value: u16, reach: usize) -> bool {
    let (step, mut left) = (WIDTH * LANES, 1);
    while left <= reach {
        let small = &earlier[left..left + step];
        let mut wanted = [simd.splat_u16(value); WIDTH];
        for (index, wanted) in wanted.iter_mut().rev().enumerate() {
            *wanted = simd.xor(*wanted, simd.reverse_u16(simd.load(&small[LANES * index..])));
        }
        let mut hits = simd.no_hits();
        for take in takes {
            let end = earlier.len() - take - left + 1;
            let large = &earlier[end - step..end];
            for (index, &wanted) in wanted.iter().enumerate() {
                hits = simd.note_equal_u16(hits, wanted, simd.load(&large[LANES * index..]));
            }
        }
        if simd.any_hit(hits) {
            return true;
        }
        left += step;
    }
    false
}
