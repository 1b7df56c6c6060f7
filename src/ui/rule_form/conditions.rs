//! A bar for each count of birth and of survival, and the shapes of one of those counts.

use egui::{Align2, Color32, FontId, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use crate::ui::form;
use crate::ui::theme::{self, Palette, RADIUS};
use engine::life::table::CELL;
use engine::life::{self, Chance, Neighborhood};
use explore::design::{Condition, Design};

const HALVES: [&str; 2] = ["Birth", "Survival"];
/// A point for each percent, so that every chance can be reached.
const BAR_HEIGHT: f32 = 100.0;
/// The room for a shape and its letter.
const TILE: Vec2 = vec2(35.0, 50.0);
/// From one cell of a shape to the next.
const PITCH: f32 = 9.0;

/// `focus` is birth (0) or survival (1), and the count whose shapes are shown. `None` hides the shapes.
pub(super) fn show(ui: &mut Ui, design: &mut Design, mut focus: Option<&mut (usize, usize)>) {
    let counts = design.neighbors() + 1;
    let (has_letters, takes_chances) = (design.has_letters(), design.takes_chances());
    ui.columns(2, |columns| {
        for (half, ui) in columns.iter_mut().enumerate() {
            ui.label(HALVES[half]);
            let width = (ui.available_width() - 8.0) / 9.0;
            let (row, _) = ui.allocate_exact_size(vec2(9.0 * width, BAR_HEIGHT + 24.0), Sense::hover());
            for (count, condition) in design.conditions[half][..counts].iter_mut().enumerate() {
                let corner = row.min + vec2(count as f32 * width, 0.0);
                let column = Rect::from_min_size(corner, vec2(width - 3.0, row.height()));
                let (top, foot) = column.split_top_bottom_at_y(corner.y + BAR_HEIGHT);
                let clicked = bar(ui, top, (half, count), condition, has_letters, takes_chances);
                let focused = has_letters
                    && focus.as_deref_mut().is_some_and(|focus| {
                        let tab = ui.interact(foot, ui.id().with(("shapes", half, count)), Sense::CLICK);
                        if tab.on_hover_text("Show its shapes").clicked() || clicked {
                            *focus = (half, count);
                        }
                        *focus == (half, count)
                    });
                number(ui, foot.with_min_y(foot.top() + 3.0), count, *condition, focused);
            }
        }
    });
    match focus {
        Some(&mut (half, count)) if has_letters => {
            let count = count.min(counts - 1);
            shapes(ui, design.neighborhood, half, count, &mut design.conditions[half][count])
        }
        Some(_) => neighbors(ui, design.neighborhood),
        None => {}
    }
}

/// Draws a condition as a bar that is filled as high as its chance, or has a stripe for each shape that it
/// holds for. Returns whether it was clicked.
fn bar(
    ui: &Ui,
    bar: Rect,
    id: (usize, usize),
    condition: &mut Condition,
    has_letters: bool,
    drags: bool,
) -> bool {
    let (palette, painter) = (theme::palette(ui.ctx()), ui.painter());
    let response =
        ui.interact(bar, ui.id().with(id), if drags { Sense::CLICK | Sense::DRAG } else { Sense::CLICK });
    if response.clicked() {
        condition.toggle();
    } else if response.dragged()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        let percent = ((bar.bottom() - pointer.y) / BAR_HEIGHT * 100.0).round();
        condition.chance = Chance::new(percent as u8).unwrap_or(Chance::ALWAYS);
        condition.take_all_shapes();
    }
    let background = if response.hovered() { palette.control_hovered } else { palette.control };
    painter.rect_filled(bar, RADIUS, background);
    let fill = |part: Rect| painter.with_clip_rect(part).rect_filled(bar, RADIUS, palette.accent);
    let percent = condition.chance.percent();
    let level = bar.bottom() - BAR_HEIGHT * f32::from(percent) / 100.0;
    if has_letters && condition.is_partial() {
        let height = (BAR_HEIGHT + 2.0) / condition.shapes().len() as f32;
        for (at, _) in condition.shapes().enumerate().filter(|&(_, on)| on) {
            let top = bar.top() + at as f32 * height;
            fill(bar.with_min_y(top).with_max_y(top + height - 2.0));
        }
    } else {
        fill(bar.with_min_y(level));
    }
    if condition.chance.is_fuzzy() {
        let (anchor, offset, ink) = match percent {
            ..50 => (Align2::CENTER_BOTTOM, -2.0, palette.text),
            _ => (Align2::CENTER_TOP, 2.0, palette.on_accent),
        };
        painter.text(pos2(bar.center().x, level + offset), anchor, percent, FontId::proportional(11.5), ink);
    }
    response.clicked()
}

