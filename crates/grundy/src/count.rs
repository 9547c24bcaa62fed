//! Counting the positions that win and lose.

use grundy_core::{Basis, Budget, Int, Outcome, Play, Quantity, Result};
use grundy_solve::Spectrum;

use crate::engine::Engine;
use crate::scan::scan;
use crate::summary::tally;
use crate::{Domain, Options, Rules};

/// The outcomes over a [`Domain`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// How many positions there are.
    pub total: Int,
    /// How many the player to move loses.
    pub losing: Int,
    /// How many that player wins.
    pub winning: Int,
    /// How many neither player wins.
    pub draws: Int,
    /// How far the count can be trusted.
    pub basis: Basis,
}

impl Count {
    pub(crate) fn new(total: Int, losing: Int, draws: Int, basis: Basis) -> Count {
        Count { winning: &total - &losing - &draws, total, losing, draws, basis }
    }

    pub(crate) fn of(
        engine: &mut Engine,
        domain: &Domain,
        play: Play,
        budget: &Budget,
    ) -> Result<Count> {
        let quick =
            if play == Play::Normal { without_walking(engine, domain, budget)? } else { None };
        quick.map_or_else(|| by_walking(engine, domain, play, budget), Ok)
    }
}

impl Rules {
    /// Counts the outcomes over `domain`. A period makes a range's size cost nothing, and sums are
    /// counted from the values of one part.
    pub fn count(&self, domain: &Domain, options: &Options) -> Result<Count> {
        domain.check(self)?;
        let play = self.play(options);
        self.ask(options, |engine, budget| {
            if options.conjecture && self.program().has_rules() {
                return crate::conjecture::count(self, engine, domain, play, budget);
            }
            Count::of(engine, domain, play, budget).map_err(|error| {
                match error.is_out_of_reach() && self.program().has_rules() {
                    true => error.knowing("--conjecture may answer by a tested law"),
                    false => error,
                }
            })
        })
    }
}

fn without_walking(engine: &mut Engine, domain: &Domain, budget: &Budget) -> Result<Option<Count>> {
    let (part, parts, sorted) = domain.summands().unwrap_or((domain.clone(), 1, false));
    let (theory, ranges) = (&mut engine.theory, part.ranges());
    if let (1, Some(ranges), Some(total)) = (parts, ranges, part.size()) {
        let (mut losing, mut listed) = (theory.count_losing(ranges, budget)?, 0_u64);
        let mut note = |_| {
            listed += 1;
            Ok(())
        };
        if losing.is_none() && theory.list_losing(ranges, budget, &mut note)? {
            losing = Some(listed.into());
        }
        if let Some(losing) = losing {
            return Ok(Some(Count::new(total, losing, Int::ZERO, Basis::Proved)));
        }
    }
    if parts == 1 && theory.sequence().is_none() {
        return Ok(None);
    }
    let (spectrum, basis) =
        match ranges.map(|ranges| theory.spectrum(ranges, budget)).transpose()?.flatten() {
            Some(spectrum) => (spectrum, Basis::Proved),
            None => match tally(engine, &part, budget)? {
                Some((tally, basis)) => {
                    (Spectrum::of_histogram(&tally.histogram(), budget)?, basis)
                }
                None => return Ok(None),
            },
        };
    let (total, losing) = spectrum.count(parts, sorted, budget)?;
    Ok(Some(Count::new(total, losing, Int::ZERO, basis)))
}

fn by_walking(engine: &mut Engine, domain: &Domain, play: Play, budget: &Budget) -> Result<Count> {
    let (mut total, mut losing, mut draws) = (0_u64, 0_u64, 0_u64);
    let basis = scan(engine, domain, play, Quantity::Outcome, budget, &mut |block| {
        block.each(Quantity::Outcome, |entry| {
            total += 1;
            losing += u64::from(entry.outcome() == Outcome::P);
            draws += u64::from(entry.outcome() == Outcome::Draw);
            Ok(())
        })
    })?;
    Ok(Count::new(total.into(), losing.into(), draws.into(), basis))
}
