//! Looking at moves that are too many, or too long, to build: a long loop visits only chosen items,
//! and a long `each` stays as it was written.

use grundy_core::{Budget, Flow, Int, Position, Result, finish};
use grundy_solve::Labeller;

use crate::Program;
use crate::ast::{Arith, Clause, Expr, Op, Rule, Term};
use crate::fault::{Run, fail};
use crate::machine::{Machine, with_stack};
use crate::value::{Range, Value};

/// An `each` of more terms than this is not built.
const MOST_BUILT: i64 = 10_000;

/// Some terms of a sum.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Stretch {
    /// One position.
    One(Position),
    /// One position, many times.
    Copies(Position, Int),
    /// Many heaps: the first, the step between them, and how many.
    Heaps(Int, Int, Int),
}

/// Chooses which items of a range a loop visits; `None` for all. Items outside it are dropped.
pub type Narrow<'a> = dyn FnMut(&Range) -> Option<Vec<Int>> + 'a;

/// Receives what a move leaves, the item of its last loop over a range, and the means to label it.
pub type StretchSink<'a> = dyn FnMut(&[Stretch], Option<&Int>, &mut Labeller<'_>) -> Flow + 'a;

struct Walk<'a, 'b> {
    state: &'a Value,
    narrow: &'a mut Narrow<'b>,
    sink: &'a mut StretchSink<'b>,
}

impl Walk<'_, '_> {
    fn clauses(
        &mut self,
        machine: &mut Machine<'_>,
        rule: &Rule,
        from: usize,
        item: Option<&Int>,
    ) -> Run<()> {
        let rest = &rule.clauses[from..];
        let plain = rest.iter().take_while(|clause| !matches!(clause, Clause::For(..))).count();
        machine.clauses(&rest[..plain], &mut |machine| {
            let Some(Clause::For(pattern, source)) = rest.get(plain) else {
                return self.offer(machine, rule, item);
            };
            let (items, next) = (machine.eval(source)?, from + plain + 1);
            let Value::Range(range) = &items else {
                return machine.repeat(pattern, &items, &[], &mut |machine| {
                    self.clauses(machine, rule, next, item)
                });
            };
            let places: Box<dyn Iterator<Item = Int>> = match (self.narrow)(range) {
                Some(chosen) => Box::new(places(range, &chosen).into_iter()),
                None => Box::new(Int::ZERO.up_to(&(&range.len - 1))),
            };
            let held = machine.meter.held;
            for value in places.map(|place| range.get(&place)) {
                machine.meter.held = held;
                machine.meter.budget.spend(16)?;
                if machine.bind(pattern, &value)? {
                    self.clauses(machine, rule, next, Some(&value.int()?))?;
                }
            }
            Ok(())
        })
    }

    fn offer(&mut self, machine: &mut Machine<'_>, rule: &Rule, item: Option<&Int>) -> Run<()> {
        let Some(stretches) = machine.stretches(rule, true)? else { return Ok(()) };
        let mut label = || {
            machine.label(rule).or_else(|fault| {
                finish(Err(machine.program.halt(fault, "labelling a move from", self.state)))
                    .map(|()| None)
            })
        };
        Ok((self.sink)(&stretches, item, &mut label)?)
    }
}

/// Where in `range` these items are, ascending.
fn places(range: &Range, items: &[Int]) -> std::collections::BTreeSet<Int> {
    let offsets = items.iter().map(|item| item - &range.first);
    offsets
        .filter(|offset| (offset % &range.step).is_zero())
        .map(|offset| offset / &range.step)
        .filter(|place| !place.is_negative() && *place < range.len)
        .collect()
}

