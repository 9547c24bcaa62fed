//! The command line's grammar and help.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};
use grundy::{Domain, Error, Int, Loader, Options};

use crate::{interrupt, progress};

/// State the rules of an impartial game. Get the winner, every winning move, the pattern behind
/// them, and how far that can be trusted.
#[derive(Parser)]
#[command(
    name = "grundy",
    version,
    after_help = "Examples:
  grundy solve nim 14 21 39
  grundy table subtract:1,3,4 0..20
  grundy pattern subtract:2,4,7
  grundy solve 'n -> n - d for d in divisors(n) if d < n' 100
  grundy games

Exit status: 0 answered, whoever wins; 1 `check` found a counterexample; 2 bad input;
3 out of budget or out of reach."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Write JSON, for errors too
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say who wins a position, and by which moves
    #[command(after_help = "Examples:
  grundy solve nim 14 21 39 --explain
  grundy solve wythoff 10^18 10^18+7
  grundy solve bash:3 10 + staircase 2 1 3
  grundy solve nim --batch --input positions.txt")]
    Solve(Solve),
    /// Print the values or outcomes over a range
    #[command(after_help = "Examples:
  grundy table subtract:1,3,4 0..20
  grundy table wythoff 10 10 --of losing
  grundy table staircase 0..2 --length 1..3 --format csv
  grundy table subtract:squares 10^5 --summary
  grundy table officers 10^8 --summary --checkpoint officers.saved")]
    Table(Table),
    /// Find periods and formulas, each with its basis
    #[command(after_help = "Examples:
  grundy pattern subtract:2,4,7
  grundy pattern wythoff --emit cpp")]
    Pattern(Pattern),
    /// Find the first position where a formula, or your own program, is wrong
    #[command(after_help = "Examples:
  grundy check subtract:squares 0..100 --losing 'n => n % 5 in {0, 2}'
  grundy check nim 0..20 --parts 3 --grundy 'heaps => xor(heaps)'
  grundy check wythoff 50 50 --program ./solution --win 1 --lose 0")]
    Check(Check),
    /// Count the winning and losing positions over a range
    #[command(after_help = "Examples:
  grundy count kayles 1..10^18
  grundy count wythoff 1000 1000 --sorted
  grundy count subtract:squares 10^5 --parts 3 --sorted")]
    Count(Count),
    /// Read an online judge's input on stdin, and write its exact output
    #[command(after_help = format!(
        "Problems: {}\n\nExample:\n  echo 4 7 | grundy judge poj1067",
        grundy::judges().collect::<Vec<_>>().join(", ")
    ))]
    Judge {
        /// The judge and the problem's number
        problem: String,
        #[command(flatten)]
        limits: Limits,
    },
    /// Play against perfect play, with typed moves
    #[command(after_help = "Examples:
  grundy play nim 3 5 10^18
  grundy play kayles 9 + wythoff 4 9 --misere --first grundy")]
    Play(Play),
    /// Draw a table, as PNG or SVG or in the terminal
    #[command(after_help = "Examples:
  grundy plot kayles 120
  grundy plot officers 10^6 -o officers.png
  grundy plot dawsons-kayles 679 --wrap 34
  grundy plot wythoff 300 300 --of losing -o wythoff.svg")]
    Plot(Plot),
    /// Start the web explorer
    #[command(after_help = "Example:\n  grundy serve --port 0")]
    Serve(Serve),
    /// Seek the periods of a whole family of games, on all cores
    #[command(after_help = "Families:
  octal D              every octal code of up to D digits
  subtract K M         every subtraction set of K takes up to M
  RULES NAME=A..B …    rules, or a rule file, over ranges of their params
  list FILE            the games in FILE, one a line
  merge FILE …         no games: joins the results of shards

