//! The shape of the board: the plane, a strip, or a bounded grid.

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

/// A grid that ends in one direction only. Get one from a rulestring such as `B3/S23:T40,0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    /// The width and the height, one of which is 0 for no end.
    sides: [u32; 2],
    wraps: bool,
}

/// Where cells can live.
///
/// ```
/// use hashland::life::{Grid, Point, Rule, Size};
///
/// let torus = Grid::Torus(Size::new(40, 30).unwrap());
/// assert_eq!(Rule::LIFE.with_grid(torus).to_string(), "B3/S23:T40,30");
/// assert_eq!(torus.bounds().unwrap().corner, Point::new(-20, -15));
/// ```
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
    /// Between two walls, or on a tube.
    Strip(Strip),
}

impl Grid {
    /// The grid of a width and a height, where 0 is no end, if neither is past [`Size::MAX_SIDE`].
    #[doc(hidden)]
    pub fn of_sides(width: u32, height: u32, wraps: bool) -> Option<Self> {
        match (width, height) {
            (0, 0) => Some(Self::Plane),
            (0, side) | (side, 0) => {
                (side <= Size::MAX_SIDE).then_some(Self::Strip(Strip { sides: [width, height], wraps }))
            }
            _ => Size::new(width, height).map(if wraps { Self::Torus } else { Self::Walled }),
        }
    }

    /// The width and the height, where the grid has them.
    #[doc(hidden)]
    pub fn sides(self) -> [Option<u32>; 2] {
        match self {
            Self::Plane => [None; 2],
            Self::Walled(size) | Self::Torus(size) => [Some(size.width), Some(size.height)],
            Self::Strip(strip) => strip.sides.map(|side| (side != 0).then_some(side)),
        }
    }

    /// Whether opposite edges meet.
    #[doc(hidden)]
    pub fn wraps(self) -> bool {
        matches!(self, Self::Torus(_) | Self::Strip(Strip { wraps: true, .. }))
    }

    /// The cells of the grid, as far as a rectangle reaches in a direction in which the grid has no end.
    #[doc(hidden)]
    pub fn bounds_along(self, mut reach: Rect) -> Rect {
        let [width, height] = self.sides();
        if let Some(width) = width {
            (reach.corner.x, reach.width) = ((-i64::from(width / 2)).into(), width.into());
        }
        if let Some(height) = height {
            (reach.corner.y, reach.height) = ((-i64::from(height / 2)).into(), height.into());
        }
        reach
    }

    /// The size of a grid that ends in both directions.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Plane | Self::Strip(_) => None,
            Self::Walled(size) | Self::Torus(size) => Some(size),
        }
    }

    /// The cells of a bounded grid. A W×H grid starts at (−⌊W/2⌋, −⌊H/2⌋).
    pub fn bounds(self) -> Option<Rect> {
        self.size().map(|_| self.bounds_along(Rect::new(Point::default(), 0u8, 0u8)))
    }
}

/// The grid as the suffix of a rulestring: `:T20,20`, or nothing for the plane.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = self.sides().map(Option::unwrap_or_default);
        match self {
            Self::Plane => Ok(()),
            _ => write!(f, ":{}{width},{height}", if self.wraps() { 'T' } else { 'P' }),
        }
    }
}
