//! Running the rules: from a position to its moves.

use std::sync::Arc;

use grundy_core::{Budget, Flow};
use grundy_solve::dense::Batch;

use crate::Program;
use crate::ast::{Op, Piece, Rule, Term};
use crate::fault::{self, Fault, Run, fail};
use crate::lanes::Registers;
use crate::machine::{Machine, with_stack};
use crate::value::Value;

/// Receives moves.
pub trait Receiver {
    /// Whether it takes [batches](Receiver::many), which have no labels.
    fn takes_batches(&self) -> bool;

    /// One move. `machine` still holds the names of `rule`, for the label.
    fn one(&mut self, terms: &[Value], rule: &Rule, machine: &mut Machine<'_>) -> Run<()>;

    /// One move to `items` with one of them replaced, if it can take that unbuilt.
    fn replaced(&mut self, _items: &[Value], _place: usize, _item: u64) -> Option<Flow> {
        None
    }

    /// Moves whose terms are all lists of `width` numbers, or all bare numbers.
    fn many(&mut self, _batch: &Batch<'_>, _width: Option<usize>) -> Flow {
        Ok(())
    }
}

/// Buffers that outlive one expansion.
#[derive(Default)]
pub struct Scratch {
    stack: Vec<Value>,
    terms: Vec<Value>,
    registers: Registers,
}

impl Machine<'_> {
    /// Whether one of these `end` or `forbid` statements holds of `state`.
    pub fn any_holds(&mut self, guards: &[Rule], state: &Value) -> Run<bool> {
        let mut holds = false;
        for guard in guards {
            self.framed(guard.slots, |machine| {
                match !holds && machine.bind(&guard.pattern, state)? {
                    true => machine.clauses(&guard.clauses, &mut |_| {
                        holds = true;
                        Ok(())
                    }),
                    false => Ok(()),
                }
            })?;
        }
        Ok(holds)
    }

    /// Puts in `terms` the result of `rule`, whose names are bound.
    pub fn result(&mut self, rule: &Rule, terms: &mut Vec<Value>) -> Run<()> {
        terms.clear();
        for term in &rule.result {
            let value = self.built(&term.expr)?;
            if term.each {
                terms.extend_from_slice(value.items().map_err(|fault| fault.at(term.expr.span))?)
            } else {
                terms.push(value)
            }
        }
        terms.iter_mut().for_each(|term| self.program.normalise(term));
        Ok(())
    }

    /// Hands on the result of `rule`, whose names are bound, if it is a move.
    pub fn offer(
        &mut self,
        rule: &Rule,
        terms: &mut Vec<Value>,
        receiver: &mut dyn Receiver,
    ) -> Run<()> {
        if let Some(flow) = self.offer_unbuilt(rule, receiver) {
            return Ok(flow?);
        }
        self.result(rule, terms)?;
        if terms.iter().any(Value::holds_negative) {
            return Ok(());
        }
        for term in terms.iter() {
            self.meter.budget.spend(8 + term.weight())?;
            if self.any_holds(&self.program.statements.forbids, term)? {
                return Ok(());
            }
        }
        receiver.one(terms, rule, self)
    }

    /// The commonest move on a list, `put` of a small number, without making the list. After `None`
    /// the result is evaluated plainly, which also reports any fault.
    #[inline]
    fn offer_unbuilt(&mut self, rule: &Rule, receiver: &mut dyn Receiver) -> Option<Flow> {
        let [Term { expr, each: false }] = &rule.result[..] else { return None };
        let (Op::Builtin(builtin), [list, place, item]) = (&expr.op, &expr.args[..]) else {
            return None;
        };
        let statements = &self.program.statements;
        let is_plain =
            !statements.unordered && statements.forbids.is_empty() && receiver.takes_batches();
        let (true, "put", Op::Local(slot)) = (is_plain, builtin.name, &list.op) else {
            return None;
        };
        let (Ok(Value::Word(place @ 0..)), Ok(Value::Word(item))) =
            (self.operand(place), self.operand(item))
        else {
            return None;
        };
        let list = self.local(*slot);
        let Value::List(items, _) = list else { return None };
        match self.meter.budget.spend(16 + 4 * list.weight()) {
            Err(error) => Some(Err(error.into())),
            _ if place as usize >= items.len() || list.holds_negative() => None,
            _ if item < 0 => Some(Ok(())),
            _ => receiver.replaced(items, place as usize, item as u64),
        }
    }

