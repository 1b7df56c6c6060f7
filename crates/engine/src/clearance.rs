//! How long a board on a bounded grid behaves as it would on the plane.
//!
//! Nothing travels further in a generation than the rule's reach. So a pattern that is n times that from every
//! edge cannot feel one for n generations.

use super::Snapshot;
use crate::life::Grid;

/// Tiles run a board that has fewer generations of clearance, since copying it to them and back would cost too much.
const MIN_CLEARANCE: u64 = 128;

/// A power of two of generations for which the board's edges do not matter, if there is a useful one.
pub(super) fn safe_generations(board: &Snapshot) -> Option<u64> {
    let (rule, grid) = (&board.rule, board.rule.grid());
    let is_narrow = grid.sides().into_iter().flatten().any(|side| u64::from(side) <= 2 * MIN_CLEARANCE);
    if grid == Grid::Plane || is_narrow || rule.is_fuzzy() || rule.births_in_empty_space() {
        return None;
    }
    let Some(cells) = board.pattern.bounds() else { return Some(MIN_CLEARANCE) };
    let edges = grid.bounds_along(cells.clone());
    let (before, after) = (&cells.corner - &edges.corner, &edges.end() - &cells.end());
    let gaps = [[before.x, after.x], [before.y, after.y]];
    let bounded_gaps = gaps.into_iter().zip(grid.sides()).filter(|(_, side)| side.is_some());
    let clearance =
        u64::try_from(bounded_gaps.flat_map(|(gaps, _)| gaps).min()?).ok()? / u64::from(rule.reach());
    (clearance >= MIN_CLEARANCE).then(|| 1 << clearance.ilog2())
}
