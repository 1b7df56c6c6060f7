//! Garbage collection: mark, then slide the survivors to the front of their pools.
//!
//! It runs in slices of about a millisecond, so that a step can be cancelled and a frame drawn in
//! the middle of it. A survivor's new index is the number of survivors before it. First all move, and
//! then the ids in them are renumbered. Until then, [`Nodes::forwarded`] translates those ids.

use std::collections::VecDeque;
use std::ops::Range;

use super::branch::Branch;
use super::marks::{Collection, Keep, Marks, Phase, SLICE};
use super::{Id, Kind, Memo, Nodes};

impl Nodes {
    /// Starts a collection, which [`Nodes::tidy`] carries out. None may be under way.
    pub fn start_collection(&mut self, keep: Keep) {
        let marks = [self.branches.len(), self.layered.len(), self.bitmaps.len()].map(Marks::new);
        let mut collection =
            Collection { keep, phase: Phase::Essentials, marks, pending: VecDeque::new(), marked_bytes: 0 };
        for tree in self.roots.values() {
            collection.mark(tree.id);
        }
        for &id in &self.pinned {
            collection.mark(id);
            collection.mark(self.branches.items[id.index()].memo.result);
        }
        self.collection = Some(collection);
    }

    /// What the roots and pins took up at the last collection.
    pub fn essential_bytes(&self) -> usize {
        self.essential_bytes
    }

    /// The present ids of the parts that a node lists.
    #[inline(always)]
    pub(super) fn forwarded<const N: usize>(&self, node: Id, parts: [Id; N]) -> [Id; N] {
        #[cold]
        fn translate<const N: usize>(collection: &Collection, node: Id, parts: [Id; N]) -> [Id; N] {
            let is_renumbered = node.index() < collection.marks(node).renumbered;
            if is_renumbered { parts } else { parts.map(|id| collection.locate(id)) }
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
        } else if !self.slide_some(&mut collection) && !self.renumber_some(&mut collection) {
            self.finish(&collection);
            return true;
        }
        self.collection = Some(collection);
        true
    }

    /// As [`Nodes::collect_some`], but drops a collection that has moved nothing yet.
    pub fn cut_collection_short(&mut self) -> bool {
        if !matches!(self.collection, Some(Collection { phase: Phase::Sliding, .. })) {
            self.collection = None;
        }
        self.collect_some()
    }

    fn mark_some(&mut self, collection: &mut Collection) {
        for _ in 0..SLICE {
            if let Some(id) = collection.pending.pop_front() {
                if let Some(&soon) = collection.pending.get(16) {
                    self.branches.items.prefetch(soon.index());
                }
                self.parts(id, |part| collection.mark(part));
                continue;
            }
            let marked = collection.marked_bytes;
            let end = self.branches.len();
            match collection.phase {
                Phase::Essentials => {
                    self.essential_bytes = marked;
                    let free = self.allowance().min(self.bytes()).saturating_sub(marked);
                    let target = marked + if collection.keep == Keep::Results { free / 3 * 2 } else { 0 };
                    collection.phase = Phase::Results { credit: Memo::FULL_CREDIT, end, target };
                }
                Phase::Results { credit: credit @ 2.., end: 1, target } => {
                    collection.phase = Phase::Results { credit: credit - 1, end, target };
                }
                Phase::Results { credit, end: end @ 2.., target } if marked < target => {
                    let first = end.saturating_sub(16).max(1);
                    for (index, Branch { memo, .. }) in (first..).zip(&self.branches.items[first..end]) {
                        if memo.has_result() & (memo.credit() == credit) {
                            collection.mark(Id::new(Kind::Branch, index as u32));
                            collection.mark(memo.result);
                        }
                    }
                    collection.phase = Phase::Results { credit, end: first, target };
                }
                _ => {
                    collection.marks.iter_mut().for_each(Marks::count);
                    collection.phase = Phase::Sliding;
                    return;
                }
            }
        }
    }

    /// Moves a slice of the survivors. False if all have moved.
    fn slide_some(&mut self, collection: &mut Collection) -> bool {
        let [branches, layered, bitmaps] = &mut collection.marks;
        self.epoch += 1;
        branches.slide(&mut self.branches.items)
            || layered.slide(&mut self.layered.items)
            || bitmaps.slide(&mut self.bitmaps.items)
    }

    /// Renumbers the ids in a slice of the survivors. False if none was left.
    fn renumber_some(&mut self, collection: &mut Collection) -> bool {
        let [branches, layered] =
            [Kind::Branch, Kind::Layered].map(|kind| collection.marks[kind as usize].next_to_renumber());
        let renumber = |ids: &mut [Id]| ids.iter_mut().for_each(|id| *id = collection.renumber(*id));
        for planes in self.layered.items.get_mut(layered.clone()).unwrap_or_default() {
            renumber(planes);
        }
        for Branch { children, memo } in self.branches.items.get_mut(branches.clone()).unwrap_or_default() {
            renumber(children);
            *memo = if collection.marks(memo.result).has(memo.result.index()) {
                memo.with_result(memo.step(), collection.renumber(memo.result))
                    .with_credit(memo.credit().saturating_sub(1))
            } else {
                memo.without_result()
            };
        }
        !branches.is_empty() || !layered.is_empty()
    }

    fn finish(&mut self, collection: &Collection) {
        for id in self.roots.values_mut().map(|tree| &mut tree.id).chain(&mut self.pinned) {
            *id = collection.renumber(*id);
        }
        for (pool, marks) in self.pools().into_iter().zip(&collection.marks) {
            // Where results are kept, the pools will soon be as full as they were.
            pool.truncate(marks.rank(marks.len), collection.keep == Keep::Results);
        }
    }

    /// Forgets the results with these tags in a slice of the branches, from `first`. Gives where to go on,
    /// if at all.
    pub fn forget_results(&mut self, first: usize, tags: Range<u16>) -> Option<usize> {
        let end = self.branches.len().min(first + 8 * SLICE);
        for branch in self.branches.items.get_mut(first..end).unwrap_or_default() {
            if tags.contains(&branch.memo.step()) {
                branch.memo = branch.memo.without_result();
            }
        }
        (end < self.branches.len()).then_some(end)
    }

    /// Changes whenever ids move.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }
}
