//! Keeping `os.fork` safe.
//!
//! A child has only the thread that forked, so a lock that another thread held would never be released. Work holds
//! no lock between its slices. So a fork waits for the slices that are running, and no new one starts until it is done.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::resources;

const POLL_INTERVAL: Duration = Duration::from_micros(200);

// These are not a lock, because a lock's queue of waiting threads would be copied into the child.
static RUNNING_SLICES: AtomicUsize = AtomicUsize::new(0);
static PENDING_FORKS: AtomicUsize = AtomicUsize::new(0);

/// Counts as a running slice until it is dropped.
struct RunningSlice;

impl RunningSlice {
    fn begin() -> Self {
        loop {
            RUNNING_SLICES.fetch_add(1, SeqCst);
            let slice = Self;
            if PENDING_FORKS.load(SeqCst) == 0 {
                return slice;
            }
            drop(slice);
            while PENDING_FORKS.load(SeqCst) > 0 {
                thread::sleep(POLL_INTERVAL);
            }
        }
    }
}

impl Drop for RunningSlice {
    fn drop(&mut self) {
        RUNNING_SLICES.fetch_sub(1, SeqCst);
    }
}

/// Runs `slice` at a time when the process does not fork. It must not take the GIL.
pub fn held_off<T>(slice: impl FnOnce() -> T) -> T {
    let _running = RunningSlice::begin();
    slice()
}

#[pyfunction]
pub fn before_fork(py: Python<'_>) {
    PENDING_FORKS.fetch_add(1, SeqCst);
    py.detach(|| {
        while RUNNING_SLICES.load(SeqCst) > 0 {
            thread::sleep(POLL_INTERVAL);
        }
    });
}

#[pyfunction]
pub fn after_fork_in_parent() {
    PENDING_FORKS.fetch_sub(1, SeqCst);
}

#[pyfunction]
pub fn after_fork_in_child() {
    RUNNING_SLICES.store(0, SeqCst);
    PENDING_FORKS.store(0, SeqCst);
    resources::forget_worker_threads();
}
