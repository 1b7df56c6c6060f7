//! Plans that a generator carries out by ordinary actions: building a pattern, and travelling.
//!
//! A plan looks at the game afresh each turn, so it does not matter whether its last action was taken.

mod builder;
mod danger;
#[cfg(test)]
mod tests;
mod tour;
mod walk;

use std::fmt;

pub use builder::Builder;
pub use danger::{HORIZON, safe_turns};
pub use walk::Walk;

use super::{Action, Area, Direction, Square};
use engine::Pattern;
use engine::life::{Grid, Transform};

/// A pattern to be planted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blueprint {
    cells: Vec<(i64, i64)>,
}

impl Blueprint {
    /// The most cells that one may have.
    pub const MAX_CELLS: usize = 1000;
    /// Its longest side.
    pub const MAX_SIDE: u32 = 10_000;

    /// A pattern's live cells, or why they cannot be built.
    pub fn from_pattern(pattern: &Pattern) -> Result<Self, String> {
        let bounds = pattern.bounds().ok_or("this pattern has no cells to plant")?;
        if pattern.population() > Self::MAX_CELLS.into() {
            return Err(format!("a blueprint has at most {} cells", Self::MAX_CELLS));
        } else if bounds.width.max(bounds.height) > Self::MAX_SIDE.into() {
            return Err(format!("a blueprint is at most {} squares a side", Self::MAX_SIDE));
        }
        let runs = pattern.runs().map_err(|error| error.to_string())?;
        Ok(Self::of(runs.flat_map(|run| (run.x..run.x + run.length).map(move |x| (x as i64, run.y as i64)))))
    }

    /// A blueprint of these cells, shifted so that their bounds begin at (0, 0).
    pub fn of(cells: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut cells: Vec<(i64, i64)> = cells.into_iter().collect();
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        cells.dedup();
        let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let top = cells.first().map_or(0, |cell| cell.1);
        Self { cells: cells.into_iter().map(|(x, y)| (x - left, y - top)).collect() }
    }

    /// Turned or mirrored, with its corner still at (0, 0).
    #[must_use]
    pub fn transformed(&self, transform: Transform) -> Self {
        Self::of(self.cells.iter().map(|&(x, y)| transform.apply_to([x, y]).into()))
    }

    /// A blueprint of some squares, and the corner at which it lies on them.
    pub fn of_squares(squares: &[Square]) -> (Self, Square) {
        (Self::of(squares.iter().map(|at| (at.x, at.y))), Area::bounding(squares).corner)
    }

    /// Its squares when its corner is at a square.
    pub fn squares_at(&self, corner: Square) -> impl Iterator<Item = Square> {
        self.cells.iter().map(move |&(x, y)| corner.offset(x, y))
    }

    /// The cells as (x, y) from the top-left corner of their bounds, in reading order.
    pub fn cells(&self) -> &[(i64, i64)] {
        &self.cells
    }

    /// The width and height of the bounds.
    pub fn size(&self) -> (i64, i64) {
        self.cells.iter().fold((0, 0), |(width, height), &(x, y)| (width.max(x + 1), height.max(y + 1)))
    }
}

/// What a build takes, if nothing is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    pub seeds: u32,
    /// For walking, planting and the hatch.
    pub turns: u64,
}

/// What a plan does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Act(Action),
    Done,
    Stopped(Reason),
}

/// Why a plan stopped. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    NotPlaying,
    DoesNotFit,
    Occupied,
    TooFewSeeds,
    SeedDestroyed,
    Danger,
    NoWay,
    TooLate,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotPlaying => "The generator is not in play.",
            Self::DoesNotFit => "The pattern does not fit in the arena there.",
            Self::Occupied => "A cell or another player's seed is where a seed must go.",
            Self::TooFewSeeds => "There are too few seeds in store.",
            Self::SeedDestroyed => "A seed was destroyed.",
            Self::Danger => "Deadly cells are near.",
            Self::NoWay => "There is no way through.",
            Self::TooLate => "The settling time would begin before the hatch.",
        })
    }
}

/// The shortest way from one square of an arena to another, as (dx, dy).
pub fn way(arena: Grid, from: Square, to: Square) -> (i64, i64) {
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let Grid::Torus(size) = arena else { return (dx, dy) };
    let shorter = |by: i64, side: i64| match by {
        _ if 2 * by > side => by - side,
        _ if 2 * by < -side => by + side,
        _ => by,
    };
    (shorter(dx, size.width().into()), shorter(dy, size.height().into()))
}

/// The first step of the shortest way.
fn direction(arena: Grid, from: Square, to: Square) -> Direction {
    let (dx, dy) = way(arena, from, to);
    Direction::toward(dx, dy)
}

/// The number of moves between two squares of an arena, if nothing is in the way.
pub fn distance(arena: Grid, from: Square, to: Square) -> u64 {
    let (dx, dy) = way(arena, from, to);
    dx.unsigned_abs().max(dy.unsigned_abs())
}

/// The square of an arena that a square of the plane stands for, unless it is beyond a wall.
pub fn within(arena: Grid, square: Square) -> Option<Square> {
    Some(square.on(arena)).filter(|&there| there == square || matches!(arena, Grid::Torus(_)))
}
