//! The runner's task: it owns the universe and its history, executes commands and paces the steps.

use std::sync::Arc;
use std::time::Duration;

use super::{Command, Shared, Status, Step, Target, UndoOutcome};
use crate::edit::Selection;
use crate::history::{History, MoveKind};
use engine::life::Generations;
use engine::{Control, Error, Universe};
use platform::task;
use platform::time::Instant;

/// An accelerating run takes this many steps of each size.
const STEPS_PER_DOUBLING: u32 = 8;

/// A board at rest looks this often whether other boards in its store need the memory that its waypoints take.
const IDLE_CHECK: Duration = Duration::from_secs(1);

enum Action {
    /// With what was selected when it was sent.
    Execute(Command, Option<Selection>, Control),
    /// Nothing until a command comes, or until this time.
    Wait(Option<Instant>),
    Travel(Generations, MoveKind, Control),
}

pub(super) struct Worker {
    shared: Arc<Shared>,
    history: History,
    /// Where single moves are heading. It outlasts an interruption.
    goal: Option<(Generations, MoveKind)>,
    /// When the last step of a run was due.
    last_due: Option<Instant>,
    /// The steps that an accelerating run has taken at its present speed.
    steps: u32,
}

impl Worker {
    pub(super) fn new(universe: Universe, shared: Arc<Shared>) -> Self {
        Self { shared, history: History::new(universe), goal: None, last_due: None, steps: 0 }
    }

    pub(super) async fn run(mut self) {
        loop {
            task::checkpoint().await;
            match self.choose_next() {
                Action::Execute(Command::Quit, ..) => return,
                Action::Wait(None) if self.history.has_waypoints() => {
                    _ = task::before(Instant::now() + IDLE_CHECK, self.shared.wake_worker.1.recv_async())
                        .await;
                    self.history.thin_if_memory_is_low();
                }
                Action::Wait(None) => _ = self.shared.wake_worker.1.recv_async().await,
                Action::Wait(Some(due)) => {
                    _ = task::before(due, self.shared.wake_worker.1.recv_async()).await
                }
                Action::Execute(command, selection, control) => {
                    self.history.selection = selection;
                    self.execute(command, &control).await;
                }
                Action::Travel(target, kind, control) => self.travel(&target, kind, &control).await,
            }
        }
    }

    async fn execute(&mut self, command: Command, control: &Control) {
        let history = &mut self.history;
        let goal = self.goal.take();
        let present = history.universe().generation().clone();
        let mut recall = None;
        match command {
            Command::Halt | Command::Quit => _ = history.end_move(),
            Command::Move(target, kind) => return self.set_goal(&target, kind, goal),
            Command::Reset => history.reset(),
            Command::ResetWithEdits => {
                let outcome = history.reset_with_edits(control).await;
                recall = (outcome == Ok(false)).then_some(UndoOutcome::EditsStay);
                self.shared.mailbox.lock().status.error =
                    outcome.err().filter(|error| *error != Error::Cancelled);
            }
            Command::Load(universe) => history.load(*universe),
            Command::Adopt { label, group, course } => history.adopt(label, group, *course),
            // A move that has got nowhere yet is itself the thing to take back.
            Command::Undo if !history.end_move() && goal.is_some() => {}
            Command::Undo => recall = Some(UndoOutcome::Undo(history.undo())),
            Command::Redo => recall = Some(UndoOutcome::Redo(history.redo())),
            Command::Edit { label, joins, change } => {
                if let Err(error) = history.edit(label, joins, control, change).await
                    && error != Error::Cancelled
                {
                    self.shared.mailbox.lock().status.error = Some(error);
                }
                // Going back now would hide the edit.
                let stays = history.universe().generation() == &present;
                self.goal = goal.filter(|(goal, kind)| stays && *goal > present && *kind != MoveKind::Scrub);
            }
        }
        self.shared.mailbox.lock().undo_outcomes.extend(recall);
        publish(&self.shared, &self.history, self.history.universe().generation() != &present);
    }

    fn set_goal(&mut self, target: &Target, kind: MoveKind, unreached: Option<(Generations, MoveKind)>) {
        if kind != MoveKind::Scrub {
            self.history.end_move();
        }
        let (from, kind) = match &unreached {
            // A step added to an unfinished jump is a jump too, so that it shows boards on the way.
            Some((goal, MoveKind::Jump | MoveKind::Scrub)) if kind == MoveKind::Step => {
                (goal, MoveKind::Jump)
            }
            Some((goal, _)) => (goal, kind),
            None => (self.history.universe().generation(), kind),
        };
        let target = target.counted_from(from).unwrap_or_default();
        self.goal = Some((target.max(self.history.start().clone()), kind));
    }

