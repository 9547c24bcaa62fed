//! A chart laid out as boxes and words, in points from the top left.

use super::chart::{Chart, Ink};

pub const WIDTH: f32 = 1000.0;
pub const HEIGHT: f32 = 680.0;

/// The most bins across and up.
pub const ROOM: [usize; 2] = [780, 500];

const TOP: f32 = 96.0;
const LEFT: f32 = 116.0;

const TEXT: [u8; 3] = [30, 34, 40];
const FAINT: [u8; 3] = [96, 103, 112];
const GRID: [u8; 3] = [232, 234, 237];

pub struct Words {
    pub text: String,
    /// Where its baseline is anchored, and how far along it the anchor is, from 0 to 1.
    pub at: [f32; 2],
    pub anchor: f32,
    pub size: f32,
    pub colour: [u8; 3],
    /// Whether it reads upwards.
    pub upright: bool,
}

#[derive(Default)]
pub struct Scene {
    /// Each colour with its boxes: left, top, width and height. Later ones cover earlier ones.
    pub layers: Vec<([u8; 3], Vec<[f32; 4]>)>,
    pub words: Vec<Words>,
}

impl Scene {
    pub fn of(chart: &Chart) -> Scene {
        let (mut scene, [mut wide, mut high]) = (Scene::default(), ROOM.map(|bins| bins as f32));
        let (across, up) = (chart.across.len as f32, chart.up.len as f32);
        // Tiles are square, unless that would leave a sliver.
        if !chart.is_scatter && (0.4..3.0).contains(&(across / up)) {
            let tile = (wide / across).min(high / up);
            (wide, high) = ((across * tile).round(), (up * tile).round());
        }
        let frame = [
            LEFT + ((ROOM[0] as f32 - wide) / 2.0).round(),
            TOP + ((ROOM[1] as f32 - high) / 2.0).round(),
            wide,
            high,
        ];
        scene.say(&chart.title, [WIDTH / 2.0, 38.0], 0.5, 21.0, TEXT);
        scene.say(&chart.note, [WIDTH / 2.0, 62.0], 0.5, 13.0, FAINT);
        scene.axes(chart, frame);
        scene.bins(chart, frame);
        scene.legend(chart, frame);
        scene
    }

    fn say(&mut self, text: &str, at: [f32; 2], anchor: f32, size: f32, colour: [u8; 3]) {
        let size = size.min(WIDTH / 0.6 / text.chars().count() as f32);
        self.words.push(Words { text: text.to_owned(), at, anchor, size, colour, upright: false });
    }

    fn fill(&mut self, colour: [u8; 3], area: [f32; 4]) {
        match self.layers.last_mut() {
            Some((last, boxes)) if *last == colour => boxes.push(area),
            _ => self.layers.push((colour, vec![area])),
        }
    }

    fn axes(&mut self, chart: &Chart, [left, top, wide, high]: [f32; 4]) {
        let x =
            |offset: u64| (left + wide * (offset as f32 + 0.5) / chart.across.len as f32).round();
        let y =
            |offset: u64| (top + high - high * (offset as f32 + 0.5) / chart.up.len as f32).round();
        let (bottom, longest) = (top + high, chart.across.label(chart.across.len - 1).len() as f32);
        for tick in chart.across.ticks((wide / (40.0 + 8.0 * longest)) as usize) {
            self.fill(FAINT, [x(tick), bottom + 4.0, 1.0, 5.0]);
            self.say(&chart.across.label(tick), [x(tick), bottom + 24.0], 0.5, 12.0, FAINT);
        }
        for tick in chart.up.ticks((high / 45.0) as usize) {
            self.fill(FAINT, [left - 9.0, y(tick), 5.0, 1.0]);
            self.fill(
                GRID,
                [left - 4.0, y(tick), if chart.is_scatter { wide + 8.0 } else { 0.0 }, 1.0],
            );
            self.say(&chart.up.label(tick), [left - 13.0, y(tick) + 4.0], 1.0, 12.0, FAINT);
        }
        if let [(start, _), (end, _)] = chart.rules[..] {
            self.layers
                .insert(0, ([253, 243, 220], vec![[x(start), top, x(end) - x(start), high + 4.0]]));
        }
        for ((offset, name), later) in chart.rules.iter().zip([false, true]) {
            self.fill(TEXT, [x(*offset), top - 16.0, 1.0, high + 20.0]);
            self.say(
                name,
                [x(*offset) + if later { 5.0 } else { -5.0 }, top - 6.0],
                f32::from(!later),
                12.0,
                TEXT,
            );
        }
        self.fill(FAINT, [left - 4.0, top, 1.0, high + 4.0]);
        self.fill(FAINT, [left - 4.0, bottom + 4.0, wide + 8.0, 1.0]);
        self.say(&chart.across.title(), [left + wide / 2.0, bottom + 46.0], 0.5, 14.0, TEXT);
        let longest = chart.up.label(chart.up.len - 1).len() as f32;
        self.say(
            &chart.up.title(),
            [(left - 30.0 - 7.6 * longest).max(14.0), top + high / 2.0],
            0.5,
            14.0,
            TEXT,
        );
        self.words.last_mut().into_iter().for_each(|title| title.upright = true);
    }

