//! The recursion, as one thread runs it: on batches of nodes, beside any number of other threads.
//!
//! A node's result takes ten look-ups, each of which waits twice for memory. One node at a time, the
//! processor would do little else. So each round of the recursion is done for a batch of nodes of one
//! level, whose waits overlap.
//!
//! Every thread starts at the root and runs the same recursion. It claims the nodes of its batch, and
//! puts off those that another has claimed. When only those are left it works on them too, and finds
//! unclaimed nodes further down. So work spreads without queues, and a thread that the system has
//! stopped holds nobody up. A result is the same node whoever computes it, so races do no harm.

use std::cell::Cell;
use std::mem;
use std::sync::atomic::{AtomicBool, Ordering};

use super::blocks::BlockStepper;
use super::byte_blocks::ByteBlockStepper;
use super::scale::Scale;
use super::step::Step;
use crate::bits::bits;
use crate::rule_kernel::RuleKernel;
use crate::tree::{BLOCK_LEVEL, Id, Interner, Level, Memo, SharedNodes, grid_of, quad_at};

/// How many results are computed between two checks of whether to pause.
const CHECK_INTERVAL: usize = 256;

/// How many frames a thread keeps from one slice to the next.
const KEPT_FRAMES: usize = 16;

/// They are boxed because a frame moves in and out on every call.
type SpareFrames = Vec<Box<Frame>>;

thread_local! {
    /// On a small board, allocating the frames again would be much of the cost of a step.
    static SPARE_FRAMES: Cell<SpareFrames> = const { Cell::new(Vec::new()) };
}

/// What the threads of one slice of a step have in common.
pub struct SliceTask<'a> {
    pub nodes: SharedNodes<'a>,
    pub kernel: &'a RuleKernel,
    pub step: Step,
    /// Whether the step is from an odd generation of a rule that alternates.
    pub is_odd: bool,
    /// What is added to the tags of this rule's results.
    pub first_tag: u16,
    /// The most nodes in a batch.
    pub batch: usize,
    pub threads: usize,
    /// Whether to mark the results that are reused. That pays only when a collection is near.
    pub notes_reuse: bool,
    pub must_pause: &'a (dyn Fn() -> bool + Sync),
    /// Set by the first thread to finish or pause.
    pub is_over: AtomicBool,
}

/// What one thread achieved in a slice.
#[derive(Default)]
pub struct SliceReport {
    /// The root's result, if it got that far.
    pub result: Option<Id>,
    /// Otherwise the nodes that it needs again, with their results.
    pub pinned: Vec<Id>,
    /// How much of the root was done.
    pub progress: f32,
    /// The results that it computed: of nodes that it had claimed, and in all.
    pub own: usize,
    pub all: usize,
}

impl SliceTask<'_> {
    #[inline(always)]
    fn tag(&self, level: Level) -> u16 {
        self.first_tag + if self.is_odd { Step::ODD_TAG } else { self.step.at(level).tag() }
    }

    /// Runs the recursion as the thread with this number, until the root is done or the slice is over.
    pub fn run(&self, recursion: &impl Recursion, thread: usize, root: Id, level: Level) -> SliceReport {
        let blocks = match self.kernel {
            RuleKernel::Bits(kernel) => {
                BaseCase::Bits(BlockStepper::new(self.nodes, kernel.at(self.is_odd.into())))
            }
            RuleKernel::Bytes(kernel) => BaseCase::Bytes(ByteBlockStepper::new(
                self.nodes,
                kernel,
                Scale::of(self.kernel),
                self.is_odd,
            )),
        };
        let mut descent = Descent {
            task: self,
            nodes: self.nodes,
            thread,
            interner: Interner::new(self.nodes),
            blocks,
            quads: Vec::new(),
            spare: SPARE_FRAMES.take(),
            next_check: CHECK_INTERVAL,
            report: SliceReport::default(),
        };
        let mut results = Vec::new();
        descent.report.result =
            recursion.resolve_root(&mut descent, root, &mut results, level).map(|()| results[0]);
        self.is_over.store(true, Ordering::Relaxed);
        descent.spare.truncate(KEPT_FRAMES);
        SPARE_FRAMES.set(descent.spare);
        descent.report
    }
}