Examples:
  grundy survey octal 1 --heaps 10^4
  grundy survey subtract 3 20 --shard 2/8 -o part-2.jsonl
  grundy survey 'param k; n -> n - t for t in {1, k}' k=2..9
  grundy survey merge part-*.jsonl -o all.jsonl")]
    Survey(Survey),
    /// List the games that can be named, or describe one
    #[command(after_help = "Examples:\n  grundy games\n  grundy games wythoff")]
    Games {
        /// The game to describe
        name: Option<String>,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  grundy completions bash")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Solve {
    /// A game and its position; `+` joins games, and `-` reads a position from stdin
    #[arg(value_name = "GAME POSITION", required = true, allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// Read the position from a file
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Read one position a line, and write one answer a line
    #[arg(long)]
    pub batch: bool,
    /// Show the reasoning
    #[arg(long)]
    pub explain: bool,
    /// Write the game graph for Graphviz instead, with the P-positions marked
    #[arg(long, conflicts_with_all = ["batch", "explain", "json"])]
    pub dot: bool,
    /// Find the Grundy value, or only who wins
    #[arg(long, default_value = "grundy")]
    pub of: Quantity,
    /// How many winning moves to list; 0 skips them
    #[arg(long, value_name = "N|all", default_value = "20", value_parser = move_limit)]
    pub moves: usize,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct Play {
    /// A game and its position; `+` joins games
    #[arg(value_name = "GAME POSITION", required = true, allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// Who starts
    #[arg(long, default_value = "you")]
    pub first: First,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum First {
    #[value(aliases = ["me", "human"])]
    You,
    #[value(aliases = ["computer", "engine"])]
    Grundy,
}

#[derive(Args)]
pub struct Plot {
    #[command(flatten)]
    pub positions: Positions,
    /// Write a .png or .svg file [default: draw in the terminal]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// What to draw [default: grundy, or outcome under misère play]
    #[arg(long)]
    pub of: Option<Listed>,
    /// Fold one range into rows of N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub wrap: Option<u64>,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct Serve {
    /// The port; 0 picks a free one
    #[arg(long, default_value = "8347")]
    pub port: u16,
    /// The address or name to listen at; anything but loopback lets others in
    #[arg(long, default_value = "127.0.0.1")]
    pub host: String,
    /// The most time for one request
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub time_limit: Duration,
    /// The most memory for one request
    #[arg(long, value_name = "SIZE", default_value = "512M", value_parser = bytes)]
    pub memory_limit: usize,
}

#[derive(Args)]
pub struct Survey {
    /// The family
    #[arg(value_name = "FAMILY", required = true)]
    pub words: Vec<String>,
    /// Keep the results in this file, and skip what it has already [default: print them]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Take only the I-th of N shares of the games, counting from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<String>,
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
    /// Give a param one value in every game
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// The last heap to look at in each game
    #[arg(long, value_name = "N", default_value = "10^5")]
    pub heaps: String,
    /// The most time for each game, or `none`
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub time_limit: Duration,
    /// The most memory for each game
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = bytes)]
    pub memory_limit: usize,
    /// Games to work on at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
}

#[derive(Args)]
pub struct Table {
    #[command(flatten)]
    pub positions: Positions,
    /// What to list [default: grundy, or outcome under misère play]
    #[arg(long)]
    pub of: Option<Listed>,
    /// How to write it [default: text]
    #[arg(long)]
    pub format: Option<Format>,
    /// Give the table's figures and histogram instead of its values
    #[arg(long)]
    pub summary: bool,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct Pattern {
    /// The game
    #[arg(value_name = "GAME", required = true)]
    pub words: Vec<String>,
    /// Print the best formulas as functions to paste, safe for numbers up to 10^18
    #[arg(long, value_name = "LANGUAGE", conflicts_with = "json")]
    pub emit: Option<Language>,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    pub positions: Positions,
    #[command(flatten)]
    pub sums: Sums,
    #[command(flatten)]
    pub game: GameFlags,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub positions: Positions,
    #[command(flatten)]
    pub claim: Claim,
    #[command(flatten)]
    pub sums: Sums,
    #[command(flatten)]
    pub game: GameFlags,
    #[command(flatten)]
    pub talk: Talk,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Claim {
    /// A formula for the Grundy value, such as 'n => n % 4'
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub grundy: Option<String>,
    /// A formula that holds exactly where the player to move loses
    #[arg(long, value_name = "FORMULA", allow_hyphen_values = true)]
    pub losing: Option<String>,
    /// A command, run without a shell, that reads one position a line and answers each with a line
    #[arg(long, value_name = "CMD")]
    pub program: Option<String>,
}

/// How to talk to a user's program.
#[derive(Args)]
#[command(next_help_heading = "With --program")]
pub struct Talk {
    /// The answers that mean a win for the player to move, in any letter case
    #[arg(
        long,
        value_name = "WORDS",
        value_delimiter = ',',
        default_value = "N,win,first",
        requires = "lose",
        allow_hyphen_values = true
    )]
    pub win: Vec<String>,
    /// The answers that mean a loss
    #[arg(
        long,
        value_name = "WORDS",
        value_delimiter = ',',
        default_value = "P,lose,second",
        requires = "win",
        allow_hyphen_values = true
    )]
    pub lose: Vec<String>,
    /// The answers that mean a draw
    #[arg(
        long,
        value_name = "WORDS",
        value_delimiter = ',',
        default_value = "draw",
        allow_hyphen_values = true
    )]
    pub draw: Vec<String>,
    /// Start the line of a list or a sum with its length
    #[arg(long)]
    pub counted: bool,
    /// How long the program may go without answering
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub program_timeout: Duration,
}

