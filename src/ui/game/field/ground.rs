//! The places that matter in a level: the field with its zones, home, the strongholds, and a siege's territories.

use egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, vec2};

use super::{FieldStyle, segment, square_size, tag};
use crate::ui::board::Canvas;
use crate::ui::theme;
use engine::life::Grid;
use game::{Area, Game, Seat, Stronghold, siege, territory};

pub(super) fn paint(canvas: &Canvas, game: &Game, style: &FieldStyle) {
    let level = game.level();
    territory::zones(game).into_iter().for_each(|area| zone(canvas, game, style, area));
    if !level.hearts.is_empty() {
        game.setup()
            .seats()
            .take(game.setup().sides())
            .for_each(|side| siege_side(canvas, game, style, side));
    } else if level.strongholds.is_empty() && game.settings().arena() == Grid::Plane {
        level.field.iter().for_each(|&area| field(canvas, area));
    }
    level.strongholds.iter().for_each(|one| stronghold(canvas, game, one));
    if let Some(home) = level.home {
        let color = style.color(canvas.painter.ctx(), Seat::FIRST.color());
        let rect = frame(canvas, home, color);
        tag(canvas, rect.right_center() + vec2(10.0, 0.0), Align2::LEFT_CENTER, "Home", color);
    }
}

/// Cells outside the field do not count, so they are dimmed.
fn field(canvas: &Canvas, area: Area) {
    let palette = theme::palette(canvas.painter.ctx());
    let inside = canvas.rect_of(&area.rect());
    canvas.fill_outside(inside, palette.outside.gamma_multiply(0.45));
    let stroke = Stroke::new(1.0_f32, palette.accent.gamma_multiply(0.7));
    canvas.painter.rect_stroke(inside, 0, stroke, StrokeKind::Outside);
    tag(canvas, inside.left_top() - vec2(0.0, 3.0), Align2::LEFT_BOTTOM, "Field", palette.accent);
}

fn stronghold(canvas: &Canvas, game: &Game, stronghold: &Stronghold) {
    let (painter, held) = (&canvas.painter, game.has_enemy_in(stronghold.zone));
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
    let word = if held { name_of(game, stronghold) } else { "Cleared" };
    tag(canvas, rect.center_top() - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, word, color);
}

pub(super) fn name_of(game: &Game, stronghold: &Stronghold) -> &'static str {
    if !game.level().field.contains(&stronghold.zone) {
        "Gun"
    } else if stronghold.line_of_fire.is_some() {
        "Heart"
    } else {
        "Stronghold"
    }
}

/// Tints a zone in the colour that holds it.
fn zone(canvas: &Canvas, game: &Game, style: &FieldStyle, area: Area) {
    let context = canvas.painter.ctx();
    let rect = canvas.rect_of(&area.rect());
    let holder = territory::holder(game, area).map(|seat| style.color(context, seat.color()));
    if let Some(color) = holder {
        canvas.painter.rect_filled(rect, 0, color.gamma_multiply(0.07));
    }
    let edge = holder.unwrap_or(theme::palette(context).text_muted).gamma_multiply(0.4);
    canvas.painter.rect_stroke(rect, 0, Stroke::new(1.0_f32, edge), StrokeKind::Inside);
}

/// A side's territory, its heart, and what it has built.
fn siege_side(canvas: &Canvas, game: &Game, style: &FieldStyle, side: Seat) {
    let color = style.color(canvas.painter.ctx(), side.color());
    let territory = canvas.rect_of(&siege::territory(game, side).rect());
    canvas.painter.rect_filled(territory, 0, color.gamma_multiply(0.025));
    canvas.painter.rect_stroke(
        territory,
        0,
        Stroke::new(1.0_f32, color.gamma_multiply(0.5)),
        StrokeKind::Outside,
    );
    let heart = siege::heart(game, side);
    frame(canvas, heart, color);
    let name = if style.own_side == Some(side) {
        "Your heart".into()
    } else {
        format!("{}'s heart", style.side_name(game.setup(), side))
    };
    let name = if game.sides_in().any(|other| other == side) { name } else { format!("{name}, lost") };
    let garden = canvas.rect_of(&siege::garden(heart).rect());
    tag(canvas, garden.center_top() - vec2(0.0, 6.0), Align2::CENTER_BOTTOM, &name, color);
    if square_size(canvas) >= 0.8 {
        for built in game.structures().iter().filter(|built| game.setup().side(built.seat) == side) {
            labelled(
                canvas,
                built.order.ground(heart),
                built.order.piece().name(),
                color.gamma_multiply(0.8),
            );
        }
    }
}

/// An outline with a word under it.
pub(in crate::ui) fn labelled(canvas: &Canvas, area: Area, word: &str, color: Color32) {
    let rect = frame(canvas, area, color);
    tag(canvas, rect.center_bottom() + vec2(0.0, 3.0), Align2::CENTER_TOP, word, color);
}

/// An outline that stays large enough to see at any zoom.
pub(super) fn frame(canvas: &Canvas, area: Area, color: Color32) -> Rect {
    let rect = canvas.rect_of(&area.rect()).expand(2.0);
    let rect = Rect::from_center_size(rect.center(), rect.size().max(vec2(7.0, 7.0)));
    let border = Stroke::new(1.5_f32, color);
    canvas.painter.rect(rect, 3, color.gamma_multiply(0.06), border, StrokeKind::Outside);
    rect
}
