//! The array of a dense search, and the search itself.

use grundy_core::{Budget, Error, Flow, Halt, Lease};

use super::gather::{Cell, FIRST_VALUE, Gather, UNKNOWN, line};
use super::{Batch, Grid, Lane, MOST_LANES, MOST_SIDES, Mode};
use crate::simd::Level;

/// The cell of a position on the path from the root to the one being expanded.
const BUSY: u32 = 1;

/// The system gives an array memory by pages, as they are first written to.
const PAGE: usize = 4096;

/// The array may have this many cells. Its pages may take this many bytes for each entry, or this
/// many in all.
const MOST_CELLS: usize = 1 << 32;
const BYTES_AN_ENTRY: usize = 64;
const BYTES_ANYWAY: usize = 1 << 25;

pub enum Stop {
    Failed(Error),
    /// The position asked about is too large, but others may not be.
    NotThisOne,
    TooNarrow,
    /// The array must grow to hold this position.
    Outside([i64; MOST_SIDES]),
    Unsuitable,
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

pub struct Table<T> {
    mode: Mode,
    sizes: Vec<i64>,
    cells: Vec<T>,
    /// Which pages have been written to, how many, and how many entries they hold.
    touched: Vec<bool>,
    pages: usize,
    entries: usize,
    lease: Lease,
    stack: Vec<usize>,
    /// The busy positions, each with the height of the stack at it.
    path: Vec<(usize, usize)>,
    /// A stamp for each slot that [`Gather`] gives.
    seen: Vec<u32>,
    stamp: u32,
    slots: Box<[T; MOST_LANES]>,
    level: Level,
}

/// What one expansion has met.
#[derive(Default)]
struct Met {
    any: bool,
    loss: bool,
    busy: bool,
    outside: Option<[i64; MOST_SIDES]>,
}

impl<T: Cell> Table<T> {
    pub fn new(mode: Mode, sides: usize) -> Table<T> {
        Table {
            mode,
            sizes: vec![0; sides],
            cells: Vec::new(),
            touched: Vec::new(),
            pages: 0,
            entries: 0,
            lease: Lease::default(),
            stack: Vec::new(),
            path: Vec::new(),
            seen: vec![0; 4],
            stamp: 0,
            slots: Box::new([T::zeroed(); MOST_LANES]),
            level: Level::chosen().unwrap_or_else(|_| Level::available()[0]),
        }
    }

    #[inline]
    fn index(&self, point: impl Iterator<Item = i64>) -> Option<usize> {
        let step = |index: usize, (number, &size): (i64, &i64)| {
            (0..size).contains(&number).then(|| index * size as usize + number as usize)
        };
        point.zip(&self.sizes).try_fold(0, step)
    }

    fn point(&self, mut index: usize) -> [i64; MOST_SIDES] {
        let mut point = [0; MOST_SIDES];
        for side in (1..self.sizes.len()).rev() {
            let size = self.sizes[side] as usize;
            (point[side], index) = ((index % size) as i64, index / size);
        }
        point[0] = index as i64;
        point
    }

    #[inline]
    fn value(&self, index: usize) -> Option<u32> {
        self.cells[index].into().checked_sub(T::KNOWN)
    }

    pub fn known(&self, point: &[i64]) -> Option<u32> {
        self.value(self.index(point.iter().copied())?)
    }

    #[inline]
    fn write(&mut self, index: usize, entry: u32) {
        self.cells[index] = T::narrow(entry);
        self.pages +=
            usize::from(!std::mem::replace(&mut self.touched[index * size_of::<T>() / PAGE], true));
    }

    /// Makes the array hold `point`. A side that must grow at least doubles, if there is room.
    fn grow(&mut self, point: &[i64], budget: &Budget) -> Option<()> {
        let most = MOST_CELLS.min((budget.spare_memory() + self.pages * PAGE) / 2 / size_of::<T>());
        let sizes = |eighths: i64| {
            let side = |(&size, &number): (&i64, &i64)| {
                if number < size { size } else { number.saturating_add(1).max(size * eighths / 8) }
            };
            let sizes: Vec<_> = self.sizes.iter().zip(point).map(side).collect();
            let len = sizes
                .iter()
                .try_fold(1_usize, |len, &size| len.checked_mul(usize::try_from(size).ok()?))?;
            (len <= most).then_some((sizes, len))
        };
        let (sizes, len) = sizes(16).or_else(|| sizes(9))?;
        let mut grown =
            Table { sizes, cells: bytemuck::try_zeroed_vec(len).ok()?, ..Table::new(self.mode, 0) };
        grown.touched = vec![false; len * size_of::<T>() / PAGE + 1];
        let per_page = PAGE / size_of::<T>();
        for page in (0..self.touched.len()).filter(|&page| self.touched[page]) {
            for index in (page * per_page..self.cells.len().min((page + 1) * per_page))
                .filter(|&index| self.value(index).is_some())
            {
                grown.write(grown.index(self.point(index).into_iter())?, self.cells[index].into());
            }
        }
        (self.sizes, self.cells, self.touched, self.pages) =
            (grown.sizes, grown.cells, grown.touched, grown.pages);
        Some(())
    }