#[derive(Args)]
pub struct Sums {
    /// Go through the ordered sums of K positions
    #[arg(long, value_name = "K")]
    parts: Option<usize>,
    /// Keep only what is in non-decreasing order: the parts, or else a position's numbers
    #[arg(long)]
    sorted: bool,
}

impl Sums {
    pub fn apply(&self, domain: Domain) -> Domain {
        let domain = self.parts.into_iter().fold(domain, Domain::parts);
        if self.sorted { domain.sorted() } else { domain }
    }
}

/// A game and the positions to go through.
#[derive(Args)]
pub struct Positions {
    /// A game, and for each coordinate a range: A..B with both ends, or B for 0..B
    #[arg(value_name = "GAME RANGE", required = true, allow_negative_numbers = true)]
    pub words: Vec<String>,
    /// For a game of lists, their lengths; the one RANGE is then for their items
    #[arg(long, value_name = "A..B")]
    pub length: Option<String>,
}

#[derive(Args)]
pub struct GameFlags {
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
    /// Let `solve` and `count` use a tested but unproved law where no exact method is quick
    #[arg(long)]
    conjecture: bool,
    /// Give a rule file's param a value; NAME=@FILE reads it from a file
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// Resume the game's table from this file, and save it there at intervals and on Ctrl-C
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
#[command(next_help_heading = "Budget")]
pub struct Limits {
    /// Threads to keep busy [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    threads: Option<u16>,
    /// Give up after this long, or `none` [default: 60 for solve, pattern and count]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Give up past this much memory, such as 500M or 4G [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    memory_limit: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Quantity {
    Grundy,
    Outcome,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "py")]
    Python,
    Rust,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Listed {
    Grundy,
    Outcome,
    Losing,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
    Bfile,
    Npy,
}

/// The time limit of the commands that could otherwise run for ever on a short input.
pub const MINUTE: Option<Duration> = Some(Duration::from_secs(60));

impl Listed {
    pub fn ask(listed: Option<Listed>, options: Options) -> Options {
        match listed {
            None => options,
            Some(Listed::Grundy) => options.of(grundy::Quantity::Grundy),
            Some(_) => options.of(grundy::Quantity::Outcome),
        }
    }
}

impl GameFlags {
    pub fn loader(&self, options: &Options) -> grundy::Result<Loader> {
        self.set.iter().try_fold(Loader::new(options).allow_files(), |loader, setting| {
            name_and_value(setting).and_then(|(name, value)| loader.set(name, value))
        })
    }

    pub fn options(&self, default_time: Option<Duration>) -> Options {
        let options =
            self.limits.options(default_time).misere(self.misere).conjecture(self.conjecture);
        match &self.checkpoint {
            Some(path) => options.checkpoint(path).cancel(interrupt::flag()),
            None => options,
        }
    }
}

impl Limits {
    pub fn options(&self, default_time: Option<Duration>) -> Options {
        let mut options = progress::watch(Options::new());
        if let Some(threads) = self.threads {
            options = options.threads(threads.into());
        }
        if let Some(time) = self.time_limit.or(default_time) {
            options = options.time_limit(time);
        }
        self.memory_limit.into_iter().fold(options, Options::memory_limit)
    }
}

pub fn name_and_value(setting: &str) -> grundy::Result<(&str, &str)> {
    setting
        .split_once(['=', '＝'])
        .ok_or_else(|| Error::input("--set takes NAME=VALUE, as in --set most=3"))
}

fn move_limit(text: &str) -> Result<usize, String> {
    if text.eq_ignore_ascii_case("all") {
        return Ok(usize::MAX);
    }
    let limit: Int = text.parse().map_err(|_| "write a number, or `all`")?;
    Ok(limit.to_usize().unwrap_or(usize::MAX))
}

fn seconds(text: &str) -> Result<Duration, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(Duration::MAX);
    }
    let seconds = text.trim_end_matches('s').parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("write a number of seconds above 0, or `none`")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn bytes(text: &str) -> Result<usize, String> {
    let text = text.to_uppercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = text[number.len()..].trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|known| *known == unit);
    let size = number.trim().parse().ok().filter(|&size: &f64| size > 0.0).zip(power);
    let (size, power) = size.ok_or("write a size such as 500M or 4G")?;
    Ok((size * 1024_f64.powi(power as i32)) as usize)
}
