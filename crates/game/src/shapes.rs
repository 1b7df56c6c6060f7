//! The glider, the eater, the gun and the reflector, and how to aim them along a diagonal.
//!
//! Each is drawn for gliders that fly south-east along the line x = y.

use crate::{Area, Square};
use engine::life::Transform;

/// A picture, with a space between its rows, and the column and the row of its top-left corner.
#[derive(Clone, Copy)]
pub(crate) struct Shape(pub &'static str, pub i64, pub i64);

pub(crate) const GLIDER: Shape = Shape("O.. .OO OO.", 0, 0);
/// Eats the gliders of the line.
pub(crate) const EATER: Shape = Shape("OO.. O.O. ..O. ..OO", 0, 0);
/// Gosper's, which sends a glider down the line every 30 generations.
pub(crate) const GUN: Shape = Shape(
    "........................O........... \
     ......................O.O........... \
     ............OO......OO............OO \
     ...........O...O....OO............OO \
     OO........O.....O...OO.............. \
     OO........O...O.OO....O.O........... \
     ..........O.....O.......O........... \
     ...........O...O.................... \
     ............OO......................",
    -14,
    0,
);
/// The buckaroo, which turns the gliders of the line to the north-east. It has period 30, so a glider must
/// be at (0, 0) in its first phase [`REFLECTOR_TIME`] generations after a multiple of 30.
pub(crate) const REFLECTOR: Shape = Shape(
    ".............O......... \
     .............O.O....... \
     ..............O.O...... \
     ..............O..O...OO \
     ..............O.O....OO \
     ..OO.........O.O....... \
     .O.O.........O......... \
     .O..................... \
     OO.....................",
    -5,
    -2,
);
pub(crate) const REFLECTOR_TIME: i64 = 6;
/// The glider in each of its four generations.
pub(crate) const GLIDER_PHASES: [Shape; 4] =
    [GLIDER, Shape(".O. ..O OOO", 0, 0), Shape("O.O .OO .O.", 0, 1), Shape("..O O.O .OO", 0, 1)];

impl Shape {
    pub fn cells(self) -> impl Iterator<Item = (i64, i64)> {
        self.0.split(' ').zip(self.2..).flat_map(move |(row, y)| {
            row.chars().zip(self.1..).filter(|&(mark, _)| mark == 'O').map(move |(_, x)| (x, y))
        })
    }

    /// Its squares once it is turned about (0, 0), and that is moved to `place`.
    pub fn placed(self, transform: Transform, place: Square) -> impl Iterator<Item = Square> {
        self.cells().map(move |(x, y)| transform.apply_to([x, y])).map(move |[x, y]| place.offset(x, y))
    }
}

/// A diagonal that ends at a target.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    /// The target's square that a glider meets first.
    pub target: Square,
    /// The way that gliders fly: each is 1 or -1.
    pub heading: (i64, i64),
}

impl Aim {
    /// The diagonal through the middle of a block.
    pub fn at_block(block: Area, heading: (i64, i64)) -> Self {
        Self { target: block.corner.offset((heading.0 < 0).into(), (heading.1 < 0).into()), heading }
    }

    /// The square of the line that is `range` steps short of the target.
    pub fn back(self, range: i64) -> Square {
        self.target.offset(-range * self.heading.0, -range * self.heading.1)
    }

    /// The squares of a shape that stands on the line, `range` steps short of the target.
    pub fn place(self, shape: Shape, range: i64) -> Vec<Square> {
        shape.cells().map(|(x, y)| self.back(range).offset(x * self.heading.0, y * self.heading.1)).collect()
    }
}
