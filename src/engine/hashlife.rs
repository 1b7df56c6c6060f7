//! HashLife: advancing a quadtree by remembering the future of each distinct square.
//!
//! Nothing travels faster than a cell a generation, so a node of side 4k decides its middle, of
//! side 2k, for k generations. That middle is the node's *result*. To get it, take the nine
//! overlapping nodes of half the side that tile the node, and get their results: these tile a square
//! of side 3k, k/2 generations on. Join them into four overlapping nodes and get *their* results,
//! another k/2 on. Equal squares are one node, so each result is computed once, however often and
//! wherever its square turns up. The recursion ends at 64×64 blocks, which a kernel steps directly.
//!
//! For a shorter step, a node too large for it skips the second round and cuts the middles out of
//! the four. Results are tagged with their step, so the small nodes, which are most of them and
//! always go at full speed, keep theirs when the step changes.
//!
//! The recursion never collects garbage or waits. When it is out of room, or has held the store for
//! a millisecond, it unwinds and pins the nodes that it was working on. Starting again from the
//! root finds their results and is back where it left off within microseconds.

use parking_lot::MutexGuard;

use super::kernel::Kernel;
use super::store::Guard;
use super::tree::{BLOCK_LEVEL, Id, Keep, LEAF_SIDE, Level, Nodes, PLANES, Tree, quad_at, with_stack_for};
use super::{Control, Error, Instructions, Pattern, Snapshot};
use crate::life::{Count, Generations, Rule};
use dashu_int::ops::BitTest;

/// Results computed in one hold of the store's lock.
const SLICE: u32 = 2048;
/// A step that computes fewer results than this for each doubling in it is too short to be worth a
/// stop, and the next is far longer.
const CHEAP: u64 = 500;
/// The exponent of the most generations that a block can advance.
const BLOCK_EXPONENT: u32 = BLOCK_LEVEL - 2;
const BLOCK_GENERATIONS: u16 = 1 << BLOCK_EXPONENT;

/// What one descent of the tree advances by: 1 to 16 generations, or any higher power of two.
/// Longer steps have higher tags.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step(u16);

impl Step {
    /// 2^`exponent` generations, for an exponent of 4 or more.
    #[inline(always)]
    fn pow2(exponent: u32) -> Self {
        Self(BLOCK_GENERATIONS + (exponent - BLOCK_EXPONENT) as u16)
    }

    /// The longest step that is at most `generations`, which is not 0.
    fn within(generations: &Count) -> Self {
        match u16::try_from(generations) {
            Ok(few @ ..=BLOCK_GENERATIONS) => Self(few),
            _ => Self::pow2(generations.bit_len() as u32 - 1),
        }
    }

    /// The exponent of the least power of two from 16 up that is no shorter.
    fn exponent(self) -> u32 {
        BLOCK_EXPONENT + u32::from(self.0.saturating_sub(BLOCK_GENERATIONS))
    }

    fn generations(self) -> Generations {
        if self.0 <= BLOCK_GENERATIONS {
            u64::from(self.0).into()
        } else {
            Generations::pow2(self.exponent())
        }
    }
}

/// Advances one universe, and learns how long its steps can be.
pub(super) struct HashLife {
    /// The exponent of the longest step to try. It starts small and grows, so that a cancelled
    /// advance has got somewhere, and shrinks if a step needs too much memory.
    stride: u32,
}

impl HashLife {
    pub fn new() -> Self {
        Self { stride: BLOCK_EXPONENT }
    }

