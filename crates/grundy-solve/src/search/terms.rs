//! The result of one move, packed.

use std::ops::Range;

/// The keys of the positions in a sum. The buffer is reused from move to move.
#[derive(Default)]
pub struct Terms {
    bytes: Vec<u8>,
    keys: Vec<Range<usize>>,
}

impl Terms {
    /// Makes this the empty sum.
    #[inline]
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.keys.clear();
    }

    /// Adds a term, whose key `pack` appends to the vector that it is given.
    #[inline]
    pub fn push_with(&mut self, pack: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        pack(&mut self.bytes);
        self.keys.push(start..self.bytes.len());
    }

    /// The terms' keys.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.keys.iter().map(|key| &self.bytes[key.clone()])
    }

    /// The last term's key, of a sum that is not empty.
    pub(super) fn last(&self) -> &[u8] {
        &self.bytes[self.keys[self.keys.len() - 1].clone()]
    }

    pub(super) fn pop(&mut self) {
        self.keys.pop();
    }

    pub(super) fn sort(&mut self) {
        self.keys.sort_unstable_by_key(|key| &self.bytes[key.clone()]);
    }
}
