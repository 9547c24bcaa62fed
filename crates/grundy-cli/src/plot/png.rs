//! A scene as PNG, with a font that the program carries.

use std::io;

use ab_glyph::{Font, FontRef, ScaleFont, point};

use super::scene::{HEIGHT, Scene, WIDTH, Words};

/// Pixels to a point.
const SCALE: f32 = 2.0;
const SIZE: [usize; 2] = [(WIDTH * SCALE) as usize, (HEIGHT * SCALE) as usize];

pub fn write(scene: &Scene) -> io::Result<Vec<u8>> {
    let mut pixels = vec![[255_u8; 3]; SIZE[0] * SIZE[1]];
    for (colour, boxes) in &scene.layers {
        for &[x, y, width, height] in boxes {
            let span = |from: f32, len: f32, most: usize| {
                [from, from + len].map(|end| ((end * SCALE).round() as usize).min(most))
            };
            let ([left, right], [top, bottom]) =
                (span(x, width, SIZE[0]), span(y, height, SIZE[1]));
            (top..bottom).for_each(|row| pixels[row * SIZE[0]..][left..right].fill(*colour));
        }
    }
    let font = FontRef::try_from_slice(dejavu::sans::regular()).map_err(io::Error::other)?;
    scene.words.iter().for_each(|words| letter(words, &font, &mut pixels));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIZE[0] as u32, SIZE[1] as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels.as_flattened())?;
    Ok(bytes)
}

fn letter(words: &Words, font: &FontRef<'_>, pixels: &mut [[u8; 3]]) {
    // A font's size is that of its em, and this library's scale is that of its whole line.
    let font = font.as_scaled(
        words.size * SCALE * font.height_unscaled() / font.units_per_em().unwrap_or(1.0),
    );
    let glyphs: Vec<_> = words.text.chars().map(|c| font.scaled_glyph(c)).collect();
    let mut pen = -words.anchor * glyphs.iter().map(|glyph| font.h_advance(glyph.id)).sum::<f32>();
    for mut glyph in glyphs {
        glyph.position = point(pen, 0.0);
        pen += font.h_advance(glyph.id);
        let Some(outline) = font.outline_glyph(glyph) else { continue };
        let corner = outline.px_bounds().min;
        outline.draw(|along, down, cover| {
            let (along, down) = (corner.x + along as f32, corner.y + down as f32);
            let (x, y) = if words.upright { (down, -along) } else { (along, down) };
            let [x, y] = [(words.at[0] * SCALE).round() + x, (words.at[1] * SCALE).round() + y]
                .map(|place| place as isize as usize);
            if x < SIZE[0] && y < SIZE[1] {
                for (old, new) in pixels[y * SIZE[0] + x].iter_mut().zip(words.colour) {
                    *old = (f32::from(*old) + (f32::from(new) - f32::from(*old)) * cover.min(1.0))
                        as u8;
                }
            }
        });
    }
}
