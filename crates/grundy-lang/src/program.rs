//! A program that has been read, checked, and given its params.

use std::collections::{BTreeMap, BTreeSet};

use grundy_core::text::{abridged, clean, nearest};
use grundy_core::{Budget, Error, Int, Position, Result, Shape};

use crate::ast::{Expr, Op, Pattern, Rule, Statements};
use crate::fault::{self, Cause, Fault, Run, Source, fail};
use crate::lanes::Loop;
use crate::lexer;
use crate::machine::Machine;
use crate::resolve::{self, Names};
use crate::value::Value;

/// The most bytes that rules may have.
pub const MAX_SOURCE: usize = 10_000_000;

/// Rules, ready to run. The default has none, and gives formulas only the built-in functions.
#[derive(Default)]
pub struct Program {
    pub(crate) source: Source,
    pub(crate) statements: Statements,
    pub(crate) names: Names,
    /// The value of each definition that is not a function.
    pub(crate) constants: Vec<Option<Value>>,
    /// For each rule, its innermost loop, if that can run in lanes.
    pub(crate) loops: Vec<Option<Loop>>,
    /// What would otherwise need a look at every rule, for every position.
    splits: bool,
    shape: Option<Shape>,
    only_repeat: BTreeSet<String>,
}

impl Program {
    /// Reads `text`, which errors call `name`. A param that `params` lacks takes its default.
    pub fn new(
        name: &str,
        text: &str,
        params: &[(String, Position)],
        budget: &Budget,
    ) -> Result<Program> {
        if text.len() > MAX_SOURCE {
            return Err(Error::input(format!("{name} is longer than 10 MB, which is the limit")));
        }
        let source = Source { name: name.to_owned(), text: clean(text).into_owned(), offset: 0 };
        let mut program = Program { source, ..Program::default() };
        program
            .load(params, budget)
            .map_err(|fault| fault::to_error(fault, &[&program.source], |_| String::new()))?;
        Ok(program)
    }

