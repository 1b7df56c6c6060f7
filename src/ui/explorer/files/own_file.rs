//! What is known of the pattern's own file, and the question before Save would destroy any of it.

use std::path::Path;

use egui::{Context, Key};
use platform::files::Stamp;

use crate::ui::bindings::Chord::{Command, Once};
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{form, numbers};
use engine::life::Generations;
use formats::Document;

/// A file as it was when it was last read or written here.
#[derive(Clone, Default)]
pub(in crate::ui) struct OwnFile {
    /// `None` if this window has neither read nor written it.
    stamp: Option<Stamp>,
    /// The generation of its pattern, unless that is empty.
    generation: Option<Generations>,
    is_partly_understood: bool,
}

/// What would be lost by writing over a file.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Loss {
    /// What another window or program has saved in it.
    Changes,
    /// Whatever is in it, since the board is recovered work.
    Unknown,
    /// The parts that were left out when it was read.
    Unread,
    /// Its pattern, at this generation.
    Generation(Generations),
}

#[derive(Clone, Copy)]
pub(super) enum ReplaceAnswer {
    SaveCopy,
    SaveStart,
    Replace,
    Cancel,
}

impl OwnFile {
    pub(in crate::ui) fn new(document: &Document, stamp: Option<Stamp>) -> Self {
        let universe = &document.universe;
        Self {
            stamp,
            generation: (!universe.pattern().is_empty()).then(|| universe.generation().clone()),
            is_partly_understood: !document.warnings.is_empty() || document.has_unread_text,
        }
    }

    /// What would be lost if a board at this generation were written to the file.
    pub(super) fn loss(&self, path: &Path, generation: &Generations) -> Option<Loss> {
        let present = Stamp::at(path)?;
        match self.stamp {
            None => Some(Loss::Unknown),
            Some(stamp) if stamp != present => Some(Loss::Changes),
            Some(_) if self.is_partly_understood => Some(Loss::Unread),
            Some(_) => self.generation.clone().filter(|own| own != generation).map(Loss::Generation),
        }
    }
}

/// Shows the question. `start` is the generation that the run began at, and `present` the board's.
pub(super) fn ask(
    context: &Context,
    title: &str,
    loss: &Loss,
    start: &Generations,
    present: &Generations,
) -> Option<ReplaceAnswer> {
    let explanation = match loss {
        Loss::Changes => {
            format!("“{title}” has been changed by another window or program since you opened or saved it.")
        }
        Loss::Unknown => format!("The board is recovered work, and “{title}” may have changed since then."),
        Loss::Unread => format!(
            "A part of “{title}” was left out when it was opened. Replacing the file loses that part."
        ),
        Loss::Generation(own) => format!(
            "“{title}” holds generation {}, and the board is at generation {}. Replacing the file loses its pattern.",
            numbers::short(own.count()),
            numbers::short(present.count())
        ),
    };
    let offers_start = *loss == Loss::Generation(start.clone());
    let (replace, save_start) = (Command(Key::D), Once(Key::Home));
    let mut answer = None;
    let open = widgets::modal(context, "Replace the file?", |ui| {
        widgets::set_width(ui, 460.0);
        ui.label(explanation);
        let mut answers = vec![("Save a copy", Emphasis::Primary, ReplaceAnswer::SaveCopy)];
        let mut keys = format!("Enter saves the board under another name, and {replace} replaces the file.");
        if offers_start {
            answers.push(("Save the start", Emphasis::Normal, ReplaceAnswer::SaveStart));
            keys += " Home saves the pattern that the run began with, and your changes to it.";
        }
        answers.extend([
            ("Cancel", Emphasis::Normal, ReplaceAnswer::Cancel),
            ("Replace", Emphasis::Normal, ReplaceAnswer::Replace),
        ]);
        form::note(ui, &keys);
        answer = widgets::choices(ui, &answers);
        if replace.is_pressed(context) {
            answer = Some(ReplaceAnswer::Replace);
        } else if offers_start && save_start.is_pressed(context) {
            answer = Some(ReplaceAnswer::SaveStart);
        }
    });
    answer.or((!open).then_some(ReplaceAnswer::Cancel))
}
