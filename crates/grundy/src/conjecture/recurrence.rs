//! Testing a formula where nothing has been solved: against the game's own recurrence.
//!
//! A value must be the mex of the formula at the options; a P-position must have no option that the
//! formula calls P, and an N-position must have one. Where the options are too many to walk, only
//! what the first of them can refute is tested.

use std::collections::BTreeSet;

use grundy_core::{Budget, ErrorKind, Halt, Int, Play, Position, Quantity, Result, finish};
use grundy_lang::Program;

use super::Guess;
use super::samples::{Sampler, numbers};
use crate::engine::Engine;

/// The steps of work for one position, for all at one size, and for those asked about.
const ONE: usize = 1 << 22;
const ONE_SIZE: usize = 1 << 22;
const ASKED: usize = 1 << 27;

/// Rules with more large constants than this get no conjecture.
const MOST_CONSTANTS: usize = 32;

/// The most moves in a random game from a tested position.
const PLAYED: usize = 12;

enum Finding {
    Refuted,
    /// It held over all options, or over those walked; here are some to go on to.
    Held {
        complete: bool,
        options: Vec<Position>,
        work: usize,
    },
}

fn examine(
    guess: &Guess,
    engine: &Engine,
    play: Play,
    position: &Position,
    budget: &Budget,
) -> Result<Finding> {
    let (brief, values) = (budget.capped(ONE), guess.finding.of == Quantity::Grundy);
    let (mut seen, mut options, mut faulty) = (BTreeSet::new(), Vec::new(), false);
    let Ok(own) = guess.at(position, budget) else {
        return budget.check().map(|()| Finding::Refuted);
    };
    let walk = finish(engine.theory.labelled_moves(position, &brief, &mut |to, _| {
        let mut sum = Int::ZERO;
        for term in to {
            sum = sum
                ^ guess
                    .at(term, &brief)
                    .inspect_err(|error| faulty = error.kind() == ErrorKind::Input)?;
        }
        // Outcomes do not add, so a formula for them says nothing of a split.
        faulty |= !values && to.len() != 1;
        let settled = !values && sum.is_zero();
        if settled || options.len() < 64 {
            options.truncate(if settled { 0 } else { 64 });
            options.extend(to.first().cloned());
        }
        seen.insert(sum);
        if settled { Err(Halt::Enough) } else { Ok(()) }
    }));
    budget.check()?;
    let truth = match values {
        true => {
            Int::from(seen.iter().zip(0..).take_while(|(value, wanted)| **value == *wanted).count())
        }
        false => {
            u8::from(seen.contains(&Int::ZERO) || (seen.is_empty() && play != Play::Normal)).into()
        }
    };
    let refuted = match walk {
        Ok(()) => truth != own,
        Err(_) => own.is_negative() || (values && seen.contains(&own)),
    };
    if refuted || faulty {
        return Ok(Finding::Refuted);
    }
    Ok(Finding::Held { complete: walk.is_ok(), options, work: ONE - brief.allowance() })
}

/// How many positions the formula held at, or `None` if it failed or could not be tested enough.
pub fn test(
    guess: &Guess,
    engine: &Engine,
    program: &Program,
    play: Play,
    sampler: &mut Sampler,
    asked: &[Position],
    budget: &Budget,
) -> Result<Option<usize>> {
    let largest = asked
        .iter()
        .filter_map(numbers)
        .flatten()
        .max()
        .map_or(0, |most| most.to_u64().unwrap_or(u64::MAX).min(1 << 60));
    let (mut tested, mut walked_to) = (0, sampler.solved);
    let sizes = std::iter::successors(Some(sampler.solved.max(4)), |size| {
        Some(size * 2).filter(|&size| size / 2 < largest)
    });
    for size in sizes.map(Some).chain([None]) {
        let (mut left, mut all_complete) = (if size.is_some() { ONE_SIZE } else { ASKED }, true);
        let starts =
            size.map_or(asked.to_vec(), |size| (0..24).map(|_| sampler.random(size)).collect());
        for mut position in starts {
            for _ in 0..PLAYED {
                if left == 0 {
                    break;
                }
                let Finding::Held { complete, options, work } =
                    examine(guess, engine, play, &position, budget)?
                else {
                    return Ok(None);
                };
                (tested, all_complete, left) =
                    (tested + 1, all_complete && complete, left.saturating_sub(work));
                let Some(next) = sampler.rng.choice(options) else { break };
                position = next;
            }
        }
        walked_to =
            size.filter(|&size| all_complete && size <= 2 * walked_to.max(2)).unwrap_or(walked_to);
    }
    // A game may change where a constant of its rules starts to matter, so tests must pass them all,
    // and visit each.
    let constants = program.constants();
    let beyond: Vec<_> =
        constants.iter().filter(|constant| *constant * 4 > sampler.solved.max(16) as i64).collect();
    if beyond.len() > MOST_CONSTANTS
        || beyond.last().is_some_and(|most| *most * 4 > Int::from(walked_to))
    {
        return Ok(None);
    }
    for near in
        beyond.into_iter().flat_map(|constant| (constant - 4).max(Int::ZERO).up_to(&(constant + 4)))
    {
        if let Finding::Refuted = examine(guess, engine, play, &sampler.holding(near), budget)? {
            return Ok(None);
        }
    }
    Ok(Some(tested))
}
