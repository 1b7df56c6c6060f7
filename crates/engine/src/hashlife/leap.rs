//! One step of one board: the recursion in slices, and what happens between them.
//!
//! The recursion never collects garbage or waits. When it is out of room or time, or another thread wants
//! the store, it unwinds and pins the nodes that it was working on. Starting again from the root
//! finds their results, and is soon back where it left off.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use platform::task::{self, work_clock};
use platform::time::Instant;

use parking_lot::Mutex;

use super::descent::{Plain, SliceReport, SliceTask};
use super::scale::Scale;
use super::step::Step;
use super::streams::{Pairs, layers_of};
use super::thread_count::ThreadCount;
use super::uneven::Uneven;
use crate::rule_kernel::RuleKernel;
use crate::store::Guard;
use crate::tree::{Id, Keep, Nodes, SharedNodes, Tree, with_stack_for};
use crate::{Blend, Control, Error, Pattern, Snapshot, edit_resumably};

/// How long a slice runs even if a thread waits for the store, and how long it runs if none does.
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(50);
/// The most nodes in a batch: for one or two threads, and for many, which need more to go round.
const LARGEST_BATCH: usize = 128;
const SMALL_BATCH: usize = 16;
/// The memory budget that each node of a thread's batch requires.
const BYTES_PER_BATCHED_NODE: usize = 256 << 10;

/// One step of one board.
pub struct Leap<'a> {
    pub board: &'a Snapshot,
    /// The board's cells, spread if the kernel needs that.
    pub cells: &'a Pattern,
    pub step: Step,
    pub kernel: &'a RuleKernel,
    /// The recursion on two layers, if the step uses it.
    pub pairs: Option<&'a Pairs<'a>>,
    pub threads: NonZeroUsize,
    /// Measured by [`work_clock`].
    pub deadline: Option<Duration>,
    /// The step is given up once it has computed more results than this.
    pub max_results: u64,
    pub control: &'a Control,
}

/// What a step keeps while it is paused.
#[derive(Default)]
struct LeapState {
    /// The collections since there last was room.
    collections: usize,
    /// The results that have been computed.
    results: u64,
    /// How much of the step is done, from 0 to 1.
    share: f32,
    threads: ThreadCount,
    /// False once other work has taken this rule's results during a pause, which could happen again and again.
    may_pause: bool,
}

impl LeapState {
    fn must_pause(&self) -> bool {
        self.may_pause && task::is_slice_over()
    }
}

/// How a stretch of work on a step ended.
enum LeapStatus {
    Done(Pattern),
    GivenUp,
    Paused,
}

