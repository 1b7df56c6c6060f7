//! The recursion for a step such as 30 or 1,000, which is no power of two.
//!
//! A node has room for one result. If such a step were taken as a sum of powers of two, each would overwrite the results
//! of the one before, and a run at that step would remember little. Here a node's first round takes the *remainder* of the
//! step, which is what is left over by the node's full steps. The result for a remainder is stored in a record
//! of the node, whose label is two markers and a bitmap with the remainder written in it.

use super::descent::{Descent, NodeBatch, Plain, Recursion, blank};
use crate::tree::{BLOCK_LEVEL, Bitmap, Id, Level};

pub struct Uneven {
    pub ticks: u64,
}

impl Uneven {
    /// The ticks that are left over by the longest steps of a node.
    fn remainder(&self, level: Level) -> u64 {
        1u64.checked_shl(level - 2).map_or(self.ticks, |longest| self.ticks % longest)
    }

    /// Advances nodes by their remainder, which is not 0.
    fn resolve(
        &self,
        descent: &mut Descent<'_>,
        ids: &[Id],
        records: &mut Vec<Id>,
        results: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        let mut number = Bitmap::EMPTY;
        number.0[..2].copy_from_slice(&bytemuck::cast::<u64, [u32; 2]>(self.remainder(level)));
        let mut remainder = [Id::EMPTY];
        descent.interner.bitmaps(&[number], &mut remainder)?;
        let [first, second] = Id::markers(0);
        descent.resolve_records(self, ids, [first, second, remainder[0]], records, results, level)
    }

    /// From the nodes in the batch's `layers` to their `results`.
    fn of_branches(&self, descent: &mut Descent<'_>, batch: &mut NodeBatch, level: Level) -> Option<()> {
        let NodeBatch { layers, nines, fours, parts, results, records, .. } = batch;
        let first_round = self.remainder(level - 1);
        let has_second_round = first_round > 0 && self.remainder(level) > first_round;
        descent.split(layers, nines, fours)?;
        let outcome = if first_round > 0 {
            self.resolve(descent, nines, records, parts, level - 1)
        } else {
            records.clone_from(nines);
            descent.resolve(&Plain, nines, parts, level - 1)
        };
        if outcome.is_none() {
            descent.pause_in_first_round(has_second_round);
            return None;
        }
        descent
            .second_round(has_second_round, fours, parts, results, level)
            .or_else(|| descent.pause_in_second_round(records, fours))
    }
}

impl Recursion for Uneven {
    fn compute(&self, descent: &mut Descent<'_>, batch: &mut NodeBatch, level: Level) -> Option<()> {
        batch.layers.clear();
        batch.layers.extend(batch.ids.iter().map(|&record| descent.nodes.children(record)[0]));
        if level == BLOCK_LEVEL {
            let results = blank(&mut batch.results, batch.ids.len());
            descent.of_blocks(&batch.layers, self.remainder(level) as u16, results)?;
        } else {
            self.of_branches(descent, batch, level)?;
        }
        descent.remember(&batch.ids, &batch.results, level);
        Some(())
    }

    fn resolve_root(
        &self,
        descent: &mut Descent<'_>,
        root: Id,
        results: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        self.resolve(descent, &[root], &mut Vec::new(), results, level)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use crate::samples::universe;
    use crate::{Engine, Store};

    #[test]
    fn repeated_uneven_steps_give_the_cells_that_tiles_do() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for rule in ["Life", "B017/S01", "345/2/4", "WireWorld", "R2,C0,M0,S6..11,B9..11,NM"] {
            for step in [17u64, 30, 48, 63, 100, random.random_range(17..400)] {
                let soup: Vec<_> =
                    (0..900).map(|_| (random.random_range(-20..20), random.random_range(-20..20))).collect();
                let mut expected = universe(&soup, rule, &Store::default());
                expected.set_engine(Engine::Tiles);
                let mut found =
                    universe(&soup, rule, &Store::new([1 << 20, 64 << 20][random.random_range(0..2)]));
                found.set_engine(Engine::HashLife);
                found.set_threads(random.random_range(1..=3).try_into().unwrap());
                for _ in 0..4 {
                    expected.advance(step.into()).unwrap();
                    found.advance(step.into()).unwrap();
                    assert_eq!(found.pattern(), expected.pattern(), "{rule}, by {step}");
                }
            }
        }
    }

    #[test]
    fn a_board_that_repeats_needs_no_new_results_at_a_fixed_step() {
        let blinkers: Vec<_> =
            (0..300).flat_map(|at| (0..3).map(move |x| (7 * at + x, at * at % 500))).collect();
        for step in [30u64, 1000, 1_000_000] {
            let store = Store::default();
            let mut board = universe(&blinkers, "Life", &store);
            board.set_engine(Engine::HashLife);
            let mut results_after = |steps: usize| {
                (0..steps).for_each(|_| board.advance(step.into()).unwrap());
                store.lock().results_computed
            };
            assert_eq!(results_after(4), results_after(4), "by {step}");
        }
    }
}
