//! Which part of the board is in view, exact at any distance and any zoom.
//!
//! The camera's position is a big integer with a binary fraction. Floating point only ever holds
//! distances on the screen, so nothing is lost far from the origin, and zooming far out and back in
//! about one pixel comes back to the same cell.

use dashu_int::ops::DivEuclid;

use super::cell_shapes::{covering_cell, to_board, to_screen};
use super::identify::Motion;
use super::magnitudes::log2;
use engine::Viewport;
use engine::life::{Coord, Count, Grid, Lattice, Point, Rect};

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
    lattice: Lattice,
}

impl Default for Camera {
    fn default() -> Self {
        Self { center: [Coord::ZERO, Coord::ZERO], zoom: -3.0, size: [1, 1], lattice: Lattice::Square }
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

    /// The shape that cells are drawn in.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    pub fn set_lattice(&mut self, lattice: Lattice) {
        self.lattice = lattice;
    }

    /// The middle of the view, on a whole pixel so that cells have sharp edges.
    pub fn middle(&self) -> Pixel {
        self.size.map(|side| f64::from(side / 2))
    }

    /// The cell at a place in the view. The centre of the top-left pixel is `[0.5, 0.5]`.
    pub fn cell_at(&self, pixel: Pixel) -> Point {
        let position = self.position_at(pixel);
        let [x, y] = position.each_ref().map(|position| position >> FRACTION_BITS);
        let fraction = |position: &Coord, whole: &Coord| {
            (position - (whole << FRACTION_BITS)).to_f64().value() / (FRACTION_BITS as f64).exp2()
        };
        let within = [fraction(&position[0], &x), fraction(&position[1], &y)];
        let [right, down] = covering_cell(self.lattice, within, (&x + &y) % 2 != 0);
        Point::new(x + right, y + down)
    }

    /// Where the corner of a cell's column and row is in the view.
    pub fn pixel_of(&self, cell: &Point) -> Pixel {
        self.pixel_at(&[&cell.x, &cell.y].map(|at| at << FRACTION_BITS))
    }

    fn pixel_at(&self, position: &Position) -> Pixel {
        let (mantissa, shift) = self.units();
        let distance = [0, 1].map(|axis| {
            let subpixels = (&position[axis] - &self.center[axis]) >> shift;
            (subpixels.to_f64().value() / mantissa).clamp(-FAR, FAR)
        });
        let distance = to_screen(self.lattice, distance);
        [0, 1].map(|axis| distance[axis] + self.middle()[axis])
    }

    /// The four corners of an area in the view, clockwise from the top left.
    pub fn corners_of(&self, area: &Rect) -> [Pixel; 4] {
        let (start, end) = (&area.corner, &area.end());
        [(start, start), (end, start), (end, end), (start, end)]
            .map(|(column, row)| self.pixel_of(&Point::new(column.x.clone(), row.y.clone())))
    }

    /// The top-left and bottom-right corners of the upright box around an area.
    pub fn box_of(&self, area: &Rect) -> [Pixel; 2] {
        let [top_left, top_right, _, bottom_left] = self.corners_of(area);
        [[bottom_left[0], top_left[1]], [top_right[0], bottom_left[1]]]
    }

    /// The top-left and bottom-right corners of another camera's view in this one.
    pub fn box_of_view(&self, other: &Self) -> [Pixel; 2] {
        [[0.0; 2], other.size.map(f64::from)].map(|corner| self.pixel_at(&other.position_at(corner)))
    }

    /// Moves the board across the view, as a drag by that many pixels does.
    pub fn drag(&mut self, by: Pixel) {
        let by = to_board(self.lattice, by);
        self.center = [0, 1].map(|axis| &self.center[axis] - self.span(by[axis]));
    }

    /// Moves the view by whole cells.
    pub fn shift(&mut self, by: &Point) {
        self.center[0] += &by.x << FRACTION_BITS;
        self.center[1] += &by.y << FRACTION_BITS;
    }

    /// Moves the view as far as a motion goes in some generations, which may be a fraction of a cell.
    pub(crate) fn travel(&mut self, motion: Motion, generations: u64) {
        for (center, cells) in self.center.iter_mut().zip([motion.shift.0, motion.shift.1]) {
            *center +=
                ((Coord::from(cells) * generations) << FRACTION_BITS).div_euclid(Coord::from(motion.period));
        }
    }

    /// Takes another camera's place and zoom, and keeps its own size.
    pub fn look_as(&mut self, other: &Self) {
        self.center.clone_from(&other.center);
        self.zoom = other.zoom;
    }

    /// Sets the zoom, keeping what is at `anchor` in place.
    pub fn zoom_about(&mut self, anchor: Pixel, zoom: f64) {
        let position = self.position_at(anchor);
        self.zoom = zoom.clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
        let offset = self.offset_of(anchor);
        self.center = [0, 1].map(|axis| &position[axis] - &offset[axis]);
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
        let ([column_width, _], [slant, row_height]) =
            (to_screen(self.lattice, [1.0, 0.0]), to_screen(self.lattice, [0.0, 1.0]));
        let width = &area.width + &area.height * (1024.0 * slant.abs() / column_width) as u32 / 1024u32;
        let across = needed(&width, self.size[0]) + column_width.log2();
        across.max(needed(&area.height, self.size[1]) + row_height.log2())
    }

    /// Whether an area lies within a share of the view, about its middle.
    pub fn shows(&self, area: &Rect, share: f64) -> bool {
        self.box_of(area).iter().all(|pixel| {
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

    /// The cells in view, and those within so many pixels of it.
    pub fn cells_in_view(&self, beyond: f64) -> Rect {
        let far = self.size().map(|side| f64::from(side) + beyond);
        Rect::spanning(&self.cell_at([-beyond; 2]), &self.cell_at(far))
    }

    /// The cells of a grid that has edges. In a direction without end, they stop just out of view.
    pub fn extent_of(&self, grid: Grid) -> Option<Rect> {
        (grid != Grid::Plane).then(|| grid.bounds_along(self.cells_in_view(16.0)))
    }

    /// The raster that covers the view. Its pixels are never smaller than the view's, so drawing it
    /// drops none of them, however sparse the pattern.
    pub fn viewport(&self) -> Viewport {
        let scale = self.zoom.ceil().max(0.0);
        // Hexagons and triangles reach into the columns and rows beside theirs.
        let overlap = if self.lattice == Lattice::Square { 0 } else { 2 };
        // One more pixel for the part of a cell at the edge, and one for the engine's snapping.
        let [width, height] = to_board(self.lattice, self.size.map(f64::from))
            .map(|side| (side * (self.zoom - scale).exp2()) as u32 + 2 + 2 * overlap);
        let corner = &self.cell_at([0.0, 0.0]) - &Point::new(overlap, overlap);
        Viewport { corner, scale: scale as u32, width, height }
    }

    fn position_at(&self, pixel: Pixel) -> Position {
        let offset = self.offset_of(pixel);
        [0, 1].map(|axis| &self.center[axis] + &offset[axis])
    }

    /// How far a place in the view is from its middle.
    fn offset_of(&self, pixel: Pixel) -> Position {
        let distance = [0, 1].map(|axis| pixel[axis] - self.middle()[axis]);
        to_board(self.lattice, distance).map(|pixels| self.span(pixels))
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
