//! The board as a widget: a pattern seen through a camera that the user drags and zooms.
//!
//! Any screen can show one, then paint its own things over it through the [`Canvas`] it returns.

mod canvas;
mod cells;
mod guides;
mod overlay;
mod zoom;

use egui::emath::GuiRounding;
use egui::{CursorIcon, Event, Id, LayerId, MouseWheelUnit, Order, PointerButton, Response, Sense, Ui};

use super::theme;
pub(super) use canvas::Canvas;
pub(super) use cells::{CellImage, PlacedCells};
use cells::{CellPainter, CellStyle};
use engine::Pattern;
use engine::life::{Generations, Grid, Lattice, Rect};
use explore::follow::Follow;
use explore::{Camera, CellColors, Pixel};
pub(super) use overlay::Overlay;
use zoom::ZoomAnimation;

/// The layer that holds all that is painted on a board. The shell draws it with macroquad, below egui's layers.
pub(super) fn layer() -> LayerId {
    LayerId::new(Order::Background, Id::new("board"))
}

/// What a board shows.
pub(super) struct Scene<'a> {
    pub(super) pattern: &'a Pattern,
    /// Must change whenever the pattern does. Comparing patterns could wait on the engine.
    pub(super) revision: u64,
    pub(super) generation: &'a Generations,
    pub(super) grid: Grid,
}

#[derive(Default)]
pub(super) struct BoardView {
    /// Whether to draw lines between cells that are large enough.
    pub(super) grid_lines: bool,
    /// Whether to colour cells by age, close up.
    pub(super) age_colors: bool,
    /// Whether the primary button pans, as the others always do. A tool that draws turns this off.
    pub(super) primary_pans: bool,
    /// The colours of cells, if not the theme's. Their rule also gives the shape of cells.
    pub(super) colors: Option<CellColors>,
    /// The height, in points, that a toolbar covers at the top. Fitting keeps the pattern below it.
    pub(super) covered: f32,
    camera: Camera,
    zooming: Option<ZoomAnimation>,
    /// An area to fit in the next frame, when the view's size is known.
    to_fit: Option<Rect>,
    follow: Option<Follow>,
    /// Counts the times that following has started afresh.
    follow_starts: u64,
    cells: CellPainter,
}

impl BoardView {
    pub(super) fn new() -> Self {
        Self { grid_lines: true, primary_pans: true, ..Self::default() }
    }

    pub(super) fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The camera, for a move that ends any zoom in progress.
    pub(super) fn camera_mut(&mut self) -> &mut Camera {
        self.zooming = None;
        &mut self.camera
    }

    /// Shows what another view does. Any zoom in progress goes on from there.
    pub(super) fn look_as(&mut self, other: &Camera) {
        self.camera.look_as(other);
    }

    /// Whether the picture of what is in view has come, and is empty.
    pub(super) fn is_blank(&self) -> bool {
        self.cells.is_blank
    }

    /// Shows the whole of an area.
    pub(super) fn fit(&mut self, area: Rect) {
        self.to_fit = Some(area);
        self.zooming = None;
        self.follow_starts += 1;
    }

    pub(super) fn following(&self) -> Option<&Follow> {
        self.follow.as_ref()
    }

    /// Sets how the camera keeps up with the pattern.
    pub(super) fn follow(&mut self, follow: Option<Follow>) {
        self.follow = follow;
        self.follow_starts += 1;
    }

    /// Moves the view by a share of its width and height.
    pub(super) fn pan(&mut self, share: [f64; 2]) {
        self.stop_fitting();
        let size = self.camera.size();
        self.camera.drag([0, 1].map(|axis| (-share[axis] * f64::from(size[axis])).round()));
    }

    /// Zooms about the middle to the next power of two.
    pub(super) fn zoom_step(&mut self, closer: bool) {
        self.stop_fitting();
        let zoom = self.zoom_target();
        let target = if closer { zoom.ceil() - 1.0 } else { zoom.floor() + 1.0 };
        self.zooming = Some(ZoomAnimation::new(self.camera.middle(), target));
    }

    /// Fills the rest of the `ui`. The background is the window's own, so the panel needs no fill.
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene<'_>) -> Canvas {
        let scale = ui.pixels_per_point();
        let rect = ui.available_rect_before_wrap().round_to_pixels(scale);
        let response = ui.allocate_rect(rect, Sense::CLICK | Sense::DRAG);
        self.camera.resize([rect.width(), rect.height()].map(|side| (side * scale).round() as u32));
        let palette = theme::palette(ui.ctx());
        let colors = self.colors.clone().unwrap_or_else(|| palette.cells.clone());
        self.camera.set_lattice(colors.rule().lattice());
        if let Some(area) = self.to_fit.take() {
            self.camera.fit_below(&area, (self.covered * scale) as u32);
            ui.ctx().request_repaint();
        }
        self.navigate(ui, &response);

        let follow = self.follow.clone().map(|follow| (self.follow_starts, follow));
        let guide_colors = guides::GuideColors::new(palette, &colors);
        let is_square = self.camera.lattice() == Lattice::Square;
        let guides = (!is_square).then(|| guide_colors.guides(scene.grid, self.grid_lines, &self.camera));
        let style = CellStyle { colors, ages: self.age_colors, guides, follow };
        self.cells.update(ui.ctx(), &mut self.camera, scene, &style);

        let painter = ui.painter_at(rect).with_layer_id(layer());
        let canvas = Canvas { painter, response, camera: self.camera.clone() };
        if let Some(board) = guide_colors.own_board {
            canvas.painter.rect_filled(rect, 0, board);
        }
        self.cells.paint(&canvas, egui::Color32::WHITE);
        if is_square && self.grid_lines {
            guides::grid_lines(&canvas, &guide_colors);
        }
        if is_square && let Some(bounds) = &self.camera.extent_of(scene.grid) {
            guides::outside(&canvas, bounds, scene.grid.has_glued_edges(), &guide_colors);
        }
        canvas
    }

    /// Called when the user moves the camera, since a fit would undo the move. Tracking a ship goes on.
    fn stop_fitting(&mut self) {
        self.follow.take_if(|follow| *follow == Follow::Fit);
    }

    fn zoom_target(&self) -> f64 {
        self.zooming.as_ref().map_or(self.camera.zoom(), ZoomAnimation::target)
    }

    fn navigate(&mut self, ui: &Ui, response: &Response) {
        let scale = ui.pixels_per_point();
        if response.dragged() && (self.primary_pans || !response.dragged_by(PointerButton::Primary)) {
            self.stop_fitting();
            let by = response.drag_delta() * scale;
            self.camera.drag([by.x, by.y].map(|pixels| f64::from(pixels.round())));
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        let notches = wheel_notches(ui);
        if notches != 0.0
            && let Some(pointer) = response.hover_pos()
        {
            self.stop_fitting();
            let anchor: Pixel = canvas::pixel_at(response.rect, scale, pointer);
            self.zooming = Some(ZoomAnimation::new(anchor, zoom::after_wheel(self.zoom_target(), notches)));
        }
        if let Some(zooming) = &mut self.zooming {
            if zooming.advance(&mut self.camera) {
                self.zooming = None;
            }
            ui.ctx().request_repaint();
        }
    }
}

/// How far the wheel turned in this frame, with or without Ctrl. egui's own totals are smoothed.
fn wheel_notches(ui: &Ui) -> f64 {
    let notches = |event: &Event| match event {
        Event::MouseWheel { unit: MouseWheelUnit::Line, delta, .. } => f64::from(delta.y),
        _ => 0.0,
    };
    ui.input(|input| input.events.iter().map(notches).sum())
}
