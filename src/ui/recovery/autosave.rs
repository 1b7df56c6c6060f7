//! The thread that writes unsaved work to a slot. It keeps its own time, so the window may sleep.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{Note, Slot};
use formats::Document;

/// The least rest between writes.
const REST: Duration = Duration::from_secs(2);

/// After a slow write, the rest is this many times as long as it took.
const REST_FACTOR: u32 = 10;

enum Order {
    Keep(Box<(Document, Note)>),
    Adopt(Slot),
    Discard,
    End,
}

/// Dropping it, as a panic does, writes what is waiting and leaves the slot to be recovered.
pub(in crate::ui) struct Autosave {
    orders: Sender<Order>,
    problems: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl Autosave {
    pub(in crate::ui) fn new(folder: Option<PathBuf>) -> Self {
        let (orders, inbox) = mpsc::channel();
        let (outbox, problems) = mpsc::channel();
        let thread = folder.map(|folder| thread::spawn(move || serve(&folder, &inbox, &outbox)));
        Self { orders, problems, thread }
    }

    /// Writes this soon, unless something later takes its place.
    pub(in crate::ui) fn keep(&self, document: Document, note: Note) {
        let _ = self.orders.send(Order::Keep(Box::new((document, note))));
    }

    /// Goes on in the slot that the work was recovered from.
    pub(in crate::ui) fn adopt(&self, slot: Slot) {
        let _ = self.orders.send(Order::Adopt(slot));
    }

    /// The work is saved, or not wanted.
    pub(in crate::ui) fn discard(&self) {
        let _ = self.orders.send(Order::Discard);
    }

    /// Why writing has begun to fail, once.
    pub(in crate::ui) fn take_problem(&self) -> Option<String> {
        self.problems.try_recv().ok()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        let _ = self.orders.send(Order::End);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(folder: &std::path::Path, orders: &Receiver<Order>, problems: &Sender<String>) {
    let (mut slot, mut waiting) = (None::<Slot>, None::<Box<(Document, Note)>>);
    let (mut due, mut failing, mut ended) = (Instant::now(), false, false);
    while !ended {
        let patience =
            if waiting.is_some() { due.saturating_duration_since(Instant::now()) } else { Duration::MAX };
        match orders.recv_timeout(patience) {
            Ok(Order::Keep(work)) => waiting = Some(work),
            Ok(Order::Adopt(recovered)) => slot = Some(recovered),
            Ok(Order::Discard) => {
                waiting = None;
                slot.take().into_iter().for_each(Slot::discard);
            }
            Ok(Order::End) | Err(RecvTimeoutError::Disconnected) => ended = true,
            Err(RecvTimeoutError::Timeout) => {}
        }
        let started = Instant::now();
        let Some(work) = waiting.take_if(|_| ended || started >= due) else { continue };
        let (document, note) = *work;
        let written = match slot.take().map_or_else(|| Slot::create(folder, note), Ok) {
            Ok(ready) => slot.insert(ready).write(&document).map_err(|error| error.to_string()),
            Err(error) => Err(format!("{}: {error}", folder.display())),
        };
        if let (Err(cause), false) = (&written, failing) {
            let _ = problems.send(format!("Unsaved work would not survive a crash: {cause}"));
        }
        (failing, due) = (written.is_err(), Instant::now() + REST.max(started.elapsed() * REST_FACTOR));
    }
}
