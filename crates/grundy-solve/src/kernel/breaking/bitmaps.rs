//! One bitmap for each value over the latest heaps, and the probes that read them.

use bytemuck::{cast_slice, cast_slice_mut};
use grundy_core::{Budget, Lease, Result};

use super::BreakRules;
use super::plan::{Batch, Plan};
use crate::simd::{Level, Line, Simd, Vectorised};

/// Heaps in a block: a line of bits, less the byte that shifting loses.
pub const BLOCK: usize = 504;

/// For 64 values, which heaps of a block are known to have an option of each. It is filled with a
/// line for each value, and then transposed to a word for each heap.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Tile([Line; 64]);

impl Tile {
    /// The values that the heap at `offset` in the block is known to reach.
    #[inline(always)]
    pub fn word(&self, offset: usize) -> u64 {
        self.0[offset % 64].0[offset / 64 % 8]
    }

    #[inline(always)]
    pub fn mark(tiles: &mut [Tile], offset: usize, value: u16) {
        tiles[usize::from(value) / 64].0[offset % 64].0[offset / 64 % 8] |= 1 << (value % 64);
    }
}

pub struct Bitmaps {
    /// Bit k of a value's bitmap stands for heap `first_block - span + k`.
    lines: Vec<Line>,
    first_block: usize,
    /// Heaps before this one are in the bitmaps.
    filled: usize,
    tiles: Vec<Tile>,
    _lease: Lease,
}

impl Bitmaps {
    pub fn new(plan: &Plan, budget: &Budget) -> Result<Bitmaps> {
        let (lines, tiles) = (plan.size * plan.stride / 64, plan.size / 64 + 1);
        Ok(Bitmaps {
            _lease: budget.lease(lines * size_of::<Line>() + tiles * size_of::<Tile>())?,
            lines: bytemuck::zeroed_vec(lines),
            first_block: 0,
            filled: 0,
            tiles: bytemuck::zeroed_vec(tiles),
        })
    }

    /// Brings the bitmaps up to date, and gives the byte at which probes for the next block start.
    fn record(&mut self, plan: &Plan, values: &[u16]) -> usize {
        let (block, bytes) = (values.len(), cast_slice_mut::<_, u8>(&mut self.lines));
        let bit = |first_block: usize, heap: usize| 8 * plan.stride * usize::from(values[heap]) + heap + plan.span - first_block;
        let moved = block - self.first_block;
        if self.filled == 0 || !moved.is_multiple_of(8) || plan.span + moved + 512 > 8 * plan.stride {
            // Heap 0 is no part of any split.
            let first = |block: usize| block.saturating_sub(plan.span).max(1);
            (first(self.first_block)..self.filled).for_each(|heap| bytes[bit(self.first_block, heap) / 8] = 0);
            (self.first_block, self.filled) = (block, first(block));
        }
        for bit in (self.filled..block).map(|heap| bit(self.first_block, heap)) {
            bytes[bit / 8] |= 1 << (bit % 8);
        }
        self.filled = block;
        (block - self.first_block) / 8
    }

    /// The witnesses that the plan finds for the block after `values`, in a tile for every 64 values.
    pub fn witness(&mut self, plan: &Plan, rules: &BreakRules, values: &[u16], level: Level, budget: &Budget) -> Result<&mut [Tile]> {
        let (block, start) = (values.len(), self.record(plan, values));
        let remote = plan.remote.as_deref().unwrap_or_default();
        budget.spend(plan.targets.len() * (64 + 4 * plan.rare_probes.len()) + BLOCK * remote.len())?;
        let bitmaps = &cast_slice(&self.lines)[start..];
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            level.run(Probing { plan, bitmaps, block, first_value: 64 * index, tile });
        }
        for &(rare, take) in remote {
            let partners = (0..BLOCK).filter_map(|offset| Some((offset, (block + offset).checked_sub(rare + take)?)));
            for (offset, partner) in partners.filter(|&(_, partner)| partner > 0 && !(rules.unequal && partner == rare)) {
                Tile::mark(&mut self.tiles, offset, values[rare] ^ values[partner]);
            }
        }
        Ok(&mut self.tiles)
    }
}

struct Probing<'a> {
    plan: &'a Plan,
    bitmaps: &'a [u8],
    /// The block's first heap.
    block: usize,
    first_value: usize,
    tile: &'a mut Tile,
}

impl Vectorised for Probing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Probing { plan, bitmaps, block, first_value, tile } = self;
        tile.0.fill(Line::default());
        if first_value >= plan.targets.len() {
            return;
        }
        for ((value, target), line) in (first_value..).zip(&plan.targets[first_value..]).zip(&mut tile.0) {
            let key = value * plan.stride;
            let rare_probes = if target.in_full { &plan.rare_probes[..] } else { &[] };
            let mut found = simd.splat(0);
            for batch in rare_probes {
                found = simd.or(found, probe(simd, bitmaps, key, batch));
            }
            // Other probes may stop once every heap that they could help is served.
            let settled = |offset: usize| u64::from(target.in_full && plan.space.is_common(value as u16, block + offset));
            let mut served = [0x5555_5555_5555_5555 * (settled(0) + 2 * settled(1)); 8];
            served[7] |= u64::MAX << (BLOCK % 64);
            for batches in target.probes.chunks(4) {
                for batch in batches {
                    found = simd.or(found, probe(simd, bitmaps, key, batch));
                }
                if simd.equal_u8(simd.or(found, simd.load(&served)), simd.splat(u64::MAX)) == u64::MAX {
                    break;
                }
            }
            *line = simd.line(found);
        }
        transpose(simd, tile);
    }
}

#[inline(always)]
fn probe<S: Simd>(simd: S, bitmaps: &[u8], key: usize, batch: &Batch) -> S::Bits {
    let mut found = [simd.splat(0); 2];
    for (index, &byte) in batch.bytes.iter().enumerate() {
        let at = byte as usize ^ key;
        found[index % 2] = simd.or(found[index % 2], simd.load(&bitmaps[at..at + 64]));
    }
    simd.shift_down(simd.or(found[0], found[1]), batch.shift)
}

/// Transposes the eight 64 by 64 bit matrices that the tile's lanes hold, by swapping blocks.
#[inline(always)]
fn transpose<S: Simd>(simd: S, tile: &mut Tile) {
    for width in [32, 16, 8, 4, 2, 1] {
        let low = simd.splat(u64::MAX / ((1 << width) + 1));
        for pair in tile.0.chunks_exact_mut(2 * width) {
            let (upper, lower) = pair.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let (a, b) = (simd.load(&upper.0), simd.load(&lower.0));
                let swap = simd.and(simd.xor(simd.shr(a, width as u32), b), low);
                *upper = simd.line(simd.xor(a, simd.shl(swap, width as u32)));
                *lower = simd.line(simd.xor(b, swap));
            }
        }
    }
}
