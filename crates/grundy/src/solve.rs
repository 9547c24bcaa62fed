//! Solving a sum: choosing the route, and putting the answer together.

mod explain;
mod moves;
mod normal;
mod options;
mod parts;
mod whole;

use grundy_core::{
    Answer, Basis, Budget, Error, Nimber, Outcome, Part, Play, Position, Quantity, Result,
};
use grundy_solve::Method;

use crate::engine::{Engine, Memos};
use crate::{Domain, Options, Sum, checkpoint};

/// One independent game in a sum.
pub struct Term {
    /// The index of its engine.
    pub engine: usize,
    pub state: Position,
}

/// Who wins a sum, and how that was found.
pub struct Verdict {
    pub outcome: Outcome,
    pub value: Option<Nimber>,
    route: Route,
    /// Each term's value, where the route has one for it.
    values: Vec<Option<Nimber>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    /// The values of the terms. One may be missing, if the others cancel and its outcome is known.
    Values,
    /// Generalised values; those missing are infinite.
    Cyclic,
    /// Misère play of terms that are all like Nim heaps.
    MisereNim,
    /// The sum as one game.
    Whole,
}

/// The engines of one question, and the methods that it has used.
pub struct Solver<'a> {
    pub engines: Vec<&'a mut Engine>,
    budget: &'a Budget,
    play: Play,
    methods: Vec<Method>,
    /// The positions that will be asked about, so that a game with cycles is explored only once.
    domain: Option<&'a Domain>,
    /// For a sum of several games that is searched whole.
    mixed: Memos,
    /// Whether a game was found to both cycle and split.
    splits: bool,
}

impl<'a> Solver<'a> {
    pub fn new(
        engines: Vec<&'a mut Engine>,
        play: Play,
        domain: Option<&'a Domain>,
        budget: &'a Budget,
    ) -> Self {
        Solver {
            engines,
            budget,
            play,
            methods: Vec::new(),
            domain,
            mixed: Memos::default(),
            splits: false,
        }
    }

    /// Who wins the sum of `terms`, with its value if `of` asks for that and it is within reach.
    pub fn verdict(&mut self, terms: &[Term], of: Quantity) -> Result<Verdict> {
        if self.play != Play::Normal {
            return self.misere(terms);
        }
        match self.by_values(terms, of)? {
            Some(verdict) => Ok(verdict),
            None => self.with_cycles(terms),
        }
    }

    /// The greatest basis among the methods used.
    pub fn basis(&self) -> Basis {
        self.methods.iter().map(|method| method.basis).max().unwrap_or(Basis::Computed)
    }

    fn note(&mut self, method: Method) {
        if !self.methods.contains(&method) {
            self.methods.push(method);
        }
    }

    /// Adds to `terms` what a position of the domain stands for.
    pub fn start(&self, typed: &Position, terms: &mut Vec<Term>) -> Result<()> {
        let summed = self.domain.is_some_and(Domain::is_of_sums);
        for part in if summed { typed.items()? } else { std::slice::from_ref(typed) } {
            self.start_part(0, part, terms)?;
        }
        Ok(())
    }

    /// Adds to `terms` what a typed part stands for, and says whether the game starts it as a sum.
    fn start_part(&self, engine: usize, typed: &Position, terms: &mut Vec<Term>) -> Result<bool> {
        let theory = &self.engines[engine].theory;
        let Some(states) = theory.start_sum(typed, self.budget)? else {
            terms.push(Term { engine, state: theory.start(typed, self.budget)? });
            return Ok(false);
        };
        self.budget.afford((terms.len() + states.len()) * 4 * size_of::<Term>())?;
        terms.extend(states.into_iter().map(|state| Term { engine, state }));
        Ok(true)
    }

    /// Hands `visit` the terms of every position that will be asked about.
    fn each_root(
        &self,
        terms: &[Term],
        mut visit: impl FnMut(&[Term]) -> Result<()>,
    ) -> Result<()> {
        let mut started = Vec::new();
        for typed in self
            .domain
            .iter()
            .flat_map(|domain| domain.positions_of(self.engines[0].theory.shape()))
        {
            self.budget.spend(typed.weight())?;
            started.clear();
            self.start(&typed, &mut started)?;
            visit(&started)?;
        }
        visit(terms)
    }
}

pub fn answer(sum: &Sum, options: &Options, budget: &Budget) -> Result<Answer> {
    // Locks are taken in one order everywhere, so that two sums cannot wait on each other.
    let mut order: Vec<_> = sum.games.iter().enumerate().collect();
    order.sort_by_key(|(_, game)| game.identity());
    let mut locks: Vec<_> = order.into_iter().map(|(index, game)| (index, game.lock())).collect();
    locks.sort_by_key(|(index, _)| *index);
    let play = sum
        .games
        .first()
        .map_or(if options.misere { Play::Misere } else { Play::Normal }, |game| {
            game.play(options)
        });
    if sum.games.iter().any(|game| game.play(options) != play) {
        return Err(Error::input(
            "this sum mixes `misere` rules with other games; --misere plays all of it that way",
        ));
    }
    let mut engines: Vec<_> = locks.iter_mut().map(|(_, lock)| &mut **lock).collect();
    checkpoint::around(&mut engines, play, options, budget, |engines| {
        let engines = engines.iter_mut().map(|engine| &mut **engine).collect();
        compose(Solver::new(engines, play, None, budget), sum, options)
    })
}

fn compose(mut solver: Solver<'_>, sum: &Sum, options: &Options) -> Result<Answer> {
    let (budget, play) = (solver.budget, solver.play);
    let _lease = budget.lease(sum.parts.len() * (size_of::<Part>() + 2 * size_of::<Term>()))?;
    let (terms, parts, folds) = parts::start(&solver, sum)?;
    let of = options.of.unwrap_or_default();
    let mut verdict = solver.verdict(&terms, of)?;
    let mut answer = Answer::new(play, verdict.outcome, parts);
    if options.moves > 0 {
        solver.list_moves(&terms, &mut verdict, options.moves, &mut answer)?;
    }
    if options.explain {
        answer.explanation = solver.explain(&terms, &verdict, &answer)?;
    }
    if of == Quantity::Grundy && play == Play::Normal {
        answer.grundy = verdict.value;
        folds.give_values(&mut answer.parts, verdict.values);
    }
    folds.place_moves(&mut answer, &terms);
    answer.basis = solver.basis();
    let names: Vec<_> = solver.methods.iter().map(|method| method.name).collect();
    answer.method = match names.split_last() {
        None => "the rules alone".to_owned(),
        Some((only, [])) => (*only).to_owned(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    };
    Ok(answer)
}
