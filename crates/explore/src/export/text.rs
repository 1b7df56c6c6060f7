//! Writes labels into an image.

use ab_glyph::{Font, FontRef, Glyph, ScaleFont, point};

use super::image::{BOARD, Image, TEXT};
use crate::Camera;
use engine::life::Rect;
use formats::annotations::Label;

/// The height of a line, and the margin around it, in pixels.
const SIZE: f32 = 17.0;
const MARGIN: f32 = 3.0;
/// A label shows until cells are this many times smaller than it was meant for.
const MAX_SHRINKING: f64 = 8.0;
/// Only this many letters of a label are shown.
pub const MAX_SHOWN_LETTERS: usize = 500;

/// Where the middle of a label is in a view, unless it is far outside, or the view is too far away to show it.
pub fn label_place(label: &Label, camera: &Camera) -> Option<[f32; 2]> {
    let [start, end] = camera.box_of(&Rect::spanning(&label.cell, &label.cell));
    let middle = [0, 1].map(|axis| (start[axis] + end[axis]) / 2.0);
    let is_near = (0..2).all(|axis| (-200.0..f64::from(camera.size()[axis]) + 200.0).contains(&middle[axis]));
    (is_near && camera.cell_size() * MAX_SHRINKING >= label.cell_size).then(|| middle.map(|at| at as f32))
}

/// The pixels of all the labels that a camera sees, as places in the image and colours of its palette.
pub(super) fn label_pixels(labels: &[Label], camera: &Camera) -> Vec<(usize, u8)> {
    const CLEAR: u8 = u8::MAX;
    let Ok(font) = FontRef::try_from_slice(ttf_inter::REGULAR) else { return Vec::new() };
    let font = font.as_scaled(SIZE);
    let size = camera.size();
    let mut sheet = Image { size, pixels: vec![CLEAR; size[0] as usize * size[1] as usize] };
    for (label, [x, y]) in labels.iter().filter_map(|label| Some((label, label_place(label, camera)?))) {
        let text: String = label.text.chars().take(MAX_SHOWN_LETTERS).collect();
        let top = y - SIZE * text.lines().count() as f32 / 2.0;
        for (row, line) in text.lines().enumerate() {
            let mut glyphs: Vec<Glyph> = line.chars().map(|letter| font.scaled_glyph(letter)).collect();
            let width: f32 = glyphs.iter().map(|glyph| font.h_advance(glyph.id)).sum();
            let mut pen = point(x - width / 2.0, (top + row as f32 * SIZE).round());
            for y in 0..SIZE as i32 {
                (-MARGIN as i32..(width + MARGIN) as i32)
                    .for_each(|x| sheet.set(pen.x as i32 + x, pen.y as i32 + y, BOARD));
            }
            for glyph in &mut glyphs {
                glyph.position = point(pen.x, pen.y + font.ascent().round());
                pen.x += font.h_advance(glyph.id);
            }
            for outline in glyphs.into_iter().filter_map(|glyph| font.outline_glyph(glyph)) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, coverage| {
                    if let Some(level) =
                        ((coverage.min(1.0) * TEXT.len() as f32).round() as usize).checked_sub(1)
                    {
                        sheet.set(corner.x as i32 + x as i32, corner.y as i32 + y as i32, TEXT[level]);
                    }
                });
            }
        }
    }
    sheet.pixels.into_iter().enumerate().filter(|&(_, ink)| ink != CLEAR).collect()
}

impl Image {
    /// Does nothing outside the image.
    fn set(&mut self, x: i32, y: i32, ink: u8) {
        if (0..self.size[0] as i32).contains(&x) && (0..self.size[1] as i32).contains(&y) {
            self.pixels[y as usize * self.size[0] as usize + x as usize] = ink;
        }
    }
}
