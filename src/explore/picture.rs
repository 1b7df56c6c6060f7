//! A raster in colour: what each state looks like, and how density shows when zoomed out.

use crate::engine::{Pattern, Raster, Viewport};
use crate::life::{Coord, Count, Point, Rect, State};

/// The sRGB colours of the live states, in the order of [`State::LIVE`].
///
/// The six hues follow Okabe and Ito's palette for colour-blind readers, with their lightness moved
/// to suit each background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellColors([u32; 7]);

impl CellColors {
    pub(crate) const ON_DARK: Self =
        Self([0xE8ECF2, 0xF2622E, 0xF4E04D, 0x1FBF8F, 0x86D5FA, 0x3F78F2, 0xE283BC]);
    pub(crate) const ON_LIGHT: Self =
        Self([0x1B2230, 0xC8400A, 0xDBAA00, 0x008F68, 0x45AEE6, 0x1B47B8, 0xC9629F]);

    /// The colour of a live state.
    pub(crate) fn rgb(&self, state: State) -> Option<[u8; 3]> {
        let [_, rgb @ ..] = self.0[usize::from(state.number().checked_sub(1)?)].to_be_bytes();
        Some(rgb)
    }

    /// The same, with another colour for cells that have none of their own.
    pub(crate) fn with_plain(mut self, [red, green, blue]: [u8; 3]) -> Self {
        self.0[0] = u32::from_be_bytes([0, red, green, blue]);
        self
    }

    /// The pixel for every state and density at a scale.
    fn table(&self, scale: u32) -> [[[u8; 4]; 256]; 8] {
        let mut table = [[[0; 4]; 256]; 8];
        for state in State::LIVE {
            let [red, green, blue] = self.rgb(state).unwrap_or_default();
            for density in 1..=u8::MAX {
                let opacity = opacity(density, scale);
                table[usize::from(state.number())][usize::from(density)] =
                    [red, green, blue, u8::MAX].map(|channel| (f32::from(channel) * opacity).round() as u8);
            }
        }
        table
    }
}

/// A lone cell stays visible at any scale. Large areas are seldom more than a tenth alive, so the
/// further out, the more of the range goes to low densities.
fn opacity(density: u8, scale: u32) -> f32 {
    const FAINTEST: f32 = 0.3;
    let gamma = (1.0 / (1.0 + 0.6 * scale as f32)).max(0.2);
    FAINTEST + (1.0 - FAINTEST) * (f32::from(density) / 255.0).powf(gamma)
}

/// The part of a raster that has live cells, as an image.
pub(crate) struct Picture {
    /// The cells that the image covers.
    pub(crate) area: Rect,
    /// The image's width and height.
    pub(crate) size: [usize; 2],
    /// Rows of premultiplied RGBA, transparent where nothing lives.
    pub(crate) pixels: Vec<[u8; 4]>,
}

impl Picture {
    /// Draws what is in the viewport, if anything is.
    pub(crate) fn new(pattern: &Pattern, viewport: &Viewport, colors: &CellColors) -> Option<Self> {
        let raster = pattern.raster(viewport);
        let ([left, top], [right, bottom]) = occupied(&raster)?;
        let Viewport { corner, scale, width, .. } = &raster.viewport;
        let table = colors.table(*scale);
        let size = [right - left, bottom - top];
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        for row in raster.pixels.chunks(*width as usize).take(bottom).skip(top) {
            let shades = row[left..right].iter();
            pixels.extend(
                shades.map(|shade| table[usize::from(shade.state.number())][usize::from(shade.density)]),
            );
        }
        let cells = |pixels: usize| Count::from(pixels) << *scale as usize;
        let offset = Point::new(Coord::from(cells(left)), Coord::from(cells(top)));
        Some(Self { area: Rect::new(corner + &offset, cells(size[0]), cells(size[1])), size, pixels })
    }
}

/// The first and one past the last column and row that hold something, with a blank border where
/// there is room, so that smoothing treats the outermost cells like the rest.
fn occupied(raster: &Raster) -> Option<([usize; 2], [usize; 2])> {
    let (width, height) = (raster.viewport.width as usize, raster.viewport.height as usize);
    let rows = raster.pixels.chunks(width.max(1)).enumerate().filter_map(|(y, row)| {
        let first = row.iter().position(|shade| shade.density > 0)?;
        let last = row.iter().rposition(|shade| shade.density > 0)?;
        Some(([first, y], [last, y]))
    });
    let (first, last) = rows.reduce(|(first, last), (start, end)| {
        ([first[0].min(start[0]), first[1]], [last[0].max(end[0]), end[1]])
    })?;
    Some((first.map(|at| at.saturating_sub(1)), [(last[0] + 2).min(width), (last[1] + 2).min(height)]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Store;

    fn picture(cells: &[(i32, i32, State)], scale: u32) -> Option<Picture> {
        let cells = cells.iter().map(|&(x, y, state)| (Point::new(x, y), state));
        let pattern = Store::default().empty().with_cells(cells).unwrap();
        let start = Coord::from(-20) << scale as usize;
        let viewport = Viewport { corner: Point::new(start.clone(), start), scale, width: 40, height: 40 };
        Picture::new(&pattern, &viewport, &CellColors::ON_DARK)
    }

    #[test]
    fn a_picture_is_cropped_to_its_cells_and_gives_each_its_color() {
        let picture = picture(&[(-3, 2, State::RED), (1, 4, State::ALIVE), (99, 0, State::BLUE)], 0).unwrap();
        assert_eq!(picture.area, Rect::new(Point::new(-4, 1), 7u8, 5u8));
        let lit: Vec<_> = picture.pixels.into_iter().enumerate().filter(|(_, pixel)| pixel[3] > 0).collect();
        assert_eq!(lit, [(8, [0xF2, 0x62, 0x2E, 255]), (26, [0xE8, 0xEC, 0xF2, 255])]);
    }

    #[test]
    fn a_lone_cell_is_visible_at_any_scale() {
        for scale in [1, 5, 30, 100, 1000] {
            let picture = picture(&[(7, -9, State::GREEN)], scale).unwrap();
            assert!(picture.area.contains(&Point::new(7, -9)));
            assert_eq!(picture.pixels.iter().filter(|pixel| pixel[3] > 90).count(), 1);
        }
    }

    #[test]
    fn an_empty_view_has_no_picture() {
        assert!(picture(&[(99, 0, State::ALIVE)], 0).is_none());
    }
}
