//! The `grundy` command: it reads input, asks the library, and renders the result.

mod answer;
mod args;
mod check;
mod count;
mod failure;
mod files;
mod games;
mod interrupt;
mod output;
mod pattern;
mod program;
mod progress;
mod solve;
mod table;
mod words;

use std::io::Write;
use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use failure::{Failure, Outcome};

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "--json") => {
            let text = error.render().to_string();
            let cause = text.trim_start_matches("error: ").split("\n\nUsage:").next();
            return Failure::input(cause.unwrap_or_default().trim_end()).report(true);
        }
        Err(error) => error.exit(),
    };
    let mut out = output::stdout();
    let result = run(&cli, &mut out);
    progress::clear();
    let flushed = out.flush().map_err(Failure::from);
    match result.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(cli.json),
    }
}

fn run(cli: &Cli, out: &mut dyn Write) -> Outcome {
    match &cli.command {
        Command::Solve(args) => solve::run(args, cli.json, out),
        Command::Table(args) => table::run(args, cli.json, out),
        Command::Pattern(args) => pattern::run(args, cli.json, out),
        Command::Check(args) => check::run(args, cli.json, out),
        Command::Count(args) => count::run(args, cli.json, out),
        Command::Judge { problem, limits } => {
            Ok(grundy::judge(problem, files::stdin(), out, &limits.options(None))?)
        }
        Command::Games { name } => games::run(name.as_deref(), cli.json, out),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "grundy", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
