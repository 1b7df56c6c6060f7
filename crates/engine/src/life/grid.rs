//! The shape of the board: the plane, a strip, or a bounded grid.

use std::fmt;

use super::{Cell, Isometry, Point, Rect, Twist, Twisted};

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

    pub(super) fn sides(self) -> [u32; 2] {
        [self.width, self.height]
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
    /// In a rectangle whose edges meet shifted, reversed or at a right angle.
    Twisted(Twisted),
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

    /// The grid whose edges meet in this way. As in Golly, a shift is taken modulo the side, and a Klein bottle
    /// keeps one only on a side of even length. A sphere is a square of the longer side.
    #[doc(hidden)]
    pub fn twisted(mut size: Size, mut twist: Twist) -> Self {
        match &mut twist {
            Twist::Shift { axis, cells } => {
                *cells %= i64::from(size.sides()[*axis]);
                if *cells == 0 {
                    return Self::Torus(size);
                }
            }
            Twist::Klein { axis, is_shifted } => *is_shifted &= size.sides()[*axis].is_multiple_of(2),
            Twist::Cross => {}
            Twist::Sphere => {
                size.width = size.width.max(size.height);
                size.height = size.width;
            }
        }
        Self::Twisted(Twisted { size, twist })
    }

    #[doc(hidden)]
    pub fn twist(self) -> Option<Twist> {
        if let Self::Twisted(twisted) = self { Some(twisted.twist) } else { None }
    }

    /// The same kind of grid, with no side shorter than `least`.
    pub(super) fn at_least(self, least: u32) -> Self {
        let grown = |size: Size| Size { width: size.width.max(least), height: size.height.max(least) };
        match self {
            Self::Plane => self,
            Self::Walled(size) => Self::Walled(grown(size)),
            Self::Torus(size) => Self::Torus(grown(size)),
            Self::Twisted(Twisted { size, twist }) => Self::twisted(grown(size), twist),
            Self::Strip(Strip { sides, wraps }) => Self::Strip(Strip {
                sides: sides.map(|side| if side == 0 { 0 } else { side.max(least) }),
                wraps,
            }),
        }
    }

    /// The move that takes the cells beyond an edge to those that they stand for, or `None` at a wall. The edge is
    /// at the start or at the end of the `crossed` axis. Cells count from the grid's top-left corner.
    ///
    /// Grids differ in nothing else.
    pub(crate) fn gluing(self, crossed: usize, is_end: bool) -> Option<Isometry> {
        let side = i64::from(self.sides()[crossed]?);
        let mut offset = [0; 2];
        offset[crossed] = if is_end { -side } else { side };
        let as_torus = Isometry::translation(offset);
        match self {
            Self::Twisted(twisted) => Some(twisted.gluing(crossed, is_end, as_torus)),
            _ => self.wraps().then_some(as_torus),
        }
    }

    /// The cell of the grid that a cell near it stands for. Both count from the grid's top-left corner.
    pub(crate) fn fold(self, mut cell: Cell) -> Option<Cell> {
        let sides = self.sides();
        let is_beyond = |cell: Cell, axis: usize| {
            sides[axis].is_some_and(|side| !(0..i64::from(side)).contains(&cell[axis]))
        };
        while let Some(crossed) = (0..2).find(|&axis| is_beyond(cell, axis)) {
            cell = self.gluing(crossed, cell[crossed] > 0)?.apply(cell);
        }
        Some(cell)
    }

    /// The width and the height, where the grid has them.
    #[doc(hidden)]
    pub fn sides(self) -> [Option<u32>; 2] {
        match self {
            Self::Plane => [None; 2],
            Self::Walled(size) | Self::Torus(size) | Self::Twisted(Twisted { size, .. }) => {
                size.sides().map(Some)
            }
            Self::Strip(strip) => strip.sides.map(|side| (side != 0).then_some(side)),
        }
    }

    /// Whether opposite edges meet, with no twist.
    #[doc(hidden)]
    pub fn wraps(self) -> bool {
        matches!(self, Self::Torus(_) | Self::Strip(Strip { wraps: true, .. }))
    }

    /// Whether edges meet in any way.
    #[doc(hidden)]
    pub fn has_glued_edges(self) -> bool {
        self.wraps() || self.twist().is_some()
    }

    /// The cells of the grid, as far as a rectangle reaches in a direction in which the grid has no end.
    #[doc(hidden)]
    pub fn bounds_along(self, mut reach: Rect) -> Rect {
        let [width, height] = self.sides();
        if let Some(width) = width {
            reach.corner.x = (-i64::from(width / 2)).into();
            reach.width = width.into();
        }
        if let Some(height) = height {
            reach.corner.y = (-i64::from(height / 2)).into();
            reach.height = height.into();
        }
        reach
    }

    /// The size of a grid that ends in both directions.
    pub fn size(self) -> Option<Size> {
        match self {
            Self::Plane | Self::Strip(_) => None,
            Self::Walled(size) | Self::Torus(size) | Self::Twisted(Twisted { size, .. }) => Some(size),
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
            Self::Twisted(twisted) => write!(f, ":{twisted}"),
            _ => write!(f, ":{}{width},{height}", if self.wraps() { 'T' } else { 'P' }),
        }
    }
}
