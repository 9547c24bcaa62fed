//! Which probes to make for each value.
//!
//! A common value is probed with every rare heap, which finds all of its witnesses, if that is
//! cheaper than searching. Every other value learns its probes: a witness that had to be searched
//! for is likely to serve other heaps like that one, so it is kept while searches cost enough.

use grundy_core::{Budget, Lease, Result};

use super::bitmaps::BLOCK;
use super::probes::{Layout, Probe, Probes};
use super::space::Space;
use super::{BreakRules, MOST_VALUES};

/// Costs, in units of one probe: a split that a search meets first, one that it reads again,
/// starting a search, and one scalar mark.
const SPLIT: f32 = 0.04;
const KEPT_SPLIT: f32 = 0.01;
const SEARCH: f32 = 20.0;
const MARK: f32 = 1.0;

/// What a new probe must be expected to save in each block.
const PRICE: f32 = 0.7;

/// The latest heaps, whose values stand for those to come.
const SAMPLE: usize = 1 << 14;

/// The bytes of all bitmaps together, unless the table is larger.
const BITMAP_BYTES: usize = 1 << 23;

/// The most probes that one value learns, and that all do.
const MOST_PROBES: usize = 1 << 14;
const MOST_PROBES_IN_ALL: usize = 1 << 22;

/// Up to this many splits with a rare heap below [`BLOCK`] are cheaper to mark than to search.
const FEW_NEAR: usize = 32;

/// How one value is looked for.
#[derive(Default)]
pub struct Target {
    /// Whether [`Plan::rare_probes`] are made for it.
    pub in_full: bool,
    pub learnt: Probes,
    /// What searches that found it have cost a block lately.
    stake: f32,
}

pub struct Plan {
    pub space: Space,
    pub layout: Layout,
    pub targets: Vec<Target>,
    /// Each value's share of the latest heaps, and the greatest share.
    odds: Vec<f32>,
    best_odds: f32,
    /// With `remote`, these pair every rare heap before the block with every splitting take.
    pub rare_probes: Probes,
    /// Rare heaps and takes that reach past the span, or came after the plan; `None` if no value
    /// is probed in full.
    pub remote: Option<Vec<(usize, usize)>>,
    /// Options that are marked one heap at a time, since they may lie within the block.
    pub near: Vec<Probe>,
    /// The last rare heap below [`BLOCK`] that is not in `near`.
    pub last_near: usize,
    /// The heap at which to plan again.
    pub expires: usize,
    lease: Lease,
}

impl Plan {
    /// A plan for the heaps after `values`, or `None` if those values are too large.
    pub fn new(
        rules: &BreakRules,
        values: &[u16],
        earlier: Option<Plan>,
        budget: &Budget,
    ) -> Result<Option<Plan>> {
        let heaps = values.len();
        let size = (usize::from(values.iter().copied().max().unwrap_or(0)) + 1).next_power_of_two();
        if size > MOST_VALUES {
            return Ok(None);
        }
        let space = Space::new(rules, values, size);
        let (sample, mut odds) = (&values[heaps - SAMPLE.min(heaps / 2)..], vec![0.0; size]);
        sample.iter().for_each(|&value| odds[usize::from(value)] += 1.0 / sample.len() as f32);
        // A bitmap holds the span, and at least a third as much again for blocks to move along in.
        let widest = (BITMAP_BYTES.max(heaps).min(1 << 30) / size + 1).next_power_of_two() / 2;
        let wanted =
            (space.last_rare.max(heaps.min(1 << 13)) + rules.longest()).next_multiple_of(8);
        let stride = (wanted / 6 + 256).next_power_of_two().min(widest.max(512));
        let mut plan = Plan {
            space,
            layout: Layout { size, stride, span: 6 * (stride - 256) },
            targets: (0..size).map(|_| Target::default()).collect(),
            best_odds: odds.iter().copied().fold(0.0, f32::max),
            odds,
            rare_probes: Probes::default(),
            remote: None,
            near: rules.one.iter().map(|&take| Probe { value: 0, back: take as u32 }).collect(),
            last_near: 0,
            expires: heaps + heaps / 2,
            lease: Lease::default(),
        };
        plan.choose_in_full(rules, values, budget)?;
        earlier.into_iter().for_each(|earlier| plan.inherit(&earlier));
        Ok(Some(plan))
    }

