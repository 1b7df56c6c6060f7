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

use std::time::Instant;

use parking_lot::MutexGuard;

use super::kernel::Kernel;
use super::store::Guard;
use super::tree::{BLOCK_LEVEL, Id, Keep, LEAF_SIDE, Leaf, Level, Nodes, Tree, quad_at, with_stack_for};
use super::{Control, Error, Instructions, Pattern, Snapshot};
use crate::life::{Count, Generations, Rule};

/// Results computed in one hold of the store's lock.
const SLICE: u32 = 2048;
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

    /// The shortest of the steps that add up to `generations`, which is not 0.
    fn first_of(generations: &Count) -> Self {
        match generations % BLOCK_GENERATIONS {
            0 => Self::pow2(generations.trailing_zeros().unwrap_or(0) as u32),
            few => Self(few),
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
    /// How many steps to take before lengthening them again.
    wary: u32,
}

impl HashLife {
    pub fn new() -> Self {
        Self { stride: BLOCK_EXPONENT + 2, wary: 0 }
    }

    fn step(&self, left: &Generations) -> Step {
        Step::first_of(left.count()).min(Step::pow2(self.stride))
    }

    /// How far [`HashLife::advance_once`] will try to go.
    pub fn next_step(&self, left: &Generations) -> Generations {
        self.step(left).generations()
    }

    /// Takes one step towards a goal that is `left` away, unless the deadline passes first.
    pub fn advance_once(
        &mut self,
        board: &mut Snapshot,
        left: &Generations,
        instructions: Instructions,
        deadline: Option<Instant>,
        control: &Control,
    ) -> Result<(), Error> {
        loop {
            let step = self.step(left);
            let leap =
                Leap { board, step, kernel: Kernel::new(&board.rule, instructions), deadline, control };
            match leap.run() {
                Ok(None) => return Ok(()),
                Ok(Some(pattern)) => {
                    board.pattern = pattern;
                    board.generation += &step.generations();
                    self.wary = self.wary.saturating_sub(1);
                    if step == Step::pow2(self.stride) && self.wary == 0 {
                        self.stride += 1;
                    }
                    return Ok(());
                }
                Err(Error::OutOfMemory { .. }) if step.exponent() > BLOCK_EXPONENT => {
                    self.stride = BLOCK_EXPONENT + (step.exponent() - BLOCK_EXPONENT) * 3 / 4;
                    self.wary = 16;
                }
                Err(error) => return Err(error),
            }
        }
    }
}

/// One step of one board.
struct Leap<'a> {
    board: &'a Snapshot,
    step: Step,
    kernel: Kernel,
    deadline: Option<Instant>,
    control: &'a Control,
}

impl Leap<'_> {
    /// The cells one step on, unless the deadline passes.
    fn run(&self) -> Result<Option<Pattern>, Error> {
        let Self { board, control, .. } = *self;
        let store = board.pattern.store();
        let mut results = store.lock_results(control)?;
        // The result is the middle half of the root. From the middle quarter, nothing can leave it.
        let root = store.build(|nodes| {
            let tree = board.pattern.tree(nodes);
            let tree = nodes.expand(tree, (tree.level + 2).max(self.step.exponent() + 3))?;
            Ok(store.keep(nodes, tree))
        })?;
        let mut contents = store.lock();
        let middle = switch_rule(&mut contents, &mut results, &board.rule, control)
            .and_then(|()| self.descend(&mut contents, &root));
        contents.nodes.pinned.clear();
        drop((contents, root));
        // An edit shrinks the root to fit.
        middle?.map(|middle| middle.edit(|_, tree| Ok(tree))).transpose()
    }

    /// Runs the recursion in slices, and between them makes room and lets other threads in.
    fn descend(&self, contents: &mut Guard<'_>, root: &Pattern) -> Result<Option<Pattern>, Error> {
        let store = root.store();
        let mut collections = 0;
        loop {
            MutexGuard::bump(contents);
            self.control.check()?;
            if contents.nodes.tidy() {
                continue;
            }
            // With less than a quarter free, nearly all the time would go on collecting.
            if collections > 0 && contents.nodes.essential_bytes() > contents.nodes.allowance() / 4 * 3 {
                return Err(store.out_of_memory());
            }
            if !contents.nodes.has_room() {
                if contents.nodes.grow().is_err() {
                    let keep =
                        [Keep::Results, Keep::Essentials].get(collections).ok_or(store.out_of_memory())?;
                    store.start_collection(contents, *keep);
                    collections += 1;
                }
                continue;
            }
            (collections, contents.memoizing) = (0, true);
            let nodes = &mut contents.nodes;
            nodes.pinned.clear();
            let Tree { id, level } = root.tree(nodes);
            let mut descent =
                Descent { nodes, kernel: &self.kernel, step: self.step, fuel: SLICE, progress: 0.0 };
            let (result, progress) = (with_stack_for(level, || descent.result(id, level)), descent.progress);
            if let Some(id) = result {
                return Ok(Some(store.keep(nodes, Tree { id, level: level - 1 })));
            } else if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Ok(None);
            }
            let done = self.step.generations().count() * (progress * 1024.0) as u32 / 1024u32;
            self.control.report(&self.board.generation + &done.into());
        }
    }
}

/// Forgets the results of any other rule.
fn switch_rule(
    contents: &mut Guard<'_>,
    results: &mut Option<Rule>,
    rule: &Rule,
    control: &Control,
) -> Result<(), Error> {
    // A square without colours has the same future whether or not the rule has them.
    let rule = rule.clone().with_colors(false);
    if results.as_ref() != Some(&rule) {
        *results = None;
        while contents.nodes.tidy() {
            control.check()?;
        }
        let mut next = Some(0);
        while let Some(first) = next {
            control.check()?;
            next = contents.nodes.forget_results(first);
        }
        *results = Some(rule);
    }
    Ok(())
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
        let between = [
            quad_at(&grid, 1, 0),
            quad_at(&grid, 0, 1),
            quad_at(&grid, 1, 1),
            quad_at(&grid, 2, 1),
            quad_at(&grid, 1, 2),
        ];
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
        let mut middles = [[Id::EMPTY; 4]; 4];
        for (middle, &quad) in middles.iter_mut().zip(quads) {
            *middle = quad_at(&self.nodes.grid(quad), 1, 1);
        }
        self.nodes.intern_branches(middles)
    }

    #[inline(never)]
    fn of_block(&mut self, id: Id) -> Id {
        let (leaves, generations) = (self.nodes.children(id), self.step_at(BLOCK_LEVEL).0);
        if !leaves.iter().any(|leaf| leaf.is_layered()) {
            return self.of_bitmaps(leaves, generations);
        }
        // A block of one colour stays so, and needs only the plain kernel.
        let mut states =
            leaves.iter().filter(|leaf| !leaf.is_empty()).map(|&leaf| self.nodes.only_state(leaf));
        if let Some(state) = states.next().flatten().filter(|&first| states.all(|state| state == Some(first)))
        {
            let live = self.of_bitmaps(leaves.map(|leaf| self.nodes.planes(leaf)[0]), generations);
            return self
                .nodes
                .intern_planes(Leaf::planes_of(state).map(|set| if set { live } else { Id::EMPTY }));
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
