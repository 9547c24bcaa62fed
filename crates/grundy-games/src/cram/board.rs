//! Cram on bitboards: regions, symmetry, and a search that asks "is the value v?".
//!
//! A region has value v when it has no smaller one and no option has value v. Of an option's
//! regions the smaller are evaluated, and the largest is asked for the one value that would make v
//! (Lemoine and Viennot). Known options are looked at before any is searched.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use grundy_core::{Budget, Lease, Result};
use hashbrown::HashTable;

/// Free cells, in rows of `STRIDE` bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board<const STRIDE: u32>(pub u128);

impl<const STRIDE: u32> Board<STRIDE> {
    const FIRST_COLUMN: u128 = u128::MAX / ((1 << STRIDE) - 1);

    /// The cells with a free cell to their right, and those with one below.
    fn pairs(self) -> [u128; 2] {
        [self.0 & (self.0 & !Self::FIRST_COLUMN) >> 1, self.0 & self.0 >> STRIDE]
    }

    /// Each domino: its squared distance from the centre of the cells, in eighths, and its two cells.
    fn dominoes(self) -> Vec<(u32, u8, u8)> {
        let each = |cells: u128| {
            let rests =
                std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(u128::trailing_zeros)
        };
        let (count, x, y) = each(self.0).fold((0, 0, 0), |(count, x, y), cell| {
            (count + 1, x + cell % STRIDE, y + cell / STRIDE)
        });
        let (x, y, mut dominoes) =
            (8 * x / count, 8 * y / count, Vec::with_capacity(2 * count as usize));
        for (starts, step) in self.pairs().into_iter().zip([1, STRIDE]) {
            dominoes.extend(each(starts).map(|cell| {
                let other = cell + step;
                let (dx, dy) = (
                    x.abs_diff(4 * (cell % STRIDE + other % STRIDE)),
                    y.abs_diff(4 * (cell / STRIDE + other / STRIDE)),
                );
                (dx * dx + dy * dy, cell as u8, other as u8)
            }));
        }
        dominoes
    }

    fn around(cells: u128) -> u128 {
        (cells << 1 & !Self::FIRST_COLUMN)
            | (cells & !Self::FIRST_COLUMN) >> 1
            | cells << STRIDE
            | cells >> STRIDE
    }

    /// Whether a half turn maps a region to itself, but no domino to itself or onto its image. The
    /// second player then mirrors every move, so the value is 0. The region must be a least image.
    fn is_mirrored(self) -> bool {
        if self.0 == 0 {
            return true;
        }
        let (first, last) = (self.0.trailing_zeros(), 127 - self.0.leading_zeros());
        if self.0.reverse_bits() >> (127 - last) << first != self.0 {
            return false;
        }
        // Reversing the bits is a half turn only if no column wraps round.
        let width = first % STRIDE + last % STRIDE;
        let beyond = (Self::FIRST_COLUMN << STRIDE.min(width + 1)).wrapping_sub(Self::FIRST_COLUMN)
            ^ u128::MAX;
        let is_free = |cell: u32| self.0 >> cell & 1 == 1;
        let (rows, sum) = (first / STRIDE + last / STRIDE, first + last);
        let centred = match (rows % 2, width % 2) {
            (1, 1) => false,
            (0, _) => is_free(sum / 2),
            _ => is_free((sum - STRIDE) / 2),
        };
        width < STRIDE && self.0 & beyond == 0 && !centred
    }

    /// The regions of more than one cell, each in its least image.
    fn regions(self) -> impl Iterator<Item = Self> {
        let mut rest = self.0 & Self::around(self.0);
        std::iter::from_fn(move || {
            let (mut region, mut grown) =
                (0, Some(rest & rest.wrapping_neg()).filter(|_| rest != 0)?);
            while grown != region {
                // Adding carries along a run of cells, so a row is crossed in one step.
                let runs = rest & !Self::FIRST_COLUMN;
                (region, grown) = (
                    grown,
                    (grown
                        | Self::around(grown)
                        | (runs.wrapping_add(grown << 1 & runs) ^ runs) & runs)
                        & rest,
                );
            }
            rest ^= region;
            Some(Board(region).least_image())
        })
    }

    fn least_image(self) -> Self {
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
                let nibbles =
                    |cells: $word, swapped: bool| if swapped { swap(cells, 4) } else { cells };
                let images = [$cells, nibbles(swap(swap($cells, 1), 2), STRIDE == 8)];
                let [plain, mirrored] =
                    images.map(|cells| cells >> (columns(cells) as u8).trailing_zeros());
                let raise = |cells: $word| cells >> (cells.trailing_zeros() / STRIDE * STRIDE);
                let upright = |cells: $word| {
                    raise(cells).min(raise(nibbles(cells.swap_bytes(), STRIDE == 4)))
                };
                upright(plain).min(upright(mirrored))
            }};
        }
        let raised = self.0 >> (self.0.trailing_zeros() / STRIDE * STRIDE);
        let (Ok(cells), 8) = (u64::try_from(raised), STRIDE) else {
            return Board(least!(u128, raised));
        };
        let steps = [
            (0x00aa_00aa_00aa_00aa, 7),
            (0x0000_cccc_0000_cccc, 14),
            (0x0000_0000_f0f0_f0f0_u64, 28),
        ];
        let transposed = steps.into_iter().fold(cells, |cells, (mask, by)| {
            cells ^ (((cells ^ cells >> by) & mask) * (1 + (1 << by)))
        });
        Board(least!(u64, cells).min(least!(u64, transposed)).into())
    }
}