    pub fn solve(
        &mut self,
        game: &dyn Grid,
        point: &[i64],
        corner: &[i64],
        budget: &Budget,
    ) -> Result<u32, Stop> {
        loop {
            let Some(root) = self.index(point.iter().copied()) else {
                let valid =
                    point.iter().zip(corner).all(|(number, most)| (0..=*most).contains(number));
                valid
                    .then(|| self.grow(corner, budget).or_else(|| self.grow(point, budget)))
                    .flatten()
                    .ok_or(Stop::NotThisOne)?;
                continue;
            };
            self.stack.push(root);
            let result = self.evaluate(game, budget);
            self.stack.clear();
            while let Some((index, _)) = self.path.pop() {
                self.write(index, 0);
            }
            match result {
                Ok(()) => return Ok(self.cells[root].into() - T::KNOWN),
                Err(Stop::Outside(point)) => self.grow(&point, budget).ok_or(Stop::Unsuitable)?,
                Err(stop) => return Err(stop),
            }
        }
    }

    /// A position whose options are not all known stays on the path while they go on the stack.
    /// For its value it is then expanded again; for its outcome, the first loss among them decides.
    fn evaluate(&mut self, game: &dyn Grid, budget: &Budget) -> Result<(), Stop> {
        while let Some(&index) = self.stack.last() {
            if let Some(value) = self.value(index) {
                self.stack.pop();
                if let Some((parent, height)) =
                    self.path.pop_if(|_| value == 0 && self.mode != Mode::Values)
                {
                    self.write(parent, T::KNOWN + 1);
                    self.stack.truncate(height);
                }
                continue;
            }
            let returned = self.path.pop_if(|(busy, _)| *busy == index).is_some();
            let value = if returned && self.mode != Mode::Values {
                Some(0)
            } else {
                self.expand(game, index, returned, budget)?
            };
            if let Some(value) = value {
                if value >= T::KNOWN {
                    return Err(Stop::TooNarrow);
                }
                if value as usize + 3 >= self.seen.len() {
                    self.seen.resize((value as usize + 1).next_power_of_two() + 3, 0);
                }
                self.write(index, T::KNOWN + value);
            }
        }
        Ok(())
    }

