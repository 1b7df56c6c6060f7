//! Places in a game. A generator moves one square a turn, so 64 bits are enough for its coordinates.

use serde::{Deserialize, Serialize};

use engine::Pattern;
use engine::life::{Grid, Point, Rect, Size};

/// A square of the board. Squares sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Square {
    /// Grows downwards.
    pub y: i64,
    /// Grows to the right.
    pub x: i64,
}

impl Square {
    /// How far from the origin a game may put anything at its start.
    pub(crate) const REACH: i64 = 1_000_000_000_000_000_000;

    /// The square (x, y).
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// The square at a point, unless it is more than 10^18 squares from the origin.
    pub fn at(point: &Point) -> Option<Self> {
        let square = Self::new((&point.x).try_into().ok()?, (&point.y).try_into().ok()?);
        square.in_reach().then_some(square)
    }

    /// The live squares of a pattern in reading order, unless it is empty or too far away. Only the first `max_runs`
    /// runs of cells are taken, and of each only the first `max_length` cells.
    #[doc(hidden)]
    pub fn live_in(
        pattern: &Pattern,
        max_runs: usize,
        max_length: u64,
    ) -> Option<impl Iterator<Item = Self> + use<>> {
        let corner = Self::at(&pattern.bounds()?.corner)?;
        let runs = pattern.runs().ok()?.take(max_runs);
        Some(runs.flat_map(move |run| {
            (run.x..run.x + run.length.min(max_length)).map(move |x| corner.offset(x as i64, run.y as i64))
        }))
    }

    /// The square as the engine's [`Point`].
    pub fn point(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The square at an offset, on the plane.
    #[must_use]
    pub const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The square of a grid that this one stands for: wrapped on a torus, and held in by walls.
    #[must_use]
    pub fn on(self, grid: Grid) -> Self {
        let Some(Area { corner, width, height }) = grid.size().map(Area::centered) else { return self };
        let along = |at: i64, first: i64, length: u32| match grid {
            Grid::Torus(_) => first + (at - first).rem_euclid(length.into()),
            _ => at.clamp(first, first + i64::from(length) - 1),
        };
        Self::new(along(self.x, corner.x, width), along(self.y, corner.y, height))
    }

    pub(super) fn in_reach(self) -> bool {
        [self.x, self.y].iter().all(|at| (-Self::REACH..=Self::REACH).contains(at))
    }
}

/// A rectangle of squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Area {
    /// The top-left square.
    pub corner: Square,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl Area {
    /// The area whose top-left square is `corner`.
    pub const fn new(corner: Square, width: u32, height: u32) -> Self {
        Self { corner, width, height }
    }

    /// Where a grid of that size lies.
    #[doc(hidden)]
    pub fn centered(size: Size) -> Self {
        Self::around(Square::default(), size.width(), size.height())
    }

    /// The area with a given [`Area::center`].
    pub fn around(center: Square, width: u32, height: u32) -> Self {
        Self::new(center.offset(-i64::from(width / 2), -i64::from(height / 2)), width, height)
    }

    /// The smallest area that holds all of `areas`. A side that would not fit in 32 bits is cut short.
    pub(crate) fn enclosing(areas: impl Iterator<Item = Self> + Clone) -> Self {
        let span = |extent: fn(Self) -> (i64, u32)| {
            let extents = areas.clone().map(extent);
            let first = extents.clone().map(|(first, _)| first).min().unwrap_or(0);
            let end = extents.map(|(first, length)| first + i64::from(length)).max().unwrap_or(0);
            (first, u32::try_from(end - first).unwrap_or(u32::MAX))
        };
        let (x, width) = span(|area| (area.corner.x, area.width));
        let (y, height) = span(|area| (area.corner.y, area.height));
        Self::new(Square::new(x, y), width, height)
    }

    /// The area with a margin all round.
    #[must_use]
    pub fn grown(self, margin: u32) -> Self {
        let corner = self.corner.offset(-i64::from(margin), -i64::from(margin));
        let [width, height] = [self.width, self.height].map(|side| side.saturating_add(2 * margin));
        Self::new(corner, width, height)
    }

    /// The smallest area that holds some squares.
    pub fn bounding(squares: &[Square]) -> Self {
        Self::enclosing(squares.iter().map(|&square| Self::new(square, 1, 1)))
    }

    /// The part that is also in another area, if any.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let end = |area: Self| area.corner.offset(area.width.into(), area.height.into());
        let corner = Square::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        let width = u32::try_from(end(self).x.min(end(other).x) - corner.x).ok()?;
        let height = u32::try_from(end(self).y.min(end(other).y) - corner.y).ok()?;
        Some(Self::new(corner, width, height)).filter(|area| area.count() > 0)
    }

    /// The middle square, or the one below and right of the middle.
    pub fn center(self) -> Square {
        self.corner.offset((self.width / 2).into(), (self.height / 2).into())
    }

    /// The area as the engine's [`Rect`].
    pub fn rect(self) -> Rect {
        Rect::new(self.corner.point(), self.width, self.height)
    }

    /// How many squares it has.
    pub fn count(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Whether a square is inside.
    pub fn contains(self, square: Square) -> bool {
        (0..self.width.into()).contains(&(square.x - self.corner.x))
            && (0..self.height.into()).contains(&(square.y - self.corner.y))
    }

    /// Its squares in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height)
            .flat_map(move |y| (0..self.width).map(move |x| self.corner.offset(x.into(), y.into())))
    }
}
