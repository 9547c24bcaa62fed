//! The losing heaps of a game whose limit is K times the last take, as a system of numerals.
//!
//! Each term is the one before it plus the least term that is at least a K-th of that one. Every
//! number is then, in one way only, a sum of terms that are each more than K times the next: the
//! greedy sum. For K = 2 the terms are the Fibonacci numbers, and the sum is Zeckendorf's.

use grundy_core::{Budget, Flow, Int, Lease, Result};

/// The terms for one K, as far as they have been needed.
pub struct Numerals {
    factor: Int,
    terms: Vec<Int>,
    /// The index of the term that was last added to make the next.
    lag: usize,
    weight: usize,
    lease: Lease,
}

/// The Fibonacci numbers F(n) and F(n + 1), by doubling.
fn fibonacci_pair(n: usize) -> (Int, Int) {
    if n == 0 {
        return (Int::ZERO, Int::ONE);
    }
    let (a, b) = fibonacci_pair(n / 2);
    let (even, odd) = (&a * (&b * 2 - &a), &a * &a + &b * &b);
    if n.is_multiple_of(2) { (even, odd) } else { (odd.clone(), even + odd) }
}

impl Numerals {
    /// The system for a `factor` of at least 1.
    pub fn new(factor: Int) -> Numerals {
        Numerals { factor, terms: vec![Int::ONE], lag: 0, weight: 0, lease: Lease::default() }
    }

    /// Hands `visit` the terms up to `n`, greatest first. For K ≤ 2 none of them is stored.
    pub fn terms_down(
        &mut self,
        n: &Int,
        budget: &Budget,
        mut visit: impl FnMut(&Int) -> Flow,
    ) -> Flow {
        let mut visit = |term: &Int| {
            budget.spend(8 + term.bit_len() / 64)?;
            if term <= n { visit(term) } else { Ok(()) }
        };
        if self.factor == 1 {
            return (0..n.bit_len()).rev().try_for_each(|bit| visit(&(&Int::ONE << bit)));
        }
        if self.factor == 2 && n.bit_len() > 64 {
            // A bit is worth a little under 1.44043 Fibonacci numbers.
            let index = (n.bit_len() as u64 * 144_043 / 100_000) as usize + 2;
            let (mut lower, mut upper) = fibonacci_pair(index);
            while !lower.is_zero() {
                visit(&upper)?;
                (lower, upper) = (upper - &lower, lower);
            }
            return Ok(());
        }
        self.extend(n, budget)?;
        self.terms[..self.terms.partition_point(|term| term <= n)].iter().rev().try_for_each(visit)
    }

    fn extend(&mut self, n: &Int, budget: &Budget) -> Result<()> {
        while let Some(last) = self.terms.last().filter(|&last| last < n) {
            while &self.terms[self.lag] * &self.factor < *last {
                self.lag += 1;
            }
            let next = last + &self.terms[self.lag];
            let weight = 32 + next.to_i64().map_or(48 + next.bit_len() / 8, |_| 0);
            self.lease.cover(budget, self.weight + weight)?;
            budget.spend(weight)?;
            self.weight += weight;
            self.terms.push(next);
        }
        Ok(())
    }

    /// Hands `visit` each term of the greedy sum for `n`, greatest first, with what is then left.
    pub fn split(
        &mut self,
        n: &Int,
        budget: &Budget,
        mut visit: impl FnMut(&Int, &Int) -> Flow,
    ) -> Flow {
        let mut rest = n.clone();
        self.terms_down(n, budget, |term| {
            if *term <= rest {
                rest = &rest - term;
                visit(term, &rest)?;
            }
            if rest.is_zero() { Err(grundy_core::Halt::Enough) } else { Ok(()) }
        })
    }
}

#[cfg(test)]
mod tests {
    use grundy_core::finish;

    use super::*;

    #[test]
    fn walking_down_gives_the_stored_fibonacci_numbers() {
        let budget = Budget::unlimited();
        let mut stored = Numerals::new(2.into());
        stored.extend(&(&Int::ONE << 700), &budget).unwrap();
        for n in stored.terms[90..1000].iter().flat_map(|term| [term - 1, term.clone()]) {
            let mut walked = Vec::new();
            finish(Numerals::new(2.into()).terms_down(&n, &budget, |term| {
                walked.push(term.clone());
                Ok(())
            }))
            .unwrap();
            assert!(walked.iter().rev().eq(stored.terms.iter().take_while(|&term| *term <= n)));
        }
    }
}
