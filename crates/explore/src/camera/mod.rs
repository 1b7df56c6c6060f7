//! Which part of the board is in view, exact at any distance and any zoom.
//!
//! The camera's position is a big integer with a binary fraction. Floating point only ever holds
//! distances on the screen, so nothing is lost far from the origin, and zooming far out and back in
//! about one pixel comes back to the same cell.

use super::magnitudes::log2;
use engine::Viewport;
use engine::life::{Coord, Count, Grid, Point, Rect};

#[cfg(test)]
mod tests;

/// A place in the view or a distance across it, in pixels from its top-left corner: `[x, y]`.
pub type Pixel = [f64; 2];

/// A place on the board or a distance across it, finer than a cell.
pub(super) type Position = [Coord; 2];

/// Positions count in 2^-32 of a cell.
pub(super) const FRACTION_BITS: usize = 32;

/// Distances on the screen count in about 2^-24 of a pixel.
const SUBPIXEL_BITS: usize = 24;

/// Places further off the screen than this many pixels are reported as this far.
const FAR: f64 = 1e12;

/// A view of the board: its size in pixels, what is at its middle, and how far it is zoomed.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub(super) center: Position,
    zoom: f64,
    size: [u32; 2],
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: [Coord::ZERO, Coord::ZERO], zoom: -3.0, size: [1, 1] }
    }
}

impl Camera {
    /// The closest zoom: 128 pixels a cell.
    pub const MIN_ZOOM: f64 = -7.0;
    /// The furthest zoom, at which the largest pattern that the engine holds is one pixel.
    pub const MAX_ZOOM: f64 = engine::Store::MAX_LEVEL as f64;
    /// [`Camera::fit`] draws cells no larger than this many pixels.
    pub(super) const LARGEST_FITTED_CELL: f64 = 24.0;
    /// The share of the view that a fitted area takes.
    const FITTED_SHARE: f64 = 0.92;

    /// A pixel is 2 to this power cells wide. Negative when a cell covers several pixels.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// The width of a cell in pixels.
    pub fn cell_size(&self) -> f64 {
        (-self.zoom).exp2()
    }

