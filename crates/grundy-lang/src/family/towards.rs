//! Finding, among the moves of a huge heap of a family, those that leave certain heaps.
//!
//! In a family, each heap that a move leaves is its long loop's item, or minus that item, plus a
//! constant. So two items show which item leaves any wanted heap, and the rest need no visit.

use std::collections::BTreeSet;

use grundy_core::{Budget, Flow, Int};

use crate::Program;
use crate::ast::{Clause, Rule};
use crate::fault::Run;
use crate::machine::{Machine, with_stack};
use crate::moves::Receiver;
use crate::value::{Range, Value};

struct Towards<'a> {
    rule: &'a Rule,
    heaps: &'a [Int],
    receiver: &'a mut dyn Receiver,
}

impl Towards<'_> {
    fn clauses(&mut self, machine: &mut Machine<'_>, from: usize) -> Run<()> {
        let rule = self.rule;
        let next = (from..rule.clauses.len())
            .find(|&index| matches!(rule.clauses[index], Clause::For(..)));
        machine.clauses(&rule.clauses[from..next.unwrap_or(rule.clauses.len())], &mut |machine| {
            let Some((index, Clause::For(pattern, source))) =
                next.map(|index| (index, &rule.clauses[index]))
            else {
                return machine.offer(rule, &mut Vec::new(), self.receiver);
            };
            let mut items = machine.eval(source)?;
            if let Value::Range(range) = &items
                && let Some(chosen) = self.choose(machine, index, range)
            {
                items = Value::list(chosen.iter().map(|index| range.get(index)).collect());
            }
            machine.repeat(pattern, &items, &[], &mut |machine| self.clauses(machine, index + 1))
        })
    }

    /// The places in `range` at which the first term is a wanted heap, if it moves by 1 with each.
    fn choose(
        &self,
        machine: &mut Machine<'_>,
        index: usize,
        range: &Range,
    ) -> Option<BTreeSet<Int>> {
        let (rule, unconditional) = (self.rule, |clause: &Clause| !matches!(clause, Clause::If(_)));
        // The family's proof shows that terms are linear only in a loop that it did not unroll.
        (range.len > super::symbolic::MOST_BRANCHES as i64).then_some(())?;
        let mut first_term = |place: i64| {
            for (at, clause) in rule
                .clauses
                .iter()
                .enumerate()
                .skip(index)
                .filter(|(_, clause)| unconditional(clause))
            {
                match clause {
                    Clause::For(pattern, _) if at == index => {
                        machine.bind(pattern, &range.get(&place.into())).ok()?
                    }
                    Clause::Let(pattern, value) => {
                        machine.eval(value).and_then(|value| machine.bind(pattern, &value)).ok()?
                    }
                    _ => return None,
                };
            }
            machine.eval(&rule.result[0].expr).and_then(|term| term.int()).ok()
        };
        let [start, second, third] = [first_term(0)?, first_term(1)?, first_term(2)?];
        let step =
            Some(&second - &start).filter(|step| step.abs() == 1 && third == second + step)?;
        Some(
            self.heaps
                .iter()
                .map(|heap| (heap - &start) * &step)
                .filter(|place| !place.is_negative() && *place < range.len)
                .collect(),
        )
    }
}

impl Program {
    /// For rules of a family, hands `receiver` at least those moves from `state` whose first term is
    /// one of `heaps`, in order.
    pub(crate) fn expand_towards(
        &self,
        state: &Value,
        heaps: &[Int],
        budget: &Budget,
        receiver: &mut dyn Receiver,
    ) -> Flow {
        let run = |rule: &Rule| {
            Machine::new(self, budget).framed(rule.slots, |machine| {
                match machine.bind(&rule.pattern, state)? {
                    true => Towards { rule, heaps, receiver }.clauses(machine, 0),
                    false => Ok(()),
                }
            })
        };
        with_stack(|| self.statements.rules.iter().try_for_each(run))
            .map_err(|fault| self.halt(fault, "finding the moves from", state))
    }
}
