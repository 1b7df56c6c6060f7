//! The board of the play screen: what the player is about to do, and the mouse.

use std::time::Duration;

use egui::{Align2, Color32, Event, PointerButton, Stroke, StrokeKind, Ui, vec2};

use super::state::PlayState;
use super::{ghost, previews};
use crate::ui::board::Canvas;
use crate::ui::game::field;
use crate::ui::{theme, window_requests};
use game::{Area, Square};
use session::planning::leap::Shot;
use session::planning::outlook::{self, Plan};
use session::wording::count;

const ERROR_MARK_DURATION: Duration = Duration::from_millis(600);

pub(super) fn show(state: &mut PlayState, ui: &mut Ui) {
    let (palette, arena) = (theme::palette(ui.ctx()), state.game.settings().arena());
    let color = state.own_color(ui.ctx());
    let planned = state.seat().map(|seat| state.orders[seat].planned()).unwrap_or_default();
    let guard = state.missing_eater().map(<[Square]>::to_vec).unwrap_or_default();
    let best = state.best_squares(ui.ctx()).unwrap_or_default();
    let canvas = state.view.field.show_with(ui, &state.game, &state.view.style, |canvas| {
        for &square in state.guide.hint.iter().flat_map(|hint| &hint.squares).chain(&guard).chain(&best) {
            mark(canvas, square, palette.accent);
        }
        let marks = guard.iter().map(|&square| field::rect_of(canvas, square)).reduce(egui::Rect::union);
        if let Some(marks) = marks
            && field::square_size(canvas) > 3.0
        {
            let at = marks.center_top() - vec2(0.0, 4.0);
            field::tag(canvas, at, Align2::CENTER_BOTTOM, "Eater here", palette.accent);
        }
        planned.iter().for_each(|square| field::seed(canvas, square.on(arena), color.gamma_multiply(0.4)));
        if let Some(Shot { launched, impact: impact @ Some(_), .. }) = &state.leap.shot
            && state.game.settings().assists
        {
            ghost::course(canvas, arena, launched.flight, *impact, color.gamma_multiply(0.6));
        }
    });
    state.messages.error_marks.retain(|(_, began)| began.elapsed() < ERROR_MARK_DURATION);
    for (square, began) in &state.messages.error_marks {
        let age = began.elapsed().div_duration_f32(ERROR_MARK_DURATION).min(1.0);
        let radius = field::square_size(&canvas).max(6.0) * (0.5 + 1.2 * age);
        let stroke = Stroke::new(2.0_f32, palette.error.gamma_multiply(1.0 - age));
        canvas.painter.circle_stroke(field::rect_of(&canvas, *square).center(), radius, stroke);
        ui.ctx().request_repaint();
    }

    let hovered = canvas.hovered_cell().as_ref().and_then(Square::at);
    match (state.player(), &mut state.tool.draft) {
        (Some(seat), Some(draft)) => {
            window_requests::aim_within(ui.ctx(), canvas.response.rect);
            // The keys move the ghost too, so a pointer at rest leaves it alone.
            if let Some(square) = hovered
                && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO)
            {
                draft.cursor = square;
            }
            let estimate = draft.estimate(&state.game, seat);
            let impact = state.previews.impact(ui.ctx(), &state.game, seat, estimate).flatten();
            ghost::paint(estimate, impact, &canvas, &state.game, color);
            let (plan, area) = (Plan::Build(estimate.blueprint.clone(), estimate.corner), estimate.area());
            show_outlook(state, &canvas, plan, area);
        }
        (Some(_), None) if !state.guide.briefing => {
            if let Some(square) = hovered.filter(|square| square.on(arena) == *square) {
                hover(state, &canvas, square, color);
            }
        }
        _ => {}
    }
    if canvas.response.clicked() || canvas.response.secondary_clicked() {
        // A slow frame can hold several clicks, and the response tells only of the last.
        for event in ui.input(|input| input.events.clone()) {
            if let Event::PointerButton { pos, button, pressed: false, .. } = event
                && matches!(button, PointerButton::Primary | PointerButton::Secondary)
                && canvas.response.rect.contains(pos)
                && let Some(square) = Square::at(&canvas.cell_at(pos))
            {
                state.click(square, button == PointerButton::Primary);
            }
        }
        ui.ctx().request_repaint();
    }
}

fn mark(canvas: &Canvas, square: Square, color: Color32) {
    let stroke = Stroke::new((field::square_size(canvas) / 10.0).clamp(1.0, 2.0), color);
    let rect = field::rect_of(canvas, square);
    // One rounded shape with both a thin fill and a stroke shows a seam.
    canvas.painter.rect_filled(rect, 0, color.gamma_multiply(0.18));
    canvas.painter.rect_stroke(rect, 2, stroke, StrokeKind::Inside);
}

/// Frames an area in the colour of what planting it would bring. The words keep clear of the cells.
fn show_outlook(state: &mut PlayState, canvas: &Canvas, plan: Plan, area: Area) {
    let (context, leap) = (canvas.painter.ctx(), state.leap_length());
    let (lead, margin) =
        if matches!(plan, Plan::Plant(_)) { ("Plant here, hatch", 0.0) } else { ("Build here", 3.0) };
    let Some(seat) = state.player() else { return };
    let [without, with] =
        [Plan::Hatch, plan].map(|plan| state.previews.outlook(context, &state.game, seat, plan, leap));
    if let Some((outlook, without)) = with.zip(without) {
        let color = previews::color(&outlook, &without, context);
        let rect = canvas.rect_of(&area.rect()).expand(margin);
        canvas.painter.rect_stroke(rect, 2, Stroke::new(2.0_f32, color), StrokeKind::Outside);
        state.view.field.banner(
            canvas,
            Align2::CENTER_BOTTOM,
            &format!("{lead} and leap: {}", outlook.compared_with(&without)),
            color,
        );
    }
}

fn hover(state: &mut PlayState, canvas: &Canvas, square: Square, color: Color32) {
    let (palette, rect) = (theme::palette(canvas.painter.ctx()), field::rect_of(canvas, square));
    canvas.painter.rect_stroke(rect, 2, Stroke::new(1.0_f32, palette.text_muted), StrokeKind::Inside);
    if state.tool.click_plants {
        field::seed(canvas, square, color.gamma_multiply(0.6));
    }
    if state.is_idle() && outlook::is_worth_a_look(&state.game, square) {
        show_outlook(state, canvas, Plan::Plant(square), Area::new(square, 1, 1));
    }
    let turns = state.turns_to_walk(square);
    if let Some(left) = state.game.turns_left().filter(|left| (9..=2 * left).contains(&turns)) {
        let ink = if turns > left { palette.error } else { palette.text_muted };
        let at = rect.right_bottom() + vec2(10.0, 10.0);
        field::tag(canvas, at, Align2::LEFT_TOP, &count(turns, "turn"), ink);
    }
}
