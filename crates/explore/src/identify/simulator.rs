//! Runs patterns for a search, keeping only the states that affect which cells live.
//!
//! Time counts from the pattern that was given. Under a rule that alternates, a board means nothing
//! without the parity of its time, so boards are handed on only at even times, unless the time goes
//! with them.

use std::sync::{Arc, OnceLock};

use super::Motion;
use super::symmetry::{GridSymmetry, symmetries};
use crate::cells::without_marks;
use engine::life::{Grid, Point, Rule, State};
use engine::{Control, Error, Pattern, Universe};

/// The universe without colours, teams, marks and trails, under the simplest rule that runs it the same.
/// The point is where the origin of the result is on the given board.
pub(super) fn simplified(universe: &Universe) -> Result<(Universe, Point), Error> {
    let mut simple = universe.clone();
    let rule = universe.rule();
    let cells = without_marks(universe.pattern(), rule.family())?;
    let needs_states = rule.family().needs_all_states() || cells.highest_state() > State::ALIVE;
    // Cells are listed only near the origin, and no answer depends on where the pattern is.
    let corner = cells.bounds().map(|bounds| bounds.corner).unwrap_or_default();
    let is_far = i32::try_from(&corner.x).is_err() || i32::try_from(&corner.y).is_err();
    let recenters = is_far && rule.grid() == Grid::Plane;
    let origin = if recenters { rule.lattice().nearest_shift(corner) } else { Point::default() };
    simple.set_pattern(if recenters { cells.translated(&-&origin)? } else { cells })?;
    // With two states, B0 would be shown as a negative.
    if !needs_states && !rule.births_in_empty_space() {
        simple.set_rule(rule.clone().plain())?;
    }
    Ok((simple, origin))
}

/// Runs patterns under one rule, until it is told to stop.
#[derive(Clone)]
pub(super) struct Simulator<'a> {
    /// Gives the engine, the threads, and the generation at time 0.
    model: Universe,
    pub(super) rule: Rule,
    pub(super) control: &'a Control,
    symmetries: Arc<OnceLock<Vec<GridSymmetry>>>,
}

impl<'a> Simulator<'a> {
    /// Takes a universe from [`simplified`].
    pub(super) fn new(model: Universe, control: &'a Control) -> Self {
        Self { rule: model.rule().clone(), model, control, symmetries: Arc::default() }
    }

    /// The turns and reflections that the rule cannot tell apart.
    pub(super) fn symmetries(&self) -> &[GridSymmetry] {
        self.symmetries.get_or_init(|| symmetries(&self.rule))
    }

    /// The same on the plane, unless the rule cannot run there.
    pub(super) fn on_the_plane(&self) -> Option<Self> {
        let rule = self.rule.clone().with_grid(Grid::Plane);
        let runs_alike = !rule.births_in_empty_space() && !self.rule.lattice().is_flipped();
        runs_alike.then(|| Self { rule, ..self.clone() })
    }

    /// Whether a shift is only along directions in which the grid has no end.
    pub(super) fn has_room_for(&self, shift: &Point) -> bool {
        let [width, height] = self.rule.grid().sides();
        (width.is_none() || shift.x.is_zero()) && (height.is_none() || shift.y.is_zero())
    }

    /// Equal boards have the same future only if their times differ by a multiple of this.
    pub(super) fn rule_period(&self) -> u64 {
        1 + u64::from(self.rule.alternates())
    }

    /// Whether the generation at a time is a multiple of the rule's period.
    pub(super) fn is_in_phase(&self, time: u64) -> bool {
        (self.model.generation().count() + time) % self.rule_period() == 0
    }

    pub(super) fn start(&self, pattern: &Pattern) -> Result<Universe, Error> {
        self.resume(pattern, 0)
    }

    /// A universe that goes on from a board at a time.
    pub(super) fn resume(&self, pattern: &Pattern, time: u64) -> Result<Universe, Error> {
        let mut universe = self.model.clone();
        universe.restore(&Universe::new(pattern.clone(), self.rule.clone())?.snapshot());
        universe.set_generation(u64::from(!self.is_in_phase(time)).into());
        Ok(universe)
    }

    pub(super) async fn advance(&self, universe: &mut Universe, by: u64) -> Result<Pattern, Error> {
        universe.advance_async(by.into(), self.control).await?;
        let board = without_marks(universe.pattern(), self.rule.family())?;
        if board != *universe.pattern() {
            universe.set_pattern(board.clone())?;
        }
        Ok(board)
    }

    pub(super) async fn after(&self, pattern: &Pattern, by: u64) -> Result<Pattern, Error> {
        self.advance(&mut self.start(pattern)?, by).await
    }

    /// How far `later` is from `earlier`, if it is the same board moved in a way that the grid allows.
    pub(super) fn shift(&self, earlier: &Pattern, later: &Pattern) -> Result<Option<(i64, i64)>, Error> {
        let shift = earlier
            .shift_to(later)?
            .filter(|shift| self.has_room_for(shift) && self.rule.lattice().allows_shift(shift));
        Ok(shift.and_then(|shift| shift.x.try_into().ok().zip(shift.y.try_into().ok())))
    }

    /// The odd period that a board may have under a rule that alternates, given its shortest even one.
    /// The two halves go by different tables, so each generation of one is compared with the other's.
    pub(super) async fn halved(&self, board: &Pattern, motion: Motion) -> Result<Motion, Error> {
        if self.rule_period() == 1 || motion.period % 4 != 2 || (motion.shift.0 | motion.shift.1) % 2 != 0 {
            return Ok(motion);
        }
        let half = Motion { period: motion.period / 2, shift: (motion.shift.0 / 2, motion.shift.1 / 2) };
        let (mut early, mut late) = (self.start(board)?, self.start(board)?);
        self.advance(&mut late, half.period).await?;
        for _ in 0..half.period {
            let (earlier, later) = (self.advance(&mut early, 1).await?, self.advance(&mut late, 1).await?);
            if self.shift(&earlier, &later)? != Some(half.shift) {
                return Ok(motion);
            }
        }
        Ok(half)
    }

    /// The first generation at which a test holds, given that it holds from then until `last`.
    pub(super) async fn first(
        &self,
        start: &Pattern,
        last: u64,
        mut holds: impl AsyncFnMut(u64, &Pattern) -> Result<bool, Error>,
    ) -> Result<u64, Error> {
        if last == 0 || holds(0, start).await? {
            return Ok(0);
        }
        let (mut fails, mut board, mut passes) = (0, start.clone(), last);
        while passes - fails > 1 {
            let step = 1 << (passes - fails - 1).ilog2();
            let next = self.advance(&mut self.resume(&board, fails)?, step).await?;
            if holds(fails + step, &next).await? {
                passes = fails + step;
            } else {
                fails += step;
                board = next;
            }
        }
        Ok(passes)
    }
}
