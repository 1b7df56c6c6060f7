//! Where tasks run: each on a thread of its own, or without threads, in turn on the thread that polls them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use flume::{Receiver, RecvTimeoutError, Sender};

use super::Work;
use crate::time::Instant;

/// How long a task runs before it checks whether it is still wanted.
const SLICE: Duration = Duration::from_millis(50);
/// How long tasks take turns before one who waits for a message looks for it again.
const WAITING_TURN: Duration = Duration::from_millis(4);
/// How long a thread waits for another task before it ends.
const IDLE_TIMEOUT: Duration = Duration::from_secs(10);

type ThreadJob = Box<dyn FnOnce() + Send>;

/// A task that runs on this thread, and whether it is no longer wanted.
type LocalTask = (Work<'static, ()>, Box<dyn Fn() -> bool>);

thread_local! {
    static HAS_THREADS: Cell<bool> = const { Cell::new(!cfg!(target_family = "wasm")) };
    static LOCAL_TASKS: RefCell<VecDeque<LocalTask>> = RefCell::default();
}

/// Whether work that starts on this thread may use others.
pub(crate) fn has_threads() -> bool {
    HAS_THREADS.get()
}

/// Runs `body` as in a browser: nothing that it starts uses another thread.
pub fn without_threads<T>(body: impl FnOnce() -> T) -> T {
    let before = HAS_THREADS.replace(false);
    let result = body();
    drop(LOCAL_TASKS.take());
    HAS_THREADS.set(before);
    result
}

pub(super) fn spawn(
    work: impl AsyncFnOnce() + Send + 'static,
    is_dropped: impl Fn() -> bool + Send + 'static,
) {
    if !has_threads() {
        let work = Work::new(async move { work().await });
        return LOCAL_TASKS.with_borrow_mut(|tasks| tasks.push_back((work, Box::new(is_dropped))));
    }
    give_to_a_thread(Box::new(move || {
        let mut work = Work::new(work());
        while work.run_for(SLICE).is_none() && !is_dropped() {
            work.wait(IDLE_TIMEOUT);
        }
    }));
}

fn give_to_a_thread(job: ThreadJob) {
    // The channel has no capacity, so sending succeeds only if a thread is waiting.
    static HANDOVER: LazyLock<(Sender<ThreadJob>, Receiver<ThreadJob>)> = LazyLock::new(|| flume::bounded(0));
    let Err(unsent) = HANDOVER.0.try_send(job) else { return };
    let later_jobs = std::iter::from_fn(|| HANDOVER.1.recv_timeout(IDLE_TIMEOUT).ok());
    let jobs = std::iter::once(unsent.into_inner()).chain(later_jobs);
    let thread = thread::Builder::new().name("task".into()).spawn(|| jobs.for_each(|job| job()));
    thread.expect("the system can start a thread");
}

/// Without threads, runs the tasks in turn for about `budget`, and says whether any are left. A page calls it
/// between frames. With threads it does nothing.
pub fn run_pending(budget: Duration) -> bool {
    let began = Instant::now();
    let ready = LOCAL_TASKS.with_borrow(|tasks| tasks.iter().filter(|(work, _)| work.is_ready()).count());
    let turn = budget / ready.max(1) as u32;
    let mut waiting = 0;
    while waiting < LOCAL_TASKS.with_borrow(VecDeque::len)
        && let Some((mut work, is_dropped)) = LOCAL_TASKS.with_borrow_mut(VecDeque::pop_front)
    {
        let is_ready = work.is_ready();
        waiting = if is_ready { 0 } else { waiting + 1 };
        let has_ended = is_ready && work.run_for(turn).is_some();
        if !has_ended && !is_dropped() {
            LOCAL_TASKS.with_borrow_mut(|tasks| tasks.push_back((work, is_dropped)));
        }
        if is_ready && began.elapsed() >= budget {
            break;
        }
    }
    LOCAL_TASKS.with_borrow(|tasks| !tasks.is_empty())
}

/// Without threads, how long it is until a task has something to do. There is none if all wait for messages.
pub fn until_due() -> Option<Duration> {
    LOCAL_TASKS.with_borrow(|tasks| tasks.iter().filter_map(|(work, _)| work.until_due()).min())
}

/// The next message, if it comes within `timeout`. Without threads, the tasks run meanwhile.
pub fn receive<T>(receiver: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let began = Instant::now();
    if has_threads() {
        return match began.checked_add(timeout) {
            Some(_) => receiver.recv_timeout(timeout),
            None => receiver.recv().map_err(|_| RecvTimeoutError::Disconnected),
        };
    }
    while receiver.is_empty()
        && !receiver.is_disconnected()
        && began.elapsed() < timeout
        && run_pending(timeout.min(WAITING_TURN))
    {}
    receiver.try_recv().map_err(|_| {
        if receiver.is_disconnected() { RecvTimeoutError::Disconnected } else { RecvTimeoutError::Timeout }
    })
}

/// Does work to its end, on this thread.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    Work::new(future).finish()
}

impl<T> Work<'_, T> {
    /// Works until it is done.
    pub fn finish(mut self) -> T {
        loop {
            if let Some(result) = self.run_for(Duration::MAX) {
                return result;
            } else if !run_pending(SLICE) {
                self.wait(Duration::MAX);
            }
        }
    }
}
