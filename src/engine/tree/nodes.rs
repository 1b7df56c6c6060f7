//! The node store: making and reading nodes, roots, and the budget.

use std::array;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use slotmap::SlotMap;

use super::collect::Collection;
use super::memo::Memo;
use super::pool::{Item, Pool, Storage};
use super::stack::SHALLOW;
use super::{
    BLOCK_LEVEL, Bitmap, Id, Kind, Layers, Leaf, Level, MAX_LEVEL, PLANES, Tree, depth_of, grid_of, try_four,
};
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
    /// It needs more stack than the work was given. [`Nodes::depth`] now says so.
    Deeper,
}

/// A node above the leaves, with what is remembered about it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Id; 4],
    pub memo: Memo,
}

impl Item for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        self.children.hash()
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.children.same(&other.children)
    }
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
    pub(super) era: u64,
    /// What the roots and pins took up at the last collection.
    pub(super) essential_bytes: usize,
    /// No tree has a higher level.
    depth: Level,
    budget: usize,
    /// The part of the budget that is spent outside the store.
    leased: Arc<AtomicUsize>,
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
            era: 0,
            essential_bytes: 0,
            depth: SHALLOW,
            budget,
            leased,
        }
    }

    // Reading. All of it works in the middle of a collection.

    #[inline(always)]
    pub fn children(&self, id: Id) -> [Id; 4] {
        if id.is_empty() {
            return [Id::EMPTY; 4];
        }
        self.forwarded(id, self.branches.items[id.index()].children)
    }

    /// The children of four nodes as a 4×4 grid, by row.
    #[inline(always)]
    pub fn grid(&self, quad: [Id; 4]) -> [[Id; 4]; 4] {
        grid_of(quad, |id| self.children(id))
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

    // Making nodes without checking for room: only a few after `has_room`, in a tidy store.

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.branches.has_room() & self.layered.has_room() & self.bitmaps.has_room()
    }

    #[inline(always)]
    pub fn intern_bitmap(&mut self, bitmap: &Bitmap) -> Id {
        if bitmap.is_empty() {
            return Id::EMPTY;
        }
        Id::new(Kind::Bitmap, self.bitmaps.intern(bitmap, bitmap.hash()))
    }

    /// The leaf with these bitmaps as its planes.
    pub fn intern_planes(&mut self, planes: Layers) -> Id {
        if planes[1..].iter().all(|plane| plane.is_empty()) {
            return planes[0];
        }
        Id::new(Kind::Layered, self.layered.intern(&planes, planes.hash()))
    }

    /// The leaves whose live cells are these bitmaps, all in one state. The cache misses overlap.
    pub fn intern_uniform(&mut self, bitmaps: &[Bitmap; 4], state: State) -> [Id; 4] {
        let hashes = [bitmaps[0].hash(), bitmaps[1].hash(), bitmaps[2].hash(), bitmaps[3].hash()];
        hashes.iter().for_each(|&hash| self.bitmaps.prefetch_slot(hash));
        let (set, mut leaves) = (Leaf::planes_of(state), [[Id::EMPTY; PLANES]; 4]);
        for ((leaf, bitmap), hash) in leaves.iter_mut().zip(bitmaps).zip(hashes) {
            if !bitmap.is_empty() {
                let live = Id::new(Kind::Bitmap, self.bitmaps.intern(bitmap, hash));
                *leaf = set.map(|set| if set { live } else { Id::EMPTY });
                self.layered.prefetch_slot(leaf.hash());
            }
        }
        leaves.map(|planes| self.intern_planes(planes))
    }

    pub fn intern_leaf(&mut self, leaf: &Leaf) -> Id {
        let mut planes = [Id::EMPTY; PLANES];
        for (id, bitmap) in planes.iter_mut().zip(leaf.planes()) {
            *id = self.intern_bitmap(bitmap);
        }
        self.intern_planes(planes)
    }

    // Making nodes, growing within the budget as needed.

    #[inline]
    pub fn reserve(&mut self) -> Result<(), Fault> {
        if !self.has_room() {
            let grown = self.grow();
            while self.tidy() {}
            grown?;
        }
        Ok(())
    }

    pub fn join(&mut self, children: [Id; 4]) -> Result<Id, Fault> {
        self.reserve()?;
        if children.is_blank() {
            return Ok(Id::EMPTY);
        }
        let branch = Branch { children, memo: bytemuck::Zeroable::zeroed() };
        Ok(Id::new(Kind::Branch, self.branches.intern(&branch, branch.hash())))
    }

    pub fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Fault> {
        self.reserve()?;
        Ok(self.intern_leaf(leaf))
    }

    /// The same cells under a root of at least the given level.
    pub fn expand(&mut self, tree: Tree, level: Level) -> Result<Tree, Fault> {
        if level > MAX_LEVEL {
            return Err(Fault::TooDeep);
        }
        if level > self.depth {
            self.depth = MAX_LEVEL;
            return Err(Fault::Deeper);
        }
        if level <= tree.level {
            return Ok(tree);
        }
        let mut quad = self.children(tree.id);
        for _ in tree.level..level {
            quad = try_four(|quadrant| {
                let mut children = [Id::EMPTY; 4];
                children[3 - quadrant] = quad[quadrant];
                self.join(children)
            })?;
        }
        Ok(Tree { id: self.join(quad)?, level })
    }

    /// The same cells under the smallest root, so that equal boards are equal trees.
    pub fn shrink(&mut self, tree: Tree) -> Result<Tree, Fault> {
        let (mut quad, mut level) = (self.children(tree.id), tree.level);
        while level > BLOCK_LEVEL {
            let children = quad.map(|id| self.children(id));
            if (0..16).any(|i| i % 4 != 3 - i / 4 && !children[i / 4][i % 4].is_empty()) {
                break;
            }
            (quad, level) = (array::from_fn(|quadrant| children[quadrant][3 - quadrant]), level - 1);
        }
        Ok(Tree { id: self.join(quad)?, level })
    }

    // Roots.

    pub fn add_root(&mut self, tree: Tree) -> RootKey {
        self.depth = self.depth.max(tree.level);
        self.roots.insert(tree)
    }

    /// The level that work on this store must have the stack for.
    pub fn depth(&self) -> Level {
        self.depth
    }

    pub fn remove_root(&mut self, key: RootKey) {
        self.roots.remove(key);
    }

    pub fn root(&self, key: RootKey) -> Tree {
        let tree = self.roots[key];
        Tree { id: self.collection.as_ref().map_or(tree.id, |collection| collection.locate(tree.id)), ..tree }
    }

    // Memory.

    pub(super) fn pools(&mut self) -> [&mut dyn Storage; 3] {
        [&mut self.branches, &mut self.layered, &mut self.bitmaps]
    }

    /// How many distinct bitmaps all the trees have, with those not yet collected.
    pub fn bitmap_count(&self) -> usize {
        self.bitmaps.len()
    }

    pub fn bytes(&self) -> usize {
        self.branches.bytes() + self.layered.bytes() + self.bitmaps.bytes()
    }

    /// The part of the budget that nodes may use.
    pub fn allowance(&self) -> usize {
        self.budget.saturating_sub(self.leased.load(Ordering::Relaxed))
    }

    /// Makes room in every pool. The store must be tidied afterwards.
    pub fn grow(&mut self) -> Result<(), Fault> {
        for pool in 0..3 {
            let spare = self.allowance().saturating_sub(self.bytes());
            // Memory that the system refuses is as absent as memory past the budget.
            if !self.pools()[pool].grow(spare).unwrap_or(false) {
                return Err(Fault::Full);
            }
        }
        Ok(())
    }

    /// Does about a millisecond of any collection or indexing under way. False once there is none.
    pub fn tidy(&mut self) -> bool {
        self.tidy_with(NonZeroUsize::MIN)
    }

    /// As [`Nodes::tidy`], sharing out what it can.
    pub fn tidy_with(&mut self, threads: NonZeroUsize) -> bool {
        self.collect_some() || self.pools().into_iter().any(|pool| pool.index(threads))
    }
}
