//! Sums over a tree, each distinct node counted once and remembered for the next tree.

use std::array;

use super::digest::{self, Digest};
use super::outline::{Crossing, Outline};
use super::{BLOCK_LEVEL, Bitmap, Id, LEAF_LEVEL, Leaf, Level, Nodes, PLANES, Tree, depth_of};
use crate::life::{Count, Counts, Rect, State};
use crate::{HashMap, Instructions};

/// Something that a node's children determine. The default value is an empty node's.
pub trait Measure {
    type Value: Clone + Default;
    /// Nodes below this level are too many, and too quickly measured, to remember.
    const REMEMBERED_FROM: Level = 7;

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
    const REMEMBERED_FROM: Level = 8;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> Count {
        nodes.live(leaf).population().into()
    }

    fn of_small(nodes: &Nodes, id: Id, level: Level) -> Option<Count> {
        let blocks =
            if level == BLOCK_LEVEL { [id, Id::EMPTY, Id::EMPTY, Id::EMPTY] } else { nodes.children(id) };
        let leaves = blocks.map(|block| nodes.children(block));
        let population = Instructions::Best.run(
            #[inline(always)]
            || {
                let mut population = 0;
                for leaf in leaves.as_flattened().iter().filter(|leaf| !leaf.is_empty()) {
                    population += nodes.live(*leaf).population();
                }
                population
            },
        );
        Some(population.into())
    }

    fn of_branch([a, b, c, d]: [Count; 4], _: Level) -> Count {
        a + b + c + d
    }
}

struct ByState;

impl Measure for ByState {
    type Value = Counts;
    const REMEMBERED_FROM: Level = 8;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> Self::Value {
        Self::of_small(nodes, leaf, LEAF_LEVEL).unwrap_or_default()
    }

    fn of_small(nodes: &Nodes, id: Id, level: Level) -> Option<Self::Value> {
        fn add(total: &mut Counts, nodes: &Nodes, id: Id, level: Level) {
            if id.is_empty() {
            } else if level > LEAF_LEVEL {
                nodes.children(id).into_iter().for_each(|child| add(total, nodes, child, level - 1));
            } else if let Some(state) = nodes.only_state(id) {
                total.tally(state, nodes.live(id).population());
            } else {
                nodes.leaf(id).for_each_state(&mut |state, cells| total.tally(state, cells.population()));
            }
        }
        let mut total = Counts::default();
        add(&mut total, nodes, id, level);
        Some(total)
    }

    fn of_branch(children: [Counts; 4], _: Level) -> Counts {
        children.into_iter().sum()
    }
}

struct Highest;

impl Measure for Highest {
    type Value = State;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> State {
        let (planes, mut cells) = (nodes.planes(leaf), *nodes.live(leaf));
        let mut set = [false; PLANES];
        for plane in (0..depth_of(&planes)).rev() {
            let bitmap = nodes.bitmap(planes[plane]);
            let higher = Bitmap::from_rows(|y| cells.0[y] & bitmap.0[y]);
            if !higher.is_empty() {
                cells = higher;
                set[plane] = true;
            }
        }
        Leaf::state_of(set.into_iter())
    }

    fn of_branch(children: [State; 4], _: Level) -> State {
        children.into_iter().fold(State::DEAD, State::max)
    }
}

/// The number of 64×64 blocks that are not empty, up to a limit far beyond any memory.
struct BlockCount;

impl Measure for BlockCount {
    type Value = u64;
    const REMEMBERED_FROM: Level = 8;

    fn of_leaf(_: &Nodes, _: Id) -> u64 {
        1
    }

    fn of_small(nodes: &Nodes, id: Id, level: Level) -> Option<u64> {
        let blocks = || nodes.children(id).iter().map(|block| u64::from(!block.is_empty())).sum();
        Some(if level == BLOCK_LEVEL { 1 } else { blocks() })
    }

    fn of_branch(children: [u64; 4], _: Level) -> u64 {
        children.iter().sum::<u64>().min(1 << 48)
    }
}

