//! The `grundy` command, run as users run it.

mod checkpoint;
mod conjecture;
mod count;
mod docs;
mod emit;
mod input;
mod judge;
mod play;
mod plot;
mod rules;
mod run;
mod serve;
mod survey;
mod table;
