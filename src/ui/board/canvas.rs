//! One frame of a board view: where cells are on the screen, and a painter clipped to it.

use egui::{Align2, Color32, FontId, Painter, Pos2, Response, vec2};

use crate::ui::theme;

use engine::life::{Point, Rect};
use explore::{Camera, Pixel, cell_shapes};

pub(in crate::ui) struct Canvas {
    pub(in crate::ui) painter: Painter,
    /// The clicks and drags on the board.
    pub(in crate::ui) response: Response,
    pub(in crate::ui) camera: Camera,
}

impl Canvas {
    /// Fills all of the view that is outside a rectangle of the screen.
    pub(in crate::ui) fn fill_outside(&self, inside: egui::Rect, color: egui::Color32) {
        let view = self.response.rect;
        let level = egui::Rect::from_x_y_ranges(view.x_range(), inside.y_range());
        let above_and_below = [view.with_max_y(inside.top()), view.with_min_y(inside.bottom())];
        let beside = [level.with_max_x(inside.left()), level.with_min_x(inside.right())];
        let mut mesh = egui::Mesh::default();
        for side in above_and_below.into_iter().chain(beside).filter(egui::Rect::is_positive) {
            mesh.add_colored_rect(side, color);
        }
        self.painter.add(mesh);
    }

    /// Shapes are cut this many pixels outside the view, where `f32` is still exact.
    const MARGIN: f64 = 64.0;

    /// The cell that is drawn at a place on the screen.
    pub(in crate::ui) fn cell_at(&self, position: Pos2) -> Point {
        self.camera.cell_at(pixel_at(self.response.rect, self.painter.pixels_per_point(), position))
    }

    /// The cell under the pointer.
    pub(in crate::ui) fn hovered_cell(&self) -> Option<Point> {
        self.response.hover_pos().map(|position| self.cell_at(position))
    }

    /// The pixels that show an area, cut off a little outside the view.
    pub(in crate::ui) fn rect_of(&self, area: &Rect) -> egui::Rect {
        let [min, max] = self.camera.box_of(area).map(|corner| corner.map(first_pixel));
        egui::Rect::from_min_max(self.position(min), self.position(max))
    }

    /// The middle of a cell on the screen, even if that is far outside the view.
    pub(in crate::ui) fn middle_of(&self, cell: &Point) -> Pos2 {
        let [start, end] = self.camera.box_of(&Rect::spanning(cell, cell));
        self.unclamped_position([0, 1].map(|axis| (start[axis] + end[axis]) / 2.0))
    }

    /// The corners of an area of hexagons or triangles: those of its only cell, or else of its columns and rows.
    pub(in crate::ui) fn outline_of(&self, area: &Rect) -> Vec<Pos2> {
        let (camera, first) = (&self.camera, &area.corner);
        let view = camera.cells_in_view(Self::MARGIN + 2.0 * camera.cell_size());
        let start =
            Point::new((&first.x).max(&view.corner.x).clone(), (&first.y).max(&view.corner.y).clone());
        let end = Point::new(area.end().x.min(view.end().x), area.end().y.min(view.end().y));
        let corners = if start.x >= end.x || start.y >= end.y {
            Vec::new()
        } else if (&area.width * &area.height).is_one() {
            let place = |corner: [f64; 2]| {
                let offset = cell_shapes::to_screen(camera.lattice(), corner);
                [0, 1].map(|axis| camera.pixel_of(first)[axis] + offset[axis] * camera.cell_size())
            };
            cell_shapes::corners(camera.lattice(), (&first.x + &first.y) % 2 != 0)
                .into_iter()
                .map(place)
                .collect()
        } else {
            camera.corners_of(&Rect::spanning(&start, &(&end - &Point::new(1, 1)))).into()
        };
        corners.into_iter().map(|corner| self.unclamped_position(corner)).collect()
    }

    fn unclamped_position(&self, [x, y]: Pixel) -> Pos2 {
        self.response.rect.min + vec2(x as f32, y as f32) / self.painter.pixels_per_point()
    }

    /// Text on a small plate, which is moved if need be so that it stays in view.
    pub(in crate::ui) fn tag(&self, position: Pos2, anchor: Align2, text: &str, color: Color32) {
        let text = self.painter.layout_no_wrap(text.into(), FontId::proportional(12.0), color);
        let room = self.response.rect.shrink2(vec2(10.0, 8.0));
        let wanted = anchor.anchor_size(position, text.size());
        let place =
            egui::Rect::from_min_size(wanted.min.min(room.max - text.size()).max(room.min), text.size());
        let plate = theme::palette(self.painter.ctx()).control.gamma_multiply(0.92);
        self.painter.rect_filled(place.expand2(vec2(6.0, 3.0)), 4, plate);
        self.painter.galley(place.min, text, color);
    }

    /// A place in the view as a place on the screen.
    pub(super) fn position(&self, pixel: Pixel) -> Pos2 {
        let size = self.camera.size();
        self.unclamped_position(
            [0, 1].map(|axis| pixel[axis].clamp(-Self::MARGIN, f64::from(size[axis]) + Self::MARGIN)),
        )
    }
}

/// The first pixel whose centre is at or past an edge.
pub(super) fn first_pixel(edge: f64) -> f64 {
    (edge - 0.5).ceil()
}

/// The centre of the pixel that the pointer is on, which is where the texture is sampled too.
pub(super) fn pixel_at(view: egui::Rect, pixels_per_point: f32, position: Pos2) -> Pixel {
    let offset = (position - view.min) * pixels_per_point;
    [offset.x, offset.y].map(|pixels| f64::from(pixels.round()) + 0.5)
}
