//! Garbage collection: mark, then slide the survivors to the front of their pools.
//!
//! It runs in slices of about a millisecond, so that a step can be cancelled and a frame drawn in
//! the middle of it. Sliding keeps the order of nodes, so a child stays below its parent, and a
//! survivor's new index is the number of survivors before it. Between slices, a node that has moved
//! holds new ids and one that has not holds old ones, which [`Nodes::forwarded`] translates.

use super::nodes::Branch;
use super::{Bitmap, Id, Kind, Nodes, PLANES};

const SLICE: usize = 1 << 14;

/// What a collection keeps besides the roots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keep {
    /// Only what a paused step needs.
    Essentials,
    /// Results too, up to half of the free budget: first those that were reused, then the newest.
    Results,
}

/// The survivors of one pool.
struct Marks {
    bits: Vec<u64>,
    /// How many survivors come before each word of `bits`. Filled when marking ends.
    ranks: Vec<u32>,
    len: usize,
    /// The survivors below this old index have moved.
    moved: usize,
}

impl Marks {
    fn new(len: usize) -> Self {
        let mut bits = vec![0; len / 64 + 1];
        bits[0] = 1;
        Self { bits, ranks: Vec::new(), len, moved: 1 }
    }

    fn has(&self, index: usize) -> bool {
        self.bits[index / 64] >> (index % 64) & 1 == 1
    }

    fn rank(&self, index: usize) -> usize {
        let below = self.bits[index / 64] & ((1 << (index % 64)) - 1);
        (self.ranks[index / 64] + below.count_ones()) as usize
    }

    fn count(&mut self) {
        let mut total = 0;
        self.ranks.extend(self.bits.iter().map(|word| {
            total += word.count_ones();
            total - word.count_ones()
        }));
    }

    /// The old and new indices of the next slice of survivors, and where that slice ends.
    fn next_slice(&self) -> (impl Iterator<Item = (usize, usize)>, usize) {
        let end = self.len.min(self.moved + SLICE);
        ((self.moved..end).filter(|&old| self.has(old)).zip(self.rank(self.moved)..), end)
    }
}

enum Phase {
    Essentials,
    /// Going down from `next`, keeping results until `target` bytes are marked.
    Results {
        reused_only: bool,
        next: usize,
        target: usize,
    },
    Sliding,
}

/// A collection under way.
pub struct Collection {
    keep: Keep,
    phase: Phase,
    /// By [`Kind`].
    marks: [Marks; 3],
    /// Marked nodes whose children are still to mark.
    pending: Vec<Id>,
    marked_bytes: usize,
}

impl Collection {
    fn marks(&self, id: Id) -> &Marks {
        &self.marks[id.kind() as usize]
    }

    fn mark(&mut self, id: Id) {
        /// By [`Kind`], with two table slots each.
        const BYTES: [usize; 3] =
            [size_of::<Branch>() + 8, size_of::<[Id; PLANES]>() + 8, size_of::<Bitmap>() + 8];
        if !self.marks(id).has(id.index()) {
            self.marks[id.kind() as usize].bits[id.index() / 64] |= 1 << (id.index() % 64);
            self.marked_bytes += BYTES[id.kind() as usize];
            if id.kind() != Kind::Bitmap {
                self.pending.push(id);
            }
        }
    }

    fn renumber(&self, id: Id) -> Id {
        Id::new(id.kind(), self.marks(id).rank(id.index()) as u32)
    }

    /// Where the node with an old id is now.
    pub fn locate(&self, id: Id) -> Id {
        if !id.is_empty() && id.index() < self.marks(id).moved { self.renumber(id) } else { id }
    }
}

impl Nodes {
    /// Starts a collection, which [`Nodes::tidy`] carries out. None may be under way.
    pub fn start_collection(&mut self, keep: Keep) {
        let marks = [self.branches.len(), self.layered.len(), self.bitmaps.len()].map(Marks::new);
        let mut collection =
            Collection { keep, phase: Phase::Essentials, marks, pending: Vec::new(), marked_bytes: 0 };
        for tree in self.roots.values() {
            collection.mark(tree.id);
        }
        for &id in &self.pinned {
            collection.mark(id);
            collection.mark(self.branches.items[id.index()].result);
        }
        self.collection = Some(collection);
    }

    /// What the roots and pins took up at the last collection.
    pub fn essential_bytes(&self) -> usize {
        self.essential_bytes
    }

