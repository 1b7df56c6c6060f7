//! Colouring cells where no two colours meet, which is most of the time in a sparse block.
//!
//! If all the live cells in a neighbourhood have one code, so will its cell, under any ordinary
//! rule. Each bit of the code then simply spreads to the cells around.

use super::lanes::Lanes;
use super::plane::{Line, Lines, Plane, Sink};

/// Makes one code plane of the cells that will be `alive`. It is wrong at a cell that is near both a cell
/// with the bit and a live cell without it. Returns true if no such cell is in `relevant`.
#[inline(always)]
pub fn spread<V: Lanes>(
    live: &Plane,
    bit: &Plane,
    alive: &Plane,
    relevant: &Plane,
    next: &mut Plane,
) -> bool {
    let (mut above, mut here) = (widened::<V>(live.above(), bit.above()), widened(live.line(0), bit.line(0)));
    let mut disputed = V::all(false);
    for index in 0..V::VECTORS {
        let below = if index + 1 < V::VECTORS {
            widened(live.line(index + 1), bit.line(index + 1))
        } else {
            widened(live.below(), bit.below())
        };
        let set = alive.vector::<V>(index) & (above[0] | here[0] | below[0]);
        disputed = disputed | (set & relevant.vector(index) & (above[1] | here[1] | below[1]));
        next.put(index, set);
        (above, here) = (here, below);
    }
    disputed.is_zero()
}

/// The cells at or beside one with the bit, and those at or beside a live one without it.
#[inline(always)]
fn widened<V: Lanes>(live: Line<V>, bit: Line<V>) -> [V; 2] {
    let clear = Line::alone(live.center.without(bit.center));
    [bit.west | bit.center | bit.east, clear.west | clear.center | clear.east]
}
