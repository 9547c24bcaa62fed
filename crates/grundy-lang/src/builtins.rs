//! The built-in functions, by name.

mod lists;
mod numbers;

use std::ops::RangeInclusive;

use grundy_core::{Error, ErrorKind};

use crate::fault::{Cause, Fault, Run};
use crate::value::{Meter, Value};

pub struct Builtin {
    pub name: &'static str,
    pub takes: RangeInclusive<usize>,
    /// Whether it accepts a range that has not been built.
    pub keeps_ranges: bool,
    pub run: fn(&[Value], &mut Meter<'_>) -> Run<Value>,
}

/// One list, or two or more arguments.
const MANY: RangeInclusive<usize> = 1..=usize::MAX;

const fn builtin(
    name: &'static str,
    takes: RangeInclusive<usize>,
    run: fn(&[Value], &mut Meter<'_>) -> Run<Value>,
) -> Builtin {
    Builtin { name, takes, keeps_ranges: false, run }
}

fn all() -> impl Iterator<Item = &'static Builtin> {
    numbers::FUNCTIONS.iter().chain(lists::FUNCTIONS)
}

pub fn find(name: &str) -> Option<&'static Builtin> {
    all().find(|builtin| builtin.name == name)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|builtin| builtin.name)
}

impl Builtin {
    /// Puts this function's name in a fault of its own.
    #[cold]
    pub fn blame(&self, mut fault: Fault) -> Fault {
        if let Cause::Rule { error, .. } = &mut *fault.0
            && error.kind() == ErrorKind::Input
        {
            *error = Error::input(format!(
                "`{}` {}",
                self.name,
                error.message().trim_start_matches("this ")
            ));
        }
        fault
    }
}
