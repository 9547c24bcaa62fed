//! A chart as text. Every ink has a character of its own, so colour is never needed.

use std::io::{self, Write};

use console::{Style, Term};

use super::chart::{Chart, Ink};

const SHADES: [char; 4] = ['░', '▒', '▓', '█'];

/// The most bins across and up.
pub fn room() -> [usize; 2] {
    let (rows, columns) = Term::stdout().size_checked().unwrap_or((32, 100));
    [usize::from(columns).saturating_sub(16).max(20), usize::from(rows).saturating_sub(8).max(8)]
}

fn mark(ink: Ink) -> String {
    let (symbol, style) = match ink {
        Ink::None => (' ', Style::new()),
        Ink::Winning => ('·', Style::new().dim()),
        Ink::Shade(shade) => (SHADES[usize::from(shade / 64)], Style::new().blue()),
        Ink::Common => ('•', Style::new().blue()),
        Ink::Rare => ('×', Style::new().yellow()),
        Ink::Endless => ('∞', Style::new()),
        Ink::Losing => ('P', Style::new().yellow().bold()),
    };
    let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    if is_plain { symbol.to_string() } else { style.apply_to(symbol).to_string() }
}

pub fn draw(chart: &Chart, out: &mut dyn Write) -> io::Result<()> {
    let (across, up) = (&chart.across, &chart.up);
    let (margin, stretch) = (up.label(up.len - 1).len(), (room()[0] / across.bins).clamp(1, 2));
    writeln!(out, "{}\n{}\n\n{}", chart.title, chart.note, up.title())?;
    for (bins, row) in chart.rows().zip((0..up.bins).rev()) {
        let tick = up
            .ticks(up.bins.div_ceil(if up.bins < 12 { 1 } else { 3 }))
            .find(|&tick| up.bin(tick) == row);
        let mut line = format!(
            "{:>margin$} {}",
            tick.map_or(String::new(), |tick| up.label(tick)),
            if tick.is_some() { '┤' } else { '│' }
        );
        for (column, &ink) in bins.iter().enumerate() {
            let is_ruled = ink == Ink::None
                && chart.rules.iter().any(|(offset, _)| across.bin(*offset) == column);
            line += &if is_ruled { "┊".to_owned() } else { mark(ink) };
            line += &if let Ink::Shade(_) = ink { mark(ink) } else { " ".to_owned() }
                .repeat(stretch - 1);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    let (mut rule, mut labels) = (vec!['─'; across.bins * stretch], String::new());
    for tick in across.ticks(rule.len() / (across.label(across.len - 1).len() + 4)) {
        let column = across.bin(tick) * stretch;
        rule[column] = '┬';
        labels = format!("{labels:column$}{}", across.label(tick));
    }
    writeln!(
        out,
        "{:margin$} └{}\n{:margin$}  {labels}\n{:margin$}  {}",
        "",
        String::from_iter(rule),
        "",
        "",
        across.title()
    )?;
    let mut legend: Vec<_> = chart
        .legend
        .iter()
        .map(|(ink, name)| format!("{} {}", mark(*ink), name.trim_start_matches("P: ")))
        .collect();
    legend.extend(chart.scale.iter().map(|scale| {
        let shades: String = [0, 64, 128, 192].map(|shade| mark(Ink::Shade(shade))).concat();
        format!(
            "{shades} {} from {} to {}",
            scale.title(),
            scale.label(0),
            scale.label(scale.len - 1)
        )
    }));
    legend.extend(chart.rules.iter().map(|(_, name)| format!("┊ {name}")));
    writeln!(out, "{}", legend.join("   "))
}
