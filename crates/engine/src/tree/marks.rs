//! The state of a garbage collection: which nodes survive, and where they have moved.

use std::collections::VecDeque;
use std::ops::Range;

use super::branch::Branch;
use super::{Bitmap, Id, Kind, Layers};
use crate::bits::bits;

/// About how many nodes one slice of a collection handles.
pub const SLICE: usize = 1 << 13;

/// What a collection keeps besides the roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Only what a paused step needs.
    Essentials,
    /// Also the results that have been reused, most recent first, up to two thirds of the free budget. The
    /// others cost more to keep than to compute again.
    Results,
}

/// The survivors of one pool.
pub struct Marks {
    bits: Vec<u64>,
    /// How many survivors come before each word of `bits`. Filled when marking ends.
    ranks: Vec<u32>,
    pub len: usize,
    /// The survivors below this old index have moved.
    moved: usize,
    /// The survivors below this new index hold new ids.
    pub renumbered: usize,
}

impl Marks {
    pub fn new(len: usize) -> Self {
        let mut bits = vec![0; len / 64 + 1];
        bits[0] = 1;
        Self { bits, ranks: Vec::new(), len, moved: 1, renumbered: 1 }
    }

    pub fn has(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    pub fn rank(&self, index: usize) -> usize {
        let below = self.bits[index / 64] & ((1 << (index % 64)) - 1);
        (self.ranks[index / 64] + below.count_ones()) as usize
    }

    pub fn count(&mut self) {
        let mut total = 0;
        self.ranks.extend(self.bits.iter().map(|word| {
            total += word.count_ones();
            total - word.count_ones()
        }));
    }

    /// Moves the next slice of survivors, if there is one.
    pub fn slide<T: Copy>(&mut self, items: &mut [T]) -> bool {
        let (first, end) = (self.moved, self.len.min(self.moved + 4 * SLICE));
        let words = (first / 64..end.div_ceil(64))
            .flat_map(|word| bits(self.bits[word]).map(move |bit| 64 * word + bit));
        for (old, new) in words.filter(|old| (first..end).contains(old)).zip(self.rank(first)..) {
            items[new] = items[old];
        }
        self.moved = end;
        first < end
    }

    /// The next slice of survivors, by their new indices, which then counts as renumbered.
    pub fn next_to_renumber(&mut self) -> Range<usize> {
        let first = self.renumbered;
        self.renumbered = self.rank(self.len).min(first + SLICE);
        first..self.renumbered
    }
}

pub enum Phase {
    Essentials,
    /// Going down from `end`, keeping the results with this credit, until `target` bytes are marked.
    Results {
        credit: u16,
        end: usize,
        target: usize,
    },
    Sliding,
}

/// A collection under way.
pub struct Collection {
    pub keep: Keep,
    pub phase: Phase,
    /// By [`Kind`].
    pub marks: [Marks; 3],
    /// Marked nodes whose children are still to mark.
    pub pending: VecDeque<Id>,
    pub marked_bytes: usize,
}

impl Collection {
    pub fn marks(&self, id: Id) -> &Marks {
        &self.marks[id.kind() as usize]
    }

    pub fn mark(&mut self, id: Id) {
        /// By [`Kind`], with two table slots each.
        const BYTES: [usize; 3] = [size_of::<Branch>() + 8, size_of::<Layers>() + 8, size_of::<Bitmap>() + 8];
        if !self.marks(id).has(id.index()) {
            self.marks[id.kind() as usize].bits[id.index() / 64] |= 1 << (id.index() % 64);
            self.marked_bytes += BYTES[id.kind() as usize];
            if id.kind() != Kind::Bitmap {
                self.pending.push_back(id);
            }
        }
    }

    pub fn renumber(&self, id: Id) -> Id {
        Id::new(id.kind(), self.marks(id).rank(id.index()) as u32)
    }

    /// Where the node with an old id is now.
    pub fn locate(&self, id: Id) -> Id {
        if !id.is_empty() && id.index() < self.marks(id).moved { self.renumber(id) } else { id }
    }
}
