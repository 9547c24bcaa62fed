//! The solver on users' own games, against a fixed point over every reachable sum.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use grundy::*;

/// For each position, its moves; each move is a sum of positions.
#[derive(Clone, Debug)]
struct Listed(Vec<Vec<Vec<u32>>>);

impl Game for Listed {
    type State = u32;

    fn moves(&self, from: &u32, visit: &mut Visitor<'_, u32>) -> Flow {
        self.0[*from as usize].iter().try_for_each(|to| visit.to_sum(to))
    }
}

/// Positions come in layers of three. Cycles stay within a layer and splits go below it, so that
/// every sum reaches only finitely many others.
fn random_game(rng: &mut fastrand::Rng, cycles: bool, splits: bool) -> Listed {
    let moves = |from: u32| {
        let (floor, mut moves) = (from / 3 * 3, Vec::new());
        for _ in 0..rng.usize(..4) {
            moves.push(match rng.u32(..6) {
                0 | 1 if cycles => vec![rng.u32(floor..floor + 3)],
                2 if splits && floor > 0 => vec![rng.u32(..floor), rng.u32(..floor)],
                3 if rng.bool() => vec![],
                _ if from > 0 => vec![rng.u32(..from)],
                _ => continue,
            });
        }
        moves
    };
    Listed((0..9).map(moves).collect())
}

fn after(sum: &[u32], part: usize, to: &[u32]) -> Vec<u32> {
    let mut next = [&sum[..part], to, &sum[part + 1..]].concat();
    next.sort();
    next
}

fn options(game: &Listed, sum: &[u32]) -> BTreeSet<Vec<u32>> {
    let of_part =
        |part: usize| game.0[sum[part] as usize].iter().map(move |to| after(sum, part, to));
    (0..sum.len()).flat_map(of_part).collect()
}

fn brute_force(game: &Listed, root: &[u32], misere: bool) -> BTreeMap<Vec<u32>, Outcome> {
    let (mut graph, mut queue) = (BTreeMap::new(), vec![root.to_vec()]);
    while let Some(sum) = queue.pop() {
        graph.entry(sum).or_insert_with_key(|sum| {
            queue.extend(options(game, sum));
            options(game, sum)
        });
    }
    let mut outcomes: BTreeMap<_, _> =
        graph.keys().map(|sum| (sum.clone(), Outcome::Draw)).collect();
    loop {
        let mut changed = false;
        for (sum, options) in &graph {
            let now = if options.iter().any(|to| outcomes[to] == Outcome::P)
                || (misere && options.is_empty())
            {
                Outcome::N
            } else if options.iter().all(|to| outcomes[to] == Outcome::N) {
                Outcome::P
            } else {
                Outcome::Draw
            };
            changed |= outcomes.insert(sum.clone(), now) != Some(now);
        }
        if !changed {
            return outcomes;
        }
    }
}

fn solve(rules: &Rules, sum: &[u32], options: &Options) -> Answer {
    sum.iter().fold(Sum::new(), |sum, &part| sum.with(rules, part)).solve(options).unwrap()
}

fn terms(winning: &Move) -> Vec<u32> {
    winning.to.iter().flatten().map(|term| u32::from_position(term).unwrap()).collect()
}

fn each_case(check: impl Fn(&Listed, &[u32], &Options, bool)) {
    let mut rng = fastrand::Rng::with_seed(8);
    for round in 0..1600 {
        let game = random_game(&mut rng, round & 1 == 0, round & 2 == 0);
        let mut sum: Vec<_> = (0..rng.usize(1..=3)).map(|_| rng.u32(..9)).collect();
        sum.sort();
        let (misere, of) =
            (round & 4 == 0, if round & 8 == 0 { Quantity::Grundy } else { Quantity::Outcome });
        check(
            &game,
            &sum,
            &Options::new().misere(misere).of(of).moves(usize::MAX).explain(true),
            misere,
        );
    }
}

#[test]
fn outcomes_and_winning_moves_agree_with_brute_force() {
    each_case(|game, sum, options, misere| {
        let (truth, rules) = (brute_force(game, sum, misere), Rules::new(game.clone()));
        // One `Rules` answers them all, so that what it keeps between questions is tested too.
        for (sum, &outcome) in truth.iter().rev().take(6) {
            let answer = solve(&rules, sum, options);
            let moves = (0..sum.len()).flat_map(|part| {
                game.0[sum[part] as usize].iter().map(move |to| (part, to.clone()))
            });
            let wanted: BTreeSet<_> =
                moves.filter(|(part, to)| truth[&after(sum, *part, to)] == Outcome::P).collect();
            let got: Vec<_> =
                answer.winning_moves.iter().map(|winning| (winning.part, terms(winning))).collect();
            assert_eq!(answer.winning_move_count, Some(wanted.len().into()), "{game:?} {sum:?}");
            assert_eq!(
                (answer.outcome, got),
                (outcome, Vec::from_iter(wanted)),
                "{game:?} {sum:?}"
            );
        }
    });
}

