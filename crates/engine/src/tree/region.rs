//! Filling the inside or the outside of a rectangle, visiting only the nodes along its edges.

use super::locate::level_for;
use super::outline::{Crossing, Outline};
use super::{EditProgress, Fault, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Nodes, Tree, try_four};
use crate::life::{Rect, State};

/// What to do to which side of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillMode {
    FillInside(State),
    ClearOutside,
}

impl Nodes {
    /// Changes one side of a rectangle that is given in tree coordinates.
    pub fn fill(
        &mut self,
        tree: Tree,
        area: &Rect,
        mode: FillMode,
        progress: &mut EditProgress,
    ) -> Result<Tree, Fault> {
        // Only filling can put cells where the root does not reach.
        let tree = match mode {
            FillMode::FillInside(state) if state.is_alive() => {
                self.expand(tree, level_for(&area.corner).max(level_for(&area.end())))?
            }
            _ => tree,
        };
        let Some(outline) = Outline::within(area, tree.level) else {
            return Ok(if mode == FillMode::ClearOutside { Tree::EMPTY } else { tree });
        };
        let mut fill = Fill { nodes: self, outline, mode, progress };
        Ok(Tree { id: fill.of(tree.id, tree.level, Outline::ROOT)?, ..tree })
    }
}

struct Fill<'a> {
    nodes: &'a mut Nodes,
    outline: Outline,
    mode: FillMode,
    progress: &'a mut EditProgress,
}

impl Fill<'_> {
    fn of(&mut self, id: Id, level: Level, edges: Crossing) -> Result<Id, Fault> {
        let inside = edges == Outline::INSIDE;
        let id = match self.mode {
            FillMode::ClearOutside if inside || id.is_empty() => return Ok(id),
            FillMode::FillInside(State::DEAD) if inside || id.is_empty() => return Ok(Id::EMPTY),
            FillMode::FillInside(_) if inside => Id::EMPTY,
            _ => id,
        };
        let key = [id.0, level, edges[0].number(), edges[1].number()];
        if let Some(new) = self.progress.get(&key) {
            return Ok(new);
        }
        let new = if level == LEAF_LEVEL {
            self.of_leaf(id, edges)?
        } else {
            let children = self.nodes.children(id);
            let children = try_four(|quadrant| match self.outline.child(edges, level, quadrant) {
                Some(edges) => self.of(children[quadrant], level - 1, edges),
                _ if self.mode == FillMode::ClearOutside => Ok(Id::EMPTY),
                _ => Ok(children[quadrant]),
            })?;
            self.nodes.join(children)?
        };
        self.progress.insert(key, new)
    }

    #[inline(never)]
    fn of_leaf(&mut self, id: Id, edges: Crossing) -> Result<Id, Fault> {
        let inside = self.outline.mask(edges);
        let mut leaf = self.nodes.leaf(id);
        match self.mode {
            FillMode::ClearOutside => leaf = Leaf::EMPTY.overlaid(&leaf, &inside),
            FillMode::FillInside(state) => (0..LEAF_SIDE).for_each(|y| leaf.paint(inside.0[y], y, state)),
        }
        self.nodes.add_leaf(&leaf)
    }
}
