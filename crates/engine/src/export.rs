//! A pattern as a list of quadtree nodes, as macrocell files hold them.

use std::array;

use platform::task;

use super::tree::{Id, LEAF_LEVEL, Leaf, Level, Nodes, Tree, try_four};
use super::{HashMap, Macrocell, Pattern};

/// How many nodes inside leaves are remembered, about 8 MiB of them. One that has been forgotten is
/// listed again, which costs only file size.
const MAX_FRAGMENTS: usize = 220_000;
/// How many nodes are listed between two readings of the clock.
const NODES_PER_CHECK: usize = 32;

impl Pattern {
    /// Gives each node of the tree to `each`, children first and the root last, without listing
    /// cells. The root, of side 2h, has its top-left cell at (−h, 1 − h). The smallest nodes are
    /// [`Macrocell::Cells`] if `multistate`, and otherwise [`Macrocell::Bits`], which drop colours.
    ///
    /// It pauses now and then. In between the store is locked, so `each` must not use its patterns.
    #[doc(hidden)]
    pub async fn export<E>(
        &self,
        multistate: bool,
        each: impl FnMut(Macrocell) -> Result<(), E>,
    ) -> Result<(), E> {
        let (numbers, fragments) = (HashMap::default(), HashMap::default());
        let mut export = Export { multistate, each, count: 0, numbers, fragments, path: Vec::new() };
        let (mut epoch, mut may_pause) = (None, true);
        loop {
            {
                let nodes = &self.store().lock().nodes;
                if epoch != Some(nodes.epoch()) {
                    // Each collection has nodes listed again, so only one is allowed for.
                    may_pause = epoch.replace(nodes.epoch()).is_none();
                    export.find_path(nodes, self.tree(nodes));
                }
                if export.go_on(nodes, may_pause)? {
                    return Ok(());
                }
            }
            task::pause().await;
        }
    }
}

/// A node whose children are being listed.
struct OpenNode {
    id: Id,
    level: Level,
    /// The numbers of the first `listed` children.
    children: [u32; 4],
    listed: usize,
}

struct Export<F> {
    multistate: bool,
    each: F,
    count: u32,
    numbers: HashMap<Id, u32>,
    fragments: HashMap<Macrocell, u32>,
    /// From the root down.
    path: Vec<OpenNode>,
}

impl<E, F: FnMut(Macrocell) -> Result<(), E>> Export<F> {
    fn emit(&mut self, node: Macrocell) -> Result<u32, E> {
        (self.each)(node)?;
        self.count += 1;
        Ok(self.count)
    }

    /// Starts at the root, or finds the same path again after a collection has given the nodes new ids.
    fn find_path(&mut self, nodes: &Nodes, tree: Tree) {
        self.numbers.clear();
        self.numbers.insert(Id::EMPTY, 0);
        match self.path.first_mut() {
            Some(root) => root.id = tree.id,
            None if tree.id == Id::EMPTY => {}
            None => self.path.push(OpenNode { id: tree.id, level: tree.level, children: [0; 4], listed: 0 }),
        }
        for depth in 1..self.path.len() {
            let parent = &self.path[depth - 1];
            self.path[depth].id = nodes.children(parent.id)[parent.listed];
        }
    }

    /// Returns whether all is listed. It does not recurse, since the caller's stack may be small.
    fn go_on(&mut self, nodes: &Nodes, may_pause: bool) -> Result<bool, E> {
        while let Some(&OpenNode { id, level, mut children, listed }) = self.path.last() {
            if level == LEAF_LEVEL {
                children = self.quarters(&nodes.leaf(id), 0, 0, LEAF_LEVEL)?;
            } else if let Some(&child) = nodes.children(id).get(listed) {
                match self.numbers.get(&child) {
                    Some(&number) => self.note_child(number),
                    None => {
                        self.path.push(OpenNode { id: child, level: level - 1, children: [0; 4], listed: 0 })
                    }
                }
                continue;
            }
            let number = self.emit(Macrocell::Branch { level, children })?;
            self.numbers.insert(id, number);
            self.path.pop();
            self.note_child(number);
            if may_pause && self.numbers.len().is_multiple_of(NODES_PER_CHECK) && task::is_slice_over() {
                break;
            }
        }
        Ok(self.path.is_empty())
    }

    fn note_child(&mut self, number: u32) {
        if let Some(parent) = self.path.last_mut() {
            parent.children[parent.listed] = number;
            parent.listed += 1;
        }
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

#[test]
fn an_export_that_pauses_lists_the_same_pattern_whenever_the_store_is_collected() {
    use crate::life::{Point, State};
    use crate::{Store, TreeBuilder};
    use std::time::Duration;

    let store = Store::default();
    let scattered = |seed: i64| {
        let cells = (0..300).map(|at: i64| Point::new((at * at * seed) % 5003, (at * 977 + seed) % 4999));
        store.empty().with_cells(cells.map(|cell| (cell, State::ALIVE))).unwrap()
    };
    for slices_before in [1, 2, 9, 20] {
        // Collecting this gives the other pattern's nodes new ids.
        let (garbage, pattern) = (scattered(100 + slices_before), scattered(slices_before));
        let mut listed = Vec::new();
        let mut export = task::Work::new(pattern.export(false, |node| {
            listed.push(node);
            Ok::<(), ()>(())
        }));
        assert!((0..slices_before).all(|_| export.run_for(Duration::ZERO).is_none()));
        drop(garbage);
        store.collect();
        export.finish().unwrap();
        let mut builder = TreeBuilder::new(&store);
        assert!(listed.into_iter().all(|node| builder.push(node).is_ok()));
        assert!(builder.finish().unwrap() == pattern, "{slices_before}");
    }
}
