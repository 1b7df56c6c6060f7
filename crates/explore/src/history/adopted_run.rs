//! Taking over what was done to a copy of the board, such as by a script.

use std::mem;

use super::{Branch, History, Timeline, UndoStep};
use engine::Snapshot;
use engine::life::Generations;

/// Where edits and runs have taken a copy of a board. The three boards are in the order of their generations.
#[derive(Clone, Debug, PartialEq)]
pub struct AdoptedRun {
    /// What a reset returns to.
    pub start: Snapshot,
    /// The board after the last edit or reset. Without one, the copy was only run.
    pub last_edit: Option<Snapshot>,
    pub board: Snapshot,
}

impl History {
    /// Makes the course one undo step, even if it changes nothing. It replaces the last step if that is of the group.
    pub(crate) fn adopt(&mut self, label: &'static str, group: u64, course: AdoptedRun) {
        if self.groups()[0] == Some(group) {
            self.undo();
        }
        let AdoptedRun { start, last_edit, board } = course;
        let before = self.universe.snapshot();
        let restarts = start != self.origin;
        let mut from = before.generation() + &Generations::from(1);
        let mut tail = Timeline::default();
        if restarts {
            from = Generations::ZERO;
            tail = Timeline::starting_at(start.clone());
        }
        let Self { origin_edition, edition, .. } = *self;
        if restarts || last_edit.as_ref().is_some_and(|edit| *edit != start) {
            self.latest_edition += 1;
            self.edition = self.latest_edition;
        } else if last_edit.is_some() {
            self.edition = origin_edition;
        }
        if restarts {
            self.origin_edition = self.edition;
        }
        if let Some(edit) = last_edit {
            from = from.min(edit.generation().clone());
            tail.add_edit(edit);
        }
        self.timeline.swap_from(&from, &mut tail);
        self.universe.restore(&board);
        self.timeline.pass(board);

        let origin = mem::replace(&mut self.origin, start);
        let branch = Some(Branch { from, tail, origin, origin_edition, edition });
        let selection = self.selection.clone();
        self.undos.push(UndoStep { label, board: before, branch, selection, group: Some(group) });
        self.redos.clear();
        self.open_edit = None;
        self.open_move = false;
        self.thin_if_memory_is_low();
    }
}
