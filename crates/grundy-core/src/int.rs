//! Exact integers: a machine word until it overflows.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Rem, Shl, Shr, Sub};
use std::sync::Arc;

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemEuclid, Gcd, SquareRoot, UnsignedAbs};

/// An integer of any size. Clones are cheap, and `/` and `%` round down, as in Python.
///
/// Division by zero panics.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// `Big` never holds a number that fits `Small`, so derived equality is numeric equality.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64),
    Big(Arc<IBig>),
}

use Repr::{Big, Small};

impl Int {
    /// The number 0.
    pub const ZERO: Int = Int(Small(0));
    /// The number 1.
    pub const ONE: Int = Int(Small(1));

    fn from_big(big: IBig) -> Int {
        Int(i64::try_from(&big).map_or_else(|_| Big(Arc::new(big)), Small))
    }

    fn with_big<T>(&self, apply: impl FnOnce(&IBig) -> T) -> T {
        match &self.0 {
            Small(n) => apply(&IBig::from(*n)),
            Big(n) => apply(n),
        }
    }

    #[cold]
    fn combine(&self, other: &Int, apply: fn(&IBig, &IBig) -> IBig) -> Int {
        Int::from_big(self.with_big(|a| other.with_big(|b| apply(a, b))))
    }

    /// Reads ASCII decimal digits, and nothing else.
    pub(crate) fn from_digits(digits: &str) -> Option<Int> {
        if digits.is_empty() || !digits.bytes().all(|b| b.is_ascii_digit()) {
            return None;
        }
        digits.parse().map(|n| Int(Small(n))).or_else(|_| digits.parse().map(Int::from_big)).ok()
    }

    /// The number as a machine word, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Small(n) => Some(n),
            Big(_) => None,
        }
    }

    /// The number as an unsigned word, if it fits.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Small(n) => u64::try_from(*n).ok(),
            Big(n) => u64::try_from(&**n).ok(),
        }
    }

    /// The number as an index, if it is one that a slice could have.
    #[inline]
    pub fn to_usize(&self) -> Option<usize> {
        usize::try_from(isize::try_from(self.to_i64()?).ok()?).ok()
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0))
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        *self < 0
    }

    /// Whether 2 does not divide this.
    pub fn is_odd(&self) -> bool {
        self.bit(0)
    }

    /// The binary digit worth 2^`index`, in two's complement.
    pub fn bit(&self, index: usize) -> bool {
        match &self.0 {
            Small(n) => (n >> index.min(63)) & 1 == 1,
            Big(n) => n.bit(index),
        }
    }

    /// The number of binary digits of the absolute value; 0 has none.
    #[inline]
    pub fn bit_len(&self) -> usize {
        match &self.0 {
            Small(n) => (64 - n.unsigned_abs().leading_zeros()) as usize,
            Big(n) => {
                let words = n.as_sign_words().1;
                let unused = words.last().map_or(0, |top| top.leading_zeros() as usize);
                size_of_val(words) * 8 - unused
            }
        }
    }

    /// The number of ones among the binary digits of the absolute value.
    pub fn count_ones(&self) -> usize {
        self.with_big(|n| n.as_sign_words().1.iter().map(|word| word.count_ones() as usize).sum())
    }

    /// The exponent of the greatest power of 2 that divides this, or `None` for 0.
    pub fn trailing_zeros(&self) -> Option<usize> {
        self.with_big(IBig::trailing_zeros)
    }

    /// The absolute value.
    pub fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The square root of the absolute value, rounded down.
    #[inline]
    pub fn isqrt(&self) -> Int {
        match &self.0 {
            Small(n) => n.unsigned_abs().isqrt().into(),
            Big(n) => Int::from_big((&**n).unsigned_abs().sqrt().into()),
        }
    }

    /// This number to a power. The result has about `exponent * self.bit_len()` bits.
    pub fn pow(&self, exponent: usize) -> Int {
        let small = self.to_i64().zip(u32::try_from(exponent).ok());
        match small.and_then(|(base, exponent)| base.checked_pow(exponent)) {
            Some(power) => power.into(),
            None => Int::from_big(self.with_big(|base| base.pow(exponent))),
        }
    }

    /// The greatest common divisor, never negative; that of 0 and 0 is 0.
    pub fn gcd(&self, other: &Int) -> Int {
        match (&self.0, &other.0) {
            (Small(0), _) => other.abs(),
            (Small(a), Small(b)) => a.unsigned_abs().gcd(b.unsigned_abs()).into(),
            _ => self.combine(other, |a, b| a.gcd(b).into()),
        }
    }

    /// The product modulo `modulus`, where none of the three is negative.
    #[inline]
    pub(crate) fn mul_mod(&self, other: &Int, modulus: &Int) -> Int {
        match (&self.0, &other.0, &modulus.0) {
            (&Small(a), &Small(b), &Small(m)) => {
                Int(Small((a as u128 * b as u128 % m as u128) as i64))
            }
            _ => self * other % modulus,
        }
    }

    /// The number in two's complement, lowest byte first.
    pub(crate) fn to_bytes(&self) -> Box<[u8]> {
        self.with_big(IBig::to_le_bytes)
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Int {
        Int::from_big(IBig::from_le_bytes(bytes))
    }
}

fn floor_div_rem(a: &IBig, b: &IBig) -> (IBig, IBig) {
    let (quotient, rest) = a.div_rem_euclid(b);
    if *b < IBig::ZERO && !rest.is_zero() {
        (quotient - 1, rest + b)
    } else {
        (quotient, rest.into())
    }
}

