//! The shape of the board: the plane, or a bounded grid.

use std::fmt;

use super::{Point, Rect};

/// The width and height of a bounded grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The longest side that a grid can have. Golly has the same limit.
    pub const MAX_SIDE: u32 = 2_000_000_000;

    /// A size, if both sides are from 1 to [`Size::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Option<Self> {
        let sides = 1..=Self::MAX_SIDE;
        (sides.contains(&width) && sides.contains(&height)).then_some(Self { width, height })
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        self.height
    }
}

/// Where cells can live.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Everywhere.
    #[default]
    Plane,
    /// In a rectangle, with dead cells all around it.
    Walled(Size),
    /// In a rectangle whose opposite edges meet.
    Torus(Size),
}

impl Grid {
    /// The size of a bounded grid.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Plane => None,
            Self::Walled(size) | Self::Torus(size) => Some(size),
        }
    }

    /// The cells of a bounded grid. A W×H grid starts at (−⌊W/2⌋, −⌊H/2⌋).
    pub fn bounds(self) -> Option<Rect> {
        let Size { width, height } = self.size()?;
        let corner = Point::new(-i64::from(width / 2), -i64::from(height / 2));
        Some(Rect::new(corner, width, height))
    }
}

/// The grid as the suffix of a rulestring: `:T20,20`, or nothing for the plane.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plane => Ok(()),
            Self::Walled(size) => write!(f, ":P{},{}", size.width, size.height),
            Self::Torus(size) => write!(f, ":T{},{}", size.width, size.height),
        }
    }
}
