//! The Walsh–Hadamard transform, which turns xor convolution into multiplication.

use std::ops::{Add, Sub};

/// Replaces item w by the sum of all items x, negated where `w & x` has an odd number of ones.
/// The length is a power of 2. Doing it twice multiplies every item by that length.
pub fn transform<T: Clone + Add<Output = T> + Sub<Output = T>>(items: &mut [T]) {
    for level in 0..items.len().trailing_zeros() {
        for pair in items.chunks_mut(2 << level) {
            let (low, high) = pair.split_at_mut(1 << level);
            for (a, b) in low.iter_mut().zip(high) {
                (*a, *b) = (a.clone() + b.clone(), a.clone() - b.clone());
            }
        }
    }
}
