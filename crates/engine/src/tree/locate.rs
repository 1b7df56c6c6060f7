//! Finding the nodes at a position, which may be any distance away.

use std::array;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{BLOCK_LEVEL, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, Level, Nodes, Tree, corner_of, node_of, side};
use crate::life::{Coord, Count, Point, State};

/// Four neighbouring nodes.
pub struct Quad {
    pub ids: [Id; 4],
    /// The level of each.
    pub level: Level,
    /// The top-left cell of the first, in tree coordinates.
    pub corner: Point,
}

/// A position measured from a root's top-left corner. Its bits spell the way down.
pub struct Path {
    pub x: Count,
    pub y: Count,
}

impl Path {
    /// The way to a position in a root of the level, if it is inside.
    pub fn to(point: &Point, root: Level) -> Option<Self> {
        let half = side(root - 1);
        let inside = |at: &Coord| Count::try_from(at + &half).ok().filter(|at| at.bit_len() <= root as usize);
        Some(Self { x: inside(&point.x)?, y: inside(&point.y)? })
    }

    /// Which child to take from a node of the level.
    pub fn quadrant(&self, level: Level) -> usize {
        let bit = level as usize - 1;
        2 * usize::from(self.y.bit(bit)) + usize::from(self.x.bit(bit))
    }

    /// The position within its leaf.
    pub fn in_leaf(&self) -> (usize, usize) {
        (&self.x % LEAF_SIDE, &self.y % LEAF_SIDE)
    }
}

/// The level of a root that holds the position.
pub fn level_for(point: &Point) -> Level {
    let bits = (&point.x).unsigned_abs().bit_len().max((&point.y).unsigned_abs().bit_len());
    Level::try_from(bits + 1).unwrap_or(Level::MAX / 2).max(BLOCK_LEVEL)
}

impl Nodes {
    fn descend(&self, tree: Tree, path: &Path, level: Level) -> Id {
        (level + 1..=tree.level).rev().fold(tree.id, |id, level| self.children(id)[path.quadrant(level)])
    }

    pub fn cell(&self, tree: Tree, point: &Point) -> State {
        let Some(path) = Path::to(point, tree.level) else { return State::DEAD };
        let (x, y) = path.in_leaf();
        let planes = self.planes(self.descend(tree, &path, LEAF_LEVEL));
        Leaf::state_of(planes.iter().map(|&plane| self.bitmap(plane).0[y] >> x & 1 == 1))
    }

    /// Nodes of at most the level that hold every live cell of the square with that level's side
    /// and the given top-left cell.
    pub fn covering(&self, tree: Tree, corner: &Point, level: Level) -> Quad {
        if level >= tree.level - 1 {
            let level = tree.level - 1;
            let corner = corner_of(&Point::new(-1, -1), level);
            return Quad { ids: self.children(tree.id), level, corner };
        }
        let first = node_of(corner, level);
        let ids = array::from_fn(|quadrant| {
            let corner = corner_of(&(&first + &Point::new(quadrant % 2, quadrant / 2)), level);
            Path::to(&corner, tree.level).map_or(Id::EMPTY, |path| self.descend(tree, &path, level))
        });
        Quad { ids, level, corner: corner_of(&first, level) }
    }
}
