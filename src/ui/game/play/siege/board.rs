//! The board while a round is planned: the lanes in and out, the orders so far, and the piece in hand.

use egui::{Align2, Color32, Shape, Stroke, Ui, Vec2, vec2};

use super::super::state::PlayState;
use crate::ui::board::Canvas;
use crate::ui::game::field::{self, FieldStyle};
use crate::ui::{theme, window_requests};
use game::siege::{self, Order, Piece, Track};
use game::{Area, Game, Square};
use session::planning::siege::{Crossing, RoundPlan, span};
use session::planning::siege_outlook::SiegeOutlook;

/// How far lanes are drawn beyond the territory.
const FAR: i64 = 3000;

pub(in super::super) fn show(state: &mut PlayState, ui: &mut Ui) {
    let (palette, color) = (theme::palette(ui.ctx()), state.own_color(ui.ctx()));
    let is_planning = state.is_planning();
    let (game, style) = (&state.game, &state.view.style);
    let canvas = state.view.field.show(ui, game, style);
    let Some(plan) = &mut state.plan else { return };
    let heart = siege::heart(game, plan.seat);
    if let Some(square) = canvas.hovered_cell().as_ref().and_then(Square::at) {
        plan.cursor = square;
    }
    if field::square_size(&canvas) >= 0.8 {
        lanes(&canvas, game, plan, style);
    }
    for order in plan.orders.iter() {
        piece(&canvas, order, heart, color, palette.text);
    }
    let outlook = state.previews.siege(ui.ctx(), game, plan.seat, plan.orders, false);
    for lost in outlook.iter().flat_map(|outlook| &outlook.lost) {
        let rect = canvas.rect_of(&lost.order.ground(heart).rect());
        field::tag(
            &canvas,
            rect.center_top() - vec2(0.0, 5.0),
            Align2::CENTER_BOTTOM,
            "Will be lost",
            palette.error,
        );
    }
    if plan.piece.is_some() {
        window_requests::aim_within(ui.ctx(), canvas.response.rect);
    }
    if let Some(order) = plan.pending(game) {
        let losses = |outlook: &SiegeOutlook| (!outlook.heart_holds, outlook.lost.len());
        let is_harmless = plan.with_pending(game).is_ok_and(|orders| {
            let with = state.previews.siege(ui.ctx(), game, plan.seat, orders, true);
            with.zip(outlook.as_ref()).is_none_or(|(with, without)| losses(&with) <= losses(without))
        });
        let edge = if is_harmless { palette.accent } else { palette.error };
        piece(&canvas, order, heart, color, edge);
    }

    if canvas.response.clicked() && is_planning {
        let refusal = match plan.piece {
            Some(_) => plan.place(game).err(),
            None if state.guide.briefing => None,
            None => Some("Choose a piece below, and then click where it is to stand.".into()),
        };
        state.messages.flash(refusal);
        state.dismiss_briefing();
        ui.ctx().request_repaint();
    } else if canvas.response.secondary_clicked() {
        plan.piece = None;
    }
}

fn piece(canvas: &Canvas, order: Order, heart: Area, color: Color32, edge: Color32) {
    if matches!(order.piece(), Piece::Glider | Piece::Gun) {
        let track = Track::new(order.transform(), order.place(heart));
        dashes(canvas, [track.square, track.after(FAR)], Stroke::new(1.5_f32, edge.gamma_multiply(0.8)));
    }
    for square in order.squares(heart) {
        canvas.painter.rect_filled(field::rect_of(canvas, square), 0, color.gamma_multiply(0.8));
    }
    field::labelled(canvas, order.ground(heart), order.piece().name(), edge);
}

fn dashes(canvas: &Canvas, ends: [Square; 2], stroke: Stroke) {
    if let Some(ends) = field::segment(canvas, ends) {
        canvas.painter.extend(Shape::dashed_line(&ends, stroke, 8.0, 6.0));
    }
}

