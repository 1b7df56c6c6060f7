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
mod byte_blocks;
mod descent;
mod leap;
mod rule_slots;
mod scale;
mod step;
mod streams;
mod thread_count;
mod uneven;

use std::num::NonZeroUsize;
use std::time::Duration;

use super::rule_kernel::RuleKernel;
use super::tree::Level;
use super::{Control, Error, Pattern, Snapshot};
use crate::life::{Count, Generations, Rule};
use leap::Leap;
pub(super) use rule_slots::RuleSlots;
use scale::{Scale, Spreader};
use step::{BLOCK_EXPONENT, Step};
use streams::StreamPolicy;

/// The shortest step whose upper levels cost little beside its blocks.
const FIRST_STRIDE: u32 = BLOCK_EXPONENT + 2;
/// A board within a root of this level starts with this stride. Beginning a step is much of what one costs there, and even
/// the longest is over soon.
const SMALL_BOARD_LEVEL: Level = 7;
const SMALL_BOARD_STRIDE: u32 = 10;
/// A step is tried ahead of the stride if that would skip this many shorter ones.
const MIN_SKIPPED: u32 = 64;
/// About the fewest results that a short step computes for each level of a deep tree.
const RESULTS_PER_LEVEL: u64 = 4;
/// The most results that are spent on trying a step that is longer than the stride: about a second's worth.
const MAX_TRIAL_RESULTS: u64 = 1 << 22;

/// Whether a square's future under this rule can be remembered.
pub fn can_run(rule: &Rule) -> bool {
    !rule.is_fuzzy() && !rule.lattice().is_flipped() && scale::fits_in_a_block(rule)
}

/// Advances one universe, and learns how long its steps can be.
pub(super) struct HashLife {
    /// The exponent of the longest step to try. It starts small and grows, so that a cancelled
    /// advance has got somewhere, and shrinks if a step needs too much memory.
    stride: u32,
    /// How many steps to take before lengthening them again.
    steps_until_growth: u32,
    /// Whether a step that was longer than the stride has been given up.
    trial_failed: bool,
    spreader: Spreader,
    streams: StreamPolicy,
}

impl HashLife {
    pub fn new() -> Self {
        Self {
            stride: FIRST_STRIDE,
            steps_until_growth: 0,
            trial_failed: false,
            spreader: Spreader::default(),
            streams: StreamPolicy::default(),
        }
    }

    /// Chooses the stride for the first step on a board.
    pub fn prepare_for(&mut self, cells: &Pattern) {
        if cells.level() <= SMALL_BOARD_LEVEL {
            self.stride = self.stride.max(SMALL_BOARD_STRIDE);
        }
    }

    /// Makes the next step shorter than it would have been.
    pub fn shorten(&mut self) {
        self.stride -= u32::from(self.stride > FIRST_STRIDE);
    }

    /// The first step towards a goal that is `left` away. It is at most 2^`stride` ticks long.
    fn step(&self, board: &Snapshot, scale: Scale, left: &Generations, stride: u32) -> Step {
        let longest = Step::pow2(stride);
        let first_of = |generations: &Count| {
            let ticks = scale.ticks(generations);
            // Two layers advance only by powers of two.
            let whole =
                Step::whole(&ticks).filter(|&whole| whole <= longest && !self.streams.uses_two_layers());
            whole.unwrap_or_else(|| Step::first_of(&ticks).min(longest))
        };
        match (board.rule.alternates(), board.generation.is_odd()) {
            // Every other result of such a rule is from an even generation.
            (true, true) => first_of(&Count::ONE),
            (true, false) if left.is_odd() && *left.count() != Count::ONE => first_of(&(left.count() - 1u8)),
            _ => first_of(left.count()),
        }
    }

    /// How far [`HashLife::advance_once`] will try to go.
    pub fn next_step(&self, board: &Snapshot, kernel: &RuleKernel, left: &Generations) -> Generations {
        let scale = Scale::of(kernel);
        scale.generations(&self.step(board, scale, left, self.stride).ticks())
    }