/// The sum from which a root's [`Digest`] follows.
struct DigestSum;

impl Measure for DigestSum {
    type Value = u64;

    fn of_leaf(nodes: &Nodes, leaf: Id) -> u64 {
        digest::leaf_sum(nodes, leaf)
    }

    fn of_branch(children: [u64; 4], level: Level) -> u64 {
        digest::branch_sum(children, level)
    }
}

/// The values of one measure, for as long as ids stay where they are.
struct Cache<M: Measure> {
    values: HashMap<Id, M::Value>,
    epoch: u64,
}

impl<M: Measure> Default for Cache<M> {
    fn default() -> Self {
        Self { values: HashMap::default(), epoch: 0 }
    }
}

impl<M: Measure> Cache<M> {
    fn measure(&mut self, nodes: &Nodes, tree: Tree) -> M::Value {
        self.refresh(nodes);
        self.of(nodes, tree.id, tree.level)
    }

    fn refresh(&mut self, nodes: &Nodes) {
        // Caches lie outside the budget, so together they keep to a small part of its margin.
        if self.epoch != nodes.epoch() || self.values.len() > 4096 + nodes.allowance() / (16 << 10) {
            *self = Self { values: HashMap::default(), epoch: nodes.epoch() };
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
        let values = array::from_fn(|quadrant| self.of(nodes, children[quadrant], level - 1));
        let value = M::of_branch(values, level);
        if remembered {
            self.values.insert(id, value.clone());
        }
        value
    }
}

/// Counts the cells inside an outline.
struct RegionCounter<'a> {
    nodes: &'a Nodes,
    outline: Outline,
    whole: &'a mut Cache<ByState>,
    memo: HashMap<(Id, Crossing), Counts>,
}

impl RegionCounter<'_> {
    fn counts(&mut self, id: Id, level: Level, crossing: Crossing) -> Counts {
        if id.is_empty() || crossing == Outline::INSIDE {
            return self.whole.of(self.nodes, id, level);
        } else if level == LEAF_LEVEL {
            return self.of_leaf(id, crossing);
        } else if let Some(counts) = self.memo.get(&(id, crossing)) {
            return counts.clone();
        }
        let children = self.nodes.children(id);
        let inside = |quadrant| match self.outline.child(crossing, level, quadrant) {
            Some(crossing) => self.counts(children[quadrant], level - 1, crossing),
            None => Counts::default(),
        };
        let counts = (0..4).map(inside).sum::<Counts>();
        self.memo.insert((id, crossing), counts.clone());
        counts
    }

    #[inline(never)]
    fn of_leaf(&self, id: Id, crossing: Crossing) -> Counts {
        let inside = Leaf::EMPTY.overlaid(&self.nodes.leaf(id), &self.outline.mask(crossing));
        let mut counts = Counts::default();
        inside.for_each_state(&mut |state, cells| counts.tally(state, cells.population()));
        counts
    }
}

/// The caches of one store.
#[derive(Default)]
pub struct Measures {
    population: Cache<Population>,
    counts: Cache<ByState>,
    highest: Cache<Highest>,
    blocks: Cache<BlockCount>,
    digest_sum: Cache<DigestSum>,
}

impl Measures {
    pub fn population(&mut self, nodes: &Nodes, tree: Tree) -> Count {
        self.population.measure(nodes, tree)
    }

    pub fn counts(&mut self, nodes: &Nodes, tree: Tree) -> Counts {
        self.counts.measure(nodes, tree)
    }

    /// The counts within a rectangle that is given in tree coordinates.
    pub fn counts_in(&mut self, nodes: &Nodes, tree: Tree, area: &Rect) -> Counts {
        let Some(outline) = Outline::within(area, tree.level) else { return Default::default() };
        self.counts.refresh(nodes);
        let mut counter = RegionCounter { nodes, outline, whole: &mut self.counts, memo: HashMap::default() };
        counter.counts(tree.id, tree.level, Outline::ROOT)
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
        Digest::of_root(self.digest_sum.measure(nodes, tree), tree.level)
    }
}
