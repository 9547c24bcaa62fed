//! A sum of games as one game, for when the values of its parts do not decide it.

use std::cell::RefCell;

use grundy_core::{Budget, Flow, Halt, Play, Position, Result, finish};

use super::memo::{Entry, Memo};
use super::{Expand, Terms};

/// The key of the position after the last move of misère play. No sum has it, because it is shorter
/// than any part's.
const OVER: [u8; 1] = [0];

/// The sum of any positions of some games, under normal play.
///
/// Misère play is normal play with one more move, from a finished sum to nothing: whoever is stuck
/// makes it and wins. A key lists the parts in sorted order, each after its game and its length,
/// and leaves out those with no move, so that sums which play alike share a key.
pub struct WholeSum<'a> {
    games: Vec<&'a dyn Expand>,
    play: Play,
    /// Whether each part met so far has a move.
    alive: RefCell<Memo>,
}

impl<'a> WholeSum<'a> {
    /// Sums of positions of `games`, under `play`.
    pub fn new(games: Vec<&'a dyn Expand>, play: Play) -> WholeSum<'a> {
        WholeSum { games, play, alive: RefCell::default() }
    }

    /// The key of a sum whose parts are each the index of a game and a position in it.
    pub fn key<'p>(
        &self,
        parts: impl Iterator<Item = (usize, &'p Position)>,
        budget: &Budget,
    ) -> Result<Vec<u8>> {
        let mut tagged = Terms::default();
        for (game, position) in parts {
            self.add_part(&mut tagged, game, &super::key_of(position), budget)?;
        }
        let mut parts: Vec<_> = tagged.iter().collect();
        parts.sort_unstable();
        Ok(parts.concat())
    }

    fn add_part(&self, parts: &mut Terms, game: usize, key: &[u8], budget: &Budget) -> Result<()> {
        parts.push_with(|part| {
            Position::pack_word(game as u64, part);
            Position::pack_word(key.len() as u64, part);
            part.extend_from_slice(key);
        });
        let mut alive = self.alive.borrow_mut();
        let node = alive.intern(parts.last(), budget)?;
        if alive.entry(node) == Entry::UNKNOWN {
            let mut moves = 0;
            finish(self.games[game].expand(key, budget, &mut |_| {
                moves = 1;
                Err(Halt::Enough)
            }))?;
            alive.set(node, Entry(moves));
        }
        if alive.entry(node) == Entry(0) {
            parts.pop();
        }
        Ok(())
    }
}

/// Splits a key into its parts: the bytes of each, its game, and its own key.
fn parts(mut key: &[u8]) -> impl Iterator<Item = (&[u8], usize, &[u8])> {
    std::iter::from_fn(move || {
        let mut rest = Some(key).filter(|key| !key.is_empty())?;
        let game = Position::unpack_word(&mut rest) as usize;
        let len = Position::unpack_word(&mut rest) as usize;
        let whole;
        (whole, key) = key.split_at(key.len() - rest.len() + len);
        Some((whole, game, &rest[..len]))
    })
}

impl Expand for WholeSum<'_> {
    fn expand(&self, key: &[u8], budget: &Budget, sink: &mut dyn FnMut(&Terms) -> Flow) -> Flow {
        let (mut fresh, mut result) = (Terms::default(), Terms::default());
        if key == OVER {
            return Ok(());
        }
        if key.is_empty() && self.play == Play::Misere {
            result.push_with(|key| key.extend(OVER));
            return sink(&result);
        }
        let parts: Vec<_> = parts(key).collect();
        for (index, &(whole, game, own)) in parts.iter().enumerate() {
            if index > 0 && parts[index - 1].0 == whole {
                continue;
            }
            self.games[game].expand(own, budget, &mut |terms| {
                budget.spend(key.len())?;
                fresh.clear();
                terms.iter().try_for_each(|term| self.add_part(&mut fresh, game, term, budget))?;
                fresh.sort();
                result.clear();
                result.push_with(|key| {
                    let mut fresh = fresh.iter().peekable();
                    for (other, ..) in parts[..index].iter().chain(&parts[index + 1..]) {
                        while let Some(smaller) = fresh.next_if(|part| part < other) {
                            key.extend_from_slice(smaller);
                        }
                        key.extend_from_slice(other);
                    }
                    fresh.for_each(|part| key.extend_from_slice(part));
                });
                sink(&result)
            })?;
        }
        Ok(())
    }
}
