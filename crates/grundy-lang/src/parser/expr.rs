//! Expressions, by precedence climbing.

use super::Parser;
use crate::ast::{Arith, Cmp, Expr, Op};
use crate::builtins;
use crate::fault::{Run, Span, fail};
use crate::lexer::Kind;
use crate::value::Value;

/// How tightly operators bind, loosest first.
const NOT: u8 = 3;
const COMPARE: u8 = 4;
const RANGE: u8 = 5;
const NEGATE: u8 = 11;

fn infix(word: &str) -> Option<(u8, Op)> {
    let arith = |level: u8, op: Arith| Some((level, Op::Arith(op)));
    match word {
        "or" => Some((1, Op::Or)),
        "and" => Some((2, Op::And)),
        ".." => Some((RANGE, Op::Range)),
        "|" => arith(6, Arith::BitOr),
        "&" => arith(7, Arith::BitAnd),
        "<<" => arith(8, Arith::Shl),
        ">>" => arith(8, Arith::Shr),
        "+" => arith(9, Arith::Add),
        "-" => arith(9, Arith::Sub),
        "*" => arith(10, Arith::Mul),
        "//" => arith(10, Arith::Div),
        "%" => arith(10, Arith::Mod),
        "**" => arith(NEGATE + 1, Arith::Pow),
        _ => None,
    }
}

fn constant(value: i64, span: Span) -> Expr {
    Expr { op: Op::Const(Value::Word(value)), args: Vec::new(), span }
}

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Run<Expr> {
        self.operand(0)
    }

    fn node(&self, op: Op, args: Vec<Expr>, first: Span) -> Expr {
        Expr { op, args, span: self.since(first) }
    }

    /// An expression whose operators bind at least as tightly as `level`.
    fn operand(&mut self, level: u8) -> Run<Expr> {
        let depth = self.depth;
        self.descend()?;
        let expr = crate::machine::with_stack(|| self.climb(level));
        self.depth = depth;
        expr
    }

    fn climb(&mut self, level: u8) -> Run<Expr> {
        let first = self.peek().span;
        let (op, args) = if level <= NOT && self.eat("not") {
            (Op::Not, vec![self.operand(NOT)?])
        } else if self.eat("-") {
            (Op::Arith(Arith::Sub), vec![constant(0, first), self.operand(NEGATE)?])
        } else if self.eat("if") {
            let condition = self.expr()?;
            let then = self.expect("then").and_then(|()| self.expr())?;
            if !self.eat("else") {
                return self.unexpected("`else`, which every `if … then` needs");
            }
            (Op::If, vec![condition, then, self.expr()?])
        } else {
            let primary = self.primary()?;
            return self.operators(primary, level, first);
        };
        self.operators(self.node(op, args, first), level, first)
    }

    fn comparison(&mut self) -> Option<Cmp> {
        if self.sees(0, "not") && self.sees(1, "in") {
            self.at += 2;
            return Some(Cmp::NotIn);
        }
        let all = [
            ("==", Cmp::Eq),
            ("!=", Cmp::Ne),
            ("<", Cmp::Lt),
            ("<=", Cmp::Le),
            (">", Cmp::Gt),
            (">=", Cmp::Ge),
            ("in", Cmp::In),
        ];
        all.into_iter().find(|(word, _)| self.eat(word)).map(|(_, cmp)| cmp)
    }

    fn operators(&mut self, mut left: Expr, level: u8, first: Span) -> Run<Expr> {
        loop {
            let (mut chain, mut args) = (Vec::new(), vec![left]);
            while let Some(cmp) = (level <= COMPARE).then(|| self.comparison()).flatten() {
                chain.push(cmp);
                args.push(self.operand(RANGE)?);
            }
            let op = match infix(self.peek().text).filter(|&(binds, _)| binds >= level) {
                _ if !chain.is_empty() => Op::Compare(chain),
                None => return Ok(args.remove(0)),
                Some((binds, op)) => {
                    self.at += 1;
                    args.push(self.operand(if binds > NEGATE { NEGATE } else { binds + 1 })?);
                    if binds == RANGE {
                        args.push(if self.eat("by") {
                            self.operand(RANGE + 1)?
                        } else {
                            constant(1, first)
                        });
                    }
                    op
                }
            };
            self.descend()?;
            left = self.node(op, args, first);
        }
    }

    /// What stands in brackets: a list or a comprehension, and whether it is one bare item.
    fn bracketed(&mut self, closer: &str, first: Span) -> Run<(Expr, bool)> {
        let (depth, mut clauses) = (self.depth, Vec::new());
        let (items, comma) = self.separated(closer, |parser| {
            let item = parser.expr()?;
            clauses.extend(parser.clauses()?);
            Ok(item)
        })?;
        self.depth = depth;
        match (clauses.is_empty(), items.len()) {
            (true, len) => Ok((self.node(Op::List, items, first), len == 1 && !comma)),
            (false, 1) => Ok((self.node(Op::Comprehension(clauses), items, first), false)),
            _ => fail(
                self.since(first),
                "beside other items, a comprehension needs square brackets of its own",
            ),
        }
    }

    fn primary(&mut self) -> Run<Expr> {
        let token = self.next();
        let first = token.span;
        let mut expr = match token.kind {
            Kind::Number(n) => self.node(Op::Const(n.into()), Vec::new(), first),
            Kind::Word(truth @ ("true" | "false")) => constant((truth == "true").into(), first),
            Kind::Name if self.eat("(") => {
                let (inside, _) = self.bracketed(")", first)?;
                let args = if let Op::List = inside.op { inside.args } else { vec![inside] };
                self.node(Op::Call(token.text.to_owned(), first), args, first)
            }
            Kind::Name => self.node(Op::Name(token.text.to_owned()), Vec::new(), first),
            Kind::Word("(") => match self.bracketed(")", first)? {
                (mut list, true) => list.args.remove(0),
                (list, false) => list,
            },
            Kind::Word("[") => self.bracketed("]", first)?.0,
            Kind::Word("{") => {
                let (list, _) = self.bracketed("}", first)?;
                self.node(
                    Op::Builtin(builtins::find("set").expect("`set` is built in")),
                    vec![list],
                    first,
                )
            }
            _ => {
                self.at -= 1;
                return self.unexpected("a value");
            }
        };
        while self.eat("[") {
            self.descend()?;
            let start = if self.sees(0, ":") { constant(0, first) } else { self.expr()? };
            let (op, args) = match self.eat(":") {
                false => (Op::Index, vec![expr, start]),
                true if self.sees(0, "]") => {
                    (Op::Slice, vec![expr, start, constant(i64::MAX, first)])
                }
                true => (Op::Slice, vec![expr, start, self.expr()?]),
            };
            self.expect("]")?;
            expr = self.node(op, args, first);
        }
        Ok(expr)
    }
}
