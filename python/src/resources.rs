//! The memory and the threads that all patterns of the process share.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use parking_lot::Mutex;
use pyo3::prelude::*;

use crate::errors::{Failure, Result};
use crate::work;
use engine::{Pattern, Store};

/// How many runs pass between two looks at the size of the store.
const RUNS_PER_CHECK: usize = 256;
/// A search through small patterns gains little from more remembered results than this.
const SEARCH_MEMORY: usize = 64 << 20;
const MAX_SMALL_POPULATION: u32 = 10_000;

static STORE: Mutex<Option<Store>> = Mutex::new(None);
static MAX_THREADS: AtomicUsize = AtomicUsize::new(usize::MAX);
static HAS_WORKER_THREADS: AtomicBool = AtomicBool::new(true);

/// The store for new patterns. It is made on first use.
pub fn store() -> Store {
    STORE.lock().get_or_insert_default().clone()
}

/// The most threads that one advance may use.
pub fn threads() -> NonZeroUsize {
    let threads = if HAS_WORKER_THREADS.load(Relaxed) { MAX_THREADS.load(Relaxed) } else { 1 };
    NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN)
}

/// The engine's pool of threads does not survive a fork.
pub fn forget_worker_threads() {
    HAS_WORKER_THREADS.store(false, Relaxed);
}

/// Notes that a pattern is about to run, and frees memory if the program seems to be running many small ones.
///
/// HashLife keeps its results until the budget is used up, which a large pattern needs. A search would then fill half
/// of the machine's memory in each of its processes.
pub fn before_running(pattern: &Pattern) {
    static RUNS: AtomicUsize = AtomicUsize::new(1);
    static USED_AFTER_COLLECTION: AtomicUsize = AtomicUsize::new(0);

    if !RUNS.fetch_add(1, Relaxed).is_multiple_of(RUNS_PER_CHECK) {
        return;
    }
    let store = pattern.store();
    let used = store.memory_used();
    let least_used = USED_AFTER_COLLECTION.fetch_min(used, Relaxed);
    if used > SEARCH_MEMORY + 2 * least_used && pattern.population() <= MAX_SMALL_POPULATION.into() {
        store.collect();
        USED_AFTER_COLLECTION.store(store.memory_used(), Relaxed);
    }
}

#[pyfunction]
pub fn set_memory_limit(py: Python<'_>, size: usize) -> Result<()> {
    if size < Store::MIN_BUDGET {
        return Err(Failure::invalid(format!("the memory limit is at least {} bytes", Store::MIN_BUDGET)));
    }
    work::query(py, || {
        // Patterns that still exist keep the old store, so its results are freed here.
        let old_store = STORE.lock().replace(Store::new(size));
        old_store.inspect(Store::collect);
        Ok(())
    })
}

#[pyfunction]
pub fn memory_limit(py: Python<'_>) -> Result<usize> {
    work::query(py, || Ok(store().budget()))
}

#[pyfunction]
pub fn memory_used(py: Python<'_>) -> Result<usize> {
    work::query(py, || Ok(store().memory_used()))
}

#[pyfunction]
pub fn set_threads(count: Option<NonZeroUsize>) {
    MAX_THREADS.store(count.map_or(usize::MAX, NonZeroUsize::get), Relaxed);
}
