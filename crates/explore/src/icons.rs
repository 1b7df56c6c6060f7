//! The icons of a rule's states, drawn at the size of a cell.

use super::Camera;
use engine::life::{Icon, Lattice, Rgb, Rule, State};

/// Icons show on cells that are at least this many pixels wide.
const LEAST_CELL_SIZE: f64 = 7.0;
/// A pixel is the mean of this many samples along each axis.
const SAMPLES: usize = 4;

/// One pixel of an icon.
#[derive(Clone, Copy)]
pub(crate) struct IconPixel {
    pub opacity: f32,
    /// `None` for the state's colour.
    pub color: Option<Rgb>,
}

/// Draws each icon when it is first needed.
pub(crate) struct IconSheet<'a> {
    icons: &'a [Icon],
    side: usize,
    drawn: Vec<Vec<IconPixel>>,
}

impl<'a> IconSheet<'a> {
    /// `None` if no icons show in this view. They are made for square cells, so other shapes have none.
    pub fn new(rule: &'a Rule, camera: &Camera) -> Option<Self> {
        let icons = &rule.appearance()?.icons;
        let has_room = camera.lattice() == Lattice::Square && camera.cell_size() >= LEAST_CELL_SIZE;
        let side = camera.cell_size().round() as usize;
        (has_room && !icons.is_empty()).then(|| Self { icons, side, drawn: vec![Vec::new(); icons.len()] })
    }

    /// The pixel at a place in a cell of any state but 0.
    pub fn pixel(&mut self, state: State, within: [f64; 2]) -> IconPixel {
        let index = usize::from(state.number()).clamp(1, self.icons.len()) - 1;
        if self.drawn[index].is_empty() {
            self.drawn[index] = draw(&self.icons[index], self.side);
        }
        let [x, y] = within.map(|at| ((at * self.side as f64) as usize).min(self.side - 1));
        self.drawn[index][y * self.side + x]
    }
}

/// The first row and column lie under the grid lines, so the icon fills the rest.
fn draw(icon: &Icon, side: usize) -> Vec<IconPixel> {
    let pixel = |at: usize| icon_pixel(icon, [at % side, at / side].map(|at| at.max(1) - 1), side - 1);
    (0..side * side).map(pixel).collect()
}

/// An icon as premultiplied RGBA, by row.
pub fn icon_image(icon: &Icon, color: Rgb, side: usize) -> Vec<[u8; 4]> {
    let pixels = (0..side * side).map(|at| icon_pixel(icon, [at % side, at / side], side));
    pixels.map(|pixel| super::picture::premultiplied(pixel.color.unwrap_or(color), pixel.opacity)).collect()
}

fn icon_pixel(icon: &Icon, pixel: [usize; 2], side: usize) -> IconPixel {
    let mut opacity = 0.0;
    let mut channels = [0.0; 3];
    for sample in 0..SAMPLES * SAMPLES {
        let offsets = [sample % SAMPLES, sample / SAMPLES];
        let place = [0, 1]
            .map(|axis| ((pixel[axis] * SAMPLES + offsets[axis]) as f32 + 0.5) / (side * SAMPLES) as f32);
        let (own_opacity, color) = at_place(icon, place);
        opacity += own_opacity;
        (0..3).for_each(|at| channels[at] += own_opacity * f32::from(color[at]));
    }
    let is_colored = matches!(icon, Icon::Picture { is_colored: true, .. });
    let color = is_colored.then(|| channels.map(|sum| (sum / opacity.max(1.0)).round() as u8));
    IconPixel { opacity: opacity / (SAMPLES * SAMPLES) as f32, color }
}

/// The opacity and the colour at a place that is from 0 to 1 on each axis.
fn at_place(icon: &Icon, place: [f32; 2]) -> (f32, Rgb) {
    let [x, y] = place.map(|at| 2.0 * at - 1.0);
    let is_covered = match icon {
        Icon::Square => true,
        Icon::Circle => x.hypot(y) <= 0.92,
        Icon::Diamond => x.abs() + y.abs() <= 1.0,
        Icon::Hexagon => (x - y).abs() <= 1.0,
        Icon::HalfSquare { is_lower } => (y > x) == *is_lower,
        Icon::Arrow { turns } => {
            let [ahead, aside] = (0..*turns).fold([x, y], |[x, y], _| [-y, x]);
            aside.abs() <= if ahead < -0.05 { 0.28 } else { 0.85 * (1.0 - ahead) }
        }
        Icon::Picture { side, is_colored, pixels } => {
            let [column, row] = place.map(|at| ((at * *side as f32) as usize).min(side - 1));
            let color = pixels[row * side + column];
            let opacity = if *is_colored { f32::from(color != [0; 3]) } else { f32::from(color[0]) / 255.0 };
            return (opacity, color);
        }
    };
    (f32::from(is_covered), [0; 3])
}

#[test]
fn an_arrow_is_narrowest_where_it_points() {
    for (turns, tip, base) in
        [(0, [15, 4], [8, 4]), (1, [4, 0], [4, 7]), (2, [0, 4], [7, 4]), (3, [4, 15], [4, 8])]
    {
        let opacity = |pixel| icon_pixel(&Icon::Arrow { turns }, pixel, 16).opacity;
        assert_eq!((opacity(tip), opacity(base)), (0.0, 1.0), "{turns}");
    }
}
