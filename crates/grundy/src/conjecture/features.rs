//! The quantities of a position that formulas are built from.

use grundy_core::Position;

/// Of a number `#`. Each is defined at 0 too.
const OF_A_NUMBER: [&str; 9] = [
    "popcount(#)",
    "bit_length(#)",
    "(# & -#)",
    "isqrt(#)",
    "is_prime(#)",
    "len(zeckendorf(#))",
    "(zeckendorf(#) + [0])[0]",
    "trailing_zeros(max(#, 1))",
    "sum(digits(#))",
];

/// Of a lone number, where factoring it is affordable.
const OF_FACTORS: [&str; 4] = [
    "len(factors(max(n, 1)))",
    "len(set(factors(max(n, 1))))",
    "(factors(max(n, 1)) + [0])[0]",
    "len(primes((factors(max(n, 1)) + [0])[0]))",
];

const OF_A_PAIR: [&str; 8] = [
    "min(a, b)",
    "max(a, b)",
    "abs(a - b)",
    "gcd(a, b)",
    "abs(a * a - b * b)",
    "a * b",
    "(abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2",
    "isqrt(2 * (abs(a - b) // 2) ** 2)",
];

const OF_A_LIST: [&str; 13] = [
    "xor(xs)",
    "len(xs)",
    "sum(xs)",
    "min(xs + [sum(xs)])",
    "max(xs + [0])",
    "count(xs, min(xs + [sum(xs)]))",
    "count(xs, max(xs + [0]))",
    "sorted(xs + [0, 0])[-2]",
    "sum(x % 2 for x in xs)",
    "xor(xs[i] for i in 0..len(xs) - 1 by 2)",
    "xor(xs[i] for i in 1..len(xs) - 1 by 2)",
    "xor(s[i] - s[i - 1] - 1 let s = [0] + sorted(xs) for i in len(xs)..1 by -2)",
    "sum(s[i] - s[i - 1] let s = [0] + sorted(xs) for i in len(xs)..1 by -2)",
];

/// The pattern that matches positions like these, and their features. Each binds tightly.
pub fn of<'a>(mut positions: impl Iterator<Item = &'a Position>) -> (&'static str, Vec<String>) {
    let len = |position: &Position| position.items().ok().map(<[_]>::len);
    let first = positions.next().and_then(len);
    let (pattern, names, more): (_, &[&str], &[&str]) =
        match (first, positions.all(|position| len(position) == first)) {
            (None, _) => ("n", &["n"], &OF_FACTORS),
            (Some(2), true) => ("(a, b)", &["a", "b"], &OF_A_PAIR),
            (Some(3), true) => (
                "(a, b, c)",
                &["a", "b", "c"],
                &["xor(a, b, c)", "min(a, b, c)", "max(a, b, c)", "a + b + c"],
            ),
            _ => ("xs", &[], &OF_A_LIST),
        };
    let tight = |text: &&str| {
        if text.ends_with([')', ']']) || text.len() == 1 {
            (*text).to_owned()
        } else {
            format!("({text})")
        }
    };
    let of_numbers =
        names.iter().flat_map(|name| OF_A_NUMBER.map(|feature| feature.replace('#', name)));
    (pattern, names.iter().chain(more).map(tight).chain(of_numbers).collect())
}
