//! The engine for what HashLife cannot memoize: fuzzy rules, the edges of grids, and chaos.
//!
//! It keeps the board as 64×64 tiles and steps those that are awake, a generation at a time. The
//! tree stays the authoritative board: tiles are a cache, loaded where the tree has changed and saved
//! back at checkpoints and at the end of each advance.

mod layout;
mod set;
mod stepper;
mod tile_map;
mod transfer;

use std::mem;
use std::time::Duration;

use super::kernel::{Kernel, mix_number, planes_of};
use super::repeats::{RepeatFinder, skip_periods};
use super::{Control, Error, Pattern, Settings, Snapshot};
use crate::life::{Coord, Count, Generations, Rule};
use layout::Layout;
use platform::task::checkpoint;
use stepper::Stepper;
use tile_map::TileMap;

/// Generations between checkpoints, for each thread at work, since one thread saves them. Even, so
/// that a board of period two repeats at once.
const CHECKPOINT: u32 = 1024;
/// The most threads that count for that, because a cancellation may cost the work since a checkpoint.
const MAX_CHECKPOINT_THREADS: usize = 16;
/// Generations between reports of progress, and between sharing the tiles out.
const REPORT_INTERVAL: u32 = 16;
/// How long after a cancellation saving may go on, before the last checkpoint is kept instead.
const SAVE_TIMEOUT: Duration = Duration::from_millis(30);

pub(super) struct Tiles {
    rule: Rule,
    stepper: Stepper,
    map: TileMap,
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
        let mut map = TileMap::new(Layout::new(rule.grid()), planes_of(rule), store.lease());
        if rule.births_in_empty_space()
            && let Some((count, places)) = map.layout.all()
        {
            map.reserve(usize::try_from(count).unwrap_or(usize::MAX))?;
            for place in places {
                map.keep_awake_at(&place)?;
            }
        }
        let stepper = Stepper::new(Kernel::new(rule, settings.instructions), settings.threads);
        let is_odd = board.generation.is_odd();
        Ok(Self { rule: rule.clone(), stepper, map, saved: store.empty(), settings, is_odd, is_valid: true })
    }

    /// The memory that a number of tiles take.
    pub fn bytes_for(rule: &Rule, tiles: u64) -> usize {
        TileMap::bytes_for(planes_of(rule), usize::try_from(tiles).unwrap_or(usize::MAX))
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
            self.map.load(&self.saved, &board.pattern, &self.stepper.kernel, control).await?;
            self.saved = board.pattern.clone();
        }
        self.is_valid = true;

        let mut repeats = RepeatFinder::new(board);
        while let Some(left) = end.checked_sub(&board.generation).filter(|left| *left != Generations::ZERO) {
            self.stepper.balance(&self.map.awake);
            let most = CHECKPOINT * self.stepper.active_threads().min(MAX_CHECKPOINT_THREADS) as u32;
            let count = u32::try_from(left.count()).map_or(most, |left| left.min(most));
            self.run(board, count, control).await?;
            match repeats.period(board) {
                Some(period) if !self.rule.is_fuzzy() => skip_periods(board, &period, end),
                // Sleeping tiles repeat every two generations whatever the rolls did before.
                Some(_) if self.map.awake.len() == 0 => skip_periods(board, &Count::from(2u8), end),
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
        let is_fuzzy = self.rule.is_fuzzy();
        let mut done = 0;
        let mut outcome = Ok(());
        while done < count && outcome.is_ok() {
            outcome = control.check().and_then(|()| {
                let generation = || Coord::from(board.generation.count() + done);
                let roll_hash = if is_fuzzy { mix_number(board.seed, &generation()) } else { 0 };
                self.is_valid = false;
                self.stepper.step(&mut self.map, self.is_odd, roll_hash, control)?;
                done += 1;
                self.is_odd = !self.is_odd;
                self.stepper.wake(&mut self.map)?;
                self.is_valid = true;
                if done % REPORT_INTERVAL == 0 {
                    control.report(&board.generation + &u64::from(done).into());
                    self.stepper.balance(&self.map.awake);
                }
                Ok(())
            });
            checkpoint().await;
        }
        if done > 0 {
            let is_valid = mem::replace(&mut self.is_valid, false);
            self.saved =
                self.map.save(&self.saved, done % 2 == 1, || control.cancelled_for(SAVE_TIMEOUT)).await?;
            self.is_valid = is_valid;
            board.pattern = self.saved.clone();
            board.generation += &u64::from(done).into();
        }
        outcome
    }
}
