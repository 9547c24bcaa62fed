//! A search that asks "is the value v?".
//!
//! A region has value v when it has no smaller one and no option has value v. Of an option's
//! regions the smaller are evaluated, and the largest is asked for the one value that would make v
//! (Lemoine and Viennot). Known options are looked at before any is searched.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use grundy_core::{Budget, Lease, Result};
use hashbrown::HashTable;

use super::board::Board;
use super::word::Word;

/// The table is in so many pieces, so that growing one needs little spare room.
const SHARDS: usize = 16;

/// The cells in a large region.
const LARGE: u32 = 16;

/// An option's likely cost is a weighted sum: of its [features](Board::features), its domino's
/// distance, how many values it is known not to have, and whether the value wanted is 0 or above 1.
/// The weights were tuned to search the fewest regions on the boards 5 by 6 and 5 by 7.
const WEIGHTS: [i32; 9] = [350, -300, -200, 200, 250, 6, -900, -100, 750];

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
struct Entry<W> {
    cells: W,
    facts: Facts,
}

/// What has been learnt about regions. At the memory limit it forgets the smallest of them.
#[derive(Default)]
pub struct Search<W, const STRIDE: u32> {
    known: [HashTable<Entry<W>>; SHARDS],
    /// The options that wait to be searched, at every depth: likely cost, region and value wanted.
    open: Vec<(i32, W, u8)>,
    /// How many regions have had their options looked at.
    expanded: u64,
    lease: Lease,
}

fn hash(cells: impl Word) -> u64 {
    FixedState::default().hash_one(cells)
}

/// By bits of the hash that a table makes no use of.
fn shard(hash: u64) -> usize {
    (hash >> 48) as usize % SHARDS
}

impl<W: Word, const STRIDE: u32> Search<W, STRIDE> {
    fn get(&self, region: Board<W, STRIDE>) -> Facts {
        if region.is_mirrored() {
            return Facts::exact(0);
        }
        let hash = hash(region.0);
        self.known[shard(hash)]
            .find(hash, |entry| { entry.cells } == region.0)
            .map_or(Facts::default(), |entry| entry.facts)
    }

    fn set(&mut self, Board(cells): Board<W, STRIDE>, facts: Facts, budget: &Budget) -> Result<()> {
        let own = shard(hash(cells));
        if self.known[own].len() == self.known[own].capacity() {
            self.make_room(own, budget)?;
        }
        let entry = self.known[own].entry(
            hash(cells),
            |entry| { entry.cells } == cells,
            |entry| hash(entry.cells),
        );
        entry.insert(Entry { cells, facts });
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, own: usize, budget: &Budget) -> Result<()> {
        budget.report(self.known.iter().map(HashTable::len).sum(), None)?;
        let (held, table): (usize, _) =
            (self.known.iter().map(HashTable::allocation_size).sum(), &mut self.known[own]);
        if let Err(error) = self.lease.resize(budget, held + 2 * table.allocation_size()) {
            let mut sizes = [0; 129];
            table.iter().for_each(|entry| sizes[{ entry.cells }.count() as usize] += 1);
            let half = (0..129)
                .find(|&size| sizes[..=size].iter().sum::<usize>() > table.len() / 5 * 3)
                .ok_or(error)?;
            table.retain(|entry| { entry.cells }.count() as usize > half);
        }
        Ok(())
    }

    pub fn value(&mut self, board: Board<W, STRIDE>, budget: &Budget) -> Result<u8> {
        board.regions().try_fold(0, |sum, region| Ok(sum ^ self.region_value(region, budget)?))
    }

    /// Whether a board has value `value`.
    pub fn has_value(
        &mut self,
        board: Board<W, STRIDE>,
        value: u8,
        budget: &Budget,
    ) -> Result<bool> {
        let (largest, wanted) = self.reduce(board, value, budget)?;
        self.region_has(largest, wanted, budget)
    }

    /// The largest region, and the value that it must have for the board to have `value`.
    fn reduce(
        &mut self,
        board: Board<W, STRIDE>,
        mut value: u8,
        budget: &Budget,
    ) -> Result<(Board<W, STRIDE>, u8)> {
        let mut largest = Board::<W, STRIDE>::default();
        for mut region in board.regions() {
            if region.0.count() > largest.0.count() {
                std::mem::swap(&mut region, &mut largest);
            }
            if !region.is_empty() {
                value ^= self.region_value(region, budget)?;
            }
        }
        Ok((largest, value))
    }

    fn region_value(&mut self, region: Board<W, STRIDE>, budget: &Budget) -> Result<u8> {
        let facts = self.get(region);
        facts.value().map_or_else(|| self.least_unreached(region, facts, u8::MAX, budget), Ok)
    }

    /// Finds a region's value, given that no option has value `absent`.
    fn least_unreached(
        &mut self,
        region: Board<W, STRIDE>,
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
    fn region_has(&mut self, region: Board<W, STRIDE>, value: u8, budget: &Budget) -> Result<bool> {
        let (facts, before) = (self.get(region), self.expanded);
        match facts.has_value(value) {
            Some(known) => Ok(known),
            None if self.reaches(region, value, budget)? => {
                // Most large regions are refuted at a glance, which costs no more to repeat than to keep.
                if self.expanded > before + 1 || region.0.count() < LARGE {
                    self.set(region, facts.reaching(value), budget)?;
                }
                Ok(false)
            }
            None => Ok(self.least_unreached(region, facts, value, budget)? == value),
        }
    }

    /// Whether some option of a region has value `value`.
    fn reaches(&mut self, region: Board<W, STRIDE>, value: u8, budget: &Budget) -> Result<bool> {
        let base = self.open.len();
        self.expanded += 1;
        let found = self.reaches_from(base, region, value, budget);
        self.open.truncate(base);
        found
    }

    fn reaches_from(
        &mut self,
        base: usize,
        region: Board<W, STRIDE>,
        value: u8,
        budget: &Budget,
    ) -> Result<bool> {
        budget.spend(32 * region.0.count() as usize)?;
        for (distance, option) in region.options() {
            let (largest, wanted) = self.reduce(option, value, budget)?;
            let facts = self.get(largest);
            match facts.has_value(wanted) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => self.open.push((
                    weighed(
                        [distance, facts.0.count_ones(), (wanted == 0).into(), (wanted > 1).into()],
                        5,
                    ),
                    largest.0,
                    wanted,
                )),
            }
        }
        for (cost, cells, _) in &mut self.open[base..] {
            *cost += weighed(Board::<W, STRIDE>(*cells).features(), 0);
        }
        self.open[base..].sort_unstable();
        for index in base..self.open.len() {
            let (_, cells, wanted) = self.open[index];
            if self.region_has(Board(cells), wanted, budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn weighed<const N: usize>(figures: [u32; N], first: usize) -> i32 {
    figures.iter().zip(&WEIGHTS[first..]).map(|(&figure, weight)| figure as i32 * weight).sum()
}
