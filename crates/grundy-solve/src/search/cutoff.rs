//! Asking "is the value v?" instead of "what is the value?".
//!
//! A position has value v when no option has value v and it has no smaller value itself. One
//! option of value v settles the question, so most options are never evaluated. Of an option that
//! is a sum, the smaller terms are evaluated, and the largest is asked for the one value that would
//! make the total v. This is Lemoine and Viennot's search on couples of a position and a nimber.

use grundy_core::{Budget, Halt, Lease, Result, finish};

use super::memo::{Entry, Node};
use super::{Expand, Search};

/// Values from here on are found by a full mex, since ruling out each smaller one would cost more.
const LARGEST_ASKED: u32 = 31;

/// The question whether `node` has value `value`, given that it has no smaller one.
struct Frame {
    node: Node,
    value: u32,
    /// Where this frame's undecided options start in `Stack::options`.
    base: usize,
}

#[derive(Default)]
struct Stack {
    frames: Vec<Frame>,
    /// Undecided options, as ranges of `terms`; each frame's next one is its last.
    options: Vec<(usize, usize)>,
    /// The terms of those options, the largest last.
    terms: Vec<Node>,
    /// The length of `terms` before each frame.
    floors: Vec<usize>,
    lease: Lease,
}

/// What is known of whether a sum has some value.
enum Verdict {
    Known(bool),
    /// This position must be asked about this value first.
    Ask(Node, u32),
    /// This position needs its full mex first.
    Evaluate(Node),
}

impl Search {
    /// Whether a position has value `value`. With 0, this asks if the player to move loses.
    pub fn has_value(
        &mut self,
        game: &dyn Expand,
        key: &[u8],
        value: u32,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let root = self.memo.intern(key, budget)?;
        let mut stack = Stack::default();
        let result = self.decide(game, root, value, &mut stack, budget);
        stack.frames.iter().for_each(|frame| self.memo.release(frame.node));
        result
    }

    fn decide(
        &mut self,
        game: &dyn Expand,
        root: Node,
        value: u32,
        stack: &mut Stack,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        loop {
            let verdict = match stack.frames.last() {
                None => self.verdict(&[root], value),
                Some(frame) if stack.options.len() == frame.base => {
                    self.close(stack, true);
                    continue;
                }
                Some(frame) => {
                    let (start, end) = stack.options[stack.options.len() - 1];
                    self.verdict(&stack.terms[start..end], frame.value)
                }
            };
            match verdict {
                Verdict::Known(answer) if stack.frames.is_empty() => return Ok(Some(answer)),
                Verdict::Known(true) => self.close(stack, false),
                Verdict::Known(false) => drop(stack.options.pop()),
                Verdict::Ask(node, _) | Verdict::Evaluate(node)
                    if self.memo.entry(node) == Entry::BUSY =>
                {
                    return Ok(None);
                }
                Verdict::Ask(node, value) => self.open(game, node, value, stack, budget)?,
                Verdict::Evaluate(node) => {
                    let key = self.memo.key(node).to_vec();
                    if self.grundy(game, &key, budget)?.is_none() {
                        return Ok(None);
                    }
                }
            }
        }
    }

    fn verdict(&self, terms: &[Node], mut value: u32) -> Verdict {
        let Some((&largest, smaller)) = terms.split_last() else {
            return Verdict::Known(value == 0);
        };
        let next_question = |node: Node| {
            let open =
                (0..=LARGEST_ASKED).find(|&value| self.memo.has_value(node, value).is_none());
            open.map_or(Verdict::Evaluate(node), |value| Verdict::Ask(node, value))
        };
        for &term in smaller {
            let Some(known) = self.memo.entry(term).value() else { return next_question(term) };
            value ^= known;
        }
        match self.memo.entry(largest).value() {
            Some(known) => Verdict::Known(known == value),
            None if value > LARGEST_ASKED => Verdict::Evaluate(largest),
            None => self
                .memo
                .has_value(largest, value)
                .map_or_else(|| next_question(largest), Verdict::Known),
        }
    }

    /// Expands `node`, and stops at the first option that is already known to have `value`.
    fn open(
        &mut self,
        game: &dyn Expand,
        node: Node,
        value: u32,
        stack: &mut Stack,
        budget: &Budget,
    ) -> Result<()> {
        let base = stack.options.len();
        stack.frames.push(Frame { node, value, base });
        stack.floors.push(stack.terms.len());
        self.begin(node, budget)?;
        let key = std::mem::take(&mut self.key);
        let mut refuted = false;
        finish(game.expand(&key, budget, &mut |terms| {
            let start = stack.terms.len();
            for term in terms.iter() {
                stack.terms.push(self.memo.intern(term, budget)?);
            }
            stack.terms[start..].sort_unstable_by(|&a, &b| self.memo.compare(a, b));
            match self.verdict(&stack.terms[start..], value) {
                Verdict::Known(found) => {
                    stack.terms.truncate(start);
                    refuted = found;
                }
                _ => stack.options.push((start, stack.terms.len())),
            }
            let bytes = 32 * stack.frames.len() + 16 * stack.options.len() + 4 * stack.terms.len();
            stack.lease.cover(budget, 2 * bytes)?;
            if refuted { Err(Halt::Enough) } else { Ok(()) }
        }))?;
        self.key = key;
        if refuted {
            self.close(stack, false);
        } else {
            // The option whose largest term is least is the cheapest to decide, so it goes first.
            let largest = |&(_, end): &(usize, usize)| stack.terms[end - 1];
            stack.options[base..]
                .sort_unstable_by(|a, b| self.memo.compare(largest(b), largest(a)));
        }
        Ok(())
    }

    /// Records the answer to the top frame's question, and drops the frame.
    fn close(&mut self, stack: &mut Stack, answer: bool) {
        let (Some(frame), Some(floor)) = (stack.frames.pop(), stack.floors.pop()) else { return };
        stack.options.truncate(frame.base);
        stack.terms.truncate(floor);
        if answer {
            self.memo.set(frame.node, Entry(frame.value));
        } else {
            self.memo.release(frame.node);
            self.memo.exclude(frame.node, frame.value);
        }
    }
}
