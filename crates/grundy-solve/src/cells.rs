//! Tables of values, as narrow as the values allow.

use std::ops::Range;

use grundy_core::{Budget, Flow, Int, Lease, Result};

/// Consecutive values of a table.
#[derive(Clone, Copy, Debug)]
pub enum Run<'a> {
    /// Values below 2^8.
    U8(&'a [u8]),
    /// Values below 2^16.
    U16(&'a [u16]),
    /// Values below 2^32.
    U32(&'a [u32]),
    /// Values of any size.
    Wide(&'a [Int]),
}

/// Receives a table, run by run.
pub type Sink<'a> = dyn FnMut(Run<'_>) -> Flow + 'a;

impl<'a> Run<'a> {
    /// How many values there are.
    pub fn len(&self) -> usize {
        match self {
            Run::U8(values) => values.len(),
            Run::U16(values) => values.len(),
            Run::U32(values) => values.len(),
            Run::Wide(values) => values.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Int {
        match self {
            Run::U8(values) => values[index].into(),
            Run::U16(values) => values[index].into(),
            Run::U32(values) => values[index].into(),
            Run::Wide(values) => values[index].clone(),
        }
    }

    /// The values in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Int> + 'a {
        (0..self.len()).map(move |index| self.get(index))
    }

    /// The greatest value, if there is any.
    pub fn max(&self) -> Option<Int> {
        match self {
            Run::U8(values) => values.iter().copied().max().map(Int::from),
            Run::U16(values) => values.iter().copied().max().map(Int::from),
            Run::U32(values) => values.iter().copied().max().map(Int::from),
            Run::Wide(values) => values.iter().max().cloned(),
        }
    }
}

/// Evaluates `$body` with `$cells` bound to the vector of whichever width `$store` has.
macro_rules! each_width {
    ($store:expr, $cells:ident => $body:expr) => {
        match $store {
            $crate::cells::Store::U8($cells) => $body,
            $crate::cells::Store::U16($cells) => $body,
            $crate::cells::Store::U32($cells) => $body,
        }
    };
}
pub(crate) use each_width;

/// The type of one cell.
pub(crate) trait Cell: bytemuck::Pod + Eq + Into<u32> {
    /// The low bits of `value`.
    fn narrow(value: u32) -> Self;
}

macro_rules! cell {
    ($($width:ty),*) => {$(
        impl Cell for $width {
            #[inline(always)]
            fn narrow(value: u32) -> $width {
                value as $width
            }
        }
    )*};
}

cell!(u8, u16, u32);

pub(crate) enum Store {
    U8(Vec<u8>),
    U16(Vec<u16>),
    U32(Vec<u32>),
}

/// A table of values below 2^32, at one, two or four bytes each, under a memory lease.
pub struct Cells {
    pub(crate) store: Store,
    lease: Lease,
}

impl Default for Cells {
    fn default() -> Cells {
        Cells { store: Store::U8(Vec::new()), lease: Lease::default() }
    }
}

impl Cells {
    /// How many values there are.
    #[inline]
    pub fn len(&self) -> usize {
        each_width!(&self.store, cells => cells.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes that each value takes.
    pub fn width(&self) -> usize {
        match self.store {
            Store::U8(_) => 1,
            Store::U16(_) => 2,
            Store::U32(_) => 4,
        }
    }

    /// The value at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> u32 {
        fn get<T: Cell>(cells: &[T], index: usize) -> u32 {
            cells[index].into()
        }
        each_width!(&self.store, cells => get(cells, index))
    }

    /// Overwrites the value at `index`, in a table that is [wide enough](Cells::widen).
    #[inline]
    pub fn set(&mut self, index: usize, value: u32) {
        each_width!(&mut self.store, cells => cells[index] = Cell::narrow(value));
        debug_assert_eq!(self.get(index), value);
    }

    /// The values at `indices`.
    pub fn run(&self, indices: Range<usize>) -> Run<'_> {
        match &self.store {
            Store::U8(cells) => Run::U8(&cells[indices]),
            Store::U16(cells) => Run::U16(&cells[indices]),
            Store::U32(cells) => Run::U32(&cells[indices]),
        }
    }

    /// The values as little-endian bytes.
    pub fn bytes(&self) -> &[u8] {
        each_width!(&self.store, cells => bytemuck::cast_slice(cells))
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        each_width!(&mut self.store, cells => bytemuck::cast_slice_mut(cells))
    }

    /// Makes the cells wide enough for `value`.
    #[inline]
    pub fn widen(&mut self, value: u32, budget: &Budget) -> Result<()> {
        if u64::from(value) >> (8 * self.width()) == 0 {
            Ok(())
        } else {
            self.rebuild(value, budget)
        }
    }

    #[cold]
    fn rebuild(&mut self, value: u32, budget: &Budget) -> Result<()> {
        /// Copies from the back, giving up the old memory as it goes: both tables never stand whole.
        fn drain<Old: Cell, New: Cell>(old: &mut Vec<Old>) -> Vec<New> {
            let mut new = bytemuck::zeroed_vec(old.len());
            for (index, piece) in new.chunks_mut(1 << 20).enumerate().rev() {
                let tail = old.drain(index << 20..);
                piece.iter_mut().zip(tail).for_each(|(new, old)| *new = New::narrow(old.into()));
                old.shrink_to_fit();
            }
            new
        }
        let needs_four = value > u16::MAX.into();
        self.lease.resize(budget, self.len() * if needs_four { 4 } else { 2 })?;
        self.store = each_width!(&mut self.store, old => {
            if needs_four { Store::U32(drain(old)) } else { Store::U16(drain(old)) }
        });
        Ok(())
    }

    /// Lengthens the table with zeros.
    pub fn grow(&mut self, len: usize, budget: &Budget) -> Result<()> {
        self.lease.cover(budget, len.saturating_mul(self.width()))?;
        each_width!(&mut self.store, cells => {
            if len > cells.capacity() {
                let more = (len - cells.len()).max(cells.len() / 16);
                cells.try_reserve_exact(more).map_err(|_| budget.out_of_memory())?;
            }
            cells.resize(len, 0);
        });
        Ok(())
    }

    /// Appends a run whose values are all below 2^32, or else returns false and changes nothing.
    pub fn append(&mut self, run: Run<'_>, budget: &Budget) -> Result<bool> {
        fn copy<From: Cell, To: Cell>(from: &[From], to: &mut [To]) {
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = To::narrow(from.into()));
        }
        let word = |value: &Int| value.to_u64().and_then(|value| u32::try_from(value).ok());
        let Some(greatest) = word(&run.max().unwrap_or_default()) else { return Ok(false) };
        let start = self.len();
        self.widen(greatest, budget)?;
        self.grow(start + run.len(), budget)?;
        each_width!(&mut self.store, cells => match run {
            Run::U8(values) => copy(values, &mut cells[start..]),
            Run::U16(values) => copy(values, &mut cells[start..]),
            Run::U32(values) => copy(values, &mut cells[start..]),
            Run::Wide(values) => copy(&values.iter().filter_map(word).collect::<Vec<_>>(), &mut cells[start..]),
        });
        Ok(true)
    }

    /// Drops the values from `len` on.
    pub fn truncate(&mut self, len: usize) {
        each_width!(&mut self.store, cells => cells.truncate(len));
    }

    /// Drops all but the last `len` values.
    pub fn keep_last(&mut self, len: usize) {
        each_width!(&mut self.store, cells => drop(cells.drain(..cells.len().saturating_sub(len))));
    }
}
