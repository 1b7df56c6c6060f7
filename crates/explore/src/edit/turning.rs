//! Turning and mirroring hexagonal and triangular cells. The tree cannot shear, so the cells are moved one by one.

use engine::life::{Lattice, Point, Transform};
use engine::{Canvas, Error, Pattern};

/// The most cells that are turned, and the longest side of their bounding box.
pub const MAX_TURNED_CELLS: u32 = 1_000_000;
const MAX_SIDE: u64 = 1 << 56;

type Offset = [i64; 2];

/// A sixth of a turn clockwise.
fn rotated(lattice: Lattice, [x, y]: Offset) -> Offset {
    if lattice == Lattice::Hexagonal {
        return [x - y, x];
    }
    // How far the triangle's centre is below the tip of cell (0, 0), in thirds of a row.
    let below = 3 * y - 2 + (x + y).rem_euclid(2);
    [(x - below) / 2, ((3 * x + below) / 2 + 3).div_euclid(3)]
}

/// Left and right change places on the screen.
fn mirrored(lattice: Lattice, [x, y]: Offset) -> Offset {
    if lattice == Lattice::Hexagonal { [y - x, y] } else { [-x, y] }
}

/// Whether to mirror first, and then how many sixths to turn. A quarter turn becomes a sixth.
fn steps(turn: Transform) -> (bool, usize) {
    match turn {
        Transform::Identity => (false, 0),
        Transform::RotateRight => (false, 1),
        Transform::RotateHalf => (false, 3),
        Transform::RotateLeft => (false, 5),
        Transform::FlipX => (true, 0),
        Transform::AntiTranspose => (true, 1),
        Transform::FlipY => (true, 3),
        Transform::Transpose => (true, 5),
    }
}

/// The cells, turned about one near their top-left corner.
pub(super) fn turned(cells: &Pattern, lattice: Lattice, turn: Transform) -> Result<Pattern, Error> {
    let Some(bounds) = cells.bounds() else { return Ok(cells.clone()) };
    if cells.population() > MAX_TURNED_CELLS.into() || bounds.width.max(bounds.height) > MAX_SIDE.into() {
        return Err(Error::TooLarge);
    }
    // A triangle that points down.
    let pivot =
        &lattice.nearest_shift(bounds.corner.clone()) + &Point::new(u8::from(lattice.is_flipped()), 0);
    let left = i64::try_from(&bounds.corner.x - &pivot.x).unwrap_or_default();
    let (mirrors, sixths) = steps(turn);
    let mut canvas = Canvas::new(cells.store().empty(), pivot);
    for run in cells.runs()? {
        for x in run.x..run.x + run.length {
            let cell = [left + x as i64, run.y as i64];
            let cell = if mirrors { mirrored(lattice, cell) } else { cell };
            let [x, y] = (0..sixths).fold(cell, |cell, _| rotated(lattice, cell));
            canvas.run(x, y, 1, run.state)?;
        }
    }
    canvas.finish()
}

#[test]
fn a_turned_pattern_has_the_turned_future() {
    for rule in ["B2o/S2m34H", "R2,C2,S5-9,B6-7,NH", "B45/S345L", "B45/S345L:P70,56"] {
        let soup = format!("#CXRLE Pos=4,-7\nx = 0, y = 0, rule = {rule}\n2ob3obo$b2o2b2o$5obo$o2bob3o$b4o!");
        let start = formats::from_str(&soup).unwrap();
        let lattice = start.rule().lattice();
        let later = |cells: &Pattern| {
            let mut universe = engine::Universe::new(cells.clone(), start.rule().clone()).unwrap();
            universe.advance(3.into()).unwrap();
            universe.pattern().clone()
        };
        assert!(!later(start.pattern()).is_empty(), "{rule}");
        for turn in Transform::ALL {
            let turned_first = later(&turned(start.pattern(), lattice, turn).unwrap());
            let turned_last = turned(&later(start.pattern()), lattice, turn).unwrap();
            let shift = turned_first.shift_to(&turned_last).unwrap();
            assert!(shift.is_some_and(|shift| lattice.allows_shift(&shift)), "{rule} {turn:?}");
        }
    }
}
