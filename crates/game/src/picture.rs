//! The small drawings that built-in maps are made of.

use crate::Square;
use engine::life::State;

/// Rows of letters, parted by blanks. `o` is a colourless cell, `-` a square that is emptied, a capital is the initial of a colour,
/// and `+` is a mark: a square on which one solution plants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    corner: Square,
    rows: &'static str,
    copies: i64,
    step: (i64, i64),
}

/// A picture with its top-left square at (x, y).
pub(crate) const fn at(x: i64, y: i64, rows: &'static str) -> Picture {
    Picture { corner: Square::new(x, y), rows, copies: 1, step: (0, 0) }
}

impl Picture {
    /// So many copies, each at an offset from the last.
    pub const fn times(self, copies: i64, dx: i64, dy: i64) -> Self {
        Self { copies, step: (dx, dy), ..self }
    }

    pub fn cells(&self) -> impl Iterator<Item = (Square, State)> {
        self.letters()
            .filter_map(|(square, letter)| Some((square, State::from("-oRYGCBM".find(letter)? as u8))))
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

/// The snark, which turns a glider that flies south-east through (17, 14) of the picture to the north-east.
pub(crate) const SNARK: &str = "
    ...............o. .............ooo. ............o.... ............oo... . . . . . .
    ..oo............. .o.o.....oo...... .o.......oo...... oo............... . ..............o..
    ..........oo.o.o. .........o.o.o.o. ......o..o.o.o.oo ......oooo.oo..o. ..........o....o.
    ......oo..o.ooo.. ......oo...oo....";
