//! Runs a universe on a thread of its own, so that no step, however long, holds up the caller.
//!
//! The caller sends commands and reads a [`Status`]. A command cancels the step in progress, and
//! commands take effect in the order they were sent. The one lock is never held during a step.

mod worker;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::Speed;
use crate::engine::{Control, Engine, Error, Snapshot, Universe};
use crate::life::Generations;
use worker::Worker;

/// What the worker does between steps. Whatever changes the universe is one of these.
enum Command {
    /// Advance by this much more than is already asked for.
    Advance(Generations),
    /// Give up what is left of the advances asked for.
    Halt,
    /// Go back to the universe as it was loaded.
    Reset,
    /// Replace the universe.
    Load(Box<Universe>),
    /// Change the universe, as an undo step of its own or as part of the last.
    Edit {
        label: &'static str,
        joins: bool,
        change: Change,
    },
    Undo,
    Redo,
    Quit,
}

type Change = Box<dyn FnOnce(&mut Universe) -> Result<(), Error> + Send>;

/// The runner at one moment.
#[derive(Clone)]
pub(crate) struct Status {
    /// The last whole generation.
    pub(crate) snapshot: Snapshot,
    /// Grows with every new snapshot.
    pub(crate) revision: u64,
    pub(crate) engine: Engine,
    pub(crate) running: bool,
    pub(crate) speed: Speed,
    /// Whether every command sent so far has taken effect.
    pub(crate) caught_up: bool,
    /// The step being computed.
    pub(crate) step: Option<Step>,
    /// Why the run stopped, until the next command.
    pub(crate) error: Option<Error>,
    /// What undo and redo would take back and bring back.
    pub(crate) can_undo: Option<&'static str>,
    pub(crate) can_redo: Option<&'static str>,
    /// Changes when the user's work does: not by loading or stepping.
    pub(crate) edits: u64,
}

impl Status {
    /// Whether the status may change with no further command.
    pub(crate) fn is_busy(&self) -> bool {
        self.running || !self.caught_up || self.step.is_some()
    }
}

/// A step in progress.
#[derive(Clone)]
pub(crate) struct Step {
    control: Control,
    started: Instant,
}

impl Step {
    /// How much of it is done, from 0 to 1.
    pub(crate) fn progress(&self) -> f32 {
        self.control.progress()
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

struct Mailbox {
    commands: VecDeque<Command>,
    status: Status,
}

struct Shared {
    mailbox: Mutex<Mailbox>,
    posted: Condvar,
}

/// The handle to the thread, which ends when this is dropped.
pub(crate) struct Runner {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

impl Runner {
    /// Starts paused.
    pub(crate) fn new(universe: Universe) -> Self {
        let status = Status {
            snapshot: universe.snapshot(),
            revision: 0,
            engine: universe.engine_in_use(),
            running: false,
            speed: Speed::default(),
            caught_up: true,
            step: None,
            error: None,
            can_undo: None,
            can_redo: None,
            edits: 0,
        };
        let mailbox = Mutex::new(Mailbox { commands: VecDeque::new(), status });
        let shared = Arc::new(Shared { mailbox, posted: Condvar::new() });
        let worker = Worker::new(universe, Arc::clone(&shared));
        let thread = thread::Builder::new().name("runner".into()).spawn(|| worker.run());
        Self { shared, thread: Some(thread.expect("the system should allow one more thread")) }
    }

    pub(crate) fn status(&self) -> Status {
        self.shared.mailbox.lock().status.clone()
    }

    /// Takes step after step until paused.
    pub(crate) fn run(&self) {
        self.send(Some(Command::Halt), |status| status.running = true);
    }

    /// Stops at the last whole generation, even in the middle of a step.
    pub(crate) fn pause(&self) {
        self.send(Some(Command::Halt), |status| status.running = false);
    }

    /// Pauses and advances. Advances asked for in quick succession add up.
    pub(crate) fn advance(&self, by: Generations) {
        self.send(Some(Command::Advance(by)), |status| status.running = false);
    }

    pub(crate) fn set_speed(&self, speed: Speed) {
        self.send(None, |status| status.speed = speed);
    }

    /// Pauses and goes back to the universe as it was loaded.
    pub(crate) fn reset(&self) {
        self.send(Some(Command::Reset), |status| status.running = false);
    }

    /// Pauses and replaces the universe.
    pub(crate) fn load(&self, universe: Universe) {
        self.send(Some(Command::Load(Box::new(universe))), |status| status.running = false);
    }

    /// Changes the universe, as one undo step. A run goes on from the result.
    pub(crate) fn edit(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<(), Error> + Send + 'static,
    ) {
        self.send(Some(Command::Edit { label, joins: false, change: Box::new(change) }), |_| ());
    }

    /// As [`Runner::edit`], but undone together with the last edit, as the rest of a stroke is.
    pub(crate) fn amend(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<(), Error> + Send + 'static,
    ) {
        self.send(Some(Command::Edit { label, joins: true, change: Box::new(change) }), |_| ());
    }

    /// Pauses and takes back the last edit or run.
    pub(crate) fn undo(&self) {
        self.send(Some(Command::Undo), |status| status.running = false);
    }

    /// Pauses and brings back what was last undone.
    pub(crate) fn redo(&self) {
        self.send(Some(Command::Redo), |status| status.running = false);
    }

    /// Changes the status at once, so that the caller's next look agrees with what it asked for.
    fn send(&self, command: Option<Command>, change: impl FnOnce(&mut Status)) {
        let Mailbox { commands, status } = &mut *self.shared.mailbox.lock();
        change(status);
        commands.extend(command);
        (status.caught_up, status.error) = (false, None);
        if let Some(step) = &status.step {
            step.control.cancel();
        }
        self.shared.posted.notify_one();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.send(Some(Command::Quit), |_| ());
        // A worker that panicked has already said so.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
