//! The judges' formats, against search of their problems' literal rules.

use grundy::{Flow, Game, Options, Outcome, Rules, Sum, Visitor};

use crate::run::*;

/// A game stated by a function from a list to the lists that it can move to.
struct Literal<F>(F);

impl<F: Fn(&[u32]) -> Vec<Vec<u32>> + Send> Game for Literal<F> {
    type State = Vec<u32>;

    fn moves(&self, from: &Vec<u32>, visit: &mut Visitor<'_, Vec<u32>>) -> Flow {
        self.0(from).into_iter().try_for_each(|to| visit.to(to))
    }
}

/// The number of winning moves from `from`.
fn wins(from: &[u32], moves: impl Fn(&[u32]) -> Vec<Vec<u32>> + Send + 'static) -> usize {
    let sum = Sum::new()
        .with(&Rules::new(Literal(moves)), from.iter().copied().collect::<grundy::Position>());
    let answer = sum.solve(&Options::new().moves(usize::MAX)).unwrap();
    assert_eq!(answer.outcome == Outcome::P, answer.winning_moves.is_empty());
    answer.winning_moves.len()
}

/// The moves that lower one item by a take which `allowed` accepts.
fn lower_one(list: &[u32], allowed: impl Fn(usize, u32) -> bool) -> Vec<Vec<u32>> {
    let moves = (0..list.len()).flat_map(|at| (1..=list[at]).map(move |take| (at, take)));
    moves
        .filter(|&(at, take)| allowed(at, take))
        .map(|(at, take)| [&list[..at], &[list[at] - take], &list[at + 1..]].concat())
        .collect()
}

fn case(problem: &str, [a, b, c]: [u32; 3]) -> (String, String) {
    let word =
        |wins: usize, first: &str, second: &str| if wins > 0 { first } else { second }.to_owned();
    let taking = |from: &[u32], takes: Vec<u32>| {
        wins(from, move |list| lower_one(list, |_, take| takes.contains(&take)))
    };
    match problem {
        "hdu1846" => (format!("{a} {b}"), word(taking(&[a], (1..=b).collect()), "first", "second")),
        "hdu1847" => (format!("{a}"), word(taking(&[a], vec![1, 2, 4, 8]), "Kiki", "Cici")),
        "hdu1848" => {
            (format!("{a} {b} {c}"), word(taking(&[a, b, c], vec![1, 2, 3, 5, 8]), "Fibo", "Nacci"))
        }
        "hdu1850" => (format!("3 {a} {b} {c}"), taking(&[a, b, c], (1..13).collect()).to_string()),
        "hdu1536" => (format!("2 {a} {b} 1 2 {c} 9"), word(taking(&[c, 9], vec![a, b]), "W", "L")),
        "hdu2149" => {
            let bids =
                (1..=b).filter(|&bid| bid >= a || taking(&[a - bid], (1..=b).collect()) == 0);
            let bids: Vec<_> = bids.map(|bid| bid.to_string()).collect();
            (format!("{a} {b}"), word(bids.len(), &bids.join(" "), "none"))
        }
        "hdu2516" => {
            let moves = |list: &[u32]| {
                (1..=list[0].min(list[1])).map(|k| vec![list[0] - k, 2 * k]).collect()
            };
            (format!("{a}"), word(wins(&[a, a - 1], moves), "First win", "Second win"))
        }
        "poj1067" => {
            let moves = |list: &[u32]| {
                let both = (1..=list[0].min(list[1])).map(|k| vec![list[0] - k, list[1] - k]);
                both.chain(lower_one(list, |_, _| true)).collect()
            };
            (format!("{a} {b}"), word(wins(&[a, b], moves), "1", "0"))
        }
        _ => {
            let moves = |list: &[u32]| {
                lower_one(list, |at, take| list[at] - take > if at == 0 { 0 } else { list[at - 1] })
            };
            let input = format!("3 {} {a} {}", a + b + c, a + b);
            (input, word(wins(&[a, a + b, a + b + c], moves), "Georgia will win", "Bob will win"))
        }
    }
}

#[test]
fn every_format_agrees_with_search() {
    let mut rng = fastrand::Rng::with_seed(10);
    for problem in grundy::judges() {
        let mut input =
            String::from(if matches!(problem, "hdu1846" | "poj1704") { "60\r\n" } else { "" });
        let mut output = String::new();
        for _ in 0..60 {
            let (question, answer) = case(problem, [(); 3].map(|()| rng.u32(1..13)));
            input += &format!("{question}\r\n");
            output += &format!("{answer}\n");
        }
        let ran = feed(&format!("judge {problem}"), input);
        assert_eq!((ran.status, ran.out), (Some(0), output), "{problem}: {}", ran.err);
    }
}

#[test]
fn a_fault_keeps_the_answers_so_far_and_names_its_line() {
    for (input, cause) in
        [("1 2\n2 2\n7", "line 3: the input ends"), ("1 2 2 2\n\n\nseven 1", "line 4: `seven`")]
    {
        let ran = feed("judge POJ-1067", input);
        assert_eq!((ran.status, &ran.out[..]), (Some(2), "0\n1\n"));
        assert!(ran.err.contains(cause), "{}", ran.err);
    }
}
