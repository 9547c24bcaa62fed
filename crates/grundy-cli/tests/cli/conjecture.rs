//! Formulas that `pattern` gives, and answers that rest on them.

use serde_json::Value;

use crate::run::*;

/// Holds every formula of a game against its table, and gives the findings.
fn findings(game: &str, ranges: &str) -> Vec<Value> {
    let findings = json(&format!("pattern '{game}'"))["findings"].as_array().unwrap().clone();
    for finding in &findings {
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
