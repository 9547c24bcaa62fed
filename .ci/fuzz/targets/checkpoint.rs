//! A checkpoint, as it is and with a checksum that fits it.
#![no_main]

use grundy::{Domain, Rules, Span};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (file, body) =
        (tempfile::NamedTempFile::new().unwrap(), &bytes[..bytes.len().saturating_sub(4)]);
    let summed = [body, &crc32fast::hash(body).to_le_bytes()].concat();
    for (spec, content) in [
        ("officers", bytes),
        ("officers", &summed),
        ("subtract:1,3,7", &summed),
        ("subtract:squares", &summed),
    ] {
        std::fs::write(&file, content).unwrap();
        let (domain, options) = (
            Domain::new([Span::new(0, 3000).unwrap()]),
            grundy_fuzz::options().checkpoint(file.path()),
        );
        let _ = Rules::parse(spec).unwrap().summary(&domain, &options);
    }
});
