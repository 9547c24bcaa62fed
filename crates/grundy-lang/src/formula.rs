//! Formulas: `PATTERN => EXPR` over a typed position.

use std::sync::Arc;

use grundy_core::text::clean;
use grundy_core::{Budget, Int, Position, Result};

use crate::ast::Rule;
use crate::fault::{self, Run, Source, fail};
use crate::machine::Machine;
use crate::value::Value;
use crate::{Program, parser, resolve};

/// A formula, with the params, constants and functions of a game.
pub struct Formula {
    pub(crate) program: Arc<Program>,
    source: Source,
    pub(crate) rule: Rule,
}

impl Formula {
    /// Reads a formula that may use the names of `program`.
    pub fn new(text: &str, program: Arc<Program>) -> Result<Formula> {
        let source = Source {
            name: "the formula".to_owned(),
            text: clean(text).into_owned(),
            offset: program.source.text.len() + 1,
        };
        let rule = parser::formula(&source)
            .and_then(|mut rule| resolve::rule(&mut rule, &program.names).map(|()| rule));
        Ok(Formula {
            rule: rule.map_err(|fault| fault::to_error(fault, &[&source], |_| String::new()))?,
            program,
            source,
        })
    }

    fn apply<T>(
        &self,
        position: &Position,
        budget: &Budget,
        read: impl FnOnce(Value) -> Run<T>,
    ) -> Result<T> {
        let result = Machine::new(&self.program, budget).framed(self.rule.slots, |machine| {
            if !machine.bind(&self.rule.pattern, &position.into())? {
                return fail(self.rule.span, "this pattern does not match the position");
            }
            let body = &self.rule.result[0].expr;
            read(machine.eval(body)?).map_err(|fault| fault.at(body.span))
        });
        result.map_err(|fault| {
            fault::to_error(fault, &[&self.program.source, &self.source], |_| {
                format!("\nat the position {}", position.brief())
            })
        })
    }

    /// The number that the formula gives at a position.
    pub fn number(&self, position: &Position, budget: &Budget) -> Result<Int> {
        self.apply(position, budget, |value| value.int())
    }

    /// Whether the formula holds at a position.
    pub fn holds(&self, position: &Position, budget: &Budget) -> Result<bool> {
        self.apply(position, budget, |value| Ok(value.is_true()))
    }
}
