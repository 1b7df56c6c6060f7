//! What the editor paints over the board: the selection, the brush, and previews of shapes and pastes.

use egui::{Align2, Color32, CursorIcon, Mesh, Pos2, Stroke, StrokeKind, Vec2, vec2};

use super::gesture::Gesture;
use super::{Editor, ExplorerState, Tool, phase};
use crate::ui::board::Canvas;
use crate::ui::numbers;
use crate::ui::theme::{self, Palette};
use engine::life::{Lattice, Point, Rect};
use explore::edit::{Figure, PasteMode, Selection, Shape};

/// A figure wider or taller than this is previewed as a curve, not cell by cell.
const MAX_LISTED_SIDE: u32 = 2048;

impl Editor {
    pub(super) fn paint(&mut self, canvas: &Canvas, state: &ExplorerState) {
        let context = canvas.painter.ctx();
        let palette = theme::palette(context);
        let hovered = canvas.hovered_cell();
        if let Some(selection) = &state.selection {
            // The cells of a selection on the move fade where they were.
            let moving =
                matches!(&self.work.gesture, Some(Gesture::Move { target, .. }) if *target != selection.area);
            match moving {
                true => fill_shape(canvas, selection, palette.board.gamma_multiply(0.7)),
                false => outline(canvas, selection, palette),
            }
        }
        if let Some(ruler) = &mut self.work.ruler {
            ruler.paint(canvas, state);
        }
        let ink = theme::of_state(context, &self.inks, self.ink);
        let mut cursor = CursorIcon::Crosshair;
        match (&mut self.work.gesture, self.paste.as_mut().and_then(|paste| paste.floating.as_mut())) {
            (_, Some(floating)) => {
                let target = floating.target();
                if self.mode == PasteMode::Copy {
                    fill(canvas, &target, palette.board.gamma_multiply(0.85));
                }
                let outcome = self.work.preview.paint(canvas, floating, self.mode, state);
                floating.ghost.paint(canvas, &target.corner);
                frame(canvas, &target, palette);
                self.work.lanes.paint(canvas, floating);
                let phase = (floating.shown_phase != 0).then(|| phase::description(floating.shown_phase));
                let lines: Vec<String> =
                    [self.work.lanes.description(floating).map(String::from), phase, outcome]
                        .into_iter()
                        .flatten()
                        .collect();
                if !lines.is_empty() {
                    canvas.tag(
                        canvas.response.rect.right_bottom(),
                        Align2::RIGHT_BOTTOM,
                        &lines.join("\n"),
                        palette.text,
                    );
                }
            }
            (Some(Gesture::Lasso(path)), _) => {
                let points = path.iter().map(|cell| canvas.middle_of(cell)).collect();
                canvas.painter.add(egui::Shape::closed_line(points, Stroke::new(1.0_f32, palette.accent)));
            }
            (Some(Gesture::Move { target, ghost, .. }), _) => {
                ghost.paint(canvas, &target.corner);
                frame(canvas, target, palette);
                cursor = CursorIcon::Move;
            }
            (Some(Gesture::Shape(figure)), _) => {
                let ink = ink.gamma_multiply(0.7);
                preview(canvas, figure, if figure.is_drawable() { ink } else { palette.error });
                measure(canvas, &figure.frame(), palette);
            }
            (Some(Gesture::Select { .. }), _) => {
                if let Some(selection) = &state.selection {
                    measure(canvas, &selection.area, palette);
                }
            }
            _ => match (self.tool, &hovered) {
                (Tool::Hand, _) | (_, None) => return,
                (Tool::Ruler, _) => {}
                (Tool::Select | Tool::Lasso, Some(cell)) => {
                    if state.selection.as_ref().is_some_and(|selection| selection.area.contains(cell)) {
                        cursor = CursorIcon::Move;
                    }
                }
                (tool, Some(cell)) => {
                    let tip = self.brush.over(&Rect::spanning(cell, cell));
                    let ink = if tool == Tool::Erase { palette.text_muted } else { ink };
                    let stroke = Stroke::new(1.0_f32, ink.gamma_multiply(0.7));
                    paint_area(canvas, &tip, ink.gamma_multiply(0.12), stroke);
                }
            },
        }
        if hovered.is_some() {
            context.set_cursor_icon(cursor);
        }
    }
}