    fn bins(&mut self, chart: &Chart, [left, top, wide, high]: [f32; 4]) {
        let (across, up) = (wide / chart.across.bins as f32, high / chart.up.bins as f32);
        let mut boxes = Vec::new();
        for (row, bins) in chart.rows().enumerate() {
            let mut column = 0;
            for run in bins.chunk_by(|a, b| a == b && (!chart.is_scatter || across < 2.0)) {
                let (ink, size) = (run[0], [across * run.len() as f32, up]);
                let corner = [left + across * column as f32, top + up * row as f32];
                // A point is a small square, and a lone P-position is never too small to see.
                let dot = across.clamp(2.0, 7.0) + f32::from(ink == Ink::Rare);
                let [width, height] = match ink {
                    _ if chart.is_scatter => {
                        [if across < 2.0 { size[0].max(dot) } else { dot }, dot.max(up.min(3.0))]
                    }
                    Ink::Losing if chart.scale.is_none() => size.map(|side| side.max(2.0)),
                    _ => size,
                };
                boxes.push((
                    ink,
                    [
                        corner[0] + (size[0] - width) / 2.0,
                        corner[1] + (size[1] - height) / 2.0,
                        width,
                        height,
                    ],
                ));
                column += run.len();
            }
        }
        boxes.sort_by_key(|(ink, _)| *ink);
        boxes
            .into_iter()
            .filter(|(ink, _)| *ink != Ink::None)
            .for_each(|(ink, area)| self.fill(ink.colour(), area));
    }

    fn legend(&mut self, chart: &Chart, [left, top, wide, high]: [f32; 4]) {
        let width = |name: &str| 42.0 + 6.8 * name.len() as f32;
        let mut x =
            (WIDTH + 24.0 - chart.legend.iter().map(|(_, name)| width(name)).sum::<f32>()) / 2.0;
        for (ink, name) in &chart.legend {
            self.fill(ink.colour(), [x, HEIGHT - 25.0, 11.0, 11.0]);
            self.say(name, [x + 17.0, HEIGHT - 15.0], 0.0, 13.0, TEXT);
            x += width(name);
        }
        let Some(scale) = &chart.scale else { return };
        let (x, last) = (left + wide + 20.0, scale.len.max(2) - 1);
        for shade in 0..=255 {
            self.fill(
                Ink::Shade(shade).colour(),
                [x, top + high * f32::from(255 - shade) / 256.0, 14.0, high / 256.0],
            );
        }
        self.say(&scale.title().replace("Grundy ", ""), [x, top - 10.0], 0.0, 12.0, TEXT);
        for tick in scale.ticks(6) {
            self.say(
                &scale.label(tick),
                [x + 20.0, top + 4.0 + high * (1.0 - tick as f32 / last as f32)],
                0.0,
                12.0,
                FAINT,
            );
        }
    }
}
