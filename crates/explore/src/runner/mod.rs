//! Runs a universe in the background, so that no step, however long, holds up the caller.
//!
//! The caller sends commands and reads a [`Status`]. A command cancels the step in progress, and
//! commands take effect in the order they were sent. Moves add up, so they end at the same generation
//! however fast they come. The one lock is never held during a step.

mod target;
mod worker;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use platform::time::Instant;

use parking_lot::Mutex;
use platform::task::{self, Receiver, Sender, Task};

use super::history::{MoveKind, RestoredStep};
use super::{AdoptedRun, Span, Speed};
use crate::edit::Selection;
use engine::life::Generations;
use engine::{Control, Engine, Error, Snapshot, Universe};
pub use target::Target;
use worker::Worker;

/// A step or an edit that takes longer than this is shown to the user as in progress.
const SLOW: Duration = Duration::from_millis(400);

/// What the worker does between steps. Whatever changes the universe is one of these.
enum Command {
    /// Head for a generation. A distance counts from where the moves asked for so far end.
    Move(Target, MoveKind),
    /// Give up what is left of the moves asked for, and end their undo step.
    Halt,
    Reset,
    ResetWithEdits,
    /// Replace the universe.
    Load(Box<Universe>),
    /// Change the universe, as an undo step of its own or as part of the last.
    Edit {
        label: &'static str,
        joins: bool,
        change: Change,
    },
    /// Take the outcome of work that was done on a copy.
    Adopt {
        label: &'static str,
        group: u64,
        course: Box<AdoptedRun>,
    },
    Undo,
    Redo,
    Quit,
}

type Change = Box<dyn Fn(&mut Universe) -> Result<(), Error> + Send>;

/// The runner at one moment.
#[derive(Clone)]
pub struct Status {
    /// The last whole generation.
    pub snapshot: Snapshot,
    /// What a reset returns to.
    pub origin: Snapshot,
    /// Grows with every new snapshot.
    pub revision: u64,
    /// Grows with every new snapshot that no run, step or edit led to from the one before.
    pub jumps: u64,
    pub engine: Engine,
    pub running: bool,
    /// Whether the run is, or last was, in reverse.
    pub reversed: bool,
    pub speed: Speed,
    /// While the speed doubles by itself, the speed that it started from.
    pub accelerating_from: Option<Speed>,
    pub span: Span,
    /// Whether every command sent so far has taken effect.
    pub caught_up: bool,
    /// The step being computed.
    pub step: Option<Step>,
    /// When the command that is being carried out began, and its control.
    executing: Option<(Instant, Control)>,
    /// Why the run stopped, until the next command.
    pub error: Option<Error>,
    /// What undo and redo would take back and bring back.
    pub undo_label: Option<&'static str>,
    pub redo_label: Option<&'static str>,
    /// The groups of those steps, if [`Runner::adopt`] made them.
    pub undo_group: Option<u64>,
    pub redo_group: Option<u64>,
    /// Names the state of the user's work, which loading and stepping leave alone and undo brings back.
    pub edition: u64,
    /// The edition of `origin`.
    pub origin_edition: u64,
}

impl Status {
    /// Whether the status may change with no further command.
    pub fn is_busy(&self) -> bool {
        self.running || !self.caught_up || self.step.is_some()
    }

    /// Whether the run has edits after its start, which a reset would drop.
    pub fn has_later_edits(&self) -> bool {
        self.edition != self.origin_edition || !self.span.edits.is_empty()
    }

    /// The step being computed, once it has taken long enough for the user to wonder.
    pub fn slow_step(&self) -> Option<&Step> {
        self.step.as_ref().filter(|step| step.elapsed() > SLOW)
    }

    /// Where the move under way ends, or else the present generation.
    pub fn heading(&self) -> &Generations {
        self.step.as_ref().and_then(|step| step.goal.as_ref()).unwrap_or(self.snapshot.generation())
    }

    /// How much of an edit is done, once it has taken as long as a slow step.
    pub fn slow_edit(&self) -> Option<f32> {
        let (since, control) = self.executing.as_ref()?;
        (since.elapsed() > SLOW).then(|| control.progress())
    }
}

/// A step in progress.
#[derive(Clone)]
pub struct Step {
    control: Control,
    started: Instant,
    /// The shares of the whole between which `control` now reports.
    leg: [f32; 2],
    /// Where it ends, unless it is part of a run.
    pub goal: Option<Generations>,
}

