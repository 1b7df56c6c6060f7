//! Images of the board in at most 256 colours, which both PNG and GIF hold exactly.

use std::ops::Range;

use crate::engine::Pattern;
use crate::explore::picture::{Inks, opacity};
use crate::explore::{Camera, CellColors};
use crate::life::{Grid, State};

/// An image whose pixels are places in a palette, by row from the top left.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Image {
    pub(crate) size: [u32; 2],
    pub(crate) pixels: Vec<u8>,
}

/// The colours of a picture, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub(crate) board: [u8; 3],
    /// Beyond the edge of a bounded grid.
    pub(crate) outside: [u8; 3],
    /// Between cells that are large enough.
    pub(crate) lines: Option<[u8; 3]>,
    pub(crate) cells: CellColors,
}

const BOARD: u8 = 0;
const OUTSIDE: u8 = 1;
const LINES: u8 = 2;
const FIRST_CELL: u8 = 3;
/// The degrees of opacity that each live state has.
const LEVELS: u8 = 28;
/// Cells this many pixels wide have lines between them.
const LINED_CELL: f64 = 6.0;

impl Look {
    pub(crate) const DARK: Self = Self {
        board: [0x0B, 0x0D, 0x12],
        outside: [0x1B, 0x1F, 0x29],
        lines: Some([0x16, 0x1A, 0x22]),
        cells: CellColors::ON_DARK,
    };
    pub(crate) const LIGHT: Self = Self {
        board: [0xFD, 0xFD, 0xFB],
        outside: [0xE4, 0xE5, 0xE3],
        lines: Some([0xEE, 0xEF, 0xED]),
        cells: CellColors::ON_LIGHT,
    };

    /// The colours that [`Look::draw`] numbers. There is room after them for those of an overlay.
    pub(crate) fn palette(&self) -> Vec<[u8; 3]> {
        let mut palette = vec![self.board, self.outside, self.lines.unwrap_or(self.board)];
        for state in State::LIVE {
            let [board, cell] =
                [self.board, self.cells.rgb(state).unwrap_or_default()].map(|rgb| rgb.map(f32::from));
            palette.extend((1..=LEVELS).map(|level| {
                let opacity = f32::from(level) / f32::from(LEVELS);
                [0, 1, 2].map(|at| (board[at] + (cell[at] - board[at]) * opacity).round() as u8)
            }));
        }
        palette
    }

    /// What a camera sees of a pattern.
    pub(crate) fn draw(&self, pattern: &Pattern, grid: Grid, camera: &Camera) -> Image {
        let raster = pattern.raster(&camera.viewport());
        let viewport = &raster.viewport;
        let inks = Inks::new(BOARD, |state, density| {
            let level = (opacity(density, viewport.scale) * f32::from(LEVELS)).round() as u8;
            FIRST_CELL + (state.number() - 1) * LEVELS + level - 1
        });
        let lined = self.lines.is_some() && camera.cell_size() >= LINED_CELL;
        let (start, size) = (camera.pixel_of(&viewport.corner), camera.size());
        let magnification = (f64::from(viewport.scale) - camera.zoom()).exp2();
        // For each column and row of the image: the raster's, and whether it is the first of its cell.
        let [columns, rows] = [(0, viewport.width), (1, viewport.height)].map(|(axis, length)| {
            let source = |pixel: f64| ((pixel + 0.5 - start[axis]) / magnification).floor();
            let sample = |pixel: f64| {
                (
                    (source(pixel) as usize).min(length as usize - 1),
                    lined && source(pixel) != source(pixel - 1.0),
                )
            };
            (0..size[axis]).map(f64::from).map(sample).collect::<Vec<_>>()
        });
        let inside = inside(grid, camera);
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for (y, &(row, level_line)) in rows.iter().enumerate() {
            let shades = &raster.pixels[row * viewport.width as usize..];
            pixels.extend(columns.iter().enumerate().map(|(x, &(column, upright_line))| {
                match inks.of(shades[column]) {
                    BOARD if !(inside[0].contains(&x) && inside[1].contains(&y)) => OUTSIDE,
                    _ if level_line || upright_line => LINES,
                    ink => ink,
                }
            }));
        }
        Image { size, pixels }
    }
}

/// The columns and rows of the image that are on the grid.
fn inside(grid: Grid, camera: &Camera) -> [Range<usize>; 2] {
    let Some(bounds) = grid.bounds() else { return [0..usize::MAX, 0..usize::MAX] };
    let [start, end] = [&bounds.corner, &bounds.end()].map(|cell| camera.pixel_of(cell));
    [0, 1].map(|axis| start[axis].round() as usize..end[axis].round() as usize)
}
