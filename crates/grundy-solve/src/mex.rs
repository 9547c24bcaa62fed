//! The least value that no option has.

/// A reusable set of values. Each round has its own stamp, so starting one clears nothing.
#[derive(Default)]
pub struct Mex {
    stamps: Vec<u64>,
    round: u64,
}

impl Mex {
    /// Empties the set. Call it before the first value too.
    #[inline]
    pub fn start(&mut self) {
        self.round += 1;
    }

    /// Adds a value. The set takes memory in proportion to the greatest one.
    #[inline]
    pub fn note(&mut self, value: u32) {
        let value = value as usize;
        if value >= self.stamps.len() {
            self.stamps.resize(value + 1, 0);
        }
        self.stamps[value] = self.round;
    }

    /// The least value not in the set.
    #[inline]
    pub fn least(&self) -> u32 {
        self.stamps.iter().take_while(|&&stamp| stamp == self.round).count() as u32
    }
}
