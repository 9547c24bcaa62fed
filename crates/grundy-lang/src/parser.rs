//! Tokens into statements.

mod expr;

use grundy_core::text::{abridged, nearest};

use crate::ast::*;
use crate::fault::{Fault, Run, Source, Span, fail};
use crate::lexer::{self, Kind, Token};

/// The most operators and clauses that may nest, which bounds the stack that a statement needs.
const MOST_NESTED: usize = 1000;

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
}

pub fn statements(source: &Source) -> Run<Statements> {
    let (mut parser, mut all) = (Parser::new(source)?, Statements::default());
    while parser.at < parser.tokens.len() {
        parser.depth = 0;
        parser.statement(&mut all)?;
        parser.end()?;
    }
    Ok(all)
}

/// `PATTERN => EXPR`, as a rule with one term.
pub fn formula(source: &Source) -> Run<Rule> {
    let mut parser = Parser::new(source)?;
    if !parser.tokens.iter().any(|token| token.kind == Kind::Word("=>")) {
        return Err(Fault::new(
            "a formula is a pattern, `=>` and an expression, as in `n => n % 4 == 0`",
        ));
    }
    let (span, pattern) = (parser.peek().span, parser.pattern()?);
    parser.expect("=>")?;
    let result = vec![Term { expr: parser.expr()?, each: false }];
    parser.end()?;
    if parser.at < parser.tokens.len() {
        return fail(parser.peek().span, "a formula is one statement");
    }
    Ok(Rule { result, ..Rule::of(pattern, span) })
}

