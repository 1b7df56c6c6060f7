//! Building a pattern from a list of quadtree nodes, as macrocell files hold them.

use super::store::Lease;
use super::tree::{
    BLOCK_LEVEL, EditProgress, Fault, Id, LEAF_LEVEL, Leaf, Level, MAX_LEVEL, Nodes, Tree, side,
};
use super::{Error, Pattern, Store};
use crate::life::{Point, State};

/// One node in a list that has children before their parents. Nodes are numbered from 1 in order,
/// and 0 is an empty node of any level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub enum Macrocell {
    /// 8×8 colourless cells (level 3). Cell (x, y) is bit 8y + x.
    Bits(u64),
    /// 2×2 cells (level 1), in reading order.
    Cells([State; 4]),
    /// A square 2^`level` cells a side.
    Branch {
        /// One more than the children's.
        level: u32,
        /// North-west, north-east, south-west, south-east.
        children: [u32; 4],
    },
}

impl Macrocell {
    pub(super) const BITS_LEVEL: Level = 3;
    pub(super) const CELLS_LEVEL: Level = 1;

    fn level(&self) -> Level {
        match *self {
            Self::Bits(_) => Self::BITS_LEVEL,
            Self::Cells(_) => Self::CELLS_LEVEL,
            Self::Branch { level, .. } => level,
        }
    }
}

/// Why a node was not added.
pub enum Refusal {
    /// It does not fit those before it.
    BadNode(&'static str),
    /// The store could not take it.
    Engine(Error),
}

/// Takes [`Macrocell`]s one at a time and gives the pattern, in time linear in their number.
pub struct TreeBuilder {
    store: Store,
    list: Vec<Macrocell>,
    /// Each node's level again, compactly, since every reference is checked against it.
    levels: Vec<u16>,
    lease: Lease,
}

impl TreeBuilder {
    /// A builder whose pattern will be in `store`. The list counts against that store's budget.
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), list: Vec::new(), levels: Vec::new(), lease: store.lease() }
    }

    /// Adds the next node, after checking its children.
    pub fn push(&mut self, node: Macrocell) -> Result<(), Refusal> {
        if let Macrocell::Branch { level, children } = node {
            if level > MAX_LEVEL {
                return Err(Refusal::Engine(Error::TooLarge));
            } else if level <= Macrocell::CELLS_LEVEL {
                return Err(Refusal::BadNode("a node with children must be at level 2 or above"));
            }
            for child in children.into_iter().filter(|&child| child != 0) {
                match self.levels.get(child as usize - 1) {
                    None => return Err(Refusal::BadNode("a node refers to one that has not been defined")),
                    Some(&below) if Level::from(below) + 1 != level => {
                        return Err(Refusal::BadNode("a node's child is not one level below it"));
                    }
                    Some(_) => {}
                }
            }
        }
        const CHUNK: usize = 4096;
        if self.list.len().is_multiple_of(CHUNK) {
            let each = size_of::<Macrocell>() + size_of::<u16>() + size_of::<Id>();
            self.lease.resize((self.list.len() + CHUNK) * each).map_err(Refusal::Engine)?;
            // A vector doubles, which a limit on the address space may not allow.
            self.list.try_reserve(CHUNK).map_err(|_| Refusal::Engine(self.lease.refusal()))?;
        }
        self.levels.push(node.level() as u16);
        self.list.push(node);
        Ok(())
    }

    /// The last node as a pattern. A root of side 2h has its top-left cell at (−h, 1 − h).
    pub fn finish(self) -> Result<Pattern, Error> {
        let Some(root) = self.list.last() else { return Ok(self.store.empty()) };
        let level = root.level();
        self.store.build_pattern(|nodes| {
            if level >= BLOCK_LEVEL {
                return Ok(Tree { id: self.build(nodes)?, level });
            }
            let leaf = self.leaf(nodes, root)?;
            let tree = Tree { id: nodes.join([Id::EMPTY, Id::EMPTY, Id::EMPTY, leaf])?, level: BLOCK_LEVEL };
            let corner = Point::new(-side(level - 1), -side(level - 1));
            nodes.translate(tree, &corner, &mut EditProgress::default())
        })
    }

    fn build(&self, nodes: &mut Nodes) -> Result<Id, Fault> {
        let mut ids = Vec::with_capacity(self.list.len() + 1);
        ids.push(Id::EMPTY);
        for node in &self.list {
            ids.push(match *node {
                Macrocell::Branch { level: LEAF_LEVEL, .. } => self.leaf(nodes, node)?,
                Macrocell::Branch { level: BLOCK_LEVEL.., children } => {
                    nodes.join(children.map(|child| ids[child as usize]))?
                }
                _ => Id::EMPTY,
            });
        }
        Ok(ids[self.list.len()])
    }

    fn leaf(&self, nodes: &mut Nodes, node: &Macrocell) -> Result<Id, Fault> {
        let mut leaf = Leaf::EMPTY;
        self.paint(&mut leaf, node, 0, 0);
        nodes.add_leaf(&leaf)
    }

    fn paint(&self, leaf: &mut Leaf, node: &Macrocell, x: usize, y: usize) {
        match *node {
            Macrocell::Bits(bits) => {
                for (row, byte) in leaf.planes_mut(1)[0].0[y..].iter_mut().zip(bits.to_le_bytes()) {
                    *row |= u32::from(byte) << x;
                }
            }
            Macrocell::Cells(states) => {
                for (i, state) in states.into_iter().enumerate() {
                    leaf.paint(1 << (x + i % 2), y + i / 2, state);
                }
            }
            Macrocell::Branch { level, children } => {
                let half = 1 << (level - 1);
                for (i, child) in children.into_iter().enumerate().filter(|&(_, child)| child != 0) {
                    self.paint(leaf, &self.list[child as usize - 1], x + i % 2 * half, y + i / 2 * half);
                }
            }
        }
    }
}
