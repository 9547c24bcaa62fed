//! Nimbers: the values of impartial games under normal play.

mod field;

use std::fmt;
use std::ops::{BitXor, BitXorAssign};

use crate::{Int, Outcome};

/// A Grundy value. A position of value g plays like a Nim heap of g, `^` is the nim-sum, and
/// `*` the nim product.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Nimber(Int);

impl Nimber {
    /// The value of every P-position.
    pub const ZERO: Nimber = Nimber(Int::ZERO);

    /// The value of a Nim heap of this size.
    ///
    /// # Panics
    /// If `size` is negative.
    #[inline]
    pub fn new(size: impl Into<Int>) -> Nimber {
        let size = size.into();
        assert!(!size.is_negative(), "a nimber is never negative");
        Nimber(size)
    }

    /// The size of the Nim heap that has this value.
    #[inline]
    pub fn size(&self) -> &Int {
        &self.0
    }

    /// Whether this is the value of a P-position.
    #[inline]
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Who wins a position of this value under normal play.
    pub fn outcome(&self) -> Outcome {
        Outcome::losing_if(self.is_zero())
    }
}

impl BitXor for &Nimber {
    type Output = Nimber;
    #[inline]
    fn bitxor(self, other: &Nimber) -> Nimber {
        Nimber(&self.0 ^ &other.0)
    }
}

impl BitXorAssign<&Nimber> for Nimber {
    #[inline]
    fn bitxor_assign(&mut self, other: &Nimber) {
        *self = &*self ^ other;
    }
}

impl fmt::Display for Nimber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
