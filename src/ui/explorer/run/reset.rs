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
        widgets::set_width(ui, 520.0);
        ui.label(format!("You edited the board {when}."));
        let effects = [
            "Move to the start (Enter): oscillators and ships are rewound, and keep their timing.".into(),
            format!("Only rewind ({rewind}): the edits happen again when the run gets there."),
            format!("Drop them ({drop}): the run starts again without them."),
        ];
        effects.iter().for_each(|effect| form::note(ui, effect));
        let answers = [
            ("Move to the start", Emphasis::Primary, ResetAnswer::Carry),
            ("Only rewind", Emphasis::Normal, ResetAnswer::Rewind),
            ("Drop them", Emphasis::Normal, ResetAnswer::Drop),
            ("Cancel", Emphasis::Normal, ResetAnswer::Cancel),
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
