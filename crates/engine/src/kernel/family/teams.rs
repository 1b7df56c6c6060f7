//! Immigration and QuadLife. A newborn has three parents, so each bit of its code is theirs by majority,
//! unless all three differ. Then the fourth code is their exclusive or.

use super::super::circuit::{Sums, count};
use super::super::plane::Line;
use super::{CodeSink, FamilyKernel, Lanes, Lines, Plane, PlaneSource, rough_palette};

pub struct Teams {
    /// Whether there are four, and not two.
    pub four: bool,
}

impl FamilyKernel for Teams {
    const INHERITS: bool = true;

    #[inline(always)]
    fn bits(&self) -> usize {
        1 + usize::from(self.four)
    }

    fn weight(&self) -> f64 {
        if self.four { 4.5 } else { 2.5 }
    }

    #[inline(always)]
    fn palette<V: Lanes>(&self, live: &Plane, codes: &[Plane]) -> u8 {
        rough_palette::<V>(live, codes)
    }

    #[inline(always)]
    fn step_codes<V: Lanes>(
        &self,
        now: &impl PlaneSource<V>,
        alive: &mut Plane,
        next: &mut impl CodeSink<V>,
    ) {
        let low = now.lines(0);
        if !self.four {
            let mut parents = Parents::new(low.above(), low.line(0));
            for index in 0..V::VECTORS {
                let [_, most] = parents.next(low.after(index));
                next.put(0, index, inherit(now, alive, 0, index, most));
            }
            return;
        }
        let high = now.lines(1);
        let (above, first) = ([low.above(), high.above()], [low.line(0), high.line(0)]);
        let (mut lows, mut highs) = (Parents::new(above[0], first[0]), Parents::new(above[1], first[1]));
        let mut unlike = Parents::new(xor(above), xor(first));
        for index in 0..V::VECTORS {
            let below = [low.after(index), high.after(index)];
            let (a, b, c) = (lows.next(below[0]), highs.next(below[1]), unlike.next(xor(below)));
            // Two codes agree in the low bit, the high bit or the sum of the two. Three agree in none.
            let all_differ = (a[0] ^ a[1]) & (b[0] ^ b[1]) & (c[0] ^ c[1]);
            next.put(0, index, inherit(now, alive, 0, index, a[1] ^ all_differ));
            next.put(1, index, inherit(now, alive, 1, index, b[1] ^ all_differ));
        }
    }
}

/// One bit of the next codes: a survivor's own, and otherwise `newborn`.
#[inline(always)]
fn inherit<V: Lanes>(now: &impl PlaneSource<V>, alive: &Plane, bit: usize, index: usize, newborn: V) -> V {
    alive.vector::<V>(index) & now.live().vector::<V>(index).select(now.code(bit).vector(index), newborn)
}

#[inline(always)]
fn xor<V: Lanes>([a, b]: [Line<V>; 2]) -> Line<V> {
    Line { west: a.west ^ b.west, center: a.center ^ b.center, east: a.east ^ b.east }
}

/// Counts a newborn's parents that have a bit, going down a plane. Holds the sums of two lines.
struct Parents<V>([V; 2], [V; 2]);

impl<V: Lanes> Parents<V> {
    #[inline(always)]
    fn new(above: Line<V>, first: Line<V>) -> Self {
        Self(Sums::of(above).all, Sums::of(first).all)
    }

    /// The count for the next line, low bit first.
    #[inline(always)]
    fn next(&mut self, below: Line<V>) -> [V; 2] {
        let (Self(a, b), c) = (&*self, Sums::of(below).all);
        let [ones, twos, ..] = count([a[0], b[0], c[0]], [a[1], b[1], c[1]]);
        *self = Self(*b, c);
        [ones, twos]
    }
}
