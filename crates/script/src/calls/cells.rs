//! Reading and writing cells.

use std::collections::HashMap;

use super::{Calls, running};
use crate::call::PutMode;
use crate::cell_list::{self, Cell};
use crate::error::CallResult;
use engine::Universe;
use engine::life::{Generations, Point, State};

impl Calls<'_> {
    pub(super) fn cell(&self, x: i64, y: i64) -> CallResult<State> {
        cell_list::check_position(x, y, self.board().rule())?;
        Ok(self.board().pattern().cell(&Point::new(x, y)))
    }

    pub(super) fn cells_in(&self, area: &[i64]) -> CallResult<Vec<i64>> {
        let Some(area) = cell_list::parse_rect(area)? else { return Ok(Vec::new()) };
        cell_list::list(&self.board().pattern().cropped(&area)?, self.board().rule())
    }

    /// Changes only the positions that are listed.
    pub(super) fn put_cells(&mut self, list: &[i64], mode: PutMode) -> CallResult {
        let cells = cell_list::parse(list, self.board().rule())?;
        let board = self.board().pattern();
        let last = self.board().rule().family().last().number();
        // A position may be listed twice, and Xor then acts on its own result.
        let mut toggled = HashMap::new();
        let outcome = |cell: Cell| {
            let new = cell.state.number();
            let old = || board.cell(&cell.point()).number();
            let number = match mode {
                PutMode::Or if new == 0 => return None,
                PutMode::Or | PutMode::Copy => new,
                PutMode::Not if cell_list::is_multi_state(list) => last - new,
                PutMode::Not => 0,
                PutMode::And if old() == new => return None,
                PutMode::And => 0,
                // A result that is no state leaves the cell as it is.
                PutMode::Xor => {
                    let present = toggled.entry(cell.point()).or_insert_with(old);
                    *present = Some(*present ^ new).filter(|&number| number <= last)?;
                    *present
                }
            };
            Some(Cell { state: number.into(), ..cell })
        };
        let pattern = cell_list::draw(board.clone(), cells.into_iter().filter_map(outcome))?;
        self.board_mut().set_pattern(pattern)
    }

    /// The cells of a list by themselves at generation 0, under the board's rule.
    pub(super) fn universe_of(&self, list: &[i64]) -> CallResult<Universe> {
        let cells = cell_list::parse(list, self.board().rule())?;
        let mut universe = self.board().universe().clone();
        universe.set_pattern(cell_list::draw(universe.pattern().store().empty(), cells)?)?;
        universe.set_generation(Generations::ZERO);
        Ok(universe)
    }

    pub(super) fn evolve(&self, list: &[i64], generations: &str) -> CallResult<Vec<i64>> {
        let mut universe = self.universe_of(list)?;
        universe.advance_with(running::generations(generations)?, self.stop.control())?;
        cell_list::list(universe.pattern(), universe.rule())
    }

    /// The same for the same cells at the same distances from the rectangle's corner.
    pub(super) fn hash(&self, area: &[i64]) -> CallResult<u64> {
        let board = self.board().pattern();
        let cells = match cell_list::parse_rect(area)? {
            Some(area) => board.cropped(&area)?.translated(&-&area.corner)?,
            None => board.store().empty(),
        };
        Ok(cells.digest().to_u64())
    }
}
