//! Trees with few cells in each leaf.
//!
//! Under a rule table, a 64×64 block seldom repeats and is slow to step. So HashLife runs on a *spread* tree, whose
//! leaves are plain bitmaps that hold a small square of cells, a byte each. It is [`SPREAD_LEVELS`] deeper than the
//! board's own tree, and nothing else ever reads it.

use super::{
    BLOCK_LEVEL, Bitmap, EditProgress, Fault, Id, LEAF_LEVEL, LEAF_SIDE, Leaf, LeafBytes, Level, Nodes, Tree,
    try_four,
};

pub const SPREAD_LEVELS: Level = 3;
/// The side of the square in a leaf of a spread tree.
pub const SPREAD_SIDE: usize = LEAF_SIDE >> SPREAD_LEVELS;

/// The rows of such a square, each with its first cell in its lowest byte. They come first in the bitmap.
type SpreadRows = [u32; SPREAD_SIDE];

impl Bitmap {
    #[inline(always)]
    pub fn spread_rows(&self) -> SpreadRows {
        std::array::from_fn(|y| self.0[y])
    }

    #[inline(always)]
    pub fn from_spread_rows(rows: SpreadRows) -> Self {
        let mut bitmap = Self::EMPTY;
        bitmap.0[..SPREAD_SIDE].copy_from_slice(&rows);
        bitmap
    }
}

/// One board as both kinds of tree.
#[derive(Clone, Copy)]
pub struct TreePair {
    pub own: Tree,
    pub spread: Tree,
}

impl Nodes {
    /// Spreads a tree, or turns a spread one back. What it shares with a `known` board costs nothing.
    pub fn respread(
        &mut self,
        tree: Tree,
        spreads: bool,
        known: TreePair,
        progress: &mut EditProgress,
    ) -> Result<Tree, Fault> {
        let [from, to] = if spreads { [0, SPREAD_LEVELS] } else { [SPREAD_LEVELS, 0] };
        let level =
            (tree.level - from).max(known.own.level).max(known.spread.level - SPREAD_LEVELS).max(BLOCK_LEVEL);
        let own = self.expand(known.own, level)?.id;
        let spread = self.expand(known.spread, level + SPREAD_LEVELS)?.id;
        let root = self.expand(tree, level + from)?.id;
        let known = if spreads { [own, spread] } else { [spread, own] };
        let id = Respread { nodes: self, spreads, progress }.of(root, level, known)?;
        Ok(Tree { id, level: level + to })
    }
}

struct Respread<'a> {
    nodes: &'a mut Nodes,
    spreads: bool,
    progress: &'a mut EditProgress,
}

impl Respread<'_> {
    /// `level` is that in the board's own tree. `known` is another node at this place, and what that becomes.
    fn of(&mut self, id: Id, level: Level, known: [Id; 2]) -> Result<Id, Fault> {
        if id.is_empty() {
            return Ok(id);
        } else if id == known[0] {
            return Ok(known[1]);
        }
        let key = [id.0, 0, 0, 0];
        if let Some(new) = self.progress.get(&key) {
            return Ok(new);
        }
        let new = if level == LEAF_LEVEL {
            self.of_leaf(id)?
        } else {
            let [children, from, to] = [id, known[0], known[1]].map(|id| self.nodes.children(id));
            let children = try_four(|at| self.of(children[at], level - 1, [from[at], to[at]]))?;
            self.nodes.join(children)?
        };
        self.progress.insert(key, new)
    }

    #[inline(never)]
    fn of_leaf(&mut self, id: Id) -> Result<Id, Fault> {
        if self.spreads {
            return self.split(&self.nodes.leaf_bytes(id), [0, 0], LEAF_SIDE);
        }
        let mut bytes = LeafBytes::default();
        self.collect(id, &mut bytes, [0, 0], LEAF_SIDE);
        self.nodes.add_leaf(&Leaf::from_bytes(&bytes))
    }

    fn split(&mut self, bytes: &LeafBytes, [x, y]: [usize; 2], side: usize) -> Result<Id, Fault> {
        if side == SPREAD_SIDE {
            self.nodes.reserve()?;
            let rows =
                std::array::from_fn(|row| u32::from_le_bytes(bytes[y + row].as_chunks().0[x / SPREAD_SIDE]));
            return Ok(self.nodes.intern_bitmap(&Bitmap::from_spread_rows(rows)));
        }
        let half = side / 2;
        let children = try_four(|at| self.split(bytes, [x + at % 2 * half, y + at / 2 * half], half))?;
        self.nodes.join(children)
    }

    fn collect(&self, id: Id, bytes: &mut LeafBytes, [x, y]: [usize; 2], side: usize) {
        if side == SPREAD_SIDE {
            for (row, cells) in self.nodes.bitmap(id).spread_rows().into_iter().enumerate() {
                bytes[y + row].as_chunks_mut().0[x / SPREAD_SIDE] = cells.to_le_bytes();
            }
            return;
        }
        let half = side / 2;
        for (at, child) in
            self.nodes.children(id).into_iter().enumerate().filter(|(_, child)| !child.is_empty())
        {
            self.collect(child, bytes, [x + at % 2 * half, y + at / 2 * half], half);
        }
    }
}
