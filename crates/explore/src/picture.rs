//! A raster in colour: how density shows when zoomed out.

use engine::life::{Coord, Count, Point, Rect, State};
use engine::{Raster, Shade, Viewport};

pub(super) fn premultiplied([red, green, blue]: [u8; 3], opacity: f32) -> [u8; 4] {
    [red, green, blue, u8::MAX].map(|channel| (f32::from(channel) * opacity + 0.5) as u8)
}

/// The pixel to draw for every [`Shade`].
pub struct Inks<Ink>(Vec<[Ink; 256]>);

impl Inks<[u8; 4]> {
    /// Premultiplied RGBA for the shades of a raster at a scale, from the colour of each state from 1.
    pub fn by_density(colors: &[[u8; 3]], scale: u32) -> Self {
        let opacities: [f32; 256] = std::array::from_fn(|density| opacity(density as u8, scale));
        Self::new([0; 4], State::from(colors.len() as u8), |state, density| {
            premultiplied(colors[usize::from(state.number() - 1)], opacities[usize::from(density)])
        })
    }
}

impl<Ink: Copy> Inks<Ink> {
    /// States past `last` look like it.
    pub fn new(blank: Ink, last: State, ink: impl Fn(State, u8) -> Ink) -> Self {
        let row = |state: u8| {
            std::array::from_fn(|at| if state == 0 || at == 0 { blank } else { ink(state.into(), at as u8) })
        };
        Self((0..=last.number()).map(row).collect())
    }

    pub fn map<Other>(&self, convert: impl Fn(Ink) -> Other) -> Inks<Other> {
        Inks(self.0.iter().map(|row| row.map(&convert)).collect())
    }

    #[inline]
    pub fn of(&self, shade: Shade) -> Ink {
        self.at(shade.state, shade.density)
    }

    #[inline]
    pub(crate) fn at(&self, state: State, density: u8) -> Ink {
        self.0[usize::from(state.number()).min(self.0.len() - 1)][usize::from(density)]
    }
}

/// A lone cell stays bright at any scale. Large areas are seldom more than a tenth alive, so the
/// further out, the more of the range goes to low densities.
pub(super) fn opacity(density: u8, scale: u32) -> f32 {
    const FAINTEST: f32 = 0.66;
    let gamma = (1.0 / (1.0 + 0.6 * scale as f32)).max(0.2);
    FAINTEST + (1.0 - FAINTEST) * (f32::from(density) / 255.0).powf(gamma)
}

/// The part of a raster that has live cells, as an image.
pub struct Picture<Ink> {
    /// The cells that the image covers.
    pub area: Rect,
    /// The image's width and height.
    pub size: [usize; 2],
    /// By row, from the top left.
    pub pixels: Vec<Ink>,
}

impl<Ink: Copy> Picture<Ink> {
    /// Draws what is in the raster, if anything is.
    pub fn new(raster: &Raster, inks: &Inks<Ink>) -> Option<Self> {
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
    use engine::Store;

    fn picture(cells: &[(i32, i32, State)], scale: u32) -> Option<Picture<[u8; 4]>> {
        let cells = cells.iter().map(|&(x, y, state)| (Point::new(x, y), state));
        let pattern = Store::default().empty().with_cells(cells).unwrap();
        let start = Coord::from(-20) << scale as usize;
        let viewport = Viewport { corner: Point::new(start.clone(), start), scale, width: 40, height: 40 };
        let inks = Inks::by_density(&[[0xE8, 0xEC, 0xF2], [0xF2, 0x62, 0x2E]], scale);
        Picture::new(&pattern.raster(&viewport), &inks)
    }

    #[test]
    fn a_picture_is_cropped_to_its_cells_and_gives_each_its_color() {
        let picture = picture(&[(-3, 2, State::RED), (1, 4, State::ALIVE), (99, 0, State::BLUE)], 0).unwrap();
        assert_eq!(picture.area, Rect::new(Point::new(-4, 1), 7u8, 5u8));
        let lit: Vec<_> = picture.pixels.into_iter().enumerate().filter(|(_, pixel)| pixel[3] > 0).collect();
        assert_eq!(lit, [(8, [0xF2, 0x62, 0x2E, 255]), (26, [0xE8, 0xEC, 0xF2, 255])]);
    }

    #[test]
    fn a_lone_cell_is_bright_at_any_scale() {
        for scale in [1, 5, 30, 100, 1000] {
            let picture = picture(&[(7, -9, State::GREEN)], scale).unwrap();
            assert!(picture.area.contains(&Point::new(7, -9)));
            assert_eq!(picture.pixels.iter().filter(|pixel| pixel[3] > 180).count(), 1);
        }
    }

    #[test]
    fn an_empty_view_has_no_picture() {
        assert!(picture(&[(99, 0, State::ALIVE)], 0).is_none());
    }
}
