//! Games stated in rules, beside the same games written by hand.

use std::collections::HashMap;
use std::hash::Hash;

use crate::classic::{CONTESTANT, queen, subtraction};
use crate::race::*;

const BY_HASH: &str = "`HashMap` search";

pub fn races() -> Vec<Race> {
    let filtered = || {
        stamped_mex(3_000_001, |n, values, seen, stamp| {
            for k in (1..n.min(200) + 1).filter(|k| !(n * k + 1).is_multiple_of(7)) {
                seen[usize::from(values[n - k])] = stamp;
            }
        })
    };
    let splitting = || {
        stamped_mex(40_001, |n, values, seen, stamp| {
            for a in (0..n.saturating_sub(2)).filter(|a| (a * a + n) % 5 != 3) {
                seen[usize::from(values[a] ^ values[n - 3 - a])] = stamp;
            }
        })
    };
    let lamps = |&row: &u64, visit: &mut dyn FnMut(u64)| {
        (0..20).filter(|i| row >> i & 1 == 1).for_each(|i| visit(row ^ (3 << i >> 1)))
    };
    let lists = |list: &Vec<u8>, visit: &mut dyn FnMut(Vec<u8>)| {
        for (at, take) in
            (0..list.len()).flat_map(|at| [(at, 1), (at, 2)]).filter(|&(at, take)| list[at] >= take)
        {
            let mut next = list.clone();
            next[at] -= take;
            visit(next);
        }
    };
    let squares: Vec<_> = (1..1415).map(|root| root * root).collect();
    vec![
        Race::table(
            "rules: filtered takes to 3·10^6",
            "n -> n - k for k in 1..200 if (n * k + 1) % 7 != 0",
            "3e6",
            CONTESTANT,
            move || baseline(filtered),
        ),
        Race::table(
            "rules: filtered splits to 40,000",
            "n -> a ++ n - 3 - a for a in 0..n - 3 if (a * a + n) % 5 != 3",
            "4e4",
            CONTESTANT,
            move || baseline(splitting),
        ),
        Race::table(
            "rules: three sliding moves, 1000 by 1000",
            "(a, b) -> (a - k, b) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b; (a, b) -> (a - k, b - k) for k in 1..min(a, b)",
            "1000 1000",
            CONTESTANT,
            || baseline(|| queen(1001)),
        ),
        Race::table(
            "rules: 2^20 bitmasks",
            "row -> xor(row, 3 << i >> 1) for i in 0..19 if row >> i & 1",
            "2^20-1..2^20-1",
            BY_HASH,
            move || baseline(|| vec![search((1 << 20) - 1, &lamps, &mut HashMap::new())]),
        ),
        Race::table(
            "rules: 4^10 lists",
            "xs -> put(xs, i, xs[i] - k) for i in indices(xs) for k in 1..2",
            "3..3 --length 10..10",
            BY_HASH,
            move || baseline(|| vec![search(vec![3; 10], &lists, &mut HashMap::new())]),
        ),
        Race::table(
            "rules: squares to 2·10^6",
            "n -> n - k * k for k in 1..isqrt(n)",
            "2e6",
            CONTESTANT,
            move || baseline(|| subtraction(&squares, 2_000_000)),
        ),
    ]
}

/// Memoised recursion, for games whose values are below 64.
fn search<S: Hash + Eq>(
    state: S,
    moves: &impl Fn(&S, &mut dyn FnMut(S)),
    known: &mut HashMap<S, u16>,
) -> u16 {
    if let Some(&value) = known.get(&state) {
        return value;
    }
    let mut seen = 0_u64;
    moves(&state, &mut |option| seen |= 1 << search(option, moves, known));
    *known.entry(state).or_insert(seen.trailing_ones() as u16)
}
