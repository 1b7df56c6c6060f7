//! Grids whose edges meet otherwise than a torus's do.

use std::fmt;

use super::{Isometry, Size};

/// How the edges of a [`Twisted`] grid meet. An `axis` is 0 for the top and bottom edges, which run along x, and 1
/// for the left and right ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Twist {
    /// A torus, with two edges moved along each other.
    Shift { axis: usize, cells: i64 },
    /// A Klein bottle: two edges meet reversed, and may be moved by one cell. The move is the one that Golly makes,
    /// which is opposite to the one in its help.
    Klein { axis: usize, is_shifted: bool },
    /// A cross-surface: both pairs meet reversed.
    Cross,
    /// The top meets the left, and the bottom meets the right.
    Sphere,
}

/// A shifted torus, a Klein bottle, a cross-surface or a sphere. Get one from a rulestring such as
/// `B3/S23:K40*,30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Twisted {
    pub(super) size: Size,
    pub(super) twist: Twist,
}

impl Twisted {
    /// Where the cells beyond an edge are. See [`Grid::gluing`](super::Grid::gluing).
    pub(super) fn gluing(self, crossed: usize, is_end: bool, as_torus: Isometry) -> Isometry {
        let along = 1 - crossed;
        let length = i64::from(self.size.sides()[along]);
        let mut gluing = as_torus;
        let mut reverse = |shift: i64| {
            gluing.signs[along] = -1;
            gluing.offset[along] = length - 1 - shift;
        };
        match self.twist {
            Twist::Klein { axis, is_shifted } if axis == along => reverse(is_shifted.into()),
            Twist::Cross => reverse(0),
            Twist::Shift { axis, cells } if axis == along => {
                gluing.offset[along] = if is_end { cells } else { -cells };
            }
            Twist::Sphere => {
                gluing = Isometry { swaps: true, ..Isometry::translation([0, 0]) };
                gluing.signs[along] = -1;
                gluing.offset[along] = if is_end { 2 * length - 1 } else { -1 };
            }
            Twist::Klein { .. } | Twist::Shift { .. } => {}
        }
        gluing
    }
}

/// As in a rulestring, after the colon.
impl fmt::Display for Twisted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = self.size.sides().map(|side| side.to_string());
        let letter = match self.twist {
            Twist::Shift { axis, cells } => {
                sides[axis] += &format!("{cells:+}");
                'T'
            }
            Twist::Klein { axis, is_shifted } => {
                sides[axis] += if is_shifted { "*+1" } else { "*" };
                'K'
            }
            Twist::Cross => 'C',
            Twist::Sphere => return write!(f, "S{}", sides[0]),
        };
        write!(f, "{letter}{},{}", sides[0], sides[1])
    }
}
