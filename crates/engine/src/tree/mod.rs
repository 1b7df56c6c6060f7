//! The hash-consed quadtree.
//!
//! A node of level n is a square 2ⁿ cells a side. Level 5 is a [`Leaf`]; every node above has four
//! children. Equal squares are one node, so comparing [`Id`]s compares cells. Emptiness is
//! [`Id::EMPTY`] at every level, and any other node belongs to exactly one level.
//!
//! A [`Tree`] is centred on the origin of *tree coordinates*, which are the board's with y lowered
//! by one. That is where macrocell files put their roots, so they load and save node for node.
//!
//! Ids move when garbage is collected. One is good only while the store's lock is held and
//! [`Nodes::tidy`] is not called; anything longer-lived is a root.

mod bounds;
mod branch;
mod bucket;
mod budget;
mod collect;
mod combine;
mod digest;
mod edit_progress;
mod graft;
mod interning;
mod leaf;
mod leaf_bytes;
mod locate;
mod make;
mod marks;
mod measure;
mod nodes;
mod outline;
mod packed;
mod pool;
mod region;
mod rewrite;
mod shared;
mod shift;
mod spread;
mod stack;

pub(super) use branch::Memo;
pub use combine::Blend;
pub use digest::Digest;
pub(super) use edit_progress::EditProgress;
pub(super) use leaf::{Bitmap, COLOR_PLANES, LEAF_SIDE, Layers, Leaf, PLANES, depth_of};
pub(super) use leaf_bytes::{LeafBytes, bytes_of_planes};
pub(super) use marks::Keep;
pub(super) use measure::Measures;
pub(super) use nodes::{Fault, Nodes, RootKey};
pub(super) use packed::Packed;
pub(super) use platform::memory::{Arena, prefetch};
pub(super) use region::FillMode;
pub(super) use shared::{Interner, SharedNodes};
pub(super) use spread::{SPREAD_LEVELS, SPREAD_SIDE, TreePair};
pub(super) use stack::with_stack_for;

use crate::life::{Coord, Point};

/// The base-2 logarithm of a node's side.
pub(super) type Level = u32;

/// The level of a leaf.
pub(super) const LEAF_LEVEL: Level = 5;
/// The level of a node made of four leaves: what the kernels step, and the smallest root.
pub(super) const BLOCK_LEVEL: Level = LEAF_LEVEL + 1;
/// The highest level of any node. It bounds the depth of every recursion over a tree.
pub(super) const MAX_LEVEL: Level = 4096;

/// A node: two bits of [`Kind`] and an index into that kind's pool.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub(super) struct Id(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Four children.
    Branch,
    /// A leaf with a state above 1: a bitmap for each plane.
    Layered,
    /// Any other leaf, or one plane of a layered one.
    Bitmap,
}

impl Id {
    pub const EMPTY: Self = Self(0);
    const INDEX_BITS: u32 = 30;

    fn new(kind: Kind, index: u32) -> Self {
        Self((kind as u32) << Self::INDEX_BITS | index)
    }

    fn kind(self) -> Kind {
        match self.0 >> Self::INDEX_BITS {
            0 => Kind::Branch,
            1 => Kind::Layered,
            _ => Kind::Bitmap,
        }
    }

    fn index(self) -> usize {
        (self.0 & ((1 << Self::INDEX_BITS) - 1)) as usize
    }

    /// One of four ways to fill two children of a branch that is no square. A marker is the blank item of a leaf's
    /// pool, which no tree refers to and every collection keeps.
    #[inline(always)]
    pub fn markers(number: usize) -> [Self; 2] {
        [1, 2].map(|bit| Self::new(if number & bit == 0 { Kind::Layered } else { Kind::Bitmap }, 0))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Whether this is a leaf with a state above 1 in it.
    pub fn is_layered(self) -> bool {
        self.kind() == Kind::Layered
    }

    /// The planes of the leaf that is just this bitmap.
    #[inline(always)]
    pub fn as_only_plane(self) -> Layers {
        let mut planes = [Self::EMPTY; PLANES];
        planes[0] = self;
        planes
    }

    pub fn is_bitmap(self) -> bool {
        self.kind() == Kind::Bitmap
    }
}

/// A root: the node that covers tree coordinates from −2^(level−1) up to 2^(level−1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tree {
    pub id: Id,
    pub level: Level,
}

impl Tree {
    pub const EMPTY: Self = Self { id: Id::EMPTY, level: BLOCK_LEVEL };
}

/// A board position in tree coordinates.
pub(super) fn to_tree(point: &Point) -> Point {
    Point::new(point.x.clone(), &point.y - 1)
}

/// A position in tree coordinates on the board.
pub(super) fn to_board(point: &Point) -> Point {
    Point::new(point.x.clone(), &point.y + 1)
}

/// The side of a node.
pub(super) fn side(level: Level) -> Coord {
    Coord::ONE << level as usize
}

/// Which node of the level holds a position, counting nodes from the origin.
pub(super) fn node_of(point: &Point, level: Level) -> Point {
    Point::new(&point.x >> level as usize, &point.y >> level as usize)
}

/// The top-left cell of a node that is counted from the origin: the inverse of [`node_of`].
pub(super) fn corner_of(node: &Point, level: Level) -> Point {
    Point::new(&node.x << level as usize, &node.y << level as usize)
}

/// The children of four nodes as a 4×4 grid, by row.
#[inline(always)]
pub(super) fn grid_of(quad: [Id; 4], children: impl Fn(Id) -> [Id; 4]) -> [[Id; 4]; 4] {
    let (nw, ne, sw, se) = (children(quad[0]), children(quad[1]), children(quad[2]), children(quad[3]));
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}

/// The four nodes whose top-left one is at (x, y) in a 4×4 grid.
#[inline(always)]
pub(super) fn quad_at(grid: &[[Id; 4]; 4], x: usize, y: usize) -> [Id; 4] {
    [grid[y][x], grid[y][x + 1], grid[y + 1][x], grid[y + 1][x + 1]]
}

/// Builds four things in quadrant order, stopping at the first fault.
#[inline(always)]
pub(super) fn try_four<T, E>(mut make: impl FnMut(usize) -> Result<T, E>) -> Result<[T; 4], E> {
    Ok([make(0)?, make(1)?, make(2)?, make(3)?])
}