/// What is known of a region: its value, or else some small values that its options have.
#[derive(Clone, Copy, Default)]
struct Facts(u16);

impl Facts {
    const EXACT: u16 = 1 << 15;

    fn exact(value: u8) -> Facts {
        Facts(Facts::EXACT | u16::from(value))
    }

    fn reaching(self, value: u8) -> Facts {
        Facts(self.0 | 1_u16.unbounded_shl(value.into()) & !Facts::EXACT)
    }

    fn value(self) -> Option<u8> {
        (self.0 >= Facts::EXACT).then_some(self.0 as u8)
    }

    fn has_value(self, value: u8) -> Option<bool> {
        self.value()
            .map(|own| own == value)
            .or((self.0.unbounded_shr(value.into()) & 1 == 1).then_some(false))
    }
}

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Entry {
    cells: u128,
    facts: Facts,
}

/// What has been learnt about regions. At the memory limit it forgets the smallest of them.
#[derive(Default)]
pub struct Search<const STRIDE: u32> {
    known: HashTable<Entry>,
    lease: Lease,
}

fn hash(cells: u128) -> u64 {
    FixedState::default().hash_one(cells)
}

impl<const STRIDE: u32> Search<STRIDE> {
    fn get(&self, region: Board<STRIDE>) -> Facts {
        if region.is_mirrored() {
            return Facts::exact(0);
        }
        self.known
            .find(hash(region.0), |entry| { entry.cells } == region.0)
            .map_or(Facts::default(), |entry| entry.facts)
    }

    fn set(&mut self, Board(cells): Board<STRIDE>, facts: Facts, budget: &Budget) -> Result<()> {
        if self.known.len() == self.known.capacity() {
            budget.report(self.known.len(), None)?;
            if let Err(error) = self.lease.resize(budget, 3 * self.known.allocation_size()) {
                let mut sizes = [0; 129];
                self.known
                    .iter()
                    .for_each(|entry| sizes[{ entry.cells }.count_ones() as usize] += 1);
                let half = (0..129)
                    .find(|&size| sizes[..=size].iter().sum::<usize>() > self.known.len() / 5 * 3)
                    .ok_or(error)?;
                self.known.retain(|entry| { entry.cells }.count_ones() as usize > half);
            }
        }
        let entry = self.known.entry(
            hash(cells),
            |entry| { entry.cells } == cells,
            |entry| hash(entry.cells),
        );
        entry.insert(Entry { cells, facts });
        Ok(())
    }

    pub fn value(&mut self, board: Board<STRIDE>, budget: &Budget) -> Result<u8> {
        board.regions().try_fold(0, |sum, region| Ok(sum ^ self.region_value(region, budget)?))
    }

    /// Whether a board has value `value`.
    pub fn has_value(&mut self, board: Board<STRIDE>, value: u8, budget: &Budget) -> Result<bool> {
        let (largest, wanted) = self.reduce(board, value, budget)?;
        self.region_has(largest, wanted, budget)
    }

    /// The largest region, and the value that it must have for the board to have `value`.
    fn reduce(
        &mut self,
        board: Board<STRIDE>,
        mut value: u8,
        budget: &Budget,
    ) -> Result<(Board<STRIDE>, u8)> {
        let mut largest = Board(0);
        for mut region in board.regions() {
            if region.0.count_ones() > largest.0.count_ones() {
                std::mem::swap(&mut region, &mut largest);
            }
            if region.0 != 0 {
                value ^= self.region_value(region, budget)?;
            }
        }
        Ok((largest, value))
    }

    fn region_value(&mut self, region: Board<STRIDE>, budget: &Budget) -> Result<u8> {
        let facts = self.get(region);
        facts.value().map_or_else(|| self.least_unreached(region, facts, u8::MAX, budget), Ok)
    }

    /// Finds a region's value, given that no option has value `absent`.
    fn least_unreached(
        &mut self,
        region: Board<STRIDE>,
        facts: Facts,
        absent: u8,
        budget: &Budget,
    ) -> Result<u8> {
        let mut value = 0;
        while value < absent
            && (facts.has_value(value).is_some() || self.reaches(region, value, budget)?)
        {
            value += 1;
        }
        self.set(region, Facts::exact(value), budget).map(|()| value)
    }

    /// One option of that value refutes it, which is far likelier and cheaper than a proof.
    fn region_has(&mut self, region: Board<STRIDE>, value: u8, budget: &Budget) -> Result<bool> {
        let facts = self.get(region);
        match facts.has_value(value) {
            Some(known) => Ok(known),
            None if self.reaches(region, value, budget)? => {
                self.set(region, facts.reaching(value), budget).map(|()| false)
            }
            None => Ok(self.least_unreached(region, facts, value, budget)? == value),
        }
    }

    /// Whether some option of a region has value `value`.
    fn reaches(&mut self, region: Board<STRIDE>, value: u8, budget: &Budget) -> Result<bool> {
        let (dominoes, mut open) = (region.dominoes(), Vec::with_capacity(32));
        budget.spend(64 * dominoes.len())?;
        for (distance, first, second) in dominoes {
            let (largest, wanted) =
                self.reduce(Board(region.0 ^ 1 << first ^ 1 << second), value, budget)?;
            match self.get(largest).has_value(wanted) {
                Some(true) => return Ok(true),
                Some(false) => {}
                // Central dominoes soon split a board, and small regions and values are soon settled.
                None => open.push((
                    distance + 160 * largest.0.count_ones() + 96 * u32::from(wanted),
                    largest,
                    wanted,
                )),
            }
        }
        open.sort_unstable();
        for (_, largest, wanted) in open {
            if self.region_has(largest, wanted, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