impl Step {
    /// How much of it is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let [start, end] = self.leg;
        start + (end - start) * self.control.progress()
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }
}

/// What came of asking to go back: by undo or redo, if there was a step to take, or by a reset.
pub enum UndoOutcome {
    Undo(Option<RestoredStep>),
    Redo(Option<RestoredStep>),
    /// A reset did nothing, because the edits cannot be moved to the start.
    EditsStay,
}

struct Mailbox {
    /// Each with what was selected when it was sent.
    commands: VecDeque<(Command, Option<Selection>)>,
    selection: Option<Selection>,
    undo_outcomes: Vec<UndoOutcome>,
    is_locked: bool,
    status: Status,
}

/// What the handle and the worker share. Each channel holds one signal at most.
struct Shared {
    mailbox: Mutex<Mailbox>,
    /// Signals that there may be something new to do.
    wake_worker: (Sender<()>, Receiver<()>),
    caught_up: (Sender<()>, Receiver<()>),
}

/// The handle to the worker, which ends when this is dropped.
pub struct Runner {
    shared: Arc<Shared>,
    worker: Task<()>,
}

impl Runner {
    /// Starts paused.
    pub fn new(universe: Universe) -> Self {
        let present = universe.generation();
        let status = Status {
            snapshot: universe.snapshot(),
            origin: universe.snapshot(),
            revision: 0,
            jumps: 0,
            engine: universe.engine_in_use(),
            running: false,
            reversed: false,
            speed: Speed::default(),
            accelerating_from: None,
            span: Span { start: present.clone(), end: present.clone(), ..Span::default() },
            caught_up: true,
            step: None,
            executing: None,
            error: None,
            undo_label: None,
            redo_label: None,
            undo_group: None,
            redo_group: None,
            edition: 0,
            origin_edition: 0,
        };
        let mailbox = Mutex::new(Mailbox {
            commands: VecDeque::new(),
            selection: None,
            undo_outcomes: Vec::new(),
            is_locked: false,
            status,
        });
        let shared = Arc::new(Shared { mailbox, wake_worker: task::bounded(1), caught_up: task::bounded(1) });
        let worker = Worker::new(universe, Arc::clone(&shared));
        Self { shared, worker: Task::spawn(async || worker.run().await) }
    }

    pub fn status(&self) -> Status {
        self.shared.mailbox.lock().status.clone()
    }

    /// Waits, but no longer than `timeout`, for every command sent so far to take effect, and for a move
    /// to end unless it has already taken that long.
    pub fn catch_up(&self, timeout: Duration) {
        let may_end_soon = |step: &Step| step.goal.is_some() && step.elapsed() < timeout;
        let is_behind = |status: &Status| !status.caught_up || status.step.as_ref().is_some_and(may_end_soon);
        let began = Instant::now();
        while is_behind(&self.status()) && began.elapsed() < timeout {
            _ = task::receive(&self.shared.caught_up.1, timeout.saturating_sub(began.elapsed()));
        }
    }

    /// Takes step after step until paused.
    pub fn run(&self) {
        self.start_run(false);
    }

    /// Takes step after step back, until paused or at the start.
    pub fn run_in_reverse(&self) {
        self.start_run(true);
    }

    /// A run starts where the move under way ends, unless that move has proved slow.
    fn start_run(&self, reversed: bool) {
        let command = match self.status().slow_step() {
            Some(_) => Command::Halt,
            None => Command::Move(Target::Ahead(Generations::ZERO), MoveKind::Step),
        };
        self.send(Some(command), |status| {
            status.running = true;
            status.reversed = reversed;
        });
    }

    /// Stops at the last whole generation, even in the middle of a step.
    pub fn pause(&self) {
        self.pause_and(Command::Halt);
    }

    /// Pauses and advances.
    pub fn advance(&self, by: Generations) {
        self.pause_and(Command::Move(Target::Ahead(by), MoveKind::Step));
    }

    /// Pauses and goes back, as far as the start.
    pub fn rewind(&self, by: Generations) {
        self.pause_and(Command::Move(Target::Back(by), MoveKind::Step));
    }

    /// Pauses and goes to a generation, or to the start if that is later.
    pub fn go_to(&self, target: Target) {
        self.pause_and(Command::Move(target, MoveKind::Jump));
    }

    /// As [`Runner::go_to`], for one of many in a row: if interrupted it shows how near it got, and all
    /// since the last pause are one undo step.
    pub fn scrub_to(&self, generation: Generations) {
        self.pause_and(Command::Move(Target::At(generation), MoveKind::Scrub));
    }

