//! What a family implements, and what the block and tile kernels give it.

use crate::kernel::lanes::Lanes;
use crate::kernel::plane::{Lines, Plane, Sink};
use crate::kernel::{Kernel, SimdJob};

/// The palette that allows every code.
pub const ANY_CODE: u8 = !0;

/// How a family's code planes are stepped. Its generic methods must be inlined, as
/// everything under a [`SimdJob`] must.
pub trait FamilyKernel: Send + Sync {
    /// Whether every state lives, and cells take their codes from their neighbours. Then cells of one
    /// state stay so, and need only the plain kernel. Otherwise, no cell may depend on a change in
    /// another's code.
    const INHERITS: bool;

    /// How many code planes there are.
    fn bits(&self) -> usize;

    /// About how many times longer a tile takes than with two states.
    fn weight(&self) -> f64;

    /// Which of the `occupied` cells (those in any state but 0) count as live neighbours.
    #[inline(always)]
    fn live<V: Lanes>(&self, occupied: V, _codes: &[Plane], _index: usize) -> V {
        occupied
    }

    /// The palette of some cells, as exactly as the family has a use for.
    #[inline(always)]
    fn palette<V: Lanes>(&self, _live: &Plane, _codes: &[Plane]) -> u8 {
        ANY_CODE
    }

    /// Makes every vector of the next codes, from the cells that the table leaves `alive`. It may
    /// take some of those away.
    fn step_codes<V: Lanes>(&self, now: &impl PlaneSource<V>, alive: &mut Plane, next: &mut impl CodeSink<V>);
}

/// The present generation of a tile or a block.
pub trait PlaneSource<V: Lanes> {
    fn live(&self) -> &Plane;
    fn code(&self, bit: usize) -> &Plane;
    /// A code plane with what is around it. Off the grid, the cells are arbitrary.
    fn lines(&self, bit: usize) -> impl Lines<V>;
    /// The palette of the cells and their neighbours.
    fn palette(&self) -> u8;
}

/// As [`Sink`], for the code planes.
pub trait CodeSink<V> {
    fn put(&mut self, bit: usize, index: usize, cells: V);
}

impl<V: Lanes> CodeSink<V> for &mut [Plane] {
    #[inline(always)]
    fn put(&mut self, bit: usize, index: usize, cells: V) {
        self[bit].put(index, cells);
    }
}

/// Turns the tree's planes into the kernels', and gives their palette.
pub struct ToKernelPlanes<'a, F>(pub &'a F, pub &'a mut [Plane]);

impl<F: FamilyKernel> SimdJob for ToKernelPlanes<'_, F> {
    type Output = u8;

    #[inline(always)]
    fn run<V: Lanes>(self, _: &Kernel) -> u8 {
        let Self(family, [cells, codes @ ..]) = self else { return 0 };
        for index in 0..V::VECTORS {
            cells.put(index, family.live::<V>(cells.vector(index), codes, index));
        }
        family.palette::<V>(cells, codes)
    }
}
