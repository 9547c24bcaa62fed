//! Conjectures: formulas fitted to small positions of a rule game, and then tested hard.
//!
//! A formula is offered only if it is right at every sample, most of which it was not fitted to, and
//! satisfies the game's own recurrence at larger positions, up to those asked about.

mod expressions;
mod features;
mod guessed;
mod periods;
mod recurrence;
mod samples;

use std::sync::Arc;

use grundy_core::{
    Answer, Basis, Budget, Finding, Int, Pattern, Play, Position, Quantity, Regularity, Result,
    Shape,
};
use grundy_lang::{Formula, Program};
use samples::{Sample, Sampler};

use crate::engine::Engine;
use crate::loader::rule_game;
use crate::{Options, Rules, Sum, solve};

/// Exact methods get this many steps, about a second's worth, before a formula is sought.
const EXACT_FIRST: usize = 1 << 27;

/// A formula is fitted to at most this many samples, and refitted this often with those it misses.
const FITTED: usize = 128;
const ROUNDS: usize = 12;

/// What a fitter works from.
struct Evidence<'a> {
    program: &'a Arc<Program>,
    of: Quantity,
    /// The smaller samples, in ascending order of size, and some of them to fit closely.
    samples: &'a [Sample],
    chosen: &'a [&'a Sample],
    budget: &'a Budget,
}

