//! Finding whether some cells repeat when they are alone.

use engine::life::Rule;
use engine::{Error, Place};
use explore::identify::Motion;
use platform::task::checkpoint;

use crate::Settings;
use crate::board::Board;

/// One period of an object.
pub(crate) struct Cycle {
    pub motion: Motion,
    /// The cells of each generation, in order. The last phase is the first again, moved by the motion's shift.
    pub phases: Vec<Vec<Place>>,
}

impl Cycle {
    /// The most cells in all phases together. A soup that leaves a larger object is set aside.
    const MAX_CELLS: usize = 1 << 22;

    /// The cycle of some ordered cells at an even generation, if its period is at most `limit`.
    pub async fn find(
        board: &mut dyn Board,
        rule: &Rule,
        cells: &[Place],
        limit: usize,
    ) -> Result<Option<Self>, Error> {
        let Some(motion) = motion_of(board, rule, cells, limit).await? else { return Ok(None) };
        let mut phases = vec![cells.to_vec()];
        board.load(cells, 0)?;
        for _ in 0..motion.period {
            board.advance(1)?;
            phases.push(board.cells()?);
        }
        Ok(Some(Self { motion, phases }))
    }

    /// The phases without the repeated one.
    pub fn distinct_phases(&self) -> &[Vec<Place>] {
        &self.phases[..self.phases.len() - 1]
    }
}

async fn motion_of(
    board: &mut dyn Board,
    rule: &Rule,
    cells: &[Place],
    limit: usize,
) -> Result<Option<Motion>, Error> {
    let rule_period = 1 + usize::from(rule.alternates());
    let mut all_cells = 0;
    board.load(cells, 0)?;
    for period in 1..=limit {
        board.advance(1)?;
        let population = board.population();
        all_cells += population as usize;
        if population == 0 || population > 2 * Settings::MAX_POPULATION || all_cells > Cycle::MAX_CELLS {
            break;
        }
        if population as usize == cells.len()
            && period.is_multiple_of(rule_period)
            && let Some(shift) = shift_between(cells, &board.cells()?)
        {
            return Ok(Some(Motion { period: period as u64, shift }));
        }
        checkpoint().await;
    }
    Ok(None)
}

/// How far some cells have moved, if they have kept their shape. Both lists are equally long, and not empty.
fn shift_between(earlier: &[Place], later: &[Place]) -> Option<(i64, i64)> {
    let shift = |from: &Place, to: &Place| (i64::from(to.x - from.x), i64::from(to.y - from.y));
    let first = shift(&earlier[0], &later[0]);
    earlier.iter().zip(later).all(|(from, to)| shift(from, to) == first).then_some(first)
}
