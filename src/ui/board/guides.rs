//! What is drawn on the board besides cells: grid lines, and the edge of a bounded grid.

use dashu_int::ops::RemEuclid;
use egui::{Mesh, Shape, Stroke};

use super::canvas::{Canvas, first_pixel};
use crate::ui::theme::Palette;
use engine::life::{Coord, Rect};

/// Lines fade in as cells grow from the first size to the second, in pixels.
const FADE: (f64, f64) = (4.5, 8.0);

/// Every line at a multiple of this is stronger.
const MAJOR: usize = 10;

/// A pixel whose centre is close to the edge between two cells can show either, as the graphics card rounds. Lines
/// are placed this much early, so that such a pixel is under the line and never a sliver beside it.
const LEAD: f64 = 0.25;

/// Lines one pixel wide along the top and left of every cell.
pub(super) fn grid_lines(canvas: &Canvas, palette: &Palette) {
    let camera = &canvas.camera;
    let strength = ((camera.cell_size() - FADE.0) / (FADE.1 - FADE.0)).min(1.0) as f32;
    if strength <= 0.0 {
        return;
    }
    let first = camera.cell_at([0.0, 0.0]);
    let (start, size) = (camera.pixel_of(&first), camera.size().map(f64::from));
    let phase = [first.x, first.y].map(|at| usize::try_from(at.rem_euclid(Coord::from(MAJOR))).unwrap_or(0));
    let mut mesh = Mesh::default();
    for (major, color) in [(false, palette.grid), (true, palette.grid_major)] {
        for axis in 0..2 {
            let lines = (0..=(size[axis] / camera.cell_size()) as usize + 1)
                .filter(|line| (phase[axis] + line).is_multiple_of(MAJOR) == major);
            for line in lines {
                let (mut min, mut max) = ([0.0; 2], size);
                min[axis] = first_pixel(start[axis] + line as f64 * camera.cell_size() - LEAD);
                max[axis] = min[axis] + 1.0;
                let rect = egui::Rect::from_min_max(canvas.position(min), canvas.position(max));
                mesh.add_colored_rect(rect, color.gamma_multiply(strength));
            }
        }
    }
    canvas.painter.add(mesh);
}

/// Covers what is outside a bounded grid and draws its edge: solid for a wall, dashed where it wraps.
pub(super) fn outside(canvas: &Canvas, bounds: &Rect, wraps: bool, palette: &Palette) {
    let view = canvas.response.rect;
    // A pixel of slack keeps the cells of a grid that is itself about a pixel wide in sight.
    let inside = canvas.rect_of(bounds).expand(1.0 / canvas.painter.pixels_per_point());
    let level = egui::Rect::from_x_y_ranges(view.x_range(), inside.y_range());
    let mut mesh = Mesh::default();
    for side in [
        view.with_max_y(inside.top()),
        view.with_min_y(inside.bottom()),
        level.with_max_x(inside.left()),
        level.with_min_x(inside.right()),
    ] {
        if side.is_positive() {
            mesh.add_colored_rect(side, palette.outside);
        }
    }
    canvas.painter.add(mesh);
    let (edge, stroke) = (inside.expand(0.5), Stroke::new(1.0_f32, palette.text_muted));
    let corners = [edge.left_top(), edge.right_top(), edge.right_bottom(), edge.left_bottom()];
    if wraps {
        canvas.painter.extend(Shape::dashed_line(&[&corners[..], &corners[..1]].concat(), stroke, 4.0, 4.0));
    } else {
        canvas.painter.add(Shape::closed_line(corners.into(), stroke));
    }
}
