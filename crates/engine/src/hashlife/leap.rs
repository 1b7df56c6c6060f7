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

use super::descent::{Task, Trace};
use super::step::Step;
use crate::kernel::Kernel;
use crate::store::Guard;
use crate::tree::{Keep, Nodes, Shared, Tree, with_stack_for};
use crate::{Control, Error, Pattern, Snapshot};

/// How long a slice goes on whoever waits, and how long if nobody does.
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(50);
/// How long a step runs before the other threads join it.
const ALONE: Duration = Duration::from_millis(10);
/// The most nodes in a batch: for one or two threads, and for many, which need more to go round.
const LARGEST_BATCH: usize = 128;
const SMALL_BATCH: usize = 16;
/// The budget that it takes to allow each.
const BYTES_PER_BATCHED_NODE: usize = 256 << 10;

/// One step of one board.
pub struct Leap<'a> {
    pub board: &'a Snapshot,
    pub step: Step,
    pub kernel: &'a Kernel,
    pub threads: NonZeroUsize,
    /// On the work's clock.
    pub deadline: Option<Duration>,
    /// The step is given up once it has computed more results than this.
    pub max_results: u64,
    pub control: &'a Control,
}

/// What a step keeps while it is paused.
struct Progress {
    started: Duration,
    /// The collections since there last was room.
    collections: usize,
    /// The results that have been computed.
    results: u64,
    share: f32,
    active_threads: usize,
    /// False once other work has taken this rule's results during a pause, which could happen again and again.
    may_pause: bool,
}

impl Progress {
    fn must_pause(&self) -> bool {
        self.may_pause && task::is_slice_over()
    }
}

/// How a stretch of work on a step ended.
enum Stop {
    Done(Pattern),
    GivenUp,
    Paused,
}

