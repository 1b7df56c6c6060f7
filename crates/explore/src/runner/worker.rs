//! The runner's task: it owns the universe and its history, obeys commands and paces the steps.

use platform::task;
use platform::time::Instant;
use std::sync::Arc;

use super::{Command, Recall, Shared, Status, Step, Target};
use crate::history::{History, Trip};
use engine::life::{Generations, Rect};
use engine::{Control, Error, Universe};

/// An accelerating run takes this many steps of each size.
const STEPS_PER_DOUBLING: u32 = 8;

enum Next {
    /// With what was selected when it was sent.
    Obey(Command, Option<Rect>, Control),
    /// Nothing until a command comes, or until this time.
    Wait(Option<Instant>),
    Travel(Generations, Trip, Control),
}

pub(super) struct Worker {
    shared: Arc<Shared>,
    history: History,
    /// Where single moves are heading. It outlasts an interruption.
    goal: Option<(Generations, Trip)>,
    /// When the last step of a run was due.
    beat: Option<Instant>,
    /// The steps that an accelerating run has taken at its present speed.
    steps: u32,
}

impl Worker {
    pub(super) fn new(universe: Universe, shared: Arc<Shared>) -> Self {
        Self { shared, history: History::new(universe), goal: None, beat: None, steps: 0 }
    }

    pub(super) async fn run(mut self) {
        loop {
            task::checkpoint().await;
            match self.choose_next() {
                Next::Obey(Command::Quit, ..) => return,
                Next::Wait(None) => _ = self.shared.posted.1.recv_async().await,
                Next::Wait(Some(due)) => _ = task::before(due, self.shared.posted.1.recv_async()).await,
                Next::Obey(command, selection, control) => {
                    self.history.selection = selection;
                    self.obey(command, &control).await;
                }
                Next::Travel(target, trip, control) => self.travel(&target, trip, &control).await,
            }
        }
    }

    async fn obey(&mut self, command: Command, control: &Control) {
        let (history, goal) = (&mut self.history, self.goal.take());
        let present = history.universe().generation().clone();
        let mut recall = None;
        match command {
            Command::Halt | Command::Quit => _ = history.end_move(),
            Command::Move(target, trip) => return self.head_for(&target, trip, goal),
            Command::Reset => history.reset(),
            Command::Load(universe) => history.load(*universe),
            // A move that has got nowhere yet is itself the thing to take back.
            Command::Undo if !history.end_move() && goal.is_some() => {}
            Command::Undo => recall = Some(Recall::Undo(history.undo())),
            Command::Redo => recall = Some(Recall::Redo(history.redo())),
            Command::Edit { label, joins, change } => {
                if let Err(error) = history.edit(label, joins, control, change).await
                    && error != Error::Cancelled
                {
                    self.shared.mailbox.lock().status.error = Some(error);
                }
                // Going back now would hide the edit.
                let stays = history.universe().generation() == &present;
                self.goal = goal.filter(|(goal, trip)| stays && *goal > present && *trip != Trip::Scrub);
            }
        }
        self.shared.mailbox.lock().recalls.extend(recall);
        publish(&self.shared, &self.history);
    }

    fn head_for(&mut self, target: &Target, trip: Trip, unreached: Option<(Generations, Trip)>) {
        if trip != Trip::Scrub {
            self.history.end_move();
        }
        let (from, trip) = match &unreached {
            // A step that is added to a long way leaves it one, with stops to show.
            Some((goal, Trip::Jump | Trip::Scrub)) if trip == Trip::Step => (goal, Trip::Jump),
            Some((goal, _)) => (goal, trip),
            None => (self.history.universe().generation(), trip),
        };
        let target = target.counted_from(from).unwrap_or_default();
        self.goal = Some((target.max(self.history.start().clone()), trip));
    }

    /// Finds something to do. A step's control is posted under the same lock that found no
    /// command waiting, so no command can slip in between and fail to cancel it.
    fn choose_next(&mut self) -> Next {
        let mut mailbox = self.shared.mailbox.lock();
        let present = self.history.universe().generation();
        let (target, trip) = 'found: {
            (mailbox.status.step, mailbox.status.obeying) = (None, None);
            if let Some((command, selection)) = mailbox.commands.pop_front() {
                let control = Control::default();
                mailbox.status.obeying = Some((Instant::now(), control.clone()));
                return Next::Obey(command, selection, control);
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
                self.beat = None;
                return Next::Wait(None);
            }
            let (interval, now) = (status.speed.interval(), Instant::now());
            let due = self.beat.map_or(now, |beat| beat + interval);
            if due <= now {
                // Keep the beat through small delays, but do not hurry to make up for a long one.
                self.beat = Some(if now - due < interval { due } else { now });
                let step = next_step(status, &mut self.steps);
                let target = if status.reversed { present.checked_sub(&step) } else { Some(present + &step) };
                break 'found (target.unwrap_or_default(), Trip::Run);
            }
            return Next::Wait(Some(due));
        };
        let control = Control::default();
        let goal = (trip != Trip::Run).then(|| target.clone());
        mailbox.status.step =
            Some(Step { control: control.clone(), started: Instant::now(), leg: [0.0, 1.0], goal });
        Next::Travel(target, trip, control)
    }

    async fn travel(&mut self, target: &Generations, trip: Trip, control: &Control) {
        let shared = &self.shared;
        let result = self
            .history
            .travel(target, trip, control, |shown, leg| {
                shown.into_iter().for_each(|history| publish(shared, history));
                shared.mailbox.lock().status.step.iter_mut().for_each(|step| step.leg = leg);
            })
            .await;
        publish(shared, &self.history);
        if result != Err(Error::Cancelled) {
            self.goal = None;
            if matches!(trip, Trip::Step | Trip::Jump) && result.is_ok() {
                // A run that was waiting for this move is an undo step of its own.
                self.history.end_move();
            }
            let status = &mut shared.mailbox.lock().status;
            // A command sent meanwhile has the last word; if it steps, it meets the error itself.
            if result.is_err() && status.caught_up {
                (status.running, status.error) = (false, result.err());
            }
        }
    }
}

/// The generations of a run's next step, which may be when its speed doubles.
fn next_step(status: &mut Status, steps: &mut u32) -> Generations {
    *steps = if status.accelerating_from.is_some() && !status.reversed { *steps + 1 } else { 0 };
    if *steps > STEPS_PER_DOUBLING.min(status.speed.rate()) {
        (status.speed, *steps) = (status.speed.faster().unwrap_or(status.speed), 1);
    }
    status.speed.step()
}

fn publish(shared: &Shared, history: &History) {
    let universe = history.universe();
    let (mut snapshot, engine, span) = (universe.snapshot(), universe.engine_in_use(), history.span());
    let mut origin = history.origin().clone();
    let status = &mut shared.mailbox.lock().status;
    // Swapped, so that the old snapshots are dropped after the lock is released.
    std::mem::swap(&mut status.origin, &mut origin);
    std::mem::swap(&mut status.snapshot, &mut snapshot);
    (status.engine, status.span, status.edition) = (engine, span, history.edition());
    status.origin_edition = history.origin_edition();
    [status.can_undo, status.can_redo] = history.labels();
    status.revision += 1;
}
