//! The `survey` command.

use std::io::Write;

use grundy::Options;
use grundy::survey::{self, Allowance, Plan, Survey};

use crate::args::{self, name_and_value};
use crate::failure::{Failure, Outcome};
use crate::progress;

pub fn run(args: &args::Survey, json: bool, out: &mut dyn Write) -> Outcome {
    let tally = if let ("merge", files) = (&args.words[0][..], &args.words[1..]) {
        let output =
            args.output.as_ref().ok_or_else(|| Failure::input("`survey merge` needs -o FILE"))?;
        survey::merge(files, output)?
    } else {
        let set = args.set.iter().map(|setting| {
            name_and_value(setting).map(|(name, value)| (name.to_owned(), value.to_owned()))
        });
        let plan = Plan {
            family: args.words.clone(),
            set: set.collect::<grundy::Result<_>>()?,
            misere: args.misere,
            shard: args.shard.clone(),
            allowance: Allowance::new(&args.heaps.parse()?, args.time_limit, args.memory_limit)?,
        };
        let options =
            args.threads.into_iter().fold(progress::watch(Options::new()), |options, threads| {
                options.threads(threads.into())
            });
        let mut survey = Survey::open(&plan, args.output.as_deref())?;
        let mut print = |line: &str| writeln!(out, "{line}").and_then(|()| out.flush()).is_ok();
        survey.run(&options, &mut |line| args.output.is_some() || print(line))?;
        survey.finish()?
    };
    if args.output.is_some() {
        writeln!(out, "{}", if json { tally.to_json() } else { tally.to_string() })?;
    }
    Ok(())
}
