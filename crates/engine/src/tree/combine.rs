//! Laying one tree over another.

use super::{Bitmap, EditProgress, Fault, Id, LEAF_LEVEL, Leaf, Level, Nodes, Tree, try_four};

/// How a pattern on top changes the one below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// The top's live cells replace those below.
    Or,
    /// Cells that live in both die, and the others stay as they are.
    Xor,
    /// Only the cells under the top's live cells stay.
    Mask,
    /// The cells under the top's live cells die.
    Erase,
}

impl Nodes {
    pub fn combine(
        &mut self,
        below: Tree,
        top: Tree,
        blend: Blend,
        progress: &mut EditProgress,
    ) -> Result<Tree, Fault> {
        let level = below.level.max(top.level);
        let (below, top) = (self.expand(below, level)?.id, self.expand(top, level)?.id);
        let id = Combination { nodes: self, blend, progress }.of(below, top, level)?;
        Ok(Tree { id, level })
    }
}

struct Combination<'a> {
    nodes: &'a mut Nodes,
    blend: Blend,
    progress: &'a mut EditProgress,
}

impl Combination<'_> {
    fn of(&mut self, below: Id, top: Id, level: Level) -> Result<Id, Fault> {
        let keep_if = |keep: bool, id: Id| Ok(if keep { id } else { Id::EMPTY });
        let key = [below.0, top.0, 0, 0];
        if top.is_empty() {
            return keep_if(self.blend != Blend::Mask, below);
        } else if below.is_empty() {
            return keep_if(matches!(self.blend, Blend::Or | Blend::Xor), top);
        } else if below == top {
            return keep_if(matches!(self.blend, Blend::Or | Blend::Mask), top);
        } else if level == LEAF_LEVEL {
            return self.of_leaves(below, top);
        } else if let Some(id) = self.progress.get(&key) {
            return Ok(id);
        }
        let (lower, upper) = (self.nodes.children(below), self.nodes.children(top));
        let children = try_four(|quadrant| self.of(lower[quadrant], upper[quadrant], level - 1))?;
        let id = self.nodes.join(children)?;
        self.progress.insert(key, id)
    }

    #[inline(never)]
    fn of_leaves(&mut self, below: Id, top: Id) -> Result<Id, Fault> {
        let (below, top) = (self.nodes.leaf(below), self.nodes.leaf(top));
        let covered = top.live();
        let leaf = match self.blend {
            Blend::Or => below.overlaid(&top, covered),
            Blend::Xor => {
                let both = Bitmap::from_rows(|y| below.live().0[y] & covered.0[y]);
                below.overlaid(&top, covered).overlaid(&Leaf::EMPTY, &both)
            }
            Blend::Mask => Leaf::EMPTY.overlaid(&below, covered),
            Blend::Erase => below.overlaid(&Leaf::EMPTY, covered),
        };
        self.nodes.add_leaf(&leaf)
    }
}
