//! The plain evaluator. It defines what a program means, and faster paths are tested against it.

use grundy_core::{Budget, Int};

use crate::ast::{Clause, Expr, Op, Pattern};
use crate::fault::{Cause, Fault, Run};
use crate::operators;
use crate::program::Program;
use crate::value::{Meter, Value};

/// What a call is charged for its stack, in values, and how many calls may nest.
const CALL_WEIGHT: usize = 32;
const MOST_CALLS: usize = 200_000;

/// Runs `work` with enough stack for one statement, taking more from the heap if need be.
#[inline]
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(1 << 20, 8 << 20, work)
}

pub struct Machine<'a> {
    pub program: &'a Program,
    pub meter: Meter<'a>,
    /// The frames of the statement and of the calls under way, and arguments between them.
    pub stack: Vec<Value>,
    base: usize,
    calls: usize,
}

/// Is run for each way in which some clauses hold.
pub type Body<'a, 'b> = dyn FnMut(&mut Machine<'a>) -> Run<()> + 'b;

impl<'a> Machine<'a> {
    pub fn new(program: &'a Program, budget: &'a Budget) -> Machine<'a> {
        Machine { program, meter: Meter { budget, held: 0 }, stack: Vec::new(), base: 0, calls: 0 }
    }

    /// Runs `work` in a new frame.
    #[inline]
    pub fn framed<T>(&mut self, slots: usize, work: impl FnOnce(&mut Self) -> Run<T>) -> Run<T> {
        let (outer, base) = (self.base, self.stack.len());
        self.stack.resize(base + slots, Value::Word(0));
        self.base = base;
        let result = work(self);
        self.stack.truncate(base);
        self.base = outer;
        result
    }

    /// Whether `value` matches; if so, the pattern's names are bound.
    #[inline]
    pub fn bind(&mut self, pattern: &Pattern, value: &Value) -> Run<bool> {
        match pattern {
            Pattern::Any => {}
            Pattern::Name { slot, .. } => self.stack[self.base + slot] = value.clone(),
            Pattern::Number(number) => return Ok(!value.is_list() && value == number),
            Pattern::List(patterns, rest) => return self.bind_list(patterns, *rest, value),
        }
        Ok(true)
    }

    fn bind_list(&mut self, patterns: &[Pattern], rest: Option<usize>, value: &Value) -> Run<bool> {
        let count = patterns.len() as i64;
        if !value.is_list()
            || if rest.is_some() { value.len()? < count - 1 } else { value.len()? != count }
        {
            return Ok(false);
        }
        for (at, pattern) in (0..).zip(patterns) {
            let item = match rest.map(|rest| rest as i64) {
                Some(rest) if at == rest => operators::slice(
                    value,
                    &Value::Word(at),
                    &(value.len()? - (count - 1 - at)).into(),
                    &mut self.meter,
                )?,
                Some(rest) if at > rest => operators::index(value, &Value::Word(at - count))?,
                _ => operators::index(value, &Value::Word(at))?,
            };
            if !self.bind(pattern, &item)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn clauses(&mut self, clauses: &[Clause], body: &mut Body<'a, '_>) -> Run<()> {
        for (index, clause) in clauses.iter().enumerate() {
            let value = self.operand(clause.expr())?;
            match clause {
                Clause::If(_) if value.is_true() => {}
                Clause::Let(pattern, _) if self.bind(pattern, &value)? => {}
                Clause::For(pattern, items) => {
                    return self
                        .repeat(pattern, &value, &clauses[index + 1..], body)
                        .map_err(|fault| fault.at(items.span));
                }
                _ => return Ok(()),
            }
        }
        body(self)
    }

    /// Runs `clauses` for each of `items` that matches.
    pub fn repeat(
        &mut self,
        pattern: &Pattern,
        items: &Value,
        clauses: &[Clause],
        body: &mut Body<'a, '_>,
    ) -> Run<()> {
        let held = self.meter.held;
        let mut step = |item: &Value| {
            self.meter.held = held;
            self.meter.budget.spend(16)?;
            if self.bind(pattern, item)? { self.clauses(clauses, body) } else { Ok(()) }
        };
        let Value::Range(range) = items else { return items.items()?.iter().try_for_each(step) };
        let small = |number: &Int| {
            number.to_i64().and_then(|number| i32::try_from(number).ok()).map(i64::from)
        };
        if let (Some(first), Some(by), Some(len)) =
            (small(&range.first), small(&range.step), small(&range.len))
        {
            return (0..len).try_for_each(|index| step(&Value::Word(first + by * index)));
        }
        let (mut item, mut left): (Int, Int) = (range.first.clone(), range.len.clone());
        while !left.is_zero() {
            step(&item.clone().into())?;
            (item, left) = (item + &range.step, left - 1);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn local(&self, slot: usize) -> &Value {
        &self.stack[self.base + slot]
    }

    /// [`eval`](Machine::eval), with no call for the commonest leaves.
    #[inline(always)]
    pub fn operand(&mut self, expr: &Expr) -> Run<Value> {
        match &expr.op {
            Op::Local(slot) => Ok(self.local(*slot).clone()),
            Op::Const(Value::Word(n)) => Ok(Value::Word(*n)),
            _ => self.eval(expr),
        }
    }

    /// The value of `expr`, with no range left unbuilt.
    #[inline]
    pub fn built(&mut self, expr: &Expr) -> Run<Value> {
        let value = self.operand(expr)?;
        self.meter.build(value).map_err(|fault| fault.at(expr.span))
    }

    pub fn eval(&mut self, expr: &Expr) -> Run<Value> {
        let result = match (&expr.op, &expr.args[..]) {
            (Op::Arith(op), [a, b]) => match (self.operand(a)?, self.operand(b)?) {
                (Value::Word(a), Value::Word(b)) if op.on_words(a, b).is_some() => {
                    return Ok(Value::Word(op.on_words(a, b).unwrap_or(0)));
                }
                (a, b) => op.apply(a, b, &mut self.meter),
            },
            (Op::Compare(chain), [first, others @ ..]) => {
                let mut a = self.operand(first)?;
                for (cmp, other) in chain.iter().zip(others) {
                    let b = self.operand(other)?;
                    let quick = if let (Value::Word(a), Value::Word(b)) = (&a, &b) {
                        cmp.on(a, b)
                    } else {
                        None
                    };
                    if !quick.map_or_else(
                        || cmp.apply(&a, &b, &mut self.meter).map_err(|fault| fault.at(expr.span)),
                        Ok,
                    )? {
                        return Ok(false.into());
                    }
                    a = b;
                }
                return Ok(true.into());
            }
            (Op::Not, [a]) => return Ok((!self.operand(a)?.is_true()).into()),
            (Op::And, [a, b]) => {
                return Ok((self.operand(a)?.is_true() && self.operand(b)?.is_true()).into());
            }
            (Op::Or, [a, b]) => {
                return Ok((self.operand(a)?.is_true() || self.operand(b)?.is_true()).into());
            }
            (Op::If, [condition, a, b]) => {
                return if self.operand(condition)?.is_true() {
                    self.operand(a)
                } else {
                    self.operand(b)
                };
            }
            (Op::Index, [Expr { op: Op::Local(slot), .. }, index]) => {
                let index = self.operand(index)?;
                match (self.local(*slot), &index) {
                    (Value::List(items, _), &Value::Word(at))
                        if (at as u64) < items.len() as u64 =>
                    {
                        return Ok(items[at as usize].clone());
                    }
                    (list, index) => operators::index(list, index),
                }
            }
            (Op::Index, [list, index]) => {
                operators::index(&self.operand(list)?, &self.operand(index)?)
            }
            _ => self.compound(expr),
        };
        result.map_err(|fault| fault.at(expr.span))
    }

    #[inline(never)]
    fn compound(&mut self, expr: &Expr) -> Run<Value> {
        match (&expr.op, &expr.args[..]) {
            (Op::Const(value), _) => Ok(value.clone()),
            (Op::Local(_), _) => self.operand(expr),
            (Op::Global(index), _) => self.program.constants[*index]
                .clone()
                .ok_or_else(|| Fault(Box::new(Cause::Needs(*index)))),
            (Op::Closed(cache), [inner]) => match cache.get() {
                Some(value) => Ok(value.clone()),
                None => self.eval(inner).map(|value| cache.get_or_init(|| value).clone()),
            },
            (Op::Range, [first, last, step]) => operators::range(
                self.operand(first)?.int()?,
                self.operand(last)?.int()?,
                self.operand(step)?.int()?,
            ),
            (Op::Slice, [list, start, end]) => operators::slice(
                &self.operand(list)?,
                &self.operand(start)?,
                &self.operand(end)?,
                &mut self.meter,
            ),
            (Op::Comprehension(clauses), [item]) => {
                let (mut items, mut weight, held) = (Vec::new(), 0, self.meter.held);
                self.clauses(clauses, &mut |machine| {
                    machine.meter.held += weight;
                    let item = machine.built(item)?;
                    weight += item.weight();
                    items.push(item);
                    machine.meter.room(1)
                })?;
                self.meter.held = held;
                self.meter.list(items)
            }
            (op, args) => {
                let first = self.stack.len();
                let result = self.with_arguments(op, args, first);
                self.stack.truncate(first);
                result
            }
        }
    }

    /// A list or a call, whose arguments go on the stack from `first`.
    fn with_arguments(&mut self, op: &Op, args: &[Expr], first: usize) -> Run<Value> {
        let lazy = matches!(op, Op::Function(_))
            || matches!(op, Op::Builtin(builtin) if builtin.keeps_ranges);
        for arg in args {
            let value = if lazy { self.operand(arg) } else { self.built(arg) }?;
            self.stack.push(value);
        }
        match op {
            Op::Builtin(builtin) => {
                self.meter.budget.spend(8 + self.stack[first].weight())?;
                (builtin.run)(&self.stack[first..], &mut self.meter)
                    .map_err(|fault| builtin.blame(fault))
            }
            Op::Function(index) => self.call(*index, first),
            _ => self.meter.list(self.stack.drain(first..).collect::<std::sync::Arc<[_]>>()),
        }
    }

    fn call(&mut self, index: usize, first: usize) -> Run<Value> {
        let (function, held) = (&self.program.statements.definitions[index], self.meter.held);
        if self.calls == MOST_CALLS {
            return Err(Fault::out_of_reach(
                "calls nest deeper than 200,000, which no --memory-limit raises; does this recursion end?",
            ));
        }
        self.meter.held += CALL_WEIGHT + function.slots;
        self.meter.room(0)?;
        self.meter.budget.spend(32)?;
        self.calls += 1;
        let result = self.framed(function.slots, |machine| {
            for (at, pattern) in function.parameters.iter().flatten().enumerate() {
                let argument = machine.stack[first + at].clone();
                if !machine.bind(pattern, &argument)? {
                    return Err(Fault::new(format!(
                        "argument {} of `{}` does not match its pattern: it is {}",
                        at + 1,
                        function.name,
                        argument.describe()
                    )));
                }
            }
            with_stack(|| machine.operand(function.body.as_ref().expect("a function has a body")))
        });
        self.calls -= 1;
        self.meter.held = held + result.as_ref().map_or(0, |value| value.weight() - 1);
        result
    }
}
