//! What the states beyond dead and alive do, a family to a file.
//!
//! The kernels' plane 0 holds the cells that count as live neighbours, and the rule's table steps it
//! alike in every family. The other planes are the tree's: the bits of each cell's *code*, which is its
//! state minus one. A [`Family`] says who lives among the tree's cells, and how the codes follow from
//! who lives next. State 1 always lives, so the tree's plane 0 is the union of the kernels' planes.
//!
//! A *palette* has a bit for each code that may occur in a tile or a block. One with a single bit
//! promises that every cell there is dead or lives with that code, so the code planes can go unwritten.

mod colors;
mod generations;
mod history;
mod teams;

use super::block::Layered;
use super::group::{Group, Others};
use super::lanes::Lanes;
use super::plane::{Lines, Plane, Sink, VECTORS};
use super::{Job, Kernel};
use crate::life::{self, Rule};
use crate::tree::{Bitmap, Leaf};

/// The palette that promises nothing.
const ANY_CODE: u8 = !0;

pub fn of(rule: &Rule) -> Box<dyn Compiled> {
    match rule.family() {
        life::Family::Plain => Box::new(TwoStates),
        life::Family::Colors => Box::new(colors::Colors::of(rule)),
        life::Family::Generations { last } => Box::new(generations::Generations { last }),
        life::Family::History => Box::new(history::History(rule.neighborhood())),
        life::Family::Teams { last } => Box::new(teams::Teams { four: last > 2 }),
    }
}

/// How many planes a rule's cells take.
pub fn planes_of(rule: &Rule) -> usize {
    Leaf::depth_of(rule.family().last())
}

/// Its generic methods must be inlined, as everything under a [`Job`] must.
pub trait Family: Send + Sync {
    /// Whether every state lives, and cells take their codes from their neighbours. Then cells of one
    /// state stay so, and need only the plain kernel. Otherwise, no cell may depend on a change in
    /// another's code.
    const INHERITS: bool;

    /// How many code planes there are.
    fn bits(&self) -> usize;

    /// About how many times longer a tile takes than with two states.
    fn weight(&self) -> f64;

    /// Those of a vector of cells in any state but 0 that count as live neighbours.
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
    fn follow<V: Lanes>(&self, now: &impl Scene<V>, alive: &mut Plane, next: &mut impl CodeSink<V>);
}

/// The present generation of a tile or a block.
pub trait Scene<V> {
    fn live(&self) -> &Plane;
    fn code(&self, bit: usize) -> &Plane;
    /// A code plane with what is around it. Off the grid, the cells are arbitrary.
    fn lines(&self, bit: usize) -> impl Lines<V>;
    /// Of the cells and those around.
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

/// The kernel's jobs, compiled for one family.
pub trait Compiled: Send + Sync {
    fn inherits(&self) -> bool;
    fn weight(&self) -> f64;
    fn adopt(&self, kernel: &Kernel, planes: &mut [Plane]) -> u8;
    fn step_tiles(&self, kernel: &Kernel, group: &mut Group<'_>, tiles: u32) -> u32;
    fn step_block(&self, kernel: &Kernel, block: Layered<'_>, out: &mut [Bitmap]);
}

impl<F: Family> Compiled for F {
    fn inherits(&self) -> bool {
        F::INHERITS
    }

    fn weight(&self) -> f64 {
        Family::weight(self)
    }

    fn adopt(&self, kernel: &Kernel, planes: &mut [Plane]) -> u8 {
        kernel.dispatch(Adopt(self, planes))
    }

    fn step_tiles(&self, kernel: &Kernel, group: &mut Group<'_>, tiles: u32) -> u32 {
        kernel.dispatch(Others { family: self, group, tiles })
    }

    fn step_block(&self, kernel: &Kernel, block: Layered<'_>, out: &mut [Bitmap]) {
        kernel.dispatch((self, block, out));
    }
}

/// Turns the tree's planes into the kernels', and gives their palette.
pub struct Adopt<'a, F>(pub &'a F, pub &'a mut [Plane]);

impl<F: Family> Job for Adopt<'_, F> {
    type Output = u8;

    #[inline(always)]
    fn run<V: Lanes>(self, _: &Kernel) -> u8 {
        let Self(family, [cells, codes @ ..]) = self else { return 0 };
        for index in 0..VECTORS {
            cells.put(index, family.live::<V>(cells.vector(index), codes, index));
        }
        family.palette::<V>(cells, codes)
    }
}

struct TwoStates;

impl Family for TwoStates {
    const INHERITS: bool = true;

    #[inline(always)]
    fn bits(&self) -> usize {
        0
    }

    fn weight(&self) -> f64 {
        1.0
    }

    #[inline(always)]
    fn palette<V: Lanes>(&self, _: &Plane, _: &[Plane]) -> u8 {
        1
    }

    #[inline(always)]
    fn follow<V: Lanes>(&self, _: &impl Scene<V>, _: &mut Plane, _: &mut impl CodeSink<V>) {}
}

/// The exact palette if there is one code or none. Otherwise any code, which is soon known.
#[inline(always)]
fn rough_palette<V: Lanes>(live: &Plane, codes: &[Plane]) -> u8 {
    let (mut ones, mut zeros) = (0, 0);
    for first in (0..VECTORS).step_by(4) {
        for (bit, code) in codes.iter().enumerate() {
            let (mut set, mut clear) = (V::all(false), V::all(false));
            for index in first..first + 4 {
                set = set | code.vector(index);
                clear = clear | live.vector::<V>(index).without(code.vector(index));
            }
            ones |= u8::from(!set.is_zero()) << bit;
            zeros |= u8::from(!clear.is_zero()) << bit;
        }
        if ones & zeros != 0 {
            return ANY_CODE;
        }
    }
    u8::from(ones | zeros != 0) << ones
}
