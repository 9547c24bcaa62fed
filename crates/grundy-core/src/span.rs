//! Ranges of numbers, as `A..B` is typed.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::text::{abridged, clean};
use crate::{Error, Int, Result};

/// The numbers from a first to a last, both included. It is never empty, and holds no negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    first: Int,
    last: Int,
}

impl Span {
    /// The numbers `first..=last`; a negative or backwards range is bad input.
    pub fn new(first: impl Into<Int>, last: impl Into<Int>) -> Result<Span> {
        let span = Span { first: first.into(), last: last.into() };
        let fault = if span.first.is_negative() {
            "starts below 0"
        } else if span.first > span.last {
            "is empty: write the smaller number first"
        } else {
            return Ok(span);
        };
        Err(Error::input(format!("the range {} {fault}", abridged(&span.to_string()))))
    }

    /// The least number.
    pub fn first(&self) -> &Int {
        &self.first
    }

    /// The greatest number.
    pub fn last(&self) -> &Int {
        &self.last
    }

    /// How many numbers there are.
    pub fn size(&self) -> Int {
        &self.last - &self.first + 1
    }

    /// Whether `n` is one of the numbers.
    pub fn contains(&self, n: &Int) -> bool {
        self.first <= *n && *n <= self.last
    }

    /// The numbers in ascending order.
    pub fn iter(&self) -> impl Iterator<Item = Int> + use<> {
        self.first.up_to(&self.last)
    }

    /// The numbers as indices, if they fit.
    #[doc(hidden)]
    pub fn indices(&self) -> Option<RangeInclusive<usize>> {
        Some(self.first.to_usize()?..=self.last.to_usize()?)
    }
}

impl Int {
    /// The numbers from this one to `last`, both included; none if `last` is smaller.
    pub fn up_to(&self, last: &Int) -> impl Iterator<Item = Int> + use<> {
        let last = last.clone();
        std::iter::successors(Some(self.clone()), |n| Some(n + 1)).take_while(move |n| *n <= last)
    }
}

/// Reads `A..B`, or `B` for `0..B`.
impl FromStr for Span {
    type Err = Error;

    fn from_str(text: &str) -> Result<Span> {
        let text = clean(text);
        let (first, last) = text.split_once("..").unwrap_or(("0", &text));
        if first.trim().is_empty() || last.trim().is_empty() {
            let text = abridged(&text);
            return Err(Error::input(format!("the range `{text}` needs both ends, as in 0..100")));
        }
        Span::new(first.parse::<Int>()?, last.strip_prefix('=').unwrap_or(last).parse::<Int>()?)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.first, self.last)
    }
}
