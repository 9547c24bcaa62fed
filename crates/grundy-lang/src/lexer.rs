//! Cleaned text into tokens, with the ends of statements found.

use grundy_core::Int;
use grundy_core::notation::MAX_DEPTH;
use grundy_core::text::abridged;

use crate::fault::{Fault, Run, Span, fail};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Number(Int),
    Name,
    /// A symbol or a reserved word.
    Word(&'static str),
    /// Plain text within a label. A label is `"`, then text and `{` … `}`, then `"`.
    Text,
    End,
}

#[derive(Clone)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub span: Span,
}

const RESERVED: [&str; 13] =
    ["for", "in", "if", "then", "else", "let", "and", "or", "not", "by", "as", "true", "false"];

/// What other languages write, and what to write here. Longer spellings come first.
const FOREIGN: [(&str, &str); 12] = [
    ("&&", "write `and`"),
    ("||", "write `or`"),
    ("<>", "write `!=`"),
    ("...", "a range is `A..B`, with both ends included"),
    ("..=", "write `..`, which includes both ends"),
    ("^", "it could mean two things: write `**` for a power, or `xor(a, b)`"),
    ("/", "it could mean two things: write `//` to divide and round down"),
    ("!", "write `not`"),
    ("?", "write `if C then A else B`"),
    ("≤", "write `<=`"),
    ("≥", "write `>=`"),
    ("≠", "write `!=`"),
];

const SYMBOLS: [&str; 29] = [
    "->", "=>", "++", "**", "//", "..", "<<", ">>", "<=", ">=", "==", "!=", "+", "-", "*", "%",
    "&", "|", "<", ">", "=", ",", ":", "(", ")", "[", "]", "{", "}",
];

struct Lexer<'a> {
    text: &'a str,
    offset: usize,
    at: usize,
    tokens: Vec<Token<'a>>,
    /// The open brackets and labels, as indices of their tokens.
    open: Vec<usize>,
}

