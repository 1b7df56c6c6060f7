//! Words on the board, each on a plate that keeps it legible over cells.

use egui::{Align2, Color32, FontId, Pos2, Rect, Vec2, vec2};

use crate::ui::board::Canvas;
use crate::ui::theme;

/// A small label for something on the board. Returns the rectangle that it covers.
pub(in crate::ui) fn tag(canvas: &Canvas, at: Pos2, anchor: Align2, text: &str, color: Color32) -> Rect {
    plate(canvas, at, anchor, text, color, 11.5)
}

/// A sentence at an edge of the view, or further in if it would hide a pointer there.
pub(super) fn banner(canvas: &Canvas, edge: Align2, text: &str, color: Color32, pointers: &[Rect]) {
    let view = canvas.response.rect;
    let strip = edge.align_size_within_rect(vec2(8.0 * text.len() as f32, 36.0), view);
    let rim = edge.pos_in_rect(&view).y;
    let depth = |pointer: &Rect| (pointer.bottom() - rim).max(rim - pointer.top());
    let inset = pointers.iter().filter(|pointer| pointer.intersects(strip)).map(depth).fold(10.0, f32::max);
    plate(canvas, edge.pos_in_rect(&view.shrink(inset)), edge, text, color, 14.0);
}

fn plate(canvas: &Canvas, at: Pos2, anchor: Align2, text: &str, color: Color32, size: f32) -> Rect {
    let painter = &canvas.painter;
    let text = painter.layout_no_wrap(text.into(), FontId::proportional(size), color);
    let plate = anchor.anchor_size(at, text.size() + vec2(1.0, 0.5) * size.ceil());
    // A plate that the edge of the view would cut off is moved inwards.
    let view = canvas.response.rect.shrink(2.0);
    let inwards = (view.min - plate.min).max(Vec2::ZERO) + (view.max - plate.max).min(Vec2::ZERO);
    let plate = if view.intersects(plate) { plate.translate(inwards) } else { plate };
    painter.rect_filled(plate, 5, theme::palette(painter.ctx()).panel.gamma_multiply(0.9));
    painter.galley(plate.center() - text.size() / 2.0, text, color);
    plate
}
