//! The engine for what HashLife cannot memoize: fuzzy rules, bounded grids, and chaos.
//!
//! It keeps the board as 64×64 tiles and steps those that are awake, a generation at a time. The
//! tree stays the board of record: tiles are a cache, loaded where the tree has changed and saved
//! back at checkpoints and at the end of each advance.

mod layout;
mod set;
mod sheet;
mod sync;

use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rayon::ThreadPool;
use rayon::prelude::*;

use super::kernel::{Codes, Dice, Kernel, Plane, Report, Target, Tile, mix};
use super::referee::Settings;
use super::tree::PLANES;
use super::{Control, Error, Pattern, Snapshot};
use crate::life::{Coord, Count, Generations, Rule};
use layout::Layout;
use set::{TileSet, bits};
use sheet::{Buffer, Sheet, Site, mix_number};

/// Generations between checkpoints. Even, so that a board of period two repeats at once.
const CHECKPOINT: u32 = 1024;
/// With fewer tiles awake, sharing them out costs more than it saves.
const SHARED_FROM: usize = 512;
/// With more tiles awake, a generation is too long for a cancellation to wait for.
const INTERRUPTED_FROM: usize = 4096;
/// How long after a cancellation saving may go on, before the last checkpoint is kept instead.
const GRACE: Duration = Duration::from_millis(30);

/// Sixty-four tiles: which are awake, and where their next generation goes.
struct Group<'a> {
    first: usize,
    awake: u64,
    live: &'a mut [Plane],
    codes: &'a mut [Codes],
    reports: &'a mut [Report],
}

pub(super) struct Tiles {
    rule: Rule,
    kernel: Kernel,
    sheet: Sheet,
    /// The cells at the last load or save.
    saved: Pattern,
    /// The tiles of the generation under way.
    stepping: TileSet,
    settings: Settings,
    pool: Option<std::sync::Arc<ThreadPool>>,
    /// False once the sheet is no longer a whole generation with the right tiles awake.
    pub sound: bool,
}

fn planes_per_tile(rule: &Rule) -> usize {
    if rule.has_colors() { PLANES } else { 1 }
}

impl Tiles {
    pub fn new(board: &Snapshot, settings: Settings) -> Result<Self, Error> {
        let (rule, store) = (&board.rule, board.pattern.store());
        let mut sheet = Sheet::new(Layout::new(rule.grid()), planes_per_tile(rule), store.lease());
        if rule.fills_the_void()
            && let Some((count, places)) = sheet.layout.all()
        {
            sheet.reserve(usize::try_from(count).unwrap_or(usize::MAX))?;
            for place in places {
                let tile = sheet.tile_at(&place)?;
                sheet.unsettle(tile)?;
            }
        }
        let kernel = Kernel::new(rule, settings.instructions);
        let (saved, stepping) = (store.empty(), TileSet::default());
        Ok(Self { rule: rule.clone(), kernel, sheet, saved, stepping, settings, pool: None, sound: true })
    }

    /// The memory that a number of tiles take.
    pub fn bytes_for(rule: &Rule, tiles: u64) -> usize {
        Sheet::bytes_for(planes_per_tile(rule), usize::try_from(tiles).unwrap_or(usize::MAX))
    }

    /// Whether these tiles can step the board.
    pub fn suit(&self, board: &Snapshot, settings: Settings) -> bool {
        self.settings == settings && self.rule == board.rule && self.saved.store().is(board.pattern.store())
    }

    /// Advances the board to generation `end`, or as far as it gets.
    pub fn advance(
        &mut self,
        board: &mut Snapshot,
        end: &Generations,
        control: &Control,
    ) -> Result<(), Error> {
        self.sound = false;
        if self.saved != board.pattern {
            self.sheet.load(&self.saved, &board.pattern, control)?;
            self.saved = board.pattern.clone();
        }
        self.sound = true;

        // Brent's search for a repeat, which is cheap because equal boards are one node.
        let (mut landmark, mut since, mut patience) = (board.pattern.clone(), 0u64, u64::from(CHECKPOINT));
        while let Some(left) = end.checked_sub(&board.generation).filter(|left| *left != Generations::ZERO) {
            let count = u32::try_from(left.count()).map_or(CHECKPOINT, |left| left.min(CHECKPOINT));
            self.run(board, count, control)?;
            since += u64::from(count);
            let left = left.count() - count;
            if board.pattern == landmark && (!self.rule.is_fuzzy() || self.sheet.awake.len() == 0) {
                // Sleeping tiles repeat every two generations whatever the rolls did before.
                let period = Count::from(if self.rule.is_fuzzy() { 2 } else { since });
                board.generation += &(&left - &left % period).into();
            } else if since >= patience {
                (landmark, since, patience) = (board.pattern.clone(), 0, 2 * patience);
            }
        }
        Ok(())
    }

