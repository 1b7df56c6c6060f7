//! The small drawings that built-in maps are made of.

use crate::Square;
use engine::life::State;

/// Rows of letters, parted by blanks. `o` is a colourless cell, a capital is the initial of a colour,
/// and `+` is a mark: a square on which one solution plants.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Picture {
    corner: Square,
    rows: &'static str,
    copies: i64,
    step: (i64, i64),
}

/// A picture with its top-left square at (x, y).
pub(super) const fn at(x: i64, y: i64, rows: &'static str) -> Picture {
    Picture { corner: Square::new(x, y), rows, copies: 1, step: (0, 0) }
}

impl Picture {
    /// So many copies, each at an offset from the last.
    pub const fn times(self, copies: i64, dx: i64, dy: i64) -> Self {
        Self { copies, step: (dx, dy), ..self }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Square, State)> {
        self.letters().filter_map(|(square, letter)| Some((square, State::LIVE["oRYGCBM".find(letter)?])))
    }

    pub fn marks(&self) -> impl Iterator<Item = Square> {
        self.letters().filter_map(|(square, letter)| (letter == '+').then_some(square))
    }

    fn letters(&self) -> impl Iterator<Item = (Square, char)> {
        let corners = (0..self.copies).map(|copy| self.corner.offset(copy * self.step.0, copy * self.step.1));
        corners.flat_map(|corner| {
            (0..).zip(self.rows.split_whitespace()).flat_map(move |(y, row)| {
                (0..).zip(row.chars()).map(move |(x, letter)| (corner.offset(x, y), letter))
            })
        })
    }
}
