//! The editor's dialogs that ask for a number or two.

use egui::Context;

use super::{BoardPart, Editor, ExplorerState};
use crate::ui::{form, numbers, settings};
use engine::life::{self, Point};
use explore::edit::{Forecast, MAX_PHASE};

const WIDTH: f32 = 360.0;

/// Each holds its text as typed.
pub(super) enum EditDialog {
    Move([String; 2]),
    Rephase(String, BoardPart),
    PreviewLength(String),
}

impl Editor {
    pub(super) fn show_dialog(&mut self, context: &Context, state: &mut ExplorerState) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let stays_open = match &mut dialog {
            EditDialog::Move(typed) => ask_for_offset(context, typed, state).then(|offset| {
                state.before_action();
                self.move_by(offset, state);
            }),
            EditDialog::Rephase(text, part) => {
                let has_choice = self.paste.is_none();
                ask_for_phase(context, text, part, has_choice).then(|by| self.rephase(*part, by, state))
            }
            EditDialog::PreviewLength(text) => ask_for_length(context, text).then(|generations| {
                settings::update(context, |settings| {
                    settings.preview_generations = generations;
                    settings.paste_preview = true;
                });
            }),
        };
        self.dialog = stays_open.then_some(dialog);
    }
}

fn ask_for_offset(
    context: &Context,
    [right, down]: &mut [String; 2],
    state: &ExplorerState,
) -> form::DialogOutcome<Point> {
    form::dialog(context, ["Move by", "Move"], WIDTH, |ui| {
        form::row(ui, "dx", |ui| form::first_field(ui, right, ui.available_width()));
        form::row(ui, "dy", |ui| form::field(ui, down, ui.available_width()));
        form::note(ui, "In cells, to the right and downwards. A negative number goes the other way.");
        let offset = life::coordinate(right).zip(life::coordinate(down)).map(|(x, y)| Point { x, y });
        match offset {
            Some(offset) if state.rule().lattice().allows_shift(&offset) => Ok(offset),
            Some(_) => Err("Triangles keep their direction only if dx + dy is even.".into()),
            None => Err("A distance is a whole number, such as -30, 1e6 or 2^40.".into()),
        }
    })
}

fn ask_for_phase(
    context: &Context,
    text: &mut String,
    part: &mut BoardPart,
    has_choice: bool,
) -> form::DialogOutcome<i64> {
    form::dialog(context, ["Advance or rewind by", "Apply"], WIDTH, |ui| {
        form::first_field(ui, text, WIDTH);
        form::note(ui, "Generations, such as 30. A negative number rewinds.");
        if has_choice {
            ui.horizontal(|ui| {
                for (choice, name) in
                    [(BoardPart::Held, "The selection"), (BoardPart::Outside, "All but the selection")]
                {
                    if form::choice(ui, "", name, WIDTH / 2.0 - 3.0, *part == choice) {
                        *part = choice;
                    }
                }
            });
        }
        match life::coordinate(text).and_then(|number| i64::try_from(number).ok()) {
            Some(by) if (-MAX_PHASE..=MAX_PHASE).contains(&by) => Ok(by),
            _ if matches!(text.trim(), "" | "-" | "+") => Err(String::new()),
            _ => Err("Type a whole number of generations, up to 2^40.".into()),
        }
    })
}

fn ask_for_length(context: &Context, text: &mut String) -> form::DialogOutcome<u32> {
    let parse = |text: &str| {
        let generations =
            form::whole(text).filter(|generations| (1..=Forecast::MAX_GENERATIONS).contains(generations));
        generations.ok_or_else(|| {
            format!("Type a whole number from 1 to {}.", numbers::exact(&Forecast::MAX_GENERATIONS.into()))
        })
    };
    form::prompt(
        context,
        ["Length of the preview", "Set"],
        text,
        "How many generations ahead a floating paste is run.",
        parse,
    )
}
