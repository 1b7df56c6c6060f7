//! Images of the board in at most 256 colours, which both PNG and GIF hold exactly.

use crate::colors::{DARK_BOARD, is_light, mix};
use crate::icons::IconSheet;
use crate::picture::{Inks, opacity, premultiplied};
use crate::sampling::sample;
use crate::{Camera, CellColors};
use engine::life::{Grid, Rule, State};
use engine::{Pattern, Raster};

/// An image whose pixels are places in a palette, by row from the top left.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub size: [u32; 2],
    pub pixels: Vec<u8>,
}

/// The colours of a picture, in sRGB.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    pub board: [u8; 3],
    /// Beyond the edge of a bounded grid.
    pub outside: [u8; 3],
    /// Between cells that are large enough.
    pub lines: Option<[u8; 3]>,
    pub cells: CellColors,
    /// Whether cells are coloured by age. Their rasters must then hold ages in place of densities.
    pub ages: bool,
}

pub(super) const BOARD: u8 = 0;
const OUTSIDE: u8 = 1;
const LINES: u8 = 2;
/// The colours of text, from faint to full.
pub(super) const TEXT: [u8; 3] = [3, 4, 5];
const FIRST_CELL: u8 = 6;
/// The most degrees of opacity that a colour of cells has.
const LEVELS: usize = 28;
/// The most colours of dying cells, which leaves six degrees for each. Past that, states in a row share one.
const DYING_HUES: usize = 41;
/// The places that the palette has for cells.
const ROOM: usize = 256 - FIRST_CELL as usize;
/// Cells this many pixels wide have lines between them.
const LINED_CELL: f64 = 6.0;

impl Look {
    pub const DARK: Self = Self {
        board: DARK_BOARD,
        outside: [0x1B, 0x1F, 0x29],
        lines: Some([0x16, 0x1A, 0x22]),
        cells: CellColors::ON_DARK,
        ages: false,
    };
    pub const LIGHT: Self = Self {
        board: [0xFD, 0xFD, 0xFB],
        outside: [0xE4, 0xE5, 0xE3],
        lines: Some([0xEE, 0xEF, 0xED]),
        cells: CellColors::ON_LIGHT,
        ages: false,
    };

    /// The same for the states of another rule, on the rule's own background if it has one.
    pub fn under(&self, rule: &Rule) -> Self {
        let cells = self.cells.under(rule);
        let Some(board) = cells.background() else { return Self { cells, ..self.clone() } };
        let contrast = if is_light(board) { [0; 3] } else { [0xFF; 3] };
        let lines = self.lines.and(Some(mix(board, contrast, 0.06)));
        Self { board, outside: mix(board, contrast, 0.09), lines, cells, ages: self.ages }
    }

    /// The colours that [`Look::draw`] numbers. For up to eight states, there is room after them for those
    /// of an overlay.
    pub fn palette(&self) -> Vec<[u8; 3]> {
        let mut palette = vec![self.board, self.outside, self.lines.unwrap_or(self.board)];
        let text = if is_light(self.board) { [0x0B, 0x7A, 0x5E] } else { [0x6F, 0xD6, 0xB5] };
        palette.extend([0.35, 0.7, 1.0].map(|share| mix(self.board, text, share)));
        let by_age = self.cells.by_age();
        let colors = self.cells.all().into_iter().zip(self.cells.rule().family().states());
        let layout = PaletteLayout::new(self.cells.rule());
        let mut hues: Vec<_> = (0..).map(|index| layout.hue(index)).zip(colors).collect();
        hues.dedup_by_key(|(hue, _)| *hue);
        for (_, (cell, state)) in hues {
            palette.extend((1..=layout.levels).map(|level| {
                let share = level as f32 / layout.levels as f32;
                let age = CellColors::OLD.powf(share).floor() as u8;
                let [ink @ .., opacity] =
                    if self.ages { by_age.at(state, age) } else { premultiplied(cell, share) };
                let clearness = 1.0 - f32::from(opacity) / 255.0;
                [0, 1, 2].map(|at| (f32::from(ink[at]) + f32::from(self.board[at]) * clearness).round() as u8)
            }));
        }
        palette
    }

    /// What a camera sees of a pattern.
    pub fn draw(&self, pattern: &Pattern, grid: Grid, camera: &Camera) -> Image {
        self.draw_raster(&self.cells.raster(pattern, &camera.viewport()), grid, camera)
    }

    /// The raster must be of the camera's viewport.
    pub(super) fn draw_raster(&self, raster: &Raster, grid: Grid, camera: &Camera) -> Image {
        let viewport = &raster.viewport;
        let layout = PaletteLayout::new(self.cells.rule());
        let levels: [usize; 256] = std::array::from_fn(|density| {
            let share = if self.ages {
                (density as f32).log(CellColors::OLD).min(1.0)
            } else {
                opacity(density as u8, viewport.scale)
            };
            (share * layout.levels as f32).round().max(1.0) as usize
        });
        let inks = Inks::new(BOARD, State::from(layout.states as u8), |state, density| {
            let hue = layout.hue(usize::from(state.number() - 1));
            FIRST_CELL + (hue * layout.levels + levels[usize::from(density)] - 1) as u8
        });
        let lined = self.lines.is_some() && camera.cell_size() >= LINED_CELL;
        let mut icons = IconSheet::new(self.cells.rule(), camera);
        let pixels = sample(raster, camera, grid, |at| match (inks.of(at.shade), &mut icons) {
            _ if at.is_outside => OUTSIDE,
            _ if lined && at.is_on_edge => LINES,
            (opaque @ FIRST_CELL.., Some(icons)) => {
                // The palette has no room for an icon's own colours, so only their lightness shows.
                let icon = icons.pixel(at.shade.state, at.within);
                let lightness = icon.color.map_or(255, |rgb| rgb.into_iter().max().unwrap_or(0));
                match (icon.opacity * f32::from(lightness) / 255.0 * layout.levels as f32).round() as u8 {
                    0 => BOARD,
                    level => opaque - (layout.levels as u8 - level),
                }
            }
            (ink, _) => ink,
        });
        Image { size: camera.size(), pixels }
    }
}

/// How the palette is divided among the states other than 0.
struct PaletteLayout {
    states: usize,
    hues: usize,
    levels: usize,
}

impl PaletteLayout {
    fn new(rule: &Rule) -> Self {
        let states = rule.family().states().len();
        let hues = states.min(if rule.family().dying_states() > 0 { DYING_HUES } else { ROOM });
        Self { states, hues, levels: LEVELS.min(ROOM / hues) }
    }

    /// The hue of the state at an index. The first state never shares its hue.
    fn hue(&self, index: usize) -> usize {
        if self.states == self.hues { index } else { (index * (self.hues - 1)).div_ceil(self.states - 1) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::Framing;
    use engine::Store;
    use engine::life::Point;

    #[test]
    fn any_number_of_states_fits_the_palette_in_nearly_their_own_colors() {
        for states in [2, 3, 10, 43, 44, 100, 256] {
            let rule: Rule = format!("23/3/{states}").parse().unwrap();
            let cells = rule.family().states().map(|state| (Point::new(state.number(), 0), state));
            let pattern = Store::default().empty().with_cells(cells).unwrap();
            let look = Look { lines: None, ..Look::DARK.under(&rule) };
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
