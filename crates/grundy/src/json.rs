//! Results as JSON, written as they are walked, so that a large one needs no second copy.
//!
//! Every integer of a game is a decimal string, so that no reader rounds it.

use std::io::{Result, Write};

use grundy_core::{
    Answer, Basis, Error, ErrorKind, Finding, Int, Move, Nimber, Outcome, Part, Pattern, Play,
    Position, Quantity, Regularity,
};
use grundy_games::CatalogEntry;

use crate::{Check, Count, Counterexample, Entry, Losing, Summary, Table};

/// A result that can be written as `--json` writes it, on one line.
pub trait Json {
    /// Writes the JSON in many small pieces, so `out` should be buffered.
    fn write_json(&self, out: &mut dyn Write) -> Result<()>;

    /// The JSON as a string.
    fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        self.write_json(&mut bytes).expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }
}

/// A value that a function writes.
struct Written<F>(F);

impl<F: Fn(&mut dyn Write) -> Result<()>> Json for Written<F> {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        self.0(out)
    }
}

fn written(write: impl Fn(&mut dyn Write) -> Result<()>) -> impl Json {
    Written(write)
}

fn joined<T>(
    out: &mut dyn Write,
    brackets: &[u8; 2],
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(T, &mut dyn Write) -> Result<()>,
) -> Result<()> {
    out.write_all(&brackets[..1])?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b", " })?;
        write(item, out)?;
    }
    out.write_all(&brackets[1..])
}

fn object(out: &mut dyn Write, fields: &[(&str, &dyn Json)]) -> Result<()> {
    joined(out, b"{}", fields, |(key, value), out| {
        write!(out, "\"{key}\": ")?;
        value.write_json(out)
    })
}

macro_rules! quoted {
    ($($name:ty),*) => {$(
        impl Json for $name {
            fn write_json(&self, out: &mut dyn Write) -> Result<()> {
                write!(out, "\"{self}\"")
            }
        }
    )*};
}

quoted!(Int, Nimber, Outcome, Play, Basis, Quantity);

impl Json for &str {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        Ok(serde_json::to_writer(out, self)?)
    }
}

impl Json for String {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        self.as_str().write_json(out)
    }
}

impl<T: Json> Json for Option<T> {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        match self {
            Some(value) => value.write_json(out),
            None => out.write_all(b"null"),
        }
    }
}

impl<T: Json> Json for Vec<T> {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        joined(out, b"[]", self, T::write_json)
    }
}

impl Json for Position {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        match self {
            Position::Number(number) => number.write_json(out),
            Position::List(items) => joined(out, b"[]", items.iter(), Position::write_json),
            Position::Name(name) => (&**name).write_json(out),
            other => other.to_string().write_json(out),
        }
    }
}

impl Json for Part {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let game = &*self.game;
        let fields: [(&str, &dyn Json); 4] = [
            ("game", &game),
            ("position", &self.position),
            ("grundy", &self.grundy),
            ("state", &self.state),
        ];
        object(out, &fields[..3 + usize::from(self.state.is_some())])
    }
}

impl Json for Move {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let part = written(|out| write!(out, "{}", self.part));
        object(out, &[("part", &part), ("to", &self.to), ("label", &self.label)])
    }
}

impl Json for Answer {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let mut fields: Vec<(&str, &dyn Json)> = vec![
            ("play", &self.play),
            ("outcome", &self.outcome),
            ("grundy", &self.grundy),
            ("basis", &self.basis),
            ("method", &self.method),
            ("parts", &self.parts),
            ("winning_move_count", &self.winning_move_count),
            ("winning_moves", &self.winning_moves),
        ];
        if self.progress_move.is_some() {
            fields.push(("progress_move", &self.progress_move));
        }
        if !self.explanation.is_empty() {
            fields.push(("explanation", &self.explanation));
        }
        object(out, &fields)
    }
}

