//! A program as a tree. The parser leaves names as text, and `resolve` replaces them.

use std::sync::OnceLock;

use crate::builtins::Builtin;
use crate::fault::Span;
use crate::value::Value;

pub struct Expr {
    pub op: Op,
    pub args: Vec<Expr>,
    pub span: Span,
}

pub enum Op {
    Const(Value),
    Name(String),
    /// A slot of the current frame.
    Local(usize),
    /// A param or a constant.
    Global(usize),
    /// Its one argument uses no local name, so it is evaluated once, when first needed.
    Closed(OnceLock<Value>),
    Arith(Arith),
    /// A chain: each comparison is between two neighbouring arguments.
    Compare(Vec<Cmp>),
    Not,
    And,
    Or,
    If,
    /// First, last and step.
    Range,
    List,
    /// Its one argument is the item.
    Comprehension(Vec<Clause>),
    Index,
    /// The list, the start and the end.
    Slice,
    Call(String, Span),
    Builtin(&'static Builtin),
    Function(usize),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arith {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    Shl,
    Shr,
    BitAnd,
    BitOr,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cmp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    In,
    NotIn,
}

pub enum Pattern {
    Any,
    Name {
        name: String,
        span: Span,
        slot: usize,
    },
    Number(Value),
    /// The items, and the index of the one that takes the rest.
    List(Vec<Pattern>, Option<usize>),
}

pub enum Clause {
    For(Pattern, Expr),
    If(Expr),
    Let(Pattern, Expr),
}

pub struct Term {
    pub expr: Expr,
    /// Whether it stands for one game for each item.
    pub each: bool,
}

pub enum Piece {
    Text(String),
    Value(Expr),
}

/// A rule. `start`, `end`, `forbid` and formulas are rules too, with some parts empty.
pub struct Rule {
    pub pattern: Pattern,
    pub clauses: Vec<Clause>,
    pub result: Vec<Term>,
    pub label: Option<Vec<Piece>>,
    pub slots: usize,
    pub span: Span,
}

/// A param, a constant, or with `parameters` a function.
pub struct Definition {
    pub name: String,
    pub span: Span,
    pub is_param: bool,
    pub parameters: Option<Vec<Pattern>>,
    pub body: Option<Expr>,
    pub slots: usize,
}

#[derive(Default)]
pub struct Statements {
    pub definitions: Vec<Definition>,
    pub rules: Vec<Rule>,
    pub start: Option<Rule>,
    pub ends: Vec<Rule>,
    pub forbids: Vec<Rule>,
    pub unordered: bool,
    pub misere: bool,
}

impl Clause {
    pub fn expr(&self) -> &Expr {
        let (Clause::For(_, expr) | Clause::If(expr) | Clause::Let(_, expr)) = self;
        expr
    }
}

impl Expr {
    /// Whether it reads a slot that `test` accepts. No two names of a frame share a slot.
    pub fn reads(&self, test: &impl Fn(usize) -> bool) -> bool {
        match &self.op {
            Op::Local(slot) => test(*slot),
            Op::Closed(_) => false,
            Op::Comprehension(clauses)
                if clauses.iter().any(|clause| clause.expr().reads(test)) =>
            {
                true
            }
            _ => self.args.iter().any(|arg| arg.reads(test)),
        }
    }

    /// The expression itself, where it is only marked as closed.
    pub fn opened(&self) -> &Expr {
        if let Op::Closed(_) = self.op { &self.args[0] } else { self }
    }
}

impl Rule {
    /// Whether a move can leave anything but exactly one position.
    pub fn splits(&self) -> bool {
        !matches!(self.result[..], [Term { each: false, .. }])
    }
}