    /// The width and height of the view in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Changes the size of the view, keeping what is at its middle.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.size = size.map(|side| side.max(1));
    }

    /// The middle of the view, on a whole pixel so that cells have sharp edges.
    pub fn middle(&self) -> Pixel {
        self.size.map(|side| f64::from(side / 2))
    }

    /// The cell at a place in the view. The centre of the top-left pixel is `[0.5, 0.5]`.
    pub fn cell_at(&self, pixel: Pixel) -> Point {
        let [x, y] = self.position_at(pixel).map(|position| position >> FRACTION_BITS);
        Point { x, y }
    }

    /// Where the top-left corner of a cell is in the view.
    pub fn pixel_of(&self, cell: &Point) -> Pixel {
        let (mantissa, shift) = self.units();
        let cell = [&cell.x, &cell.y];
        [0, 1].map(|axis| {
            let subpixels = ((cell[axis] << FRACTION_BITS) - &self.center[axis]) >> shift;
            (subpixels.to_f64().value() / mantissa).clamp(-FAR, FAR) + self.middle()[axis]
        })
    }

    /// Moves the board across the view, as a drag by that many pixels does.
    pub fn drag(&mut self, by: Pixel) {
        self.center = [0, 1].map(|axis| &self.center[axis] - self.span(by[axis]));
    }

    /// Moves the view by whole cells.
    pub fn shift(&mut self, by: &Point) {
        self.center[0] += &by.x << FRACTION_BITS;
        self.center[1] += &by.y << FRACTION_BITS;
    }

    /// Sets the zoom, keeping what is at `anchor` in place.
    pub fn zoom_about(&mut self, anchor: Pixel, zoom: f64) {
        let position = self.position_at(anchor);
        self.zoom = zoom.clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        self.center = [0, 1].map(|axis| &position[axis] - self.span(anchor[axis] - self.middle()[axis]));
    }

    /// Puts a cell at the middle of the view.
    pub fn look_at(&mut self, cell: &Point, zoom: f64) {
        self.center = middle_of(&Rect::new(cell.clone(), 1u8, 1u8));
        self.zoom = zoom;
    }

    /// Shows the whole area, centred. Cells that are drawn whole get a whole number of pixels.
    pub fn fit(&mut self, area: &Rect) {
        self.center = middle_of(area);
        let zoom = self.zoom_to_fill(area, Self::FITTED_SHARE);
        let cell_size = (-zoom).exp2().floor().min(Self::LARGEST_FITTED_CELL);
        // A power of two is sharper than any zoom near it, and worth giving up the margin for.
        let sharp = (zoom + Self::FITTED_SHARE.log2()).ceil();
        self.zoom = if cell_size >= 1.0 { -cell_size.log2() } else { zoom.min(sharp).min(Self::MAX_ZOOM) };
    }

    /// As [`Camera::fit`], clear of so many pixels at the top, unless that is most of the view.
    pub fn fit_below(&mut self, area: &Rect, covered: u32) {
        let size @ [width, height] = self.size;
        let covered = if covered < height / 2 { covered } else { 0 };
        self.size = [width, height - covered];
        self.fit(area);
        self.size = size;
        self.drag([0.0, f64::from(covered / 2)]);
    }

    /// The zoom at which an area takes a share of the view's width or height.
    pub(super) fn zoom_to_fill(&self, area: &Rect, share: f64) -> f64 {
        let needed = |length: &Count, side: u32| log2(length) - (f64::from(side) * share).log2();
        needed(&area.width, self.size[0]).max(needed(&area.height, self.size[1]))
    }

    /// Whether an area lies within a share of the view, about its middle.
    pub fn shows(&self, area: &Rect, share: f64) -> bool {
        [&area.corner, &area.end()].map(|cell| self.pixel_of(cell)).iter().all(|pixel| {
            (0..2).all(|axis| (pixel[axis] / f64::from(self.size[axis]) - 0.5).abs() <= share / 2.0)
        })
    }

    /// Makes the move that another camera made, on top of any that this one has made since.
    pub fn repeat(&mut self, from: &Self, to: &Self) {
        self.center = [0, 1].map(|axis| &self.center[axis] + &to.center[axis] - &from.center[axis]);
        if from.zoom != to.zoom {
            self.zoom = to.zoom;
        }
    }

    /// The cells of a grid that has edges. In a direction without end, they stop just out of view.
    pub fn extent_of(&self, grid: Grid) -> Option<Rect> {
        const BEYOND: f64 = 16.0;
        let far = self.size().map(|side| f64::from(side) + BEYOND);
        let view = Rect::spanning(&self.cell_at([-BEYOND; 2]), &self.cell_at(far));
        (grid != Grid::Plane).then(|| grid.bounds_along(view))
    }

    /// The raster that covers the view. Its pixels are never smaller than the view's, so drawing it
    /// drops none of them, however sparse the pattern.
    pub fn viewport(&self) -> Viewport {
        let scale = self.zoom.ceil().max(0.0);
        // One more pixel for the part of a cell at the edge, and one for the engine's snapping.
        let [width, height] = self.size.map(|side| (f64::from(side) * (self.zoom - scale).exp2()) as u32 + 2);
        Viewport { corner: self.cell_at([0.0, 0.0]), scale: scale as u32, width, height }
    }

    fn position_at(&self, pixel: Pixel) -> [Coord; 2] {
        [0, 1].map(|axis| &self.center[axis] + self.span(pixel[axis] - self.middle()[axis]))
    }

    /// A distance on the screen as a difference of positions.
    pub(super) fn span(&self, pixels: f64) -> Coord {
        let (mantissa, shift) = self.units();
        Coord::from((pixels * mantissa).round() as i128) << shift
    }

    /// A pixel is `mantissa << shift` units of position.
    fn units(&self) -> (f64, usize) {
        let whole = self.zoom.floor();
        let mantissa = (self.zoom - whole + SUBPIXEL_BITS as f64).exp2();
        (mantissa, (whole + (FRACTION_BITS - SUBPIXEL_BITS) as f64) as usize)
    }
}

pub(super) fn middle_of(area: &Rect) -> Position {
    let middle = |start: &Coord, length: &Count| (start * 2 + length) << (FRACTION_BITS - 1);
    [middle(&area.corner.x, &area.width), middle(&area.corner.y, &area.height)]
}
