//! Drawing at coordinates of any size, for the formats that place each cell or block on its own.

use std::mem;

use super::Error;
use engine::life::{Coord, Point, State};
use engine::{Canvas, Pattern, Store};

/// A canvas for coordinates of any size: it moves its origin to a point that is out of reach.
pub(super) struct Plotter {
    store: Store,
    origin: Point,
    canvas: Canvas,
}

impl Plotter {
    pub fn new(store: &Store) -> Self {
        let origin = Point::default();
        Self { store: store.clone(), canvas: Canvas::new(store.empty(), origin.clone()), origin }
    }

    /// The canvas, and the point's coordinates on it.
    pub fn reach(&mut self, point: &Point) -> Result<(&mut Canvas, i64, i64), Error> {
        const REACH: u64 = 1 << 61;
        let near = |offset: Coord| i64::try_from(offset).ok().filter(|offset| offset.unsigned_abs() < REACH);
        let offset = point - &self.origin;
        if let (Some(x), Some(y)) = (near(offset.x), near(offset.y)) {
            return Ok((&mut self.canvas, x, y));
        }
        let blank = Self::new(&self.store);
        let drawn = mem::replace(self, blank).finish()?;
        self.origin = point.clone();
        self.canvas = Canvas::new(drawn, point.clone());
        Ok((&mut self.canvas, 0, 0))
    }

    pub fn set_alive(&mut self, point: &Point) -> Result<(), Error> {
        let (canvas, x, y) = self.reach(point)?;
        Ok(canvas.run(x, y, 1, State::ALIVE)?)
    }

    pub fn finish(self) -> Result<Pattern, Error> {
        Ok(self.canvas.finish()?)
    }
}
