//! What can be asked, and the JSON that answers it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use grundy::{
    Domain, Error, ErrorKind, Json, Language, Loader, Match, Move, Options, Quantity, Result,
    Rules, Span, Sum,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// The most bytes in an answer, moves in a list, and numbers in a table's position.
const LONGEST_ANSWER: usize = 16 << 20;
const MOST_MOVES: usize = 1000;
const MOST_RANGES: usize = 8;

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Of {
    Grundy,
    Outcome,
    Losing,
}

/// The fields are the command line's words and flags.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    game: String,
    position: String,
    ranges: Vec<String>,
    length: Option<String>,
    set: BTreeMap<String, String>,
    /// The text of the file called `edges`.
    edges: Option<String>,
    of: Option<Of>,
    moves: Option<usize>,
    misere: bool,
    conjecture: bool,
    explain: bool,
    /// For `pattern`: whether to add its code.
    emit: bool,
    /// For `play`: the moves so far, and whether to make the best one next.
    history: Vec<String>,
    reply: bool,
    /// A name under which to ask for its progress.
    pub job: Option<String>,
}

pub type Question = fn(&Request, Options) -> Result<Vec<u8>>;

pub fn named(name: &str) -> Option<Question> {
    Some(match name {
        "solve" => |request, options| written(&request.sum(&options)?.solve(&options)?),
        "count" => |request, options| {
            request
                .domain(&options)
                .and_then(|(rules, domain)| written(&rules.count(&domain, &options)?))
        },
        "table" => table,
        "pattern" => pattern,
        "play" => play,
        _ => return None,
    })
}

impl Request {
    pub fn options(&self, options: Options) -> Options {
        let options = options.misere(self.misere).conjecture(self.conjecture).explain(self.explain);
        let options = options.moves(self.moves.unwrap_or(20).min(MOST_MOVES));
        match self.of {
            None => options,
            Some(Of::Grundy) => options.of(Quantity::Grundy),
            Some(_) => options.of(Quantity::Outcome),
        }
    }

    fn rules(&self, options: &Options) -> Result<Rules> {
        let loader = self
            .edges
            .iter()
            .fold(Loader::new(options), |loader, edges| loader.provide("edges", edges));
        self.set
            .iter()
            .try_fold(loader, |loader, (name, value)| loader.set(name, value))?
            .load(&self.game)
    }

    fn sum(&self, options: &Options) -> Result<Sum> {
        Sum::new().read_within(&self.rules(options)?, &self.position, options)
    }

    fn domain(&self, options: &Options) -> Result<(Rules, Domain)> {
        if self.ranges.len() > MOST_RANGES {
            return Err(Error::input(format!("at most {MOST_RANGES} ranges are taken here")));
        }
        let ranges: Vec<Span> =
            self.ranges.iter().map(|range| range.parse()).collect::<Result<_>>()?;
        let lengths = self.length.as_deref().map(str::parse).transpose()?;
        let rules = self.rules(options)?;
        Domain::of(&rules, ranges, lengths).map(|domain| (rules, domain))
    }
}

/// Bytes that refuse to grow past the limit.
struct Capped(Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > LONGEST_ANSWER {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn capped(write: impl FnOnce(&mut Capped) -> io::Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Capped(Vec::new());
    let too_long = |_| {
        Error::new(
            ErrorKind::NoMethod,
            "the answer is over 16 MB; the command line has no such limit",
        )
    };
    write(&mut bytes).map_err(too_long).map(|()| bytes.0)
}

fn written(answer: &impl Json) -> Result<Vec<u8>> {
    capped(|out| answer.write_json(out))
}

fn tree(answer: &impl Json) -> Result<Value> {
    serde_json::from_slice(&written(answer)?)
        .map_err(|error| Error::input(format!("the position cannot be shown: {error}")))
}

fn table(request: &Request, options: Options) -> Result<Vec<u8>> {
    let (rules, domain) = request.domain(&options)?;
    if request.of == Some(Of::Losing) {
        written(&rules.losing(&domain, &options)?)
    } else {
        written(&rules.table(&domain, &options)?)
    }
}

fn pattern(request: &Request, options: Options) -> Result<Vec<u8>> {
    let rules = request.rules(&options)?;
    let pattern = rules.pattern(&options)?;
    if !request.emit {
        return written(&pattern);
    }
    let (mut answer, code) = (tree(&pattern)?, |language| rules.code(&pattern, language).ok());
    answer["code"] = json!({"cpp": code(Language::Cpp), "python": code(Language::Python), "rust": code(Language::Rust)});
    capped(|out| write!(out, "{answer}"))
}

fn described(game: &Match, played: &Move) -> Result<Value> {
    let mut described = tree(played)?;
    described["text"] = game.spell(played).into();
    Ok(described)
}

fn play(request: &Request, options: Options) -> Result<Vec<u8>> {
    let (mut game, mut history) = (request.sum(&options)?.begin(&options)?, Vec::new());
    let typed = request.history.iter().map(Some).chain(request.reply.then_some(None));
    for text in typed {
        let played = text.map_or_else(
            || game.reply(&options),
            |text| game.read_move(text, &options).map(Some),
        )?;
        if let Some(played) = played {
            history.push(described(&game, &played)?);
            game = game.after(&played)?;
        }
    }
    let (moves, parts) =
        (game.moves(MOST_MOVES + 1, &options)?, game.parts().map(|(_, state)| state.clone()));
    // Each move may repeat most of the position, so their total is capped before any is described.
    written(&moves)?;
    let answer = json!({
        "parts": tree(&Vec::from_iter(parts))?,
        "misere": game.is_misere(&options),
        "history": history,
        "moves": moves.iter().take(MOST_MOVES).map(|played| described(&game, played)).collect::<Result<Vec<_>>>()?,
        "more_moves": moves.len() > MOST_MOVES,
    });
    capped(|out| write!(out, "{answer}"))
}