/// Implements an operator for every mix of `Int`, `&Int` and a right-hand `i64`.
macro_rules! operator {
    ($name:ident, $method:ident, $small:expr, $big:expr) => {
        impl $name<&Int> for &Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: &Int) -> Int {
                let small: fn(i64, i64) -> Option<i64> = $small;
                if let (Small(a), Small(b)) = (&self.0, &other.0)
                    && let Some(result) = small(*a, *b)
                {
                    return Int(Small(result));
                }
                self.combine(other, $big)
            }
        }
        operator!(@forward $name, $method, Int, &Int, |a, b| (&a, b));
        operator!(@forward $name, $method, &Int, Int, |a, b| (a, &b));
        operator!(@forward $name, $method, Int, Int, |a, b| (&a, &b));
        operator!(@forward $name, $method, &Int, i64, |a, b| (a, &Int(Small(b))));
        operator!(@forward $name, $method, Int, i64, |a, b| (&a, &Int(Small(b))));
    };
    (@forward $name:ident, $method:ident, $left:ty, $right:ty, |$a:ident, $b:ident| ($x:expr, $y:expr)) => {
        impl $name<$right> for $left {
            type Output = Int;
            #[inline]
            fn $method(self, $b: $right) -> Int {
                let $a = self;
                <&Int as $name<&Int>>::$method($x, $y)
            }
        }
    };
}

operator!(Add, add, i64::checked_add, |a, b| a + b);
operator!(Sub, sub, i64::checked_sub, |a, b| a - b);
operator!(Mul, mul, i64::checked_mul, |a, b| a * b);
operator!(Div, div, |a, b| (b > 0).then(|| a.div_euclid(b)), |a, b| floor_div_rem(a, b).0);
operator!(Rem, rem, |a, b| (b > 0).then(|| a.rem_euclid(b)), |a, b| floor_div_rem(a, b).1);
operator!(BitXor, bitxor, |a, b| Some(a ^ b), |a, b| a ^ b);
operator!(BitAnd, bitand, |a, b| Some(a & b), |a, b| a & b);
operator!(BitOr, bitor, |a, b| Some(a | b), |a, b| a | b);

impl Neg for &Int {
    type Output = Int;
    fn neg(self) -> Int {
        Int::ZERO - self
    }
}

impl Shl<usize> for &Int {
    type Output = Int;
    fn shl(self, bits: usize) -> Int {
        match self.0 {
            Small(n) if bits < 63 && (n << bits) >> bits == n => Int(Small(n << bits)),
            _ => Int::from_big(self.with_big(|n| n << bits)),
        }
    }
}

impl Shr<usize> for &Int {
    type Output = Int;
    fn shr(self, bits: usize) -> Int {
        match &self.0 {
            Small(n) => Int(Small(n >> bits.min(63))),
            Big(n) => Int::from_big(&**n >> bits),
        }
    }
}

macro_rules! from_primitive {
    ($($primitive:ty),*) => {$(
        impl From<$primitive> for Int {
            #[inline]
            #[allow(clippy::unnecessary_fallible_conversions, clippy::useless_conversion)]
            fn from(n: $primitive) -> Int {
                i64::try_from(n).map_or_else(|_| Int::from_big(n.into()), |n| Int(Small(n)))
            }
        }
    )*};
}

from_primitive!(u8, u16, u32, u64, u128, usize, i32, i64, i128);

impl Default for Int {
    fn default() -> Int {
        Int::ZERO
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (&self.0, &other.0) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.with_big(|a| other.with_big(|b| a.cmp(b))),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<i64> for Int {
    #[inline]
    fn eq(&self, other: &i64) -> bool {
        self.to_i64() == Some(*other)
    }
}

impl PartialOrd<i64> for Int {
    #[inline]
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        Some(self.cmp(&Int(Small(*other))))
    }
}

impl std::iter::Sum for Int {
    fn sum<I: Iterator<Item = Int>>(terms: I) -> Int {
        terms.fold(Int::ZERO, |total, term| total + term)
    }
}

macro_rules! formatted {
    ($($format:ident),*) => {$(
        impl fmt::$format for Int {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match &self.0 {
                    Small(n) => fmt::$format::fmt(n, f),
                    Big(n) => fmt::$format::fmt(&**n, f),
                }
            }
        }
    )*};
}

formatted!(Display, Binary);

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_agree_with_128_bit_arithmetic_around_the_word_boundary() {
        let edges = [0, 1, 2, 7, 1 << 31, 1 << 62, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, 3 << 62];
        let samples: Vec<i128> = edges.iter().flat_map(|&n: &i128| [n, -n]).collect();
        for &a in &samples {
            let x = Int::from(a);
            assert_eq!(x.isqrt(), Int::from(a.abs().isqrt()));
            assert_eq!(x.bit_len(), 128 - a.abs().leading_zeros() as usize);
            assert_eq!((&x << 5, &x >> 5), ((a << 5).into(), (a >> 5).into()));
            assert_eq!(Int::from_bytes(&x.to_bytes()), x);
            for &b in &samples {
                let y = Int::from(b);
                assert_eq!((&x + &y, &x - &y), ((a + b).into(), (a - b).into()));
                assert_eq!((&x ^ &y, &x & &y), ((a ^ b).into(), (a & b).into()));
                assert_eq!(x.cmp(&y), a.cmp(&b));
                if let Some(product) = a.checked_mul(b) {
                    assert_eq!(&x * &y, Int::from(product));
                }
                if b != 0 {
                    let floor = a / b - i128::from(a % b != 0 && (a < 0) != (b < 0));
                    assert_eq!((&x / &y, &x % &y), (floor.into(), (a - floor * b).into()));
                }
            }
        }
    }
}
