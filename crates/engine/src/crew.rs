//! The threads that the engines share their work with.

use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::kernel::Team;
use super::tree::DEEP_STACK;

/// The processor cores that this process may use.
pub(super) fn cores() -> NonZeroUsize {
    static CORES: LazyLock<NonZeroUsize> =
        LazyLock::new(|| std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    *CORES
}

/// A pool of that many threads, started on first use and kept for every universe that asks for the
/// same number. `None` for one thread, or if the system starts no more: the caller then works alone.
pub(super) fn pool(threads: NonZeroUsize) -> Option<Arc<ThreadPool>> {
    static POOLS: Mutex<Vec<Arc<ThreadPool>>> = Mutex::new(Vec::new());
    if threads == NonZeroUsize::MIN {
        return None;
    }
    let mut pools = POOLS.lock();
    if let Some(pool) = pools.iter().find(|pool| pool.current_num_threads() == threads.get()) {
        return Some(Arc::clone(pool));
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads.get()).stack_size(DEEP_STACK).build().ok()?;
    pools.push(Arc::new(pool));
    pools.last().cloned()
}

/// Calls `job(0)` here, and `job` with each higher number below `seats` on any of the pool's threads
/// that comes before that returns.
pub(super) fn share(threads: NonZeroUsize, seats: usize, job: &(dyn Fn(usize) + Sync)) {
    match (seats > 1).then(|| pool(threads)).flatten() {
        Some(pool) => Team::new(pool).run(seats, job),
        None => job(0),
    }
}
