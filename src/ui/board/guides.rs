//! What is drawn on the board besides cells: grid lines, and the edge of a bounded grid.

use dashu_int::ops::RemEuclid;
use egui::{Color32, Mesh, Shape, Stroke};

use super::canvas::{Canvas, first_pixel};
use crate::ui::theme::Palette;
use engine::life::{Coord, Grid, Rect};
use explore::close_up::Guides;
use explore::export::Look;
use explore::{Camera, CellColors};

/// Lines fade in as cells grow from the first size to the second, in pixels.
const FADE: (f64, f64) = (4.5, 8.0);

/// Every line at a multiple of this is stronger.
const MAJOR: usize = 10;

/// A pixel whose centre is close to the edge between two cells can show either, as the graphics card rounds. Lines
/// are placed this much early, so that such a pixel is under the line and never a sliver beside it.
const LEAD: f64 = 0.25;

/// The colours of what is not a cell.
pub(super) struct GuideColors {
    /// The board's colour, if the rule has its own.
    pub(super) own_board: Option<Color32>,
    outside: Color32,
    line: Color32,
    major_line: Color32,
    edge: Color32,
}

impl GuideColors {
    pub(super) fn new(palette: &Palette, cells: &CellColors) -> Self {
        let Palette { outside, grid: line, grid_major: major_line, text_muted: edge, .. } = *palette;
        if cells.background().is_none() {
            return Self { own_board: None, outside, line, major_line, edge };
        }
        let look = Look::DARK.under(cells.rule());
        let [board, outside, line] =
            [look.board, look.outside, look.lines.unwrap_or(look.board)].map(crate::ui::theme::rgb);
        Self { own_board: Some(board), outside, line, major_line: line.lerp_to_gamma(edge, 0.12), edge }
    }

    /// The guides for a picture that includes them.
    pub(super) fn guides(&self, grid: Grid, has_lines: bool, camera: &Camera) -> Guides {
        let lines = has_lines.then(|| self.major_line.gamma_multiply(line_strength(camera)).to_array());
        Guides { grid, outside: self.outside.to_array(), lines }
    }
}

fn line_strength(camera: &Camera) -> f32 {
    ((camera.cell_size() - FADE.0) / (FADE.1 - FADE.0)).clamp(0.0, 1.0) as f32
}

/// Lines one pixel wide along the top and left of every cell.
pub(super) fn grid_lines(canvas: &Canvas, guide_colors: &GuideColors) {
    let camera = &canvas.camera;
    let strength = line_strength(camera);
    if strength <= 0.0 {
        return;
    }
    let first = camera.cell_at([0.0, 0.0]);
    let (start, size) = (camera.pixel_of(&first), camera.size().map(f64::from));
    let phase = [first.x, first.y].map(|at| usize::try_from(at.rem_euclid(Coord::from(MAJOR))).unwrap_or(0));
    let mut mesh = Mesh::default();
    for (major, color) in [(false, guide_colors.line), (true, guide_colors.major_line)] {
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
pub(super) fn outside(canvas: &Canvas, bounds: &Rect, wraps: bool, guide_colors: &GuideColors) {
    // A pixel of slack keeps the cells of a grid that is itself about a pixel wide in sight.
    let inside = canvas.rect_of(bounds).expand(1.0 / canvas.painter.pixels_per_point());
    canvas.fill_outside(inside, guide_colors.outside);
    let (edge, stroke) = (inside.expand(0.5), Stroke::new(1.0_f32, guide_colors.edge));
    let corners = [edge.left_top(), edge.right_top(), edge.right_bottom(), edge.left_bottom()];
    if wraps {
        canvas.painter.extend(Shape::dashed_line(&[&corners[..], &corners[..1]].concat(), stroke, 4.0, 4.0));
    } else {
        canvas.painter.add(Shape::closed_line(corners.into(), stroke));
    }
}
