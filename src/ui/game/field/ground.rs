//! The places that matter in a level: the field, home, and the strongholds with their lanes.

use egui::{Align2, Color32, Mesh, Rect, Shape, Stroke, StrokeKind, vec2};

use super::{Looks, segment, square_size, tag};
use crate::ui::board::Canvas;
use crate::ui::theme;
use engine::life::Grid;
use game::{Area, Game, Seat, Stronghold};
use session::planning::flight::is_held;

pub(super) fn paint(canvas: &Canvas, game: &Game, looks: &Looks) {
    let level = game.level();
    if level.strongholds.is_empty() && game.settings().arena() == Grid::Plane {
        level.field.iter().for_each(|&area| field(canvas, area));
    }
    level.strongholds.iter().for_each(|one| stronghold(canvas, game, one));
    if let Some(home) = level.home {
        let color = looks.color(canvas.painter.ctx(), Seat::FIRST.color());
        let rect = frame(canvas, home, color);
        tag(canvas, rect.right_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, "Home", color);
    }
}

/// Cells outside the field do not count, so they are dimmed.
fn field(canvas: &Canvas, area: Area) {
    let (palette, view) = (theme::palette(canvas.painter.ctx()), canvas.response.rect);
    let inside = canvas.rect_of(&area.rect());
    let level = Rect::from_x_y_ranges(view.x_range(), inside.y_range());
    let mut mesh = Mesh::default();
    let above_and_below = [view.with_max_y(inside.top()), view.with_min_y(inside.bottom())];
    let beside = [level.with_max_x(inside.left()), level.with_min_x(inside.right())];
    for side in above_and_below.into_iter().chain(beside) {
        if side.is_positive() {
            mesh.add_colored_rect(side, palette.outside.gamma_multiply(0.45));
        }
    }
    canvas.painter.add(mesh);
    let stroke = Stroke::new(1.0_f32, palette.accent.gamma_multiply(0.7));
    canvas.painter.rect_stroke(inside, 0, stroke, StrokeKind::Outside);
    tag(canvas, inside.left_top() - vec2(0.0, 3.0), Align2::LEFT_BOTTOM, "Field", palette.accent);
}

fn stronghold(canvas: &Canvas, game: &Game, stronghold: &Stronghold) {
    let (painter, held) = (&canvas.painter, is_held(game, stronghold.zone));
    let palette = theme::palette(painter.ctx());
    let color = if held { palette.error } else { palette.accent };
    let width = (square_size(canvas) * 4.0).clamp(2.0, 200.0);
    if let Some(ends) = stronghold.lane.and_then(|lane| segment(canvas, lane)) {
        painter.line_segment(ends, Stroke::new(width, palette.error.gamma_multiply(0.09)));
        let dashes = Stroke::new(1.0_f32, palette.error.gamma_multiply(0.6));
        painter.extend(Shape::dashed_line(&ends, dashes, 3.0, 7.0));
    }
    if held && let Some(ends) = stronghold.line_of_fire.and_then(|line| segment(canvas, line)) {
        painter.line_segment(ends, Stroke::new(width, palette.accent.gamma_multiply(0.09)));
    }
    let is_fortress = stronghold.line_of_fire.is_some();
    if is_fortress {
        let garden = canvas.rect_of(&stronghold.garden.rect());
        let border = Stroke::new(1.0_f32, color.gamma_multiply(0.35));
        painter.rect(garden, 4, color.gamma_multiply(0.04), border, StrokeKind::Outside);
    }
    let rect = frame(canvas, stronghold.zone, color);
    let word = match (held, is_fortress) {
        (false, _) => "Cleared",
        (true, true) => "Heart",
        (true, false) => "Stronghold",
    };
    tag(canvas, rect.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, word, color);
}

/// An outline that stays large enough to see at any zoom.
pub(super) fn frame(canvas: &Canvas, area: Area, color: Color32) -> Rect {
    let rect = canvas.rect_of(&area.rect()).expand(2.0);
    let rect = Rect::from_center_size(rect.center(), rect.size().max(vec2(7.0, 7.0)));
    let border = Stroke::new(1.5_f32, color);
    canvas.painter.rect(rect, 3, color.gamma_multiply(0.06), border, StrokeKind::Outside);
    rect
}
