//! The pattern that lives behind the start screen: six colours on a torus, with fading trails.
//!
//! It is small enough to step on the window's thread.

use std::num::NonZeroUsize;
use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{Mesh, Painter, Rect, Vec2, remap_clamp, vec2};
use platform::time::Instant;

use crate::ui::theme;
use engine::life::{Generations, Point, State};
use engine::{Error, Store, Universe, Viewport};

const WIDTH: u32 = 128;
const HEIGHT: u32 = 72;
const STEP_INTERVAL: Duration = Duration::from_millis(100);

/// An R-pentomino is added once in so many generations, so that the board never settles.
const SEED_PERIOD: u32 = 24;
const R_PENTOMINO: [(i64, i64); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

/// The share of its glow that a dead cell keeps from one generation to the next.
const AFTERGLOW: f32 = 0.86;

/// A cell's last colour, and how lately it lived: 1 if it still does.
#[derive(Clone, Copy)]
struct TrailCell(State, f32);

pub(super) struct Backdrop {
    universe: Universe,
    cells: Vec<TrailCell>,
    generation: u32,
    seeds_added: u32,
    stepped: Instant,
}

impl Backdrop {
    pub(super) fn new() -> Option<Self> {
        let rule = format!("HackOfLife:T{WIDTH},{HEIGHT}").parse().ok()?;
        let mut universe = Universe::new(Store::new(8 << 20).empty(), rule).ok()?;
        universe.set_threads(NonZeroUsize::MIN);
        let cells = vec![TrailCell(State::DEAD, 0.0); (WIDTH * HEIGHT) as usize];
        let mut backdrop = Self { universe, cells, generation: 0, seeds_added: 0, stepped: Instant::now() };
        (0..12).try_for_each(|_| backdrop.add_seed()).ok()?;
        (0..90).try_for_each(|_| backdrop.step()).ok()?;
        Some(backdrop)
    }

    /// Adds an R-pentomino at the next of some evenly spread places. Each sixth of the board has its hue.
    fn add_seed(&mut self) -> Result<(), Error> {
        self.seeds_added += 1;
        let [x, y] =
            [0.754_877_666, 0.569_840_291].map(|stride: f64| (stride * f64::from(self.seeds_added)).fract());
        let state = State::LIVE[1 + (x * 3.0) as usize * 2 + (y * 2.0) as usize];
        let [x, y] =
            [(x, WIDTH), (y, HEIGHT)].map(|(share, side)| ((share - 0.5) * f64::from(side - 6)) as i64);
        let cells = R_PENTOMINO.map(|(right, down)| (Point::new(x + right, y + down), state));
        self.universe.set_pattern(self.universe.pattern().with_cells(cells)?)
    }

    fn step(&mut self) -> Result<(), Error> {
        self.generation = self.generation.wrapping_add(1);
        if self.generation.is_multiple_of(SEED_PERIOD) {
            self.add_seed()?;
        }
        self.universe.advance(Generations::pow2(0))?;
        let corner = Point::new(-i64::from(WIDTH / 2), -i64::from(HEIGHT / 2));
        let raster =
            self.universe.pattern().raster(&Viewport { corner, scale: 0, width: WIDTH, height: HEIGHT });
        for (cell, shade) in self.cells.iter_mut().zip(raster.pixels) {
            let faded = TrailCell(cell.0, if cell.1 > 0.05 { cell.1 * AFTERGLOW } else { 0.0 });
            *cell = if shade.state == State::DEAD { faded } else { TrailCell(shade.state, 1.0) };
        }
        Ok(())
    }

    /// Steps if it is time, and covers the painter's area, fading out to the left of `clear_until`.
    pub(super) fn show(&mut self, painter: &Painter, clear_until: f32) {
        // A frame that comes a little early will do, and saves waking for another.
        if self.stepped.elapsed() > STEP_INTERVAL * 3 / 4 {
            self.stepped = Instant::now();
            if self.step().is_err() {
                return;
            }
        }
        painter.ctx().request_repaint_after(STEP_INTERVAL.saturating_sub(self.stepped.elapsed()));

        let palette = theme::palette(painter.ctx());
        let (area, scale) = (painter.clip_rect(), painter.pixels_per_point());
        let pitch = ((area.size() / vec2(WIDTH as f32, HEIGHT as f32)).max_elem() * scale).ceil() / scale;
        let mut mesh = Mesh::default();
        for (index, &TrailCell(state, glow)) in (0..).zip(&self.cells).filter(|(_, cell)| cell.1 > 0.0) {
            let middle = area.min + vec2((index % WIDTH) as f32 + 0.5, (index / WIDTH) as f32 + 0.5) * pitch;
            let opacity = remap_clamp(middle.x, clear_until - 60.0..=clear_until + 240.0, 0.0..=1.0).powi(2);
            if opacity <= 0.0 {
                continue;
            }
            let Some(rgb) = palette.cells.rgb(state) else { continue };
            let (size, strength) = if glow == 1.0 { (0.8, 1.0) } else { (0.25 + 0.5 * glow, 0.42 * glow) };
            let color = theme::rgb(rgb).gamma_multiply(strength * opacity);
            let square = Rect::from_center_size(middle, Vec2::splat(size * pitch));
            mesh.add_colored_rect(square.round_to_pixels(scale), color);
        }
        painter.add(mesh);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_backdrop_is_still_lively_and_colorful_after_minutes() {
        let mut backdrop = Backdrop::new().unwrap();
        (0..2000).try_for_each(|_| backdrop.step()).unwrap();
        let trails = backdrop.cells.iter().filter(|cell| cell.1 > 0.0 && cell.1 < 1.0);
        let hues: std::collections::HashSet<_> = trails.clone().map(|cell| cell.0).collect();
        assert!(trails.count() > 300 && hues.len() >= 4);
    }
}
