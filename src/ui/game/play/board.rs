//! The board of the play screen: what the player is about to do, and the mouse.

use std::time::Duration;

use egui::{Align2, Color32, Event, PointerButton, Stroke, StrokeKind, Ui, vec2};

use super::draft;
use super::outlook::{self, Plan};
use super::table::Table;
use crate::ui::board::Canvas;
use crate::ui::game::field::{self, wording};
use crate::ui::theme;
use game::{Area, Square};

const SPARK: Duration = Duration::from_millis(600);

pub(super) fn show(table: &mut Table, ui: &mut Ui) {
    let (palette, arena) = (theme::palette(ui.ctx()), table.game.settings().arena());
    let color = table.seat().map_or(palette.text, |seat| table.looks.color(ui.ctx(), seat.color()));
    let planned = table.seat().map(|seat| table.queues[seat.index()].planned()).unwrap_or_default();
    let guard = table.open_guard().map(<[Square]>::to_vec).unwrap_or_default();
    let best = table.best_squares(ui.ctx()).unwrap_or_default();
    let canvas = table.field.show_with(ui, &table.game, &table.looks, |canvas| {
        for &square in table.hint.iter().flat_map(|hint| &hint.squares).chain(&guard).chain(&best) {
            mark(canvas, square, palette.accent);
        }
        let marks = guard.iter().map(|&square| field::rect_of(canvas, square)).reduce(egui::Rect::union);
        if let Some(marks) = marks.filter(|_| field::square_size(canvas) > 3.0) {
            let at = marks.center_top() - vec2(0.0, 4.0);
            field::tag(canvas, at, Align2::CENTER_BOTTOM, "Eater here", palette.accent);
        }
        planned.iter().for_each(|square| field::seed(canvas, square.on(arena), color.gamma_multiply(0.4)));
        if let Some(shot) = &table.shot {
            draft::course(canvas, arena, shot.flight, Some(shot.impact), color.gamma_multiply(0.6));
        }
    });
    table.sparks.retain(|(_, began)| began.elapsed() < SPARK);
    for (square, began) in &table.sparks {
        let age = began.elapsed().div_duration_f32(SPARK).min(1.0);
        let radius = field::square_size(&canvas).max(6.0) * (0.5 + 1.2 * age);
        let stroke = Stroke::new(2.0_f32, palette.error.gamma_multiply(1.0 - age));
        canvas.painter.circle_stroke(field::rect_of(&canvas, *square).center(), radius, stroke);
        ui.ctx().request_repaint();
    }

    let hovered = canvas.hovered_cell().as_ref().and_then(Square::at);
    match (table.player(), &mut table.draft) {
        (Some(seat), Some(draft)) => {
            // The keys move the ghost too, so a pointer at rest leaves it alone.
            if let Some(square) =
                hovered.filter(|_| ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO))
            {
                draft.cursor = square;
            }
            let survey = draft.survey(&table.game, seat);
            survey.paint(&canvas, &table.game, color);
            let (plan, area) = (Plan::Build(survey.blueprint.clone(), survey.corner), survey.area());
            foretell(table, &canvas, plan, area);
        }
        (Some(_), None) if !table.briefing => {
            hovered
                .filter(|square| square.on(arena) == *square)
                .into_iter()
                .for_each(|square| hover(table, &canvas, square, color));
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
                table.click(square, button == PointerButton::Primary);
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
fn foretell(table: &mut Table, canvas: &Canvas, plan: Plan, area: Area) {
    let (context, leap) = (canvas.painter.ctx(), table.leap_length());
    let (lead, margin) =
        if matches!(plan, Plan::Plant(_)) { ("Plant here, hatch", 0.0) } else { ("Build here", 3.0) };
    let without = table.on_hatch.foresee(context, &table.game, Plan::Hatch, leap);
    if let Some(outlook) = table.on_click.foresee(context, &table.game, plan, leap) {
        let color = outlook.color(without.as_ref().unwrap_or(&outlook), context);
        let rect = canvas.rect_of(&area.rect()).expand(margin);
        canvas.painter.rect_stroke(rect, 2, Stroke::new(2.0_f32, color), StrokeKind::Outside);
        table.field.banner(canvas, Align2::CENTER_BOTTOM, &format!("{lead} and leap: {outlook}"), color);
    }
}

fn hover(table: &mut Table, canvas: &Canvas, square: Square, color: Color32) {
    let (palette, rect) = (theme::palette(canvas.painter.ctx()), field::rect_of(canvas, square));
    canvas.painter.rect_stroke(rect, 2, Stroke::new(1.0_f32, palette.text_muted), StrokeKind::Inside);
    if table.click_plants {
        field::seed(canvas, square, color.gamma_multiply(0.6));
    }
    if table.is_idle() && outlook::is_worth_a_look(&table.game, square) {
        foretell(table, canvas, Plan::Plant(square), Area::new(square, 1, 1));
    }
    let turns = table.walk_to(square);
    if let Some(left) = table.game.turns_left().filter(|left| (9..=2 * left).contains(&turns)) {
        let ink = if turns > left { palette.error } else { palette.text_muted };
        field::tag(
            canvas,
            rect.right_bottom() + vec2(10.0, 10.0),
            Align2::LEFT_TOP,
            &wording::count(turns, "turn"),
            ink,
        );
    }
}
