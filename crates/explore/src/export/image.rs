//! Images of the board in at most 256 colours, which both PNG and GIF hold exactly.

use std::ops::Range;

use crate::picture::{Inks, opacity};
use crate::{Camera, CellColors};
use engine::Pattern;
use engine::life::{Family, Grid, State};

/// An image whose pixels are places in a palette, by row from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub size: [u32; 2],
    pub pixels: Vec<u8>,
}

/// The colours of a picture, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    pub board: [u8; 3],
    /// Beyond the edge of a bounded grid.
    pub outside: [u8; 3],
    /// Between cells that are large enough.
    pub lines: Option<[u8; 3]>,
    pub cells: CellColors,
}

const BOARD: u8 = 0;
const OUTSIDE: u8 = 1;
const LINES: u8 = 2;
const FIRST_CELL: u8 = 3;
/// The most degrees of opacity that a colour of cells has.
const LEVELS: usize = 28;
/// The most colours of cells, which leaves six degrees for each. Past that, states in a row share one.
const HUES: usize = 42;
/// Cells this many pixels wide have lines between them.
const LINED_CELL: f64 = 6.0;

impl Look {
    pub const DARK: Self = Self {
        board: [0x0B, 0x0D, 0x12],
        outside: [0x1B, 0x1F, 0x29],
        lines: Some([0x16, 0x1A, 0x22]),
        cells: CellColors::ON_DARK,
    };
    pub const LIGHT: Self = Self {
        board: [0xFD, 0xFD, 0xFB],
        outside: [0xE4, 0xE5, 0xE3],
        lines: Some([0xEE, 0xEF, 0xED]),
        cells: CellColors::ON_LIGHT,
    };

    /// The same for the states of another family.
    pub fn under(self, family: Family) -> Self {
        Self { cells: self.cells.under(family), ..self }
    }

    /// The colours that [`Look::draw`] numbers. For up to eight states, there is room after them for those
    /// of an overlay.
    pub fn palette(&self) -> Vec<[u8; 3]> {
        let mut palette = vec![self.board, self.outside, self.lines.unwrap_or(self.board)];
        let colors = self.cells.all();
        let layout = PaletteLayout::new(colors.len());
        let mut hues: Vec<_> = (0..).map(|index| layout.hue(index)).zip(colors).collect();
        hues.dedup_by_key(|(hue, _)| *hue);
        for (_, cell) in hues {
            let [board, cell] = [self.board, cell].map(|rgb| rgb.map(f32::from));
            palette.extend((1..=layout.levels).map(|level| {
                let opacity = level as f32 / layout.levels as f32;
                [0, 1, 2].map(|at| (board[at] + (cell[at] - board[at]) * opacity).round() as u8)
            }));
        }
        palette
    }

    /// What a camera sees of a pattern.
    pub fn draw(&self, pattern: &Pattern, grid: Grid, camera: &Camera) -> Image {
        let raster = self.cells.raster(pattern, &camera.viewport());
        let viewport = &raster.viewport;
        let layout = PaletteLayout::new(self.cells.all().len());
        let levels: [usize; 256] = std::array::from_fn(|density| {
            (opacity(density as u8, viewport.scale) * layout.levels as f32).round() as usize
        });
        let inks = Inks::new(BOARD, State::from(layout.states as u8), |state, density| {
            let hue = layout.hue(usize::from(state.number() - 1));
            FIRST_CELL + (hue * layout.levels + levels[usize::from(density)] - 1) as u8
        });
        let lined = self.lines.is_some() && camera.cell_size() >= LINED_CELL;
        let (start, size) = (camera.pixel_of(&viewport.corner), camera.size());
        let magnification = (f64::from(viewport.scale) - camera.zoom()).exp2();
        // For each column and row of the image: the raster's, and whether it is the first of its cell.
        let [columns, rows] = [(0, viewport.width), (1, viewport.height)].map(|(axis, length)| {
            let source = |pixel: f64| ((pixel + 0.5 - start[axis]) / magnification).floor();
            let starts_cell = |pixel: f64| lined && source(pixel) != source(pixel - 1.0);
            let sample = |pixel| ((source(pixel) as usize).min(length as usize - 1), starts_cell(pixel));
            (0..size[axis]).map(f64::from).map(sample).collect::<Vec<_>>()
        });
        let inside = inside(grid, camera);
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for (y, &(row, on_row_line)) in rows.iter().enumerate() {
            let shades = &raster.pixels[row * viewport.width as usize..];
            pixels.extend(columns.iter().enumerate().map(|(x, &(column, on_column_line))| {
                match inks.of(shades[column]) {
                    BOARD if !(inside[0].contains(&x) && inside[1].contains(&y)) => OUTSIDE,
                    _ if on_row_line || on_column_line => LINES,
                    ink => ink,
                }
            }));
        }
        Image { size, pixels }
    }
}

/// How the palette is divided among the states other than 0.
struct PaletteLayout {
    states: usize,
    levels: usize,
}

impl PaletteLayout {
    fn new(states: usize) -> Self {
        Self { states, levels: LEVELS.min((256 - usize::from(FIRST_CELL)) / states.min(HUES)) }
    }

    /// The hue of the state at an index. The first state never shares its hue.
    fn hue(&self, index: usize) -> usize {
        if self.states <= HUES { index } else { (index * (HUES - 1)).div_ceil(self.states - 1) }
    }
}

/// The columns and rows of the image that are on the grid.
fn inside(grid: Grid, camera: &Camera) -> [Range<usize>; 2] {
    let Some(bounds) = camera.extent_of(grid) else { return [0..usize::MAX, 0..usize::MAX] };
    let [start, end] = [&bounds.corner, &bounds.end()].map(|cell| camera.pixel_of(cell));
    [0, 1].map(|axis| start[axis].round() as usize..end[axis].round() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::Framing;
    use engine::Store;
    use engine::life::{Point, Rule};

    #[test]
    fn any_number_of_states_fits_the_palette_in_nearly_their_own_colors() {
        for states in [2, 3, 10, 43, 44, 100, 256] {
            let family = format!("23/3/{states}").parse::<Rule>().unwrap().family();
            let cells = family.states().map(|state| (Point::new(state.number(), 0), state));
            let pattern = Store::default().empty().with_cells(cells).unwrap();
            let look = Look { lines: None, ..Look::DARK.under(family) };
            let camera = Framing::Whole([1024, 64]).camera(pattern.bounds());
            let (image, palette) = (look.draw(&pattern, Grid::Plane, &camera), look.palette());
            assert!(palette.len() <= 256);
            for (number, wanted) in (1..).zip(look.cells.all()) {
                let [x, y] = camera.pixel_of(&Point::new(number, 0)).map(|at| at as usize + 1);
                let shown = palette[usize::from(image.pixels[y * 1024 + x])];
                assert!((0..3).all(|at| shown[at].abs_diff(wanted[at]) < 8), "{number} of {states}");
            }
        }
    }
}
