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

    fn around(cells: u128) -> u128 {
        (cells << 1 & !Self::FIRST_COLUMN)
            | (cells & !Self::FIRST_COLUMN) >> 1
            | cells << STRIDE
            | cells >> STRIDE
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
        let fold = |cells: u128| {
            [64, 32, 16, 8, 4]
                .into_iter()
                .filter(|&half| half >= STRIDE)
                .fold(cells, |all, half| all | all >> half) as u32
        };
        let swap = |cells: u128, mask: u128, by: u32| (cells & mask) << by | (cells >> by) & mask;
        let mirror = |cells: u128| {
            [1, 2, 4]
                .into_iter()
                .filter(|&by| by < STRIDE)
                .fold(cells, |cells, by| swap(cells, u128::MAX / ((1 << by) + 1), by))
        };
        let flip = |cells: u128| {
            if STRIDE == 8 {
                cells.swap_bytes()
            } else {
                swap(cells.swap_bytes(), u128::MAX / 17, 4)
            }
        };
        let raise = |cells: u128| cells >> (cells.trailing_zeros() / STRIDE * STRIDE);
        let least = |cells: u128| {
            let [plain, mirrored] =
                [cells, mirror(cells)].map(|cells| cells >> fold(cells).trailing_zeros());
            raise(plain).min(raise(mirrored)).min(raise(flip(plain))).min(raise(flip(mirrored)))
        };
        let best = least(self.0);
        if STRIDE != 8 || best >> 64 != 0 {
            return Board(best);
        }
        let steps = [
            (0x00aa_00aa_00aa_00aa, 7),
            (0x0000_cccc_0000_cccc, 14),
            (0x0000_0000_f0f0_f0f0_u64, 28),
        ];
        let transposed = steps.into_iter().fold(best as u64, |cells, (mask, by)| {
            cells ^ ((cells ^ cells >> by) & mask) * (1 + (1 << by))
        });
        Board(best.min(least(transposed.into())))
    }
}

/// A region and what is known of it: its value is at least `least`, or exactly that.
#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Entry {
    cells: u128,
    least: u8,
    exact: bool,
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
    fn get(&self, Board(cells): Board<STRIDE>) -> (u8, bool) {
        self.known
            .find(hash(cells), |entry| { entry.cells } == cells)
            .map_or((0, false), |entry| (entry.least, entry.exact))
    }

    fn set(
        &mut self,
        Board(cells): Board<STRIDE>,
        least: u8,
        exact: bool,
        budget: &Budget,
    ) -> Result<()> {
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
        entry.insert(Entry { cells, least, exact });
        Ok(())
    }

    pub fn value(&mut self, board: Board<STRIDE>, budget: &Budget) -> Result<u8> {
        board
            .regions()
            .try_fold(0, |sum, region| Ok(sum ^ self.value_up_to(region, u8::MAX, budget)?))
    }

    /// Whether a board has value `value`.
    pub fn has_value(&mut self, board: Board<STRIDE>, value: u8, budget: &Budget) -> Result<bool> {
        let (largest, wanted) = self.reduce(board, value, budget)?;
        Ok(if largest.0 == 0 {
            wanted == 0
        } else {
            self.value_up_to(largest, wanted, budget)? == wanted
        })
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
                value ^= self.value_up_to(region, u8::MAX, budget)?;
            }
        }
        Ok((largest, value))
    }

    /// A region's value if that is at most `most`, and else some greater number.
    fn value_up_to(&mut self, region: Board<STRIDE>, most: u8, budget: &Budget) -> Result<u8> {
        let (mut least, mut exact) = self.get(region);
        if exact || least > most {
            return Ok(least);
        }
        while !exact && least <= most {
            exact = !self.reaches(region, least, budget)?;
            least += u8::from(!exact);
        }
        self.set(region, least, exact, budget).map(|()| least)
    }

    /// Whether some option of a region has value `value`.
    fn reaches(&mut self, region: Board<STRIDE>, value: u8, budget: &Budget) -> Result<bool> {
        let mut open = Vec::with_capacity(64);
        for (mut starts, domino) in region.pairs().into_iter().zip([3, 1 + (1_u128 << STRIDE)]) {
            budget.spend(64 * starts.count_ones() as usize)?;
            while starts != 0 {
                let (largest, wanted) = self.reduce(
                    Board(region.0 ^ domino << starts.trailing_zeros()),
                    value,
                    budget,
                )?;
                starts &= starts - 1;
                match if largest.0 == 0 { (0, true) } else { self.get(largest) } {
                    (least, true) if least == wanted => return Ok(true),
                    (least, false) if least <= wanted => {
                        // Few moves and few values to rule out make an option cheap to settle.
                        let moves: u32 =
                            largest.pairs().iter().map(|starts| starts.count_ones()).sum();
                        open.push((moves + 2 * u32::from(wanted - least), largest, wanted));
                    }
                    _ => {}
                }
            }
        }
        open.sort_unstable();
        for (_, largest, wanted) in open {
            if self.value_up_to(largest, wanted, budget)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
