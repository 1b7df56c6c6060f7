//! Threads that stay ready between jobs of a few microseconds.
//!
//! A pool's own fork and join costs as much as a small generation does. So helpers from the pool spin at a
//! [`Gate`], which the leader opens for each job. A helper that has no core is not waited for. Helpers go back to the
//! pool when they are idle, and now and then in any case, so that its other users get their turn.
//!
//! A helper that loses its core in the middle of a job does delay the leader. If that takes much of the time, there
//! are more threads than free cores, and the group shrinks for a while.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;
use std::{hint, thread};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::LARGE_STACK;
use super::gate::{Gate, SharedJob};
use crate::task::has_threads;
use crate::time::Instant;

/// How long a thread spins before it gives up its core.
const SPIN_TIME: Duration = Duration::from_micros(100);
/// How long a helper takes new jobs before it goes back to the pool.
const HELP_TIME: Duration = Duration::from_millis(10);
/// The group is halved when the leader has been delayed for this long within one [`HELP_TIME`].
const MAX_DELAY: Duration = Duration::from_millis(3);
/// The group then grows by one thread in this time.
const REGROWTH_TIME: Duration = Duration::from_millis(40);

/// The calling thread, which leads, and helpers from a pool.
pub struct WorkerGroup {
    pool: Arc<ThreadPool>,
    gate: Arc<Gate>,
    /// For each thread after the leader, whether a helper is there or on the way.
    is_present: Vec<Arc<AtomicBool>>,
    /// How many threads were worth using, and when that was found.
    limit: (usize, Instant),
    /// How long the leader has been delayed, and since when.
    delay: (Duration, Instant),
}

impl WorkerGroup {
    /// `None` for one thread, or if the system starts no more. The caller then works alone.
    pub fn new(threads: NonZeroUsize) -> Option<Self> {
        Some(Self {
            pool: pool(threads.get())?,
            gate: Arc::new(Gate::new()),
            is_present: (1..threads.get()).map(|_| Arc::default()).collect(),
            limit: (threads.get(), Instant::now()),
            delay: (Duration::ZERO, Instant::now()),
        })
    }

    /// How many threads are worth using now.
    pub fn useful_threads(&self) -> usize {
        let regrown = self.limit.1.elapsed().div_duration_f32(REGROWTH_TIME) as usize;
        self.limit.0.saturating_add(regrown).min(self.is_present.len() + 1)
    }

    /// Calls `job(0)` here, and `job` with each higher number below `threads` whose helper comes in time.
    pub fn run(&mut self, threads: usize, job: SharedJob<'_>) {
        let job: SharedJob<'_> = &|thread| {
            if thread < threads {
                job(thread);
            }
        };
        // SAFETY: `OpenGate` closes the gate and waits for it to be empty before this call ends, even in a panic.
        unsafe { self.gate.open(&job) };
        let open = OpenGate(&self.gate);
        for (thread, is_present) in (1..threads).zip(&self.is_present) {
            if !is_present.load(Acquire) {
                is_present.store(true, Relaxed);
                let (gate, is_present) = (Arc::clone(&self.gate), Arc::clone(is_present));
                self.pool.spawn(move || {
                    let (start, mut done) = (Instant::now(), 0);
                    while start.elapsed() < HELP_TIME && spin_until(|| gate.has_new_job(done)) {
                        gate.help(thread, &mut done);
                    }
                    is_present.store(false, Release);
                });
            }
        }
        job(0);
        if let Some(since) = ManuallyDrop::new(open).close() {
            if self.delay.1 + HELP_TIME < since {
                self.delay = (Duration::ZERO, since);
            }
            self.delay.0 += since.elapsed();
            if self.delay.0 > MAX_DELAY {
                self.limit = (threads.div_ceil(2), Instant::now());
                self.delay.0 = Duration::ZERO;
            }
        }
    }
}

/// A pool of that many threads. It is started on first use, and kept for all who ask for the same number.
fn pool(threads: usize) -> Option<Arc<ThreadPool>> {
    static POOLS: Mutex<Vec<Arc<ThreadPool>>> = Mutex::new(Vec::new());
    if threads == 1 || !has_threads() {
        return None;
    }
    let mut pools = POOLS.lock();
    if let Some(pool) = pools.iter().find(|pool| pool.current_num_threads() == threads) {
        return Some(Arc::clone(pool));
    }
    pools.push(Arc::new(ThreadPoolBuilder::new().num_threads(threads).stack_size(LARGE_STACK).build().ok()?));
    pools.last().cloned()
}

/// An open gate, which is closed even if the leader panics.
struct OpenGate<'a>(&'a Gate);

impl OpenGate<'_> {
    /// Waits for those inside. If it had to sleep for that, tells since when.
    fn close(&self) -> Option<Instant> {
        self.0.close();
        if spin_until(|| self.0.is_empty()) {
            return None;
        }
        let since = Instant::now();
        while !self.0.is_empty() {
            thread::sleep(SPIN_TIME / 8);
        }
        Some(since)
    }
}

impl Drop for OpenGate<'_> {
    fn drop(&mut self) {
        self.close();
    }
}

/// False if [`SPIN_TIME`] passed first.
fn spin_until(ready: impl Fn() -> bool) -> bool {
    let mut start = None;
    loop {
        for _ in 0..64 {
            if ready() {
                return true;
            }
            hint::spin_loop();
        }
        if start.get_or_insert_with(Instant::now).elapsed() > SPIN_TIME {
            return false;
        }
    }
}
