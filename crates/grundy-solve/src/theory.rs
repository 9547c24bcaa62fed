//! The short cuts that a game may offer beyond its moves.

use grundy_core::{
    Basis, Budget, Finding, Flow, Game, Int, Lease, Move, Nimber, Outcome, Pattern, Play, Position,
    Quantity, Regularity, Result, Shape, Span, Visitor,
};

use crate::search::{LoopyValue, Terms};
use crate::{Sequence, Sink, Spectrum, Tally};

/// A theorem or an algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Method {
    /// How far its results can be trusted.
    pub basis: Basis,
    /// Its name in answers.
    pub name: &'static str,
}

impl Method {
    /// A theorem.
    pub const fn proved(name: &'static str) -> Method {
        Method { basis: Basis::Proved, name }
    }

    /// An algorithm that evaluates every position that its result rests on.
    pub const fn computed(name: &'static str) -> Method {
        Method { basis: Basis::Computed, name }
    }

    /// A regularity that this method shows.
    pub fn finding(self, of: Quantity, kind: Regularity, formula: impl Into<String>) -> Finding {
        let mut finding = Finding::proved(of, kind, self.name, Some(formula.into()));
        finding.basis = self.basis;
        finding
    }

    /// The findings for a game whose value, at positions that match `pattern`, is `value`.
    pub fn value_formula(self, pattern: &str, value: &str) -> Pattern {
        Pattern::from(vec![
            self.finding(Quantity::Grundy, Regularity::Formula, format!("{pattern} => {value}")),
            self.finding(
                Quantity::Outcome,
                Regularity::Formula,
                format!("{pattern} => {value} == 0"),
            ),
        ])
    }

    /// A result of this method, in the form that [`Theory`] returns.
    pub fn gives<T>(self, value: T) -> Result<Option<Known<T>>> {
        Ok(Some(Known { value, method: self }))
    }
}

/// A result, with the method that gave it.
#[derive(Clone, Debug)]
pub struct Known<T> {
    /// The result.
    pub value: T,
    /// Where it came from.
    pub method: Method,
}

/// Writes a move's label, which most moves never need.
pub type Labeller<'a> = dyn FnMut() -> Result<Option<String>> + 'a;

/// Receives the result of each move, and the means to label it.
pub type MoveSink<'a> = dyn FnMut(&[Position], &mut Labeller<'_>) -> Flow + 'a;

/// A game with whatever is known about it.
///
/// Every short cut is optional: `None` or `false` means "none here", and the caller falls back on
/// search over [`Game::moves`]. A short cut must give what that search would. `&mut self` lets a
/// game keep its tables from one question to the next.
#[allow(unused_variables)]
pub trait Theory: Game<State = Position> {
    /// How typed numbers group into parts.
    fn shape(&self) -> Shape;

    /// Checks a typed part, and gives the position that it stands for.
    fn start(&self, typed: &Position, budget: &Budget) -> Result<Position>;

    /// The positions that a typed part stands for, if the game starts it as a sum.
    fn start_sum(&self, typed: &Position, budget: &Budget) -> Result<Option<Vec<Position>>> {
        Ok(None)
    }

    /// Every position that is one name, ascending, for a game of [`Shape::Names`].
    fn vertices(&self) -> Vec<Position> {
        Vec::new()
    }

    /// Whether answers show the position that a typed part stands for.
    fn shows_state(&self) -> bool {
        false
    }

    /// The convention that the game's own rules call for.
    fn play(&self) -> Play {
        Play::Normal
    }

    /// Whether winning moves are listed in the order of [`Game::moves`], rather than ascending.
    fn keeps_move_order(&self) -> bool {
        false
    }

    /// Whether play might come back to a position.
    fn may_cycle(&self) -> bool {
        false
    }

    /// Whether every position plays like the Nim heap of its value in misère sums too.
    fn is_nim_like(&self) -> bool {
        false
    }

    /// [`Game::moves`] with their labels. Two moves with equal results and labels are one move.
    fn labelled_moves(&self, from: &Position, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        let mut label = |to: &[Position]| sink(to, &mut || Ok(self.label(from, to)));
        self.moves(from, &mut Visitor::new(budget, &mut label))
    }

