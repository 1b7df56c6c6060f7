//! A universe with its past: the run that can be rewound, and the steps that can be undone.
//!
//! The board is always the timeline's board for its generation. Moving in either direction leaves the
//! run as it is, so running on from the past meets the same edits again. An edit replaces the rest of
//! the run, and its undo step holds what it replaced. Undo and redo are the same exchange.

mod adopted_run;
mod carry;
mod memory;
mod timeline;
mod travel;

#[cfg(test)]
mod tests;

use std::mem;

use super::Span;
use crate::edit::Selection;
pub use adopted_run::AdoptedRun;
use engine::life::Generations;
use engine::{Control, Error, Snapshot, Universe, edit_resumably};
use timeline::Timeline;
pub(super) use travel::MoveKind;

/// The state that undoing or redoing a step swaps in.
struct UndoStep {
    label: &'static str,
    board: Snapshot,
    /// None if the board only moved along the run.
    branch: Option<Branch>,
    /// What was selected. A move along the run has no use for it.
    selection: Option<Selection>,
    /// Names the steps of several boards that belong together.
    group: Option<u64>,
}

/// A step that was undone or redone.
#[derive(Debug, PartialEq)]
pub struct RestoredStep {
    pub label: &'static str,
    /// What is selected afterwards.
    pub selection: Option<Selection>,
    /// The group that [`Runner::adopt`](crate::Runner::adopt) put it in.
    pub group: Option<u64>,
}

/// The part of a run that an edit, or the undoing of one, replaced.
struct Branch {
    /// The first generation at which it differs.
    from: Generations,
    tail: Timeline,
    origin: Snapshot,
    origin_edition: u64,
    edition: u64,
}

pub(super) struct History {
    universe: Universe,
    timeline: Timeline,
    /// What a reset returns to. It stays when the start of the timeline is given up.
    origin: Snapshot,
    origin_edition: u64,
    undos: Vec<UndoStep>,
    redos: Vec<UndoStep>,
    /// The index of the undo step that an amendment would join.
    open_edit: Option<usize>,
    /// Whether the last undo step covers further moves.
    open_move: bool,
    /// Names the state of the user's work. Each edit makes a new one, and undo brings back the old.
    edition: u64,
    latest_edition: u64,
    /// The store's [`engine::Store::memory_kept`] when it was last checked.
    kept_bytes: usize,
    /// What is selected now. Each edit keeps it, and undo brings it back.
    pub(super) selection: Option<Selection>,
}

impl History {
    pub(super) fn new(universe: Universe) -> Self {
        Self {
            timeline: Timeline::starting_at(universe.snapshot()),
            origin: universe.snapshot(),
            origin_edition: 0,
            universe,
            undos: Vec::new(),
            redos: Vec::new(),
            open_edit: None,
            open_move: false,
            edition: 0,
            latest_edition: 0,
            kept_bytes: 0,
            selection: None,
        }
    }

    /// Starts afresh, with nothing to undo.
    pub(super) fn load(&mut self, universe: Universe) {
        let Self { edition, latest_edition, .. } = *self;
        *self = Self { edition, origin_edition: edition, latest_edition, ..Self::new(universe) };
    }

    pub(super) fn universe(&self) -> &Universe {
        &self.universe
    }

    /// What a reset returns to.
    pub(super) fn origin(&self) -> &Snapshot {
        &self.origin
    }

    pub(super) fn span(&self) -> Span {
        self.timeline.span()
    }

    /// The earliest generation that can be gone back to.
    pub(super) fn start(&self) -> &Generations {
        self.timeline.start()
    }

    pub(super) fn edition(&self) -> u64 {
        self.edition
    }

    /// The edition of [`History::origin`].
    pub(super) fn origin_edition(&self) -> u64 {
        self.origin_edition
    }

    /// The names of what undo and redo would do.
    pub(super) fn labels(&self) -> [Option<&'static str>; 2] {
        [&self.undos, &self.redos].map(|entries| entries.last().map(|entry| entry.label))
    }

    /// The groups of the steps that undo and redo would take.
    pub(super) fn groups(&self) -> [Option<u64>; 2] {
        [&self.undos, &self.redos].map(|entries| entries.last()?.group)
    }