/// The lists of one level of the recursion, kept to be used again.
#[derive(Default)]
struct Frame {
    /// The positions of the wanted nodes that have no result.
    missing: Vec<usize>,
    batch: NodeBatch,
}

/// Nodes of one level on the way to their results.
#[derive(Default)]
pub struct NodeBatch {
    pub ids: Vec<Id>,
    /// Nine and four for each of `ids`.
    pub nines: Vec<Id>,
    pub fours: Vec<Id>,
    /// The results of the nine, and then of the four.
    pub parts: Vec<Id>,
    pub results: Vec<Id>,
    /// Where the ids are pairs or records: the squares that they stand for, and further records that are needed.
    pub layers: Vec<Id>,
    pub records: Vec<Id>,
}

/// A way to get the results of nodes.
pub trait Recursion: Sized {
    /// Computes and remembers the results of a batch, which it may reorder.
    fn compute(&self, descent: &mut Descent<'_>, batch: &mut NodeBatch, level: Level) -> Option<()>;

    /// Makes the root's result the only one in `results`.
    fn resolve_root(
        &self,
        descent: &mut Descent<'_>,
        root: Id,
        results: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        descent.resolve(self, &[root], results, level)
    }
}

/// The recursion on squares.
pub struct Plain;

impl Recursion for Plain {
    #[inline(always)]
    fn compute(&self, descent: &mut Descent<'_>, batch: &mut NodeBatch, level: Level) -> Option<()> {
        if level == BLOCK_LEVEL {
            let ticks = descent.task.step.at(BLOCK_LEVEL).tag();
            descent.of_blocks(&batch.ids, ticks, blank(&mut batch.results, batch.ids.len()))?;
        } else {
            descent.of_branches(batch, level)?;
        }
        descent.remember(&batch.ids, &batch.results, level);
        Some(())
    }
}

pub fn blank(list: &mut Vec<Id>, len: usize) -> &mut [Id] {
    list.clear();
    list.resize(len, Id::EMPTY);
    list
}

/// What makes new leaves.
enum BaseCase<'a> {
    Bits(BlockStepper<'a>),
    Bytes(ByteBlockStepper<'a>),
}

/// One thread's recursion. Its methods give `None` when it must pause.
pub struct Descent<'a> {
    pub task: &'a SliceTask<'a>,
    pub nodes: SharedNodes<'a>,
    thread: usize,
    pub interner: Interner<'a>,
    blocks: BaseCase<'a>,
    pub quads: Vec<[Id; 4]>,
    spare: SpareFrames,
    /// After how many results the next check is due.
    next_check: usize,
    pub report: SliceReport,
}

impl Descent<'_> {
    /// Finds the result of each node.
    pub fn resolve(
        &mut self,
        recursion: &impl Recursion,
        ids: &[Id],
        results: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        let (nodes, tag) = (self.nodes, self.task.tag(level));
        let mut frame = self.spare.pop().unwrap_or_default();
        frame.missing.clear();
        results.resize(ids.len(), Id::EMPTY);
        for (number, (ids, results)) in ids.chunks(64).zip(results.chunks_mut(64)).enumerate() {
            // A bit for each, since a jump would be mispredicted.
            let mut missing = 0u64;
            for (&id, result) in ids.iter().zip(results).rev() {
                let memo = nodes.memo(id);
                *result = memo.result;
                missing = 2 * missing + u64::from((memo.step() != tag) & !id.is_empty());
            }
            frame.missing.extend(bits(missing).map(|at| 64 * number + at));
        }
        if self.task.notes_reuse {
            self.note_reuse(ids, tag);
        }
        let outcome = if frame.missing.is_empty() {
            Some(())
        } else {
            self.compute_missing(recursion, ids, &mut frame, level)
        };
        for &at in &frame.missing {
            results[at] = nodes.memo(ids[at]).result;
        }
        self.spare.push(frame);
        outcome
    }

