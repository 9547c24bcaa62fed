//! An axis over whole numbers of any size.

use grundy::Int;

/// Labels longer than this count from the axis's first number.
const LONGEST_LABEL: usize = 11;

pub struct Axis {
    title: String,
    first: Int,
    /// How many steps it covers, and the size of one.
    pub len: u64,
    step: u64,
    /// How many bins it is drawn in.
    pub bins: usize,
    /// Names in place of numbers.
    names: &'static [&'static str],
}

impl Axis {
    pub fn new(title: &str, first: &Int, len: u64, room: usize) -> Axis {
        let bins = len.min(room as u64) as usize;
        Axis { title: title.to_owned(), first: first.clone(), len, step: 1, bins, names: &[] }
    }

    pub fn named(title: &str, names: &'static [&'static str]) -> Axis {
        Axis { names, ..Axis::new(title, &Int::ZERO, names.len() as u64, names.len()) }
    }

    pub fn stepping(self, step: u64) -> Axis {
        Axis { step, ..self }
    }

    pub fn bin(&self, offset: u64) -> usize {
        match offset.checked_mul(self.bins as u64) {
            Some(product) => (product / self.len) as usize,
            None => (u128::from(offset) * self.bins as u128 / u128::from(self.len)) as usize,
        }
    }

    /// How far along the axis a number lies, if it is on it.
    pub fn offset(&self, number: &Int) -> Option<u64> {
        (number - &self.first).to_u64().filter(|&offset| offset < self.len)
    }

    fn is_relative(&self) -> bool {
        self.first.to_string().len() > LONGEST_LABEL
    }

    pub fn title(&self) -> String {
        if self.is_relative() {
            format!("{} − {}", self.title, grundy::text::abridged(&self.first.to_string()))
        } else {
            self.title.clone()
        }
    }

    /// The label of an offset.
    pub fn label(&self, offset: u64) -> String {
        match self.names.get(offset as usize) {
            Some(name) => (*name).to_owned(),
            None if self.is_relative() => (offset * self.step).to_string(),
            None => (&self.first + Int::from(offset * self.step)).to_string(),
        }
    }

    /// At most about `most` offsets, whose labels are round.
    pub fn ticks(&self, most: usize) -> impl Iterator<Item = u64> + '_ {
        let mut gaps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let gap = gaps.find(|gap| (self.len - 1) / gap <= most.max(1) as u64).unwrap_or(self.len);
        let past = if self.is_relative() || self.step > 1 {
            0
        } else {
            (&self.first % Int::from(gap)).to_u64().unwrap_or(0)
        };
        std::iter::successors(Some((gap - past) % gap), move |tick| tick.checked_add(gap))
            .take_while(|&tick| tick < self.len)
    }
}
