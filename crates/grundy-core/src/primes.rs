//! Prime numbers. No answer here is only probable.

use crate::{Budget, Int, Result};

/// Below 2^81, these witnesses expose every composite number (Sorenson and Webster).
const WITNESSES: [i64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const WITNESSED_BITS: usize = 81;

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

fn power(base: i64, exponent: &Int, modulus: &Int, budget: &Budget) -> Result<Int> {
    let (base, mut result) = (Int::from(base), Int::ONE);
    for bit in (0..exponent.bit_len()).rev() {
        budget.spend(modulus.bit_len())?;
        result = result.mul_mod(&result, modulus);
        if exponent.bit(bit) {
            result = result.mul_mod(&base, modulus);
        }
    }
    Ok(result)
}

/// Whether `base` shows, by Miller and Rabin's test, that the odd number `n` is composite.
fn exposes(base: i64, n: &Int, budget: &Budget) -> Result<bool> {
    let below = n - 1;
    let twos = below.trailing_zeros().unwrap_or(0);
    let mut x = power(base, &(&below >> twos), n, budget)?;
    let mut passes = x == 1;
    for _ in 0..twos {
        budget.spend(n.bit_len())?;
        passes |= x == below;
        x = x.mul_mod(&x, n);
    }
    Ok(!passes)
}

/// Whether `n` is prime. From 2^81 on, proving that it is needs the factors of n − 1.
pub fn is_prime(n: &Int, budget: &Budget) -> Result<bool> {
    if let Some(&small) = WITNESSES.iter().find(|&&prime| (n % prime).is_zero()) {
        return Ok(*n == small);
    }
    if *n < 43 * 43 {
        return Ok(*n > 1);
    }
    // Three witnesses are enough below 2^32 (Jaeschke).
    for &base in if n.bit_len() <= 32 { &[2, 7, 61][..] } else { &WITNESSES } {
        if exposes(base, n, budget)? {
            return Ok(false);
        }
    }
    if n.bit_len() > WITNESSED_BITS {
        // Lucas: if each prime factor of n − 1 is needed in the order of some base, n is prime.
        let mut needed = factors(&(n - 1), budget)?;
        needed.dedup();
        for prime in needed {
            for base in 2.. {
                if exposes(base, n, budget)? {
                    return Ok(false);
                }
                if power(base, &((n - 1) / &prime), n, budget)? != 1 {
                    break;
                }
            }
        }
    }
    Ok(true)
}

/// A proper divisor of an odd composite number, by Pollard's rho method.
fn divisor(n: &Int, budget: &Budget) -> Result<Int> {
    for constant in 1.. {
        let step = |x: &Int| (x.mul_mod(x, n) + constant) % n;
        let (mut slow, mut fast, mut found) = (Int::ONE, Int::ONE, Int::ONE);
        while found == 1 {
            budget.spend(4 * n.bit_len())?;
            (slow, fast) = (step(&slow), step(&step(&fast)));
            found = (&slow - &fast).gcd(n);
        }
        if found != *n {
            return Ok(found);
        }
    }
    unreachable!("some constant splits a composite number")
}

/// The prime factors of `n`, which is at least 1, ascending and with repeats.
pub fn factors(n: &Int, budget: &Budget) -> Result<Vec<Int>> {
    let (mut found, mut rest) = (Vec::new(), n.clone());
    for small in [2].into_iter().chain((3..1000).step_by(2)) {
        while (&rest % small).is_zero() {
            budget.spend(8 + rest.bit_len() / 16)?;
            rest = rest / small;
            found.push(small.into());
        }
        if rest < small * small {
            found.extend((rest > 1).then_some(rest));
            return Ok(found);
        }
    }
    let mut unsplit = vec![rest];
    while let Some(n) = unsplit.pop() {
        if is_prime(&n, budget)? {
            found.push(n);
        } else {
            let divisor = divisor(&n, budget)?;
            unsplit.extend([n / &divisor, divisor]);
        }
    }
    found.sort();
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_trial(n: u64) -> bool {
        n > 1 && (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor))
    }

    #[test]
    fn factors_agree_with_trial_division() {
        let (mut rng, budget) = (fastrand::Rng::with_seed(19), Budget::unlimited());
        for n in
            (1..3000).chain([3_215_031_751, 1_018_081]).chain((0..300).map(|_| rng.u64(1..1 << 36)))
        {
            assert_eq!(is_prime(&n.into(), &budget), Ok(by_trial(n)), "{n}");
            let factors: Vec<_> =
                factors(&n.into(), &budget).unwrap().iter().filter_map(Int::to_u64).collect();
            assert!(
                factors.is_sorted()
                    && factors.iter().all(|&p| by_trial(p))
                    && factors.iter().product::<u64>() == n
            );
        }
    }

    #[test]
    fn mersenne_numbers_are_prime_at_the_published_exponents() {
        let is_mersenne =
            |&k: &usize| is_prime(&((&Int::ONE << k) - 1), &Budget::unlimited()).unwrap();
        assert!((20..130).filter(is_mersenne).eq([31, 61, 89, 107, 127]));
    }

    #[test]
    fn the_sieve_agrees_with_trial_division() {
        assert!(all().take_while(|&n| n < 200_000).eq((0..200_000).filter(|&n| by_trial(n))));
    }
}
