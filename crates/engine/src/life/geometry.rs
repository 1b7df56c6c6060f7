//! Places and shapes on the board, exact at any distance.

use std::ops::{Add, Neg, Sub};

use super::{Coord, Count};

/// A cell's position, or an offset between two.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Grows to the right.
    pub x: Coord,
    /// Grows downwards.
    pub y: Coord,
}

impl Point {
    /// The point (x, y).
    pub fn new(x: impl Into<Coord>, y: impl Into<Coord>) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Add for &Point {
    type Output = Point;

    fn add(self, other: Self) -> Point {
        Point::new(&self.x + &other.x, &self.y + &other.y)
    }
}

impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point::new(&self.x - &other.x, &self.y - &other.y)
    }
}

impl Neg for &Point {
    type Output = Point;

    fn neg(self) -> Point {
        Point::new(-&self.x, -&self.y)
    }
}

/// A rectangle of cells.
///
/// ```
/// use hashland::life::{Point, Rect};
///
/// let rect = Rect::spanning(&Point::new(2, 1), &Point::new(-1, 0));
/// assert_eq!(rect, Rect::new(Point::new(-1, 0), 4u8, 2u8));
/// assert!(rect.contains(&Point::new(2, 1)) && !rect.contains(&rect.end()));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left cell.
    pub corner: Point,
    /// The number of columns.
    pub width: Count,
    /// The number of rows.
    pub height: Count,
}

impl Rect {
    /// The rectangle whose top-left cell is `corner`.
    pub fn new(corner: Point, width: impl Into<Count>, height: impl Into<Count>) -> Self {
        Self { corner, width: width.into(), height: height.into() }
    }

    /// The smallest rectangle that holds both cells.
    pub fn spanning(a: &Point, b: &Point) -> Self {
        use dashu_int::ops::UnsignedAbs;
        let corner = Point::new((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone());
        let span = a - b;
        Self::new(corner, span.x.unsigned_abs() + 1u8, span.y.unsigned_abs() + 1u8)
    }

    /// The cell diagonally past the bottom-right one.
    pub fn end(&self) -> Point {
        Point::new(&self.corner.x + &self.width, &self.corner.y + &self.height)
    }

    /// The middle cell, or the one below and right of the middle.
    pub fn center(&self) -> Point {
        Point::new(&self.corner.x + (&self.width >> 1), &self.corner.y + (&self.height >> 1))
    }

    /// Whether the cell lies inside.
    pub fn contains(&self, point: &Point) -> bool {
        let end = self.end();
        (&self.corner.x..&end.x).contains(&&point.x) && (&self.corner.y..&end.y).contains(&&point.y)
    }
}

/// One of the eight symmetries of the square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Transform {
    /// No change.
    #[default]
    Identity,
    /// A quarter turn clockwise.
    RotateRight,
    /// A half turn.
    RotateHalf,
    /// A quarter turn anticlockwise.
    RotateLeft,
    /// Left and right change places.
    FlipX,
    /// Top and bottom change places.
    FlipY,
    /// x and y change places.
    Transpose,
    /// A reflection in the other diagonal.
    AntiTranspose,
}

impl Transform {
    /// All eight.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::RotateRight,
        Self::RotateHalf,
        Self::RotateLeft,
        Self::FlipX,
        Self::FlipY,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where the transform takes a cell. The cell (0, 0) stays in place.
    pub fn apply(self, point: &Point) -> Point {
        let (swap, flip_x, flip_y) = self.parts();
        let (x, y) = if swap { (&point.y, &point.x) } else { (&point.x, &point.y) };
        Point::new(if flip_x { -x } else { x.clone() }, if flip_y { -y } else { y.clone() })
    }

    /// As [`Transform::apply`], for an x and a y of 64 bits.
    #[doc(hidden)]
    pub fn apply_to(self, [x, y]: [i64; 2]) -> [i64; 2] {
        let (swap, flip_x, flip_y) = self.parts();
        let (x, y) = if swap { (y, x) } else { (x, y) };
        [if flip_x { -x } else { x }, if flip_y { -y } else { y }]
    }

    /// Whether to exchange the axes, then whether to negate x and y.
    #[doc(hidden)]
    pub fn parts(self) -> (bool, bool, bool) {
        match self {
            Self::Identity => (false, false, false),
            Self::RotateRight => (true, true, false),
            Self::RotateHalf => (false, true, true),
            Self::RotateLeft => (true, false, true),
            Self::FlipX => (false, true, false),
            Self::FlipY => (false, false, true),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        }
    }
}