impl Leap<'_> {
    /// The cells one step on, unless the step is given up.
    pub async fn run(&self) -> Result<Option<Pattern>, Error> {
        let threads = ThreadCount::new(self.threads, work_clock());
        let mut state = LeapState { threads, may_pause: true, ..LeapState::default() };
        loop {
            match self.resume(&mut state)? {
                LeapStatus::Paused => task::pause().await,
                LeapStatus::GivenUp => return Ok(None),
                LeapStatus::Done(middle) => return self.cells_of(&middle).await.map(Some),
            }
        }
    }

    /// The cells of the root's result.
    async fn cells_of(&self, result: &Pattern) -> Result<Pattern, Error> {
        let store = result.store();
        let shrunk = |part: &(dyn Fn(&Nodes, Id) -> Id + Sync)| {
            store.build_within(result, Duration::MAX, |nodes| {
                let tree = result.tree(nodes);
                store.keep_shrunk(nodes, Tree { id: part(nodes, tree.id), ..tree })
            })
        };
        if self.pairs.is_none() {
            return shrunk(&|_, id| id);
        }
        let layer = |at: usize| shrunk(&|nodes, pair| layers_of(nodes.children(pair))[at]);
        let (forward, rest) = (layer(0)?, layer(1)?);
        edit_resumably(self.control, || rest.combined(&forward, Blend::Or)).await
    }

    /// Works on the step until it ends or must pause. It holds the store's locks only that long.
    fn resume(&self, state: &mut LeapState) -> Result<LeapStatus, Error> {
        let Self { board, control, .. } = *self;
        let store = board.pattern.store();
        let mut rule_slots = store.lock_results(control)?;
        // A cancelled step may have left a collection unfinished. Finishing it must be cancellable too.
        let mut contents = store.lock();
        while contents.nodes.tidy_with(self.threads) {
            store.give_way(&mut contents);
            control.check()?;
            if state.must_pause() {
                return Ok(LeapStatus::Paused);
            }
        }
        drop(contents);
        // The result is the middle half of the root. From the middle quarter, nothing can leave it.
        let root = store.build_within(self.cells, Duration::MAX, |nodes| {
            let tree = self.cells.tree(nodes);
            let tree = nodes.expand(tree, (tree.level + 2).max(self.step.exponent() + 3))?;
            Ok(store.keep(nodes, tree))
        })?;
        let mut contents = store.lock();
        state.may_pause &= state.results == 0 || rule_slots.find(&board.rule).is_some();
        let selected = rule_slots.select(&board.rule, &mut contents.nodes, control);
        let stop = selected.and_then(|first_tag| self.descend(&mut contents, &root, first_tag, state));
        if !matches!(stop, Ok(LeapStatus::Paused)) {
            contents.nodes.pinned.clear();
        }
        stop
    }

    /// Runs the recursion in slices, and between them makes room and lets other threads in.
    fn descend(
        &self,
        contents: &mut Guard<'_>,
        root: &Pattern,
        first_tag: u16,
        state: &mut LeapState,
    ) -> Result<LeapStatus, Error> {
        let store = root.store();
        loop {
            store.give_way(contents);
            self.control.check()?;
            let threads = if state.threads.active() > 1 { self.threads } else { NonZeroUsize::MIN };
            if contents.nodes.tidy_with(threads) {
                if state.must_pause() {
                    return Ok(LeapStatus::Paused);
                }
                continue;
            }
            // With less than a quarter free, nearly all the time would go on collecting.
            let nodes = &contents.nodes;
            if state.collections > 0 && nodes.essential_bytes() > nodes.allowance() / 4 * 3 {
                return Err(store.out_of_memory());
            }
            if !contents.nodes.has_room() {
                if contents.nodes.grow().is_err() {
                    let keep = [Keep::Results, Keep::Essentials].get(state.collections);
                    store.start_collection(contents, *keep.ok_or(store.out_of_memory())?);
                    state.collections += 1;
                }
                continue;
            }
            state.collections = 0;
            let level = root.tree(&contents.nodes).level;
            let reports = self.slice(&mut contents.nodes, root, state, first_tag);
            let computed: u64 = reports.iter().map(|report| report.all as u64).sum();
            contents.results_computed += computed;
            contents.bytes_with_results = contents.nodes.bytes();
            state.results += computed;
            let nodes = &mut contents.nodes;
            if let Some(id) = reports.iter().find_map(|report| report.result) {
                return Ok(LeapStatus::Done(store.keep(nodes, Tree { id, level: level - 1 })));
            } else if state.results > self.max_results
                || self.deadline.is_some_and(|deadline| work_clock() > deadline)
            {
                return Ok(LeapStatus::GivenUp);
            }
            nodes.pinned.clear();
            for report in &reports {
                nodes.pinned.extend(&report.pinned);
                state.share = state.share.max(report.progress);
            }
            let own: usize = reports.iter().map(|report| report.own).sum();
            state.threads.record(own, computed as usize, work_clock());
            let done = self.step.ticks() * (state.share * 1024.0) as u32 / 1024u32;
            self.control.report(&self.board.generation + &Scale::of(self.kernel).generations(&done));
            if state.must_pause() {
                return Ok(LeapStatus::Paused);
            }
        }
    }

    /// Runs the recursion until it ends or must pause, alone or with the other threads.
    fn slice(
        &self,
        nodes: &mut Nodes,
        root: &Pattern,
        state: &LeapState,
        first_tag: u16,
    ) -> Vec<SliceReport> {
        let active_threads = state.threads.active();
        let Tree { id, level } = root.tree(nodes);
        // All that a batch works on must survive a collection.
        let is_short = nodes.essential_bytes() > nodes.allowance() / 2;
        let affordable =
            if is_short { 1 } else { (nodes.allowance() / active_threads / BYTES_PER_BATCHED_NODE).max(1) };
        let batch = (2 * LARGEST_BATCH / active_threads).clamp(SMALL_BATCH, LARGEST_BATCH).min(affordable);
        let notes_reuse = nodes.bytes() > nodes.allowance() / 4;
        let start = Instant::now();
        let mut length = state.threads.joining_time().map_or(LONGEST_SLICE, |joining| {
            joining.saturating_sub(work_clock()).clamp(SHORTEST_SLICE, LONGEST_SLICE)
        });
        if state.may_pause
            && let Some(end) = task::slice_end()
        {
            length = end.saturating_duration_since(start).clamp(SHORTEST_SLICE, length);
        }
        if let Some(deadline) = self.deadline {
            length = length.min(deadline.saturating_sub(work_clock()));
        }
        let must_pause = || {
            let elapsed = start.elapsed();
            elapsed > length
                || elapsed > SHORTEST_SLICE && root.store().is_wanted()
                || self.control.is_cancelled()
        };
        let is_odd = self.board.rule.alternates() && self.board.generation.is_odd();
        let task = &SliceTask {
            nodes: SharedNodes::new(nodes, active_threads),
            kernel: self.kernel,
            step: self.step,
            is_odd,
            first_tag,
            batch,
            threads: active_threads,
            notes_reuse,
            must_pause: &must_pause,
            is_over: AtomicBool::new(false),
        };
        let reports = Mutex::new(Vec::new());
        let job = |thread| {
            let report = match (self.pairs, self.step.uneven_ticks()) {
                (Some(pairs), _) => task.run(pairs, thread, id, level),
                (None, Some(ticks)) => task.run(&Uneven { ticks }, thread, id, level),
                (None, None) => task.run(&Plain, thread, id, level),
            };
            reports.lock().push(report);
        };
        with_stack_for(level, || platform::threads::share(self.threads, active_threads, &job));
        reports.into_inner()
    }
}
