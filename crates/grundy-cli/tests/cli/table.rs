//! Tables in every format.

use std::io::Read;

use serde_json::json;

use crate::run::{self, *};

#[test]
fn every_format_holds_the_same_values() {
    assert_eq!(run::json("table nim 2..4")["values"], json!(["2", "3", "4"]));
    assert_eq!(text("table nim 2..4"), "n  grundy\n2  2\n3  3\n4  4\n");
    assert_eq!(text("table nim 2..4 --format csv"), "n,grundy\n2,2\n3,3\n4,4\n");
    assert_eq!(text("table nim 2..4 --format bfile"), "2 2\n3 3\n4 4\n");
    assert_eq!(
        text("table wythoff 0 1 --of outcome --format csv"),
        "x1,x2,outcome\n0,0,P\n0,1,N\n"
    );
    assert_eq!(
        text("table staircase 1 --length 2..2 --of losing --format csv"),
        "position\n\"[0, 0]\"\n\"[0, 1]\"\n"
    );
}

#[test]
fn npy_has_an_aligned_header_and_the_least_width() {
    let bytes = feed("table wythoff 0 255..256 --format npy", "").bytes;
    let (header, values) = bytes.split_at(10 + usize::from(bytes[8]));
    assert_eq!(
        (&header[..6], header.len() % 64, values),
        (&b"\x93NUMPY"[..], 0, &[255, 0, 0, 1][..])
    );
    assert!(
        String::from_utf8_lossy(header)
            .contains("'<u2', 'fortran_order': False, 'shape': (1, 2, )")
    );
}

#[test]
fn values_of_any_size_are_kept() {
    let values = run::json("table nim 2^32-1..2^32+1")["values"].clone();
    assert_eq!(values, json!(["4294967295", "4294967296", "4294967297"]));
    refuses("table nim 2^64..2^64 --format npy", 2, "below 2^64");
}

#[test]
fn a_summary_by_a_period_is_that_of_the_table() {
    for game in ["bash:6", "subtract:3..7", "subtract:powers-of-4", "subtract:2,4,7"] {
        let table = run::json(&format!("table {game} 5..1000"));
        let values = table["values"].as_array().unwrap().iter();
        let values: Vec<u64> =
            values.map(|value| value.as_str().unwrap().parse().unwrap()).collect();
        let max = *values.iter().max().unwrap();
        let at = 5 + values.iter().position(|&value| value == max).unwrap() as u64;
        let summary = run::json(&format!("table {game} 5..1000 --summary"));
        for (field, wanted) in [
            ("count", 996),
            ("last", values[995]),
            ("max", max),
            ("max_at", at),
            ("sum", values.iter().sum()),
        ] {
            assert_eq!(summary[field], wanted.to_string(), "{game} {field}");
        }
        assert_eq!(
            run::json(&format!("table {game} 1..10^18 --summary"))["count"],
            "1000000000000000000"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command("table nim 10^18").spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