impl Rule {
    fn of(pattern: Pattern, span: Span) -> Rule {
        Rule { pattern, clauses: Vec::new(), result: Vec::new(), label: None, slots: 0, span }
    }
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source) -> Run<Parser<'a>> {
        Ok(Parser { tokens: lexer::tokens(&source.text, source.offset)?, at: 0, depth: 0 })
    }

    fn peek(&self) -> &Token<'a> {
        &self.tokens[self.at]
    }

    fn next(&mut self) -> Token<'a> {
        self.at += 1;
        self.tokens[self.at - 1].clone()
    }

    /// From `first` to the end of the last token taken.
    fn since(&self, first: Span) -> Span {
        first.to(self.tokens[self.at - 1].span)
    }

    fn sees(&self, ahead: usize, word: &str) -> bool {
        self.tokens
            .get(self.at + ahead)
            .is_some_and(|token| matches!(token.kind, Kind::Word(seen) if seen == word))
    }

    fn eat(&mut self, word: &str) -> bool {
        let seen = self.sees(0, word);
        self.at += usize::from(seen);
        seen
    }

    fn unexpected<T>(&self, wanted: &str) -> Run<T> {
        let token = self.peek();
        fail(token.span, match (&token.kind, token.text) {
            (Kind::End, _) => format!("expected {wanted}, but the statement ends; indent a line to continue the one above"),
            (_, "=") if !wanted.contains("->") => "a lone `=` does not compare; write `==`".to_owned(),
            (_, "xor") => "`xor` is a function; write `xor(a, b)`".to_owned(),
            (_, "mod") => "write `%` for the remainder".to_owned(),
            (_, "else") => "a choice is written `if C then A else B`".to_owned(),
            (_, "as") => "a label stands right after the result, before any clause".to_owned(),
            (_, "->") if wanted.contains("end of") => "a second `->` in one statement; start each rule on a line with no indent, or after `;`".to_owned(),
            (_, text) => format!("expected {wanted}, but found `{}`", abridged(text)),
        })
    }

    fn expect(&mut self, word: &str) -> Run<()> {
        if self.eat(word) { Ok(()) } else { self.unexpected(&format!("`{word}`")) }
    }

    fn end(&mut self) -> Run<()> {
        if self.peek().kind == Kind::End {
            self.at += 1;
            Ok(())
        } else {
            self.unexpected("an operator, a clause or the end of the statement")
        }
    }

    /// Counts one more level of nesting; the caller restores `depth`.
    fn descend(&mut self) -> Run<()> {
        self.depth += 1;
        if self.depth > MOST_NESTED {
            return fail(
                self.peek().span,
                format!(
                    "more than {MOST_NESTED} operators and clauses nest here, which is the limit"
                ),
            );
        }
        Ok(())
    }

    /// Items up to `closer`, and whether a comma was met.
    fn separated<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Run<T>,
    ) -> Run<(Vec<T>, bool)> {
        let (mut items, mut comma) = (Vec::new(), false);
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.sees(0, closer) && !self.eat(",") {
                return self.unexpected(&format!("`,` or `{closer}`"));
            }
            comma |= self.tokens[self.at - 1].text == ",";
        }
        Ok((items, comma))
    }

    fn statement(&mut self, all: &mut Statements) -> Run<()> {
        let Token { text: word, span, .. } = *self.peek();
        let words = ["param", "let", "start", "end", "forbid", "unordered", "misere", "misère"];
        if !words.contains(&word) || self.sees(1, "->") {
            let is_word = self.peek().kind == Kind::Name
                && !self.sees(1, "->")
                && !self.sees(1, "=>")
                && !self.sees(1, "=");
            if let Some(near) = (is_word && word.len() > 2).then(|| nearest(word, words)).flatten()
            {
                return fail(
                    span,
                    format!("no statement starts with `{word}`; did you mean `{near}`?"),
                );
            }
            if matches!(word, "for" | "if" | "as") {
                return fail(span, "indent this line to continue the rule above");
            }
            all.rules.push(self.rule()?);
            return Ok(());
        }
        self.at += 1;
        match word {
            "param" | "let" => all.definitions.push(self.definition(word == "param")?),
            "start" if all.start.is_some() => return fail(span, "a game has at most one `start`"),
            "start" => {
                let pattern = self.pattern()?;
                self.expect("=")?;
                all.start = Some(Rule { result: self.result()?, ..Rule::of(pattern, span) });
            }
            "end" | "forbid" => {
                let mut guard = Rule::of(self.pattern()?, span);
                while self.eat("if") {
                    self.descend()?;
                    guard.clauses.push(Clause::If(self.expr()?));
                }
                if word == "end" { all.ends.push(guard) } else { all.forbids.push(guard) }
            }
            "unordered" => all.unordered = true,
            _ => all.misere = true,
        }
        Ok(())
    }

    fn definition(&mut self, is_param: bool) -> Run<Definition> {
        if self.peek().kind != Kind::Name {
            return self.unexpected("a name");
        }
        let Token { text, span, .. } = self.next();
        let parameters = if !is_param && self.eat("(") {
            Some(self.separated(")", Self::pattern)?.0)
        } else {
            None
        };
        let body = if is_param && !self.sees(0, "=") {
            None
        } else {
            Some(self.expect("=").and_then(|()| self.expr())?)
        };
        Ok(Definition { name: text.to_owned(), span, is_param, parameters, body, slots: 0 })
    }

    fn rule(&mut self) -> Run<Rule> {
        let (span, pattern) = (self.peek().span, self.pattern()?);
        if self.sees(0, "=") {
            return fail(span, "a constant is defined with `let` or `param` before its name");
        }
        self.expect("->")?;
        let result = self.result()?;
        let label = if self.eat("as") { Some(self.label()?) } else { None };
        Ok(Rule { result, label, clauses: self.clauses()?, ..Rule::of(pattern, span) })
    }

    fn result(&mut self) -> Run<Vec<Term>> {
        let mut terms = Vec::new();
        loop {
            let mut expr = self.expr()?;
            let each =
                matches!(&expr.op, Op::Call(name, _) if name == "each") && expr.args.len() == 1;
            terms.push(Term { expr: if each { expr.args.remove(0) } else { expr }, each });
            if !self.eat("++") {
                return Ok(terms);
            }
        }
    }

    fn label(&mut self) -> Run<Vec<Piece>> {
        self.expect("\"")?;
        let mut pieces = vec![Piece::Text(self.next().text.to_owned())];
        while self.eat("{") {
            pieces.push(Piece::Value(self.expr()?));
            self.expect("}")?;
            pieces.push(Piece::Text(self.next().text.to_owned()));
        }
        self.expect("\"").map(|()| pieces)
    }

    /// Each clause nests the rest, so `depth` stays raised.
    fn clauses(&mut self) -> Run<Vec<Clause>> {
        let mut clauses = Vec::new();
        while let Some(word) = ["for", "if", "let"].into_iter().find(|word| self.eat(word)) {
            self.descend()?;
            clauses.push(match word {
                "if" => Clause::If(self.expr()?),
                "for" => {
                    Clause::For(self.pattern()?, self.expect("in").and_then(|()| self.expr())?)
                }
                _ => Clause::Let(self.pattern()?, self.expect("=").and_then(|()| self.expr())?),
            });
        }
        Ok(clauses)
    }

    fn pattern(&mut self) -> Run<Pattern> {
        let negative = self.eat("-");
        let closer = match self.next() {
            Token { kind: Kind::Number(n), .. } => {
                return Ok(Pattern::Number(if negative { -&n } else { n }.into()));
            }
            Token { kind: Kind::Name, text: "_", .. } if !negative => return Ok(Pattern::Any),
            Token { kind: Kind::Name, text, span } if !negative => {
                return Ok(Pattern::Name { name: text.to_owned(), span, slot: 0 });
            }
            Token { text: "(", .. } if !negative => ")",
            Token { text: "[", .. } if !negative => "]",
            _ => {
                self.at -= 1;
                return self.unexpected("a pattern: a name, a number or a list of patterns");
            }
        };
        let (mut count, mut rest) = (0, None);
        let (mut items, comma) = self.separated(closer, |parser| {
            let span = parser.peek().span;
            if parser.eat("*") && rest.replace(count).is_some() {
                return fail(span, "a pattern has at most one `*rest`");
            }
            count += 1;
            parser.pattern()
        })?;
        Ok(if closer == ")" && items.len() == 1 && !comma && rest.is_none() {
            items.remove(0)
        } else {
            Pattern::List(items, rest)
        })
    }
}