    /// A long step to try at once, and the most results that the try may compute. The stride grows by short
    /// steps, each of which walks every level of the tree, so the try may cost what those would.
    fn trial(&self, board: &Snapshot, scale: Scale, left: &Generations) -> Option<(Step, u64)> {
        let step = self.step(board, scale, left, Generations::MAX_EXPONENT);
        let skipped = step.exponent().saturating_sub(self.stride);
        if self.trial_failed || self.steps_until_growth > 0 || skipped < MIN_SKIPPED {
            return None;
        }
        let level = board.pattern.level().max(step.exponent());
        Some((step, MAX_TRIAL_RESULTS.min(RESULTS_PER_LEVEL * u64::from(level * skipped))))
    }

    /// Takes one step towards a goal that is `left` away, unless the deadline on the work's clock passes first.
    pub async fn advance_once(
        &mut self,
        board: &mut Snapshot,
        kernel: &RuleKernel,
        left: &Generations,
        threads: NonZeroUsize,
        deadline: Option<Duration>,
        control: &Control,
    ) -> Result<(), Error> {
        let scale = Scale::of(kernel);
        let mut cells = board.pattern.clone();
        if scale.is_spread {
            cells = self.spreader.convert(&cells, true, control).await?;
        }
        let step = self.step(board, scale, left, self.stride);
        let leap = Leap {
            board,
            cells: &cells,
            step,
            kernel,
            pairs: None,
            threads,
            deadline,
            max_results: u64::MAX,
            control,
        };
        let results_so_far = || cells.store().lock().results_computed;
        let before = results_so_far();
        let Some((step, mut next)) = self.take_step(leap, left).await? else { return Ok(()) };
        if scale.is_spread {
            next = self.spreader.convert(&next, false, control).await?;
        }
        self.streams.record(step, results_so_far() - before, &next, &board.rule, kernel, left);
        board.pattern = next;
        board.generation += &scale.generations(&step.ticks());
        Ok(())
    }

    /// Makes a leap, or a longer or a shorter one. Gives the step that it took and the cells after it.
    async fn take_step(
        &mut self,
        leap: Leap<'_>,
        left: &Generations,
    ) -> Result<Option<(Step, Pattern)>, Error> {
        let scale = Scale::of(leap.kernel);
        if let Some((step, max_results)) = self.trial(leap.board, scale, left) {
            match (Leap { step, deadline: None, max_results, ..leap }).run().await {
                Ok(Some(cells)) => {
                    self.stride = step.exponent() + 1;
                    return Ok(Some((step, cells)));
                }
                Ok(None) | Err(Error::OutOfMemory { .. } | Error::TooLarge) => self.trial_failed = true,
                Err(error) => return Err(error),
            }
        }
        loop {
            let step = self.step(leap.board, scale, left, self.stride);
            let pairs = self.streams.pairs_for(step, &leap.board.rule, leap.kernel);
            match (Leap { step, pairs: pairs.as_ref(), ..leap }).run().await {
                Ok(None) => return Ok(None),
                Ok(Some(cells)) => {
                    self.steps_until_growth = self.steps_until_growth.saturating_sub(1);
                    if step == Step::pow2(self.stride) && self.steps_until_growth == 0 {
                        self.stride += 1;
                    }
                    return Ok(Some((step, cells)));
                }
                Err(Error::OutOfMemory { .. }) if step.exponent() > BLOCK_EXPONENT => {
                    self.stride = BLOCK_EXPONENT + (step.exponent() - BLOCK_EXPONENT) * 3 / 4;
                    self.steps_until_growth = 16;
                    log::debug!("a step did not fit in memory; the next is at most 2^{}", self.stride);
                }
                Err(error) => return Err(error),
            }
        }
    }
}
