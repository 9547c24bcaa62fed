//! Binding names: locals to slots, and the rest to definitions and built-in functions.

use std::collections::HashMap;
use std::sync::OnceLock;

use grundy_core::text::{abridged, nearest};

use crate::ast::*;
use crate::builtins;
use crate::fault::{Run, Span, fail};

/// Each definition's index, and for a function its number of arguments.
pub type Names = HashMap<String, (usize, Option<usize>)>;

pub fn statements(all: &mut Statements) -> Run<Names> {
    let mut names = Names::new();
    for (index, Definition { name, span, parameters, .. }) in all.definitions.iter().enumerate() {
        if names.insert(name.clone(), (index, parameters.as_ref().map(Vec::len))).is_some() {
            return fail(*span, format!("`{name}` is defined twice"));
        }
    }
    for definition in &mut all.definitions {
        let mut scope = Scope::new(&names);
        definition
            .parameters
            .iter_mut()
            .flatten()
            .try_for_each(|parameter| scope.bind(parameter, 0))?;
        definition.body.iter_mut().try_for_each(|body| scope.expr(body).map(drop))?;
        definition.slots = scope.slots;
    }
    let mut rules =
        all.rules.iter_mut().chain(&mut all.start).chain(&mut all.ends).chain(&mut all.forbids);
    rules.try_for_each(|one| rule(one, &names)).map(|()| names)
}

pub fn rule(rule: &mut Rule, names: &Names) -> Run<()> {
    let mut scope = Scope::new(names);
    scope.bind(&mut rule.pattern, 0)?;
    scope.clauses(&mut rule.clauses)?;
    let labelled = rule
        .label
        .iter_mut()
        .flatten()
        .filter_map(|piece| if let Piece::Value(expr) = piece { Some(expr) } else { None });
    for expr in rule.result.iter_mut().map(|term| &mut term.expr).chain(labelled) {
        scope.expr(expr)?;
    }
    rule.slots = scope.slots;
    Ok(())
}

struct Scope<'a> {
    names: &'a Names,
    /// The slots of each local name, the visible one last, and the order in which names were bound.
    locals: HashMap<String, Vec<usize>>,
    bound: Vec<String>,
    slots: usize,
}

impl<'a> Scope<'a> {
    fn new(names: &'a Names) -> Scope<'a> {
        Scope { names, locals: HashMap::new(), bound: Vec::new(), slots: 0 }
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.get(name)?.last().copied()
    }

    /// Binds the names of a pattern whose slots start at `first`.
    fn bind(&mut self, pattern: &mut Pattern, first: usize) -> Run<()> {
        match pattern {
            Pattern::Name { name, span, .. }
                if self.local(name).is_some_and(|slot| slot >= first) =>
            {
                return fail(
                    *span,
                    format!(
                        "`{name}` appears twice in this pattern; use two names and `if a == b`"
                    ),
                );
            }
            Pattern::Name { name, slot, .. } => {
                (*slot, self.slots) = (self.slots, self.slots + 1);
                self.locals.entry(name.clone()).or_default().push(*slot);
                self.bound.push(name.clone());
            }
            Pattern::List(items, _) => {
                items.iter_mut().try_for_each(|item| self.bind(item, first))?
            }
            Pattern::Any | Pattern::Number(_) => {}
        }
        Ok(())
    }

    /// Like [`Scope::expr`], this gives the least slot that is read.
    fn clauses(&mut self, clauses: &mut [Clause]) -> Run<usize> {
        clauses.iter_mut().try_fold(usize::MAX, |least, clause| match clause {
            Clause::If(condition) => Ok(least.min(self.expr(condition)?)),
            Clause::For(pattern, value) | Clause::Let(pattern, value) => {
                let read = self.expr(value)?;
                self.bind(pattern, self.slots).map(|()| least.min(read))
            }
        })
    }

    /// Resolves an expression, and gives the least slot that it reads.
    fn expr(&mut self, expr: &mut Expr) -> Run<usize> {
        let (outer_slots, outer_names, mut least) = (self.slots, self.bound.len(), usize::MAX);
        match &mut expr.op {
            Op::Name(name) => expr.op = self.value(name, expr.span)?,
            Op::Call(name, span) => expr.op = self.function(name, *span, expr.args.len())?,
            Op::Comprehension(clauses) => least = self.clauses(clauses)?,
            _ => {}
        }
        for arg in &mut expr.args {
            least = least.min(crate::machine::with_stack(|| self.expr(arg))?);
        }
        for name in self.bound.drain(outer_names..) {
            self.locals.entry(name).or_default().pop();
        }
        match expr.op {
            Op::Local(slot) => return Ok(slot),
            Op::Const(_) | Op::Global(_) => {}
            _ if least < outer_slots => {}
            _ => {
                let inner = std::mem::replace(
                    expr,
                    Expr { op: Op::Closed(OnceLock::new()), args: Vec::new(), span: expr.span },
                );
                expr.args.push(inner);
            }
        }
        Ok(least)
    }

    fn value(&self, name: &str, span: Span) -> Run<Op> {
        match (self.local(name), self.names.get(name)) {
            (Some(slot), _) => Ok(Op::Local(slot)),
            (_, Some(&(index, None))) => Ok(Op::Global(index)),
            (_, found) if found.is_some() || builtins::find(name).is_some() => {
                fail(span, format!("`{name}` is a function; call it, as in `{name}(x)`"))
            }
            _ => self.unknown(
                name,
                span,
                "a clause sees only the names before it, and `param` or `let` defines one for all",
            ),
        }
    }

    fn function(&self, name: &str, span: Span, given: usize) -> Run<Op> {
        let (op, takes) = match (self.local(name), self.names.get(name), builtins::find(name)) {
            (Some(_), ..) | (_, Some((_, None)), _) => {
                return fail(
                    span,
                    format!(
                        "`{name}` is a value here, not a function; an item is `{name}[i]`, and a product needs `*`"
                    ),
                );
            }
            (_, Some(&(index, Some(count))), _) => (Op::Function(index), count..=count),
            (.., Some(builtin)) => (Op::Builtin(builtin), builtin.takes.clone()),
            _ if name == "each" => {
                return fail(
                    span,
                    "`each(xs)` takes one list, and is a whole term of a result, as in `n -> each(xs) ++ 1`",
                );
            }
            _ if name == "range" => {
                return fail(span, "a range is written `A..B`, with both ends included");
            }
            _ => return self.unknown(name, span, "`let NAME(A, B) = EXPR` defines a function"),
        };
        let wanted = match (*takes.start(), *takes.end()) {
            _ if takes.contains(&given) => return Ok(op),
            (1, 1) => "1 argument".to_owned(),
            (_, usize::MAX) => "a list, or two or more arguments".to_owned(),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) => format!("{least} or {most} arguments"),
        };
        fail(span, format!("`{name}` takes {wanted}, but has {given} here"))
    }

    fn unknown(&self, name: &str, span: Span, advice: &str) -> Run<Op> {
        let mut known: Vec<&str> =
            self.bound.iter().chain(self.names.keys()).map(String::as_str).collect();
        known.sort_unstable();
        builtins::names().chain(["true", "false"]).for_each(|name| known.push(name));
        let near = nearest(name, known)
            .filter(|near| name.chars().count() > 1 || near.eq_ignore_ascii_case(name));
        let hint = near.map_or(advice.to_owned(), |near| format!("did you mean `{near}`?"));
        fail(span, format!("`{}` is not defined; {hint}", abridged(name)))
    }
}
