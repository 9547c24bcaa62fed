//! What plots show.

use crate::run::*;

const ORANGE: [u8; 3] = [213, 94, 0];

fn file(line: &str, ending: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("plot.{ending}"));
    text(&format!("plot {line} -o '{}'", path.display()));
    std::fs::read(path).unwrap()
}

fn svg(line: &str) -> String {
    String::from_utf8(file(line, "svg")).unwrap()
}

#[test]
fn the_terminal_shows_exactly_the_losing_pairs() {
    let drawn = text("plot wythoff 20 12 --of losing");
    let rows =
        drawn.lines().filter_map(|line| line.split_once(['│', '┤'])).map(|(_, row)| row).rev();
    let mut marked: Vec<_> = rows
        .enumerate()
        .flat_map(|(b, row)| row.match_indices('P').map(move |(a, _)| [a / 2, b]))
        .collect();
    marked.sort();
    let marked: Vec<_> = marked.iter().map(|pair| pair.map(|heap| heap.to_string())).collect();
    assert_eq!(json("table wythoff 20 12 --of losing")["losing"], serde_json::json!(marked));
}

#[test]
fn a_png_shows_wythoffs_two_rays() {
    let bytes = file("wythoff 499 499 --of losing", "png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    // The legend, at the foot, has the same colour.
    let marked =
        pixels.chunks(3).enumerate().filter(|(at, pixel)| *pixel == ORANGE && at / width < 1250);
    let points: Vec<_> = marked.map(|(at, _)| ((at % width) as f64, (at / width) as f64)).collect();
    let (left, bottom) = points
        .iter()
        .fold((f64::MAX, 0.0_f64), |(left, bottom), &(x, y)| (left.min(x), bottom.max(y)));
    let offsets: Vec<_> = points.iter().map(|(x, y)| (x - left, bottom - y)).collect();
    assert!(offsets.iter().all(|&(x, y)| (x.max(y) - 1.618 * x.min(y)).abs() < 9.0));
    assert!(offsets.iter().any(|&(x, _)| x > 950.0) && offsets.iter().any(|&(_, y)| y > 950.0));
}

#[test]
fn a_scatter_marks_the_period_and_the_rare_values() {
    let kayles = svg("kayles 200");
    assert!(
        [">preperiod 71<", ">period 12<", ">heap<", ">Grundy value<"]
            .iter()
            .all(|words| kayles.contains(words))
    );
    let officers = svg("officers 60000");
    assert!(
        officers.contains(">rare value<")
            && officers.contains("#d55e00")
            && !officers.contains("period")
    );
}

#[test]
fn folding_at_the_period_makes_equal_rows() {
    let drawn = text("plot subtract:1,3,4 69 --wrap 7");
    let rows: Vec<_> =
        drawn.lines().filter_map(|line| line.split_once(['│', '┤'])).map(|(_, row)| row).collect();
    assert_eq!(rows, ["P ▒▒P ▒▒▓▓██▓▓"; 10]);
}

#[test]
fn rules_stay_text_and_far_ranges_keep_their_digits() {
    assert!(svg(r#"'n -> n - 1 as "<a>&"' 5"#).contains("&lt;a&gt;&amp;"));
    assert!(svg("bash:3 10^18..10^18+9").contains("heap − 1000000000000000000"));
    refuses("plot nim 5 -o plot.jpg", 2, ".png or .svg");
    refuses("plot wythoff 5 5 --wrap 3", 2, "--wrap");
}
