//! What stands on the board. Cells are squares, seeds are dots, and generators are rings.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, vec2};

use super::{FieldStyle, rect_of, square_size, tag};
use crate::ui::board::Canvas;
use crate::ui::theme;
use game::{Game, Seat, Square};

/// The smallest squares, in points, that have room for a gap and for a digit.
const SPACED_FROM: f32 = 5.0;
const GLYPHS_FROM: f32 = 9.0;

/// Paints the gaps between cells and their owners' numbers, if the settings ask for them.
pub(super) fn cells(canvas: &Canvas, game: &Game, style: &FieldStyle) {
    let (size, painter) = (square_size(canvas), &canvas.painter);
    let (spaced, glyphs) = (style.spaced && size >= SPACED_FROM, style.glyphs && size >= GLYPHS_FROM);
    if !spaced && !glyphs {
        return;
    }
    let palette = theme::palette(painter.ctx());
    let raster = game.board().raster(&canvas.camera.viewport());
    let Some(corner) = Square::at(&raster.viewport.corner) else { return };
    let (width, arena) = (i64::from(raster.viewport.width), game.settings().arena());
    let mut mesh = Mesh::default();
    let mut numbered = Vec::new();
    for (index, shade) in (0..).zip(&raster.pixels) {
        let square = corner.offset(index % width, index / width);
        if square.on(arena) != square {
            continue;
        }
        let rect = rect_of(canvas, square);
        if spaced && shade.state.is_alive() {
            mesh.add_colored_rect(rect, palette.board);
            let color = style.color(painter.ctx(), shade.state);
            mesh.add_colored_rect(rect.shrink((size * 0.12).round()), color);
        } else if spaced && size >= GLYPHS_FROM {
            mesh.add_colored_rect(Rect::from_center_size(rect.center(), vec2(2.0, 2.0)), palette.grid_major);
        }
        if glyphs && let Some(seat) = Seat::of_color(shade.state) {
            numbered.push((rect.center(), seat));
        }
    }
    painter.add(mesh);
    for (at, seat) in numbered {
        number(painter, at, seat, size * 0.75, palette.board);
    }
}

fn number(painter: &Painter, at: Pos2, seat: Seat, size: f32, color: Color32) {
    // Each size of a font takes room in the atlas, so a zoom uses only a few.
    let font = FontId::proportional((size / 2.0).round().min(16.0) * 2.0);
    painter.text(at, Align2::CENTER_CENTER, seat, font, color);
}

/// A seed, planted or planned.
pub(in crate::ui) fn seed(canvas: &Canvas, square: Square, color: Color32) {
    let radius = (square_size(canvas) * 0.24).max(1.2);
    canvas.painter.circle_filled(rect_of(canvas, square).center(), radius, color);
}

pub(super) fn seeds(canvas: &Canvas, game: &Game, style: &FieldStyle) {
    let (size, painter) = (square_size(canvas), &canvas.painter);
    for (square, seat) in game.seeds() {
        let (rect, color) = (rect_of(canvas, square), style.color(painter.ctx(), game.color(seat)));
        if !rect.intersects(canvas.response.rect) {
            continue;
        }
        if style.own == Some(seat) {
            painter.circle_filled(rect.center(), size * 0.46, color.gamma_multiply(0.25));
        }
        if style.glyphs && size >= GLYPHS_FROM {
            number(painter, rect.center(), seat, size * 0.75, color);
        } else {
            seed(canvas, square, color);
        }
    }
}

pub(super) fn generators(canvas: &Canvas, game: &Game, style: &FieldStyle) {
    let (painter, size) = (&canvas.painter, square_size(canvas));
    let (palette, radius) = (theme::palette(painter.ctx()), (size * 0.62).max(5.0));
    let mut seats: Vec<Seat> = game.generators().collect();
    seats.sort_by_key(|&seat| style.own == Some(seat));
    let position = |seat: Seat| game.players()[seat.index()].position;
    for (drawn, &seat) in seats.iter().enumerate() {
        // Generators that share a square nest, so that none is hidden.
        let sharing = seats[drawn + 1..].iter().filter(|&&other| position(other) == position(seat)).count();
        let (at, radius) = (rect_of(canvas, position(seat)).center(), radius + 4.0 * sharing as f32);
        let (color, width) = (style.color(painter.ctx(), game.color(seat)), (size * 0.14).clamp(2.0, 5.0));
        let ring = |radius: f32, width: f32, color| {
            painter.circle_stroke(at, radius - width / 2.0, Stroke::new(width, color))
        };
        ring(radius, width + 2.5, palette.board);
        ring(radius, width, color);
        if style.own == Some(seat) {
            for direction in [vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0), vec2(0.0, -1.0)] {
                let tick = [at + direction * (radius + 1.0), at + direction * (radius + 6.0)];
                painter.line_segment(tick, Stroke::new(2.0_f32, palette.text));
            }
            ring(radius + width / 2.0 + 0.5, 1.2, palette.text);
        }
        if game.players().len() > 1 {
            let name: String = style.name(game.setup(), seat).chars().take(14).collect();
            let text = if style.glyphs { format!("{seat} {name}") } else { name };
            // Teammates start side by side, so each has its name on a line of its own.
            let line = if game.setup().sides() == 1 { seat.index() } else { sharing };
            let below = at + vec2(0.0, radius + size.min(24.0) + 19.0 * line as f32);
            tag(canvas, below, Align2::CENTER_TOP, &text, color);
        }
    }
}
