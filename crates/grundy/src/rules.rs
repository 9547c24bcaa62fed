//! A game, ready to be asked about.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

use grundy_core::{Budget, Game, Pattern, Play, Result, Shape};
use grundy_games::CatalogEntry;
use grundy_lang::Program;
use grundy_solve::Theory;

use crate::adapter::Adapter;
use crate::engine::Engine;
use crate::{Loader, Options, checkpoint};

/// The games that can be named.
pub fn catalog() -> impl Iterator<Item = &'static CatalogEntry> {
    grundy_games::CATALOG.iter().copied()
}

/// The catalog's game of this name or alias. An unknown name is bad input.
pub fn catalog_entry(name: &str) -> Result<&'static CatalogEntry> {
    grundy_games::find(name).map(|(entry, _)| entry)
}

/// A game with all that has been worked out about it so far.
///
/// Clones share that work, and questions to one game from several threads take turns.
#[derive(Clone)]
pub struct Rules(Arc<Shared>);

struct Shared {
    name: Arc<str>,
    shape: Shape,
    play: Play,
    /// The names that formulas may use; empty unless the game was stated in rules.
    program: Arc<Program>,
    /// Whether the game is a user's own code.
    is_own: bool,
    engine: Mutex<Engine>,
}

impl Rules {
    /// A game of your own.
    pub fn new(game: impl Game + 'static) -> Rules {
        Rules::assemble(Box::new(Adapter(game)), Arc::default(), true)
    }

    /// A game of the catalog, such as `subtract:1,3,4`, or rules, such as `n -> n - 1`. A
    /// [`Loader`] can also set params and read files.
    pub fn parse(spec: &str) -> Result<Rules> {
        Loader::new(&Options::new()).load(spec)
    }

    pub(crate) fn from_theory(theory: Box<dyn Theory>, program: Arc<Program>) -> Rules {
        Rules::assemble(theory, program, false)
    }

    fn assemble(theory: Box<dyn Theory>, program: Arc<Program>, is_own: bool) -> Rules {
        let (name, shape, play) = (theory.name().into(), theory.shape(), theory.play());
        Rules(Arc::new(Shared {
            name,
            shape,
            play,
            program,
            is_own,
            engine: Mutex::new(Engine::new(theory)),
        }))
    }

    pub(crate) fn is_own(&self) -> bool {
        self.0.is_own
    }

    pub(crate) fn program(&self) -> &Arc<Program> {
        &self.0.program
    }

    /// What answers call this game.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How typed numbers group into this game's positions.
    pub fn shape(&self) -> Shape {
        self.0.shape
    }

    /// The periods and formulas of the game. Finding none within the budget is no error.
    pub fn pattern(&self, options: &Options) -> Result<Pattern> {
        let play = self.play(options);
        let proved = self.ask(options, |engine, budget| {
            if play == Play::Normal { engine.theory.pattern(budget) } else { Ok(None) }
        })?;
        proved.map_or_else(|| crate::conjecture::pattern(self, play, &options.budget()), Ok)
    }

    /// Answers one question about this game alone, under its budget and its checkpoint.
    pub(crate) fn ask<T>(
        &self,
        options: &Options,
        question: impl FnOnce(&mut Engine, &Budget) -> Result<T>,
    ) -> Result<T> {
        let (budget, mut engine) = (options.budget(), self.lock());
        checkpoint::around(&mut [&mut engine], self.play(options), options, &budget, |engines| {
            question(engines[0], &budget)
        })
    }

    pub(crate) fn play(&self, options: &Options) -> Play {
        if options.misere { Play::Misere } else { self.0.play }
    }

    pub(crate) fn shared_name(&self) -> Arc<str> {
        self.0.name.clone()
    }

    /// Equal for clones, and for nothing else.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// If a user's game panicked in mid-search, what search had learnt is dropped.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Engine> {
        self.0.engine.lock().unwrap_or_else(|poisoned| {
            self.0.engine.clear_poison();
            let mut engine = poisoned.into_inner();
            engine.forget();
            engine
        })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.name()).finish()
    }
}
