//! The 17 neighbourhoods of wide rules.

use crate::life::Lattice;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum WideShape {
    Moore,
    VonNeumann,
    Circular,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagonal,
    Asterisk,
    Tripod,
    Triangular,
    Gaussian,
    /// Any cells of the square, in reading order.
    Custom {
        cells: Vec<bool>,
        lattice: Lattice,
    },
    /// A weight for each cell of the square, in reading order, and perhaps one for each state.
    Weighted {
        weights: Vec<i8>,
        state_weights: Vec<u8>,
        lattice: Lattice,
    },
}

impl WideShape {
    /// The shapes that a range alone decides, each with what follows `N` in a rulestring, and its name.
    pub const NAMED: [(Self, char, &str); 15] = [
        (Self::Moore, 'M', "Moore"),
        (Self::VonNeumann, 'N', "Von Neumann"),
        (Self::Circular, 'C', "Circular"),
        (Self::Euclidean, '2', "Euclidean"),
        (Self::Checkerboard, 'B', "Checkerboard"),
        (Self::AlignedCheckerboard, 'D', "Aligned checkerboard"),
        (Self::Cross, '+', "Cross"),
        (Self::Saltire, 'X', "Saltire"),
        (Self::Star, '*', "Star"),
        (Self::Hash, '#', "Hash"),
        (Self::Hexagonal, 'H', "Hexagonal"),
        (Self::Asterisk, 'A', "Asterisk"),
        (Self::Tripod, '3', "Tripod"),
        (Self::Triangular, 'L', "Triangular"),
        (Self::Gaussian, 'G', "Gaussian"),
    ];

    /// Golly has the same limits.
    pub fn max_range(&self) -> u32 {
        match self {
            Self::Gaussian => 50,
            Self::Triangular => 250,
            _ => 500,
        }
    }

    /// Whether some cells count for more than others. Such a shape always counts its middle.
    pub fn has_weights(&self) -> bool {
        matches!(self, Self::Weighted { .. } | Self::Gaussian)
    }

    pub fn lattice(&self) -> Lattice {
        match self {
            Self::Hexagonal | Self::Asterisk | Self::Tripod => Lattice::Hexagonal,
            Self::Triangular => Lattice::TRIANGULAR,
            Self::Custom { lattice, .. } | Self::Weighted { lattice, .. } => *lattice,
            _ => Lattice::Square,
        }
    }

    pub(super) fn check(&self, range: u32) -> Result<(), &'static str> {
        if !(1..=self.max_range()).contains(&range) {
            return Err("the range is from 1 to 500, to 250 with NL, and to 50 with NG");
        }
        let area = (2 * range as usize + 1).pow(2);
        match self {
            Self::Custom { cells, .. } if cells.len() != area => {
                Err("N@ takes one hexadecimal digit for every four cells of the square, without its middle")
            }
            Self::Weighted { weights, .. } if weights.len() != area => {
                Err("NW takes one or two hexadecimal digits for each cell of the square")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn weight(&self, range: i32, x: i32, y: i32) -> i32 {
        let (across, down) = (x.abs(), y.abs());
        if down > range || across > range && *self != Self::Triangular {
            return 0;
        }
        let index = || ((y + range) * (2 * range + 1) + x + range) as usize;
        i32::from(match self {
            Self::Moore => true,
            Self::VonNeumann => across + down <= range,
            Self::Circular => x * x + y * y <= range * range + range,
            Self::Euclidean => x * x + y * y <= range * range,
            Self::Checkerboard => (x + y) % 2 != 0,
            Self::AlignedCheckerboard => (x + y) % 2 == 0,
            Self::Cross => x == 0 || y == 0,
            Self::Saltire => across == down,
            Self::Star => x == 0 || y == 0 || across == down,
            Self::Hash => across == 1 || down == 1,
            Self::Hexagonal => (x - y).abs() <= range,
            Self::Asterisk => x == 0 || y == 0 || x == y,
            Self::Tripod => x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0,
            Self::Triangular => across + down <= 2 * range + i32::from(y < 0),
            Self::Gaussian => return (range + 1 - across) * (range + 1 - down),
            Self::Custom { cells, .. } => cells[index()],
            Self::Weighted { weights, .. } => return weights[index()].into(),
        })
    }
}
