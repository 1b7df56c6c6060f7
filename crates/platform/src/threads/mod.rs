//! Sharing a computation among the processor's cores. Work in the background is a [task](crate::task) instead.

mod gate;
mod group;

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::Duration;
use std::{panic, thread};

pub use group::WorkerGroup;

use crate::task::{RecvTimeoutError, bounded, has_threads};

/// The stack of a worker, and of [`with_large_stack`], in bytes.
pub const LARGE_STACK: usize = 32 << 20;

/// The processor cores that this process may use.
pub fn cores() -> NonZeroUsize {
    static CORES: LazyLock<NonZeroUsize> =
        LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    if has_threads() { *CORES } else { NonZeroUsize::MIN }
}

/// Calls `job(0)` here, and `job` with each higher number below `active` on any of `threads` that comes in time.
pub fn share(threads: NonZeroUsize, active: usize, job: &(dyn Fn(usize) + Sync)) {
    match (active > 1).then(|| WorkerGroup::new(threads)).flatten() {
        Some(mut workers) => workers.run(active, job),
        None => job(0),
    }
}

/// Runs work on a stack of [`LARGE_STACK`] bytes. Without threads, the program must be linked with such a stack.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    if !has_threads() {
        return work();
    }
    thread::scope(|scope| {
        let spawned = thread::Builder::new().stack_size(LARGE_STACK).spawn_scoped(scope, work);
        let thread = spawned.expect("the system can start a thread");
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// Does some work, and meanwhile calls `check` from another thread after every `interval`.
pub fn with_periodic_check<T>(
    interval: Duration,
    mut check: impl FnMut() + Send,
    work: impl FnOnce() -> T,
) -> T {
    thread::scope(|scope| {
        let (_working, finished) = bounded::<()>(0);
        scope.spawn(move || {
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                check();
            }
        });
        work()
    })
}
