//! The storage that patterns share: one lock around the nodes, and the memory budget.
//!
//! Long work hands the lock to whoever waits within about a millisecond, so a
//! window can draw while a step takes minutes.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use platform::time::Instant;

use parking_lot::{Mutex, MutexGuard};

use super::hashlife::RuleSlots;
use super::tree::{self, Fault, Keep, Measures, Nodes, RootKey, Tree};
use super::{Control, Error, Pattern};

/// Without results to keep, garbage is collected early, which keeps the tables in the cache.
const EARLY_COLLECTION_BYTES: usize = 4 << 20;
/// How long an edit waits for a collection that keeps HashLife's results. Gigabytes of them take many seconds.
const EDIT_TIMEOUT: Duration = Duration::from_millis(250);

/// Holds patterns, and what HashLife has learnt about them, within a memory budget.
///
/// Clones are the same store. Memory is taken as it is needed, so a large budget costs nothing.
///
/// ```
/// use hashland::engine::Store;
/// use hashland::formats::{self, ReadOptions};
/// use hashland::life::Generations;
///
/// let store = Store::new(16 << 20);
/// let mut acorn = formats::read(&b"bo$3bo$2o2b3o!"[..], "acorn", &ReadOptions::new(store.clone()))?.universe;
/// acorn.advance(Generations::pow2(40))?;
/// assert!(store.memory_used() <= store.budget());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Store(Arc<StoreState>);

struct StoreState {
    contents: Mutex<Contents>,
    /// How many threads wait for `contents`.
    waiting: AtomicUsize,
    /// Roots whose patterns are gone. Dropping a pattern does not wait for `contents`.
    dropped: Mutex<Vec<RootKey>>,
    /// Held through a HashLife step: the rules that the memoized results are for.
    results: Mutex<RuleSlots>,
    leased: Arc<AtomicUsize>,
    budget: usize,
}

pub(super) struct Contents {
    pub nodes: Nodes,
    pub measures: Measures,
    /// What the nodes took when HashLife last worked, or 0 if its results have been dropped since.
    pub bytes_with_results: usize,
    /// How many results HashLife has computed in this store: a measure of work that needs no clock.
    pub results_computed: u64,
}

impl Contents {
    /// Whether unreachable nodes may hold results that are worth their memory.
    fn is_memoizing(&self) -> bool {
        self.bytes_with_results > 0
    }
}

pub(super) type Guard<'a> = MutexGuard<'a, Contents>;

impl Store {
    /// The smallest budget, 1 MiB. A smaller one is raised to it.
    pub const MIN_BUDGET: usize = 1 << 20;
    /// A pattern lies within a square of 2 to this power cells a side, centred on the origin.
    pub const MAX_LEVEL: u32 = tree::MAX_LEVEL;

    /// The budget of [`Store::default`]: half of the memory that this process may have, or 2 GiB if the
    /// system does not tell.
    pub fn default_budget() -> usize {
        let half = platform::memory::limit().map_or(2 << 30, |bytes| bytes / 2);
        // A 32-bit process cannot have all of a large machine's memory.
        (half.min(usize::MAX as u64 / 4) as usize).max(Self::MIN_BUDGET)
    }

    /// An empty store that will use at most `budget` bytes.
    pub fn new(budget: usize) -> Self {
        let budget = budget.max(Self::MIN_BUDGET);
        let leased = Arc::new(AtomicUsize::new(0));
        let nodes = Nodes::new(budget, Arc::clone(&leased));
        let contents =
            Contents { nodes, measures: Measures::default(), bytes_with_results: 0, results_computed: 0 };
        Self(Arc::new(StoreState {
            contents: Mutex::new(contents),
            waiting: AtomicUsize::new(0),
            dropped: Mutex::default(),
            results: Mutex::default(),
            leased,
            budget,
        }))
    }

    /// The most memory that the store will use, in bytes.
    pub fn budget(&self) -> usize {
        self.0.budget
    }

    /// The memory in use, in bytes, with tiles and uncollected garbage.
    pub fn memory_used(&self) -> usize {
        self.lock().nodes.bytes() + self.0.leased.load(Ordering::Relaxed)
    }

    /// The pattern with no live cells.
    pub fn empty(&self) -> Pattern {
        Pattern::new(self, None)
    }

