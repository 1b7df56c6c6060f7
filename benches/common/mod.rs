//! What the benches share: soups, universes that have learnt nothing, and a stopwatch.
#![allow(dead_code, reason = "each bench uses its own part")]

pub mod cases;
pub mod golly;

use std::num::NonZeroUsize;
use std::time::Instant;

use hashland::engine::{Canvas, Engine, Pattern, Store, Universe};
use hashland::life::{Point, State};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A square around the origin in which half the cells live, each in any of `states`. The same cells
/// live whatever the states.
pub fn soup(side: u32, states: &[State]) -> Pattern {
    let (mut cells, mut colors) = (ChaCha8Rng::seed_from_u64(1), ChaCha8Rng::seed_from_u64(2));
    let corner = -i64::from(side / 2);
    let mut canvas = Canvas::new(Store::default().empty(), Point::new(corner, corner));
    for y in 0..side {
        for first in (0..side).step_by(64) {
            let mut live = cells.next_u64() >> 64u32.saturating_sub(side - first);
            while live != 0 {
                let state = states[colors.random_range(0..states.len())];
                canvas.run((first + live.trailing_zeros()).into(), y.into(), 1, state).unwrap();
                live &= live - 1;
            }
        }
    }
    canvas.finish().unwrap()
}

/// A universe on one thread, in a store that has learnt nothing.
pub fn cold(pattern: &Pattern, rule: &str, engine: Engine) -> Universe {
    let mut universe =
        Universe::new(pattern.copied_to(&Store::default()).unwrap(), rule.parse().unwrap()).unwrap();
    universe.set_engine(engine);
    universe.set_threads(NonZeroUsize::MIN);
    universe
}

/// The seconds that some work takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The least of several measurements, which is the one that other programs disturbed least.
pub fn best_of(runs: usize, measure: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(measure).take(runs).fold(f64::INFINITY, f64::min)
}
