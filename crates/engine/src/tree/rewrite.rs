//! Turning and recolouring a whole tree, each distinct node once.

use std::array;

use super::{Bitmap, EditProgress, Fault, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Nodes, Tree, try_four};
use crate::life::{State, Transform};

impl Nodes {
    /// Applies a symmetry about the middle of the tree, which is a corner of four cells.
    pub fn transform(
        &mut self,
        tree: Tree,
        transform: Transform,
        progress: &mut EditProgress,
    ) -> Result<Tree, Fault> {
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
        let leaf = &|leaf: &Leaf| Leaf::from_planes(leaf.planes().len(), |plane| turn(leaf.planes()[plane]));
        let id = Rewrite { nodes: self, order, leaf, progress }.of(tree.id, tree.level)?;
        Ok(Tree { id, ..tree })
    }

    /// Replaces each state from 1 by the one at its place in `map`, which has all that occur.
    pub fn recolor(&mut self, tree: Tree, map: &[State], progress: &mut EditProgress) -> Result<Tree, Fault> {
        let leaf = &|leaf: &Leaf| {
            let mut new = Leaf::EMPTY;
            leaf.for_each_state(&mut |state, cells| {
                (0..LEAF_SIDE).for_each(|y| new.paint(cells.0[y], y, map[usize::from(state.number()) - 1]));
            });
            new
        };
        let id = Rewrite { nodes: self, order: [0, 1, 2, 3], leaf, progress }.of(tree.id, tree.level)?;
        Ok(Tree { id, ..tree })
    }
}

/// Rebuilds a tree with every branch's children reordered and every leaf replaced.
struct Rewrite<'a> {
    nodes: &'a mut Nodes,
    order: [usize; 4],
    leaf: &'a dyn Fn(&Leaf) -> Leaf,
    progress: &'a mut EditProgress,
}

impl Rewrite<'_> {
    fn of(&mut self, id: Id, level: Level) -> Result<Id, Fault> {
        if id.is_empty() {
            return Ok(id);
        }
        let key = [id.0, 0, 0, 0];
        if let Some(new) = self.progress.get(&key) {
            return Ok(new);
        }
        let new = if level == LEAF_LEVEL {
            self.of_leaf(id)?
        } else {
            let children = self.nodes.children(id);
            let children = try_four(|quadrant| self.of(children[self.order[quadrant]], level - 1))?;
            self.nodes.join(children)?
        };
        self.progress.insert(key, new)
    }

    #[inline(never)]
    fn of_leaf(&mut self, id: Id) -> Result<Id, Fault> {
        self.nodes.add_leaf(&(self.leaf)(&self.nodes.leaf(id)))
    }
}
