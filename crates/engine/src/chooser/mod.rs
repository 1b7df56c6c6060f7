//! Choosing between HashLife and tiles, by how they are doing.
//!
//! The cost of tiles is easy to predict from the board. The cost of HashLife is not: it is slow while its
//! cache fills, and then either far faster or, on chaos, never. So HashLife has a *credit* in seconds. Each
//! step adds the time that tiles would have taken and subtracts the time that it took. When the credit is
//! gone, tiles take over, and a share of their time goes into the credit for HashLife's next, longer try.
//!
//! Timing decides only which engine does the work. The cells are the same either way.

mod forecast;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use platform::task::work_clock;

use super::clearance::safe_generations;
use super::hashlife::{self, HashLife};
use super::repeats::{RepeatFinder, skip_periods};
use super::rule_kernel::RuleKernel;
use super::tiles::Tiles;
use super::{Control, Engine, Error, Pattern, Settings, Snapshot};
use crate::life::{Generations, Grid, Rule};
use forecast::{Forecast, Forecaster};

/// A run on tiles is a number of rounds of this many generations.
const ROUND: u64 = 256;
/// The least and the most credit that HashLife starts with, and the least that is worth a later try.
const LEAST_FIRST_CREDIT: f64 = 2e-3;
const MOST_FIRST_CREDIT: f64 = 0.25;
const LEAST_CREDIT: f64 = 0.2e-3;
/// A step is abandoned once it has used up the credit and this many times the forecast for tiles.
const MAX_OVERRUN: f64 = 3.0;
/// A step that is slower than tiles may still get longer while it takes less than this share of the credit.
/// On a small board only a long step saves more time than it costs to begin one.
const RISKED_SHARE: f64 = 0.25;
/// The least share of the tiles' time that goes into the credit. HashLife seldom wins on noise.
const LEAST_SHARE: f64 = 1.0 / 6.0;
const LEAST_SHARE_OF_NOISE: f64 = 1.0 / 24.0;

/// The engines of one universe.
pub(super) struct EngineChooser {
    pub preferred: Engine,
    pub settings: Settings,
    hashlife: HashLife,
    tiles: Option<Box<Tiles>>,
    is_on_tiles: bool,
    /// The last advance's kernel, with what it was made for.
    kernel: Option<(Rule, Settings, Arc<RuleKernel>)>,
    forecaster: Forecaster,
    /// In seconds, as are the next two.
    credit: f64,
    /// The credit at which HashLife gets its next try.
    next_try: f64,
    spent: f64,
    /// The last run's time on tiles divided by its forecast, which assumes that no tile sleeps.
    correction: f64,
    /// The length of the last run on tiles.
    rounds: u64,
    least_share: f64,
    /// The credit that HashLife started with.
    first_credit: f64,
    /// How many seconds a second of the clock counts as. Only tests change it, to stand for other machines.
    time_scale: f64,
}

impl EngineChooser {
    pub fn new(preferred: Engine, settings: Settings) -> Self {
        Self {
            preferred,
            settings,
            hashlife: HashLife::new(),
            tiles: None,
            is_on_tiles: false,
            kernel: None,
            forecaster: Forecaster::default(),
            credit: LEAST_FIRST_CREDIT,
            next_try: LEAST_CREDIT,
            spent: 0.0,
            correction: 1.0,
            rounds: 0,
            least_share: LEAST_SHARE,
            first_credit: LEAST_FIRST_CREDIT,
            time_scale: 1.0,
        }
    }

    /// The engine that the next advance starts on.
    pub fn in_use(&self, board: &Snapshot) -> Engine {
        let is_near_an_edge = board.rule.grid() != Grid::Plane && safe_generations(board).is_none();
        match self.preferred {
            _ if !hashlife::can_run(&board.rule) || is_near_an_edge => Engine::Tiles,
            Engine::Auto if self.is_on_tiles => Engine::Tiles,
            Engine::Auto => Engine::HashLife,
            engine => engine,
        }
    }

    /// Advances the board to generation `end`, or as far as it gets.
    pub async fn advance(
        &mut self,
        board: &mut Snapshot,
        end: &Generations,
        control: &Control,
    ) -> Result<(), Error> {
        if !hashlife::can_run(&board.rule) || self.preferred == Engine::Tiles {
            self.run_tiles(board, end, |_| false, control).await
        } else if board.rule.grid() == Grid::Plane {
            self.advance_on_the_plane(board, end, control).await
        } else {
            self.advance_on_a_grid(board, end, control).await
        }
    }