    /// Whether the two are clones of one store.
    #[doc(hidden)]
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn lock(&self) -> Guard<'_> {
        self.0.contents.try_lock().unwrap_or_else(|| {
            self.0.waiting.fetch_add(1, Ordering::Relaxed);
            let contents = self.0.contents.lock();
            self.0.waiting.fetch_sub(1, Ordering::Relaxed);
            contents
        })
    }

    /// Lets every thread that waits for the lock have it once.
    pub(super) fn give_way(&self, contents: &mut Guard<'_>) {
        if self.is_wanted() {
            self.0.waiting.fetch_add(1, Ordering::Relaxed);
            MutexGuard::bump(contents);
            self.0.waiting.fetch_sub(1, Ordering::Relaxed);
        }
    }

    /// Whether a thread waits for the lock.
    pub(super) fn is_wanted(&self) -> bool {
        self.0.waiting.load(Ordering::Relaxed) > 0
    }

    /// Waits for the right to run HashLife. The guard holds the rules of the memoized results.
    pub(super) fn lock_results(&self, control: &Control) -> Result<MutexGuard<'_, RuleSlots>, Error> {
        loop {
            control.check()?;
            if let Some(guard) = self.0.results.try_lock_for(Duration::from_millis(5)) {
                return Ok(guard);
            }
        }
    }

    pub(super) fn drop_root(&self, key: RootKey) {
        self.0.dropped.lock().push(key);
    }

    fn forget_dropped(&self, nodes: &mut Nodes) {
        self.0.dropped.lock().drain(..).for_each(|key| nodes.remove_root(key));
    }

    /// Makes a tree a root, for as long as the pattern lives. The store must be tidy.
    pub(super) fn keep(&self, nodes: &mut Nodes, tree: Tree) -> Pattern {
        self.forget_dropped(nodes);
        Pattern::new(self, (!tree.id.is_empty()).then(|| nodes.add_root(tree)))
    }

    /// As [`Store::keep`], under the smallest root, which is how equal patterns come to be equal trees.
    pub(super) fn keep_shrunk(&self, nodes: &mut Nodes, tree: Tree) -> Result<Pattern, Fault> {
        let tree = nodes.shrink(tree)?;
        Ok(self.keep(nodes, tree))
    }

    /// No collection may be under way. The store is not tidy afterwards.
    pub(super) fn start_collection(&self, contents: &mut Contents, keep: Keep) {
        self.forget_dropped(&mut contents.nodes);
        log::debug!(
            "collecting garbage in {} MiB, keeping {keep:?}; {} results were computed so far",
            contents.nodes.bytes() >> 20,
            contents.results_computed
        );
        if keep == Keep::Essentials {
            contents.bytes_with_results = 0;
        }
        let keep = if contents.is_memoizing() { Keep::Results } else { Keep::Essentials };
        contents.nodes.start_collection(keep);
    }

    /// Finishes any collection or indexing. Past `timeout`, it does so by giving up the results.
    fn tidy(&self, contents: &mut Guard<'_>, timeout: Duration) {
        let started = Instant::now();
        while contents.nodes.tidy() {
            if contents.is_memoizing() && started.elapsed() >= timeout {
                return self.keep_only_essentials(contents);
            }
            self.give_way(contents);
        }
    }

    /// Collects without keeping results, so that the time depends only on the size of the patterns.
    fn keep_only_essentials(&self, contents: &mut Guard<'_>) {
        while contents.nodes.cut_collection_short() {
            self.give_way(contents);
        }
        self.start_collection(contents, Keep::Essentials);
        self.tidy(contents, Duration::MAX);
    }

    /// Runs an edit: work that makes nodes. If it runs out of room it is run again after a collection, so it
    /// must look up its roots itself and leave no trace when it fails.
    pub(super) fn build<T: Send>(
        &self,
        work: impl FnMut(&mut Nodes) -> Result<T, Fault> + Send,
    ) -> Result<T, Error> {
        self.run_edit(None, EDIT_TIMEOUT, true, work)
    }

    /// As [`Store::build`], for work on one pattern. It waits this long before it gives up HashLife's results.
    pub(super) fn build_within<T: Send>(
        &self,
        input: &Pattern,
        timeout: Duration,
        work: impl FnMut(&mut Nodes) -> Result<T, Fault> + Send,
    ) -> Result<T, Error> {
        self.run_edit(Some(input), timeout, true, work)
    }

    /// As [`Store::build`], for work on one pattern. Work that is resumed is spared any collection that is not needed.
    pub(super) fn build_or_resume<T: Send>(
        &self,
        input: &Pattern,
        is_resumed: bool,
        work: impl FnMut(&mut Nodes) -> Result<T, Fault> + Send,
    ) -> Result<T, Error> {
        self.run_edit(Some(input), EDIT_TIMEOUT, !is_resumed, work)
    }

    /// With an `input`, the work may recurse only over that tree and over those that [`Nodes::expand`] gives it. A deep
    /// tree needs a thread with a large stack, and so the store's other trees are spared that cost.
    pub(super) fn run_edit<T: Send>(
        &self,
        input: Option<&Pattern>,
        timeout: Duration,
        collects_early: bool,
        mut work: impl FnMut(&mut Nodes) -> Result<T, Fault> + Send,
    ) -> Result<T, Error> {
        let mut contents = self.lock();
        self.tidy(&mut contents, timeout);
        let early = EARLY_COLLECTION_BYTES.max(4 * contents.nodes.essential_bytes());
        // Results are worth keeping only while they are a fair part of the store. Tiles soon fill it with garbage.
        if collects_early && contents.nodes.bytes() > early.max(4 * contents.bytes_with_results) {
            self.keep_only_essentials(&mut contents);
        }
        let mut collections = [Keep::Results, Keep::Essentials].into_iter();
        let mut level =
            input.map_or(contents.nodes.highest_level(), |input| input.tree(&contents.nodes).level);
        loop {
            match contents.nodes.edit_up_to(level, &mut work) {
                Err(Fault::NeedsStack) => level = Self::MAX_LEVEL,
                Ok(value) => return Ok(value),
                Err(Fault::Paused) => return Err(Error::Cancelled),
                Err(Fault::TooDeep) => return Err(Error::TooLarge),
                Err(Fault::Full) => {
                    self.start_collection(&mut contents, collections.next().ok_or(self.out_of_memory())?);
                    self.tidy(&mut contents, timeout);
                }
            }
        }
    }

    /// As [`Store::build`], for work that gives a tree.
    pub(super) fn build_pattern(
        &self,
        mut work: impl FnMut(&mut Nodes) -> Result<Tree, Fault> + Send,
    ) -> Result<Pattern, Error> {
        self.build(|nodes| {
            let tree = work(nodes)?;
            self.keep_shrunk(nodes, tree)
        })
    }

    /// Frees all that no pattern needs, HashLife's results included.
    #[doc(hidden)]
    pub fn collect(&self) {
        self.keep_only_essentials(&mut self.lock());
    }

    pub(super) fn out_of_memory(&self) -> Error {
        Error::OutOfMemory { budget: self.0.budget }
    }

    pub(super) fn lease(&self) -> Lease {
        Lease { store: self.clone(), bytes: 0 }
    }
}

