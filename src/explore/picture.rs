//! A raster in colour: what each state looks like, and how density shows when zoomed out.

use crate::engine::{Raster, Shade, Viewport};
use crate::life::{Coord, Count, Point, Rect, State};

/// The sRGB colours of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellColors {
    /// In the order of [`State::LIVE`]. The six hues follow Okabe and Ito's palette for colour-blind
    /// readers, with their lightness moved to suit each background.
    states: [u32; 7],
    /// From newborn to old. Lightness runs one way along it, so it reads without its hues.
    ages: [u32; 4],
}

impl CellColors {
    pub(crate) const ON_DARK: Self = Self {
        states: [0xE8ECF2, 0xF2622E, 0xF4E04D, 0x1FBF8F, 0x86D5FA, 0x3F78F2, 0xE283BC],
        ages: [0xFFF0A0, 0x7FDDA4, 0x35A9C4, 0x4F63C8],
    };
    pub(crate) const ON_LIGHT: Self = Self {
        states: [0x1B2230, 0xC8400A, 0xDBAA00, 0x008F68, 0x45AEE6, 0x1B47B8, 0xC9629F],
        ages: [0xF0962A, 0xD2504E, 0x86338C, 0x252A66],
    };
    /// Cells this old look like all older ones.
    const OLD: f32 = 64.0;

    /// The colour of a live state.
    pub(crate) fn rgb(&self, state: State) -> Option<[u8; 3]> {
        let [_, rgb @ ..] = self.states[usize::from(state.number().checked_sub(1)?)].to_be_bytes();
        Some(rgb)
    }

    /// The same, with another colour for cells that have none of their own.
    pub(crate) fn with_plain(mut self, [red, green, blue]: [u8; 3]) -> Self {
        self.states[0] = u32::from_be_bytes([0, red, green, blue]);
        self
    }

    /// The same, with each live state in the colour of another.
    pub(crate) fn rearranged(self, shown_as: impl Fn(State) -> State) -> Self {
        let states = State::LIVE.map(|state| self.states[usize::from(shown_as(state).number().max(1) - 1)]);
        Self { states, ..self }
    }

    /// Premultiplied RGBA for the shades of a raster at a scale.
    pub(crate) fn by_density(&self, scale: u32) -> Inks<[u8; 4]> {
        let opacities: [f32; 256] = std::array::from_fn(|density| opacity(density as u8, scale));
        Inks::new([0; 4], |state, density| {
            premultiplied(self.rgb(state).unwrap_or_default(), opacities[usize::from(density)])
        })
    }

    /// Premultiplied RGBA for a raster that holds ages in place of densities. A cell with a colour of its
    /// own keeps it, and fades.
    pub(crate) fn by_age(&self) -> Inks<[u8; 4]> {
        Inks::new([0; 4], |state, age| {
            let worn = f32::from(age).log(Self::OLD).min(1.0);
            if state != State::ALIVE {
                return premultiplied(self.rgb(state).unwrap_or_default(), 1.0 - 0.5 * worn);
            }
            let stop = ((worn * 3.0) as usize).min(2);
            let [from, to] = [stop, stop + 1].map(|stop| self.ages[stop].to_be_bytes().map(f32::from));
            let mix = |at: usize| from[at] + (to[at] - from[at]) * (worn * 3.0 - stop as f32);
            premultiplied([1, 2, 3].map(|channel| mix(channel) as u8), 1.0)
        })
    }
}

fn premultiplied([red, green, blue]: [u8; 3], opacity: f32) -> [u8; 4] {
    [red, green, blue, u8::MAX].map(|channel| (f32::from(channel) * opacity + 0.5) as u8)
}

/// The pixel to draw for every [`Shade`].
pub(crate) struct Inks<Ink>([[Ink; 256]; 8]);

impl<Ink: Copy> Inks<Ink> {
    pub(crate) fn new(blank: Ink, ink: impl Fn(State, u8) -> Ink) -> Self {
        let mut table = [[blank; 256]; 8];
        for state in State::LIVE {
            for density in 1..=u8::MAX {
                table[usize::from(state.number())][usize::from(density)] = ink(state, density);
            }
        }
        Self(table)
    }

    pub(crate) fn map<Other>(&self, convert: impl Fn(Ink) -> Other) -> Inks<Other> {
        Inks(self.0.map(|row| row.map(&convert)))
    }

    #[inline]
    pub(crate) fn of(&self, shade: Shade) -> Ink {
        // The mask spares a bounds check for each pixel.
        self.0[usize::from(shade.state.number() & 7)][usize::from(shade.density)]
    }
}

/// A lone cell stays visible at any scale. Large areas are seldom more than a tenth alive, so the
/// further out, the more of the range goes to low densities.
pub(super) fn opacity(density: u8, scale: u32) -> f32 {
    const FAINTEST: f32 = 0.3;
    let gamma = (1.0 / (1.0 + 0.6 * scale as f32)).max(0.2);
    FAINTEST + (1.0 - FAINTEST) * (f32::from(density) / 255.0).powf(gamma)
}

/// The part of a raster that has live cells, as an image.
pub(crate) struct Picture<Ink> {
    /// The cells that the image covers.
    pub(crate) area: Rect,
    /// The image's width and height.
    pub(crate) size: [usize; 2],
    /// By row, from the top left.
    pub(crate) pixels: Vec<Ink>,
}

impl<Ink: Copy> Picture<Ink> {
    /// Draws what is in the raster, if anything is.
    pub(crate) fn new(raster: &Raster, inks: &Inks<Ink>) -> Option<Self> {
        let ([left, top], [right, bottom]) = occupied(raster)?;
        let Viewport { corner, scale, width, .. } = &raster.viewport;
        let size = [right - left, bottom - top];
        let mut pixels = Vec::with_capacity(size[0] * size[1]);
        for row in raster.pixels.chunks(*width as usize).take(bottom).skip(top) {
            pixels.extend(row[left..right].iter().map(|&shade| inks.of(shade)));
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
    // With no early exit, the compiler reads many pixels at once.
    let is_lit = |shades: &[Shade]| shades.iter().fold(0, |any, shade| any | shade.density) != 0;
    let rows = raster.pixels.chunks(width.max(1));
    let (top, bottom) = (rows.clone().position(is_lit)?, rows.clone().rposition(is_lit)?);
    let (mut left, mut right) = (width, 0);
    for row in rows.take(bottom + 1).skip(top) {
        if is_lit(&row[..left]) {
            left = row.iter().position(|shade| shade.density > 0)?;
        }
        if is_lit(&row[right..]) {
            right = row.iter().rposition(|shade| shade.density > 0)? + 1;
        }
    }
    let (first, last) = ([left, top], [right - 1, bottom]);
    Some((first.map(|at| at.saturating_sub(1)), [(last[0] + 2).min(width), (last[1] + 2).min(height)]))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Store;

    fn picture(cells: &[(i32, i32, State)], scale: u32) -> Option<Picture<[u8; 4]>> {
        let cells = cells.iter().map(|&(x, y, state)| (Point::new(x, y), state));
        let pattern = Store::default().empty().with_cells(cells).unwrap();
        let start = Coord::from(-20) << scale as usize;
        let viewport = Viewport { corner: Point::new(start.clone(), start), scale, width: 40, height: 40 };
        Picture::new(&pattern.raster(&viewport), &CellColors::ON_DARK.by_density(scale))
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
