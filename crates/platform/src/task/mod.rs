//! Long work that can be paused, and running it in the background.
//!
//! Long work is an `async` function that awaits [`checkpoint`] now and then. It runs in one of three ways:
//!
//! | To | Use |
//! | --- | --- |
//! | finish it now | [`block_on`] |
//! | run it for a budget of time, again and again | [`Work`] |
//! | have it run in the background, and poll for the result | [`Task`] |
//!
//! Work must hold no lock while it awaits, since other work may then run on the same thread. Work that is dropped
//! stops at the checkpoint that it has reached.

mod executor;
mod work;

#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use executor::has_threads;
pub use executor::{block_on, receive, run_pending, until_due, without_threads};
pub use flume::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded, unbounded};
pub use futures_lite::future::or as first_of;
pub use work::{Work, before, checkpoint, is_slice_over, pause, sleep, slice_end, work_clock};

/// Work in the background. Dropping it stops the work at its next checkpoint. The default is a task that is idle.
pub struct Task<T>(Option<Receiver<T>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts work. It gets a thread of its own if there are any, and otherwise runs in [`run_pending`].
    pub fn spawn(work: impl AsyncFnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = bounded(1);
        let watcher = sender.clone();
        executor::spawn(async move || _ = sender.send(work().await), move || watcher.is_disconnected());
        Self(Some(result))
    }

    /// Starts work unless a result is still to be collected, and says whether it did. So the latest request
    /// never waits behind a queue of stale ones.
    pub fn start_if_idle(&mut self, work: impl AsyncFnOnce() -> T + Send + 'static) -> bool {
        let is_idle = !self.is_running();
        if is_idle {
            *self = Self::spawn(work);
        }
        is_idle
    }
}

impl<T> Task<T> {
    /// Whether a result is still to be collected.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, if it comes within `timeout`. The task is then idle, as it is after a panic.
    pub fn poll(&mut self, timeout: Duration) -> Option<T> {
        self.poll_or(timeout, || None)
    }

    /// As [`Task::poll`], with what to give in place of the result of work that panicked.
    pub fn poll_or(&mut self, timeout: Duration, after_panic: impl FnOnce() -> Option<T>) -> Option<T> {
        let result = receive(self.0.as_ref()?, timeout);
        if matches!(result, Err(RecvTimeoutError::Timeout)) {
            return None;
        }
        self.0 = None;
        result.ok().or_else(after_panic)
    }

    /// Waits for the result, unless the task is idle or panics.
    pub async fn join(self) -> Option<T> {
        self.0?.recv_async().await.ok()
    }
}

/// Starts work that goes on to its end, whatever becomes of its caller.
pub fn detach(work: impl AsyncFnOnce() + Send + 'static) {
    executor::spawn(work, || false);
}
