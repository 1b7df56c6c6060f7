//! The nodes of a store, the roots among them, and reading both.
//!
//! Reading works at any time, even in the middle of a collection. Nodes are made in
//! [`make`](super::make), within what [`budget`](super::budget) allows.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use slotmap::SlotMap;

use super::MAX_LEVEL;
use super::branch::Branch;
use super::marks::Collection;
use super::pool::Pool;
use super::stack::{SHALLOW, with_stack_for};
use super::{BLOCK_LEVEL, Bitmap, Id, Layers, Leaf, Level, Tree, depth_of};
use crate::life::State;

slotmap::new_key_type! {
    /// A tree that garbage collection keeps.
    pub struct RootKey;
}

/// Why a tree could not be built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// There is no room within the budget until garbage is collected.
    Full,
    /// It would be deeper than [`MAX_LEVEL`].
    TooDeep,
    /// It needs more stack than the work was given.
    NeedsStack,
    /// Its time is up, and it can go on later.
    Paused,
}

pub struct Nodes {
    pub(super) branches: Pool<Branch>,
    pub(super) layered: Pool<Layers>,
    pub(super) bitmaps: Pool<Bitmap>,
    pub(super) roots: SlotMap<RootKey, Tree>,
    /// Nodes that a paused HashLife step needs again, with their results.
    pub pinned: Vec<Id>,
    pub(super) collection: Option<Collection>,
    /// Changes whenever ids move.
    pub(super) epoch: u64,
    /// What the roots and pins took up at the last collection.
    pub(super) essential_bytes: usize,
    /// No root has ever had a higher level.
    highest_level: Level,
    /// The highest level that the edit under way has the stack for.
    pub(super) depth: Level,
    pub(super) budget: usize,
    /// The part of the budget that is spent outside the store.
    pub(super) leased: Arc<AtomicUsize>,
}

impl Nodes {
    pub fn new(budget: usize, leased: Arc<AtomicUsize>) -> Self {
        Self {
            branches: Pool::new(),
            layered: Pool::new(),
            bitmaps: Pool::new(),
            roots: SlotMap::with_key(),
            pinned: Vec::new(),
            collection: None,
            epoch: 0,
            essential_bytes: 0,
            highest_level: 0,
            depth: SHALLOW,
            budget,
            leased,
        }
    }

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        if id.is_empty() {
            return [Id::EMPTY; 4];
        }
        self.forwarded(id, self.branches.items[id.index()].children)
    }

    /// The bitmap of each plane of a leaf.
    #[inline(always)]
    pub fn planes(&self, leaf: Id) -> Layers {
        if leaf.is_layered() {
            self.forwarded(leaf, self.layered.items[leaf.index()])
        } else {
            leaf.as_only_plane()
        }
    }

    /// One plane of a leaf, or the whole of a leaf without colours.
    #[inline(always)]
    pub fn bitmap(&self, id: Id) -> &Bitmap {
        self.bitmaps.items.get(id.index()).unwrap_or(&Bitmap::EMPTY)
    }

    /// The live cells of a leaf.
    #[inline(always)]
    pub fn live(&self, leaf: Id) -> &Bitmap {
        self.bitmap(self.planes(leaf)[0])
    }

    /// The state of all a leaf's live cells, if they have one. Each plane is then them or blank.
    #[inline(always)]
    pub fn only_state(&self, leaf: Id) -> Option<State> {
        if !leaf.is_layered() {
            return Some(State::ALIVE);
        }
        let planes = self.planes(leaf);
        let uniform = planes.iter().all(|&plane| plane == planes[0] || plane.is_empty());
        uniform.then(|| Leaf::state_of(planes.iter().map(|plane| !plane.is_empty())))
    }

    pub fn leaf(&self, id: Id) -> Leaf {
        let planes = self.planes(id);
        Leaf::from_planes(depth_of(&planes), |plane| *self.bitmap(planes[plane]))
    }

    /// What a branch or a layered leaf is made of.
    #[inline(always)]
    pub fn parts(&self, id: Id, mut each: impl FnMut(Id)) {
        if id.is_layered() {
            self.planes(id).into_iter().filter(|plane| !plane.is_empty()).for_each(each);
        } else {
            self.children(id).into_iter().for_each(&mut each);
        }
    }

    /// Starts loading a node of any kind.
    #[inline(always)]
    pub fn prefetch(&self, id: Id, level: Level) {
        if level < BLOCK_LEVEL {
            self.bitmaps.items.prefetch(id.index());
        } else {
            self.branches.items.prefetch(id.index());
        }
    }

    /// The cache for a branch's shade.
    pub fn shade(&mut self, id: Id) -> &mut u16 {
        &mut self.branches.items[id.index()].memo.shade
    }

    pub fn add_root(&mut self, tree: Tree) -> RootKey {
        self.highest_level = self.highest_level.max(tree.level);
        self.roots.insert(tree)
    }

    /// A level that no tree of this store is above.
    pub fn highest_level(&self) -> Level {
        self.highest_level
    }

    /// Runs an edit with the stack for trees of a level. It fails with [`Fault::NeedsStack`] if it makes a higher one.
    pub fn edit_up_to<T: Send>(&mut self, level: Level, edit: impl FnOnce(&mut Self) -> T + Send) -> T {
        self.depth = if level <= SHALLOW { SHALLOW } else { MAX_LEVEL };
        with_stack_for(level, || edit(self))
    }

    pub fn remove_root(&mut self, key: RootKey) {
        self.roots.remove(key);
    }

    pub fn root(&self, key: RootKey) -> Tree {
        let tree = self.roots[key];
        Tree { id: self.collection.as_ref().map_or(tree.id, |collection| collection.locate(tree.id)), ..tree }
    }
}