    /// Finds something to do. A step's control is posted under the same lock that found no
    /// command waiting, so no command can slip in between and fail to cancel it.
    fn choose_next(&mut self) -> Action {
        let mut mailbox = self.shared.mailbox.lock();
        let present = self.history.universe().generation();
        let (target, kind) = 'found: {
            mailbox.status.step = None;
            mailbox.status.executing = None;
            if let Some((command, selection)) = mailbox.commands.pop_front() {
                let control = Control::default();
                mailbox.status.executing = Some((Instant::now(), control.clone()));
                return Action::Execute(command, selection, control);
            }
            let status = &mut mailbox.status;
            status.caught_up = true;
            _ = self.shared.caught_up.0.try_send(());
            self.goal.take_if(|(goal, _)| goal == present);
            if let Some(goal) = self.goal.clone() {
                break 'found goal;
            }
            status.running &= !status.reversed || present > self.history.start();
            if !status.running {
                self.last_due = None;
                return Action::Wait(None);
            }
            let interval = status.speed.interval();
            let now = Instant::now();
            let due = self.last_due.map_or(now, |last_due| last_due + interval);
            if due <= now {
                // Keep the rate through small delays, but do not hurry to make up for a long one.
                self.last_due = Some(if now - due < interval { due } else { now });
                let step = next_step(status, &mut self.steps);
                let target = if status.reversed { present.checked_sub(&step) } else { Some(present + &step) };
                break 'found (target.unwrap_or_default(), MoveKind::Run);
            }
            return Action::Wait(Some(due));
        };
        let control = Control::default();
        let goal = (kind != MoveKind::Run).then(|| target.clone());
        mailbox.status.step =
            Some(Step { control: control.clone(), started: Instant::now(), leg: [0.0, 1.0], goal });
        Action::Travel(target, kind, control)
    }

    async fn travel(&mut self, target: &Generations, kind: MoveKind, control: &Control) {
        let shared = &self.shared;
        let is_jump = matches!(kind, MoveKind::Jump | MoveKind::Scrub);
        let on_leg = |shown: Option<&History>, leg| {
            if let Some(history) = shown {
                publish(shared, history, is_jump);
            }
            if let Some(step) = &mut shared.mailbox.lock().status.step {
                step.leg = leg;
            }
        };
        let result = self.history.travel(target, kind, control, on_leg).await;
        publish(shared, &self.history, is_jump);
        if result != Err(Error::Cancelled) {
            self.goal = None;
            if matches!(kind, MoveKind::Step | MoveKind::Jump) && result.is_ok() {
                // A run that was waiting for this move is an undo step of its own.
                self.history.end_move();
            }
            let status = &mut shared.mailbox.lock().status;
            // A command sent meanwhile takes precedence; if it steps, it meets the error itself.
            if result.is_err() && status.caught_up {
                status.running = false;
                status.error = result.err();
            }
        }
    }
}

/// The generations of a run's next step, which may be when its speed doubles.
fn next_step(status: &mut Status, steps: &mut u32) -> Generations {
    *steps = if status.accelerating_from.is_some() && !status.reversed { *steps + 1 } else { 0 };
    if *steps > STEPS_PER_DOUBLING.min(status.speed.rate()) {
        status.speed = status.speed.faster().unwrap_or(status.speed);
        *steps = 1;
    }
    status.speed.step()
}

fn publish(shared: &Shared, history: &History, is_jump: bool) {
    let universe = history.universe();
    let mut snapshot = universe.snapshot();
    let engine = universe.engine_in_use();
    let span = history.span();
    let mut origin = history.origin().clone();
    let status = &mut shared.mailbox.lock().status;
    // Swapped, so that the old snapshots are dropped after the lock is released.
    std::mem::swap(&mut status.origin, &mut origin);
    std::mem::swap(&mut status.snapshot, &mut snapshot);
    status.engine = engine;
    status.span = span;
    status.edition = history.edition();
    status.origin_edition = history.origin_edition();
    [status.undo_label, status.redo_label] = history.labels();
    [status.undo_group, status.redo_group] = history.groups();
    status.revision += 1;
    status.jumps += u64::from(is_jump);
}