fn number(ui: &Ui, rect: Rect, count: usize, condition: Condition, focused: bool) {
    let palette = theme::palette(ui.ctx());
    if focused {
        ui.painter().rect_stroke(rect, RADIUS, (1.0_f32, palette.accent), egui::StrokeKind::Inside);
    }
    let ink = if condition.chance == Chance::NEVER { palette.text_muted } else { palette.text };
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, count, FontId::proportional(13.0), ink);
}

/// A switch for each shape that a count has.
fn shapes(ui: &mut Ui, neighborhood: Neighborhood, half: usize, count: usize, condition: &mut Condition) {
    let palette = theme::palette(ui.ctx());
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("{} with {count}, by shape", HALVES[half]));
        form::note(ui, "·  click a number above for others");
        if condition.is_partial() && ui.link("All shapes").clicked() {
            condition.take_all_shapes();
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (at, ((letter, cells), on)) in
            life::shapes(neighborhood, count).into_iter().zip(condition.shapes()).enumerate()
        {
            let (rect, response) = ui.allocate_exact_size(TILE, Sense::CLICK);
            if response.clicked() {
                condition.toggle_shape(at);
            }
            let fill = if response.hovered() { palette.control_hovered } else { palette.control };
            let ink = if on { palette.accent } else { palette.text_muted };
            let edge = (1.0_f32, if on { ink } else { fill });
            ui.painter().rect(rect, RADIUS, fill, edge, egui::StrokeKind::Inside);
            draw_cells(ui, rect.center_top(), neighborhood, cells | (half * CELL), ink, palette);
            let (foot, font) = (rect.center_bottom() - vec2(0.0, 2.0), FontId::proportional(12.0));
            ui.painter().text(foot, Align2::CENTER_BOTTOM, letter.unwrap_or(' '), font, ink);
        }
    });
}

/// Which cells a smaller neighbourhood counts, in the room that shapes would take.
fn neighbors(ui: &mut Ui, neighborhood: Neighborhood) {
    let palette = theme::palette(ui.ctx());
    ui.horizontal(|ui| ui.label("The neighbours that count"));
    let (rect, _) = ui.allocate_exact_size(TILE, Sense::hover());
    ui.painter().rect_filled(rect.with_max_y(rect.top() + TILE.x), RADIUS, palette.control);
    draw_cells(ui, rect.center_top(), neighborhood, neighborhood.mask(), palette.accent, palette);
}

/// An arrangement of three by three, under the middle of a tile's top edge.
fn draw_cells(ui: &Ui, top: Pos2, neighborhood: Neighborhood, cells: usize, ink: Color32, palette: &Palette) {
    let corner = (top + vec2(-1.5 * PITCH + 0.5, 4.5)).round();
    for at in 0..9 {
        let color = match (cells >> at & 1 == 1, 1 << at == CELL) {
            (false, _) => palette.board,
            (true, true) => ink.lerp_to_gamma(palette.board, 0.55),
            (true, false) => ink,
        };
        let cell = corner + vec2((at % 3) as f32, (at / 3) as f32) * PITCH;
        let square = Rect::from_min_size(cell, Vec2::splat(PITCH - 1.0));
        if neighborhood != Neighborhood::Hexagonal {
            ui.painter().rect_filled(square, 1, color);
        } else if (neighborhood.mask() | CELL) >> at & 1 == 1 {
            let slant = vec2((1.0 - (at / 3) as f32) * PITCH / 2.0, 0.0);
            ui.painter().circle_filled(square.center() + slant, PITCH / 2.0 - 0.5, color);
        }
    }
}
