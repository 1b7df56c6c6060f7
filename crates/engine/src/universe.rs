//! A board in time: its cells, rule and generation, and the choice of engine.

use std::fmt;
use std::num::NonZeroUsize;

use super::chooser::{EngineChooser, Settings};
use super::{Advance, Control, Error, Instructions, Pattern, far};
use crate::life::{Count, Generations, Grid, Rule};
use platform::task::{block_on, checkpoint};

/// A way of advancing. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is doing better, which can change during an advance.
    #[default]
    Auto,
    /// Memoized: best for structure and for long runs. Not for fuzzy rules, or near a grid's edge.
    HashLife,
    /// A generation at a time: best for chaos.
    Tiles,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::HashLife => "hashlife",
            Self::Tiles => "tiles",
        })
    }
}

/// A universe at one moment. It costs nothing to take, and keeps its cells from being collected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub(super) pattern: Pattern,
    pub(super) rule: Rule,
    pub(super) generation: Generations,
    pub(super) seed: u64,
}

impl Snapshot {
    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation.
    pub fn generation(&self) -> &Generations {
        &self.generation
    }

    /// The seed of a fuzzy rule's rolls.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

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

    /// Changes the rule. Cells outside its grid die. In a family with other kinds of state, the cells
    /// that live go to state 1 and the others to 0; otherwise a state that is too high becomes the
    /// highest. B0 with colours or chances is refused unless the grid is bounded.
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

    /// Prefers an engine. Fuzzy rules, and boards with cells near the edge of a grid, run on tiles whatever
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
        self.force_threads(threads.min(platform::threads::cores()));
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

    /// Begins an advance, to be run a little at a time.
    pub fn begin_advance(&mut self, by: Generations) -> Advance<'_> {
        Advance::new(self, by)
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
        let outcome = far::near_the_origin(&mut self.board, async |board| {
            self.chooser.advance(board, &end, control).await
        })
        .await;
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

/// The cells that a rule allows.
fn conform(mut pattern: Pattern, rule: &Rule) -> Result<Pattern, Error> {
    if rule.fills_the_void() && rule.grid().size().is_none() {
        return Err(Error::UnboundedB0 { rule: rule.clone() });
    }
    match rule.grid().bounds() {
        Some(bounds) => pattern = pattern.cropped(&bounds)?,
        None if rule.grid() == Grid::Plane => {}
        None => {
            if let Some(reach) = pattern.bounds() {
                pattern = pattern.cropped(&rule.grid().bounds_along(reach))?;
            }
        }
    }
    let last = rule.family().last();
    if pattern.highest_state() > last {
        pattern = pattern.recolored(|state| state.min(last))?;
    }
    Ok(pattern)
}

impl From<Snapshot> for Universe {
    fn from(board: Snapshot) -> Self {
        let settings =
            Settings { instructions: Instructions::default(), threads: platform::threads::cores() };
        Self { board, chooser: EngineChooser::new(Engine::Auto, settings) }
    }
}

impl Clone for Universe {
    fn clone(&self) -> Self {
        Self {
            board: self.snapshot(),
            chooser: EngineChooser::new(self.chooser.preferred, self.chooser.settings),
        }
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Universe").field(&self.board).finish()
    }
}
