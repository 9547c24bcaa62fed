//! Nimbers as a field. Those below a Fermat power F = 2^(2^k) form a subfield, in which F times a
//! smaller nimber is the ordinary product, and F ⊗ F = F ⊕ F / 2. So a nimber of 2^(k+1) bits is a
//! linear polynomial in F, and every operation recurses on its two halves.

use std::ops::Mul;
use std::sync::LazyLock;

use super::Nimber;
use crate::{Budget, Int, Result};

/// Products of nimbers of this many bits are looked up.
const TABLED: usize = 4;

static PRODUCTS: LazyLock<[[u8; 1 << TABLED]; 1 << TABLED]> = LazyLock::new(|| {
    let mut table = [[0; 1 << TABLED]; 1 << TABLED];
    for (a, b) in (0..1 << TABLED).flat_map(|a| (0..1 << TABLED).map(move |b| (a, b))) {
        let options = (0..a).flat_map(|x| (0..b).map(move |y| (x, y)));
        let seen = options.fold(0_u32, |seen, (x, y): (usize, usize)| {
            seen | 1 << (table[x][b] ^ table[a][y] ^ table[x][y])
        });
        table[a][b] = seen.trailing_ones() as u8;
    }
    table
});

/// The high and the low half of a number of `2 * half` bits.
fn halves(n: &Int, half: usize) -> (Int, Int) {
    let high = n >> half;
    let low = n ^ (&high << half);
    (high, low)
}

/// Half the width of the least subfield that holds `n`, which is above 1.
fn half_width(n: &Int) -> usize {
    n.bit_len().next_power_of_two() / 2
}

/// `n` times the top bit of the subfield of `bits` bits.
fn times_top(n: &Int, bits: usize, budget: &Budget) -> Result<Int> {
    if bits <= TABLED || n.is_zero() {
        return product(n, &(&Int::ONE << ((bits - 1) % TABLED)), budget);
    }
    let (half, (high, low)) = (bits / 2, halves(n, bits / 2));
    let upper = times_top(&(&high ^ low), half, budget)?;
    Ok((&upper << half) ^ times_top(&times_top(&high, half, budget)?, half, budget)?)
}

fn product(a: &Int, b: &Int, budget: &Budget) -> Result<Int> {
    let (small, large) = (a.min(b), a.max(b));
    budget.spend(8 + large.bit_len() / 16)?;
    match (small.to_usize(), large.to_usize()) {
        (Some(0), _) => return Ok(Int::ZERO),
        (Some(1), _) => return Ok(large.clone()),
        (Some(a), Some(b)) if b >> TABLED == 0 => return Ok(PRODUCTS[a][b].into()),
        _ => {}
    }
    let half = half_width(large);
    let ((a1, a0), (b1, b0)) = (halves(a, half), halves(b, half));
    let (lows, highs) = (product(&a0, &b0, budget)?, product(&a1, &b1, budget)?);
    let upper = product(&(a0 ^ a1), &(b0 ^ b1), budget)? ^ &lows;
    Ok((&upper << half) ^ lows ^ times_top(&highs, half, budget)?)
}

/// The conjugate over the subfield, divided by the norm, which lies in that subfield.
fn inverse(n: &Int, budget: &Budget) -> Result<Int> {
    if *n <= 1 {
        return Ok(n.clone());
    }
    let conjugate = n ^ (n >> half_width(n));
    product(&conjugate, &inverse(&product(n, &conjugate, budget)?, budget)?, budget)
}

fn sqrt(n: &Int, budget: &Budget) -> Result<Int> {
    if *n <= 1 {
        return Ok(n.clone());
    }
    let (half, (high, low)) = (half_width(n), halves(n, half_width(n)));
    Ok((&sqrt(&high, budget)? << half) ^ sqrt(&(low ^ times_top(&high, half, budget)?), budget)?)
}

fn unbounded(work: impl FnOnce(&Budget) -> Result<Int>) -> Nimber {
    Nimber(work(&Budget::unlimited()).expect("this budget never runs out"))
}

impl Nimber {
    /// The nim product, under a budget.
    #[doc(hidden)]
    pub fn times(&self, other: &Nimber, budget: &Budget) -> Result<Nimber> {
        product(&self.0, &other.0, budget).map(Nimber)
    }

    /// The nimber whose nim product with this one is 1; `None` for 0.
    pub fn inverse(&self) -> Option<Nimber> {
        (!self.is_zero()).then(|| unbounded(|budget| inverse(&self.0, budget)))
    }

    /// The one nimber whose nim product with itself is this one.
    pub fn sqrt(&self) -> Nimber {
        unbounded(|budget| sqrt(&self.0, budget))
    }
}

/// The nim product. For n bits it costs about n^1.6 steps.
impl Mul for &Nimber {
    type Output = Nimber;
    fn mul(self, other: &Nimber) -> Nimber {
        unbounded(|budget| product(&self.0, &other.0, budget))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_product_is_the_least_value_that_the_field_laws_allow() {
        let mut table = [[0_usize; 40]; 40];
        for (a, b) in (0..40).flat_map(|a| (0..40).map(move |b| (a, b))) {
            let mut seen = [false; 257];
            (0..a).for_each(|x: usize| {
                (0..b).for_each(|y: usize| seen[table[x][b] ^ table[a][y] ^ table[x][y]] = true)
            });
            table[a][b] = seen.iter().take_while(|&&seen| seen).count();
            assert_eq!(&Nimber::new(a) * &Nimber::new(b), Nimber::new(table[a][b]));
        }
        assert_eq!(&Nimber::new(3141) * &Nimber::new(5926), Nimber::new(14994));
    }

    #[test]
    fn the_field_laws_hold_at_any_size() {
        let mut rng = fastrand::Rng::with_seed(18);
        for _ in 0..60 {
            let [a, b, c] = [(); 3].map(|()| {
                Nimber::new(Int::from(rng.u128(..) >> rng.u32(..128) | 1).pow(rng.usize(1..4)))
            });
            assert_eq!(&(&a * &b) * &c, &a * &(&b * &c));
            assert_eq!(&a * &(&b ^ &c), &(&a * &b) ^ &(&a * &c));
            assert_eq!((&a * &a.inverse().unwrap(), &a.sqrt() * &a.sqrt()), (Nimber::new(1), a));
        }
        assert_eq!(Nimber::ZERO.inverse(), None);
    }
}