    /// Picks the values that are worth probing with every rare heap, and makes those probes.
    fn choose_in_full(
        &mut self,
        rules: &BreakRules,
        values: &[u16],
        budget: &Budget,
    ) -> Result<()> {
        let probes = self.space.rares * rules.two.len();
        // Doubled, for the searches and learnt probes that find the value at other heaps.
        let search = 2.0
            * (SEARCH
                + SPLIT * (self.space.last_rare.min(values.len() / 2) * rules.two.len()) as f32);
        let saving = |value: usize| {
            let common = (0..2).any(|heap| self.space.is_common(value as u16, heap));
            // An equal split makes 0, and bitmaps cannot tell it from the others.
            if common && !(rules.unequal && value == 0) {
                (BLOCK as f32 * self.odds[value] * search - probes as f32).max(0.0)
            } else {
                0.0
            }
        };
        let savings: Vec<_> = (0..self.layout.size).map(saving).collect();
        let saved: f32 = savings.iter().sum();
        // Rare heaps that keep coming must be marked singly: on average, half of those before the
        // next plan.
        let latest = values.len() - SAMPLE.min(values.len() / 2)..values.len();
        let recent =
            latest.clone().filter(|&heap| !self.space.is_common(values[heap], heap)).count();
        let coming = recent * rules.two.len() * (values.len() / 4) / latest.len();
        let saved = saved - MARK * (BLOCK * coming) as f32;
        if saved <= 0.0 {
            return Ok(());
        }
        let _lease = budget.lease(32 * probes)?;
        let rares =
            (1..=self.space.last_rare).filter(|&heap| !self.space.is_common(values[heap], heap));
        let splits = rares.flat_map(|heap| rules.two.iter().map(move |&take| (heap, take)));
        let (within, remote): (Vec<_>, Vec<_>) =
            splits.partition(|(heap, take)| heap + take <= self.layout.span);
        if saved < MARK * (BLOCK * remote.len()) as f32 {
            return Ok(());
        }
        let probe = |&(heap, take): &(usize, usize)| Probe {
            value: values[heap],
            back: (heap + take) as u32,
        };
        let (near, far) = within.split_at(within.partition_point(|&(heap, _)| heap < BLOCK));
        let mut probes: Vec<_> = far.iter().map(probe).collect();
        if near.len() <= FEW_NEAR {
            self.near.extend(near.iter().map(probe));
        } else {
            self.last_near = near[near.len() - 1].0;
            probes.extend(near.iter().map(probe));
        }
        // Probes of one bitmap stand together, for the cache.
        probes.sort_unstable();
        probes.into_iter().for_each(|probe| self.rare_probes.add(probe, self.layout));
        self.targets
            .iter_mut()
            .zip(savings)
            .for_each(|(target, saving)| target.in_full = saving > 0.0);
        self.remote = Some(remote);
        Ok(())
    }

    /// Takes over what an earlier plan learnt, likeliest probes first, but for the least likely.
    fn inherit(&mut self, earlier: &Plan) {
        let (halves, mut keys) = (self.space.depends_on_parity(), Vec::new());
        for (value, (new, old)) in self.targets.iter_mut().zip(&earlier.targets).enumerate() {
            if new.in_full && !halves {
                continue;
            }
            // Positive floats order as their bits do, and their top half is precise enough.
            let key = |Probe { value: own, back }: Probe| {
                let rank = !self.odds[value ^ usize::from(own)].to_bits() >> 16;
                u64::from(rank) << 48 | u64::from(own) << 32 | u64::from(back)
            };
            let within = old
                .learnt
                .iter(earlier.layout)
                .filter(|probe| probe.back as usize <= self.layout.span);
            keys.clear();
            within.for_each(|probe| keys.push(key(probe)));
            keys.sort_unstable();
            keys.dedup();
            for &key in &keys[..keys.len() - keys.len() / 16] {
                new.learnt.add(Probe { value: (key >> 32) as u16, back: key as u32 }, self.layout);
            }
            new.stake = old.stake;
        }
    }

    /// Accounts for the next block: its work, the plan's memory, and the fading of stakes.
    /// Gives the number of probes.
    pub fn start_block(&mut self, budget: &Budget) -> Result<usize> {
        let (mut learnt, mut in_full) = (0, 0);
        for target in &mut self.targets {
            target.stake = if target.stake < 0.01 { 0.0 } else { target.stake / 2.0 };
            learnt += target.learnt.len();
            in_full += usize::from(target.in_full);
        }
        let remote = self.remote.as_ref().map_or(0, Vec::len);
        self.lease.cover(
            budget,
            9 * (learnt + self.rare_probes.len()) + 32 * remote + 128 * self.targets.len(),
        )?;
        let probes = learnt + in_full * self.rare_probes.len();
        budget.spend(probes + BLOCK * remote).map(|()| probes)
    }

    /// Takes note that a search found `value` after this many splits. Returns whether a probe for
    /// it could be worth learning.
    #[inline]
    pub fn note_search(&mut self, value: u16, splits: usize) -> bool {
        let most = MOST_PROBES.min(MOST_PROBES_IN_ALL / self.layout.size);
        let target = &mut self.targets[usize::from(value)];
        target.stake += (SEARCH + KEPT_SPLIT * splits as f32) / 2.0;
        target.stake * self.best_odds > 2.0 * PRICE && target.learnt.len() < most
    }

    /// Keeps a witness of `value` as a probe if it is expected to save more than it costs.
    pub fn learn(&mut self, value: u16, witness: Option<Probe>) -> Option<Probe> {
        let target = &mut self.targets[usize::from(value)];
        let pays =
            |probe: &Probe| target.stake * self.odds[usize::from(value ^ probe.value)] > PRICE;
        let probe =
            witness.filter(|probe| pays(probe) && probe.back as usize <= self.layout.span)?;
        target.learnt.add(probe, self.layout);
        Some(probe)
    }

    /// Takes note of a new rare heap. Each brings the next plan nearer, since it must be marked
    /// singly until then.
    pub fn add_rare(&mut self, heap: usize, rules: &BreakRules) {
        self.space.last_rare = heap;
        if let Some(remote) = &mut self.remote {
            remote.extend(rules.two.iter().map(|&take| (heap, take)));
            self.expires -= self.expires.saturating_sub(heap) / 256;
        }
    }
}
