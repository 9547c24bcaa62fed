//! The primitives in safe Rust: the twin that the other levels are tested against.

use bytemuck::cast;

use super::{Line, Simd};

#[derive(Clone, Copy)]
pub struct Portable;

type Bits = [u64; 8];

/// The standard library's, but sure to be inlined, so that the compiler can vectorise it.
#[inline(always)]
fn from_fn<T: Copy + Default, const N: usize, F: Fn(usize) -> T>(item: F) -> [T; N] {
    let mut items = [T::default(); N];
    for (index, slot) in items.iter_mut().enumerate() {
        *slot = item(index);
    }
    items
}

impl Simd for Portable {
    type Bits = Bits;

    const PLAIN: bool = true;

    #[inline(always)]
    fn or(self, a: Bits, b: Bits) -> Bits {
        from_fn(|i| a[i] | b[i])
    }

    #[inline(always)]
    fn and(self, a: Bits, b: Bits) -> Bits {
        from_fn(|i| a[i] & b[i])
    }

    #[inline(always)]
    fn xor(self, a: Bits, b: Bits) -> Bits {
        from_fn(|i| a[i] ^ b[i])
    }

    #[inline(always)]
    fn shl(self, a: Bits, count: u32) -> Bits {
        from_fn(|i| a[i].unbounded_shl(count))
    }

    #[inline(always)]
    fn shr(self, a: Bits, count: u32) -> Bits {
        from_fn(|i| a[i].unbounded_shr(count))
    }

    #[inline(always)]
    fn next_lanes(self, a: Bits) -> Bits {
        from_fn(|i| a.get(i + 1).copied().unwrap_or(0))
    }

    #[inline(always)]
    fn reverse_u16(self, a: Bits) -> Bits {
        let lanes: [u16; 32] = cast(a);
        cast(from_fn::<u16, 32, _>(|i| lanes[31 - i]))
    }

    #[inline(always)]
    fn equal_u8(self, a: Bits, b: Bits) -> u64 {
        const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        (0..8).fold(0, |mask, i| {
            let differs = a[i] ^ b[i];
            let zero_bytes = !(((differs & LOW) + LOW) | differs | LOW);
            // The product lines up the eight top bits in the top byte.
            mask | (zero_bytes.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * i)
        })
    }

    #[inline(always)]
    fn narrow(self, a: Bits, b: Bits, base: u16) -> Bits {
        let (a, b): ([u128; 4], [u128; 4]) = (cast(a), cast(b));
        let lanes: [i16; 64] = cast([a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]);
        cast(from_fn::<u8, 64, _>(|i| lanes[i].saturating_sub(base as i16).clamp(0, 255) as u8))
    }

    #[inline(always)]
    fn holds_u8(self, lines: &[Line], byte: u8) -> bool {
        // With its length hidden, the loop is vectorised rather than unrolled.
        let bytes: &[u8] = std::hint::black_box(bytemuck::cast_slice(lines));
        bytes.iter().fold(u8::MAX, |least, other| least.min(other ^ byte)) == 0
    }

    #[inline(always)]
    fn no_hits(self) -> Bits {
        [0; 8]
    }

    #[inline(always)]
    fn note_equal_u16(self, hits: Bits, a: Bits, b: Bits) -> Bits {
        let (hits, a, b): ([u16; 32], [u16; 32], [u16; 32]) = (cast(hits), cast(a), cast(b));
        cast(from_fn::<u16, 32, _>(|i| hits[i] | if a[i] == b[i] { u16::MAX } else { 0 }))
    }

    #[inline(always)]
    fn any_hit(self, hits: Bits) -> bool {
        hits.iter().fold(0, |any, lane| any | lane) != 0
    }
}