    pub fn label(&mut self, rule: &Rule) -> Run<Option<String>> {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => Ok(text.clone()),
            Piece::Value(expr) => Ok(self.built(expr)?.to_position().to_string()),
        };
        rule.label.as_ref().map(|pieces| pieces.iter().map(piece).collect()).transpose()
    }

    fn expand(
        &mut self,
        state: &Value,
        scratch: &mut Scratch,
        receiver: &mut dyn Receiver,
    ) -> Run<()> {
        let (program, Scratch { terms, registers, .. }) = (self.program, scratch);
        if self.any_holds(&program.statements.ends, state)? {
            return Ok(());
        }
        for (rule, fast) in program.statements.rules.iter().zip(&program.loops) {
            self.meter.held = 0;
            self.framed(rule.slots, |machine| match fast {
                _ if !machine.bind(&rule.pattern, state)? => Ok(()),
                Some(fast) if receiver.takes_batches() => machine
                    .clauses(&rule.clauses[..fast.clause], &mut |machine| {
                        fast.run(rule, machine, registers, terms, receiver)
                    }),
                _ => machine
                    .clauses(&rule.clauses, &mut |machine| machine.offer(rule, terms, receiver)),
            })?;
        }
        Ok(())
    }
}

impl Program {
    /// Sorts a position's outer list, if the game is `unordered`.
    #[inline]
    pub(crate) fn normalise(&self, state: &mut Value) {
        if let (true, Value::List(items, _)) = (self.statements.unordered, state)
            && !items.is_sorted()
        {
            Arc::make_mut(items).sort_unstable();
        }
    }

    /// The halt for a fault that arose while `doing` something with `state`.
    pub(crate) fn halt(&self, fault: Fault, doing: &str, state: &Value) -> grundy_core::Halt {
        fault::render(fault, &[&self.source], |mixes_shapes| {
            let advice = match (mixes_shapes, state.is_list()) {
                (false, _) => "",
                (true, false) => "; if positions are lists, type each in brackets, as in [3,1,2]",
                (true, true) => {
                    "; if positions are numbers, type them without brackets, as in 3 1 2"
                }
            };
            let shown = if state.weight() > 100_000 {
                state.describe()
            } else {
                state.to_position().brief()
            };
            format!("\nwhile {doing} {shown}{advice}")
        })
    }

    /// Hands `receiver` the moves from `state`, in the order of the rules and their loops.
    pub(crate) fn expand(
        &self,
        state: &Value,
        scratch: &mut Scratch,
        budget: &Budget,
        receiver: &mut dyn Receiver,
    ) -> Flow {
        let mut machine = Machine::new(self, budget);
        machine.stack = std::mem::take(&mut scratch.stack);
        let result = with_stack(|| machine.expand(state, scratch, receiver));
        scratch.stack = machine.stack;
        result.map_err(|fault| self.halt(fault, "finding the moves from", state))
    }

    /// The positions that a typed one stands for.
    pub(crate) fn begin(&self, typed: &Value, budget: &Budget) -> Run<Vec<Value>> {
        let mut terms = vec![typed.clone()];
        self.normalise(&mut terms[0]);
        let Some(start) = &self.statements.start else { return Ok(terms) };
        Machine::new(self, budget).framed(start.slots, |machine| {
            match machine.bind(&start.pattern, &terms[0])? {
                true => machine.result(start, &mut terms),
                false => {
                    fail(start.span, "the typed position does not match the pattern of `start`")
                }
            }
        })?;
        Ok(terms)
    }
}
