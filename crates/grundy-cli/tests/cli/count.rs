//! Counts, against walking through every position.

use grundy::{Domain, Options, Outcome, Rules, Span};

use crate::run::*;

#[test]
fn every_short_cut_agrees_with_the_table() {
    let mut rng = fastrand::Rng::with_seed(16);
    for spec in [
        "nim",
        "bash:3",
        "subtract:2,4,7",
        "subtract:powers-of-2",
        "fibonacci",
        "wythoff",
        "kayles",
        "lasker",
    ] {
        let rules = Rules::parse(spec).unwrap();
        for round in 0..24 {
            let (parts, sides) = (1 + round % 3, 1 + usize::from(spec == "wythoff"));
            let len = [600, 20, 8][parts - 1] / (sides * sides * sides);
            let first = rng.usize(..50);
            let domain =
                Domain::new(vec![Span::new(first, first + rng.usize(..=len)).unwrap(); sides]);
            let domain = if round % 4 == 0 && parts == 1 { domain } else { domain.parts(parts) };
            let domain = if rng.bool() { domain.sorted() } else { domain };
            let (table, count) = (
                rules.table(&domain, &Options::new()).unwrap(),
                rules.count(&domain, &Options::new()).unwrap(),
            );
            let losing = table.entries().filter(|entry| entry.outcome() == Outcome::P).count();
            assert_eq!(
                (count.total, count.losing),
                (table.entries().len().into(), losing.into()),
                "{spec} {domain:?}"
            );
        }
    }
}

/// Project Euler 310.
#[test]
fn three_sorted_heaps_of_squares_have_the_published_count() {
    assert_eq!(json("count subtract:squares 10^5 --parts 3 --sorted")["losing"], "2586528661783");
}
