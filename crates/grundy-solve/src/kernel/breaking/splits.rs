//! Searching one heap's splits for a value, many at a time.
//!
//! A heap often has dozens of values to search for, each with a witness thousands of splits in.
//! So the splits' values are kept as they are met, in bytes, and later searches read only those.

use super::probes::Probe;
use crate::simd::{Line, Simd};

/// Splits in one vector, vectors in one step of a search, and the splits in that step.
const LANES: usize = 32;
const WIDTH: usize = 4;
pub const STEP: usize = WIDTH * LANES;

/// Steps that are kept, and read again, together.
pub const STRETCH: usize = 4;

/// One take's splits in one stretch.
type Unit = [Line; STRETCH * STEP / 64];

/// The most units that are kept.
const KEPT: usize = 1 << 9;

/// The splits of the heap after `earlier`. Steps count from 0, and step k holds those whose smaller
/// heap is above `k * STEP`. The last step of a search may pass the middle of the heap.
#[derive(Clone, Copy)]
pub struct Splits<'a> {
    pub takes: &'a [usize],
    pub earlier: &'a [u16],
}

impl<'a> Splits<'a> {
    /// The values of `N` smaller heaps from a step on, and of their larger ones in reverse order.
    #[inline(always)]
    fn sides<const N: usize>(self, step: usize, take: usize) -> (&'a [u16; N], &'a [u16; N]) {
        let small = self.earlier[step * STEP + 1..].first_chunk();
        let large = self.earlier[..self.earlier.len() - take - step * STEP].last_chunk();
        small.zip(large).expect("heaps are large enough for a search to overshoot")
    }

    /// The first of `steps` that holds a split of value `value`.
    #[inline(always)]
    pub fn scan<S: Simd>(
        self,
        simd: S,
        value: u16,
        steps: std::ops::Range<usize>,
    ) -> Option<usize> {
        for step in steps {
            if S::PLAIN {
                let holds = |&take: &usize| {
                    let (small, large) = self.sides::<STEP>(step, take);
                    plain_xors(small, large).fold(false, |found, xor| found | (xor == value))
                };
                if self.takes.iter().any(holds) { return Some(step) } else { continue }
            }
            let (small, mut wanted) =
                (self.sides::<STEP>(step, 0).0, [simd.splat_u16(value); WIDTH]);
            for (index, wanted) in wanted.iter_mut().rev().enumerate() {
                *wanted = simd.xor(*wanted, simd.reverse_u16(simd.load(&small[LANES * index..])));
            }
            let mut hits = simd.no_hits();
            for &take in self.takes {
                let large = self.sides::<STEP>(step, take).1;
                for (index, &wanted) in wanted.iter().enumerate() {
                    hits = simd.note_equal_u16(hits, wanted, simd.load(&large[LANES * index..]));
                }
            }
            if simd.any_hit(hits) {
                return Some(step);
            }
        }
        None
    }

    /// A split of value `value` in the first of `steps` that holds one.
    #[inline(always)]
    pub fn locate<S: Simd>(
        self,
        simd: S,
        value: u16,
        steps: std::ops::Range<usize>,
    ) -> Option<Probe> {
        let step = self.scan(simd, value, steps)?;
        for &take in self.takes {
            let (small, large) = self.sides::<STEP>(step, take);
            let mut lanes = [0; WIDTH];
            for (index, lanes) in lanes.iter_mut().enumerate() {
                let bytes = simd.equal_u8(simd.splat_u16(value), xors(simd, small, large, index));
                *lanes = bytes & bytes >> 1 & 0x5555_5555_5555_5555;
            }
            if let Some(vector) = lanes.iter().position(|&lanes| lanes != 0) {
                let index = LANES * vector + lanes[vector].trailing_zeros() as usize / 2;
                let back = u32::try_from(step * STEP + 1 + index + take).ok()?;
                return Some(Probe { value: small[index], back });
            }
        }
        None
    }
}

/// The values of the splits of two sides. Their length is hidden from the compiler, which would
/// otherwise unroll the loop instead of vectorising it.
#[inline(always)]
fn plain_xors<'a>(small: &'a [u16], large: &'a [u16]) -> impl Iterator<Item = u16> + 'a {
    let len = std::hint::black_box(small.len());
    small[..len].iter().zip(large[..len].iter().rev()).map(|(a, b)| a ^ b)
}

/// The values of the splits in one vector of two sides.
#[inline(always)]
fn xors<S: Simd, const N: usize>(
    simd: S,
    small: &[u16; N],
    large: &[u16; N],
    vector: usize,
) -> S::Bits {
    simd.xor(
        simd.load(&small[LANES * vector..]),
        simd.reverse_u16(simd.load(&large[N - LANES * (vector + 1)..])),
    )
}

/// The values of one heap's first splits, as [`Simd::narrow`] gives them.
pub struct Kept {
    /// By stretch, then by take.
    units: Vec<Unit>,
    len: usize,
    stretches: usize,
    base: u16,
}

impl Kept {
    pub fn new() -> Kept {
        Kept { units: bytemuck::zeroed_vec(KEPT), len: 0, stretches: 0, base: 0 }
    }

    /// Forgets the heap.
    #[inline(always)]
    pub fn clear(&mut self) {
        (self.len, self.stretches) = (0, 0);
    }

    /// About how many splits come before the first of value `value`, if one is within `steps`; it
    /// may also be found past them. Values must be asked for in ascending order.
    #[inline(always)]
    pub fn scan<S: Simd>(
        &mut self,
        simd: S,
        splits: Splits<'_>,
        value: u16,
        steps: usize,
    ) -> Option<usize> {
        if self.len == 0 || value.wrapping_sub(self.base) >= 255 {
            self.clear();
            self.base = value.wrapping_sub(1);
        }
        let (takes, byte) = (splits.takes.len(), value.wrapping_sub(self.base) as u8);
        for (index, unit) in self.units[..self.len].iter().enumerate() {
            if simd.holds_u8(unit, byte) {
                return Some(index * STRETCH * STEP);
            }
        }
        while self.stretches * STRETCH < steps && self.len + takes <= KEPT {
            let mut found = false;
            for (&take, unit) in splits.takes.iter().zip(&mut self.units[self.len..]) {
                let (small, large) =
                    splits.sides::<{ STRETCH * STEP }>(self.stretches * STRETCH, take);
                let bytes = bytemuck::cast_slice_mut::<_, u8>(&mut unit[..]).iter_mut();
                for (byte, xor) in
                    bytes.zip(plain_xors(small, large)).take(if S::PLAIN { usize::MAX } else { 0 })
                {
                    *byte = (xor as i16).saturating_sub(self.base as i16).clamp(0, 255) as u8;
                }
                for (index, line) in unit.iter_mut().enumerate().filter(|_| !S::PLAIN) {
                    let (low, high) = (
                        xors(simd, small, large, 2 * index),
                        xors(simd, small, large, 2 * index + 1),
                    );
                    *line = simd.line(simd.narrow(low, high, self.base));
                }
                found |= simd.holds_u8(unit, byte);
            }
            (self.len, self.stretches) = (self.len + takes, self.stretches + 1);
            if found {
                return Some((self.len - takes) * STRETCH * STEP);
            }
        }
        splits.scan(simd, value, self.stretches * STRETCH..steps).map(|step| step * STEP * takes)
    }
}