#[test]
fn repeating_the_best_move_ends_the_game_against_any_defence() {
    fn play(
        game: &Listed,
        sum: Vec<u32>,
        settings: &Options,
        path: &mut Vec<Vec<u32>>,
        done: &mut BTreeSet<Vec<u32>>,
    ) {
        assert!(!path.contains(&sum), "{game:?} goes round {path:?}");
        let answer = solve(&Rules::new(game.clone()), &sum, settings);
        if let Some(best) = answer.best_move().filter(|_| done.insert(sum.clone())) {
            let replies = options(game, &after(&sum, best.part, &terms(best)));
            path.push(sum);
            replies.into_iter().for_each(|reply| play(game, reply, settings, path, done));
            path.pop();
        }
    }
    each_case(|game, sum, options, _| {
        play(game, sum.to_vec(), options, &mut Vec::new(), &mut BTreeSet::new())
    });
}

#[test]
fn tables_agree_with_brute_force() {
    each_case(|game, _, options, misere| {
        let options = if misere { options.clone().of(Quantity::Outcome) } else { options.clone() };
        let table = Rules::new(game.clone())
            .table(&Domain::new([Span::new(0, 8).unwrap()]), &options)
            .unwrap();
        for (position, entry) in (0..).zip(table.entries()) {
            assert_eq!(
                entry.outcome(),
                brute_force(game, &[position], misere)[&vec![position]],
                "{game:?}"
            );
        }
    });
}

#[test]
fn misere_nim_and_bash_agree_with_search() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (spec, most) in [("nim", 9), ("bash:1", 1), ("bash:2", 2), ("bash:3", 3)] {
        let game = Listed(
            (0..9_u32).map(|n| (n.saturating_sub(most)..n).map(|to| vec![to]).collect()).collect(),
        );
        let (theory, search) = (Rules::parse(spec).unwrap(), Rules::new(game));
        for _ in 0..200 {
            let sum: Vec<_> = (0..rng.usize(1..5)).map(|_| rng.u32(..9) >> rng.u32(..3)).collect();
            let [a, b] = [&theory, &search].map(|rules| {
                let answer = solve(rules, &sum, &Options::new().misere(true));
                (
                    answer.outcome,
                    answer.winning_moves.iter().map(|m| (m.part, terms(m))).collect::<Vec<_>>(),
                )
            });
            assert_eq!(a, b, "{spec} {sum:?}");
        }
    }
}

#[test]
fn misere_wythoff_agrees_with_search() {
    let literal =
        "(a, b) -> (a - i * k, b - j * k) for (i, j) in [(1, 0), (0, 1), (1, 1)] for k in 1..a + b";
    let games = ["wythoff", literal].map(|spec| Rules::parse(spec).unwrap());
    for pair in (0..20).flat_map(|a| (0..20).map(move |b| [a, b])) {
        let [theory, search] = games.each_ref().map(|rules| {
            let answer = Sum::new().with(rules, pair).solve(&Options::new().misere(true)).unwrap();
            (
                answer.outcome,
                answer.winning_moves.into_iter().map(|winning| winning.to).collect::<BTreeSet<_>>(),
            )
        });
        assert_eq!(theory, search, "{pair:?}");
    }
}

/// Count upwards to `end`, and fail at `trap`.
struct Climb {
    end: u64,
    trap: u64,
}

impl Game for Climb {
    type State = u64;

    fn moves(&self, &from: &u64, visit: &mut Visitor<'_, u64>) -> Flow {
        match from {
            _ if from == self.trap => Err(Error::input("the trap").into()),
            _ if from < self.end => visit.to(from + 1),
            _ => Ok(()),
        }
    }
}

#[test]
fn a_million_moves_deep_is_fine() {
    for of in [Quantity::Grundy, Quantity::Outcome] {
        let rules = Rules::new(Climb { end: 1_000_001, trap: u64::MAX });
        assert_eq!(solve(&rules, &[0], &Options::new().of(of).moves(0)).outcome, Outcome::N);
    }
}

#[test]
fn a_games_failure_is_passed_on_and_spoils_no_later_question() {
    let rules = Rules::new(Climb { end: 20, trap: 10 });
    for _ in 0..2 {
        assert_eq!(
            Sum::new().with(&rules, 3).solve(&Options::new()).unwrap_err().message(),
            "the trap"
        );
    }
    assert_eq!(solve(&rules, &[12], &Options::new()).outcome, Outcome::P);
}

#[test]
fn endless_play_meets_the_budget() {
    let limits = [
        (Options::new().memory_limit(1 << 20), ErrorKind::Memory),
        (Options::new().time_limit(Duration::from_millis(20)), ErrorKind::Time),
    ];
    for (options, kind) in limits {
        let rules = Rules::new(Climb { end: u64::MAX, trap: u64::MAX });
        assert_eq!(Sum::new().with(&rules, 0).solve(&options).unwrap_err().kind(), kind);
    }
}
