//! What tiles would cost. The forecast errs in their favour, since only a run on them corrects it.

use crate::life::Generations;
use crate::rule_kernel::RuleKernel;
use crate::tiles::Tiles;
use crate::{Settings, Snapshot};

/// Seconds for one tile: a generation of it, and copying it from or to the tree.
const STEP: f64 = 70e-9;
const COPY: f64 = 400e-9;
/// How much slower tiles are when there are too many for the cache, and from how many.
const UNCACHED: (f64, u64) = (1.5, 8192);
/// How many tiles keep a thread busy.
const PER_THREAD: f64 = 128.0;
/// Counting a board's blocks costs as much as a short step, so a count serves for so many steps, or generations.
const MAX_COUNT_USES: u32 = 16;
const MAX_COUNT_AGE: u64 = 256;

/// In seconds, if no tile slept. Infinite if they would not fit in memory.
pub struct Forecast {
    /// One generation.
    pub step: f64,
    /// Copying them from or to the tree.
    pub copy: f64,
}

impl Forecast {
    pub fn run(&self, generations: &Generations) -> f64 {
        generations.count().to_f64().value() * self.step + self.copy
    }
}

#[derive(Default)]
pub struct Forecaster {
    blocks: u64,
    counted_at: Generations,
    uses_left: u32,
}

impl Forecaster {
    pub fn forecast(&mut self, board: &Snapshot, kernel: &RuleKernel, settings: Settings) -> Forecast {
        let age = board.generation.checked_sub(&self.counted_at);
        if self.uses_left == 0 || age.is_none_or(|age| age >= MAX_COUNT_AGE.into()) {
            let blocks = board.pattern.read(|contents, tree| contents.measures.blocks(&contents.nodes, tree));
            *self = Self { blocks, counted_at: board.generation.clone(), uses_left: MAX_COUNT_USES };
        }
        self.uses_left -= 1;
        let fits = Tiles::bytes_for(kernel, self.blocks) < board.pattern.store().budget() / 3;
        let weight = kernel.weight() * if self.blocks > UNCACHED.1 { UNCACHED.0 } else { 1.0 };
        let tiles = if fits { weight * (self.blocks + 1) as f64 } else { f64::INFINITY };
        let threads = (tiles / PER_THREAD).clamp(1.0, settings.threads.get() as f64);
        Forecast { step: tiles * STEP / threads, copy: tiles * COPY }
    }
}