    /// Finds the result of each node's *record*: a branch that holds the node and then the `label`. So a node can have
    /// a further result for each label.
    pub fn resolve_records(
        &mut self,
        recursion: &impl Recursion,
        ids: &[Id],
        label: [Id; 3],
        records: &mut Vec<Id>,
        results: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        let record_of = |&id: &Id| if id.is_empty() { [id; 4] } else { [id, label[0], label[1], label[2]] };
        self.quads.clear();
        self.quads.extend(ids.iter().map(record_of));
        self.interner.branches(&self.quads, blank(records, ids.len()))?;
        self.resolve(recursion, records, results, level)
    }

    #[inline(never)]
    fn note_reuse(&self, ids: &[Id], tag: u16) {
        for &id in ids {
            let memo = self.nodes.memo(id);
            if (memo.step() == tag) & (memo.credit() != Memo::FULL_CREDIT) {
                self.nodes.set_memo(id, memo.with_credit(Memo::FULL_CREDIT));
            }
        }
    }

    /// Computes the results of the frame's missing nodes, unless another thread does so first.
    #[inline(always)]
    fn compute_missing(
        &mut self,
        recursion: &impl Recursion,
        ids: &[Id],
        frame: &mut Frame,
        level: Level,
    ) -> Option<()> {
        let (nodes, tag) = (self.nodes, self.task.tag(level));
        let Frame { missing, batch } = frame;
        let count = missing.len();
        if self.thread > 0 {
            // Each thread starts in its own part of the board.
            missing.rotate_left(count * self.thread / self.task.threads);
        }
        // Those that are put off move to the front.
        let mut deferred = count;
        for helping in [false, true] {
            let end = mem::take(&mut deferred);
            let mut next = 0;
            while next < end {
                batch.ids.clear();
                while next < end && batch.ids.len() < self.task.batch {
                    let id = ids[missing[next]];
                    let memo = nodes.memo(id);
                    if memo.step() == tag {
                    } else if helping || !memo.is_claimed() && nodes.swap_memo(id, memo, memo.claimed()) {
                        batch.ids.push(id);
                        if level > BLOCK_LEVEL {
                            nodes.children(id).into_iter().for_each(|child| nodes.prefetch_branch(child));
                        }
                    } else {
                        missing.swap(deferred, next);
                        deferred += 1;
                    }
                    next += 1;
                }
                if !batch.ids.is_empty()
                    && self.check_time().and_then(|()| recursion.compute(self, batch, level)).is_none()
                {
                    return self.pause(ids, &batch.ids, end - next + deferred);
                }
                self.report.own += if helping { 0 } else { batch.ids.len() };
            }
        }
        Some(())
    }

    /// Gives up a batch, with so many of the wanted nodes not yet begun.
    #[cold]
    fn pause(&mut self, wanted: &[Id], batch: &[Id], waiting: usize) -> Option<()> {
        for &id in batch {
            let memo = self.nodes.memo(id);
            if memo.is_claimed() {
                self.nodes.swap_memo(id, memo, memo.without_result());
            }
        }
        self.report.pinned.extend(wanted);
        let left = waiting as f32 + batch.len() as f32 * (1.0 - self.report.progress);
        self.report.progress = 1.0 - left / wanted.len() as f32;
        None
    }

    #[inline(always)]
    fn check_time(&mut self) -> Option<()> {
        if self.report.all >= self.next_check {
            self.next_check = self.report.all + CHECK_INTERVAL;
            if self.task.is_over.load(Ordering::Relaxed) || (self.task.must_pause)() {
                return None;
            }
            if self.thread == 1 {
                self.interner.populate_ahead();
            }
        }
        Some(())
    }

    #[inline(always)]
    pub fn remember(&mut self, ids: &[Id], results: &[Id], level: Level) {
        for (&id, &result) in ids.iter().zip(results) {
            self.nodes.set_memo(id, self.nodes.memo(id).with_result(self.task.tag(level), result));
        }
        self.report.all += ids.len();
    }

    #[inline(always)]
    pub fn of_blocks(&mut self, ids: &[Id], ticks: u16, results: &mut [Id]) -> Option<()> {
        let nodes = self.nodes;
        match &mut self.blocks {
            BaseCase::Bits(blocks) => blocks.step(ids, ticks, &mut self.interner, results),
            BaseCase::Bytes(blocks) => {
                blocks.step(ids.iter().map(|&id| nodes.children(id)), ticks, &mut self.interner, results)
            }
        }
    }

