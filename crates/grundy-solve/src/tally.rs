//! How often each value occurs in a table.

use std::collections::BTreeMap;

use grundy_core::{Budget, Int, Lease, Result};

use crate::Run;
use crate::cells::Cell;

/// Values below this are counted in an array.
const DENSE: usize = 1 << 26;

/// A histogram that is fed a table in order, and keeps none of it.
#[derive(Default)]
pub struct Tally {
    /// Counts of small values, from runs that are counted once.
    dense: Vec<u64>,
    /// All other counts.
    sparse: BTreeMap<Int, Int>,
    len: Int,
    /// The greatest value, and the index at which it first stands.
    peak: Option<(Int, Int)>,
    last: Int,
    lease: Lease,
}

impl Tally {
    /// Counts the next values.
    pub fn add(&mut self, run: Run<'_>, budget: &Budget) -> Result<()> {
        let Some(greatest) = self.advance(run) else { return Ok(()) };
        let near = |top: &usize| *top < DENSE.min((1 << 16) + 4 * (self.dense.len() + run.len()));
        let Some(top) = greatest.to_usize().filter(near) else {
            return self.add_sparse(run.iter().map(|value| (value, Int::ONE)), budget);
        };
        if top >= self.dense.len() {
            self.dense.resize(top + 1, 0);
            self.charge(budget)?;
        }
        match run {
            Run::U8(values) => count_bytes(values, &mut self.dense),
            Run::U16(values) => count(values, &mut self.dense),
            Run::U32(values) => count(values, &mut self.dense),
            Run::Wide(values) => {
                values.iter().filter_map(Int::to_usize).for_each(|value| self.dense[value] += 1)
            }
        }
        budget.spend(run.len())
    }

    /// Counts `times` copies, one after another, of the values that `cycle` has counted.
    pub fn add_repeated(&mut self, cycle: &Tally, times: &Int, budget: &Budget) -> Result<()> {
        let Some((greatest, at)) = cycle.peak.as_ref().filter(|_| !times.is_zero()) else {
            return Ok(());
        };
        if self.peak.as_ref().is_none_or(|(peak, _)| greatest > peak) {
            self.peak = Some((greatest.clone(), &self.len + at));
        }
        self.len = &self.len + &cycle.len * times;
        self.last = cycle.last.clone();
        self.add_sparse(
            cycle.histogram().into_iter().map(|(value, count)| (value, count * times)),
            budget,
        )
    }

    fn advance(&mut self, run: Run<'_>) -> Option<Int> {
        let greatest = run.max()?;
        if self.peak.as_ref().is_none_or(|(peak, _)| greatest > *peak) {
            let at = run.iter().position(|value| value == greatest)?;
            self.peak = Some((greatest.clone(), &self.len + Int::from(at)));
        }
        self.len = &self.len + Int::from(run.len());
        self.last = run.get(run.len() - 1);
        Some(greatest)
    }

    fn add_sparse(
        &mut self,
        counts: impl Iterator<Item = (Int, Int)>,
        budget: &Budget,
    ) -> Result<()> {
        for (value, count) in counts {
            let total = self.sparse.entry(value).or_default();
            *total = &*total + count;
            self.charge(budget)?;
            budget.spend(32)?;
        }
        Ok(())
    }

    /// Covers the counts, and the histogram that will be made of them.
    fn charge(&mut self, budget: &Budget) -> Result<()> {
        let digits = self.peak.as_ref().map_or(0, |(peak, _)| peak.bit_len() / 8);
        self.lease.cover(budget, 48 * self.dense.len() + (112 + digits) * self.sparse.len())
    }

    /// How many values were counted.
    pub fn count(&self) -> &Int {
        &self.len
    }

    /// The last value counted.
    pub fn last(&self) -> &Int {
        &self.last
    }

    /// The greatest value, and the index at which it first stands.
    pub fn peak(&self) -> Option<&(Int, Int)> {
        self.peak.as_ref()
    }

    /// Each value that occurs with its count, in ascending order.
    pub fn histogram(&self) -> Vec<(Int, Int)> {
        let dense = self.dense.iter().enumerate().filter(|(_, count)| **count > 0);
        let mut rows: Vec<_> =
            dense.map(|(value, &count)| (Int::from(value), Int::from(count))).collect();
        rows.extend(self.sparse.iter().map(|(value, count)| (value.clone(), count.clone())));
        if !self.sparse.is_empty() {
            rows.sort();
            rows.dedup_by(|later, earlier| {
                let same = later.0 == earlier.0;
                if same {
                    earlier.1 = &earlier.1 + &later.1;
                }
                same
            });
        }
        rows
    }
}

fn count<T: Cell>(values: &[T], counts: &mut [u64]) {
    values.iter().for_each(|&value| counts[value.into() as usize] += 1);
}

/// Four histograms in turn, so that equal neighbours do not wait on one counter.
fn count_bytes(values: &[u8], counts: &mut [u64]) {
    let mut lanes = [[0_u64; 256]; 4];
    let (fours, rest) = values.as_chunks::<4>();
    for four in fours {
        (0..4).for_each(|lane| lanes[lane][usize::from(four[lane])] += 1);
    }
    count(rest, counts);
    for (value, total) in counts.iter_mut().take(256).enumerate() {
        *total += lanes.iter().map(|lane| lane[value]).sum::<u64>();
    }
}
