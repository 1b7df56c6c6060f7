//! Draws the ghost: a translucent copy of the selected blueprint, where it would be built.

use egui::{Color32, Shape, Stroke, StrokeKind};

use crate::ui::board::Canvas;
use crate::ui::game::field;
use crate::ui::theme;
use engine::life::Grid;
use game::blueprint::within;
use game::{Game, Square};
use session::planning::draft::Estimate;
use session::planning::flight::Flight;
use session::planning::impact::Impact;

pub(super) fn paint(
    estimate: &Estimate,
    impact: Option<Impact>,
    canvas: &Canvas,
    game: &Game,
    color: Color32,
) {
    let (palette, arena) = (theme::palette(canvas.painter.ctx()), game.settings().arena());
    if let Some(flight) = estimate.flight {
        course(canvas, arena, flight, impact, palette.accent);
    }
    let edge = if estimate.refusal.is_some() { palette.error } else { palette.text };
    for square in estimate.blueprint.squares_at(estimate.corner) {
        let rect = field::rect_of(canvas, within(arena, square).unwrap_or(square));
        let fill = if estimate.refusal.is_some() { palette.text_muted } else { color };
        let visible = rect.expand((2.0 - rect.width()).max(0.0) / 2.0);
        canvas.painter.rect_filled(visible, 0, fill.gamma_multiply(0.55));
    }
    let rect = canvas.rect_of(&estimate.area().rect()).expand(3.0);
    canvas.painter.rect_stroke(rect, 3, Stroke::new(1.0_f32, edge.gamma_multiply(0.6)), StrokeKind::Outside);
}

/// The line of a flight, up to its impact.
pub(super) fn course(canvas: &Canvas, arena: Grid, flight: Flight, impact: Option<Impact>, color: Color32) {
    if let Some(size) = arena.size() {
        // Dots, unlike a line, wrap round a torus by themselves.
        let steps = 1..flight.steps_for(size.width().max(size.height()).min(2000).into());
        let ahead = |square: &Square| impact.is_none_or(|impact| impact.square != *square);
        for square in steps.map_while(|steps| within(arena, flight.after(steps))).take_while(ahead) {
            canvas.painter.circle_filled(field::rect_of(canvas, square).center(), 1.5, color);
        }
    } else if let Some(ends) =
        field::segment(canvas, [flight.from, impact.map_or(flight.after(1 << 24), |it| it.square)])
    {
        canvas.painter.extend(Shape::dashed_line(&ends, Stroke::new(1.5_f32, color), 9.0, 5.0));
    }
    if let Some(impact) = impact {
        let at = field::rect_of(canvas, impact.square).center();
        let radius = field::square_size(canvas).max(7.0) * 1.5;
        canvas.painter.circle_stroke(at, radius, Stroke::new(1.5_f32, color));
    }
}
