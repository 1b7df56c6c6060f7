//! What an operation on a whole tree has done so far: the new node for each old one that it has visited.

use platform::time::Instant;

use super::{Fault, Id, Nodes};
use crate::HashMap;

/// How many nodes are made between two readings of the clock, and so the least that is done before a pause.
const NODES_PER_CHECK: usize = 512;

/// The nodes and numbers that decide a result. Those that an operation does not need are 0.
pub type Key = [u32; 4];

#[derive(Default)]
pub struct EditProgress {
    results: HashMap<Key, Id>,
    /// The epoch of the ids in `results`.
    epoch: u64,
    /// Whether a collection has once made the results useless. The operation then pauses no more.
    was_restarted: bool,
    pause_at: Option<Instant>,
    /// About how many results there will be.
    expected: usize,
}

impl EditProgress {
    pub fn has_begun(&self) -> bool {
        !self.results.is_empty()
    }

    /// Prepares for another attempt, which pauses at about the given time.
    pub fn resume(&mut self, nodes: &Nodes, pause_at: Option<Instant>) {
        if self.has_begun() && self.epoch != nodes.epoch() {
            self.results.clear();
            self.was_restarted = true;
        }
        if !self.has_begun() {
            self.expected = nodes.bitmap_count();
        }
        self.epoch = nodes.epoch();
        self.pause_at = if self.was_restarted { None } else { pause_at };
    }

    /// Roughly how much is done, from 0 to 1.
    pub fn share(&self) -> f32 {
        self.results.len() as f32 / (self.results.len() + self.expected / 2 + 1) as f32
    }

    pub(super) fn get(&self, key: &Key) -> Option<Id> {
        self.results.get(key).copied()
    }

    /// Notes a result, and gives it back unless it is time to pause.
    pub(super) fn insert(&mut self, key: Key, id: Id) -> Result<Id, Fault> {
        self.results.insert(key, id);
        let is_check_due = self.results.len().is_multiple_of(NODES_PER_CHECK);
        let must_pause = is_check_due && self.pause_at.is_some_and(|at| Instant::now() >= at);
        if must_pause { Err(Fault::Paused) } else { Ok(id) }
    }
}
