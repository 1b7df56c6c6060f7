//! The task that writes unsaved work to a slot. It keeps its own time, so the window may sleep.

use std::path::PathBuf;
use std::time::Duration;

use super::{Note, Slot};
use formats::Document;
use platform::task::{self, Receiver, Sender, Task};
use platform::time::Instant;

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
    writer: Task<()>,
}

impl Autosave {
    pub(in crate::ui) fn new(folder: Option<PathBuf>) -> Self {
        let (orders, inbox) = task::unbounded();
        let (outbox, problems) = task::unbounded();
        let writer = folder.map(|folder| Task::spawn(async move || serve(&folder, &inbox, &outbox).await));
        Self { orders, problems, writer: writer.unwrap_or_default() }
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
        self.writer.poll(Duration::MAX);
    }
}

async fn serve(folder: &std::path::Path, orders: &Receiver<Order>, problems: &Sender<String>) {
    let (mut slot, mut waiting) = (None::<Slot>, None::<Box<(Document, Note)>>);
    let (mut due, mut failing, mut ended) = (Instant::now(), false, false);
    while !ended {
        let order = match waiting {
            Some(_) => task::before(due, orders.recv_async()).await,
            None => Some(orders.recv_async().await),
        };
        match order.map(|order| order.unwrap_or(Order::End)) {
            Some(Order::Keep(work)) => waiting = Some(work),
            Some(Order::Adopt(recovered)) => slot = Some(recovered),
            Some(Order::Discard) => {
                waiting = None;
                slot.take().into_iter().for_each(Slot::discard);
            }
            Some(Order::End) => ended = true,
            None => {}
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