    /// Steps up to a checkpoint, and saves the last whole generation in the board.
    fn run(&mut self, board: &mut Snapshot, count: u32, control: &Control) -> Result<(), Error> {
        let (mut done, mut outcome) = (0, Ok(()));
        while done < count && outcome.is_ok() {
            outcome = control.check().and_then(|()| {
                let generation = Coord::from(board.generation.count() + done);
                self.step(mix_number(board.seed, &generation), control)?;
                done += 1;
                if done % 16 == 0 {
                    control.report(&board.generation + &u64::from(done).into());
                }
                self.wake()
            });
        }
        if done > 0 {
            let sound = mem::replace(&mut self.sound, false);
            self.saved = self.sheet.save(&self.saved, done % 2 == 1, || control.cancelled_for(GRACE))?;
            self.sound = sound;
            board.pattern = self.saved.clone();
            board.generation += &u64::from(done).into();
        }
        outcome
    }

    /// Computes the next generation. If cancelled, the present one stays.
    fn step(&mut self, dice: u64, control: &Control) -> Result<(), Error> {
        let awake = self.sheet.awake.len();
        if awake >= SHARED_FROM && self.settings.threads.get() > 1 && self.pool.is_none() {
            // Without threads, this one does the work.
            self.pool = super::crew::pool(self.settings.threads);
        }
        let Sheet { now, other: Buffer { live, codes, reports }, sites, awake: set, .. } = &mut self.sheet;
        let (kernel, cells, interrupted) = (&self.kernel, now.cells(), AtomicBool::new(false));
        let step_group = |group: Group<'_>| {
            if awake >= INTERRUPTED_FROM && control.is_cancelled() {
                return interrupted.store(true, Ordering::Relaxed);
            }
            for at in bits(group.awake) {
                let Site { around, clip, salt } = &sites[group.first + at];
                let mut tile = Tile { cells, around, clip: *clip, palette: 0, dice: Dice(mix(dice, *salt)) };
                if !cells.codes.is_empty() {
                    tile.palette =
                        around.iter().fold(0, |all, &tile| all | cells.reports[tile as usize].palette);
                }
                let next = Target {
                    live: &mut group.live[at],
                    codes: group.codes.get_mut(at),
                    palette: group.reports[at].palette,
                };
                group.reports[at] = kernel.step_tile(&tile, next);
            }
        };
        let mut codes = codes.chunks_mut(64);
        let groups = live.chunks_mut(64).zip(reports.chunks_mut(64)).zip(&set.0).enumerate().map(
            |(number, ((live, reports), &awake))| Group {
                first: 64 * number,
                awake,
                live,
                codes: codes.next().unwrap_or_default(),
                reports,
            },
        );
        let groups = groups.filter(|group| group.awake != 0);
        match &self.pool {
            Some(pool) if awake >= SHARED_FROM => {
                let groups: Vec<Group<'_>> = groups.collect();
                pool.install(|| groups.into_par_iter().for_each(step_group));
            }
            _ => groups.for_each(step_group),
        }
        if interrupted.into_inner() {
            self.sound = false;
            return Err(Error::Cancelled);
        }
        mem::swap(&mut self.sheet.now, &mut self.sheet.other);
        self.sheet.stepped.add_all(&self.sheet.awake);
        Ok(())
    }

    /// Decides which tiles to step next, from what the last step did.
    fn wake(&mut self) -> Result<(), Error> {
        let sheet = &mut self.sheet;
        self.stepping.0.clone_from(&sheet.awake.0);
        mem::swap(&mut sheet.awake, &mut sheet.restless);
        sheet.restless.clear();
        self.sound = false;
        for tile in self.stepping.iter() {
            let report = sheet.now.reports[tile];
            if report.rolled {
                sheet.unsettle(tile)?;
            }
            sheet.wake(tile, report.disturbed)?;
        }
        self.sound = true;
        Ok(())
    }
}
