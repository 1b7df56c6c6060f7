//! Running an `async` function for a slice of time.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};
use std::time::Duration;

use crate::time::Instant;

/// The timing of the work that is running on this thread.
#[derive(Clone, Copy, Default)]
struct Slice {
    /// When it should pause, if ever.
    end: Option<Instant>,
    /// How long it has been paused in all.
    paused: Duration,
    /// When it wants to go on, if it waits for the clock.
    alarm: Option<Instant>,
}

thread_local! {
    static SLICE: Cell<Slice> = const { Cell::new(Slice { end: None, paused: Duration::ZERO, alarm: None }) };
}

/// When the present work should pause, if ever. An inner loop that cannot await returns to one that can by then.
pub fn slice_end() -> Option<Instant> {
    SLICE.get().end
}

/// Whether the present work has used up its time.
pub fn is_slice_over() -> bool {
    slice_end().is_some_and(|end| Instant::now() >= end)
}

/// A clock that stands still while the present work is paused, by which the work can time itself.
pub fn work_clock() -> Duration {
    static START: std::sync::LazyLock<Instant> = std::sync::LazyLock::new(Instant::now);
    START.elapsed().saturating_sub(SLICE.get().paused)
}

/// Pauses if the present work has used up its time.
pub async fn checkpoint() {
    if is_slice_over() {
        pause().await;
    }
}

/// Lets other work run.
pub async fn pause() {
    futures_lite::future::yield_now().await;
}

/// What a future gives, unless the deadline comes first.
pub async fn before<T>(deadline: Instant, future: impl Future<Output = T>) -> Option<T> {
    let mut future = pin!(future);
    poll_fn(|context| match future.as_mut().poll(context) {
        Poll::Ready(value) => Poll::Ready(Some(value)),
        Poll::Pending if Instant::now() >= deadline => Poll::Ready(None),
        Poll::Pending => {
            let slice = SLICE.get();
            let alarm = slice.alarm.map_or(deadline, |alarm| alarm.min(deadline));
            SLICE.set(Slice { alarm: Some(alarm), ..slice });
            Poll::Pending
        }
    })
    .await
}

/// Waits for some time, and lets other work run meanwhile.
pub async fn sleep(time: Duration) {
    before(Instant::now() + time, std::future::pending::<()>()).await;
}

struct Signal {
    is_woken: AtomicBool,
    thread: Thread,
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.is_woken.store(true, Ordering::Release);
        self.thread.unpark();
    }
}

/// Work that has been begun.
pub struct Work<'a, T> {
    future: Pin<Box<dyn Future<Output = T> + 'a>>,
    signal: Arc<Signal>,
    slice: Slice,
    /// When it last paused.
    stopped: Option<Instant>,
}

impl<'a, T> Work<'a, T> {
    /// Begins work, and does none of it yet.
    pub fn new(future: impl Future<Output = T> + 'a) -> Self {
        let signal = Arc::new(Signal { is_woken: AtomicBool::new(true), thread: thread::current() });
        Self { future: Box::pin(future), signal, slice: Slice::default(), stopped: None }
    }

    /// Works until the first checkpoint after `budget`, or until it has to wait. Once this has given the result,
    /// it must not be called again.
    pub fn run_for(&mut self, budget: Duration) -> Option<T> {
        let now = Instant::now();
        let paused = self.slice.paused + self.stopped.map_or(Duration::ZERO, |stopped| now - stopped);
        let outer = SLICE.replace(Slice { end: now.checked_add(budget), paused, alarm: None });
        self.signal.is_woken.store(false, Ordering::Release);
        let waker = Waker::from(Arc::clone(&self.signal));
        let polled = self.future.as_mut().poll(&mut Context::from_waker(&waker));
        self.slice = SLICE.replace(outer);
        if let Poll::Ready(result) = polled {
            return Some(result);
        }
        self.stopped = Some(Instant::now());
        None
    }

    /// How long it is until it has something to do, unless it waits only to be woken.
    pub(super) fn until_due(&self) -> Option<Duration> {
        if self.signal.is_woken.load(Ordering::Acquire) {
            return Some(Duration::ZERO);
        }
        self.slice.alarm.map(|alarm| alarm.saturating_duration_since(Instant::now()))
    }

    /// Whether it has something to do.
    pub(super) fn is_ready(&self) -> bool {
        self.until_due() == Some(Duration::ZERO)
    }

    /// Sleeps until it may have something to do, or for `timeout`.
    pub(super) fn wait(&self, timeout: Duration) {
        if !self.is_ready() {
            thread::park_timeout(self.until_due().unwrap_or(timeout).min(timeout));
        }
    }
}
