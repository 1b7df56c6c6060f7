//! Advancing a small pattern that lies far from the origin.
//!
//! Each step walks every level of the tree, and a glider at 2^4000 has thousands of levels above it. So
//! such a pattern is moved to the origin for the time of an advance.

use dashu_int::ops::BitTest;

use super::tree::{Level, MAX_LEVEL, corner_of, node_of, to_tree};
use super::{Error, Snapshot};
use crate::life::{Grid, Point};

/// The fewest levels that a move must save.
const MIN_SAVED_LEVELS: Level = 48;
/// A move is by a multiple of 2 to this power at least, so the nodes below keep their results.
const MIN_ALIGNMENT: Level = 16;

/// Runs `advance` on the board, near the origin if that is cheaper and gives the same cells.
pub(super) async fn near_the_origin(
    board: &mut Snapshot,
    advance: impl AsyncFnOnce(&mut Snapshot) -> Result<(), Error>,
) -> Result<(), Error> {
    let Some(offset) = offset_of(board) else { return advance(board).await };
    let mut moved = Snapshot { pattern: board.pattern.translated(&-&offset)?, ..board.clone() };
    let outcome = advance(&mut moved).await;
    board.pattern = moved.pattern.translated(&offset)?;
    board.generation = moved.generation;
    outcome
}

/// A point near the pattern, if moving it from there to the origin saves enough levels.
fn offset_of(board: &Snapshot) -> Option<Point> {
    // Rolls and edges depend on the position.
    if board.rule.is_fuzzy() || board.rule.grid() != Grid::Plane {
        return None;
    }
    // A move needs a few levels above the root.
    let level = board.pattern.level();
    if !(MIN_ALIGNMENT + MIN_SAVED_LEVELS..MAX_LEVEL - 4).contains(&level) {
        return None;
    }
    let bounds = board.pattern.bounds()?;
    let alignment = (bounds.width.bit_len().max(bounds.height.bit_len()) as Level).max(MIN_ALIGNMENT);
    let offset = corner_of(&node_of(&to_tree(&bounds.corner), alignment), alignment);
    (alignment + MIN_SAVED_LEVELS <= level).then_some(offset)
}

#[cfg(test)]
mod tests {
    use crate::life::{Generations, Point};
    use crate::samples::{ACORN, GLIDER, universe, work};
    use crate::{Store, Universe};

    #[test]
    fn a_far_glider_costs_what_it_does_at_the_origin() {
        for by in ["2^1000", "1e300"] {
            let [mut near, mut far] = [(); 2].map(|()| universe(GLIDER, "Life", &Store::default()));
            let offset = Point::new(Generations::pow2(3000).count().clone(), -12345);
            far.set_pattern(far.pattern().translated(&offset).unwrap()).unwrap();
            let (near_work, far_work) = (work(&mut near, by), work(&mut far, by));
            assert!(far_work < 2 * near_work, "{by}: {far_work} results against {near_work}");
            assert_eq!(*far.pattern(), near.pattern().translated(&offset).unwrap());
        }
    }

    #[test]
    fn ships_that_are_far_apart_leap_on_without_walking_every_level_for_each_short_step() {
        let mut first_half = universe(ACORN, "Life", &Store::default());
        work(&mut first_half, "2^300");
        let cells = first_half.pattern().copied_to(&Default::default()).unwrap();
        let mut resumed = Universe::new(cells, first_half.rule().clone()).unwrap();
        let second_work = work(&mut resumed, "2^300");
        // The short steps would compute results for 13 gliders, at 150 levels on average, 300 times.
        assert!(second_work < 13 * 150 * 300 / 4, "{second_work} results");
        let mut expected = universe(ACORN, "Life", &Store::default());
        work(&mut expected, "2^301");
        assert_eq!(resumed.pattern(), expected.pattern());
    }
}