    /// Whether `to` is what some move leaves, for a position whose moves are too many to walk.
    fn allows(&self, from: &Position, to: &[Position], budget: &Budget) -> Result<Option<bool>> {
        Ok(None)
    }

    /// What a player who says "take so many" means to leave. It need not be allowed.
    fn after_taking(&self, from: &Position, take: &Int) -> Option<Position> {
        Some((from.number().ok()? - take).into())
    }

    /// [`Game::moves`] on packed positions, which is how search asks.
    fn expand(
        &self,
        mut key: &[u8],
        budget: &Budget,
        sink: &mut dyn FnMut(&Terms) -> Flow,
    ) -> Flow {
        let mut terms = Terms::default();
        let mut pack = |to: &[Position]| {
            terms.clear();
            to.iter().for_each(|term| terms.push_with(|key| term.pack(key)));
            sink(&terms)
        };
        self.moves(&Position::unpack(&mut key), &mut Visitor::new(budget, &mut pack))
    }

    /// The position's value.
    fn grundy(&mut self, position: &Position, budget: &Budget) -> Result<Option<Known<Nimber>>> {
        Ok(None)
    }

    /// The generalised value and the rank of a position, in a game that knows its own cycles.
    fn loopy_value(&self, position: &Position) -> Option<(LoopyValue, i64)> {
        None
    }

