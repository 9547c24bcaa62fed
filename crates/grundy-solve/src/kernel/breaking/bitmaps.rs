//! One bitmap for each value over the latest heaps, and the probes that read them.

use bytemuck::{cast_slice, cast_slice_mut};
use grundy_core::{Budget, Lease, Result};
use rayon::prelude::*;

use super::BreakRules;
use super::plan::Plan;
use super::probes::{Layout, View};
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
    layout: Layout,
    /// The bitmaps, and one to spare.
    lines: Vec<Line>,
    first_block: usize,
    /// Heaps before this one are in the bitmaps.
    filled: usize,
    /// Bitmaps from this one on are empty.
    used: usize,
    tiles: Vec<Tile>,
    _lease: Lease,
}

impl Bitmaps {
    pub fn new(layout: Layout, budget: &Budget) -> Result<Bitmaps> {
        let (lines, tiles) = ((layout.size + 1) * layout.stride / 64, layout.size / 64 + 1);
        Ok(Bitmaps {
            _lease: budget.lease(lines * size_of::<Line>() + tiles * size_of::<Tile>())?,
            layout,
            lines: bytemuck::zeroed_vec(lines),
            first_block: 0,
            filled: 0,
            used: 0,
            tiles: bytemuck::zeroed_vec(tiles),
        })
    }

    /// Brings the bitmaps up to date, and gives the byte at which probes for the next block start.
    fn record(&mut self, values: &[u16]) -> usize {
        let (block, Layout { stride, span, .. }) = (values.len(), self.layout);
        let bytes = cast_slice_mut::<_, u8>(&mut self.lines);
        let moved = block - self.first_block;
        if self.filled == 0 || !moved.is_multiple_of(8) {
            bytes.fill(0);
            // Heap 0 is no part of any split.
            (self.first_block, self.filled) = (block, block.saturating_sub(span).max(1));
        } else if span + moved + 1024 > 8 * stride {
            for bitmap in bytes.chunks_exact_mut(stride).take(self.used) {
                bitmap.copy_within(moved / 8.., 0);
                bitmap[stride - moved / 8..].fill(0);
            }
            self.first_block = block;
        }
        for (heap, &value) in values.iter().enumerate().skip(self.filled) {
            let bit = 8 * stride * usize::from(value) + heap + span - self.first_block;
            bytes[bit / 8] |= 1 << (bit % 8);
            self.used = self.used.max(usize::from(value) + 1);
        }
        self.filled = block;
        (block - self.first_block) / 8
    }

    /// The witnesses that the plan finds for the block after `values`, in a tile for every 64
    /// values, and the bitmaps that they were found in. If `shared`, the threads of the
    /// current pool fill the tiles between them.
    pub fn witness(
        &mut self,
        plan: &Plan,
        rules: &BreakRules,
        values: &[u16],
        level: Level,
        shared: bool,
    ) -> (&mut [Tile], View<'_>) {
        let (block, start) = (values.len(), self.record(values));
        let view = View { bytes: &cast_slice(&self.lines)[start..], layout: self.layout };
        let fill = |(index, tile): (usize, &mut Tile)| {
            level.run(Probing { plan, view, block, first_value: 64 * index, tile })
        };
        if shared {
            self.tiles.par_iter_mut().enumerate().with_max_len(1).for_each(fill);
        } else {
            self.tiles.iter_mut().enumerate().for_each(fill);
        }
        for &(rare, take) in plan.remote.iter().flatten() {
            let partners = (0..BLOCK)
                .filter_map(|offset| Some((offset, (block + offset).checked_sub(rare + take)?)));
            for (offset, partner) in
                partners.filter(|&(_, partner)| partner > 0 && !(rules.unequal && partner == rare))
            {
                Tile::mark(&mut self.tiles, offset, values[rare] ^ values[partner]);
            }
        }
        (&mut self.tiles, view)
    }
}

struct Probing<'a> {
    plan: &'a Plan,
    view: View<'a>,
    /// The block's first heap.
    block: usize,
    first_value: usize,
    tile: &'a mut Tile,
}

impl Vectorised for Probing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Probing { plan, view, block, first_value, tile } = self;
        tile.0.fill(Line::default());
        let targets = plan.targets.iter().enumerate().skip(first_value);
        for ((value, target), line) in targets.zip(&mut tile.0) {
            let mut found = view.probe(
                simd,
                value,
                if target.in_full { &plan.rare_probes.batches } else { &[] },
            );
            // Learnt probes may stop once every heap that they could help is served.
            let settled = |offset: usize| {
                u64::from(target.in_full && plan.space.is_common(value as u16, block + offset))
            };
            let mut served = [0x5555_5555_5555_5555 * (settled(0) + 2 * settled(1)); 8];
            served[7] |= u64::MAX << (BLOCK % 64);
            for batches in target.learnt.batches.chunks(8) {
                found = simd.or(found, view.probe(simd, value, batches));
                if simd.equal_u8(simd.or(found, simd.load(&served)), simd.splat(u64::MAX))
                    == u64::MAX
                {
                    break;
                }
            }
            *line = simd.line(found);
        }
        if tile.0.iter().any(|line| *line != Line::default()) {
            transpose(simd, tile);
        }
    }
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
