//! Positions like those asked about, and the truth at the small ones.

use std::collections::BTreeSet;

use fastrand::Rng;
use grundy_core::{
    Budget, ErrorKind, Halt, Int, Outcome, Play, Position, Quantity, Result, finish,
};

use crate::engine::Engine;
use crate::solve::{Solver, Term};

/// The most samples, and the steps of work that solving them may take.
const MOST_SAMPLES: usize = 24_000;
const WORK: usize = 1 << 29;

/// The steps for one sample. A list that needs more shortens those after it, down to this length.
const WORK_FOR_ONE: usize = 1 << 25;
const SHORT: usize = 4;

pub struct Sample {
    pub position: Position,
    /// The value; or for outcomes, 0 at a P-position and else 1.
    pub truth: i64,
}

enum Form {
    Number,
    Tuple(usize),
    /// Lists that share with those asked about whatever a game may take for granted.
    List {
        distinct: bool,
        even: bool,
    },
}

pub struct Sampler {
    form: Form,
    /// The least number in a position: 1, unless one asked about holds a 0.
    least: u64,
    sorted: bool,
    /// The longest small list.
    longest: usize,
    pub rng: Rng,
    /// The size up to which samples were solved.
    pub solved: u64,
}

pub fn numbers(position: &Position) -> Option<Vec<&Int>> {
    position
        .items()
        .unwrap_or(std::slice::from_ref(position))
        .iter()
        .map(|item| item.number().ok())
        .collect()
}

impl Sampler {
    /// `None` unless the positions are all numbers, or all lists of numbers.
    pub fn like(asked: &[Position], unordered: bool) -> Option<Sampler> {
        let lists: Vec<_> = asked.iter().map(numbers).collect::<Option<_>>()?;
        let is_list = asked.first()?.items().is_ok();
        asked.iter().all(|position| position.items().is_ok() == is_list).then_some(())?;
        let form = match lists[0].len() {
            _ if !is_list => Form::Number,
            len @ 1..=3
                if lists.iter().all(|list| list.len() == len)
                    && !lists[0].starts_with(&[&Int::ZERO; 2]) =>
            {
                Form::Tuple(len)
            }
            _ => Form::List {
                distinct: lists
                    .iter()
                    .all(|list| list.len() > 8 && BTreeSet::from_iter(list).len() == list.len()),
                even: lists.iter().all(|list| list.len() % 2 == 0),
            },
        };
        let least = u64::from(
            matches!(form, Form::List { .. }) && lists.iter().flatten().all(|number| **number > 0),
        );
        let sorted = unordered
            || matches!(form, Form::List { .. })
                && lists.iter().all(|list| list.len() > 8 && list.is_sorted());
        Some(Sampler { form, least, sorted, longest: 7, rng: Rng::with_seed(1), solved: 0 })
    }

    /// A random position whose numbers are up to about `size`.
    pub fn random(&mut self, size: u64) -> Position {
        let Sampler { form, least, rng, longest, .. } = self;
        let mut items: Vec<u64> = match *form {
            Form::Number => return rng.u64(size / 2..=size).into(),
            Form::Tuple(len) => (0..len).map(|_| rng.u64(*least..=*least + size)).collect(),
            Form::List { distinct, even } => {
                let len = rng
                    .usize(1..=(2 + size as usize / 2).min(if size > 40 { 12 } else { *longest }))
                    .next_multiple_of(1 + usize::from(even));
                let mut items = Vec::new();
                while items.len() < len {
                    // Equal and neighbouring items are where patterns in lists tend to lie.
                    let item = match rng.choice(&items).filter(|_| rng.bool()) {
                        Some(&other) => other + u64::from(distinct),
                        None => {
                            rng.u64(*least..=*least + size + if distinct { len as u64 } else { 0 })
                        }
                    };
                    items.extend((!distinct || !items.contains(&item)).then_some(item));
                }
                items
            }
        };
        if self.sorted {
            items.sort_unstable();
        }
        items.into_iter().collect()
    }

