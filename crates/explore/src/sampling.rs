//! Finding, for each pixel of a view, the cell that is under it.

use super::Camera;
use super::cell_shapes::{covering_cell, to_board};
use engine::life::{Grid, Lattice};
use engine::{Raster, Shade};

/// What is under the centre of a pixel.
#[derive(Clone, Copy)]
pub(crate) struct PixelSample {
    pub shade: Shade,
    /// The place in the cell's column and row, from 0 to 1.
    pub within: [f64; 2],
    /// Whether the pixel above or to the left shows another cell.
    pub is_on_edge: bool,
    /// Whether it is beyond the edge of the grid.
    pub is_outside: bool,
}

/// Keeps places positive, so that a cast rounds them down. It is even, so it keeps their parity too.
const BIAS: i32 = 1024;

/// An image of the camera's size, by row. The raster must be of the camera's viewport.
pub(crate) fn sample<Ink>(
    raster: &Raster,
    camera: &Camera,
    grid: Grid,
    mut ink: impl FnMut(PixelSample) -> Ink,
) -> Vec<Ink> {
    let viewport = &raster.viewport;
    let (start, [width, height]) = (camera.pixel_of(&viewport.corner), camera.size());
    let magnification = (f64::from(viewport.scale) - camera.zoom()).exp2();
    let place_of = |[x, y]: [f64; 2]| {
        to_board(camera.lattice(), [x - start[0], y - start[1]])
            .map(|at| at / magnification + f64::from(BIAS))
    };
    let shape = if viewport.scale == 0 { camera.lattice() } else { Lattice::Square };
    let is_corner_odd = (&viewport.corner.x + &viewport.corner.y) % 2 != 0;
    let [first, end] = match camera.extent_of(grid) {
        Some(bounds) => [&bounds.corner, &bounds.end()].map(|cell| place_of(camera.pixel_of(cell))),
        None => [[f64::MIN; 2], [f64::MAX; 2]],
    };
    let is_inside =
        |cell: [i32; 2]| (0..2).all(|axis| (first[axis]..end[axis]).contains(&(f64::from(cell[axis]) + 0.5)));
    let step = to_board(camera.lattice(), [1.0 / magnification, 0.0])[0];
    let mut pixels = Vec::with_capacity(width as usize * height as usize);
    let mut above = vec![[0; 2]; width as usize + 1];
    // The row above the view and the column to its left only give edges.
    for y in -1..height as i32 {
        let [left, row] = place_of([-0.5, f64::from(y) + 0.5]);
        let mut before = [0; 2];
        for (x, above) in above.iter_mut().enumerate() {
            let place = [left + x as f64 * step, row];
            let whole = place.map(|at| at as i32);
            let within = [0, 1].map(|axis| place[axis] - f64::from(whole[axis]));
            let offset = covering_cell(shape, within, is_corner_odd != ((whole[0] ^ whole[1]) & 1 == 1));
            let cell = [whole[0] + offset[0], whole[1] + offset[1]];
            if x > 0 && y >= 0 {
                let column = (cell[0] - BIAS).clamp(0, viewport.width as i32 - 1) as usize;
                let row = (cell[1] - BIAS).clamp(0, viewport.height as i32 - 1) as usize;
                let shade = raster.pixels[row * viewport.width as usize + column];
                let is_on_edge = cell != before || cell != *above;
                let is_outside = shade.density == 0 && !is_inside(cell);
                pixels.push(ink(PixelSample { shade, within, is_on_edge, is_outside }));
            }
            before = cell;
            *above = cell;
        }
    }
    pixels
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Store;
    use engine::life::{Point, State};

    #[test]
    fn a_pixel_shows_the_cell_that_a_click_on_it_would_change() {
        let cells =
            (0..900).map(|at| (Point::new(at % 30 - 15, at / 30 - 15), State::from((1 + at % 251) as u8)));
        let pattern = Store::default().empty().with_cells(cells).unwrap();
        for lattice in [
            Lattice::Square,
            Lattice::Hexagonal,
            Lattice::TRIANGULAR,
            Lattice::Triangular { is_flipped: true },
        ] {
            let mut camera = Camera::default();
            camera.set_lattice(lattice);
            camera.resize([61, 47]);
            camera.look_at(&Point::new(-1, 2), -2.9);
            camera.drag([0.37, 0.21]);
            let states =
                sample(&pattern.raster(&camera.viewport()), &camera, Grid::Plane, |at| at.shade.state);
            for (at, state) in (0..).zip(states) {
                let cell = camera.cell_at([at % 61, at / 61].map(|at| f64::from(at) + 0.5));
                assert_eq!(state, pattern.cell(&cell), "{lattice:?} at {cell:?}");
            }
        }
    }
}
