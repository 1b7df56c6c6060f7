//! What is in view. Golly's magnification is the camera's zoom with the opposite sign.

use super::Calls;
use crate::cell_list;
use crate::error::CallResult;
use engine::life::{Point, Rect, coordinate};
use explore::Camera;

/// Golly's closest zoom, at which a cell is 32 pixels wide.
const MAX_MAGNIFICATION: i64 = 5;

impl Calls<'_> {
    /// The current layer's camera, with any moves that the user has made.
    pub(super) fn camera(&mut self) -> &mut Camera {
        let lattice = self.board().rule().lattice();
        let layer = self.workspace.layer();
        match self.host.view(layer.id) {
            Some(shown) if shown.moves == layer.view.moves => layer.view = shown,
            Some(shown) => layer.view.camera.resize(shown.camera.size()),
            None => {}
        }
        layer.view.camera.set_lattice(lattice);
        &mut layer.view.camera
    }

    /// The camera, for a move that the host is to follow.
    pub(super) fn moved_camera(&mut self) -> &mut Camera {
        self.camera();
        let view = &mut self.workspace.layer().view;
        view.moves += 1;
        &mut view.camera
    }

    pub(super) fn position(&mut self) -> [String; 2] {
        let camera = self.camera();
        let Point { x, y } = camera.cell_at(camera.middle());
        [x.to_string(), y.to_string()]
    }

    pub(super) fn set_position(&mut self, x: &str, y: &str) -> CallResult {
        let (x, y) = coordinate(x).zip(coordinate(y)).ok_or("the position is too far away")?;
        let camera = self.moved_camera();
        camera.look_at(&Point::new(x, y), camera.zoom());
        Ok(())
    }

    pub(super) fn magnification(&mut self) -> i64 {
        (-self.camera().zoom()).round() as i64
    }

    pub(super) fn set_magnification(&mut self, magnification: i64) {
        let camera = self.moved_camera();
        camera.zoom_about(camera.middle(), -(magnification.min(MAX_MAGNIFICATION) as f64));
    }

    pub(super) fn fit(&mut self) {
        let bounds = self.board().pattern().bounds().or_else(|| self.board().rule().grid().bounds());
        self.fit_area(&bounds.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8)));
    }

    pub(super) fn fit_selection(&mut self) -> CallResult {
        self.fit_area(&self.selection()?.area);
        Ok(())
    }

    /// The zoom is a power of two, so that the magnification is exact.
    fn fit_area(&mut self, area: &Rect) {
        let camera = self.moved_camera();
        camera.fit(area);
        camera.zoom_about(camera.middle(), camera.zoom().ceil());
    }

    pub(super) fn shows(&mut self, area: &[i64]) -> CallResult<bool> {
        let area = cell_list::parse_rect(area)?.ok_or("the rectangle must be [x, y, width, height]")?;
        Ok(self.camera().shows(&area, 1.0))
    }

    /// All layers have the same size.
    pub(super) fn view_size(&mut self, layer: Option<i64>) -> CallResult<[u32; 2]> {
        self.workspace.layer_at(layer)?;
        Ok(self.camera().size())
    }

    pub(super) fn update(&mut self) {
        if self.fits_always
            && let Some(bounds) = self.board().pattern().bounds()
            && !self.camera().shows(&bounds, 1.0)
        {
            self.fit_area(&bounds);
        }
        self.host.update(self.workspace.scene());
    }
}
