//! Prime numbers.

/// Numbers that are sieved at once.
const SEGMENT: u64 = 1 << 16;

/// The primes in ascending order, by a segmented sieve whose memory does not grow.
pub fn all() -> impl Iterator<Item = u64> {
    // The first segments are short, so that asking for a few primes costs little.
    let next = |&(_, end): &(u64, u64)| Some((end, end + end.min(SEGMENT.max(end.isqrt()))));
    std::iter::successors(Some((2, 64)), next).flat_map(|(start, end)| {
        let mut composite = vec![false; (end - start) as usize];
        let divisors = [2, 3].into_iter().chain((6..).step_by(6).flat_map(|n| [n - 1, n + 1]));
        for divisor in divisors.take_while(|divisor| divisor * divisor < end) {
            let first = start.next_multiple_of(divisor).max(divisor * divisor);
            let multiples = composite.iter_mut().skip((first - start) as usize);
            multiples.step_by(divisor as usize).for_each(|mark| *mark = true);
        }
        (start..end).zip(composite).filter_map(|(n, composite)| (!composite).then_some(n))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trial(n: u64) -> bool {
        n > 1 && (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor))
    }

    #[test]
    fn the_sieve_agrees_with_trial_division() {
        assert!(all().take_while(|&n| n < 200_000).eq((0..200_000).filter(|&n| by_trial(n))));
    }
}
