//! HashLife: advancing a quadtree by remembering the future of each distinct square.
//!
//! Nothing travels faster than a cell a generation, so a node of side 4k decides its middle, of
//! side 2k, for k generations. That middle is the node's *result*. To get it, take the nine
//! overlapping nodes of half the side that tile the node, and get their results: these tile a square
//! of side 3k, k/2 generations on. Join them into four overlapping nodes and get *their* results,
//! another k/2 on. Equal squares are one node, so each result is computed once, however often and
//! wherever its square turns up. The recursion ends at 64×64 blocks, which a kernel steps directly.
//!
//! For a shorter step, a node too large for it skips the second round and cuts the middles out of
//! the four. Results are tagged with their step, so the small nodes, which are most of them and
//! always go at full speed, keep theirs when the step changes.

mod blocks;
mod descent;
mod leap;
mod step;

use std::num::NonZeroUsize;
use std::time::Instant;

use super::kernel::Kernel;
use super::{Control, Error, Snapshot};
use crate::life::{Count, Generations};
use leap::Leap;
use step::{BLOCK_EXPONENT, Step};

/// The shortest step whose upper levels cost little beside its blocks.
const FIRST_STRIDE: u32 = BLOCK_EXPONENT + 2;

/// Advances one universe, and learns how long its steps can be.
pub(super) struct HashLife {
    /// The exponent of the longest step to try. It starts small and grows, so that a cancelled
    /// advance has got somewhere, and shrinks if a step needs too much memory.
    stride: u32,
    /// How many steps to take before lengthening them again.
    wary: u32,
}

impl HashLife {
    pub fn new() -> Self {
        Self { stride: FIRST_STRIDE, wary: 0 }
    }

    /// Makes the next step shorter than it would have been.
    pub fn shorten(&mut self) {
        self.stride -= u32::from(self.stride > FIRST_STRIDE);
    }

    fn step(&self, board: &Snapshot, left: &Generations) -> Step {
        let first_of = |generations: &Count| Step::first_of(generations).min(Step::pow2(self.stride));
        match (board.rule.alternates(), board.generation.is_odd()) {
            // Every other result of such a rule is from an even generation.
            (true, true) => Step::ONE,
            (true, false) if left.is_odd() && *left.count() != Count::ONE => first_of(&(left.count() - 1u8)),
            _ => first_of(left.count()),
        }
    }

    /// How far [`HashLife::advance_once`] will try to go.
    pub fn next_step(&self, board: &Snapshot, left: &Generations) -> Generations {
        self.step(board, left).generations()
    }

    /// Takes one step towards a goal that is `left` away, unless the deadline passes first.
    pub fn advance_once(
        &mut self,
        board: &mut Snapshot,
        kernel: &Kernel,
        left: &Generations,
        threads: NonZeroUsize,
        deadline: Option<Instant>,
        control: &Control,
    ) -> Result<(), Error> {
        loop {
            let step = self.step(board, left);
            let leap = Leap { board, step, kernel, threads, deadline, control };
            match leap.run() {
                Ok(None) => return Ok(()),
                Ok(Some(pattern)) => {
                    board.pattern = pattern;
                    board.generation += &step.generations();
                    self.wary = self.wary.saturating_sub(1);
                    if step == Step::pow2(self.stride) && self.wary == 0 {
                        self.stride += 1;
                    }
                    return Ok(());
                }
                Err(Error::OutOfMemory { .. }) if step.exponent() > BLOCK_EXPONENT => {
                    self.stride = BLOCK_EXPONENT + (step.exponent() - BLOCK_EXPONENT) * 3 / 4;
                    self.wary = 16;
                }
                Err(error) => return Err(error),
            }
        }
    }
}