    /// A random position that has `number` in it.
    pub fn holding(&mut self, number: Int) -> Position {
        let Ok(mut items) = self.random(self.solved).items().map(<[_]>::to_vec) else {
            return number.into();
        };
        let at = self.rng.usize(..items.len());
        items[at] = number.into();
        if self.sorted {
            items.sort();
        }
        items.into_iter().collect()
    }

    /// A list that one of the first moves from a random sample leaves.
    fn option_of(
        &mut self,
        samples: &[Sample],
        engine: &Engine,
        budget: &Budget,
    ) -> Option<Position> {
        let (from, mut options) = (&self.rng.choice(samples)?.position, Vec::new());
        finish(engine.theory.labelled_moves(from, &budget.capped(WORK_FOR_ONE), &mut |to, _| {
            options.extend(to.iter().filter(|term| term.items().is_ok()).cloned());
            if options.len() < 32 { Ok(()) } else { Err(Halt::Enough) }
        }))
        .ok()?;
        self.rng.choice(options)
    }

    /// Solves ever larger positions until the work allowed runs out.
    pub fn solve(
        &mut self,
        engine: &mut Engine,
        play: Play,
        of: Quantity,
        budget: &Budget,
    ) -> Result<Vec<Sample>> {
        let (mut left, mut samples, mut seen) = (WORK, Vec::new(), BTreeSet::new());
        for size in 0..MOST_SAMPLES as u64 {
            let tries = if let Form::Number = self.form { 1 } else { 150 };
            for _ in 0..tries {
                let position = match self.form {
                    Form::Number => size.into(),
                    // Moves reach positions that random lists would not, such as those with zeros.
                    Form::List { .. } if self.rng.bool() => self
                        .option_of(&samples, engine, budget)
                        .unwrap_or_else(|| self.random(size)),
                    _ => self.random(size),
                };
                if !seen.insert(position.clone()) {
                    continue;
                }
                let brief = budget.capped(WORK_FOR_ONE);
                let verdict = Solver::new(vec![engine], play, None, &brief)
                    .verdict(&[Term { engine: 0, state: position.clone() }], of);
                left = left.saturating_sub(WORK_FOR_ONE - brief.allowance());
                let len = position.items().map_or(0, <[_]>::len);
                let truth = match verdict {
                    _ if left == 0 => return budget.check().map(|()| samples),
                    Ok(verdict) if of == Quantity::Grundy => {
                        verdict.value.and_then(|value| value.size().to_i64())
                    }
                    Ok(verdict) => (verdict.outcome != Outcome::Draw)
                        .then_some((verdict.outcome == Outcome::N).into()),
                    // The rules need not make sense at every position that is tried.
                    Err(error) if error.kind() == ErrorKind::Input => continue,
                    Err(_) if len > SHORT => {
                        self.longest = self.longest.min((len - 1) / 2 * 2).max(SHORT);
                        continue;
                    }
                    Err(_) => return budget.check().map(|()| samples),
                };
                let Some(truth) = truth else { return Ok(Vec::new()) };
                samples.push(Sample { position, truth });
            }
            self.solved = size;
            if seen.len() >= MOST_SAMPLES {
                break;
            }
        }
        Ok(samples)
    }

    /// About `count` samples: the smallest, and then P-positions and others alike.
    pub fn choose<'a>(&mut self, samples: &'a [Sample], count: usize) -> Vec<&'a Sample> {
        let (smallest, rest) = samples.split_at(count / 4);
        let (zeros, others): (Vec<_>, Vec<_>) = rest.iter().partition(|sample| sample.truth == 0);
        let mut chosen = self.rng.choose_multiple(zeros, count / 3);
        chosen.extend(self.rng.choose_multiple(others, count - smallest.len() - chosen.len()));
        chosen.extend(smallest);
        chosen
    }
}
