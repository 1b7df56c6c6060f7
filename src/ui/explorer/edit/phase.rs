//! Advancing or rewinding the selection, or all but the selection, in the background.

use std::time::Duration;

use egui::Context;
use platform::task::Task;

use super::paste::PasteInput;
use super::{BoardPart, Editor, ExplorerState};
use crate::ui::numbers;
use engine::{Control, Error};
use explore::edit::{MAX_PHASE, Rephased, Rephasing};

/// A key waits this long for its result, so that the next key starts from it.
const KEY_TIMEOUT: Duration = Duration::from_millis(60);
pub(super) const NO_PAST: &str = "That cannot be rewound any further. Only still lifes, oscillators, spaceships and guns can go back past their start.";

/// Changes of phase in a row, which all start from the same board.
pub(super) struct PhaseChange {
    rephasing: Rephasing,
    wanted: i64,
    /// The phase that the board was last given, and its cells and selection then.
    applied: i64,
    result: Rephased,
    task: Task<(i64, Result<Option<Rephased>, Error>)>,
}

impl PhaseChange {
    pub(super) fn is_running(&self) -> bool {
        self.wanted != self.applied
    }

    /// Whether nothing else has changed the board or the selection.
    fn is_current(&self, state: &ExplorerState) -> bool {
        let (board, first) = (&state.status.snapshot, &self.rephasing.board);
        let is_same_board = board.generation() == first.generation()
            && board.rule() == first.rule()
            && *board.pattern() == self.result.cells;
        state.selection.as_ref() == Some(&self.result.selection) && (is_same_board || !state.status.caught_up)
    }

    /// Returns whether it goes on.
    fn update(&mut self, state: &mut ExplorerState, timeout: Duration) -> bool {
        let (rephasing, phase) = (self.rephasing.clone(), self.wanted);
        self.task.start_if_idle(async move || (phase, rephasing.by(phase, &Control::default()).await));
        let Some((phase, outcome)) = self.task.poll(timeout) else {
            state.notices.info("Changing the phase. Esc cancels");
            return true;
        };
        let result = match outcome {
            Ok(Some(result)) if self.is_current(state) => result,
            Ok(Some(_)) => return false,
            failure => {
                state.notices.error(failure.map_or_else(|error| error.to_string(), |_| NO_PAST.into()));
                self.wanted = self.applied;
                return true;
            }
        };
        let (before, after) = (self.result.cells.clone(), result.cells.clone());
        state.runner.edit("change of phase", move |universe| {
            if *universe.pattern() == before { universe.set_pattern(after) } else { Ok(()) }
        });
        state.selection = Some(result.selection.clone());
        let part = if self.rephasing.is_inside { "The selection is" } else { "All but the selection is" };
        state.notices.info(format!("{part} {}", description(phase)));
        self.applied = phase;
        self.result = result;
        true
    }
}

/// Such as "3 generations ahead".
pub(super) fn description(phase: i64) -> String {
    let count = numbers::exact(&phase.unsigned_abs().into());
    let noun = if phase.abs() == 1 { "generation" } else { "generations" };
    format!("{count} {noun} {}", if phase < 0 { "behind" } else { "ahead" })
}

impl Editor {
    pub(super) fn rephase(&mut self, part: BoardPart, by: i64, state: &mut ExplorerState) {
        if part == BoardPart::Held && self.paste.is_some() {
            return self.handle_paste(PasteInput::Rephase(by));
        }
        let Some(selection) = state.selection.clone() else { return };
        state.runner.pause();
        state.before_action();
        let is_inside = part == BoardPart::Held;
        self.work
            .phase
            .take_if(|change| change.rephasing.is_inside != is_inside || !change.is_current(state));
        let change = self.work.phase.get_or_insert_with(|| {
            let status = &state.status;
            let is_unedited = status.span.edits.iter().all(|edit| edit >= status.snapshot.generation());
            let past = (is_unedited && *status.origin.generation() == status.span.start)
                .then(|| status.origin.clone());
            let result = Rephased { cells: status.snapshot.pattern().clone(), selection: selection.clone() };
            let rephasing = Rephasing { board: state.universe(), selection, is_inside, past };
            PhaseChange { rephasing, wanted: 0, applied: 0, result, task: Task::default() }
        });
        change.wanted = change.wanted.saturating_add(by).clamp(-MAX_PHASE, MAX_PHASE);
        self.work.phase.take_if(|change| change.is_running() && !change.update(state, KEY_TIMEOUT));
    }

    pub(super) fn update_phase(&mut self, context: &Context, state: &mut ExplorerState) {
        self.work.phase.take_if(|change| change.is_running() && !change.update(state, Duration::ZERO));
        if self.work.phase.as_ref().is_some_and(PhaseChange::is_running) {
            context.request_repaint_after(Duration::from_millis(30));
        }
    }
}
