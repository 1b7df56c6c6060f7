//! Making nodes on one thread. Each is looked up first, so that equal squares are one node.
//!
//! The store must be tidy. The `intern_` methods do not check for room, so only a few may follow
//! [`Nodes::reserve`]. The others grow the pools themselves, or fail with [`Fault::Full`].

use std::array;

use super::branch::Branch;
use super::pool::Item;
use super::{
    BLOCK_LEVEL, Bitmap, Fault, Id, Interner, Kind, Layers, Leaf, Level, MAX_LEVEL, Nodes, PLANES,
    SharedNodes, Tree, try_four,
};

impl Nodes {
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

    /// Makes many nodes at once, which is quicker because the cache misses overlap. `work` is repeated until it has room.
    pub fn intern_batch(
        &mut self,
        mut work: impl FnMut(&mut Interner<'_>) -> Option<()>,
    ) -> Result<(), Fault> {
        loop {
            self.reserve()?;
            if work(&mut Interner::new(SharedNodes::new(self, 1))).is_some() {
                return Ok(());
            }
        }
    }

    pub fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Fault> {
        self.reserve()?;
        let mut planes = [Id::EMPTY; PLANES];
        for (id, bitmap) in planes.iter_mut().zip(leaf.planes()) {
            *id = self.intern_bitmap(bitmap);
        }
        Ok(self.intern_planes(planes))
    }

    /// The leaf at offset (x, y) in four leaves. There must be room for it.
    #[inline(never)]
    pub fn intern_window(&mut self, leaves: [Id; 4], x: usize, y: usize) -> Id {
        if !leaves.iter().any(|leaf| leaf.is_layered()) {
            let [nw, ne, sw, se] = leaves;
            let quad = [self.bitmap(nw), self.bitmap(ne), self.bitmap(sw), self.bitmap(se)];
            return self.intern_bitmap(&Bitmap::window(quad, x, y));
        }
        let sources = leaves.map(|leaf| self.planes(leaf));
        let planes = array::from_fn(|plane| match sources.map(|planes| planes[plane]) {
            [Id::EMPTY, Id::EMPTY, Id::EMPTY, Id::EMPTY] => Id::EMPTY,
            bitmaps => self.intern_bitmap(&Bitmap::window(bitmaps.map(|id| self.bitmap(id)), x, y)),
        });
        self.intern_planes(planes)
    }

    /// Grows the pools if they have no room.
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

    /// The same cells under a root of at least the given level.
    pub fn expand(&mut self, tree: Tree, level: Level) -> Result<Tree, Fault> {
        if level > MAX_LEVEL {
            return Err(Fault::TooDeep);
        }
        if level > self.depth {
            return Err(Fault::NeedsStack);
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
            quad = array::from_fn(|quadrant| children[quadrant][3 - quadrant]);
            level -= 1;
        }
        Ok(Tree { id: self.join(quad)?, level })
    }
}
