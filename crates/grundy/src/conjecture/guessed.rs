//! A game whose values, or outcomes, are taken from a conjecture.

use std::collections::HashSet;

use grundy_core::*;
use grundy_solve::{Known, Method, MoveList, MoveSink, Theory};

use super::Guess;

pub const METHOD: Method = Method { basis: Basis::Conjectured, name: "a fitted formula" };

/// The steps of work that a walk through one position's moves may take.
const WALK: usize = 1 << 28;

pub struct Guessed {
    pub game: Box<dyn Theory>,
    pub guess: Guess,
    pub play: Play,
}

impl Game for Guessed {
    type State = Position;

    fn moves(&self, from: &Position, visit: &mut Visitor<'_, Position>) -> Flow {
        self.game.moves(from, visit)
    }

    fn name(&self) -> String {
        self.game.name()
    }
}

impl Theory for Guessed {
    fn shape(&self) -> Shape {
        self.game.shape()
    }

    fn start(&self, typed: &Position, budget: &Budget) -> Result<Position> {
        self.game.start(typed, budget)
    }

    fn start_sum(&self, typed: &Position, budget: &Budget) -> Result<Option<Vec<Position>>> {
        self.game.start_sum(typed, budget)
    }

    fn shows_state(&self) -> bool {
        true
    }

    fn play(&self) -> Play {
        self.game.play()
    }

    fn labelled_moves(&self, from: &Position, budget: &Budget, sink: &mut MoveSink<'_>) -> Flow {
        self.game.labelled_moves(from, budget, sink)
    }

    fn grundy(&mut self, position: &Position, budget: &Budget) -> Result<Option<Known<Nimber>>> {
        match (self.guess.finding.of, self.guess.at(position, budget)?) {
            (Quantity::Grundy, value) if !value.is_negative() => METHOD.gives(Nimber::new(value)),
            _ => Err(Error::new(ErrorKind::NoMethod, "the conjecture gives no Grundy value here")),
        }
    }

    fn outcome(
        &mut self,
        position: &Position,
        play: Play,
        budget: &Budget,
    ) -> Result<Option<Known<Outcome>>> {
        if play == self.play {
            METHOD.gives(Outcome::losing_if(self.guess.at(position, budget)?.is_zero()))
        } else {
            Ok(None)
        }
    }

    fn moves_to(
        &mut self,
        from: &Position,
        target: &Nimber,
        list: &mut MoveList<'_>,
    ) -> Result<bool> {
        let (brief, mut seen) = (list.budget().capped(WALK), HashSet::new());
        let walk = finish(self.game.labelled_moves(from, &brief, &mut |to, label| {
            let sum = to.iter().try_fold(Int::ZERO, |sum, term| {
                self.guess.at(term, &brief).map(|value| sum ^ value)
            })?;
            if sum == *target.size() && seen.insert((to.to_vec(), label()?)) {
                list.add_labelled(to.to_vec(), label()?)?;
            }
            Ok(())
        }));
        match walk {
            Err(error) if error.kind() == ErrorKind::NoMethod => {
                Err(Error::new(ErrorKind::Time, "the moves are too many to walk through"))
            }
            walk => walk.map(|()| true),
        }
    }

    fn misere_moves(&mut self, from: &Position, list: &mut MoveList<'_>) -> Result<bool> {
        self.moves_to(from, &Nimber::ZERO, list)
    }

    fn explain(&mut self, position: &Position, budget: &Budget) -> Result<Option<Vec<String>>> {
        let formula = self.guess.finding.formula.as_deref().unwrap_or_default();
        let claim = match (self.guess.finding.of, self.guess.at(position, budget)?) {
            (Quantity::Grundy, value) => format!("gives the value {value}"),
            (_, value) => format!(
                "marks the losing positions, and {}",
                if value.is_zero() { "holds here" } else { "fails here" }
            ),
        };
        Ok(Some(vec![format!("The unproved formula `{formula}` {claim}.")]))
    }
}