pub fn tokens(text: &str, offset: usize) -> Run<Vec<Token<'_>>> {
    let mut lexer = Lexer { text, offset, at: 0, tokens: Vec::new(), open: Vec::new() };
    // Indentation counts from the first statement's, so that a whole program may be indented.
    let (mut margin, mut line_start) = (None, Some(0));
    while let Some(c) = lexer.rest().chars().next() {
        if lexer.innermost() == Some("\"") {
            lexer.label_text()?;
        } else if c == '#' {
            lexer.at += lexer.rest().find('\n').unwrap_or(lexer.rest().len());
        } else if c.is_whitespace() {
            lexer.at += c.len_utf8();
            line_start = if c == '\n' { Some(lexer.at) } else { line_start };
        } else {
            let indent = line_start.take().map(|start| lexer.at - start);
            if lexer.open.is_empty()
                && (c == ';'
                    || indent.is_some_and(|indent| indent <= *margin.get_or_insert(indent)))
            {
                lexer.end_statement();
            }
            lexer.token(c)?;
        }
    }
    if let Some(&index) = lexer.open.last() {
        return fail(
            lexer.tokens[index].span,
            format!("this `{}` is never closed", lexer.tokens[index].text),
        );
    }
    lexer.end_statement();
    Ok(lexer.tokens)
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn innermost(&self) -> Option<&'a str> {
        self.open.last().map(|&index| self.tokens[index].text)
    }

    fn span(&self, len: usize) -> Span {
        Span { start: self.offset + self.at, end: self.offset + self.at + len }
    }

    fn push(&mut self, kind: Kind, len: usize) {
        self.tokens.push(Token { kind, text: &self.rest()[..len], span: self.span(len) });
        self.at += len;
    }

    fn end_statement(&mut self) {
        if let Some(last) = self.tokens.last().filter(|last| last.kind != Kind::End) {
            self.tokens.push(Token {
                kind: Kind::End,
                text: "",
                span: Span { start: last.span.end, end: last.span.end },
            });
        }
    }

    fn symbol(&mut self, symbol: &'static str) -> Run<()> {
        let opener =
            [(")", "("), ("]", "["), ("}", "{")].iter().find(|(closer, _)| *closer == symbol);
        if let Some((_, opener)) = opener {
            match self.innermost() {
                Some(open) if open == *opener => drop(self.open.pop()),
                Some(open) => {
                    return fail(
                        self.span(1),
                        format!("this `{symbol}` does not close the `{open}` before it"),
                    );
                }
                None => return fail(self.span(1), format!("this `{symbol}` closes nothing")),
            }
        } else if matches!(symbol, "(" | "[" | "{" | "\"") {
            if self.open.len() == MAX_DEPTH {
                return fail(
                    self.span(1),
                    format!("brackets nest deeper than {MAX_DEPTH}, which is the limit"),
                );
            }
            self.open.push(self.tokens.len());
        }
        self.push(Kind::Word(symbol), symbol.len());
        Ok(())
    }

    fn label_text(&mut self) -> Run<()> {
        let len =
            self.rest().find(['"', '{', '\n']).filter(|&len| !self.rest()[len..].starts_with('\n'));
        let opening = self.open.last().map(|&index| self.tokens[index].span).unwrap_or_default();
        self.push(
            Kind::Text,
            len.ok_or_else(|| {
                Fault::new("this label is never closed; end it with `\"` on the same line")
                    .at(opening)
            })?,
        );
        if self.rest().starts_with('{') {
            return self.symbol("{");
        }
        self.open.pop();
        self.push(Kind::Word("\""), 1);
        Ok(())
    }

    fn token(&mut self, c: char) -> Run<()> {
        let rest = self.rest();
        let word_len = |text: &str| {
            text.find(|c: char| !(c.is_alphabetic() || c.is_ascii_digit() || c == '_'))
                .unwrap_or(text.len())
        };
        let known = SYMBOLS.iter().chain(&["\""]).find(|&symbol| rest.starts_with(symbol));
        let foreign = FOREIGN.iter().find(|(symbol, _)| {
            rest.starts_with(symbol) && known.is_none_or(|known| known.len() < symbol.len())
        });
        if let Some((symbol, advice)) = foreign {
            return fail(
                self.span(symbol.len()),
                format!("`{symbol}` is not used in rules; {advice}"),
            );
        }
        match (known, c) {
            (Some(symbol), _) => self.symbol(symbol)?,
            (_, ';') if self.open.is_empty() => self.at += 1,
            (_, ';') => {
                return fail(self.span(1), "`;` ends a statement, but a bracket is still open");
            }
            (_, '0'..='9') => {
                let mut len = word_len(rest);
                if rest[len..]
                    .strip_prefix('.')
                    .is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
                {
                    len += 1 + word_len(&rest[len + 1..]);
                }
                let word = &rest[..len];
                if word.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E')) {
                    return fail(
                        self.span(len),
                        format!(
                            "`{}` is not a number; a product is written with `*`, as in 2 * n",
                            abridged(word)
                        ),
                    );
                }
                self.push(
                    Kind::Number(
                        word.parse().map_err(|error| Fault::from(error).at(self.span(len)))?,
                    ),
                    len,
                );
            }
            _ if word_len(rest) > 0 => {
                let len = word_len(rest);
                self.push(
                    RESERVED
                        .iter()
                        .find(|&&word| word == &rest[..len])
                        .map_or(Kind::Name, |word| Kind::Word(word)),
                    len,
                );
            }
            (_, '→') => self.push(Kind::Word("->"), c.len_utf8()),
            (_, '\'') => return fail(self.span(1), "a label stands in double quotes"),
            _ => {
                return fail(
                    self.span(c.len_utf8()),
                    format!("`{}` means nothing in rules", c.escape_debug()),
                );
            }
        }
        Ok(())
    }
}
