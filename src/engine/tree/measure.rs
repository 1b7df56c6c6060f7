//! Sums over a tree, each distinct node counted once and remembered for the next tree.

use std::array;

use ahash::RandomState;
use hashbrown::HashMap;

use super::digest::{Digest, Polynomial};
use super::outline::{Crossing, Outline};
use super::{BLOCK_LEVEL, Bitmap, Id, LEAF_LEVEL, Leaf, Level, Nodes, PLANES, Tree, depth_of};
use crate::life::{Count, Rect, State};

/// Something that a node's children determine. The default value is an empty node's.
pub trait Measure {
    type Value: Clone + Default;
    /// Nodes below this level are too many, and too quickly measured, to remember.
    const REMEMBERED_FROM: Level;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> Self::Value;
    fn of_branch(children: [Self::Value; 4], level: Level) -> Self::Value;

    /// A quicker way for a node that is not remembered, if there is one.
    fn of_small(_: &Nodes, _: Id, _: Level) -> Option<Self::Value> {
        None
    }
}

struct Population;

impl Measure for Population {
    type Value = Count;
    const REMEMBERED_FROM: Level = 7;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> Count {
        nodes.live(leaf).population().into()
    }

    fn of_branch([a, b, c, d]: [Count; 4], _: Level) -> Count {
        a + b + c + d
    }
}

struct Counts;

impl Measure for Counts {
    /// By state from 1, up to the highest that occurs.
    type Value = Vec<Count>;
    const REMEMBERED_FROM: Level = 8;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> Self::Value {
        Self::of_small(nodes, leaf, LEAF_LEVEL).unwrap_or_default()
    }

    fn of_small(nodes: &Nodes, id: Id, level: Level) -> Option<Self::Value> {
        fn add(total: &mut Vec<Count>, nodes: &Nodes, id: Id, level: Level) {
            if id.is_empty() {
            } else if level > LEAF_LEVEL {
                nodes.children(id).into_iter().for_each(|child| add(total, nodes, child, level - 1));
            } else if let Some(state) = nodes.only_state(id) {
                tally(total, state, nodes.live(id));
            } else {
                nodes.leaf(id).for_each_state(&mut |state, cells| tally(total, state, cells));
            }
        }
        let mut total = Vec::new();
        add(&mut total, nodes, id, level);
        Some(total)
    }

    fn of_branch(mut children: [Self::Value; 4], _: Level) -> Self::Value {
        children.sort_unstable_by_key(Vec::len);
        let [a, b, c, mut total] = children;
        for part in [a, b, c] {
            total.iter_mut().zip(part).for_each(|(total, part)| *total += part);
        }
        total
    }
}

fn tally(counts: &mut Vec<Count>, state: State, cells: &Bitmap) {
    let number = usize::from(state.number());
    counts.resize(counts.len().max(number), Count::ZERO);
    counts[number - 1] += cells.population();
}

struct Highest;

impl Measure for Highest {
    type Value = State;
    const REMEMBERED_FROM: Level = 7;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> State {
        let (planes, mut cells) = (nodes.planes(leaf), *nodes.live(leaf));
        let mut set = [false; PLANES];
        for plane in (0..depth_of(&planes)).rev() {
            let bitmap = nodes.bitmap(planes[plane]);
            let higher = Bitmap::from_rows(|y| cells.0[y] & bitmap.0[y]);
            if !higher.is_empty() {
                (cells, set[plane]) = (higher, true);
            }
        }
        Leaf::state_of(set.into_iter())
    }

    fn of_branch(children: [State; 4], _: Level) -> State {
        children.into_iter().fold(State::DEAD, State::max)
    }
}

/// The number of 64×64 blocks that are not empty, up to a limit far beyond any memory.
struct Blocks;

impl Measure for Blocks {
    type Value = u64;
    const REMEMBERED_FROM: Level = 8;

    fn of_leaf(_: &Nodes, _: Id) -> u64 {
        1
    }

    fn of_branch(children: [u64; 4], level: Level) -> u64 {
        if level == BLOCK_LEVEL { 1 } else { children.iter().sum::<u64>().min(1 << 48) }
    }
}

/// The values of one measure, for as long as ids stay where they are.
struct Cache<M: Measure> {
    values: HashMap<Id, M::Value, RandomState>,
    era: u64,
}

impl<M: Measure> Default for Cache<M> {
    fn default() -> Self {
        Self { values: HashMap::default(), era: 0 }
    }
}

