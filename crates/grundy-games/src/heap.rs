//! What games on heaps have in common.

use grundy_core::{Int, Position, Result, Span};

/// Checks that a typed part is one heap.
pub fn start(typed: &Position) -> Result<Position> {
    typed.number().map(|_| typed.clone())
}

/// Checks that a typed part is a pair of numbers.
pub fn start_pair(typed: &Position) -> Result<Position> {
    typed.pair().map(|_| typed.clone())
}

/// The items of a list of numbers.
pub fn numbers(position: &Position) -> Result<Vec<Int>> {
    position.items()?.iter().map(|item| item.number().cloned()).collect()
}

/// "take k", for a move that leaves one heap.
pub fn take_label(from: &Position, to: &[Position]) -> Option<String> {
    Some(format!("take {}", from.number().ok()? - to.first()?.number().ok()?))
}

/// How many numbers of `span` have some property, given how many below any bound have it.
pub fn count_in(span: &Span, below: impl Fn(&Int) -> Int) -> Int {
    below(&(span.last() + 1)) - below(span.first())
}
