//! The dialogs in which a script asks its questions.

use egui::{Context, Label, ScrollArea, Ui};

use super::output::shortened;
use crate::ui::dialog::FilePicker;
use crate::ui::form::{self, DialogOutcome};
use crate::ui::widgets::{self, Emphasis};
use script::Question;

const WIDTH: f32 = 440.0;
/// The most characters of a message that are shown.
const MAX_TEXT: usize = 20_000;

pub(super) enum Reply {
    /// `None` is a cancelled dialog that the script is to hear of.
    Answer(Option<String>),
    StopScript,
}

pub(super) struct QuestionDialog {
    question: Question,
    typed: String,
    picker: FilePicker,
}

impl QuestionDialog {
    pub(super) fn new(question: Question) -> Self {
        let mut dialog = Self { question, typed: String::new(), picker: FilePicker::new() };
        match &dialog.question {
            Question::Text { initial, .. } => dialog.typed.clone_from(initial),
            Question::File(file) => dialog.picker.ask(file),
            _ => {}
        }
        dialog
    }

    /// `script` is the script's name. Returns the reply once there is one.
    pub(super) fn show(&mut self, context: &Context, script: &str) -> Option<Reply> {
        let heading = |title: &str| shortened(if title.trim().is_empty() { script } else { title }, 60);
        match &self.question {
            Question::Note { text, is_warning, can_cancel } => {
                let title = if *is_warning { format!("Warning from {script}") } else { script.into() };
                let labels = if *can_cancel { &["OK", "Stop the script"][..] } else { &["OK"] };
                Some(match buttons(context, &heading(&title), text, labels)? {
                    Some(0) => Reply::Answer(Some(String::new())),
                    _ => Reply::StopScript,
                })
            }
            Question::Choice { title, text, labels } => {
                let texts: Vec<&str> = labels.iter().map(String::as_str).collect();
                let pressed = buttons(context, &heading(title), text, &texts)?;
                Some(Reply::Answer(pressed.map(|index| labels[index].clone())))
            }
            Question::Text { title, prompt, .. } => field(context, &heading(title), prompt, &mut self.typed),
            Question::Line { prompt } => field(context, &heading(""), prompt, &mut self.typed),
            Question::File(_) => match self.picker.show(context) {
                None if self.picker.is_open() => None,
                picked => Some(Reply::Answer(picked.map(|path| path.to_string_lossy().into()))),
            },
        }
    }
}

fn message(ui: &mut Ui, text: &str) {
    let height = (ui.ctx().screen_rect().height() - 240.0).max(80.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.add(Label::new(shortened(text.trim_end(), MAX_TEXT)).selectable(true));
    });
}

/// Returns the index of the button that was pressed, or an inner `None` if the dialog was closed.
fn buttons(context: &Context, title: &str, text: &str, labels: &[&str]) -> Option<Option<usize>> {
    let emphasis = |index| if index == 0 { Emphasis::Primary } else { Emphasis::Normal };
    let choices: Vec<_> =
        labels.iter().enumerate().map(|(index, &label)| (label, emphasis(index), index)).collect();
    let mut pressed = None;
    let is_open = widgets::modal(context, title, |ui| {
        widgets::set_width(ui, WIDTH);
        message(ui, text);
        pressed = widgets::choices(ui, &choices);
    });
    (pressed.is_some() || !is_open).then_some(pressed)
}

fn field(context: &Context, title: &str, prompt: &str, typed: &mut String) -> Option<Reply> {
    let outcome = form::dialog(context, [title, "OK"], WIDTH, |ui| {
        message(ui, prompt);
        ui.add_space(4.0);
        form::first_field_of(ui, typed, WIDTH, usize::MAX);
        Ok(typed.clone())
    });
    match outcome {
        DialogOutcome::Open => None,
        DialogOutcome::Accepted(text) => Some(Reply::Answer(Some(text))),
        DialogOutcome::Cancelled => Some(Reply::StopScript),
    }
}
