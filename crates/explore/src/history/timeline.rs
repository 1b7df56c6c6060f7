//! A run as a recording: enough snapshots to compute any of its generations again.
//!
//! Stepping is a pure function of a snapshot, fuzzy rules included. So the board at a generation is the
//! latest snapshot at or before it, advanced the rest of the way. The snapshots taken at the start and
//! after edits define the run. The others only save time, and any of them may go.

use std::collections::BTreeMap;
use std::mem;

use crate::Span;
use crate::magnitudes::log2_between;
use engine::Snapshot;
use engine::life::Generations;

/// Past this many waypoints, a quarter of them go.
const MAX_WAYPOINTS: usize = 256;
/// The most edits that a [`Span`] lists.
const MAX_MARKS: usize = 512;

#[derive(Default)]
pub(super) struct Timeline {
    /// The start of the run, and the board after the edits of each generation that had any.
    edits: BTreeMap<Generations, Snapshot>,
    waypoints: BTreeMap<Generations, Snapshot>,
    end: Generations,
}

impl Timeline {
    pub(super) fn starting_at(board: Snapshot) -> Self {
        let end = board.generation().clone();
        Self { edits: [(end.clone(), board)].into(), waypoints: BTreeMap::new(), end }
    }

    pub(super) fn start(&self) -> &Generations {
        self.edits.keys().next().unwrap_or(&self.end)
    }

    pub(super) fn has_edits(&self) -> bool {
        self.edits.len() > 1
    }

    /// The start of the run, and the board after each generation's edits, in order.
    pub(super) fn edits(&self) -> impl Iterator<Item = &Snapshot> {
        self.edits.values()
    }

    pub(super) fn span(&self) -> Span {
        let later = self.edits.keys().skip(1);
        let edits = later.step_by(self.edits.len().div_ceil(MAX_MARKS).max(1)).cloned().collect();
        Span { start: self.start().clone(), end: self.end.clone(), edits }
    }

    /// The snapshot to compute a generation from, unless it is before the start.
    pub(super) fn nearest(&self, generation: &Generations) -> Option<&Snapshot> {
        let latest = [&self.waypoints, &self.edits].map(|kept| kept.range(..=generation).next_back());
        latest.into_iter().flatten().max_by_key(|(generation, _)| *generation).map(|(_, board)| board)
    }

    /// Notes a board that an edit made. Nothing later may have been noted.
    pub(super) fn add_edit(&mut self, board: Snapshot) {
        self.end = board.generation().clone();
        self.edits.insert(self.end.clone(), board);
    }

    /// Notes a board that the run has reached.
    pub(super) fn pass(&mut self, board: Snapshot) {
        let generation = board.generation().clone();
        self.end = generation.clone().max(mem::take(&mut self.end));
        if !self.edits.contains_key(&generation) {
            self.waypoints.insert(generation.clone(), board);
        }
        if self.waypoints.len() > MAX_WAYPOINTS {
            self.thin(MAX_WAYPOINTS / 4 * 3, &generation);
        }
    }

    /// Exchanges everything from a generation on with `tail`.
    pub(super) fn swap_from(&mut self, generation: &Generations, tail: &mut Self) {
        for (ours, theirs) in [(&mut self.edits, &mut tail.edits), (&mut self.waypoints, &mut tail.waypoints)]
        {
            let cut = ours.split_off(generation);
            ours.extend(mem::replace(theirs, cut));
        }
        mem::swap(&mut self.end, &mut tail.end);
    }

    pub(super) fn waypoints(&self) -> usize {
        self.waypoints.len()
    }

    /// Keeps `count` waypoints: close together near `present` and the start, and evenly elsewhere.
    pub(super) fn thin(&mut self, count: usize, present: &Generations) {
        let (start, end) = (self.start().clone(), self.end.clone());
        let far = log2_between(&start, &end) - 3.0;
        let remoteness = |at: &Generations| log2_between(at, present).min(log2_between(at, &start)).min(far);
        let mut kept: Vec<_> = self.waypoints.keys().map(|at| (at.clone(), remoteness(at))).collect();
        while kept.len() > count {
            // The gap that a waypoint would leave, against the gap that is tolerable where it is.
            let loss = |index: usize| {
                let before = index.checked_sub(1).map_or(&start, |index| &kept[index].0);
                log2_between(before, kept.get(index + 1).map_or(&end, |next| &next.0)) - kept[index].1
            };
            let least = (0..kept.len()).map(|index| (loss(index), index)).min_by(|a, b| a.0.total_cmp(&b.0));
            self.waypoints.remove(&kept.remove(least.map_or(0, |(_, index)| index)).0);
        }
    }

    /// Moves the start up to the last edit before a generation. False if it is there already.
    pub(super) fn forget_before(&mut self, generation: &Generations) -> bool {
        let Some((start, _)) = self.edits.range(..generation).next_back() else { return false };
        let moves = start != self.start();
        let start = start.clone();
        self.edits = self.edits.split_off(&start);
        self.waypoints = self.waypoints.split_off(&start);
        moves
    }

    /// The generation that half of the edits come before.
    pub(super) fn middle_edit(&self) -> &Generations {
        self.edits.keys().nth(self.edits.len().div_ceil(2)).unwrap_or(&self.end)
    }

    pub(super) fn snapshots(&self) -> impl Iterator<Item = &Snapshot> {
        self.waypoints.values().chain(self.edits.values())
    }
}
