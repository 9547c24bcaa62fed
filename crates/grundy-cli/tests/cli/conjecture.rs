//! Formulas that `pattern` gives, and answers that rest on them.

use serde_json::Value;

use crate::run::*;

/// Holds every formula of a game against its table, and gives the findings.
fn findings(game: &str, ranges: &str) -> Vec<Value> {
    let findings = json(&format!("pattern '{game}'"))["findings"].as_array().unwrap().clone();
    for finding in findings.iter().filter(|finding| !finding["formula"].is_null()) {
        let flag = if finding["of"] == "grundy" { "--grundy" } else { "--losing" };
        text(&format!("check '{game}' {ranges} {flag} '{}'", finding["formula"].as_str().unwrap()));
    }
    findings
}

#[test]
fn every_proved_formula_of_the_catalog_matches_its_table() {
    let heaps = [
        "nim",
        "bash:4",
        "subtract:3..7",
        "subtract:2,4,7",
        "subtract:powers-of-4",
        "fibonacci",
        "dynamic:1",
        "kayles",
        "lasker",
    ];
    let pairs = ["wythoff", "wythoff:2", "wythoff:3", "euclid"];
    let lists = [
        "staircase",
        "moore:2",
        "silver-dollar",
        "welter",
        "turning-turtles",
        "mock-turtles",
        "ruler",
    ];
    for (games, ranges) in [(&heaps[..], "300"), (&pairs, "40 40"), (&lists, "1..7 --length 0..4")]
    {
        for game in games {
            let findings = findings(game, ranges);
            assert!(
                !findings.is_empty() && findings.iter().all(|finding| finding["basis"] == "proved"),
                "{game}"
            );
        }
    }
}

#[test]
fn a_fitted_formula_is_only_ever_conjectured() {
    for (game, ranges) in [
        ("n -> n - d for d in divisors(n) if d < n", "1..50000"),
        ("games/empty-and-divide.game", "1..400 1..400"),
    ] {
        let findings = findings(game, ranges);
        assert!(
            !findings.is_empty()
                && findings.iter().all(|finding| finding["basis"] == "conjectured"),
            "{game}"
        );
    }
}

#[test]
fn periods_that_break_late_are_not_offered() {
    for takes in [
        "squares(n) if n * k > 0",
        "[prod(1..i) for i in 1..bit_length(n)]",
        "1..3 if n != 10 ** 6 + 1",
    ] {
        assert_eq!(
            findings(&format!("n -> n - k for k in {takes}"), "0"),
            [] as [Value; 0],
            "{takes}"
        );
    }
}

#[test]
fn a_conjecture_answers_only_when_asked_to() {
    let line = "solve 'n -> n - d for d in divisors(n) if d < n' 2^50 3*2^50 5 --memory-limit 100M";
    let small = json("solve 'n -> n - d for d in divisors(n) if d < n' 64 --conjecture");
    let large = json(&format!("{line} --conjecture"));
    assert_eq!(
        [&small["basis"], &large["basis"], &large["outcome"]],
        ["computed", "conjectured", "P"]
    );
    refuses(&format!("{line} --time-limit 0.2"), 3, "limit");
}

/// Holds the answer that a law gives against a catalog game that is known to be the same.
fn agrees(rules: &str, known: &str, idea: &str) -> Value {
    let (guessed, exact) =
        (json(&format!("solve {rules} --conjecture")), json(&format!("solve {known}")));
    assert_eq!(
        [&guessed["basis"], &guessed["outcome"]],
        [&"conjectured".into(), &exact["outcome"]],
        "{rules}"
    );
    assert!(
        guessed["grundy"].is_null()
            || exact["grundy"].is_null()
            || guessed["grundy"] == exact["grundy"],
        "{rules}"
    );
    assert!(guessed["method"].as_str().unwrap().contains(idea), "{guessed}");
    guessed
}

#[test]
fn beatty_pairs_are_exact_where_floating_point_is_not() {
    let queen = "'(a, b) -> (a - i * k, b - j * k) for (i, j) in [(1, 0), (0, 1), (1, 1)] for k in 1..max(a, b)'";
    let pair = "2111485077978050 3416454622906707";
    agrees(&format!("{queen} {pair}"), &format!("wythoff {pair}"), "Beatty");
}

