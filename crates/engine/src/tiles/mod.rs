//! The engine for what HashLife cannot memoize: fuzzy rules, long ranges, the edges of grids, and chaos.
//!
//! It keeps the board as square tiles and steps those that are awake, a generation at a time. The
//! tree stays the authoritative board: tiles are a cache, loaded where the tree has changed and saved
//! back at checkpoints and at the end of each advance.

mod bits;
mod bytes;
mod differences;

use std::mem;
use std::time::Duration;

use super::repeats::{RepeatFinder, skip_periods};
use super::rule_kernel::RuleKernel;
use super::{Control, Error, Pattern, Settings, Snapshot};
use crate::life::{Count, Generations, Rule};
use bits::BitTiles;
use bytes::ByteTiles;
use platform::task::checkpoint;

/// Generations between checkpoints, for each thread at work, since one thread saves them. Even, so
/// that a board of period two repeats at once.
const CHECKPOINT: u32 = 1024;
/// The most threads that count for that, because a cancellation may cost the work since a checkpoint.
const MAX_CHECKPOINT_THREADS: usize = 16;
/// Generations between reports of progress, and between sharing the tiles out.
const REPORT_INTERVAL: u32 = 16;
/// How long after a cancellation saving may go on, before the last checkpoint is kept instead.
const SAVE_TIMEOUT: Duration = Duration::from_millis(30);

/// The tiles, in the form that the rule's kernel takes.
enum Layer {
    Bits(Box<BitTiles>),
    Bytes(Box<ByteTiles>),
}

/// Makes the same call on either kind of layer.
macro_rules! on_layer {
    ($layer:expr, $tiles:ident => $call:expr) => {
        match $layer {
            Layer::Bits($tiles) => $call,
            Layer::Bytes($tiles) => $call,
        }
    };
}

pub(super) struct Tiles {
    rule: Rule,
    layer: Layer,
    /// The cells at the last load or save.
    saved: Pattern,
    settings: Settings,
    /// Whether the generation that the map holds is odd, which matters to a rule that alternates.
    is_odd: bool,
    /// False once the map is no longer a whole generation with the right tiles awake.
    pub is_valid: bool,
}

impl Tiles {
    pub fn new(board: &Snapshot, settings: Settings) -> Result<Self, Error> {
        let (rule, store) = (&board.rule, board.pattern.store());
        let layer = match RuleKernel::new(rule, settings.instructions) {
            RuleKernel::Bits(kernel) => {
                Layer::Bits(Box::new(BitTiles::new(board, kernel, settings.threads)?))
            }
            RuleKernel::Bytes(kernel) => {
                Layer::Bytes(Box::new(ByteTiles::new(board, kernel, settings.threads)?))
            }
        };
        let is_odd = board.generation.is_odd();
        Ok(Self { rule: rule.clone(), layer, saved: store.empty(), settings, is_odd, is_valid: true })
    }

    /// The memory that the tiles for a number of 64×64 blocks take.
    pub fn bytes_for(kernel: &RuleKernel, blocks: u64) -> usize {
        let blocks = usize::try_from(blocks).unwrap_or(usize::MAX);
        match kernel {
            RuleKernel::Bits(kernel) => BitTiles::bytes_for(kernel, blocks),
            RuleKernel::Bytes(_) => ByteTiles::bytes_for(blocks),
        }
    }

    pub fn can_step(&self, board: &Snapshot, settings: Settings) -> bool {
        self.settings == settings
            && self.rule == board.rule
            && (self.is_odd == board.generation.is_odd() || !self.rule.alternates())
            && self.saved.store().is(board.pattern.store())
    }

    /// Advances the board to generation `end`, or as far as it gets. It also stops at a checkpoint at which
    /// `should_stop` holds.
    pub async fn advance(
        &mut self,
        board: &mut Snapshot,
        end: &Generations,
        should_stop: impl Fn(&Snapshot) -> bool,
        control: &Control,
    ) -> Result<(), Error> {
        self.is_valid = false;
        if self.saved != board.pattern {
            on_layer!(&mut self.layer, tiles => tiles.load(&self.saved, &board.pattern, control).await?);
            self.saved = board.pattern.clone();
        }
        self.is_valid = true;

        let mut repeats = RepeatFinder::new(board);
        while let Some(left) = end.checked_sub(&board.generation).filter(|left| *left != Generations::ZERO) {
            let most = CHECKPOINT
                * on_layer!(&mut self.layer, tiles => tiles.balance()).min(MAX_CHECKPOINT_THREADS) as u32;
            let count = u32::try_from(left.count()).map_or(most, |left| left.min(most));
            self.run(board, count, control).await?;
            match repeats.period(board) {
                Some(period) if !self.rule.is_fuzzy() => skip_periods(board, &period, end),
                // Sleeping tiles repeat every two generations whatever the rolls did before.
                Some(_) if matches!(&self.layer, Layer::Bits(tiles) if tiles.is_asleep()) => {
                    skip_periods(board, &Count::from(2u8), end)
                }
                Some(_) => repeats = RepeatFinder::new(board),
                None => {}
            }
            if should_stop(board) {
                break;
            }
        }
        Ok(())
    }

    /// Steps up to a checkpoint, and saves the last whole generation in the board.
    async fn run(&mut self, board: &mut Snapshot, count: u32, control: &Control) -> Result<(), Error> {
        let mut done = 0;
        let mut outcome = Ok(());
        while done < count && outcome.is_ok() {
            outcome = control.check().and_then(|()| {
                self.is_valid = false;
                match &mut self.layer {
                    Layer::Bits(tiles) => tiles.step(board, done, self.is_odd, control)?,
                    Layer::Bytes(tiles) => tiles.step(self.is_odd, control)?,
                }
                done += 1;
                self.is_odd = !self.is_odd;
                on_layer!(&mut self.layer, tiles => tiles.wake()?);
                self.is_valid = true;
                if done % REPORT_INTERVAL == 0 {
                    control.report(&board.generation + &u64::from(done).into());
                    on_layer!(&mut self.layer, tiles => tiles.balance());
                }
                Ok(())
            });
            checkpoint().await;
        }
        if done > 0 {
            let is_valid = mem::replace(&mut self.is_valid, false);
            let abandon = || control.cancelled_for(SAVE_TIMEOUT);
            self.saved =
                on_layer!(&mut self.layer, tiles => tiles.save(&self.saved, done % 2 == 1, abandon).await?);
            board.pattern = match &self.layer {
                Layer::Bits(tiles) => tiles.without_ghosts(&self.saved)?,
                Layer::Bytes(_) => self.saved.clone(),
            };
            self.is_valid = is_valid;
            board.generation += &u64::from(done).into();
        }
        outcome
    }
}