    /// The present ids of the parts that a node lists.
    #[inline(always)]
    pub(super) fn forwarded(&self, node: Id, parts: [Id; 4]) -> [Id; 4] {
        #[cold]
        fn translate(collection: &Collection, node: Id, parts: [Id; 4]) -> [Id; 4] {
            let has_moved = node.index() < collection.marks(node).moved;
            if has_moved { parts } else { parts.map(|id| collection.locate(id)) }
        }
        match &self.collection {
            None => parts,
            Some(collection) => translate(collection, node, parts),
        }
    }

    /// Does one slice. False if no collection is under way.
    pub(super) fn collect_some(&mut self) -> bool {
        let Some(mut collection) = self.collection.take() else { return false };
        if !matches!(collection.phase, Phase::Sliding) {
            self.mark_some(&mut collection);
        } else if !self.slide_some(&mut collection) {
            self.finish(&collection);
            return true;
        }
        self.collection = Some(collection);
        true
    }

    fn mark_some(&mut self, collection: &mut Collection) {
        for _ in 0..SLICE {
            if let Some(id) = collection.pending.pop() {
                for part in if id.is_layered() { self.planes(id) } else { self.children(id) } {
                    collection.mark(part);
                }
                continue;
            }
            let (marked, newest) = (collection.marked_bytes, self.branches.len() - 1);
            match &mut collection.phase {
                Phase::Essentials => {
                    self.essential_bytes = marked;
                    let free = self.allowance().min(self.bytes()).saturating_sub(marked);
                    let target = marked + if collection.keep == Keep::Results { free / 2 } else { 0 };
                    collection.phase = Phase::Results { reused_only: true, next: newest, target };
                }
                Phase::Results { reused_only, next, target } if marked < *target && *next > 0 => {
                    let (id, branch) = (Id::new(Kind::Branch, *next as u32), self.branches.items[*next]);
                    let wanted = if *reused_only { branch.step & Branch::REUSED } else { branch.step } != 0;
                    *next -= 1;
                    if *next == 0 && *reused_only {
                        (*reused_only, *next) = (false, newest);
                    }
                    if wanted {
                        collection.mark(id);
                        collection.mark(branch.result);
                    }
                }
                _ => {
                    collection.marks.iter_mut().for_each(Marks::count);
                    collection.phase = Phase::Sliding;
                    return;
                }
            }
        }
    }

    /// Moves a slice of the lowest pool that has any left, so parts move before what lists them.
    fn slide_some(&mut self, collection: &mut Collection) -> bool {
        let unfinished = |&kind: &Kind| {
            let marks = &collection.marks[kind as usize];
            marks.moved < marks.len
        };
        let Some(kind) = [Kind::Bitmap, Kind::Layered, Kind::Branch].into_iter().find(unfinished) else {
            return false;
        };
        let renumber = |id: Id| collection.renumber(id);
        let (moves, end) = collection.marks[kind as usize].next_slice();
        for (old, new) in moves {
            match kind {
                Kind::Bitmap => self.bitmaps.items[new] = self.bitmaps.items[old],
                Kind::Layered => self.layered.items[new] = self.layered.items[old].map(renumber),
                Kind::Branch => {
                    let Branch { children, result, step, shade } = self.branches.items[old];
                    let kept = collection.marks(result).has(result.index());
                    let (result, step) =
                        if kept { (renumber(result), step & !Branch::REUSED) } else { (Id::EMPTY, 0) };
                    self.branches.items[new] =
                        Branch { children: children.map(renumber), result, step, shade };
                }
            }
        }
        collection.marks[kind as usize].moved = end;
        self.era += 1;
        true
    }

    fn finish(&mut self, collection: &Collection) {
        for id in self.roots.values_mut().map(|tree| &mut tree.id).chain(&mut self.pinned) {
            *id = collection.renumber(*id);
        }
        for (pool, marks) in self.pools().into_iter().zip(&collection.marks) {
            pool.truncate(marks.rank(marks.len));
        }
    }

    /// Forgets the results of a slice of the branches, from `first`. Gives where to go on, if at all.
    pub fn forget_results(&mut self, first: usize) -> Option<usize> {
        let end = self.branches.len().min(first + 8 * SLICE);
        for branch in self.branches.items.get_mut(first..end).unwrap_or_default() {
            (branch.result, branch.step) = (Id::EMPTY, 0);
        }
        (end < self.branches.len()).then_some(end)
    }

    /// Changes whenever ids move.
    pub fn era(&self) -> u64 {
        self.era
    }
}
