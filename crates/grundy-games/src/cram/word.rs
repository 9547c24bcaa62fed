//! The integers that hold a board, and their reflections.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

pub trait Word:
    Copy
    + Default
    + Ord
    + Hash
    + Send
    + From<bool>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The low bits of a wider word.
    fn of(bits: u128) -> Self;
    fn count(self) -> u32;
    /// The places of the lowest and the highest bit, of which there must be one.
    fn first(self) -> u32;
    fn last(self) -> u32;
    /// Wraps round.
    fn plus(self, other: Self) -> Self;
    fn reversed(self) -> Self;
    /// The least image of some cells, in rows of `STRIDE` bits, under shifts and reflections.
    fn least_image<const STRIDE: u32>(self) -> Self;
}

/// The least of the four reflections, each pushed into the corner.
macro_rules! least {
    ($word:ty, $cells:expr) => {{
        let columns = |cells: $word| {
            [64, 32, 16, 8, 4]
                .into_iter()
                .filter(|&half| half >= STRIDE)
                .fold(cells, |all, half| all | all.unbounded_shr(half))
        };
        let swap = |cells: $word, by: u32| {
            let mask = <$word>::MAX / ((1 << by) + 1);
            (cells & mask) << by | (cells >> by) & mask
        };
        let nibbles = |cells: $word, swapped: bool| if swapped { swap(cells, 4) } else { cells };
        let images = [$cells, nibbles(swap(swap($cells, 1), 2), STRIDE == 8)];
        let [plain, mirrored] =
            images.map(|cells| cells >> (columns(cells) as u8).trailing_zeros());
        let raise = |cells: $word| cells >> (cells.trailing_zeros() / STRIDE * STRIDE);
        let upright =
            |cells: $word| raise(cells).min(raise(nibbles(cells.swap_bytes(), STRIDE == 4)));
        upright(plain).min(upright(mirrored))
    }};
}

macro_rules! plain_methods {
    () => {
        fn of(bits: u128) -> Self {
            bits as Self
        }
        fn count(self) -> u32 {
            self.count_ones()
        }
        fn first(self) -> u32 {
            self.trailing_zeros()
        }
        fn last(self) -> u32 {
            self.ilog2()
        }
        fn plus(self, other: Self) -> Self {
            self.wrapping_add(other)
        }
        fn reversed(self) -> Self {
            self.reverse_bits()
        }
    };
}

/// Only for rows of 8 bits.
impl Word for u64 {
    plain_methods!();

    fn least_image<const STRIDE: u32>(self) -> u64 {
        let steps = [
            (0x00aa_00aa_00aa_00aa, 7),
            (0x0000_cccc_0000_cccc, 14),
            (0x0000_0000_f0f0_f0f0_u64, 28),
        ];
        let transposed = steps.into_iter().fold(self, |cells, (mask, by)| {
            cells ^ (((cells ^ cells >> by) & mask) * (1 + (1 << by)))
        });
        least!(u64, self).min(least!(u64, transposed))
    }
}

impl Word for u128 {
    plain_methods!();

    fn least_image<const STRIDE: u32>(self) -> u128 {
        let raised = self >> (self.first() / STRIDE * STRIDE);
        match u64::try_from(raised) {
            Ok(cells) if STRIDE == 8 => cells.least_image::<8>().into(),
            _ => least!(u128, raised),
        }
    }
}