impl Machine<'_> {
    /// The items of a term, and how often they are repeated.
    fn repeated(&mut self, term: &Term) -> Run<(Value, Int)> {
        if !term.each {
            return Ok((Value::list([self.built(&term.expr)?].into()), Int::ONE));
        }
        if let (Op::Arith(Arith::Mul), [a, b]) =
            (&term.expr.opened().op, &term.expr.opened().args[..])
        {
            let (a, b) = (self.built(a)?, self.built(b)?);
            let (list, times) = if a.is_list() { (a, b) } else { (b, a) };
            if let Some(times) = times.int().ok().filter(|times| *times > MOST_BUILT) {
                return Ok((list, times));
            }
        }
        Ok((self.eval(&term.expr)?, Int::ONE))
    }

    /// The result of `rule`, whose names are bound; `None` if it should be a move and is not.
    fn stretches(&mut self, rule: &Rule, is_move: bool) -> Run<Option<Vec<Stretch>>> {
        let (mut stretches, forbids) = (Vec::new(), &self.program.statements.forbids);
        for term in &rule.result {
            let (items, times) = self.repeated(term)?;
            if let Value::Range(range) = &items
                && range.len > MOST_BUILT
                && (forbids.is_empty() || !is_move)
            {
                if is_move
                    && (range.first.is_negative() || range.get(&(&range.len - 1)).holds_negative())
                {
                    return Ok(None);
                }
                stretches.push(Stretch::Heaps(
                    range.first.clone(),
                    range.step.clone(),
                    range.len.clone(),
                ));
                continue;
            }
            let items = self.meter.build(items).map_err(|fault| fault.at(term.expr.span))?;
            for mut item in items.items().map_err(|fault| fault.at(term.expr.span))?.iter().cloned()
            {
                self.meter.budget.spend(24 + 2 * item.weight())?;
                self.program.normalise(&mut item);
                if is_move && (item.holds_negative() || self.any_holds(forbids, &item)?) {
                    return Ok(None);
                }
                let item = item.to_position();
                stretches.push(if times == 1 {
                    Stretch::One(item)
                } else {
                    Stretch::Copies(item, times.clone())
                });
            }
        }
        Ok(Some(stretches))
    }
}

impl Program {
    /// Hands `sink` the moves from a position that `narrow` leaves, in order.
    pub fn walk<'a>(
        &self,
        from: &Position,
        budget: &Budget,
        narrow: &mut Narrow<'a>,
        sink: &mut StretchSink<'a>,
    ) -> Result<()> {
        let (state, mut machine) = (&Value::from(from), Machine::new(self, budget));
        let mut walk = Walk { state, narrow, sink };
        let result = with_stack(|| {
            budget.spend(64)?;
            if machine.any_holds(&self.statements.ends, state)? {
                return Ok(());
            }
            self.statements.rules.iter().try_for_each(|rule| {
                machine.framed(rule.slots, |machine| match machine.bind(&rule.pattern, state)? {
                    true => walk.clauses(machine, rule, 0, None),
                    false => Ok(()),
                })
            })
        });
        finish(result.map_err(|fault| self.halt(fault, "finding the moves from", state)))
    }

    /// What a typed position stands for.
    pub fn start(&self, typed: &Position, budget: &Budget) -> Result<Vec<Stretch>> {
        let (mut value, mut stretches) = (Value::from(typed), None);
        self.normalise(&mut value);
        let Some(start) = &self.statements.start else {
            return Ok(vec![Stretch::One(value.to_position())]);
        };
        let result = Machine::new(self, budget).framed(start.slots, |machine| {
            if !machine.bind(&start.pattern, &value)? {
                return fail(
                    start.span,
                    "the typed position does not match the pattern of `start`",
                );
            }
            machine.stretches(start, false).map(|found| stretches = found)
        });
        finish(result.map_err(|fault| self.halt(fault, "starting from", &value)))?;
        Ok(stretches.unwrap_or_default())
    }

    /// The products that moves give to `each`.
    pub(crate) fn repeated_terms(&self) -> impl Iterator<Item = &Expr> {
        let terms =
            self.statements.rules.iter().flat_map(|rule| &rule.result).filter(|term| term.each);
        terms.map(|term| term.expr.opened()).filter(|expr| matches!(expr.op, Op::Arith(Arith::Mul)))
    }

    /// Whether some move leaves an `each` of a repeated list.
    pub fn repeats(&self) -> bool {
        self.repeated_terms().next().is_some()
    }

    /// The same rules, whose walks leave the items of a position where the moves put them.
    pub fn in_typed_order(mut self) -> Program {
        self.statements.unordered = false;
        self
    }
}
