//! Reading typed numbers and positions.

mod names;
mod number;
mod positions;

pub use names::read_names;
pub use number::{MAX_DIGITS, has_too_many_digits};
pub use positions::{MAX_DEPTH, read_positions, refuse_digit_groups};
