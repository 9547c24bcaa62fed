//! A game's name with its argument, and a position.
#![no_main]

use grundy::Loader;
use grundy_fuzz::{halves, options, solve};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (spec, position) = halves(text, "6 9");
    if let Ok(rules) = Loader::new(&options()).load(spec) {
        solve(&rules, position, "take 1");
        let _ = rules.pattern(&options());
    }
});
