//! The runner's thread: it owns the universe, obeys commands and paces the steps.

use std::sync::Arc;
use std::time::Instant;

use super::{Command, Shared, Step};
use crate::engine::{Control, Error, Universe};
use crate::life::Generations;

enum Task {
    Obey(Command),
    Step(Generations, Control),
}

pub(super) struct Worker {
    shared: Arc<Shared>,
    universe: Universe,
    /// The universe as it was loaded.
    start: Universe,
    /// The generation that single advances are heading for. It outlasts an interruption.
    goal: Option<Generations>,
    /// When the last step of a run was due.
    beat: Option<Instant>,
    undos: Vec<(&'static str, Universe)>,
    redos: Vec<(&'static str, Universe)>,
    edits: u64,
}

impl Worker {
    pub(super) fn new(universe: Universe, shared: Arc<Shared>) -> Self {
        Self {
            shared,
            start: universe.clone(),
            universe,
            goal: None,
            beat: None,
            undos: Vec::new(),
            redos: Vec::new(),
            edits: 0,
        }
    }

    pub(super) fn run(mut self) {
        loop {
            match self.next_task() {
                Task::Obey(Command::Quit) => return,
                Task::Obey(Command::Halt) => self.goal = None,
                Task::Obey(Command::Advance(by)) => {
                    self.goal = Some(self.goal.as_ref().unwrap_or(self.universe.generation()) + &by);
                }
                Task::Obey(Command::Reset) => self.load(self.start.clone()),
                Task::Obey(Command::Load(universe)) => self.load(*universe),
                Task::Obey(Command::Edit { label, joins, change }) => {
                    let before = self.universe.clone();
                    if let Err(error) = change(&mut self.universe) {
                        self.universe = before;
                        self.shared.mailbox.lock().status.error = Some(error);
                        continue;
                    } else if !joins {
                        self.undos.push((label, before));
                    }
                    self.redos.clear();
                    self.edits += 1;
                    self.publish();
                }
                Task::Obey(command @ (Command::Undo | Command::Redo)) => {
                    let (from, to) = match command {
                        Command::Undo => (&mut self.undos, &mut self.redos),
                        _ => (&mut self.redos, &mut self.undos),
                    };
                    if let Some((label, universe)) = from.pop() {
                        to.push((label, std::mem::replace(&mut self.universe, universe)));
                        self.edits += 1;
                        self.publish();
                    }
                }
                Task::Step(by, control) => self.step(by, &control),
            }
        }
    }

    /// Waits for something to do. A step's control is posted under the same lock that found no
    /// command waiting, so no command can slip in between and fail to cancel it.
    fn next_task(&mut self) -> Task {
        let mut mailbox = self.shared.mailbox.lock();
        let by = loop {
            mailbox.status.step = None;
            if let Some(command) = mailbox.commands.pop_front() {
                return Task::Obey(command);
            }
            mailbox.status.caught_up = true;
            self.goal.take_if(|goal| &*goal <= self.universe.generation());
            if let Some(by) = self.goal.as_ref().and_then(|goal| goal.checked_sub(self.universe.generation()))
            {
                break by;
            }
            if !mailbox.status.running {
                self.beat = None;
                self.shared.posted.wait(&mut mailbox);
                continue;
            }
            let (speed, now) = (mailbox.status.speed, Instant::now());
            let due = self.beat.map_or(now, |beat| beat + speed.interval());
            if due <= now {
                // Keep the beat through small delays, but do not hurry to make up for a long one.
                self.beat = Some(if now - due < speed.interval() { due } else { now });
                break speed.step();
            }
            self.shared.posted.wait_until(&mut mailbox, due);
        };
        let control = Control::default();
        mailbox.status.step = Some(Step { control: control.clone(), started: Instant::now() });
        Task::Step(by, control)
    }

    fn step(&mut self, by: Generations, control: &Control) {
        let result = self.universe.advance_with(by, control);
        self.publish();
        if let Err(error) = result
            && !matches!(error, Error::Cancelled)
        {
            self.goal = None;
            let status = &mut self.shared.mailbox.lock().status;
            // A command sent meanwhile has the last word; if it steps, it meets the error itself.
            if status.caught_up {
                (status.running, status.error) = (false, Some(error));
            }
        }
    }

    fn load(&mut self, universe: Universe) {
        (self.start, self.universe, self.goal) = (universe.clone(), universe, None);
        self.publish();
    }

    fn publish(&self) {
        let (mut snapshot, engine) = (self.universe.snapshot(), self.universe.engine_in_use());
        let status = &mut self.shared.mailbox.lock().status;
        // Swapped, so that the old snapshot is dropped after the lock is released.
        std::mem::swap(&mut status.snapshot, &mut snapshot);
        status.engine = engine;
        status.revision += 1;
        status.edits = self.edits;
        [status.can_undo, status.can_redo] =
            [&self.undos, &self.redos].map(|steps| steps.last().map(|step| step.0));
    }
}
