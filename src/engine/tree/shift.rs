//! Moving, turning and recolouring whole trees, each distinct node once.

use std::array;

use ahash::RandomState;
use hashbrown::HashMap;

use super::locate::{Path, level_for};
use super::{Bitmap, Fault, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Nodes, Tree, quad_at, side, try_four};
use crate::life::{Point, State, Transform};

impl Nodes {
    pub fn translate(&mut self, tree: Tree, by: &Point) -> Result<Tree, Fault> {
        if tree.id.is_empty() || *by == Point::default() {
            return Ok(tree);
        }
        // The result is a window on a root of twice its side.
        let level = tree.level.max(level_for(by)) + 1;
        let source = self.expand(tree, level + 1)?;
        let half = side(level - 1);
        let offset =
            Path::to(&Point::new(-&half - &by.x, -&half - &by.y), level + 1).ok_or(Fault::TooDeep)?;
        let aligned = (&offset.x | &offset.y).trailing_zeros().unwrap_or(usize::MAX);
        let quad = self.children(source.id);
        let id = Window { nodes: self, offset, aligned, memo: HashMap::default() }.of(quad, level)?;
        Ok(Tree { id, level })
    }

    /// Applies a symmetry about the middle of the tree, which is a corner of four cells.
    pub fn transform(&mut self, tree: Tree, transform: Transform) -> Result<Tree, Fault> {
        let (swap, flip_x, flip_y) = transform.parts();
        let order = array::from_fn(|quadrant| {
            let (x, y) = ((quadrant % 2) ^ usize::from(flip_x), (quadrant / 2) ^ usize::from(flip_y));
            if swap { 2 * x + y } else { 2 * y + x }
        });
        let turn = |bitmap: Bitmap| {
            let bitmap = if swap && !bitmap.is_empty() { bitmap.transposed() } else { bitmap };
            Bitmap::from_rows(|y| {
                let row = bitmap.0[if flip_y { LEAF_SIDE - 1 - y } else { y }];
                if flip_x { row.reverse_bits() } else { row }
            })
        };
        self.rewrite(tree, order, &|leaf| {
            Leaf::from_planes(leaf.planes().len(), |plane| turn(leaf.planes()[plane]))
        })
    }

    /// Replaces each state from 1 by the one at its place in `map`, which has all that occur.
    pub fn recolor(&mut self, tree: Tree, map: &[State]) -> Result<Tree, Fault> {
        self.rewrite(tree, [0, 1, 2, 3], &|leaf| {
            let mut new = Leaf::EMPTY;
            leaf.for_each_state(&mut |state, cells| {
                (0..LEAF_SIDE).for_each(|y| new.paint(cells.0[y], y, map[usize::from(state.number()) - 1]));
            });
            new
        })
    }

    fn rewrite(
        &mut self,
        tree: Tree,
        order: [usize; 4],
        leaf: &dyn Fn(&Leaf) -> Leaf,
    ) -> Result<Tree, Fault> {
        let id = Rewrite { nodes: self, order, leaf, memo: HashMap::default() }.of(tree.id, tree.level)?;
        Ok(Tree { id, ..tree })
    }
}

/// Cuts a node out of four others, at an offset that the low bits of `offset` give.
struct Window<'a> {
    nodes: &'a mut Nodes,
    offset: Path,
    /// Up to this level the offset is zero.
    aligned: usize,
    memo: HashMap<[Id; 4], Id, RandomState>,
}

impl Window<'_> {
    fn of(&mut self, quad: [Id; 4], level: Level) -> Result<Id, Fault> {
        if level as usize <= self.aligned || quad == [Id::EMPTY; 4] {
            return Ok(quad[0]);
        }
        if level == LEAF_LEVEL {
            self.nodes.reserve()?;
            let (x, y) = self.offset.in_leaf();
            return Ok(self.nodes.intern_window(quad, x, y));
        }
        if let Some(&id) = self.memo.get(&quad) {
            return Ok(id);
        }
        let (grid, first) = (self.nodes.grid(quad), self.offset.quadrant(level));
        let children =
            try_four(|i| self.of(quad_at(&grid, first % 2 + i % 2, first / 2 + i / 2), level - 1))?;
        let id = self.nodes.join(children)?;
        self.memo.insert(quad, id);
        Ok(id)
    }
}

impl Nodes {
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
}

/// Rebuilds a tree with every branch's children reordered and every leaf replaced.
struct Rewrite<'a> {
    nodes: &'a mut Nodes,
    order: [usize; 4],
    leaf: &'a dyn Fn(&Leaf) -> Leaf,
    memo: HashMap<Id, Id, RandomState>,
}

impl Rewrite<'_> {
    fn of(&mut self, id: Id, level: Level) -> Result<Id, Fault> {
        if id.is_empty() {
            return Ok(id);
        }
        if let Some(&new) = self.memo.get(&id) {
            return Ok(new);
        }
        let new = if level == LEAF_LEVEL {
            self.of_leaf(id)?
        } else {
            let children = self.nodes.children(id);
            let children = try_four(|quadrant| self.of(children[self.order[quadrant]], level - 1))?;
            self.nodes.join(children)?
        };
        self.memo.insert(id, new);
        Ok(new)
    }

    #[inline(never)]
    fn of_leaf(&mut self, id: Id) -> Result<Id, Fault> {
        self.nodes.add_leaf(&(self.leaf)(&self.nodes.leaf(id)))
    }
}
