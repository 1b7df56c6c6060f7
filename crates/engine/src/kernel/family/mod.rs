//! What the states beyond dead and alive do, a family to a file.
//!
//! The kernels' plane 0 holds the cells that count as live neighbours, and the rule's table steps it
//! alike in every family. The other planes are the tree's: the bits of each cell's *code*, which is its
//! state minus one. A [`FamilyKernel`] says who lives among the tree's cells, and how the codes follow from
//! who lives next. State 1 always lives, so the tree's plane 0 is the union of the kernels' planes.
//!
//! A *palette* has a bit for each code that may occur in a tile or a block. One with a single bit
//! promises that every cell there is dead or lives with that code, so the code planes can go unwritten.

mod colors;
mod generations;
mod history;
mod interface;
mod teams;

use super::Kernel;
use super::block::Layered;
use super::group::{GeneralTiles, Group};
use super::lanes::Lanes;
use super::plane::{Lines, Plane, Sink};
use crate::life::{self, Rule};
use crate::tree::{Bitmap, Leaf};
use interface::ANY_CODE;
pub use interface::{CodeSink, FamilyKernel, PlaneSource, ToKernelPlanes};

pub fn of(rule: &Rule) -> Box<dyn Compiled> {
    match rule.family() {
        life::Family::Plain => Box::new(TwoStates),
        life::Family::Colors => Box::new(colors::Colors::of(rule)),
        life::Family::Generations { last } => Box::new(generations::DyingStates { last }),
        life::Family::History => Box::new(history::History(rule.neighborhood())),
        life::Family::Teams { last } => Box::new(teams::Teams { four: last > 2 }),
        life::Family::Super | life::Family::Investigator | life::Family::Table { .. } => {
            unreachable!("these families run on the byte kernel")
        }
    }
}

/// How many planes a rule's cells take.
pub fn planes_of(rule: &Rule) -> usize {
    Leaf::depth_of(rule.family().last())
}

/// The kernel's jobs, compiled for one family.
pub trait Compiled: Send + Sync {
    fn inherits(&self) -> bool;
    fn weight(&self) -> f64;
    fn to_kernel_planes(&self, kernel: &Kernel, planes: &mut [Plane]) -> u8;
    fn step_tiles(&self, kernel: &Kernel, group: &mut Group<'_>, tiles: u32) -> u32;
    fn step_block(&self, kernel: &Kernel, block: Layered<'_>, out: &mut [Bitmap]);
}

impl<F: FamilyKernel> Compiled for F {
    fn inherits(&self) -> bool {
        F::INHERITS
    }

    fn weight(&self) -> f64 {
        FamilyKernel::weight(self)
    }

    fn to_kernel_planes(&self, kernel: &Kernel, planes: &mut [Plane]) -> u8 {
        kernel.dispatch(ToKernelPlanes(self, planes))
    }

    fn step_tiles(&self, kernel: &Kernel, group: &mut Group<'_>, tiles: u32) -> u32 {
        kernel.dispatch(GeneralTiles { family: self, group, tiles })
    }

    fn step_block(&self, kernel: &Kernel, block: Layered<'_>, out: &mut [Bitmap]) {
        kernel.dispatch((self, block, out));
    }
}

struct TwoStates;

impl FamilyKernel for TwoStates {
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
    fn step_codes<V: Lanes>(&self, _: &impl PlaneSource<V>, _: &mut Plane, _: &mut impl CodeSink<V>) {}
}

/// The exact palette if there is one code or none. Otherwise [`ANY_CODE`], as soon as a second code is seen.
#[inline(always)]
fn rough_palette<V: Lanes>(live: &Plane, codes: &[Plane]) -> u8 {
    let (mut ones, mut zeros) = (0, 0);
    for first in (0..V::VECTORS).step_by(V::VECTORS / 4) {
        for (bit, code) in codes.iter().enumerate() {
            let (mut set, mut clear) = (V::all(false), V::all(false));
            for index in first..first + V::VECTORS / 4 {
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
