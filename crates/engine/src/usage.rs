//! How much of a store's memory its patterns hold on to.

use ahash::RandomState;
use hashbrown::HashSet;

use super::tree::Bitmap;
use super::{Pattern, Store};

/// About what a node that lists others takes, with its share of the table.
const NODE_BYTES: usize = 32;

impl Store {
    /// The bytes that the last collection could not free.
    #[doc(hidden)]
    pub fn memory_kept(&self) -> usize {
        self.lock().nodes.essential_bytes()
    }

    /// Whether those of some patterns that are in this store take more than `bytes` together. The time
    /// taken is in proportion to `bytes` at most.
    #[doc(hidden)]
    pub fn uses_more_than<'a>(&self, bytes: usize, patterns: impl Iterator<Item = &'a Pattern>) -> bool {
        let patterns: Vec<_> = patterns.filter(|pattern| pattern.store().is(self)).collect();
        let nodes = &self.lock().nodes;
        let mut pending: Vec<_> = patterns.iter().map(|pattern| pattern.tree(nodes).id).collect();
        let mut seen = HashSet::with_hasher(RandomState::new());
        let mut total = 0;
        while total <= bytes
            && let Some(id) = pending.pop()
        {
            if id.is_empty() || !seen.insert(id) {
                continue;
            } else if id.is_bitmap() {
                total += size_of::<Bitmap>();
            } else {
                total += NODE_BYTES;
                nodes.parts(id, |part| pending.push(part));
            }
        }
        total > bytes
    }
}
