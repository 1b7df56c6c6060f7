//! Threads that stay at hand between jobs of a few microseconds.
//!
//! A pool's own fork and join costs as much as a small generation does. So helpers, borrowed from
//! the pool, spin at a gate that the leader opens for each job. The leader waits only for those that
//! went in: a helper without a core is not missed. Helpers go back to the pool when they have had
//! nothing to do for a while, and now and then in any case, so that its other users get their turn.
//!
//! A helper that loses its core in the middle of a job does hold the leader up. If that takes much
//! of the time, there are more threads than free cores, and the team shrinks for a while.
#![allow(unsafe_code)]

use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};
use std::time::{Duration, Instant};
use std::{hint, ptr, thread};

use rayon::ThreadPool;

/// How long a thread spins before it gives up its core.
const PATIENCE: Duration = Duration::from_micros(100);
/// How long a helper takes new jobs before it goes back to the pool.
const STINT: Duration = Duration::from_millis(10);

/// The team is halved when the leader has been held up for this long within one stint.
const HELD_UP: Duration = Duration::from_millis(3);
/// How long it takes to win a seat back.
const PROBATION: Duration = Duration::from_millis(40);

/// The gate's word: the number of helpers inside, whether it is open, and above that the job's number.
const INSIDE: u64 = OPEN - 1;
const OPEN: u64 = 1 << 24;
const ROUND: u64 = OPEN << 1;

type Job<'a> = &'a (dyn Fn(usize) + Sync);

struct Gate {
    word: AtomicU64,
    /// Valid for a helper that went in while the gate was open, until it comes out.
    job: AtomicPtr<Job<'static>>,
}

pub struct Team {
    pool: Arc<ThreadPool>,
    gate: Arc<Gate>,
    /// For each seat after the leader's, whether a helper is there or on the way.
    manned: Vec<Arc<AtomicBool>>,
    /// How many seats were worth filling, and when that was found.
    limit: (usize, Instant),
    /// How long the leader has been held up, and since when.
    held_up: (Duration, Instant),
}

impl Team {
    /// Has a seat for each of the pool's threads.
    pub fn new(pool: Arc<ThreadPool>) -> Self {
        let gate = Arc::new(Gate { word: AtomicU64::new(0), job: AtomicPtr::new(ptr::null_mut()) });
        let seats = pool.current_num_threads();
        let manned = (1..seats).map(|_| Arc::default()).collect();
        let (limit, held_up) = ((seats, Instant::now()), (Duration::ZERO, Instant::now()));
        Self { pool, gate, manned, limit, held_up }
    }

    /// How many seats are worth filling.
    pub fn seats(&self) -> usize {
        let won_back = self.limit.1.elapsed().div_duration_f32(PROBATION) as usize;
        self.limit.0.saturating_add(won_back).min(self.manned.len() + 1)
    }

    /// Calls `job(0)` here, and `job(seat)` for those of the other seats whose helpers come in time.
    pub fn run(&mut self, seats: usize, job: Job<'_>) {
        let job: Job<'_> = &|seat| {
            if seat < seats {
                job(seat);
            }
        };
        self.gate.job.store(ptr::from_ref(&job).cast_mut().cast(), Relaxed);
        self.gate.word.fetch_add(ROUND + OPEN, Release);
        let open = Open(&self.gate);
        for (seat, manned) in (1..seats).zip(&self.manned) {
            if !manned.load(Acquire) {
                manned.store(true, Relaxed);
                let (gate, manned) = (Arc::clone(&self.gate), Arc::clone(manned));
                self.pool.spawn(move || {
                    gate.help(seat);
                    manned.store(false, Release);
                });
            }
        }
        job(0);
        if let Some(since) = open.close() {
            if self.held_up.1 + STINT < since {
                self.held_up = (Duration::ZERO, since);
            }
            self.held_up.0 += since.elapsed();
            if self.held_up.0 > HELD_UP {
                (self.limit, self.held_up.0) = ((seats.div_ceil(2), Instant::now()), Duration::ZERO);
            }
        }
    }
}

/// An open gate, which is closed even if the leader panics.
struct Open<'a>(&'a Gate);

impl Open<'_> {
    fn close(self) -> Option<Instant> {
        ManuallyDrop::new(self).0.close()
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Gate {
    /// Waits for those inside. If that took sleep, tells since when.
    fn close(&self) -> Option<Instant> {
        self.word.fetch_sub(OPEN, Relaxed);
        let is_empty = || self.word.load(Acquire) & INSIDE == 0;
        (!spin_until(is_empty)).then(|| {
            let since = Instant::now();
            while !is_empty() {
                thread::sleep(PATIENCE / 8);
            }
            since
        })
    }

    fn help(&self, seat: usize) {
        let (start, mut done) = (Instant::now(), 0);
        let is_new = |word: u64, done: u64| word & OPEN != 0 && word / ROUND != done;
        while start.elapsed() < STINT && spin_until(|| is_new(self.word.load(Relaxed), done)) {
            let word = self.word.fetch_add(1, Acquire);
            if is_new(word, done) {
                done = word / ROUND;
                // SAFETY: the gate was open when this helper was counted in, so `Team::run` has
                // stored its job, and does not return before the count is back to zero.
                unsafe { (*self.job.load(Relaxed))(seat) };
            }
            self.word.fetch_sub(1, Release);
        }
    }
}

/// False if patience ran out first.
fn spin_until(ready: impl Fn() -> bool) -> bool {
    let mut start = None;
    loop {
        for _ in 0..64 {
            if ready() {
                return true;
            }
            hint::spin_loop();
        }
        if start.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return false;
        }
    }
}
