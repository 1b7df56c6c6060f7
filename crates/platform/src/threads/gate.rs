//! Lending a job that lives on one thread's stack to other threads.
//!
//! The leader opens the gate with a job, and helpers pass through it to run the job. The leader then closes it, and
//! waits only for those that are inside. The test tries every order in which the threads' steps can happen.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
#[cfg(not(test))]
use std::sync::atomic::{AtomicPtr, AtomicU64};

#[cfg(test)]
use loom::sync::atomic::{AtomicPtr, AtomicU64};

/// The gate's word: the number of helpers inside, whether it is open, and above that the job's number.
const INSIDE: u64 = OPEN - 1;
const OPEN: u64 = 1 << 24;
const ROUND: u64 = OPEN << 1;

/// Work for several threads. It is given the number of the thread that calls it.
pub type SharedJob<'a> = &'a (dyn Fn(usize) + Sync);

pub struct Gate {
    word: AtomicU64,
    /// Valid for a helper that went in while the gate was open, until it comes out.
    job: AtomicPtr<SharedJob<'static>>,
}

impl Gate {
    pub fn new() -> Self {
        Self { word: AtomicU64::new(0), job: AtomicPtr::new(ptr::null_mut()) }
    }

    /// # Safety
    ///
    /// The gate must be closed and empty. The job must stay valid until it has been closed and found empty again.
    pub unsafe fn open(&self, job: &SharedJob<'_>) {
        self.job.store(ptr::from_ref(job).cast_mut().cast(), Relaxed);
        self.word.fetch_add(ROUND + OPEN, Release);
    }

    pub fn close(&self) {
        self.word.fetch_sub(OPEN, Relaxed);
    }

    pub fn is_empty(&self) -> bool {
        self.word.load(Acquire) & INSIDE == 0
    }

    /// Whether there seems to be a job other than number `done`.
    pub fn has_new_job(&self, done: u64) -> bool {
        is_new(self.word.load(Relaxed), done)
    }

    /// Runs the job if there is one other than number `done`, and notes its number there.
    pub fn help(&self, thread: usize, done: &mut u64) {
        let word = self.word.fetch_add(1, Acquire);
        if is_new(word, *done) {
            *done = word / ROUND;
            // SAFETY: the gate was open when this helper was counted in, so the job is valid until it is counted out.
            unsafe { (*self.job.load(Relaxed))(thread) };
        }
        self.word.fetch_sub(1, Release);
    }
}

fn is_new(word: u64, done: u64) -> bool {
    word & OPEN != 0 && word / ROUND != done
}

/// Each job writes what the leader writes before and reads after it. Loom fails the test if those could overlap.
#[test]
fn a_helper_runs_a_job_at_most_once_and_only_while_the_leader_waits_for_it() {
    struct Counters([loom::cell::UnsafeCell<u32>; 2]);
    // SAFETY: loom checks every access.
    unsafe impl Sync for Counters {}
    impl Counters {
        fn change(&self, thread: usize, change: fn(u32) -> u32) -> u32 {
            // SAFETY: as above.
            self.0[thread].with_mut(|count| unsafe { count.replace(change(*count)) })
        }
    }
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(3);
    model.check(|| {
        let gate = std::sync::Arc::new(Gate::new());
        let helpers = [(0, 2), (1, 1)].map(|(thread, tries)| {
            let (gate, mut done) = (gate.clone(), 0);
            loom::thread::spawn(move || (0..tries).for_each(|_| gate.help(thread, &mut done)))
        });
        let counters = Counters(Default::default());
        let job: SharedJob<'_> = &|thread| _ = counters.change(thread, |count| count + 1);
        for _ in 0..2 {
            // SAFETY: the job outlives the helpers.
            unsafe { gate.open(&job) };
            gate.close();
            while !gate.is_empty() {
                loom::thread::yield_now();
            }
            assert!((0..2).all(|thread| counters.change(thread, |_| 0) <= 1));
        }
        helpers.into_iter().for_each(|helper| helper.join().unwrap());
    });
}
