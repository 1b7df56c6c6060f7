//! A board in time: its cells, rule and generation, and the engines that advance it.

use std::fmt;
use std::num::NonZeroUsize;

use super::chooser::EngineChooser;
use super::{Control, Engine, Error, Instructions, Pattern, Settings, Snapshot, far};
use crate::life::{Count, Generations, Grid, Rule};
use platform::task::{block_on, checkpoint};
use platform::threads::cores;

/// A pattern that advances by a rule.
///
/// A clone is cheap, and shares the store and what HashLife has learnt in it.
///
/// ```
/// use hashland::life::Generations;
///
/// let mut blinker = hashland::formats::from_str("3o!")?;
/// let start = blinker.snapshot();
/// blinker.advance(Generations::from(1))?;
/// assert_ne!(blinker.pattern(), start.pattern());
/// blinker.advance("999,999".parse()?)?;
/// assert_eq!(blinker.pattern(), start.pattern());
/// assert_eq!(*blinker.generation(), Generations::from(1_000_000));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Universe {
    board: Snapshot,
    chooser: EngineChooser,
}

impl Universe {
    /// A universe at generation 0, with seed 0. See [`Universe::set_rule`] for what the rule does to
    /// the pattern.
    pub fn new(pattern: Pattern, rule: Rule) -> Result<Self, Error> {
        let pattern = conform(pattern, &rule)?;
        Ok(Self::from(Snapshot { pattern, rule, generation: Generations::ZERO, seed: 0 }))
    }

    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.board.pattern
    }

    /// Replaces the cells, by those of them that the rule allows.
    pub fn set_pattern(&mut self, pattern: Pattern) -> Result<(), Error> {
        self.board.pattern = conform(pattern, &self.board.rule)?;
        Ok(())
    }

    /// How many cells live.
    pub fn population(&self) -> Count {
        self.board.pattern.population()
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.board.rule
    }

    /// Changes the rule. Cells outside its grid die. In a family with other kinds of state, each
    /// cell takes the state that means most nearly the same: 1 if it lives, and 0 if it does not, at the least. A state
    /// that is too high becomes the highest. B0 with colours, chances or a rule table is refused unless the grid is
    /// bounded.
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Error> {
        let pattern = self.board.pattern.carried_over(self.board.rule.family(), rule.family())?;
        self.board.pattern = conform(pattern, &rule)?;
        self.board.rule = rule;
        Ok(())
    }

    /// The generation.
    pub fn generation(&self) -> &Generations {
        &self.board.generation
    }

    /// Renumbers the present generation.
    pub fn set_generation(&mut self, generation: Generations) {
        self.board.generation = generation;
    }

    /// The seed of a fuzzy rule's rolls.
    pub fn seed(&self) -> u64 {
        self.board.seed
    }

    /// Sets the seed. A roll depends only on it, the generation and the cell's position.
    pub fn set_seed(&mut self, seed: u64) {
        self.board.seed = seed;
    }

    /// Prefers an engine. Fuzzy rules, ranges past 16, and boards with cells near the edge of a grid, run on tiles whatever
    /// is preferred.
    pub fn set_engine(&mut self, engine: Engine) {
        self.chooser.preferred = engine;
    }

    /// The engine that the next advance will start on. Never [`Engine::Auto`].
    pub fn engine_in_use(&self) -> Engine {
        self.chooser.in_use(&self.board)
    }

    /// Limits the threads that an advance uses. The default, and the most, is one for each core.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.force_threads(threads.min(cores()));
    }

    /// Uses this many threads even if there are fewer cores. That is slower, and lets tests find races.
    #[doc(hidden)]
    pub fn force_threads(&mut self, threads: NonZeroUsize) {
        self.chooser.settings.threads = threads;
    }

    /// Chooses the kernels' instruction set.
    pub fn set_instructions(&mut self, instructions: Instructions) {
        self.chooser.settings.instructions = instructions;
    }

    /// Advances by any number of generations up to 2^[`Generations::MAX_EXPONENT`].
    ///
    /// After an error, the universe is at the last whole generation that it reached.
    pub fn advance(&mut self, by: Generations) -> Result<(), Error> {
        self.advance_with(by, &Control::default())
    }

    /// As [`Universe::advance`], watched and perhaps cancelled through `control`.
    pub fn advance_with(&mut self, by: Generations, control: &Control) -> Result<(), Error> {
        block_on(self.advance_async(by, control))
    }

    /// As [`Universe::advance_with`], as a part of other work that can pause.
    #[doc(hidden)]
    pub async fn advance_async(&mut self, by: Generations, control: &Control) -> Result<(), Error> {
        if by == Generations::ZERO {
            return Ok(());
        } else if by > Generations::pow2(Generations::MAX_EXPONENT) {
            return Err(Error::TooLarge);
        }
        let end = &self.board.generation + &by;
        control.begin(&self.board.generation, &end);
        let advance = async |board: &mut Snapshot| self.chooser.advance(board, &end, control).await;
        let outcome = far::near_the_origin(&mut self.board, advance).await;
        checkpoint().await;
        control.report(self.board.generation.clone());
        log::trace!("advanced to generation {} in {:?}", self.board.generation, control.elapsed());
        outcome
    }

    /// The present moment, to come back to.
    pub fn snapshot(&self) -> Snapshot {
        self.board.clone()
    }

    /// Goes to a snapshot's cells, rule, generation and seed.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.board = snapshot.clone();
    }
}

/// Crops a pattern to the rule's grid, and lowers the states that are too high for the rule.
fn conform(mut pattern: Pattern, rule: &Rule) -> Result<Pattern, Error> {
    let grid = rule.grid();
    if rule.births_in_empty_space() && grid.size().is_none() {
        return Err(Error::UnboundedB0 { rule: rule.clone() });
    }
    if let Some(bounds) = grid.bounds() {
        pattern = pattern.cropped(&bounds)?;
    } else if grid != Grid::Plane
        && let Some(reach) = pattern.bounds()
    {
        pattern = pattern.cropped(&grid.bounds_along(reach))?;
    }
    let last = rule.family().last();
    if pattern.highest_state() > last {
        pattern = pattern.recolored(|state| state.min(last))?;
    }
    Ok(pattern)
}

impl From<Snapshot> for Universe {
    fn from(board: Snapshot) -> Self {
        let settings = Settings { instructions: Instructions::default(), threads: cores() };
        Self { board, chooser: EngineChooser::new(Engine::Auto, settings) }
    }
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        let chooser = EngineChooser::new(self.chooser.preferred, self.chooser.settings);
        Self { board: self.snapshot(), chooser }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Universe").field(&self.board).finish()
    }
}
