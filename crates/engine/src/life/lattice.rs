//! The shapes that cells have.

use super::Point;

/// How cells are laid out. Each is stored on the square grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Lattice {
    #[default]
    Square,
    /// Each row lies half a cell to the left of the one above, so a cell does not touch its north-east and south-west
    /// neighbours.
    Hexagonal,
    /// Cells point down and up in turn. The first cell of a grid points down, as does (0, 0) on the plane.
    Triangular {
        /// Whether the cells that point down are those where x + y is odd.
        is_flipped: bool,
    },
}

impl Lattice {
    /// Triangles as they lie on the plane.
    pub const TRIANGULAR: Self = Self::Triangular { is_flipped: false };

    pub fn is_triangular(self) -> bool {
        matches!(self, Self::Triangular { .. })
    }

    /// Whether its cells lie otherwise than they do on the plane.
    pub fn is_flipped(self) -> bool {
        self == Self::Triangular { is_flipped: true }
    }

    /// Whether every cell keeps its shape after this move. Triangles must keep their direction.
    pub fn allows_shift(self, shift: &Point) -> bool {
        !self.is_triangular() || (&shift.x + &shift.y) % 2 == 0
    }

    /// The move itself if it is allowed, and else the one that ends a cell to its side.
    pub fn nearest_shift(self, mut shift: Point) -> Point {
        if !self.allows_shift(&shift) {
            shift.x += if &shift.x % 2 == 0 { 1 } else { -1 };
        }
        shift
    }
}