    /// Makes the next move an undo step of its own. Returns whether the last one had begun.
    pub(super) fn end_move(&mut self) -> bool {
        mem::take(&mut self.open_move)
    }

    /// Changes the universe, or fails and leaves it. An edit that `joins` is undone with the last one, and
    /// with any run since. An edit that renumbers the generation starts a new run.
    pub(super) async fn edit(
        &mut self,
        label: &'static str,
        joins: bool,
        control: &Control,
        change: impl Fn(&mut Universe) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let before = self.universe.snapshot();
        if !joins {
            self.open_edit = None;
        }
        let mut tries = 0;
        let attempt = |universe: &mut Universe| {
            universe.restore(&before);
            change(universe)
        };
        while let Err(error) = edit_resumably(control, || attempt(&mut self.universe)).await {
            self.universe.restore(&before);
            self.recover_from(error, &mut tries)?;
        }
        if self.universe.snapshot() != before {
            let restarts = self.universe.generation() != before.generation();
            self.branch(label, before, restarts);
            self.start_edition();
            self.thin_if_memory_is_low();
        }
        Ok(())
    }

    /// Starts the run again from its origin, without the edits made on the way.
    pub(super) fn reset(&mut self) {
        let before = self.universe.snapshot();
        if before != self.origin || self.timeline.has_edits() {
            self.universe.restore(&self.origin);
            self.open_edit = None;
            self.branch("reset", before, true);
            self.open_edit = None;
            self.edition = self.origin_edition;
        }
    }

    fn start_edition(&mut self) {
        self.latest_edition += 1;
        self.edition = self.latest_edition;
        if self.universe.generation() == self.origin.generation() {
            self.origin_edition = self.edition;
        }
    }

    /// Makes the board the end of the run.
    fn branch(&mut self, label: &'static str, before: Snapshot, restarts: bool) {
        let board = self.universe.snapshot();
        let from = if restarts { Generations::ZERO } else { board.generation().clone() };
        let origin = self.origin.clone();
        if restarts || board.generation() == origin.generation() {
            self.origin = board.clone();
        }
        let mut tail = Timeline::starting_at(board);
        self.timeline.swap_from(&from, &mut tail);
        let covers = |&index: &usize| self.undos[index].branch.as_ref().is_some_and(|open| open.from <= from);
        match self.open_edit.filter(covers) {
            Some(index) => self.undos.truncate(index + 1),
            None => {
                self.open_edit = Some(self.undos.len());
                let Self { origin_edition, edition, .. } = *self;
                let branch = Some(Branch { from, tail, origin, origin_edition, edition });
                let selection = self.selection.clone();
                self.undos.push(UndoStep { label, board: before, branch, selection, group: None });
            }
        }
        self.open_move = false;
        self.redos.clear();
    }

    /// Notes that the board has moved along the run from `before`.
    fn moved(&mut self, label: &'static str, before: &Snapshot) {
        if self.universe.generation() != before.generation() && !mem::replace(&mut self.open_move, true) {
            self.undos.push(UndoStep {
                label,
                board: before.clone(),
                branch: None,
                selection: None,
                group: None,
            });
            self.redos.clear();
        }
    }

    pub(super) fn undo(&mut self) -> Option<RestoredStep> {
        let mut entry = self.undos.pop()?;
        let recalled = self.exchange(&mut entry);
        self.redos.push(entry);
        Some(recalled)
    }

    pub(super) fn redo(&mut self) -> Option<RestoredStep> {
        let mut entry = self.redos.pop()?;
        let recalled = self.exchange(&mut entry);
        self.undos.push(entry);
        Some(recalled)
    }

    fn exchange(&mut self, entry: &mut UndoStep) -> RestoredStep {
        let board = mem::replace(&mut entry.board, self.universe.snapshot());
        self.universe.restore(&board);
        if let Some(Branch { from, tail, origin, origin_edition, edition }) = &mut entry.branch {
            self.timeline.swap_from(from, tail);
            mem::swap(&mut self.origin, origin);
            mem::swap(&mut self.origin_edition, origin_edition);
            mem::swap(&mut self.edition, edition);
            mem::swap(&mut self.selection, &mut entry.selection);
        }
        self.open_edit = None;
        self.open_move = false;
        RestoredStep { label: entry.label, selection: self.selection.clone(), group: entry.group }
    }
}
