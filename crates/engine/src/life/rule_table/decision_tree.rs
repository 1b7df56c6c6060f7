//! A transition as a tree in which each level looks at one cell.

use super::Surroundings;

/// The cells in the order in which a tree looks at them. A tree of four neighbours skips the corners.
const ORDER: [usize; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

pub struct DecisionTree {
    states: usize,
    /// `states` entries for each node: where a child's entries start, or the next state.
    entries: Vec<u32>,
    /// For each node, the number of cells that are looked at from there on.
    depths: Vec<u8>,
}

impl DecisionTree {
    pub fn new(states: usize) -> Self {
        Self { states, entries: Vec::new(), depths: Vec::new() }
    }

    /// Adds a node, which becomes the root. Its children are states at depth 1, and else the numbers of earlier nodes.
    pub fn push(&mut self, depth: u32, children: &[u32]) -> Result<(), &'static str> {
        let is_one_lower =
            |&child: &u32| self.depths.get(child as usize).is_some_and(|&its| u32::from(its) + 1 == depth);
        if children.len() != self.states {
            return Err("a node has its depth and then one number for each state");
        } else if !(1..=ORDER.len() as u32).contains(&depth) {
            return Err("a node's depth is from 1 to 9");
        } else if depth == 1 && children.iter().any(|&state| state as usize >= self.states) {
            return Err("the node gives a state that the rule lacks");
        } else if depth > 1 && !children.iter().all(is_one_lower) {
            return Err("a node's children must be earlier nodes whose depth is one less");
        }
        let factor = if depth == 1 { 1 } else { self.states as u32 };
        self.entries.extend(children.iter().map(|child| child * factor));
        self.depths.push(depth as u8);
        Ok(())
    }

    pub fn node_count(&self) -> usize {
        self.depths.len()
    }

    /// The number of cells that the root looks at.
    pub fn depth(&self) -> usize {
        self.depths.last().copied().unwrap_or(0).into()
    }

    /// The tree must have a node.
    pub(super) fn next(&self, cells: &Surroundings) -> u8 {
        let root = (self.entries.len() - self.states) as u32;
        let follow = |node: u32, &at: &usize| self.entries[node as usize + usize::from(cells[at])];
        ORDER[ORDER.len() - self.depth()..].iter().fold(root, follow) as u8
    }
}
