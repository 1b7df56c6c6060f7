//! The task that writes unsaved work to a slot. It keeps its own time, so the window may sleep.

use std::path::PathBuf;
use std::time::Duration;

use super::{RecoverySlot, SlotNote};
use formats::Document;
use platform::page::{IS_PAGE, WorkAtRisk};
use platform::task::{self, Receiver, Sender, Task};
use platform::time::Instant;

/// The shortest pause between writes. A phone may close a page at any moment.
const MIN_PAUSE: Duration = Duration::from_millis(if IS_PAGE { 200 } else { 2000 });

/// After a slow write, the pause is this many times as long as it took.
const PAUSE_FACTOR: u32 = 10;

enum AutosaveCommand {
    Keep(Box<(Document, SlotNote, WorkAtRisk)>),
    Adopt(RecoverySlot),
    Discard,
    End,
}

/// Dropping it, as a panic does, writes what is waiting and leaves the slot to be recovered.
pub(in crate::ui) struct Autosave {
    commands: Sender<AutosaveCommand>,
    problems: Receiver<String>,
    writer: Task<()>,
}

impl Autosave {
    pub(in crate::ui) fn new(folder: Option<PathBuf>) -> Self {
        let (commands, inbox) = task::unbounded();
        let (outbox, problems) = task::unbounded();
        let writer = folder.map(|folder| Task::spawn(async move || serve(&folder, &inbox, &outbox).await));
        Self { commands, problems, writer: writer.unwrap_or_default() }
    }

    /// Writes this soon, unless something later takes its place.
    pub(in crate::ui) fn keep(&self, mut document: Document, note: SlotNote) {
        // The rule's file may be gone or changed by the time the work is recovered.
        document.always_saves_table = true;
        let _ = self.commands.send(AutosaveCommand::Keep(Box::new((document, note, WorkAtRisk::new()))));
    }

    /// Goes on in the slot that the work was recovered from.
    pub(in crate::ui) fn adopt(&self, slot: RecoverySlot) {
        let _ = self.commands.send(AutosaveCommand::Adopt(slot));
    }

    /// Removes the copy, once the work is saved or no longer wanted.
    pub(in crate::ui) fn discard(&self) {
        let _ = self.commands.send(AutosaveCommand::Discard);
    }

    /// Why writing has begun to fail. Each problem is returned once.
    pub(in crate::ui) fn take_problem(&self) -> Option<String> {
        self.problems.try_recv().ok()
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        let _ = self.commands.send(AutosaveCommand::End);
        self.writer.poll(Duration::MAX);
    }
}

async fn serve(folder: &std::path::Path, commands: &Receiver<AutosaveCommand>, problems: &Sender<String>) {
    let (mut slot, mut waiting) = (None::<RecoverySlot>, None::<Box<(Document, SlotNote, WorkAtRisk)>>);
    let (mut due, mut failing, mut ended) = (Instant::now(), false, false);
    while !ended {
        let command = match waiting {
            Some(_) => task::before(due, commands.recv_async()).await,
            None => Some(commands.recv_async().await),
        };
        match command.map(|command| command.unwrap_or(AutosaveCommand::End)) {
            Some(AutosaveCommand::Keep(work)) => waiting = Some(work),
            Some(AutosaveCommand::Adopt(recovered)) => slot = Some(recovered),
            Some(AutosaveCommand::Discard) => {
                waiting = None;
                if let Some(slot) = slot.take() {
                    slot.discard();
                }
            }
            Some(AutosaveCommand::End) => ended = true,
            None => {}
        }
        let started = Instant::now();
        if !ended && started < due {
            continue;
        }
        let Some(work) = waiting.take() else { continue };
        let (document, note, _until_written) = *work;
        let written = match slot.take().map_or_else(|| RecoverySlot::create(folder, note), Ok) {
            Ok(ready) => slot.insert(ready).write(&document).await.map_err(|error| error.to_string()),
            Err(error) => Err(format!("{}: {error}", folder.display())),
        };
        if !failing && let Err(cause) = &written {
            let _ = problems.send(format!("Unsaved work would not survive a crash: {cause}"));
        }
        failing = written.is_err();
        due = Instant::now() + MIN_PAUSE.max(started.elapsed() * PAUSE_FACTOR);
    }
}
