//! The `grundy` command, run as users run it.

mod docs;
mod input;
mod judge;
mod run;
mod table;