    /// Who wins the position alone, where that is easier to find than its value.
    fn outcome(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Option<Known<Outcome>>> {
        Ok(None)
    }

    /// Who wins the position alone, by a search of the game's own that stops at the first win.
    fn decide(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Option<Known<Outcome>>> {
        Ok(None)
    }

    /// Adds to `list`, in order, every move to a position of value `target`. An error of kind
    /// `NoMethod` means that only those added are within reach.
    fn moves_to(
        &mut self,
        from: &Position,
        target: &Nimber,
        list: &mut MoveList<'_>,
    ) -> Result<bool> {
        Ok(false)
    }

    /// Adds to `list`, in order, every winning move of the position alone under misère play.
    fn misere_moves(&mut self, from: &Position, list: &mut MoveList<'_>) -> Result<bool> {
        Ok(false)
    }

    /// The table that holds this game's values, if it is a game on one heap that has one.
    fn sequence(&mut self) -> Option<&mut Sequence> {
        None
    }

    /// Hands `sink` the values over a box of typed positions, the first coordinate slowest. After
    /// `None`, the caller finds whichever values were not handed over.
    fn table(
        &mut self,
        ranges: &[Span],
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<Option<Basis>> {
        match (self.sequence(), ranges) {
            (Some(sequence), [heaps]) => sequence.stream(heaps, budget, sink).map(Some),
            _ => Ok(None),
        }
    }

    /// Adds to `tally` the values over a box of typed positions, without walking a long period.
    fn tally(
        &mut self,
        ranges: &[Span],
        budget: &Budget,
        tally: &mut Tally,
    ) -> Result<Option<Basis>> {
        match (self.sequence(), ranges) {
            (Some(sequence), [heaps]) => sequence.tally(heaps, budget, tally).map(Some),
            _ => Ok(None),
        }
    }

    /// A period that the values of a game on one heap have from heap 0, by a theorem.
    fn period(&self) -> Option<Int> {
        None
    }

    /// Hands `sink` the P-positions under normal play in a box of typed positions, in ascending
    /// order, without visiting the others.
    fn list_losing(
        &mut self,
        ranges: &[Span],
        budget: &Budget,
        sink: &mut dyn FnMut(Position) -> Result<()>,
    ) -> Result<bool> {
        Ok(false)
    }

    /// The spectrum of the values over a box of typed positions, by a theorem.
    fn spectrum(&self, ranges: &[Span], budget: &Budget) -> Result<Option<Spectrum>> {
        Ok(None)
    }

    /// The number of P-positions under normal play in a box of typed positions, by a theorem.
    fn count_losing(&self, ranges: &[Span], budget: &Budget) -> Result<Option<Int>> {
        Ok(None)
    }

    /// The periods and formulas of the game under normal play.
    fn pattern(&mut self, budget: &Budget) -> Result<Option<Pattern>> {
        self.sequence().map(|sequence| sequence.pattern(budget)).transpose()
    }

    /// Why the position has its value, on its own numbers. Without this, its mex is shown.
    fn explain(&mut self, position: &Position, budget: &Budget) -> Result<Option<Vec<String>>> {
        Ok(None)
    }
}

/// A move whose positions weigh more than this is written as a label alone.
const HEAVIEST_WRITTEN: usize = 4 << 20;

/// Counts winning moves, and keeps the first few.
pub struct MoveList<'a> {
    budget: &'a Budget,
    limit: usize,
    part: usize,
    count: Int,
    moves: Vec<Move>,
    weight: usize,
    lease: Lease,
}

impl<'a> MoveList<'a> {
    /// A list that keeps at most `limit` moves.
    pub fn new(limit: usize, budget: &'a Budget) -> MoveList<'a> {
        MoveList {
            budget,
            limit,
            part: 0,
            count: Int::ZERO,
            moves: Vec::new(),
            weight: 0,
            lease: Lease::default(),
        }
    }

    /// The budget of the question.
    pub fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// Sets the part that the next moves are made in.
    pub fn enter(&mut self, part: usize) {
        self.part = part;
    }

    /// How many moves have been counted.
    pub fn count(&self) -> &Int {
        &self.count
    }

    /// How many more moves would be kept.
    pub fn room(&self) -> usize {
        self.limit - self.moves.len()
    }

    /// Counts a move, and keeps it if there is room; only then is `to` called.
    pub fn add(
        &mut self,
        game: &(impl Game<State = Position> + ?Sized),
        from: &Position,
        to: impl FnOnce() -> Vec<Position>,
    ) -> Result<()> {
        if self.room() == 0 {
            self.skip(&Int::ONE);
            return Ok(());
        }
        let to = to();
        let label = game.label(from, &to);
        self.add_labelled(to, label)
    }

    /// Counts a move that brings its own label, and keeps it if there is room.
    pub fn add_labelled(&mut self, to: Vec<Position>, label: Option<String>) -> Result<()> {
        self.skip(&Int::ONE);
        if self.room() > 0 {
            let weight: usize = to.iter().map(Position::weight).sum();
            let written = weight <= HEAVIEST_WRITTEN || label.is_none();
            self.weight += 2 * size_of::<Move>()
                + label.as_ref().map_or(0, String::len)
                + if written { weight } else { 0 };
            self.lease.cover(self.budget, self.weight)?;
            self.budget.spend(weight)?;
            self.moves.push(Move::new(self.part, written.then_some(to), label));
        }
        Ok(())
    }

    /// Counts a move whose result is too large to write, and keeps it if there is room.
    pub fn add_unwritten(&mut self, label: String) {
        self.skip(&Int::ONE);
        if self.room() > 0 {
            self.moves.push(Move::new(self.part, None, Some(label)));
        }
    }

    /// Adds `total` moves, drawing from `moves` only those that there is room for.
    pub fn add_many(
        &mut self,
        game: &(impl Game<State = Position> + ?Sized),
        from: &Position,
        total: &Int,
        moves: impl Iterator<Item = Vec<Position>>,
    ) -> Result<()> {
        let kept = self.afford(total)?;
        for to in moves.take(kept) {
            self.add(game, from, || to)?;
        }
        self.skip(&(total - Int::from(kept)));
        Ok(())
    }

    /// How many of `total` moves would be kept. Fails at once if those cannot fit in memory.
    pub fn afford(&self, total: &Int) -> Result<usize> {
        let kept = total.to_usize().unwrap_or(usize::MAX).min(self.room());
        let fits = self.budget.afford(kept.saturating_mul(3 * size_of::<Move>()));
        fits.map_err(|error| {
            error.knowing(format_args!(
                "one part has {total} winning moves; --moves N lists the first N"
            ))
        })?;
        Ok(kept)
    }

    /// Counts moves that there is no room for.
    pub fn skip(&mut self, count: &Int) {
        self.count = &self.count + count;
    }

    /// How many moves were counted, and those kept.
    pub fn finish(self) -> (Int, Vec<Move>) {
        (self.count, self.moves)
    }
}
