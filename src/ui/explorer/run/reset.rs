//! The question before a reset would drop edits that were made during the run.

use egui::{Context, Key};

use super::{ExplorerState, form};
use crate::ui::bindings::Chord::{Command, Once};
use crate::ui::numbers;
use crate::ui::widgets::{self, Emphasis};
use explore::Target;

#[derive(Clone, Copy)]
enum ResetAnswer {
    Carry,
    Rewind,
    Drop,
    Cancel,
}

/// Returns whether it stays open.
pub(super) fn ask(context: &Context, state: &mut ExplorerState) -> bool {
    let when = match &state.status.span.edits[..] {
        [only] => format!("at generation {}", numbers::short(only.count())),
        _ => "during the run".into(),
    };
    let (rewind, drop) = (Once(Key::Home), Command(Key::D));
    let mut answer = None;
    let is_open = widgets::modal(context, "Keep your edits?", |ui| {
        ui.set_width(470.0);
        ui.label(format!("You edited the board {when}."));
        form::note(
            ui,
            "Enter moves the edits to the start. Oscillators and ships are rewound, so that they keep their timing.",
        );
        form::note(
            ui,
            &format!("{rewind} only rewinds, and the run meets the edits again. {drop} drops them."),
        );
        let answers = [
            ("Move to the start", Emphasis::Primary, ResetAnswer::Carry),
            ("Only rewind", Emphasis::Normal, ResetAnswer::Rewind),
            ("Cancel", Emphasis::Normal, ResetAnswer::Cancel),
            ("Drop them", Emphasis::Normal, ResetAnswer::Drop),
        ];
        answer = widgets::choices(ui, &answers);
        if rewind.is_pressed(context) {
            answer = Some(ResetAnswer::Rewind);
        } else if drop.is_pressed(context) {
            answer = Some(ResetAnswer::Drop);
        }
    });
    match answer {
        Some(ResetAnswer::Carry) => state.runner.reset_with_edits(),
        Some(ResetAnswer::Rewind) => state.runner.go_to(Target::At(state.status.span.start.clone())),
        Some(ResetAnswer::Drop) => state.runner.reset(),
        Some(ResetAnswer::Cancel) | None => {}
    }
    is_open && answer.is_none()
}