/// An area on the screen, at least a pixel each way.
fn pixels(canvas: &Canvas, area: &Rect) -> egui::Rect {
    let rect = canvas.rect_of(area);
    egui::Rect::from_min_size(rect.min, rect.size().max(Vec2::splat(1.0 / canvas.painter.pixels_per_point())))
}

pub(super) fn paint_area(canvas: &Canvas, area: &Rect, fill: Color32, stroke: Stroke) {
    if canvas.camera.lattice() == Lattice::Square {
        canvas.painter.rect(pixels(canvas, area), 0, fill, stroke, StrokeKind::Outside);
    } else {
        canvas.painter.add(egui::Shape::convex_polygon(canvas.outline_of(area), fill, stroke));
    }
}

fn fill(canvas: &Canvas, area: &Rect, color: Color32) {
    paint_area(canvas, area, color, Stroke::NONE);
}

fn frame(canvas: &Canvas, area: &Rect, palette: &Palette) {
    let (tint, stroke) = (palette.accent.gamma_multiply(0.08), Stroke::new(1.0_f32, palette.accent));
    paint_area(canvas, area, tint, stroke);
}

fn fill_shape(canvas: &Canvas, selection: &Selection, color: Color32) {
    if canvas.camera.lattice() != Lattice::Square {
        return selection.parts().iter().for_each(|part| fill(canvas, part, color));
    }
    let mut mesh = Mesh::default();
    selection.parts().iter().for_each(|part| mesh.add_colored_rect(canvas.rect_of(part), color));
    canvas.painter.add(mesh);
}

/// A selection that is no rectangle is tinted, inside a fainter frame.
pub(super) fn outline(canvas: &Canvas, selection: &Selection, palette: &Palette) {
    if selection.is_rectangle() {
        return frame(canvas, &selection.area, palette);
    }
    fill_shape(canvas, selection, palette.accent.gamma_multiply(0.35));
    paint_area(
        canvas,
        &selection.area,
        Color32::TRANSPARENT,
        Stroke::new(1.0_f32, palette.accent.gamma_multiply(0.6)),
    );
}

/// Fills a small area cell by cell, so that each has its own shape.
fn fill_cells(canvas: &Canvas, area: &Rect, color: Color32) {
    let (Ok(width @ ..=64), Ok(height @ ..=4)) = (u32::try_from(&area.width), u32::try_from(&area.height))
    else {
        return fill(canvas, area, color);
    };
    for at in 0..width * height {
        fill(canvas, &Rect::new(&area.corner + &Point::new(at % width, at / width), 1u8, 1u8), color);
    }
}

fn preview(canvas: &Canvas, figure: &Figure, color: Color32) {
    if let Some(areas) = figure.areas(MAX_LISTED_SIDE) {
        // Opaque, or the areas would show where they overlap.
        let color = theme::palette(canvas.painter.ctx()).board.blend(color);
        if figure.lattice != Lattice::Square {
            return areas.iter().for_each(|area| fill_cells(canvas, area, color));
        }
        let mut mesh = Mesh::default();
        areas.iter().for_each(|area| mesh.add_colored_rect(pixels(canvas, area), color));
        canvas.painter.add(mesh);
        return;
    }
    let stroke = Stroke::new(1.0_f32, color);
    let [from, to] =
        [&figure.from, &figure.to].map(|cell| canvas.rect_of(&Rect::spanning(cell, cell)).center());
    canvas.painter.add(match figure.shape {
        Shape::Ellipse => egui::Shape::ellipse_stroke(from.lerp(to, 0.5), (to - from).abs() / 2.0, stroke),
        _ => egui::Shape::line_segment([from, to], stroke),
    });
}

pub(in crate::ui::explorer) fn size_text(area: &Rect) -> String {
    format!("{} × {}", numbers::short(&area.width), numbers::short(&area.height))
}

/// An area's size, on a tag beside the pointer.
fn measure(canvas: &Canvas, area: &Rect, palette: &Palette) {
    let pointer = canvas.painter.ctx().pointer_latest_pos().unwrap_or(Pos2::ZERO);
    canvas.tag(pointer + vec2(20.0, 18.0), Align2::LEFT_TOP, &size_text(area), palette.text);
}