impl Leap<'_> {
    /// The cells one step on, unless the step is given up.
    pub async fn run(&self) -> Result<Option<Pattern>, Error> {
        let store = self.board.pattern.store();
        let mut progress = Progress {
            started: work_clock(),
            collections: 0,
            results: 0,
            share: 0.0,
            active_threads: 1,
            may_pause: true,
        };
        loop {
            match self.resume(&mut progress)? {
                Stop::Paused => task::pause().await,
                Stop::GivenUp => return Ok(None),
                Stop::Done(middle) => {
                    return store
                        .build_within(Duration::MAX, |nodes| store.keep_shrunk(nodes, middle.tree(nodes)))
                        .map(Some);
                }
            }
        }
    }

    /// Works on the step until it ends or must pause. It holds the store's locks only that long.
    fn resume(&self, progress: &mut Progress) -> Result<Stop, Error> {
        let Self { board, control, .. } = *self;
        let store = board.pattern.store();
        let mut rule_slots = store.lock_results(control)?;
        // A step that was cancelled may have left a collection, which this one must be able to leave too.
        let mut contents = store.lock();
        while contents.nodes.tidy_with(self.threads) {
            store.give_way(&mut contents);
            control.check()?;
            if progress.must_pause() {
                return Ok(Stop::Paused);
            }
        }
        drop(contents);
        // The result is the middle half of the root. From the middle quarter, nothing can leave it.
        let root = store.build_within(Duration::MAX, |nodes| {
            let tree = board.pattern.tree(nodes);
            let tree = nodes.expand(tree, (tree.level + 2).max(self.step.exponent() + 3))?;
            Ok(store.keep(nodes, tree))
        })?;
        let mut contents = store.lock();
        progress.may_pause &= progress.results == 0 || rule_slots.find(&board.rule).is_some();
        let stop = rule_slots
            .select(&board.rule, &mut contents, control)
            .and_then(|first_tag| self.descend(&mut contents, &root, first_tag, progress));
        if !matches!(stop, Ok(Stop::Paused)) {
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
        progress: &mut Progress,
    ) -> Result<Stop, Error> {
        let store = root.store();
        loop {
            store.give_way(contents);
            self.control.check()?;
            if contents.nodes.tidy_with(if progress.active_threads > 1 {
                self.threads
            } else {
                NonZeroUsize::MIN
            }) {
                if progress.must_pause() {
                    return Ok(Stop::Paused);
                }
                continue;
            }
            // With less than a quarter free, nearly all the time would go on collecting.
            if progress.collections > 0
                && contents.nodes.essential_bytes() > contents.nodes.allowance() / 4 * 3
            {
                return Err(store.out_of_memory());
            }
            if !contents.nodes.has_room() {
                if contents.nodes.grow().is_err() {
                    let keep = [Keep::Results, Keep::Essentials]
                        .get(progress.collections)
                        .ok_or(store.out_of_memory())?;
                    store.start_collection(contents, *keep);
                    progress.collections += 1;
                }
                continue;
            }
            progress.collections = 0;
            contents.memoizing = true;
            let level = root.tree(&contents.nodes).level;
            let traces = self.slice(&mut contents.nodes, root, progress, first_tag);
            let computed: u64 = traces.iter().map(|trace| trace.all as u64).sum();
            contents.results_computed += computed;
            progress.results += computed;
            let nodes = &mut contents.nodes;
            if let Some(id) = traces.iter().find_map(|trace| trace.result) {
                return Ok(Stop::Done(store.keep(nodes, Tree { id, level: level - 1 })));
            } else if progress.results > self.max_results
                || self.deadline.is_some_and(|deadline| work_clock() > deadline)
            {
                return Ok(Stop::GivenUp);
            }
            nodes.pinned.clear();
            for trace in &traces {
                nodes.pinned.extend(&trace.pinned);
                progress.share = progress.share.max(trace.progress);
            }
            progress.active_threads = self.threads_after(&traces, progress);
            let done = self.step.generations().count() * (progress.share * 1024.0) as u32 / 1024u32;
            self.control.report(&self.board.generation + &done.into());
            if progress.must_pause() {
                return Ok(Stop::Paused);
            }
        }
    }

    /// How many threads the next slice is worth.
    fn threads_after(&self, traces: &[Trace], &Progress { active_threads, started, .. }: &Progress) -> usize {
        let (own, all) = traces.iter().fold((0, 0), |(own, all), trace| (own + trace.own, all + trace.all));
        let active_threads = match active_threads {
            // Waking the others costs more than a short step does.
            1 if work_clock() - started < ALONE => 1,
            1 => self.threads.get(),
            // Where little is new at once, threads only repeat each other's work and contend for it.
            _ if 3 * own < all => (active_threads / 2).max(2),
            _ if 3 * own > 2 * all => 2 * active_threads,
            _ => active_threads,
        };
        active_threads.min(self.threads.get())
    }

    /// Runs the recursion until it ends or must pause: alone and briefly, or with the other threads.
    fn slice(&self, nodes: &mut Nodes, root: &Pattern, progress: &Progress, first_tag: u16) -> Vec<Trace> {
        let active_threads = progress.active_threads;
        let Tree { id, level } = root.tree(nodes);
        // All that a batch works on must survive a collection.
        let is_short = nodes.essential_bytes() > nodes.allowance() / 2;
        let affordable =
            if is_short { 1 } else { (nodes.allowance() / active_threads / BYTES_PER_BATCHED_NODE).max(1) };
        let batch = (2 * LARGEST_BATCH / active_threads).clamp(SMALL_BATCH, LARGEST_BATCH).min(affordable);
        let notes_reuse = nodes.bytes() > nodes.allowance() / 4;
        let start = Instant::now();
        let mut length = if active_threads == 1 && self.threads.get() > 1 { ALONE } else { LONGEST_SLICE };
        if let (true, Some(end)) = (progress.may_pause, task::slice_end()) {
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
        let nodes = Shared::new(nodes);
        let is_odd = self.board.rule.alternates() && self.board.generation.is_odd();
        let (kernel, over) = (self.kernel.at(usize::from(is_odd)), AtomicBool::new(false));
        let task = &Task {
            nodes,
            kernel,
            step: self.step,
            is_odd,
            first_tag,
            batch,
            threads: active_threads,
            notes_reuse,
            must_pause: &must_pause,
            over,
        };
        let traces = Mutex::new(Vec::new());
        let job = |thread| {
            let trace = task.run(thread, id, level);
            traces.lock().push(trace);
        };
        with_stack_for(level, || platform::threads::share(self.threads, active_threads, &job));
        traces.into_inner()
    }
}