    /// The names of the params.
    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.statements
            .definitions
            .iter()
            .filter(|definition| definition.is_param)
            .map(|definition| &definition.name[..])
    }

    /// The value of each param.
    pub fn settings(&self) -> Vec<(String, Position)> {
        let value = |name: &str| {
            let value = self.constants[self.names[name].0].as_ref()?;
            (!matches!(value, Value::Range(_))).then(|| (name.to_owned(), value.to_position()))
        };
        self.params().filter_map(value).collect()
    }

    /// The same rules with other values for their params.
    pub fn with(&self, params: &[(String, Position)], budget: &Budget) -> Result<Program> {
        budget.spend(256 * self.source.text.len())?;
        Program::new(&self.source.name, &self.source.text, params, budget)
    }

    /// Whether this is a game, rather than the default.
    pub fn has_rules(&self) -> bool {
        !self.statements.rules.is_empty()
    }

    /// Whether this is a game whose typed positions are its own.
    pub fn is_typed_as_is(&self) -> bool {
        self.has_rules() && self.statements.start.is_none()
    }

    /// Whether positions are kept sorted.
    pub fn is_unordered(&self) -> bool {
        self.statements.unordered
    }

    /// The sizes of the numbers that the rules spell out, or have so far computed as constants.
    pub fn constants(&self) -> BTreeSet<Int> {
        fn within(value: &Value, found: &mut BTreeSet<Int>) {
            match value {
                Value::List(items, _) => items.iter().for_each(|item| within(item, found)),
                Value::Range(range) => found
                    .extend([range.first.abs(), (&range.first + &range.step * &range.len).abs()]),
                number => found.extend(number.int().map(|number| number.abs())),
            }
        }
        fn computed(expr: &Expr, found: &mut BTreeSet<Int>) {
            match &expr.op {
                Op::Closed(value) => value.get().into_iter().for_each(|value| within(value, found)),
                Op::Comprehension(clauses) => {
                    clauses.iter().for_each(|clause| computed(clause.expr(), found))
                }
                _ => {}
            }
            expr.args.iter().for_each(|arg| computed(arg, found));
        }
        let tokens = lexer::tokens(&self.source.text, 0).unwrap_or_default().into_iter();
        let mut found = tokens
            .filter_map(
                |token| if let lexer::Kind::Number(n) = token.kind { Some(n) } else { None },
            )
            .collect();
        let Statements { rules, ends, forbids, definitions, .. } = &self.statements;
        for rule in rules.iter().chain(ends).chain(forbids) {
            let exprs = rule
                .clauses
                .iter()
                .map(|clause| clause.expr())
                .chain(rule.result.iter().map(|term| &term.expr));
            exprs.for_each(|expr| computed(expr, &mut found));
        }
        definitions
            .iter()
            .flat_map(|definition| &definition.body)
            .for_each(|body| computed(body, &mut found));
        let named = self
            .constants
            .iter()
            .zip(definitions)
            .filter(|(_, definition)| !self.only_repeats(&definition.name));
        named.flat_map(|(value, _)| value).for_each(|value| within(value, &mut found));
        found
    }

    /// Whether a constant only says how often an `each` repeats, so that just its parity matters.
    pub fn only_repeats(&self, name: &str) -> bool {
        self.only_repeat.contains(name)
    }

    fn find_repeat_counts(&self) -> BTreeSet<String> {
        // Each name's declaration and repeats, less every place that spells it.
        let mut balance = BTreeMap::new();
        for arg in self.repeated_terms().flat_map(|term| &term.args) {
            if let Op::Global(index) = arg.opened().op {
                *balance.entry(&self.statements.definitions[index].name[..]).or_insert(1) += 1;
            }
        }
        let text = if balance.is_empty() { "" } else { &self.source.text };
        for token in lexer::tokens(text, 0).unwrap_or_default() {
            balance.get_mut(token.text).into_iter().for_each(|count| *count -= 1);
        }
        balance
            .into_iter()
            .filter(|(_, count)| *count == 0)
            .map(|(name, _)| name.to_owned())
            .collect()
    }

    /// Whether some move can leave anything but exactly one position.
    pub fn splits(&self) -> bool {
        self.splits
    }

    fn load(&mut self, params: &[(String, Position)], budget: &Budget) -> Run<()> {
        self.statements = crate::parser::statements(&self.source)?;
        self.names = resolve::statements(&mut self.statements)?;
        if self.statements.rules.is_empty() {
            return Err(Fault::new(format!(
                "{} holds no rule; write one such as `n -> n - k for k in 1..3`",
                self.source.name
            )));
        }
        self.constants = vec![None; self.statements.definitions.len()];
        for (name, value) in params.iter().filter(|(name, _)| {
            self.names
                .get(name)
                .is_some_and(|&(index, _)| self.statements.definitions[index].is_param)
        }) {
            self.constants[self.names[name].0] = Some(value.into());
        }
        (0..self.constants.len()).try_for_each(|index| self.define(index, params, budget))?;
        self.splits = self.statements.rules.iter().any(Rule::splits);
        (self.shape, self.only_repeat) = (self.find_shape(), self.find_repeat_counts());
        self.loops = self.statements.rules.iter().map(|rule| Loop::compile(rule, self)).collect();
        Ok(())
    }

    /// Evaluates a constant, after those that it turns out to need.
    fn define(&mut self, index: usize, params: &[(String, Position)], budget: &Budget) -> Run<()> {
        let mut waiting = vec![index];
        while let Some(&index) = waiting.last() {
            let definition = &self.statements.definitions[index];
            let (name, span) = (&definition.name, definition.span);
            if definition.parameters.is_some() || self.constants[index].is_some() {
                waiting.pop();
                continue;
            }
            let Some(body) = &definition.body else {
                let slip = nearest(
                    name,
                    params
                        .iter()
                        .map(|(name, _)| &name[..])
                        .filter(|name| !self.names.contains_key(*name)),
                );
                let slip =
                    slip.map_or(String::new(), |slip| format!(" (`{}` was set)", abridged(slip)));
                return fail(
                    span,
                    format!(
                        "the param `{name}` has no value{slip}; give it one with --set {name}=VALUE"
                    ),
                );
            };
            budget.spend(waiting.len())?;
            match Machine::new(self, budget).framed(definition.slots, |machine| machine.eval(body))
            {
                Ok(value) => self.constants[index] = Some(value),
                Err(fault) => match *fault.0 {
                    Cause::Needs(other) if waiting.contains(&other) => {
                        return fail(span, format!("`{name}` is defined in terms of itself"));
                    }
                    Cause::Needs(other) => waiting.push(other),
                    _ => return Err(fault),
                },
            }
        }
        Ok(())
    }

    /// The rules whose patterns say how a position is typed.
    pub(crate) fn typed_by(&self) -> &[Rule] {
        self.statements.start.as_ref().map_or(&self.statements.rules, std::slice::from_ref)
    }

    /// How typed numbers group into parts.
    pub fn shape(&self) -> Shape {
        self.shape.unwrap_or(Shape::Any)
    }

    fn find_shape(&self) -> Option<Shape> {
        let shapes = self.typed_by().iter().map(|rule| match &rule.pattern {
            Pattern::List(items, None) if !items.is_empty() => Shape::Tuple(items.len()),
            Pattern::List(..) => Shape::List,
            _ => Shape::Any,
        });
        let join = |a: Shape, b: Shape| {
            if a == b {
                a
            } else if a == Shape::Any || b == Shape::Any {
                Shape::Any
            } else {
                Shape::List
            }
        };
        shapes.reduce(join)
    }
}
