//! Where tiles lie on a grid: which exist, which are neighbours, and how the edges cut them.
//!
//! Tiles are the tree's 64×64 blocks, so a bounded grid usually starts and ends in mid-tile.

use crate::kernel::{Clip, SIDE, Span};
use crate::life::{Coord, Grid, Point};

/// The cells of a bounded grid along one axis, in tree coordinates.
#[derive(Clone, Copy)]
struct Axis {
    first: i64,
    last: i64,
    wraps: bool,
}

fn split(cell: i64) -> (i64, u8) {
    (cell.div_euclid(SIDE as i64), cell.rem_euclid(SIDE as i64) as u8)
}

impl Axis {
    fn new(length: u32, offset: i64, wraps: bool) -> Self {
        let first = offset - i64::from(length / 2);
        Self { first, last: first + i64::from(length) - 1, wraps }
    }

    fn tiles(self) -> std::ops::RangeInclusive<i64> {
        split(self.first).0..=split(self.last).0
    }

    fn fold(self, tile: Coord) -> Option<Coord> {
        let (first, last) = self.tiles().into_inner();
        match i64::try_from(&tile).ok()? {
            before if before < first => self.wraps.then(|| last.into()),
            after if after > last => self.wraps.then(|| first.into()),
            _ => Some(tile),
        }
    }

    fn span(self, tile: &Coord) -> Span {
        let ((first_tile, first), (last_tile, last)) = (split(self.first), split(self.last));
        let mut span = Span::WHOLE;
        if *tile == first_tile.into() {
            (span.first, span.before) = (first, last);
        }
        if *tile == last_tile.into() {
            (span.last, span.after) = (last, first);
        }
        span
    }
}

/// The axes of a grid, where it has an end.
pub struct Layout([Option<Axis>; 2]);

impl Layout {
    pub fn new(grid: Grid) -> Self {
        let [width, height] = grid.sides();
        // A twisted grid lies within a wall, with a ring of ghost cells between.
        let ring = if grid.twist().is_some() { 2 } else { 0 };
        let axis =
            |side: Option<u32>, offset: i64| side.map(|side| Axis::new(side + ring, offset, grid.wraps()));
        Self([axis(width, 0), axis(height, -1)])
    }

    /// The tile in one of nine directions, in reading order, unless a wall is there.
    pub fn neighbor(&self, place: &Point, direction: usize) -> Option<Point> {
        let Point { x, y } = place + &Point::new(direction as i64 % 3 - 1, direction as i64 / 3 - 1);
        let fold = |axis: Option<Axis>, tile: Coord| match axis {
            Some(axis) => axis.fold(tile),
            None => Some(tile),
        };
        Some(Point { x: fold(self.0[0], x)?, y: fold(self.0[1], y)? })
    }

    pub fn clip(&self, place: &Point) -> Clip {
        let span = |axis: Option<Axis>, tile: &Coord| axis.map_or(Span::WHOLE, |axis| axis.span(tile));
        Clip { x: span(self.0[0], &place.x), y: span(self.0[1], &place.y) }
    }

    /// How many tiles a bounded grid has, and each one's place.
    pub fn all(&self) -> Option<(u64, impl Iterator<Item = Point> + use<>)> {
        let (across, down) = self.0[0].zip(self.0[1])?;
        let count = across.tiles().count() as u64 * down.tiles().count() as u64;
        Some((count, down.tiles().flat_map(move |y| across.tiles().map(move |x| Point::new(x, y)))))
    }
}
