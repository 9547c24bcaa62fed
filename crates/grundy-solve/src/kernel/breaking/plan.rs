//! Which splits to try for each value, for a whole block of heaps at once.
//!
//! A probe fixes one heap of a split and a take. Across a block, the other heap then runs through
//! consecutive heaps, and the bitmap of one value says where the two xor to the value sought. A
//! common value is probed with every rare heap, which finds all of its witnesses, if that is cheaper
//! than searching. Any other value gets the probes that are likeliest to hit, while they pay.

use grundy_core::{Budget, Lease, Result};

use super::bitmaps::BLOCK;
use super::space::Space;
use super::{BreakRules, MOST_VALUES};
use crate::walsh;

/// Costs, in units of one probe: 32 splits of a search, starting a search, and one scalar mark.
const SCAN: f32 = 0.7;
const SEARCH: f32 = 25.0;
const MARK: f32 = 1.0;

/// The latest heaps, whose values stand for those to come.
const SAMPLE: usize = 1 << 15;

/// The bytes of all bitmaps together, unless the table is larger.
const BITMAP_BYTES: usize = 1 << 23;

/// The most probes for one value that is not probed in full.
const MOST_PROBES: usize = 1 << 13;

/// Probes that share their place within a byte, so that they need one shift between them. Each is
/// the byte that it reads for value 0, in the first block of the bitmaps.
#[derive(Clone, Copy)]
pub struct Batch {
    pub shift: u32,
    pub bytes: [u32; 16],
}

/// How one value is looked for.
#[derive(Default)]
pub struct Target {
    /// Whether [`Plan::rare_probes`] are made for it.
    pub in_full: bool,
    pub probes: Vec<Batch>,
}

pub struct Plan {
    pub space: Space,
    /// A power of 2 above every value so far.
    pub size: usize,
    /// The bytes of one bitmap; a power of 2.
    pub stride: usize,
    /// How far before a block probes may look, in heaps; a multiple of 8.
    pub span: usize,
    /// The first values; later ones are only searched for.
    pub targets: Vec<Target>,
    /// With `remote`, these pair every rare heap before the block with every splitting take.
    pub rare_probes: Vec<Batch>,
    /// Rare heaps and takes that reach past the span, or came after the plan; `None` if no value
    /// is probed in full.
    pub remote: Option<Vec<(usize, usize)>>,
    /// The last rare heap below [`BLOCK`].
    pub last_near: usize,
    /// The heap at which to plan again.
    pub expires: usize,
    _lease: Lease,
}

/// Sorts probes into batches.
struct Batches {
    stride: usize,
    span: usize,
    open: [(Batch, usize); 8],
    full: Vec<Batch>,
}

impl Batches {
    fn new(stride: usize, span: usize) -> Batches {
        let open = std::array::from_fn(|shift| (Batch { shift: shift as u32, bytes: [0; 16] }, 0));
        Batches { stride, span, open, full: Vec::new() }
    }

    /// Adds the probe of a heap of this value, whose size and take add up to `back`.
    #[inline]
    fn add(&mut self, value: usize, back: usize) {
        let bit = self.span - back;
        let (batch, len) = &mut self.open[bit % 8];
        batch.bytes[*len] = (value * self.stride + bit / 8) as u32;
        *len = (*len + 1) % 16;
        if *len == 0 {
            self.full.push(*batch);
        }
    }

    fn finish(mut self) -> Vec<Batch> {
        for (mut batch, len) in self.open.into_iter().filter(|&(_, len)| len > 0) {
            let spare = batch.bytes[0];
            batch.bytes[len..].fill(spare);
            self.full.push(batch);
        }
        self.full
    }
}

/// How likely values are among the heaps to come.
struct Odds {
    of_value: Vec<f32>,
    /// Of being the xor of an early heap and a late one.
    of_split: Vec<f32>,
    /// The values that occur, likeliest first.
    ranking: Vec<usize>,
}

impl Odds {
    fn new(values: &[u16], size: usize) -> Odds {
        let len = SAMPLE.min(values.len() / 2);
        let shares = |sample: &[u16]| {
            let mut shares = vec![0.0; size];
            sample.iter().for_each(|&value| shares[usize::from(value)] += 1.0 / sample.len() as f32);
            shares
        };
        let of_value = shares(&values[values.len() - len..]);
        let (mut of_split, mut late) = (shares(&values[..len]), of_value.clone());
        walsh::transform(&mut of_split);
        walsh::transform(&mut late);
        of_split.iter_mut().zip(late).for_each(|(early, late)| *early *= late / size as f32);
        walsh::transform(&mut of_split);
        let mut ranking: Vec<_> = (0..size).filter(|&value| of_value[value] > 0.0).collect();
        ranking.sort_by(|&a, &b| of_value[b].total_cmp(&of_value[a]));
        Odds { of_value, of_split, ranking }
    }
}