    /// The position's entry, or `None` if it has joined the path.
    fn expand(
        &mut self,
        game: &dyn Grid,
        index: usize,
        again: bool,
        budget: &Budget,
    ) -> Result<Option<u32>, Stop> {
        let (point, height, sides, mut met) =
            (self.point(index), self.stack.len(), self.sizes.len(), Met::default());
        self.write(index, BUSY);
        self.path.push((index, height));
        self.entries += usize::from(!again);
        if self.pages * PAGE > BYTES_ANYWAY + BYTES_AN_ENTRY * self.entries {
            return Err(Stop::Unsuitable);
        }
        if self.entries.is_multiple_of(1 << 10) {
            budget.report(self.entries, None)?;
        }
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.seen.fill(0);
            1
        });
        budget.spend(64)?;
        let mut counted = height;
        let fits = game.moves(&point[..sides], budget, &mut |batch| {
            self.lease
                .cover(budget, self.pages * PAGE + 16 * self.stack.len() + 32 * self.path.len())?;
            let flow = self.visit(batch, &mut met);
            budget.spend(
                4 * (self.stack.len() - std::mem::replace(&mut counted, self.stack.len())),
            )?;
            flow
        })?;
        let value = match met {
            _ if !fits => return Err(Stop::Unsuitable),
            Met { loss: true, .. } => 1,
            Met { outside: Some(point), .. } => return Err(Stop::Outside(point)),
            Met { busy: true, .. } => return Err(Stop::Unsuitable),
            _ if self.stack.len() > height => {
                // The farthest first: it tends to be nearest the end, so the stack stays short.
                self.stack[height..].sort_unstable_by_key(|option| option.abs_diff(index));
                return Ok(None);
            }
            _ if self.mode == Mode::Values => self.mex(),
            Met { any, .. } => u32::from(!any && self.mode == Mode::Misere),
        };
        self.stack.truncate(height);
        self.path.pop();
        Ok(Some(value))
    }

    fn visit(&mut self, batch: &Batch<'_>, met: &mut Met) -> Flow {
        if batch.len < 8 || !self.visit_known(batch, met) {
            for lane in batch.moves() {
                self.visit_one(batch, lane, met);
                if met.loss {
                    break;
                }
            }
        }
        if met.loss || met.outside.is_some() { Err(Halt::Enough) } else { Ok(()) }
    }

    #[inline]
    fn visit_one(&mut self, batch: &Batch<'_>, lane: usize, met: &mut Met) {
        let (mut sum, mut known) = (0, true);
        met.any = true;
        for term in batch.lanes.chunks_exact(self.sizes.len()) {
            let Some(index) = self.index(term.iter().map(|numbers| numbers.get(lane))) else {
                let corner = met.outside.get_or_insert_default();
                return corner
                    .iter_mut()
                    .zip(term)
                    .for_each(|(most, numbers)| *most = numbers.get(lane).max(*most));
            };
            match self.cells[index].into() {
                0 => self.stack.push(index),
                BUSY => met.busy = true,
                entry => sum ^= entry - T::KNOWN,
            }
            known &= self.cells[index].into() >= T::KNOWN;
        }
        self.seen[(sum + FIRST_VALUE) as usize] = self.stamp;
        met.loss |= known && sum == 0 && self.mode != Mode::Values;
    }

    /// Takes a whole batch at once, if all its candidates are inside and all its moves are known.
    fn visit_known(&mut self, batch: &Batch<'_>, met: &mut Met) -> bool {
        let inside = |(lane, size): (&Lane<'_>, &i64)| {
            lane.bounds(batch.len).0 >= 0 && lane.bounds(batch.len).1 < *size
        };
        if !batch.lanes.iter().zip(self.sizes.iter().cycle()).all(inside) {
            return false;
        }
        // Where each read may miss the cache, stamping at once hides the wait.
        if let (Mode::Values, None, Some((start, stride @ (..-1 | 2..)))) =
            (self.mode, batch.mask, line(&self.sizes, batch.lanes))
            && batch.lanes.len() == self.sizes.len()
        {
            let (mut known, cells, stamp) = (T::KNOWN, &self.cells[..], self.stamp);
            let seen = &mut self.seen[FIRST_VALUE as usize..];
            for lane in 0..batch.len as i64 {
                let cell: u32 = cells[(start + lane * stride) as usize].into();
                known &= cell;
                // An unknown cell may stamp a wrong value, but the position is then expanded again.
                seen[(cell & (T::KNOWN - 1)) as usize] = stamp;
            }
            return known != 0;
        }
        let (slots, seen) = (&mut self.slots[..batch.len], &mut self.seen[..]);
        self.level.run(Gather { cells: &self.cells, sizes: &self.sizes, batch, slots });
        if self.mode != Mode::Values {
            let has = |slot: u32| {
                slots.iter().fold(false, |found, &other| found | (other.into() == slot))
            };
            met.loss |= has(FIRST_VALUE);
            met.any |= met.loss || has(FIRST_VALUE + 1);
            return met.loss || !has(UNKNOWN);
        }
        let (stamp, last) = (self.stamp, seen.len() - 1);
        seen[UNKNOWN as usize] = 0;
        slots.iter().for_each(|&slot| seen[(slot.into() as usize).min(last)] = stamp);
        seen[UNKNOWN as usize] == 0
    }

    /// The least value that has not been stamped.
    fn mex(&self) -> u32 {
        let values = &self.seen[FIRST_VALUE as usize..];
        let full = |group: &&[u32; 16]| {
            group.iter().fold(true, |full, &stamp| full & (stamp == self.stamp))
        };
        let skipped = 16 * values.as_chunks().0.iter().take_while(full).count();
        (skipped + values[skipped..].iter().take_while(|&&stamp| stamp == self.stamp).count())
            as u32
    }
}