    fn pause_and(&self, command: Command) {
        self.send(Some(command), |status| status.running = false);
    }

    /// Sets a steady speed.
    pub fn set_speed(&self, speed: Speed) {
        self.send(None, |status| {
            status.speed = speed;
            status.accelerating_from = None;
        });
    }

    /// Lets the speed double again and again while running forwards.
    pub fn accelerate(&self) {
        self.send(None, |status| _ = status.accelerating_from.get_or_insert(status.speed));
    }

    /// Pauses and goes back to where the run began, dropping the edits made since it did.
    pub fn reset(&self) {
        self.send(Some(Command::Reset), pause_and_restore_speed);
    }

    /// As [`Runner::reset`], but the edits of the run are made at its start.
    pub fn reset_with_edits(&self) {
        self.send(Some(Command::ResetWithEdits), pause_and_restore_speed);
    }

    /// Pauses and replaces the universe and its whole history.
    pub fn load(&self, universe: Universe) {
        self.send(Some(Command::Load(Box::new(universe))), pause_and_restore_speed);
    }

    /// Changes the universe, as one undo step. A run goes on from the result, unless it is in reverse.
    /// The change is tried again if it runs out of memory that the past can give up.
    pub fn edit(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<(), Error> + Clone + Send + 'static,
    ) {
        self.send(Some(Command::Edit { label, joins: false, change: repeatable(change) }), stop_reversing);
    }

    /// As [`Runner::edit`], but undone together with the last edit, as the rest of a stroke is.
    pub fn amend(
        &self,
        label: &'static str,
        change: impl FnOnce(&mut Universe) -> Result<(), Error> + Clone + Send + 'static,
    ) {
        self.send(Some(Command::Edit { label, joins: true, change: repeatable(change) }), stop_reversing);
    }

    /// While it is locked, the runner ignores everything but [`Runner::adopt`].
    pub fn set_locked(&self, is_locked: bool) {
        self.shared.mailbox.lock().is_locked = is_locked;
    }

    /// Pauses and takes the outcome of work that was done on a copy of the board, as one undo step. A later outcome in
    /// the same group replaces that step.
    pub fn adopt(&self, label: &'static str, group: u64, course: AdoptedRun) {
        self.pause_and(Command::Adopt { label, group, course: Box::new(course) });
    }

    /// Gives up the edit that is being made.
    pub fn cancel_edit(&self) {
        if let Some((_, control)) = self.status().executing {
            control.cancel();
        }
    }

    /// Notes what is selected, so that undoing one of the next edits can bring that back.
    pub fn note_selection(&self, selection: Option<Selection>) {
        self.shared.mailbox.lock().selection = selection;
    }

    /// What undo and redo have done since the last call.
    pub fn take_undo_outcomes(&self) -> Vec<UndoOutcome> {
        std::mem::take(&mut self.shared.mailbox.lock().undo_outcomes)
    }

    /// Pauses and takes back the last edit or run.
    pub fn undo(&self) {
        self.pause_and(Command::Undo);
    }

    /// Pauses and brings back what was last undone.
    pub fn redo(&self) {
        self.pause_and(Command::Redo);
    }

    /// Changes the status at once, so that the caller's next look agrees with what it asked for.
    fn send(&self, command: Option<Command>, change: impl FnOnce(&mut Status)) {
        let Mailbox { commands, selection, status, is_locked, .. } = &mut *self.shared.mailbox.lock();
        if *is_locked && !matches!(command, Some(Command::Adopt { .. } | Command::Quit)) {
            return;
        }
        change(status);
        commands.extend(command.map(|command| (command, selection.clone())));
        status.caught_up = false;
        status.error = None;
        if let Some(step) = &status.step {
            step.control.cancel();
        }
        _ = self.shared.wake_worker.0.try_send(());
    }
}

fn repeatable(change: impl FnOnce(&mut Universe) -> Result<(), Error> + Clone + Send + 'static) -> Change {
    Box::new(move |universe| change.clone()(universe))
}

fn stop_reversing(status: &mut Status) {
    status.running &= !status.reversed;
}

fn pause_and_restore_speed(status: &mut Status) {
    status.running = false;
    status.speed = status.accelerating_from.unwrap_or(status.speed);
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.send(Some(Command::Quit), |_| ());
        self.cancel_edit();
        self.worker.poll(Duration::MAX);
    }
}
