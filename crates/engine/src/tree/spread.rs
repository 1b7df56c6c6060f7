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
/// The side of the square in a leaf of a spread tree. Its rows come first in the bitmap's bytes.
pub const SPREAD_SIDE: usize = LEAF_SIDE >> SPREAD_LEVELS;

impl Bitmap {
    /// A row of cells, if this is a leaf of a spread tree.
    #[inline(always)]
    pub fn spread_row(&self, y: usize) -> &[u8] {
        &bytemuck::bytes_of(self)[y * SPREAD_SIDE..][..SPREAD_SIDE]
    }

    /// The leaf of a spread tree whose rows start so.
    #[inline(always)]
    pub fn from_spread_rows<'a>(row: impl Fn(usize) -> &'a [u8]) -> Self {
        let mut bitmap = Self::EMPTY;
        for y in 0..SPREAD_SIDE {
            bytemuck::bytes_of_mut(&mut bitmap)[y * SPREAD_SIDE..][..SPREAD_SIDE]
                .copy_from_slice(&row(y)[..SPREAD_SIDE]);
        }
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
            return Ok(self.nodes.intern_bitmap(&Bitmap::from_spread_rows(|row| &bytes[y + row][x..])));
        }
        let half = side / 2;
        let children = try_four(|at| self.split(bytes, [x + at % 2 * half, y + at / 2 * half], half))?;
        self.nodes.join(children)
    }

    fn collect(&self, id: Id, bytes: &mut LeafBytes, [x, y]: [usize; 2], side: usize) {
        if side == SPREAD_SIDE {
            for row in 0..side {
                bytes[y + row][x..x + side].copy_from_slice(self.nodes.bitmap(id).spread_row(row));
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
