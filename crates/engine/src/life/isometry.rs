//! Moves of the square grid that keep distances, and the rectangles that they act on.

/// A cell's x and y, where both fit in 64 bits.
pub type Cell = [i64; 2];

/// The cells from `start` up to, and not including, `end`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub start: Cell,
    pub end: Cell,
}

impl Area {
    pub fn square(start: Cell, side: i64) -> Self {
        Self { start, end: start.map(|at| at + side) }
    }

    pub fn is_empty(self) -> bool {
        self.start[0] >= self.end[0] || self.start[1] >= self.end[1]
    }

    /// The width and height of an area that is not empty.
    pub fn size(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.end[axis] - self.start[axis]) as usize)
    }

    pub fn contains(self, cell: Cell) -> bool {
        (0..2).all(|axis| (self.start[axis]..self.end[axis]).contains(&cell[axis]))
    }

    pub fn grown(self, by: i64) -> Self {
        Self { start: self.start.map(|at| at - by), end: self.end.map(|at| at + by) }
    }

    pub fn moved(self, by: Cell) -> Self {
        let moved = |cell: Cell| [0, 1].map(|axis| cell[axis] + by[axis]);
        Self { start: moved(self.start), end: moved(self.end) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            start: [0, 1].map(|axis| self.start[axis].max(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].min(other.end[axis])),
        }
    }

    /// The smallest area around both.
    pub fn hull(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        } else if other.is_empty() {
            return self;
        }
        Self {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }

    /// The parts before and from a coordinate, if both have cells.
    pub fn split(self, axis: usize, at: i64) -> Option<[Self; 2]> {
        let mut parts = [self; 2];
        parts[0].end[axis] = at;
        parts[1].start[axis] = at;
        (self.start[axis] < at && at < self.end[axis]).then_some(parts)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.start[1]..self.end[1]).flat_map(move |y| (self.start[0]..self.end[0]).map(move |x| [x, y]))
    }
}

/// Exchanges the axes or not, then multiplies by the signs, then adds the offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Isometry {
    pub swaps: bool,
    pub signs: Cell,
    pub offset: Cell,
}

impl Isometry {
    pub fn translation(offset: Cell) -> Self {
        Self { swaps: false, signs: [1, 1], offset }
    }

    pub fn is_translation(self) -> bool {
        !self.swaps && self.signs == [1, 1]
    }

    fn swapped(self, [x, y]: Cell) -> Cell {
        if self.swaps { [y, x] } else { [x, y] }
    }

    pub fn apply(self, cell: Cell) -> Cell {
        let cell = self.swapped(cell);
        [0, 1].map(|axis| self.signs[axis] * cell[axis] + self.offset[axis])
    }

    /// The image of an area that is not empty.
    pub fn apply_to_area(self, area: Area) -> Area {
        let corners = [area.start, area.end.map(|at| at - 1)].map(|cell| Area::square(self.apply(cell), 1));
        corners[0].hull(corners[1])
    }

    /// This move followed by another.
    pub fn then(self, next: Self) -> Self {
        let signs = next.swapped(self.signs);
        Self {
            swaps: self.swaps != next.swaps,
            signs: [0, 1].map(|axis| next.signs[axis] * signs[axis]),
            offset: next.apply(self.offset),
        }
    }

    pub fn inverse(self) -> Self {
        let offset = [0, 1].map(|axis| -self.signs[axis] * self.offset[axis]);
        Self { swaps: self.swaps, signs: self.swapped(self.signs), offset: self.swapped(offset) }
    }
}