    /// Advances the board to generation `end`, or as far as it gets.
    pub fn advance(
        &mut self,
        board: &mut Snapshot,
        end: &Generations,
        instructions: Instructions,
        control: &Control,
    ) -> Result<(), Error> {
        let kernel = Kernel::new(&board.rule, instructions);
        let mut ceiling = u32::MAX;
        while let Some(left) = end.checked_sub(&board.generation).filter(|left| *left != Generations::ZERO) {
            let step = Step::within(left.count()).min(Step::pow2(self.stride));
            match leap(board, step, &kernel, control) {
                Ok((pattern, work)) => {
                    board.pattern = pattern;
                    board.generation += &step.generations();
                    if step == Step::pow2(self.stride) {
                        let gain = if work < CHEAP * u64::from(self.stride) { self.stride / 2 } else { 1 };
                        self.stride = (self.stride + gain).min(ceiling).min(Generations::MAX_EXPONENT);
                    }
                }
                Err(Error::OutOfMemory { .. }) if step.exponent() > BLOCK_EXPONENT => {
                    ceiling = BLOCK_EXPONENT + (step.exponent() - BLOCK_EXPONENT) * 3 / 4;
                    self.stride = ceiling;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// The cells one step on, and how many results that took.
fn leap(board: &Snapshot, step: Step, kernel: &Kernel, control: &Control) -> Result<(Pattern, u64), Error> {
    let store = board.pattern.store();
    let mut results = store.lock_results(control)?;
    // The result is the middle half of the root. From the middle quarter, nothing can leave it.
    let root = store.build(|nodes| {
        let tree = board.pattern.tree(nodes);
        let tree = nodes.expand(tree, (tree.level + 2).max(step.exponent() + 3))?;
        Ok(store.keep(nodes, tree))
    })?;
    let mut contents = store.lock();
    let outcome = switch_rule(&mut contents, &mut results, &board.rule, control)
        .and_then(|()| descend(&mut contents, &root, step, kernel, control, &board.generation));
    contents.nodes.pinned.clear();
    drop((contents, root));
    let (middle, work) = outcome?;
    Ok((middle.edit(|_, tree| Ok(tree))?, work))
}

/// Forgets the results of any other rule.
fn switch_rule(
    contents: &mut Guard<'_>,
    results: &mut Option<Rule>,
    rule: &Rule,
    control: &Control,
) -> Result<(), Error> {
    if results.as_ref() != Some(rule) {
        *results = None;
        while contents.nodes.tidy() {
            control.check()?;
        }
        let mut next = Some(0);
        while let Some(first) = next {
            control.check()?;
            next = contents.nodes.forget_results(first);
        }
        *results = Some(rule.clone());
    }
    Ok(())
}

/// Runs the recursion in slices, and between them makes room and lets other threads in.
fn descend(
    contents: &mut Guard<'_>,
    root: &Pattern,
    step: Step,
    kernel: &Kernel,
    control: &Control,
    start: &Generations,
) -> Result<(Pattern, u64), Error> {
    let store = root.store();
    let (mut collections, mut work) = (0, 0);
    loop {
        MutexGuard::bump(contents);
        control.check()?;
        if contents.nodes.tidy() {
            continue;
        }
        // With less than a quarter free, nearly all the time would go on collecting.
        if collections > 0 && contents.nodes.essential_bytes() > contents.nodes.allowance() / 4 * 3 {
            return Err(store.out_of_memory());
        }
        if !contents.nodes.has_room() {
            if contents.nodes.grow().is_err() {
                let keep = [Keep::Results, Keep::Essentials].get(collections).ok_or(store.out_of_memory())?;
                store.start_collection(contents, *keep);
                collections += 1;
            }
            continue;
        }
        (collections, contents.memoizing) = (0, true);
        let nodes = &mut contents.nodes;
        nodes.pinned.clear();
        let Tree { id, level } = root.tree(nodes);
        let mut descent = Descent { nodes, kernel, step, fuel: SLICE, progress: 0.0 };
        let (result, fuel, progress) =
            (with_stack_for(level, || descent.result(id, level)), descent.fuel, descent.progress);
        work += u64::from(SLICE - fuel);
        if let Some(id) = result {
            return Ok((store.keep(nodes, Tree { id, level: level - 1 }), work));
        }
        control.report(start + &(step.generations().count() * (progress * 1024.0) as u32 / 1024u32).into());
    }
}

/// One slice of the recursion. Its methods give `None` when it must pause.
struct Descent<'a> {
    nodes: &'a mut Nodes,
    kernel: &'a Kernel,
    step: Step,
    fuel: u32,
    /// While unwinding: how much of the present node was done.
    progress: f32,
}

impl Descent<'_> {
    #[inline(always)]
    fn step_at(&self, level: Level) -> Step {
        self.step.min(Step::pow2(level - 2))
    }

    #[inline(always)]
    fn may_go_on(&self) -> bool {
        self.fuel > 0 && self.nodes.has_room()
    }

    #[inline(always)]
    fn known(&mut self, id: Id, level: Level) -> Option<Id> {
        if id.is_empty() { Some(id) } else { self.nodes.result(id, self.step_at(level).0) }
    }

    #[inline(always)]
    fn result(&mut self, id: Id, level: Level) -> Option<Id> {
        if let Some(result) = self.known(id, level) {
            return Some(result);
        }
        if !self.may_go_on() {
            return None;
        }
        let result = if level == BLOCK_LEVEL { self.of_block(id) } else { self.of_branch(id, level)? };
        self.nodes.set_result(id, self.step_at(level).0, result);
        self.fuel = self.fuel.saturating_sub(1);
        Some(result)
    }

    /// The results of several nodes, or else how many were done. There is room afterwards.
    #[inline(always)]
    fn results<const N: usize>(&mut self, ids: &[Id; N], level: Level) -> Result<[Id; N], usize> {
        let mut results = [Id::EMPTY; N];
        for (done, (result, &id)) in results.iter_mut().zip(ids).enumerate() {
            *result = self.result(id, level).ok_or(done)?;
        }
        if self.nodes.has_room() { Ok(results) } else { Err(N) }
    }

    #[cold]
    fn pause(&mut self, nine: &[Id], four: &[Id], done: usize, level: Level) -> Option<Id> {
        self.nodes.pinned.extend(nine.iter().chain(four));
        let parts = if self.step >= Step::pow2(level - 2) { 13.0 } else { 9.0 };
        self.progress = ((done as f32 + self.progress) / parts).min(1.0);
        None
    }

    fn of_branch(&mut self, id: Id, level: Level) -> Option<Id> {
        let [nw, ne, sw, se] = self.nodes.children(id);
        let grid = self.nodes.grid([nw, ne, sw, se]);
        let between = [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)].map(|(x, y)| quad_at(&grid, x, y));
        let [north, west, middle, east, south] = self.nodes.intern_branches(between);
        let nine = [nw, north, ne, west, middle, east, sw, south, se];
        let [a, b, c, d, e, f, g, h, i] = match self.results(&nine, level - 1) {
            Ok(results) => results,
            Err(done) => return self.pause(&nine, &[], done, level),
        };
        let quads = [[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]];
        let children = if self.step >= Step::pow2(level - 2) {
            let four = self.nodes.intern_branches(quads);
            match self.results(&four, level - 1) {
                Ok(results) => results,
                Err(done) => return self.pause(&nine, &four, nine.len() + done, level),
            }
        } else {
            self.middles(&quads, level - 2)
        };
        Some(self.nodes.intern_branches([children])[0])
    }

    /// The middle of each of four quads of nodes.
    #[inline(never)]
    fn middles(&mut self, quads: &[[Id; 4]; 4], level: Level) -> [Id; 4] {
        if level < BLOCK_LEVEL {
            return quads.map(|leaves| self.nodes.intern_window(leaves, LEAF_SIDE / 2, LEAF_SIDE / 2));
        }
        let middles = quads.map(|quad| quad_at(&self.nodes.grid(quad), 1, 1));
        self.nodes.intern_branches(middles)
    }

    #[inline(never)]
    fn of_block(&mut self, id: Id) -> Id {
        let (leaves, generations) = (self.nodes.children(id), self.step_at(BLOCK_LEVEL).0);
        if !leaves.iter().any(|leaf| leaf.is_layered()) {
            return self.of_bitmaps(leaves, generations);
        }
        // In a block of one colour, each plane is either the live cells or blank, and stays so.
        let planes = leaves.map(|leaf| self.nodes.planes(leaf));
        let set: [bool; PLANES] =
            std::array::from_fn(|plane| planes.iter().any(|leaf| !leaf[plane].is_empty()));
        let of_that_color = |live: Id| set.map(|set| if set { live } else { Id::EMPTY });
        if planes.iter().all(|leaf| *leaf == of_that_color(leaf[0])) {
            let live = self.of_bitmaps(planes.map(|leaf| leaf[0]), generations);
            return self.nodes.intern_planes(of_that_color(live));
        }
        let leaf = self.kernel.step_colored_block(&leaves.map(|leaf| self.nodes.leaf(leaf)), generations);
        self.nodes.intern_leaf(&leaf)
    }

    #[inline(always)]
    fn of_bitmaps(&mut self, quad: [Id; 4], generations: u16) -> Id {
        let bitmap = self.kernel.step_block(quad.map(|id| self.nodes.bitmap(id)), generations);
        self.nodes.intern_bitmap(&bitmap)
    }
}
