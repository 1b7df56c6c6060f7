//! Drops history when memory runs low.
//!
//! Waypoints go first, since that loses nothing but time. Then go the oldest undo steps, with the part
//! of the run that only they could return to, and last the rest of the run. The origin always stays.

use std::iter;

use super::{History, Timeline};
use engine::{Error, Snapshot};

/// History that takes less than one part in this many of the budget is kept, since dropping it frees little.
const NEGLIGIBLE: usize = 32;

/// Enough to drop every waypoint. Each try leaves new ones, so thinning alone might never end.
const MAX_THINNINGS: u32 = 5;

impl History {
    /// Thins the waypoints whenever a collection finds that patterns fill half of the budget, so that
    /// they do not crowd out HashLife's cached results.
    pub(crate) fn thin_if_memory_is_low(&mut self) {
        let store = self.universe.pattern().store();
        let (kept, budget) = (store.memory_kept(), store.budget());
        if std::mem::replace(&mut self.kept_bytes, kept) != kept && kept > budget / 2 {
            self.thin(2);
        }
    }

    pub(crate) fn has_waypoints(&self) -> bool {
        self.timeline.waypoints() > 0
    }

    /// Drops some history if the error is a lack of memory and that would help. Otherwise returns the error.
    /// `tries` counts the calls for one piece of work.
    pub(super) fn recover_from(&mut self, error: Error, tries: &mut u32) -> Result<(), Error> {
        let Error::OutOfMemory { budget } = error else { return Err(error) };
        let store = self.universe.pattern().store();
        let heavy = store.uses_more_than(budget / NEGLIGIBLE, self.snapshots().map(Snapshot::pattern));
        *tries += 1;
        if heavy && (self.thin(4) && *tries <= MAX_THINNINGS || self.forget_steps() || self.forget_run()) {
            Ok(())
        } else {
            Err(error)
        }
    }

    /// The snapshots that dropping all history would free.
    fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        let entries = self.undos.iter().chain(&self.redos).flat_map(|entry| {
            let branch =
                entry.branch.iter().flat_map(|branch| branch.tail.snapshots().chain([&branch.origin]));
            branch.chain([&entry.board])
        });
        let stays = [self.origin.pattern(), self.universe.pattern()];
        self.timeline.snapshots().chain(entries).filter(move |board| !stays.contains(&board.pattern()))
    }

    /// Keeps one waypoint in `one_in`. False if there were none.
    fn thin(&mut self, one_in: usize) -> bool {
        let present = self.universe.generation();
        let branches = self.undos.iter_mut().chain(&mut self.redos).filter_map(|entry| entry.branch.as_mut());
        let mut had_any = false;
        for timeline in iter::once(&mut self.timeline).chain(branches.map(|branch| &mut branch.tail)) {
            had_any |= timeline.waypoints() > 0;
            timeline.thin(timeline.waypoints() / one_in, present);
        }
        had_any
    }

    /// Drops the further half of the undo and redo steps. False if there were none.
    fn forget_steps(&mut self) -> bool {
        let [undos, redos] =
            [&mut self.undos, &mut self.redos].map(|steps| steps.drain(..steps.len().div_ceil(2)).count());
        self.open_edit = self.open_edit.and_then(|index| index.checked_sub(undos));
        self.open_move &= !self.undos.is_empty();
        let needed = self.undos.iter().chain(&self.redos).flat_map(|entry| {
            entry.branch.iter().map(|branch| &branch.from).chain([entry.board.generation()])
        });
        let earliest = needed.chain([self.universe.generation(), self.timeline.middle_edit()]).min().cloned();
        self.timeline.forget_before(&earliest.unwrap_or_default()) || undos + redos > 0
    }

    /// Keeps only the present. False if there was no more.
    fn forget_run(&mut self) -> bool {
        let more = self.timeline.has_edits() || self.start() != self.universe.generation();
        self.timeline = Timeline::starting_at(self.universe.snapshot());
        more
    }
}