impl<M: Measure> Cache<M> {
    fn measure(&mut self, nodes: &Nodes, tree: Tree) -> M::Value {
        self.refresh(nodes);
        self.of(nodes, tree.id, tree.level)
    }

    fn refresh(&mut self, nodes: &Nodes) {
        // Caches lie outside the budget, so together they keep to a small part of its margin.
        if self.era != nodes.era() || self.values.len() > 4096 + nodes.allowance() / (16 << 10) {
            *self = Self { values: HashMap::default(), era: nodes.era() };
        }
    }

    fn of(&mut self, nodes: &Nodes, id: Id, level: Level) -> M::Value {
        if id.is_empty() {
            return M::Value::default();
        }
        if level == LEAF_LEVEL {
            return M::of_leaf(nodes, id);
        }
        let remembered = level >= M::REMEMBERED_FROM;
        if remembered && let Some(value) = self.values.get(&id) {
            return value.clone();
        } else if !remembered && let Some(value) = M::of_small(nodes, id, level) {
            return value;
        }
        let children = nodes.children(id);
        children.iter().for_each(|&child| nodes.prefetch(child, level - 1));
        let value =
            M::of_branch(array::from_fn(|quadrant| self.of(nodes, children[quadrant], level - 1)), level);
        if remembered {
            self.values.insert(id, value.clone());
        }
        value
    }
}

/// Counts the cells inside an outline.
struct Cut<'a> {
    nodes: &'a Nodes,
    outline: Outline,
    whole: &'a mut Cache<Counts>,
    memo: HashMap<(Id, Crossing), <Counts as Measure>::Value, RandomState>,
}

impl Cut<'_> {
    fn counts(&mut self, id: Id, level: Level, crossing: Crossing) -> <Counts as Measure>::Value {
        if id.is_empty() || crossing == Outline::INSIDE {
            return self.whole.of(self.nodes, id, level);
        } else if level == LEAF_LEVEL {
            return self.of_leaf(id, crossing);
        } else if let Some(counts) = self.memo.get(&(id, crossing)) {
            return counts.clone();
        }
        let children = self.nodes.children(id);
        let inside = |quadrant| {
            let crossing = self.outline.child(crossing, level, quadrant);
            crossing.map_or_else(Vec::new, |crossing| self.counts(children[quadrant], level - 1, crossing))
        };
        let counts = Counts::of_branch(array::from_fn(inside), level);
        self.memo.insert((id, crossing), counts.clone());
        counts
    }

    #[inline(never)]
    fn of_leaf(&self, id: Id, crossing: Crossing) -> <Counts as Measure>::Value {
        let inside = Leaf::EMPTY.overlaid(&self.nodes.leaf(id), &self.outline.mask(crossing));
        let mut counts = Vec::new();
        inside.for_each_state(&mut |state, cells| tally(&mut counts, state, cells));
        counts
    }
}

/// The caches of one store.
#[derive(Default)]
pub struct Measures {
    population: Cache<Population>,
    counts: Cache<Counts>,
    highest: Cache<Highest>,
    blocks: Cache<Blocks>,
    polynomial: Cache<Polynomial>,
}

impl Measures {
    pub fn population(&mut self, nodes: &Nodes, tree: Tree) -> Count {
        self.population.measure(nodes, tree)
    }

    pub fn counts(&mut self, nodes: &Nodes, tree: Tree) -> Vec<Count> {
        self.counts.measure(nodes, tree)
    }

    /// The counts within a rectangle that is given in tree coordinates.
    pub fn counts_in(&mut self, nodes: &Nodes, tree: Tree, area: &Rect) -> Vec<Count> {
        let Some(outline) = Outline::within(area, tree.level) else { return Default::default() };
        self.counts.refresh(nodes);
        let mut cut = Cut { nodes, outline, whole: &mut self.counts, memo: HashMap::default() };
        cut.counts(tree.id, tree.level, Outline::ROOT)
    }

    pub fn highest(&mut self, nodes: &Nodes, tree: Tree) -> State {
        if nodes.layered.len() == 1 {
            return State::from(u8::from(!tree.id.is_empty()));
        }
        self.highest.measure(nodes, tree)
    }

    pub fn blocks(&mut self, nodes: &Nodes, tree: Tree) -> u64 {
        self.blocks.measure(nodes, tree)
    }

    pub fn digest(&mut self, nodes: &Nodes, tree: Tree) -> Digest {
        Digest::of_root(self.polynomial.measure(nodes, tree), tree.level)
    }
}