    #[inline(always)]
    fn of_branches(&mut self, batch: &mut NodeBatch, level: Level) -> Option<()> {
        let NodeBatch { ids, nines, fours, parts, results, .. } = batch;
        let full_speed = self.task.step.at(level) == Step::longest(level);
        self.split(ids, nines, fours)?;
        if self.resolve(&Plain, nines, parts, level - 1).is_none() {
            self.pause_in_first_round(full_speed);
            return None;
        }
        self.second_round(full_speed, fours, parts, results, level)
            .or_else(|| self.pause_in_second_round(nines, fours))
    }

    /// Makes each node's result from its nine `parts`. If this round does not advance, it only cuts out the middle.
    #[inline(always)]
    pub fn second_round(
        &mut self,
        advances: bool,
        fours: &mut Vec<Id>,
        parts: &mut Vec<Id>,
        results: &mut Vec<Id>,
        level: Level,
    ) -> Option<()> {
        self.group_in_fours(parts);
        let fours = blank(fours, self.quads.len());
        if advances {
            self.interner.branches(&self.quads, fours)?;
            self.resolve(&Plain, fours, parts, level - 1)?;
        } else {
            self.middles(blank(parts, fours.len()), level - 2)?;
        }
        self.interner.branches(parts.as_chunks().0, blank(results, fours.len() / 4))
    }

    #[cold]
    pub fn pause_in_first_round(&mut self, has_second_round: bool) {
        self.report.progress /= if has_second_round { 2.0 } else { 1.0 };
    }

    #[cold]
    pub fn pause_in_second_round(&mut self, nines: &[Id], fours: &[Id]) -> Option<()> {
        self.report.progress = 0.5 + self.report.progress / 2.0;
        self.report.pinned.extend(nines.iter().chain(fours));
        None
    }

    /// Puts the four overlapping quads of each nine nodes in `self.quads`.
    #[inline(always)]
    pub fn group_in_fours(&mut self, nines: &[Id]) {
        self.quads.clear();
        for &[a, b, c, d, e, f, g, h, i] in nines.as_chunks().0 {
            self.quads.extend_from_slice(&[[a, b, d, e], [b, c, e, f], [d, e, g, h], [e, f, h, i]]);
        }
    }

    /// Finds the nine overlapping halves of each node.
    #[inline(always)]
    pub fn split(&mut self, ids: &[Id], nines: &mut Vec<Id>, between: &mut Vec<Id>) -> Option<()> {
        let nodes = self.nodes;
        self.quads.clear();
        for &id in ids {
            let grid = grid_of(nodes.children(id), |child| nodes.children(child));
            let at = |x: usize, y: usize| quad_at(&grid, x, y);
            self.quads.extend_from_slice(&[at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)]);
        }
        self.interner.branches(&self.quads, blank(between, self.quads.len()))?;
        nines.clear();
        for (&id, &[north, west, middle, east, south]) in ids.iter().zip(between.as_chunks().0) {
            let [nw, ne, sw, se] = nodes.children(id);
            nines.extend_from_slice(&[nw, north, ne, west, middle, east, sw, south, se]);
        }
        Some(())
    }

    /// The middle of each of `self.quads`, which are nodes of the level.
    #[inline(never)]
    pub fn middles(&mut self, middles: &mut [Id], level: Level) -> Option<()> {
        if level < BLOCK_LEVEL {
            return match &mut self.blocks {
                BaseCase::Bits(blocks) => blocks.middles(&self.quads, &mut self.interner, middles),
                BaseCase::Bytes(blocks) => {
                    blocks.step(self.quads.iter().copied(), 0, &mut self.interner, middles)
                }
            };
        }
        let nodes = self.nodes;
        self.quads.as_flattened().iter().for_each(|&id| nodes.prefetch_branch(id));
        for quad in &mut self.quads {
            *quad = quad_at(&grid_of(*quad, |id| nodes.children(id)), 1, 1);
        }
        self.interner.branches(&self.quads, middles)
    }
}