impl Default for Store {
    fn default() -> Self {
        Self::new(Self::default_budget())
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Store").field("budget", &self.0.budget).finish_non_exhaustive()
    }
}

/// A part of the budget that is spent outside the nodes, until the lease is dropped.
pub(super) struct Lease {
    store: Store,
    bytes: usize,
}

impl Lease {
    /// Grows the lease to at least `bytes`, collecting garbage if that makes the room.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Error> {
        let more = bytes.saturating_sub(self.bytes);
        let mut contents = self.store.lock();
        let fits = |nodes: &Nodes| nodes.bytes().saturating_add(more) <= nodes.allowance();
        if !fits(&contents.nodes) && more <= contents.nodes.allowance() {
            self.store.keep_only_essentials(&mut contents);
        }
        if !fits(&contents.nodes) {
            return Err(self.refusal());
        }
        self.store.0.leased.fetch_add(more, Ordering::Relaxed);
        self.bytes += more;
        Ok(())
    }

    pub fn refusal(&self) -> Error {
        self.store.out_of_memory()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.store.0.leased.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Coord, Point};
    use crate::{Blend, Engine, Universe, samples};

    fn acorn(store: &Store, generations: u64) -> Universe {
        let mut universe = samples::universe(samples::ACORN, "Life", store);
        universe.set_engine(Engine::HashLife);
        universe.advance(generations.into()).unwrap();
        universe
    }

    #[test]
    fn only_an_edit_of_a_deep_pattern_moves_to_a_larger_stack() {
        let near = acorn(&Store::default(), 0).pattern().clone();
        let far = near.translated(&Point::new(Coord::ONE << 4000usize, 0)).unwrap();
        let stays_on_this_thread = |pattern: &Pattern| {
            let thread = pattern.store().build_or_resume(pattern, false, |_| Ok(std::thread::current().id()));
            thread == Ok(std::thread::current().id())
        };
        assert!(stays_on_this_thread(&near) && !stays_on_this_thread(&far));
        assert_eq!(near.combined(&far, Blend::Or), far.combined(&near, Blend::Or));
    }

    #[test]
    fn an_edit_that_times_out_gives_up_the_results_at_any_point_of_a_collection() {
        let expected = acorn(&Store::default(), 3000);
        for slices in 0.. {
            let store = Store::new(64 << 20);
            let mut universe = acorn(&store, 2000);
            let learnt = store.memory_used();
            let mut contents = store.lock();
            store.start_collection(&mut contents, Keep::Results);
            let is_unfinished = (0..slices).all(|_| contents.nodes.tidy());
            drop(contents);
            store.build_within(universe.pattern(), Duration::ZERO, |_| Ok(())).unwrap();
            if !is_unfinished || store.lock().is_memoizing() {
                assert!(slices > 3, "the collection should have had several phases");
                break;
            }
            assert!(store.memory_used() < learnt / 10, "after {slices} slices");
            universe.advance(1000.into()).unwrap();
            assert_eq!(universe.pattern(), expected.pattern(), "after {slices} slices");
        }
    }
}
