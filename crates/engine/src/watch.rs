//! Looking in on long work from a second thread.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Does some work, and meanwhile calls `look` after every `interval`. Shorter work is never looked in on.
pub fn watched<T>(interval: Duration, mut look: impl FnMut() + Send, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                look();
            }
        });
        work()
    })
}
