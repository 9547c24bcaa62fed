//! A byte that picks a game, then a position and a typed move.
#![no_main]

use grundy::{Rules, Span, text::decode};
use grundy_fuzz::{halves, solve};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, rest)) = bytes.split_first() else { return };
    let specs: Vec<_> =
        grundy::catalog().filter_map(|game| game.example.split(' ').next()).collect();
    let text = decode(rest);
    let _ = text.parse::<Span>();
    if let Ok(rules) = Rules::parse(specs[usize::from(pick) % specs.len()]) {
        let (position, played) = halves(&text, "1");
        solve(&rules, position, played);
    }
});
