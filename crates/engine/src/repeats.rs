//! Noticing that a board repeats an earlier one, so that whole periods can be skipped.
//!
//! This is Brent's search for a cycle, which is cheap because equal boards are one node.

use super::Snapshot;
use crate::life::{Count, Generations};

pub(super) struct RepeatFinder {
    /// An earlier board, with which later ones are compared.
    reference: Snapshot,
    /// How many boards have been compared with it, and after how many the latest one replaces it.
    compared: u64,
    limit: u64,
}

impl RepeatFinder {
    pub fn new(board: &Snapshot) -> Self {
        Self { reference: board.clone(), compared: 0, limit: 1 }
    }

    /// Takes the next board. Gives the generations since an equal one, if it finds one.
    pub fn period(&mut self, board: &Snapshot) -> Option<Count> {
        let elapsed = board.generation.checked_sub(&self.reference.generation)?;
        let has_same_phase = !(board.rule.alternates() && elapsed.is_odd());
        if elapsed != Generations::ZERO && has_same_phase && board.pattern == self.reference.pattern {
            return Some(elapsed.count().clone());
        }
        self.compared += 1;
        if self.compared >= self.limit {
            *self = Self { limit: 2 * self.limit, ..Self::new(board) };
        }
        None
    }
}

/// Counts as done all the whole periods that lie between the board and generation `end`.
pub(super) fn skip_periods(board: &mut Snapshot, period: &Count, end: &Generations) {
    let left = end.checked_sub(&board.generation).unwrap_or_default();
    board.generation += &(left.count() - left.count() % period).into();
}
