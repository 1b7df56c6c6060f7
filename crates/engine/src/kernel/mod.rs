//! Bit-sliced stepping of 64×64 squares.
//!
//! A cell is one bit, and the rule is a circuit of bitwise operations, so one instruction serves
//! 256 or 512 cells. A square is a [`Plane`] of 16 or 8 vectors, with rows dealt out so that vector i holds
//! every 16th or 8th row from row i. The cells above and below are then in the neighbouring
//! vectors, and only the first and last vector need a shuffle.
//!
//! Life's circuit is written out in [`life`]. Any other rule's is found and compiled by [`logic`].
//! What further states do is up to the rule's [`family`].
//!
//! The code is generic over [`lanes::Lanes`] and is compiled for AVX-512, for AVX2, and for what every
//! processor of the target has. All give the same bits. Everything under [`SimdJob::run`] must be
//! inlined, or it would be compiled without those instructions.

#[cfg(target_arch = "x86_64")]
pub(crate) mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod block;
mod certain;
mod circuit;
mod clip;
mod family;
mod fuzzy;
mod general;
mod group;
mod lanes;
mod life;
mod logic;
mod plane;
mod small_board;
mod spread;
mod tile;
mod words;

pub(super) use block::{Layered, Workspace};
pub(super) use clip::{Clip, Span};
pub use fuzzy::mix;
pub(super) use fuzzy::mix_number;
pub(super) use group::{CellsMut, GROUP, Group};
pub(super) use plane::Plane;
pub use small_board::{Place, SmallBoard};
pub(super) use tile::{Cells, Site};

use std::sync::{Arc, LazyLock};

use super::tree::Bitmap;
use crate::life::{Rule, Table};
use fuzzy::{Odds, RollHash};
use lanes::Lanes;
use logic::Logic;
use words::Words;

/// The width and height of what a kernel steps.
pub(super) const SIDE: usize = 64;

/// Which instructions the kernels use. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Instructions {
    /// The widest that this processor has: AVX-512 or AVX2 if it can.
    #[default]
    Best,
    /// As [`Instructions::Best`], but without AVX-512.
    Avx2,
    /// Only what every processor of the target has.
    Portable,
}

impl Instructions {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Best, Self::Avx2, Self::Portable];

    /// Runs work that the compiler vectorises. The work must be inlined, or it would be compiled without AVX2.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2() {
            return avx2.call(work);
        }
        work()
    }

    #[cfg(target_arch = "x86_64")]
    fn avx2(self) -> Option<avx2::Available> {
        if self == Self::Portable { None } else { avx2::Available::detect() }
    }

    #[cfg(target_arch = "x86_64")]
    fn avx512(self) -> Option<avx512::Avx512> {
        if self == Self::Best { avx512::Avx512::detect() } else { None }
    }
}

/// Work that is generic over the instruction set.
trait SimdJob {
    type Output;
    fn run<V: Lanes>(self, kernel: &Kernel) -> Self::Output;
}

/// A rule, made ready to run.
pub(super) struct Kernel {
    /// The certain outcomes, or `None` for Life, which has its own circuit.
    logic: Option<Arc<Logic>>,
    /// The kernel for the odd generations, if they go by another table.
    odd: Option<Box<Self>>,
    /// The outcomes that take a roll.
    odds: Vec<Odds>,
    /// Whether a cell can be born with no neighbour to take a colour from.
    spontaneous: bool,
    family: Box<dyn family::Compiled>,
    /// Whether cells that are all in one state stay so, and need only the plain kernel.
    pub inherits: bool,
    /// How many planes the cells take.
    pub planes: usize,
    #[cfg(target_arch = "x86_64")]
    avx2: Option<avx2::Available>,
    #[cfg(target_arch = "x86_64")]
    avx512: Option<avx512::Avx512>,
}

