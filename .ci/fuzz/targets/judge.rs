//! A byte that picks a problem, then its input.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&pick, input)) = bytes.split_first() else { return };
    let problem = grundy::judges().nth(usize::from(pick) % grundy::judges().count()).unwrap();
    let _ = grundy::judge(problem, input, std::io::sink(), &grundy_fuzz::options());
});