impl Json for Finding {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let (kind, figures): (_, Vec<(&str, &dyn Json)>) = match &self.kind {
            Regularity::Periodic { preperiod, period } => {
                ("periodic", vec![("preperiod", preperiod), ("period", period)])
            }
            Regularity::ArithmeticPeriodic { preperiod, period, saltus } => (
                "arithmetic-periodic",
                vec![("preperiod", preperiod), ("period", period), ("saltus", saltus)],
            ),
            _ => ("formula", Vec::new()),
        };
        let common: [(&str, &dyn Json); 5] = [
            ("of", &self.of),
            ("kind", &kind),
            ("basis", &self.basis),
            ("method", &self.method),
            ("formula", &self.formula),
        ];
        object(out, &[&common[..], &figures].concat())
    }
}

impl Json for Pattern {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let mut fields: Vec<(&str, &dyn Json)> =
            vec![("checked_to", &self.checked_to), ("findings", &self.findings)];
        if let Some((max, at)) = &self.largest {
            fields.extend([
                ("max", max as &dyn Json),
                ("max_at", at),
                ("last_rare", &self.last_rare),
            ]);
        }
        object(out, &fields)
    }
}

/// Writes as many entries as `sizes` spans, in lists nested once for each size.
fn nested(
    out: &mut dyn Write,
    sizes: &[usize],
    of: Quantity,
    entries: &mut dyn Iterator<Item = Entry>,
) -> Result<()> {
    if let Some((&size, inner)) = sizes.split_first() {
        return joined(out, b"[]", 0..size, |_, out| nested(out, inner, of, entries));
    }
    match entries.next() {
        Some(Entry::Grundy(value)) => value.write_json(out),
        Some(Entry::Outcome(outcome)) if of == Quantity::Outcome => outcome.write_json(out),
        _ => out.write_all(b"null"),
    }
}

impl Json for Table {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let sizes = self.sizes();
        let values = written(|out| nested(out, &sizes, self.of(), &mut self.entries()));
        let positions = written(|out| {
            joined(out, b"[]", self.positions(), |position, out| position.write_json(out))
        });
        let fields: [(&str, &dyn Json); 3] =
            [("basis", &self.basis()), ("values", &values), ("positions", &positions)];
        object(out, &fields[..2 + usize::from(self.domain().ranges().is_none())])
    }
}

impl Json for Counterexample {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        object(
            out,
            &[
                ("position", &self.position),
                ("expected", &self.expected.to_string()),
                ("got", &self.got.to_string()),
            ],
        )
    }
}

impl Json for Check {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        object(
            out,
            &[
                ("checked", &self.checked),
                ("counterexample", &self.counterexample),
                ("basis", &self.basis),
            ],
        )
    }
}

impl Json for Count {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let Count { total, losing, winning, draws, basis } = self;
        object(
            out,
            &[
                ("total", total),
                ("losing", losing),
                ("winning", winning),
                ("draws", draws),
                ("basis", basis),
            ],
        )
    }
}

impl Json for Losing {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        object(out, &[("basis", &self.basis), ("losing", &self.positions)])
    }
}

impl Json for Summary {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let histogram = written(|out| {
            joined(out, b"{}", &self.histogram, |(value, count), out| {
                write!(out, "\"{value}\": \"{count}\"")
            })
        });
        object(
            out,
            &[
                ("basis", &self.basis),
                ("count", &self.count),
                ("last", &self.last),
                ("max", &self.max),
                ("max_at", &self.max_at),
                ("sum", &self.sum),
                ("zeros", &self.zeros),
                ("histogram", &histogram),
            ],
        )
    }
}

impl Json for &CatalogEntry {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        object(
            out,
            &[
                ("name", &self.name()),
                ("usage", &self.usage),
                ("aliases", &self.aliases.to_vec()),
                ("position", &self.position),
                ("rules", &self.rules),
                ("method", &self.method),
                ("example", &self.example),
            ],
        )
    }
}

impl Json for Error {
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let kind = match self.kind() {
            ErrorKind::Input => "input",
            ErrorKind::Memory => "memory",
            ErrorKind::NoMethod => "no-method",
            _ => "time",
        };
        let details = written(|out| {
            object(out, &[("kind", &kind), ("message", &self.message()), ("known", &self.known())])
        });
        object(out, &[("error", &details)])
    }
}
