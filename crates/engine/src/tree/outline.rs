//! Following a rectangle's edges down a tree, without arithmetic on its coordinates.

use dashu_int::ops::BitTest;

use super::locate::Path;
use super::{Bitmap, LEAF_SIDE, Level, side};
use crate::life::{Coord, Count, Point, Rect};

/// The edges that cross a node, across and down.
pub type Crossing = [Edges; 2];

/// The first and last cell of a rectangle within a root.
pub struct Outline {
    first: Path,
    last: Path,
}

impl Outline {
    pub const ROOT: Crossing = [Edges { first: true, last: true }; 2];
    pub const INSIDE: Crossing = [Edges { first: false, last: false }; 2];

    /// The part of a rectangle, in tree coordinates, that is within a root of the level.
    pub fn within(area: &Rect, root: Level) -> Option<Self> {
        let (half, end) = (side(root - 1), area.end());
        let clip = |first: &Coord, end: &Coord| {
            Some((first.clone().max(-&half), end.min(&half) - 1)).filter(|(first, last)| first <= last)
        };
        let ((left, right), (top, bottom)) = (clip(&area.corner.x, &end.x)?, clip(&area.corner.y, &end.y)?);
        let (first, last) = (Point::new(left, top), Point::new(right, bottom));
        Some(Self { first: Path::to(&first, root)?, last: Path::to(&last, root)? })
    }

    /// What crosses a child of a node of the level, unless the child is outside.
    pub fn child(&self, [across, down]: Crossing, level: Level, quadrant: usize) -> Option<Crossing> {
        Some([
            across.within(quadrant % 2 == 1, level, &self.first.x, &self.last.x)?,
            down.within(quadrant / 2 == 1, level, &self.first.y, &self.last.y)?,
        ])
    }

    /// The cells of a leaf that are inside.
    pub fn mask(&self, [across, down]: Crossing) -> Bitmap {
        let ((left, top), (right, bottom)) = (self.first.in_leaf(), self.last.in_leaf());
        let (columns, rows) = (across.mask(left, right), down.mask(top, bottom));
        Bitmap::from_rows(|y| if rows >> y & 1 == 1 { columns } else { 0 })
    }
}

/// Which ends of the rectangle, along one axis, lie within a node that it overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edges {
    first: bool,
    last: bool,
}

impl Edges {
    /// The two flags as a number, for use in a key.
    pub fn number(self) -> u32 {
        u32::from(self.first) + 2 * u32::from(self.last)
    }

    /// The edges within the near or far half of a node, unless that half is outside.
    fn within(self, far: bool, level: Level, first: &Count, last: &Count) -> Option<Self> {
        let (first, last) = (first.bit(level as usize - 1), last.bit(level as usize - 1));
        let outside = if far { self.last && !last } else { self.first && first };
        (!outside).then_some(Self { first: self.first && first == far, last: self.last && last == far })
    }

    /// The rows or columns of a leaf that are inside.
    fn mask(self, first: usize, last: usize) -> u32 {
        (if self.first { !0 << first } else { !0 })
            & (if self.last { !0 >> (LEAF_SIDE - 1 - last) } else { !0 })
    }
}