/// Proposes a formula, and its form.
type Fitter = fn(&Evidence<'_>) -> Result<Option<(String, Regularity)>>;

const FITTERS: [Fitter; 2] = [periods::fit, expressions::fit];

/// A formula for the value, or for whether the player to move loses.
pub struct Guess {
    formula: Formula,
    finding: Finding,
}

impl Guess {
    /// The value; or for outcomes, 0 at a P-position and else 1.
    fn at(&self, position: &Position, budget: &Budget) -> Result<Int> {
        match self.finding.of {
            Quantity::Grundy => self.formula.number(position, budget),
            _ => self.formula.holds(position, budget).map(|loses| u8::from(!loses).into()),
        }
    }
}

/// A formula that passes every test, for positions like `asked`.
fn find(
    program: &Arc<Program>,
    play: Play,
    of: Quantity,
    asked: &[Position],
    budget: &Budget,
) -> Result<Option<Guess>> {
    let mut engine = Engine::new(rule_game(program, budget)?);
    let Some(mut sampler) = Sampler::like(asked, program.is_unordered()) else { return Ok(None) };
    let all = sampler.solve(&mut engine, play, of, budget)?;
    if all.len() < 2 * FITTED {
        return Ok(None);
    }
    let (samples, fresh) = all.split_at(all.len() / 4);
    for fitter in FITTERS {
        let mut chosen = sampler.choose(samples, FITTED / 2);
        for _ in 0..ROUNDS {
            let Some((text, kind)) =
                fitter(&Evidence { program, of, samples, chosen: &chosen, budget })?
            else {
                break;
            };
            let finding = Finding::proved(of, kind, "", Some(text.clone()));
            let mut guess = Guess { formula: Formula::new(&text, program.clone())?, finding };
            let misses = |sample: &&Sample| {
                guess.at(&sample.position, budget).ok() != Some(sample.truth.into())
            };
            let missed: Vec<_> = samples.iter().filter(misses).collect();
            if !missed.is_empty() && matches!(guess.finding.kind, Regularity::Formula) {
                chosen.extend(missed.iter().step_by(missed.len().div_ceil(5)));
                continue;
            }
            if missed.is_empty() && !fresh.iter().any(|sample| misses(&sample)) {
                budget.check()?;
                let Some(tested) =
                    recurrence::test(&guess, &engine, program, play, &mut sampler, asked, budget)?
                else {
                    break;
                };
                guess.finding.basis = Basis::Conjectured;
                guess.finding.method = format!(
                    "a fit to {} positions that held at {} larger ones, and met the game's recurrence at {tested} more",
                    samples.len(),
                    fresh.len()
                );
                return Ok(Some(guess));
            }
            break;
        }
    }
    budget.check().map(|()| None)
}

/// The conjectures about a rule game whose positions are typed as they are.
pub fn pattern(rules: &Rules, play: Play, budget: &Budget) -> Result<Pattern> {
    let large = Position::from(1_000_000_007);
    let like = match rules.shape() {
        _ if !rules.program().is_typed_as_is() => return Ok(Pattern::default()),
        Shape::Tuple(size) => vec![large; size].into_iter().collect(),
        Shape::List => [0, 0, 1 << 30].into(),
        _ => large,
    };
    let mut findings = Vec::new();
    for of in
        [Quantity::Grundy, Quantity::Outcome].into_iter().skip(usize::from(play != Play::Normal))
    {
        // A game whose patterns are bare names may yet be one of lists.
        for like in [like.clone(), [0, 0, 1 << 30].into()]
            .into_iter()
            .take(1 + usize::from(rules.shape() == Shape::Any))
        {
            match find(rules.program(), play, of, &[like], budget) {
                Ok(None) => continue,
                Err(error) if error.is_out_of_reach() => {}
                found => {
                    findings.extend(found?.map(|guess| as_typed(guess.finding, rules.program())))
                }
            }
            break;
        }
    }
    Ok(findings.into())
}

/// A finding about sorted positions, as one about positions in any order.
fn as_typed(mut finding: Finding, program: &Program) -> Finding {
    let parts = finding.formula.as_deref().and_then(|formula| formula.split_once(" => "));
    if let Some((pattern, body)) =
        parts.filter(|(pattern, _)| program.is_unordered() && *pattern != "n")
    {
        finding.formula = Some(format!("typed => [({body}) let {pattern} = sorted(typed)][0]"));
    }
    finding
}

/// Solves `sum` exactly if that is quick, and else by conjectures if there are any.
pub fn answer(sum: &Sum, options: &Options) -> Result<Answer> {
    let budget = options.budget();
    match solve::answer(sum, options, &budget.capped(EXACT_FIRST)) {
        Err(error) if error.is_out_of_reach() => {}
        exact => return exact,
    }
    let (mut guessed, mut formulas) = (sum.clone(), Vec::new());
    for (index, rules) in
        guessed.games.iter_mut().enumerate().filter(|(_, rules)| rules.program().has_rules())
    {
        let (program, play, mut asked) = (rules.program().clone(), rules.play(options), Vec::new());
        let theory = rule_game(&program, &budget)?;
        for (_, typed) in sum.parts.iter().filter(|(game, _)| *game == index) {
            asked.extend(
                theory
                    .start_sum(typed, &budget)?
                    .map_or_else(|| theory.start(typed, &budget).map(|state| vec![state]), Ok)?,
            );
        }
        let lone = asked.len() == 1 && sum.parts.len() == 1;
        let wanted = [(Quantity::Outcome, lone), (Quantity::Grundy, play == Play::Normal)];
        for (of, _) in wanted.into_iter().filter(|&(_, helps)| helps) {
            if let Some(guess) = find(&program, play, of, &asked, &budget)? {
                formulas.push(format!(
                    "`{}`, from {}",
                    guess.finding.formula.as_deref().unwrap_or_default(),
                    guess.finding.method
                ));
                *rules = Rules::from_theory(
                    Box::new(guessed::Guessed { game: theory, guess, play }),
                    program,
                );
                break;
            }
        }
    }
    let mut answer =
        solve::answer(&guessed, options, &budget).map_err(|error| match &formulas[..] {
            [] => error.knowing("no formula passed its tests"),
            _ => error.knowing(format_args!("it is conjectured that {}", formulas.join(", and "))),
        })?;
    answer.method = answer.method.replace(guessed::METHOD.name, &formulas.join(" and "));
    Ok(answer)
}
