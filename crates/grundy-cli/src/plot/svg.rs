//! A scene as SVG.

use std::fmt::Write;

use super::scene::{HEIGHT, Scene, WIDTH, Words};

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub fn write(scene: &Scene) -> String {
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {WIDTH} {HEIGHT}\" width=\"{WIDTH}\" height=\"{HEIGHT}\" \
         font-family=\"DejaVu Sans, Verdana, sans-serif\" shape-rendering=\"crispEdges\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
    );
    for (colour, boxes) in &scene.layers {
        let _ = write!(svg, "<path fill=\"{}\" d=\"", hex(*colour));
        for &[x, y, width, height] in boxes {
            let [x, y, right, bottom] =
                [x, y, x + width, y + height].map(|length| (length * 100.0).round() / 100.0);
            let _ = write!(svg, "M{x} {y}H{right}V{bottom}H{x}z");
        }
        svg += "\"/>\n";
    }
    for Words { text, at: [x, y], anchor, size, colour, upright } in &scene.words {
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
        let (anchor, turn) = (
            ["start", "middle", "end"][(2.0 * anchor) as usize],
            if *upright { " rotate(-90)" } else { "" },
        );
        let _ = writeln!(
            svg,
            "<text transform=\"translate({x} {y}){turn}\" text-anchor=\"{anchor}\" font-size=\"{size}\" fill=\"{}\">{text}</text>",
            hex(*colour)
        );
    }
    svg + "</svg>\n"
}
