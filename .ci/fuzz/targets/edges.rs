//! An edge list and a position, for each game on graphs.
#![no_main]

use grundy::{Domain, Loader, text::decode};
use grundy_fuzz::{halves, options, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = decode(bytes);
    let (edges, position) = halves(&text, "a");
    for spec in ["graph:edges", "geography:edges", "hackenbush:edges"] {
        if let Ok(rules) = Loader::new(&options()).provide("edges", edges).load(spec) {
            solve(&rules, position, "b");
            let _ = Domain::vertices(&rules).map(|all| rules.table(&all, &options()));
        }
    }
});