    /// Advances as on the plane while no cell is near an edge, and otherwise on tiles.
    async fn advance_on_a_grid(
        &mut self,
        board: &mut Snapshot,
        end: &Generations,
        control: &Control,
    ) -> Result<(), Error> {
        let rule = board.rule.clone();
        let mut repeats = RepeatFinder::new(board);
        while board.generation < *end {
            if let Some(safe) = safe_generations(board) {
                let stop = (&board.generation + &safe.into()).min(end.clone());
                let mut unbounded = Snapshot { rule: rule.clone().with_grid(Grid::Plane), ..board.clone() };
                let outcome = self.advance_on_the_plane(&mut unbounded, &stop, control).await;
                *board = Snapshot { rule: rule.clone(), ..unbounded };
                outcome?;
            } else {
                self.run_tiles(board, end, |board| safe_generations(board).is_some(), control).await?;
            }
            if let Some(period) = repeats.period(board) {
                skip_periods(board, &period, end);
            }
        }
        Ok(())
    }

    async fn advance_on_the_plane(
        &mut self,
        board: &mut Snapshot,
        end: &Generations,
        control: &Control,
    ) -> Result<(), Error> {
        // This may search for the rule's circuit, for which neither engine should be charged.
        let kernel = &*self.kernel_for(&board.rule);
        let mut tiles_fit = self.preferred == Engine::Auto;
        let mut hashlife_fits = true;
        if tiles_fit && self.spent == 0.0 {
            self.choose_first_engine(board, kernel, end);
        }
        while let Some(left) = end.checked_sub(&board.generation).filter(|left| *left != Generations::ZERO) {
            let on_tiles = !hashlife_fits || tiles_fit && self.is_on_tiles;
            let outcome = match (on_tiles, tiles_fit && hashlife_fits) {
                (true, true) => self.try_tiles(board, kernel, &left, control).await,
                (false, true) => self.try_hashlife(board, kernel, &left, control).await,
                (true, false) => self.run_tiles(board, end, |_| false, control).await,
                (false, false) => self.run_hashlife(board, kernel, &left, None, control).await,
            };
            match outcome {
                Err(Error::OutOfMemory { .. }) if on_tiles && hashlife_fits => {
                    tiles_fit = false;
                    self.is_on_tiles = false;
                }
                Err(Error::OutOfMemory { .. }) if !on_tiles && tiles_fit => {
                    hashlife_fits = false;
                    self.is_on_tiles = true;
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn kernel_for(&mut self, rule: &Rule) -> Arc<RuleKernel> {
        self.kernel.take_if(|(old_rule, settings, _)| old_rule != rule || *settings != self.settings);
        let make =
            || (rule.clone(), self.settings, Arc::new(RuleKernel::new(rule, self.settings.instructions)));
        Arc::clone(&self.kernel.get_or_insert_with(make).2)
    }

    /// Decides which engine starts, before anything has been timed.
    fn choose_first_engine(&mut self, board: &Snapshot, kernel: &RuleKernel, end: &Generations) {
        let forecast = self.forecaster.forecast(board, kernel, self.settings);
        if forecast.step.is_finite() && is_noise(&board.pattern) {
            self.least_share = LEAST_SHARE_OF_NOISE;
            // Its first step on HashLife will lose about this much.
            self.next_try = MAX_OVERRUN * forecast.run(&self.hashlife.next_step(board, kernel, end));
            self.switch_to_tiles(&forecast);
        } else {
            self.hashlife.prepare_for(&board.pattern);
            // An engineered pattern fills the cache slowly, and would otherwise go to tiles too soon.
            let tiles_cost = forecast.run(&end.checked_sub(&board.generation).unwrap_or_default());
            self.credit = (tiles_cost * LEAST_SHARE).clamp(LEAST_FIRST_CREDIT, MOST_FIRST_CREDIT);
            self.first_credit = self.credit;
        }
    }

    /// Runs on tiles to generation `end`, or to a checkpoint at which `should_stop` holds.
    async fn run_tiles(
        &mut self,
        board: &mut Snapshot,
        end: &Generations,
        should_stop: impl Fn(&Snapshot) -> bool,
        control: &Control,
    ) -> Result<(), Error> {
        let mut tiles = match self.tiles.take().filter(|tiles| tiles.can_step(board, self.settings)) {
            Some(tiles) => tiles,
            None => Box::new(Tiles::new(board, self.settings)?),
        };
        let outcome = tiles.advance(board, end, should_stop, control).await;
        self.tiles = tiles.is_valid.then_some(tiles);
        outcome
    }

    async fn run_hashlife(
        &mut self,
        board: &mut Snapshot,
        kernel: &RuleKernel,
        left: &Generations,
        deadline: Option<Duration>,
        control: &Control,
    ) -> Result<(), Error> {
        self.tiles = None;
        self.hashlife.advance_once(board, kernel, left, self.settings.threads, deadline, control).await
    }

    async fn try_hashlife(
        &mut self,
        board: &mut Snapshot,
        kernel: &RuleKernel,
        left: &Generations,
        control: &Control,
    ) -> Result<(), Error> {
        let start = work_clock();
        let before = board.generation.clone();
        let forecast = self.forecaster.forecast(board, kernel, self.settings);
        let saved = self.correction * forecast.run(&self.hashlife.next_step(board, kernel, left));
        // Handing over is not free either.
        let allowed = self.credit + MAX_OVERRUN * saved + forecast.copy;
        let timeout = Duration::try_from_secs_f64(allowed.max(0.0) / self.time_scale).ok();
        let deadline = timeout.and_then(|timeout| start.checked_add(timeout));
        self.run_hashlife(board, kernel, left, deadline, control).await?;

        let seconds = (work_clock() - start).as_secs_f64() * self.time_scale;
        self.spent += seconds;
        // The cap keeps credit from long ago from paying for a long run on chaos.
        self.credit =
            (self.credit + saved - seconds).min(self.first_credit + self.next_try + self.spent / 2.0);
        if seconds > saved.max(RISKED_SHARE * self.credit) {
            // Short steps fill the cache as well as long ones, and waste less if they are abandoned.
            self.hashlife.shorten();
        }
        if board.generation == before || self.credit + forecast.copy < 0.0 {
            self.switch_to_tiles(&forecast);
        }
        Ok(())
    }

    fn switch_to_tiles(&mut self, forecast: &Forecast) {
        log::debug!("tiles take over from HashLife after {:.3} s", self.spent);
        self.is_on_tiles = true;
        self.credit = 0.0;
        self.rounds = 0;
        // Tiles that do not fit are soon refused, and must not put the next try off for ever.
        let copy = if forecast.copy.is_finite() { forecast.copy } else { 0.0 };
        self.next_try = (2.0 * self.next_try).max(8.0 * copy);
    }

    async fn try_tiles(
        &mut self,
        board: &mut Snapshot,
        kernel: &RuleKernel,
        left: &Generations,
        control: &Control,
    ) -> Result<(), Error> {
        let start = work_clock();
        let forecast = self.forecaster.forecast(board, kernel, self.settings);
        // The more there is left to do, the more HashLife could save.
        let tiles_cost = self.correction * forecast.run(left);
        let share = (tiles_cost / (self.spent + LEAST_FIRST_CREDIT) / 256.0).clamp(self.least_share, 1.0);
        // A run lasts until HashLife's turn. But the forecast ignores growth, so a run is at
        // most twice the last.
        let due = (self.next_try - self.credit) / share / (self.correction * forecast.step);
        let rounds = (due / ROUND as f64).ceil() as u64;
        self.rounds = rounds.clamp(1, (2 * self.rounds).clamp(1, 4096));
        // What is left afterwards is a multiple of `ROUND`, which HashLife does in the fewest steps.
        let count = Generations::from(self.rounds * ROUND + left.count() % ROUND).min(left.clone());
        self.run_tiles(board, &(&board.generation + &count), |_| false, control).await?;

        let seconds = (work_clock() - start).as_secs_f64() * self.time_scale;
        self.spent += seconds;
        self.correction = (seconds / forecast.run(&count)).clamp(1e-3, 4.0);
        self.credit += seconds * share;
        self.is_on_tiles = self.credit < self.next_try;
        if !self.is_on_tiles {
            log::debug!("HashLife takes over from tiles after {:.3} s", self.spent);
        }
        Ok(())
    }
}

/// Whether a pattern is dense and may well not repeat itself, so that HashLife would start badly.
fn is_noise(pattern: &Pattern) -> bool {
    /// In a block of 4,096. Ash and engineered patterns have a few hundred at most.
    const DENSE: u64 = 800;
    pattern.read(|contents, tree| {
        let blocks = contents.measures.blocks(&contents.nodes, tree);
        2 * blocks < contents.nodes.bitmap_count() as u64
            && contents.measures.population(&contents.nodes, tree) > (DENSE * blocks).into()
    })
}
