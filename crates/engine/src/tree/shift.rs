//! Moving a whole tree by any offset, each distinct group of four nodes once.

use super::locate::{Path, level_for};
use super::{EditProgress, Fault, Id, LEAF_LEVEL, Level, Nodes, Tree, grid_of, quad_at, side, try_four};
use crate::life::Point;

impl Nodes {
    pub fn translate(&mut self, tree: Tree, by: &Point, progress: &mut EditProgress) -> Result<Tree, Fault> {
        if tree.id.is_empty() || *by == Point::default() {
            return Ok(tree);
        }
        // The result is a window on a root of twice its side.
        let level = tree.level.max(level_for(by)) + 1;
        let source = self.expand(tree, level + 1)?;
        let half = side(level - 1);
        let corner = Point::new(-&half - &by.x, -&half - &by.y);
        let offset = Path::to(&corner, level + 1).ok_or(Fault::TooDeep)?;
        let aligned = (&offset.x | &offset.y).trailing_zeros().unwrap_or(usize::MAX);
        let quad = self.children(source.id);
        let id = Window { nodes: self, offset, aligned, progress }.of(quad, level)?;
        Ok(Tree { id, level })
    }
}

/// Cuts a node out of four others, at an offset that the low bits of `offset` give.
struct Window<'a> {
    nodes: &'a mut Nodes,
    offset: Path,
    /// Up to this level the offset is zero.
    aligned: usize,
    progress: &'a mut EditProgress,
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
        let key = quad.map(|id| id.0);
        if let Some(id) = self.progress.get(&key) {
            return Ok(id);
        }
        let grid = grid_of(quad, |id| self.nodes.children(id));
        let first = self.offset.quadrant(level);
        let children =
            try_four(|i| self.of(quad_at(&grid, first % 2 + i % 2, first / 2 + i / 2), level - 1))?;
        let id = self.nodes.join(children)?;
        self.progress.insert(key, id)
    }
}
