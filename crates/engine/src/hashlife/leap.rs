//! One step of one board: the recursion in slices, and what happens between them.
//!
//! The recursion never collects garbage or waits. When it is out of room, or another thread wants
//! the store, it unwinds and pins the nodes that it was working on. Starting again from the root
//! finds their results, and is soon back where it left off.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::descent::{Task, Trace};
use super::step::Step;
use crate::kernel::Kernel;
use crate::store::Guard;
use crate::tree::{Keep, Nodes, Shared, Tree, with_stack_for};
use crate::{Control, Error, Pattern, Snapshot, crew};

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
    pub deadline: Option<Instant>,
    /// The step is given up once it has computed more results than this.
    pub max_results: u64,
    pub control: &'a Control,
}

impl Leap<'_> {
    /// The cells one step on, unless the step is given up.
    pub fn run(&self) -> Result<Option<Pattern>, Error> {
        let Self { board, control, .. } = *self;
        let store = board.pattern.store();
        let mut rule_slots = store.lock_results(control)?;
        // A step that was cancelled may have left a collection, which this one must be able to leave too.
        let mut contents = store.lock();
        while contents.nodes.tidy_with(self.threads) {
            store.give_way(&mut contents);
            control.check()?;
        }
        drop(contents);
        // The result is the middle half of the root. From the middle quarter, nothing can leave it.
        let root = store.build_within(Duration::MAX, |nodes| {
            let tree = board.pattern.tree(nodes);
            let tree = nodes.expand(tree, (tree.level + 2).max(self.step.exponent() + 3))?;
            Ok(store.keep(nodes, tree))
        })?;
        let mut contents = store.lock();
        let middle = rule_slots
            .select(&board.rule, &mut contents, control)
            .and_then(|first_tag| self.descend(&mut contents, &root, first_tag));
        contents.nodes.pinned.clear();
        drop((contents, root));
        let Some(middle) = middle? else { return Ok(None) };
        store.build_within(Duration::MAX, |nodes| store.keep_shrunk(nodes, middle.tree(nodes))).map(Some)
    }

    /// Runs the recursion in slices, and between them makes room and lets other threads in.
    fn descend(
        &self,
        contents: &mut Guard<'_>,
        root: &Pattern,
        first_tag: u16,
    ) -> Result<Option<Pattern>, Error> {
        let store = root.store();
        let (mut collections, mut progress, mut seats, started) = (0, 0.0f32, 1, Instant::now());
        let mut results = 0;
        loop {
            store.give_way(contents);
            self.control.check()?;
            if contents.nodes.tidy_with(if seats > 1 { self.threads } else { NonZeroUsize::MIN }) {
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
            let level = root.tree(nodes).level;
            let traces = self.slice(nodes, root, seats, first_tag);
            let computed: u64 = traces.iter().map(|trace| trace.all as u64).sum();
            contents.results_computed += computed;
            results += computed;
            let nodes = &mut contents.nodes;
            if let Some(id) = traces.iter().find_map(|trace| trace.result) {
                return Ok(Some(store.keep(nodes, Tree { id, level: level - 1 })));
            } else if results > self.max_results
                || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
            {
                return Ok(None);
            }
            nodes.pinned.clear();
            for trace in &traces {
                nodes.pinned.extend(&trace.pinned);
                progress = progress.max(trace.progress);
            }
            seats = self.seats_after(&traces, seats, started);
            let done = self.step.generations().count() * (progress * 1024.0) as u32 / 1024u32;
            self.control.report(&self.board.generation + &done.into());
        }
    }

    /// How many threads the next slice is worth.
    fn seats_after(&self, traces: &[Trace], seats: usize, started: Instant) -> usize {
        let (own, all) = traces.iter().fold((0, 0), |(own, all), trace| (own + trace.own, all + trace.all));
        let seats = match seats {
            // Waking the others costs more than a short step does.
            1 if started.elapsed() < ALONE => 1,
            1 => self.threads.get(),
            // Where little is new at once, threads only repeat each other's work and contend for it.
            _ if 3 * own < all => (seats / 2).max(2),
            _ if 3 * own > 2 * all => 2 * seats,
            _ => seats,
        };
        seats.min(self.threads.get())
    }

    /// Runs the recursion until it ends or must pause: alone and briefly, or with the other threads.
    fn slice(&self, nodes: &mut Nodes, root: &Pattern, seats: usize, first_tag: u16) -> Vec<Trace> {
        let Tree { id, level } = root.tree(nodes);
        // All that a batch works on must survive a collection.
        let is_short = nodes.essential_bytes() > nodes.allowance() / 2;
        let affordable =
            if is_short { 1 } else { (nodes.allowance() / seats / BYTES_PER_BATCHED_NODE).max(1) };
        let batch = (2 * LARGEST_BATCH / seats).clamp(SMALL_BATCH, LARGEST_BATCH).min(affordable);
        let notes_reuse = nodes.bytes() > nodes.allowance() / 4;
        let start = Instant::now();
        let must_pause = || {
            let now = Instant::now();
            let usual = if seats == 1 && self.threads.get() > 1 { ALONE } else { LONGEST_SLICE };
            now - start > if root.store().is_wanted() { SHORTEST_SLICE } else { usual }
                || self.control.is_cancelled()
                || self.deadline.is_some_and(|deadline| now > deadline)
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
            threads: seats,
            notes_reuse,
            must_pause: &must_pause,
            over,
        };
        let traces = Mutex::new(Vec::new());
        with_stack_for(level, || {
            crew::share(self.threads, seats, &|thread| {
                let trace = task.run(thread, id, level);
                traces.lock().push(trace);
            });
        });
        traces.into_inner()
    }
}
