//! Filling the inside or the outside of a rectangle, visiting only the nodes along its edges.

use ahash::RandomState;
use dashu_int::ops::BitTest;
use hashbrown::HashMap;

use super::locate::{Path, level_for};
use super::{Bitmap, Fault, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Nodes, Tree, try_four};
use crate::life::{Count, Point, Rect, State};

/// What to do to which side of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    FillInside(State),
    ClearOutside,
}

impl Nodes {
    /// Changes one side of a rectangle that is given in tree coordinates.
    pub fn fill(&mut self, tree: Tree, area: &Rect, side: Side) -> Result<Tree, Fault> {
        if area.width.is_zero() || area.height.is_zero() {
            return Ok(if side == Side::ClearOutside { Tree::EMPTY } else { tree });
        }
        let last = &area.end() - &Point::new(1, 1);
        let tree = self.expand(tree, level_for(&area.corner).max(level_for(&last)))?;
        let path = |point: &Point| Path::to(point, tree.level).ok_or(Fault::TooDeep);
        let (first, last) = (path(&area.corner)?, path(&last)?);
        let mut fill = Fill { nodes: self, first, last, side, memo: HashMap::default() };
        let all = Edges { first: true, last: true };
        Ok(Tree { id: fill.of(tree.id, tree.level, [all; 2])?, ..tree })
    }
}

/// Which ends of the rectangle, along one axis, lie within a node that it overlaps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Edges {
    first: bool,
    last: bool,
}

impl Edges {
    const NONE: Self = Self { first: false, last: false };

    /// The edges within the near or far half of a node, unless that half is outside.
    fn within(self, far: bool, level: Level, first: &Count, last: &Count) -> Option<Self> {
        let (first, last) = (first.bit(level as usize - 1), last.bit(level as usize - 1));
        let outside = if far { self.last && !last } else { self.first && first };
        (!outside).then_some(Self { first: self.first && first == far, last: self.last && last == far })
    }

    /// The rows or columns of a leaf that are inside.
    fn mask(self, first: usize, last: usize) -> u32 {
        (if self.first { !0 << first } else { !0 })
            & (if self.last { !0 >> (LEAF_SIDE - 1 - last) } else { !0 })
    }
}

struct Fill<'a> {
    nodes: &'a mut Nodes,
    first: Path,
    last: Path,
    side: Side,
    memo: HashMap<(Id, Level, [Edges; 2]), Id, RandomState>,
}

impl Fill<'_> {
    fn of(&mut self, id: Id, level: Level, edges: [Edges; 2]) -> Result<Id, Fault> {
        let inside = edges == [Edges::NONE; 2];
        let id = match self.side {
            Side::ClearOutside if inside || id.is_empty() => return Ok(id),
            Side::FillInside(State::DEAD) if inside || id.is_empty() => return Ok(Id::EMPTY),
            Side::FillInside(_) if inside => Id::EMPTY,
            _ => id,
        };
        if let Some(&new) = self.memo.get(&(id, level, edges)) {
            return Ok(new);
        }
        let new = if level == LEAF_LEVEL {
            self.of_leaf(id, edges)?
        } else {
            let children = self.nodes.children(id);
            let children = try_four(|quadrant| {
                let across = edges[0].within(quadrant % 2 == 1, level, &self.first.x, &self.last.x);
                let down = edges[1].within(quadrant / 2 == 1, level, &self.first.y, &self.last.y);
                match (across, down) {
                    (Some(across), Some(down)) => self.of(children[quadrant], level - 1, [across, down]),
                    _ if self.side == Side::ClearOutside => Ok(Id::EMPTY),
                    _ => Ok(children[quadrant]),
                }
            })?;
            self.nodes.join(children)?
        };
        self.memo.insert((id, level, edges), new);
        Ok(new)
    }

    #[inline(never)]
    fn of_leaf(&mut self, id: Id, [across, down]: [Edges; 2]) -> Result<Id, Fault> {
        let ((left, top), (right, bottom)) = (self.first.in_leaf(), self.last.in_leaf());
        let (columns, rows) = (across.mask(left, right), down.mask(top, bottom));
        let inside = Bitmap::from_rows(|y| if rows >> y & 1 == 1 { columns } else { 0 });
        let mut leaf = self.nodes.leaf(id);
        match self.side {
            Side::ClearOutside => leaf = Leaf::EMPTY.overlaid(&leaf, &inside),
            Side::FillInside(state) => (0..LEAF_SIDE).for_each(|y| leaf.paint(inside.0[y], y, state)),
        }
        self.nodes.add_leaf(&leaf)
    }
}
