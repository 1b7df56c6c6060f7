//! Generations: the code of a dying cell counts up, and only code 0 lives.

use super::{CodeSink, FamilyKernel, Lanes, Plane, PlaneSource, Sink};
use crate::tree::Leaf;

pub struct DyingStates {
    /// The highest state.
    pub last: u8,
}

impl FamilyKernel for DyingStates {
    const INHERITS: bool = false;

    #[inline(always)]
    fn bits(&self) -> usize {
        Leaf::depth_of(self.last.into()) - 1
    }

    fn weight(&self) -> f64 {
        1.5 + 0.4 * self.bits() as f64
    }

    #[inline(always)]
    fn live<V: Lanes>(&self, mut cells: V, codes: &[Plane], index: usize) -> V {
        for code in codes {
            cells = cells.without(code.vector(index));
        }
        cells
    }

    #[inline(always)]
    fn step_codes<V: Lanes>(
        &self,
        now: &impl PlaneSource<V>,
        alive: &mut Plane,
        next: &mut impl CodeSink<V>,
    ) {
        macro_rules! unrolled {
            ($($bits:literal)*) => {
                match self.bits() {
                    $($bits => self.age::<V, $bits>(now, alive, next),)*
                    _ => {}
                }
            };
        }
        unrolled!(1 2 3 4 5 6 7 8);
    }
}

impl DyingStates {
    #[inline(always)]
    fn age<V: Lanes, const BITS: usize>(
        &self,
        now: &impl PlaneSource<V>,
        alive: &mut Plane,
        next: &mut impl CodeSink<V>,
    ) {
        let live = now.live();
        let (mut codes, mut spare) = ([&Plane::EMPTY; BITS], [V::all(false); BITS]);
        for bit in 0..BITS {
            codes[bit] = now.code(bit);
            spare[bit] = V::all((self.last - 1) >> bit & 1 == 0);
        }
        for index in 0..V::VECTORS {
            // No code is above the oldest, so only that one has all of its bits.
            let (mut dying, mut oldest) = (V::all(false), V::all(true));
            let mut code = [dying; BITS];
            for bit in 0..BITS {
                code[bit] = codes[bit].vector(index);
                (dying, oldest) = (dying | code[bit], oldest & (code[bit] | spare[bit]));
            }
            let lives = alive.vector::<V>(index).without(dying);
            alive.put(index, lives);
            let mut carry = dying | live.vector::<V>(index).without(lives);
            for (bit, code) in code.into_iter().enumerate() {
                next.put(bit, index, (code ^ carry).without(oldest));
                carry = carry & code;
            }
        }
    }
}
