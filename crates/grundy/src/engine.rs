//! One game with its memos: a theorem or a table where there is one, and search where not.
//!
//! Every question here gives `None` if search meets a cycle.

use grundy_core::{Budget, Nimber, Outcome, Play, Position, Result};
use grundy_solve::search::{Loopy, LoopyValue, Search, key_of};
use grundy_solve::{Known, Method, Theory};

pub const SEARCH: Method = Method::computed("memoised search");
pub const RETROGRADE: Method = Method::computed("retrograde analysis");

/// What search has learnt about one game.
#[derive(Default)]
pub struct Memos {
    pub search: Search,
    pub loopy: Option<Loopy>,
}

pub struct Engine {
    pub theory: Box<dyn Theory>,
    pub memos: Memos,
    /// For sums of this game alone that are searched whole: under normal play, then misère play.
    pub whole: [Memos; 2],
}

impl Engine {
    pub fn new(theory: Box<dyn Theory>) -> Engine {
        Engine { theory, memos: Memos::default(), whole: Default::default() }
    }

    pub fn forget(&mut self) {
        (self.memos, self.whole) = Default::default();
    }

    /// The value and rank of a position from which a cycle has been explored.
    pub fn loopy_value(&self, state: &Position) -> Option<(LoopyValue, i64)> {
        self.theory.loopy_value(state).or_else(|| self.memos.loopy.as_ref()?.get(&key_of(state)))
    }

    pub fn value(&mut self, state: &Position, budget: &Budget) -> Result<Option<Known<Nimber>>> {
        if let Some(known) = self.theory.grundy(state, budget)? {
            return Ok(Some(known));
        }
        self.search_value(state, budget)
    }

    pub fn search_value(
        &mut self,
        state: &Position,
        budget: &Budget,
    ) -> Result<Option<Known<Nimber>>> {
        if self.loopy_value(state).is_some() {
            return Ok(None);
        }
        let value = self.memos.search.grundy(&self.theory, &key_of(state), budget)?;
        Ok(value.map(|value| Known { value: Nimber::new(value), method: SEARCH }))
    }

    /// Who wins a position alone, by the game's own theorem or search.
    pub fn outcome(
        &mut self,
        state: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Option<Known<Outcome>>> {
        match self.theory.outcome(state, play, budget)? {
            None => self.theory.decide(state, play, budget),
            known => Ok(known),
        }
    }

    /// Whether a position has value `target`. Search stops as soon as that is settled.
    pub fn has_value(
        &mut self,
        state: &Position,
        target: &Nimber,
        budget: &Budget,
    ) -> Result<Option<Known<bool>>> {
        if target.is_zero()
            && let Some(known) = self.outcome(state, Play::Normal, budget)?
        {
            return known.method.gives(known.value == Outcome::P);
        }
        if let Some(known) = self.theory.grundy(state, budget)? {
            return known.method.gives(known.value == *target);
        }
        if self.loopy_value(state).is_some() {
            return Ok(None);
        }
        let Some(target) = target.size().to_u64().and_then(|value| u32::try_from(value).ok())
        else {
            // Search gives no value this large, but it must still find that play ends.
            return Ok(self
                .search_value(state, budget)?
                .map(|_| Known { value: false, method: SEARCH }));
        };
        let verdict = self.memos.search.has_value(&self.theory, &key_of(state), target, budget)?;
        Ok(verdict.map(|value| Known { value, method: SEARCH }))
    }

    /// Whether a sum of positions has value `target`.
    pub fn sum_has_value(
        &mut self,
        terms: &[Position],
        target: &Nimber,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let heaviest = (0..terms.len()).max_by_key(|&index| (terms[index].weight(), &terms[index]));
        let (mut target, mut put_off) = (target.clone(), None);
        for (index, term) in terms.iter().enumerate() {
            let value = match self.loopy_value(term) {
                Some((value, _)) => value.finite().cloned(),
                None if Some(index) == heaviest => {
                    put_off = Some(term);
                    continue;
                }
                None => self.value(term, budget)?.map(|known| known.value),
            };
            let Some(value) = value else { return Ok(None) };
            target ^= &value;
        }
        let Some(term) = put_off else { return Ok(Some(target.is_zero())) };
        Ok(self.has_value(term, &target, budget)?.map(|known| known.value))
    }
}