impl Kernel {
    pub fn new(rule: &Rule, instructions: Instructions) -> Self {
        let [even, odd] = rule.tables();
        let mut kernel = Self::of_table(rule, &even, instructions);
        kernel.odd = (odd != even).then(|| Box::new(Self::of_table(rule, &odd, instructions)));
        #[cfg(target_arch = "x86_64")]
        if kernel.at(0).avx512.is_some() != kernel.at(1).avx512.is_some() {
            // One job may use both circuits, so they must take the same vectors.
            return Self::new(rule, Instructions::Avx2);
        }
        kernel
    }

    /// The kernel that steps this generation. Only its parity matters.
    #[inline(always)]
    pub fn at(&self, generation: usize) -> &Self {
        if generation % 2 == 1 { self.odd.as_deref().unwrap_or(self) } else { self }
    }

    fn of_table(rule: &Rule, table: &Table, instructions: Instructions) -> Self {
        static LIFE: LazyLock<Table> = LazyLock::new(|| Rule::LIFE.table());
        Self::of_logic(rule, (*table != *LIFE).then(|| Logic::of(table, instructions)), instructions)
    }

    fn of_logic(rule: &Rule, logic: Option<Arc<Logic>>, instructions: Instructions) -> Self {
        #[cfg(not(target_arch = "x86_64"))]
        let _ = instructions;
        let family = family::of(rule);
        Self {
            #[cfg(target_arch = "x86_64")]
            avx512: instructions.avx512().filter(|_| logic.as_deref().is_none_or(Logic::takes_eight_lanes)),
            logic,
            odd: None,
            odds: Odds::of(rule),
            spontaneous: rule.births_in_empty_space(),
            inherits: family.inherits(),
            family,
            planes: family::planes_of(rule),
            #[cfg(target_arch = "x86_64")]
            avx2: instructions.avx2(),
        }
    }

    /// For each of `quads`, the middle of its four bitmaps after 1 to 16 generations of the rule's
    /// table. `out` is as long. Multiples of four go fastest.
    pub fn step_blocks(&self, quads: &[[&Bitmap; 4]], generations: u16, out: &mut [Bitmap]) {
        self.dispatch(block::PlainBlocks { quads, generations, out });
    }

    /// Fills `out` with a block and its next generations by the rule's table. Each is wrong one cell further from the edges.
    pub fn trace_block(&self, quad: [&Bitmap; 4], out: &mut [Plane]) {
        self.dispatch(block::TracedBlock { quad, out });
    }

    /// As [`Kernel::step_blocks`], for one block with any states. `out` takes each plane of the middle.
    pub fn step_layered_block(&self, block: Layered<'_>, out: &mut [Bitmap]) {
        self.family.step_block(self, block, out);
    }

    /// Cuts a plane into the four bitmaps of a block.
    pub fn split_plane(&self, plane: &Plane, out: &mut [Bitmap; 4]) {
        self.dispatch(block::SplitPlane { plane, out });
    }

    /// Leaves only the live cells in the first of a block's planes, as tiles hold them, and gives its palette.
    pub fn to_kernel_planes(&self, planes: &mut [Plane]) -> u8 {
        if planes.len() > 1 { self.family.to_kernel_planes(self, planes) } else { 0 }
    }

    /// About how many times longer a tile takes than under Life.
    pub fn weight(&self) -> f64 {
        /// So many gates take as long as all the work on a tile under Life.
        const GATES: f64 = 80.0;
        self.family.weight() + self.logic.as_ref().map_or(0.0, |logic| logic.gates as f64 / GATES)
    }

    #[inline(always)]
    fn dispatch<J: SimdJob>(&self, job: J) -> J::Output {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.avx512 {
            return avx512.run(job, self);
        } else if let Some(avx2) = self.avx2 {
            return avx2.run(job, self);
        }
        portable(job, self)
    }
}

#[inline(never)]
fn portable<J: SimdJob>(job: J, kernel: &Kernel) -> J::Output {
    job.run::<Words>(kernel)
}
