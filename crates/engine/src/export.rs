//! A pattern as a list of quadtree nodes, as macrocell files hold them.

use std::array;

use super::tree::{Id, LEAF_LEVEL, Leaf, Level, Nodes, Tree, try_four};
use super::{HashMap, Macrocell, Pattern};

/// How many nodes inside leaves are remembered, about 8 MiB of them. One that has been forgotten is
/// listed again, which costs only file size.
const MAX_FRAGMENTS: usize = 220_000;

impl Pattern {
    /// Gives each node of the tree to `each`, children first and the root last, without listing
    /// cells. The root, of side 2h, has its top-left cell at (−h, 1 − h). The smallest nodes are
    /// [`Macrocell::Cells`] if `multistate`, and otherwise [`Macrocell::Bits`], which drop colours.
    ///
    /// The store is locked throughout, so `each` must not use its patterns.
    #[doc(hidden)]
    pub fn export<E>(&self, multistate: bool, each: impl FnMut(Macrocell) -> Result<(), E>) -> Result<(), E> {
        let nodes = &self.store().lock().nodes;
        let (numbers, fragments) = (HashMap::default(), HashMap::default());
        Export { nodes, multistate, each, count: 0, numbers, fragments }.tree(self.tree(nodes))
    }
}

struct Export<'a, F> {
    nodes: &'a Nodes,
    multistate: bool,
    each: F,
    count: u32,
    numbers: HashMap<Id, u32>,
    fragments: HashMap<Macrocell, u32>,
}

impl<E, F: FnMut(Macrocell) -> Result<(), E>> Export<'_, F> {
    fn emit(&mut self, node: Macrocell) -> Result<u32, E> {
        (self.each)(node)?;
        self.count += 1;
        Ok(self.count)
    }

    /// It does not recurse, since `each` must run on the caller's thread, whose stack may be small.
    fn tree(&mut self, tree: Tree) -> Result<(), E> {
        self.numbers.insert(Id::EMPTY, 0);
        let mut stack = vec![(tree.id, tree.level)];
        while let Some(&(id, level)) = stack.last() {
            if self.numbers.contains_key(&id) {
                stack.pop();
                continue;
            }
            let children = if level == LEAF_LEVEL {
                self.quarters(&self.nodes.leaf(id), 0, 0, LEAF_LEVEL)?
            } else {
                let ids = self.nodes.children(id);
                match try_four(|quadrant| self.numbers.get(&ids[quadrant]).copied().ok_or(ids[quadrant])) {
                    Ok(children) => children,
                    Err(unlisted) => {
                        stack.push((unlisted, level - 1));
                        continue;
                    }
                }
            };
            let number = self.emit(Macrocell::Branch { level, children })?;
            self.numbers.insert(id, number);
        }
        Ok(())
    }

    fn quarters(&mut self, leaf: &Leaf, x: usize, y: usize, level: Level) -> Result<[u32; 4], E> {
        let half = 1 << (level - 1);
        try_four(|i| self.fragment(leaf, x + i % 2 * half, y + i / 2 * half, level - 1))
    }

    fn fragment(&mut self, leaf: &Leaf, x: usize, y: usize, level: Level) -> Result<u32, E> {
        let rows = &leaf.live().0[y..y + (1 << level)];
        if rows.iter().all(|row| row >> x & ((1 << (1 << level)) - 1) == 0) {
            return Ok(0);
        }
        let node = match (self.multistate, level) {
            (false, Macrocell::BITS_LEVEL) => {
                Macrocell::Bits(u64::from_le_bytes(array::from_fn(|y| (rows[y] >> x) as u8)))
            }
            (true, Macrocell::CELLS_LEVEL) => {
                Macrocell::Cells(array::from_fn(|i| leaf.get(x + i % 2, y + i / 2)))
            }
            _ => Macrocell::Branch { level, children: self.quarters(leaf, x, y, level)? },
        };
        if let Some(&number) = self.fragments.get(&node) {
            return Ok(number);
        }
        if self.fragments.len() == MAX_FRAGMENTS {
            self.fragments.clear();
        }
        let number = self.emit(node)?;
        self.fragments.insert(node, number);
        Ok(number)
    }
}
