//! The exact step: each heap of a block searches its splits for the values that probes missed.

use grundy_core::{Budget, Result};

use super::BreakRules;
use super::bitmaps::{BLOCK, Tile};
use super::plan::Plan;
use super::probes::{Batch, View};
use super::splits::{Kept, STEP, STRETCH, Splits};
use crate::simd::{Simd, Vectorised};

/// Witnesses in the first stretch are too near to make a probe, so one is sought in these steps.
const SECOND_LOOK: usize = 16;
const _: () = assert!(STRETCH * STEP >= BLOCK);

/// The heaps from `done` on. Solving them moves `done` along.
pub struct Block<'a> {
    pub rules: &'a BreakRules,
    pub plan: &'a mut Plan,
    pub witnessed: &'a mut [Tile],
    pub view: View<'a>,
    pub kept: &'a mut Kept,
    pub values: &'a mut [u16],
    pub done: &'a mut usize,
    pub budget: &'a Budget,
}

impl Vectorised for Block<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Result<()> {
        let Block { rules, plan, witnessed, view, kept, values, done, budget } = self;
        let (block, takes) = (*done, &rules.two[..]);
        for offset in 0..BLOCK {
            let (heap, earlier) = (block + offset, &values[..block + offset]);
            let splits = Splits { takes, earlier };
            kept.clear();
            let (mut tile, mut missing) = (0, !witnessed[0].word(offset));
            for probe in &plan.near {
                match probe.value ^ earlier[heap - probe.back as usize] {
                    small @ ..64 => missing &= !(1 << small),
                    large => Tile::mark(witnessed, offset, large),
                }
            }
            let value = loop {
                if missing == 0 {
                    tile += 1;
                    missing = !witnessed[tile].word(offset);
                    continue;
                }
                let value = (64 * tile) as u16 + missing.trailing_zeros() as u16;
                missing &= missing - 1;
                if rules.unequal && value == 0 {
                    if has_equal_values(simd, rules, earlier) { continue } else { break 0 }
                }
                let steps = reach(plan, value, block, offset).div_ceil(STEP);
                let found = match steps {
                    ..=STRETCH => splits.scan(simd, value, 0..steps),
                    _ => kept.scan(simd, splits, value, steps),
                };
                let Some(before) = found else {
                    budget.spend(16 + 4 * steps * takes.len())?;
                    break value;
                };
                if steps <= STRETCH || !plan.note_search(value, before) {
                    continue;
                }
                let first = (before / takes.len() / (STRETCH * STEP)).max(1) * STRETCH;
                let probe = splits.locate(simd, value, first..steps.min(first + SECOND_LOOK));
                if let Some(probe) = plan.learn(value, probe) {
                    let found = view.probe(simd, value.into(), &[Batch::of(probe, plan.layout)]);
                    for (word, mut bits) in simd.line(found).0.into_iter().enumerate() {
                        while bits != 0 {
                            Tile::mark(
                                witnessed,
                                64 * word + bits.trailing_zeros() as usize,
                                value,
                            );
                            bits &= bits - 1;
                        }
                    }
                }
            };
            (values[heap], *done) = (value, heap + 1);
            if usize::from(value) >= plan.layout.size {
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

/// Whether the heap after `earlier` splits into unequal heaps of equal value.
#[inline(always)]
fn has_equal_values<S: Simd>(simd: S, rules: &BreakRules, earlier: &[u16]) -> bool {
    // Vectors overshoot, so they must stop short of the equal split.
    let safe = rules.half(earlier.len() - rules.longest()) / STEP;
    let near_the_middle = |rest: usize| {
        (safe * STEP..=rules.half(rest)).any(|left| earlier[left] == earlier[rest - left])
    };
    Splits { takes: &rules.two, earlier }.scan(simd, 0, 0..safe).is_some()
        || rules.two.iter().any(|take| near_the_middle(earlier.len() - take))
}