impl Plan {
    /// A plan for the heaps after `values`, or `None` if those values are too large.
    pub fn new(rules: &BreakRules, values: &[u16], budget: &Budget) -> Result<Option<Plan>> {
        let (heaps, takes) = (values.len(), rules.two.len());
        let size = (usize::from(values.iter().copied().max().unwrap_or(0)) + 1).next_power_of_two();
        if size > MOST_VALUES {
            return Ok(None);
        }
        let (space, odds) = (Space::new(rules, values, size), Odds::new(values, size));
        // A bitmap holds the span, and at least a third as much again for blocks to move along in.
        let widest = (BITMAP_BYTES.max(heaps).min(1 << 30) / size + 1).next_power_of_two() / 2;
        let wanted = (space.last_rare.max(heaps.min(1 << 13)) + rules.longest()).next_multiple_of(8);
        let stride = (wanted / 6 + 256).next_power_of_two().min(widest.max(512));
        let span = wanted.min(6 * (stride - 256));
        let mut plan = Plan {
            space,
            size,
            stride,
            span,
            targets: Vec::new(),
            rare_probes: Vec::new(),
            remote: None,
            last_near: 0,
            expires: heaps + heaps / 3,
            _lease: Lease::default(),
        };
        let search = |splits: usize| SEARCH + SCAN * (splits * takes) as f32 / 32.0;
        let (common_search, any_search) = (search(plan.space.last_rare.min(heaps / 2)), search(heaps / 2));
        let in_full = plan.choose_in_full(rules, values, &odds, common_search, budget)?;
        let backs = plan.backs_by_value(rules, values);
        let (mut reaching, mut probes) = (BLOCK as f32, 0);
        for (value, in_full) in in_full.into_iter().enumerate().take_while(|&(value, _)| odds.ranking.iter().any(|&seen| seen >= value)) {
            let searched = (0..2).filter(|&heap| !(in_full && plan.space.is_common(value as u16, heap))).count();
            let cost = any_search.min(SEARCH + SCAN / 32.0 / odds.of_split[value].max(1e-9));
            reaching -= BLOCK as f32 * odds.of_value[value];
            // An equal split makes 0, and bitmaps cannot tell it from the others.
            let target = match rules.unequal && value == 0 {
                true => Target::default(),
                false => Target { in_full, probes: plan.likeliest(value, reaching * searched as f32 / 2.0 * cost, &odds, &backs) },
            };
            probes += target.probes.len();
            budget.spend(16 * target.probes.len() + odds.ranking.len())?;
            plan._lease.cover(budget, (probes + plan.rare_probes.len()) * size_of::<Batch>())?;
            plan.targets.push(target);
        }
        Ok(Some(plan))
    }

    /// Which values are worth probing with every rare heap. If any is, this makes those probes.
    fn choose_in_full(&mut self, rules: &BreakRules, values: &[u16], odds: &Odds, search: f32, budget: &Budget) -> Result<Vec<bool>> {
        let probes = self.space.rares * rules.two.len();
        let saving = |value: usize| {
            let common = (0..2).any(|heap| self.space.is_common(value as u16, heap));
            if common { BLOCK as f32 * odds.of_value[value] * search - probes as f32 } else { 0.0 }
        };
        let saved: f32 = (0..self.size).map(|value| saving(value).max(0.0)).sum();
        if saved == 0.0 {
            return Ok(vec![false; self.size]);
        }
        let _lease = budget.lease(24 * probes)?;
        let (mut near, mut remote) = (Vec::new(), Vec::new());
        for heap in (1..=self.space.last_rare).filter(|&heap| !self.space.is_common(values[heap], heap)) {
            self.last_near = if heap < BLOCK { heap } else { self.last_near };
            for &take in &rules.two {
                if heap + take <= self.span { near.push((values[heap], heap + take)) } else { remote.push((heap, take)) }
            }
        }
        if saved < MARK * (BLOCK * remote.len()) as f32 {
            return Ok(vec![false; self.size]);
        }
        let in_full = (0..self.size).map(|value| saving(value) > 0.0).collect();
        // Probes of one bitmap stand together, for the cache.
        near.sort_unstable();
        let mut batches = Batches::new(self.stride, self.span);
        near.into_iter().for_each(|(value, back)| batches.add(value.into(), back));
        (self.rare_probes, self.remote) = (batches.finish(), Some(remote));
        Ok(in_full)
    }

    /// For each value, how far back the probes of heaps with that value look. Those that look into
    /// the block itself see only part of it, so they come last.
    fn backs_by_value(&self, rules: &BreakRules, values: &[u16]) -> Vec<Vec<u32>> {
        let mut backs = vec![Vec::new(); self.size];
        for heap in (BLOCK..values.len().min(self.span)).chain((BLOCK / 2..BLOCK).rev()) {
            let backs = &mut backs[usize::from(values[heap])];
            let room = MOST_PROBES.min((1 << 20) / self.size) - backs.len();
            let within = rules.two.iter().map(|take| heap + take).take_while(|&back| back <= self.span);
            backs.extend(within.take(room).map(|back| back as u32));
        }
        backs
    }

    /// The probes for `value` that are expected to save more than they cost, where `stake` is the
    /// cost of the searches that would be made without any.
    fn likeliest(&self, value: usize, mut stake: f32, odds: &Odds, backs: &[Vec<u32>]) -> Vec<Batch> {
        let mut batches = Batches::new(self.stride, self.span);
        'partners: for &partner in &odds.ranking {
            // Probes are not independent, so each is trusted less than its odds.
            let hit = 0.7 * odds.of_value[partner];
            for &back in &backs[value ^ partner] {
                if stake * hit < 1.0 || 16 * batches.full.len() >= MOST_PROBES {
                    break 'partners;
                }
                batches.add(value ^ partner, back as usize);
                stake *= 1.0 - hit;
            }
        }
        batches.finish()
    }

    pub fn is_fresh(&self, heap: usize) -> bool {
        heap < self.expires
    }

    /// Takes note of a new rare heap. Each brings the next plan nearer, since it must be marked
    /// singly until then.
    pub fn add_rare(&mut self, heap: usize, rules: &BreakRules) {
        self.space.last_rare = heap;
        if let Some(remote) = &mut self.remote {
            remote.extend(rules.two.iter().map(|&take| (heap, take)));
            self.expires -= self.expires.saturating_sub(heap) / 64;
        }
    }
}