#[test]
fn a_large_param_is_answered_from_small_ones() {
    let rules = "'param most; (a, b) -> (a - k, b) for k in 1..most; (a, b) -> (a, b - k) for k in 1..most'";
    agrees(
        &format!("{rules} 3000000010 7 --set most=10^9 --moves 0"),
        "bash:10^9 3000000010 7",
        "most",
    );
}

#[test]
fn the_first_of_too_many_moves_is_found() {
    let rules =
        "'start n = (n, n - 1); (n, last) -> (n - k, k) as \"take {k}\" for k in 1..min(n, last)'";
    let answer = agrees(&format!("{rules} 3*2^55"), "dynamic:1 3*2^55", "formula");
    assert_eq!(answer["winning_moves"][0]["label"], format!("take {}", 1_u64 << 55));
    assert!(answer["winning_move_count"].is_null());
}

#[test]
fn a_list_is_the_xor_of_a_law_of_its_places() {
    let rules = "'xs -> put(put(xs, i, xs[i] - k), i - 1, xs[i - 1] + k) for i in 1..len(xs) - 1 for k in 1..xs[i]'";
    agrees(
        &format!("{rules} [5,10^12,7,10^15,9,3,1] --moves 0"),
        "staircase 10^12 7 10^15 9 3 1",
        "xor over the items",
    );
}

#[test]
fn a_row_splits_at_its_gaps() {
    let rules = "'row -> row[:i] + [0] * k + row[i + k:] for k in 1..2 for i in 0..len(row) - k if all(row[i:i + k])'";
    agrees(
        &format!("{rules} [{}0,{}1] --moves 0", "1,".repeat(50), "1,".repeat(26)),
        "kayles 50 27",
        "independent pieces",
    );
}

#[test]
fn misere_sums_may_go_as_in_nim_and_say_that_this_is_a_guess() {
    let rules = "'misere; n -> n - k for k in 1..5 if (n + k) % 1 == 0 and gcd(n, k) > 0'";
    for heaps in ["6*10^15+1 6*10^14+1", "6*10^15+2 6*10^14+2"] {
        agrees(&format!("{rules} {heaps}"), &format!("bash:5 {heaps} --misere"), "misère sums");
    }
}

#[test]
fn long_sums_are_never_built() {
    let heaps = (0..=1_000_002_u64).fold(0, |all, heap| all ^ (heap % 4));
    let range = json("solve 'start m = each(0..m); n -> n - k for k in 1..3' 10^12+2 --conjecture");
    assert_eq!(range["grundy"], heaps.to_string());
    // Three copies are worth what any odd number of copies is.
    let rules = "'param copies; n -> n - 1; n -> each([n // 2] * copies) if n > 0 and n % 2 == 0'";
    let many = json(&format!("solve {rules} 3*2^40 --set copies=10^9+1 --conjecture --moves 0"));
    assert_eq!(many["grundy"], json(&format!("solve {rules} 3*2^10 --set copies=3"))["grundy"]);
}

#[test]
fn takes_with_a_limit_match_their_table() {
    let game = "'(n, share) -> (n - k, share) for k in 1..n // share'";
    let answer = json(&format!("solve {game} 10^12 7 --conjecture --moves 0"));
    let mut heap = 1_000_000_000_000_u64;
    while !heap.is_multiple_of(7) {
        heap -= heap / 7 + 1;
    }
    assert_eq!(answer["grundy"], (heap / 7).to_string());
}

#[test]
fn counts_by_conjecture_match_exact_ones() {
    let rook = "'(a, b) -> (a - k, b) for k in 1..2; (a, b) -> (a, b - k) for k in 1..2'";
    let submasks = "'n -> n - (1 << i) for i in 0..bit_length(n) if n >> i & 1'";
    for (rules, losing) in [
        (format!("{rook} 1..3*10^9 5..3*10^9+4"), 3_000_000_000_000_000_000_u64),
        (format!("{submasks} 2^60-1"), 1 << 59),
    ] {
        let count = json(&format!("count {rules} --conjecture"));
        assert_eq!([&count["losing"], &count["basis"]], [&losing.to_string()[..], "conjectured"]);
    }
}