fn lanes(canvas: &Canvas, game: &Game, plan: &RoundPlan, style: &FieldStyle) {
    let palette = theme::palette(canvas.painter.ctx());
    let territory = siege::territory(game, plan.seat);
    let mut labels = LaneLabels { canvas, taken: Vec::new() };
    for crossing in plan.crossings.iter().filter(|crossing| !crossing.is_own) {
        let track = crossing.stream.first;
        let Some([entry, exit]) = span(track, territory) else { continue };
        let is_open = crossing.is_dangerous && !crossing.has_eater;
        let color = if is_open { palette.error } else { palette.text_muted };
        if let Some(ends) = field::segment(canvas, [track.after(track.steps_to(entry) - FAR), exit]) {
            let width = (field::square_size(canvas) * 4.0).max(3.0);
            canvas.painter.line_segment(ends, Stroke::new(width, color.gamma_multiply(0.12)));
            canvas.painter.line_segment(ends, Stroke::new(1.0_f32, color.gamma_multiply(0.8)));
        }
        arrow(canvas, entry, track, color);
        labels.write(entry, territory, &describe(crossing), color);
    }
    let is_shooting = matches!(plan.piece, Some(Piece::Glider | Piece::Gun));
    for target in plan.targets.iter().filter(|target| is_shooting || target.piece.is_none()) {
        let Some([entry, exit]) = span(target.track, territory) else { continue };
        let is_chosen = plan.target() == Some(*target);
        let color =
            palette.accent.gamma_multiply(if is_chosen || target.piece.is_none() { 1.0 } else { 0.6 });
        dashes(canvas, [entry, exit], Stroke::new(1.0_f32, color.gamma_multiply(0.5)));
        arrow(canvas, exit, target.track, color);
        let what = target.piece.map_or("heart".into(), |piece| piece.name().to_lowercase());
        labels.write(
            exit,
            territory,
            &format!("To {}'s {what}", style.side_name(game.setup(), target.side)),
            color,
        );
    }
}

fn describe(crossing: &Crossing) -> String {
    let what = if crossing.stream.gliders > 1 { "Stream" } else { "Glider" };
    match crossing {
        Crossing { has_eater: true, .. } => format!("{what}, on your eater's lane"),
        Crossing { is_dangerous: false, .. } => format!("{what}, passes by"),
        Crossing { rounds: 1, .. } => format!("{what}, arrives in this round"),
        _ => format!("{what}, arrives in a later round"),
    }
}

fn arrow(canvas: &Canvas, at: Square, track: Track, color: Color32) {
    let (dx, dy) = track.heading();
    let (middle, ahead) = (field::rect_of(canvas, at).center(), vec2(dx as f32, dy as f32) * 5.0);
    let corners =
        vec![middle + ahead, middle - ahead - ahead.rot90() * 0.7, middle - ahead + ahead.rot90() * 0.7];
    canvas.painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
}

/// Words at the edge of the territory, none of which covers another.
struct LaneLabels<'a> {
    canvas: &'a Canvas,
    taken: Vec<egui::Rect>,
}

impl LaneLabels<'_> {
    fn write(&mut self, at: Square, territory: Area, text: &str, color: Color32) {
        let offset = vec2((at.x - territory.center().x) as f32, (at.y - territory.center().y) as f32);
        let size = vec2(6.2 * text.len() as f32 + 12.0, 20.0);
        // They stand beside the lane, on the side away from the heart's column.
        let mut middle =
            field::rect_of(self.canvas, at).center() + Vec2::X * (size.x / 2.0 + 14.0).copysign(offset.x);
        while self.taken.iter().any(|taken| taken.intersects(egui::Rect::from_center_size(middle, size))) {
            middle.y -= 11.0_f32.copysign(offset.y);
        }
        self.taken.push(field::tag(self.canvas, middle, Align2::CENTER_CENTER, text, color));
    }
}
