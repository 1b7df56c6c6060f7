//! History: the code's low bit is set in the states that do not live, the middle one in the two marked
//! states, and the high one in the start and the boundary.

use super::super::plane::Line;
use super::{ANY_CODE, CodeSink, FamilyKernel, Lanes, Lines, Plane, PlaneSource, Sink};
use crate::life::Neighborhood;

const DEAD: usize = 0;
const MARKED: usize = 1;
const HIGH: usize = 2;
/// The boundary's bit in a palette.
const BOUNDARY: u8 = 1 << (1 << HIGH | 1 << DEAD);

/// Holds the neighbourhood within which a boundary cell kills.
pub struct History(pub Neighborhood);

impl FamilyKernel for History {
    const INHERITS: bool = false;

    #[inline(always)]
    fn bits(&self) -> usize {
        3
    }

    fn weight(&self) -> f64 {
        2.5
    }

    #[inline(always)]
    fn live<V: Lanes>(&self, occupied: V, codes: &[Plane], index: usize) -> V {
        occupied.without(codes[DEAD].vector(index))
    }

    #[inline(always)]
    fn palette<V: Lanes>(&self, _: &Plane, codes: &[Plane]) -> u8 {
        let mut boundary = V::all(false);
        for index in 0..V::VECTORS {
            boundary = boundary | (codes[DEAD].vector::<V>(index) & codes[HIGH].vector(index));
        }
        if boundary.is_zero() { ANY_CODE & !BOUNDARY } else { ANY_CODE }
    }

    #[inline(always)]
    fn step_codes<V: Lanes>(
        &self,
        now: &impl PlaneSource<V>,
        alive: &mut Plane,
        next: &mut impl CodeSink<V>,
    ) {
        if now.palette() & BOUNDARY != 0 {
            self.kill(now, alive);
        }
        let (live, dead, marked, high) = (now.live(), now.code(DEAD), now.code(MARKED), now.code(HIGH));
        for index in 0..V::VECTORS {
            let (live, alive, high): (V, V, V) =
                (live.vector(index), alive.vector(index), high.vector(index));
            let (dead, marked): (V, V) = (dead.vector(index), marked.vector(index));
            let dies = live.without(alive);
            next.put(DEAD, index, (dead | live).without(alive));
            next.put(MARKED, index, marked | (high & dies));
            next.put(HIGH, index, high.without(dies));
        }
    }
}

impl History {
    /// Takes away the births on a boundary, and the survivals beside one.
    #[inline(always)]
    fn kill<V: Lanes>(&self, now: &impl PlaneSource<V>, alive: &mut Plane) {
        let (dead, high) = (now.lines(DEAD), now.lines(HIGH));
        let mask = self.0.mask();
        let (mut above, mut here) = (both(dead.above(), high.above()), both(dead.line(0), high.line(0)));
        for index in 0..V::VECTORS {
            let below = both(dead.after(index), high.after(index));
            let near = any(above, mask) | any(here, mask >> 3) | any(below, mask >> 6);
            let doomed = here.center | (near & now.live().vector(index));
            alive.put(index, alive.vector::<V>(index).without(doomed));
            (above, here) = (here, below);
        }
    }
}

#[inline(always)]
fn both<V: Lanes>(a: Line<V>, b: Line<V>) -> Line<V> {
    Line { west: a.west & b.west, center: a.center & b.center, east: a.east & b.east }
}

/// Whether any is set of the three cells that the low bits of `mask` pick.
#[inline(always)]
fn any<V: Lanes>(Line { west, center, east }: Line<V>, mask: usize) -> V {
    (west & V::all(mask & 1 != 0)) | (center & V::all(mask & 2 != 0)) | (east & V::all(mask & 4 != 0))
}
