//! Patterns for the engine's own tests, and a measure of HashLife's work that needs no clock.

use super::{Engine, Store, Universe};
use crate::life::{Point, State};

pub const GLIDER: &[(i32, i32)] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
/// It grows for thousands of generations, and then its gliders deepen the tree for ever.
pub const ACORN: &[(i32, i32)] = &[(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];

pub fn universe(cells: &[(i32, i32)], rule: &str, store: &Store) -> Universe {
    let pattern = store.empty().with_cells(cells.iter().map(|&(x, y)| (Point::new(x, y), State::ALIVE)));
    Universe::new(pattern.unwrap(), rule.parse().unwrap()).unwrap()
}

/// Advances on HashLife, and gives the number of results that it had to compute.
pub fn work(universe: &mut Universe, generations: &str) -> u64 {
    let store = universe.pattern().store().clone();
    universe.set_engine(Engine::HashLife);
    let before = store.lock().results_computed;
    universe.advance(generations.parse().unwrap()).unwrap();
    store.lock().results_computed - before
}
