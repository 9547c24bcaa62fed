//! The values of (heap, limit), where a take of k leaves the limit `factor * k`.
//!
//! A higher limit only adds options, so a heap's value rises with the limit, in a few steps. Each
//! step of heap m is an option of a whole interval of later heaps: those whose take down to m gives
//! a limit within the step. For each value, a heap needs only the nearest such option.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use grundy_core::{Budget, Lease, Result};

/// The steps of every heap so far.
pub struct LimitTable {
    factor: u64,
    /// Where each heap's steps start in `steps`, and where the last heap's end.
    starts: Vec<usize>,
    /// The least limit that gives a value, and that value. Limit 0 gives 0, and is left out.
    steps: Vec<(u32, u32)>,
    /// Intervals not yet begun: first heap, value, the option's heap, and the heap after the last.
    pending: BinaryHeap<Reverse<[u32; 4]>>,
    /// For each value, the intervals begun: the option's heap, and the heap after the last.
    begun: Vec<BinaryHeap<(u32, u32)>>,
    lease: Lease,
}

impl LimitTable {
    /// An empty table. A factor above 2^32 plays as 2^32 does.
    pub fn new(factor: u64) -> LimitTable {
        LimitTable {
            factor,
            starts: vec![0],
            steps: Vec::new(),
            pending: BinaryHeap::new(),
            begun: Vec::new(),
            lease: Lease::default(),
        }
    }

    /// The value of a heap that has been [reached](LimitTable::reach).
    pub fn get(&self, heap: usize, limit: u64) -> u32 {
        let steps = &self.steps[self.starts[heap]..self.starts[heap + 1]];
        let passed = steps.partition_point(|&(least, _)| u64::from(least) <= limit);
        steps[..passed].last().map_or(0, |&(_, value)| value)
    }

    /// Computes the heaps up to `last`. A heap costs a few queue operations for each value.
    pub fn reach(&mut self, last: usize, budget: &Budget) -> Result<()> {
        let missing = last.saturating_add(2).saturating_sub(self.starts.len());
        if missing == 0 {
            return Ok(());
        }
        budget.expect(missing.saturating_mul(1024))?;
        budget.afford(if last < 1 << 31 { 64 * missing } else { usize::MAX })?;
        for heap in self.starts.len() - 1..=last {
            let queued: usize = self.begun.iter().map(BinaryHeap::capacity).sum();
            let words = self.starts.capacity() + self.steps.capacity() + queued;
            self.lease.cover(budget, 8 * words + 16 * self.pending.capacity())?;
            budget.spend(32 * self.begun.len())?;
            if heap.is_multiple_of(1 << 12) {
                budget.report(heap, Some(last))?;
            }
            self.add(heap as u32);
        }
        Ok(())
    }

    fn add(&mut self, heap: u32) {
        while let Some(&Reverse([first, value, option, end])) = self.pending.peek()
            && first <= heap
        {
            self.pending.pop();
            self.begun.resize_with(self.begun.len().max(value as usize + 1), BinaryHeap::new);
            let begun = &mut self.begun[value as usize];
            while begun.peek().is_some_and(|&(other, ends)| other < option && ends <= end) {
                begun.pop();
            }
            begun.push((option, end));
        }
        let start = self.steps.len();
        let mut limit = 0;
        for (value, begun) in (1..).zip(&mut self.begun) {
            while begun.peek().is_some_and(|&(_, end)| end <= heap) {
                begun.pop();
            }
            let Some(&(option, _)) = begun.peek() else { break };
            if heap - option <= limit {
                self.steps.pop();
            }
            limit = limit.max(heap - option);
            self.steps.push((limit, value));
        }
        self.starts.push(self.steps.len());
        let first_heap = |limit: u32| heap + u64::from(limit).div_ceil(self.factor).max(1) as u32;
        let (mut first, mut value) = (heap + 1, 0);
        let ends = self.steps[start..].iter().map(|&(limit, next)| (first_heap(limit), next));
        for (end, next) in ends.chain([(u32::MAX, 0)]) {
            if first < end {
                self.pending.push(Reverse([first, value, heap, end]));
            }
            (first, value) = (end, next);
        }
    }
}
