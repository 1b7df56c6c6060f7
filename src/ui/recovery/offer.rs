//! The box that offers what a crash left behind.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, RichText};

use super::Slot;
use crate::ui::Opening;
use crate::ui::loading::Loader;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{EngineSettings, theme};

#[derive(Clone, Copy)]
enum Answer {
    Recover,
    Later,
    Discard,
}

/// The default offers nothing.
#[derive(Default)]
pub(in crate::ui) struct Offer {
    folder: PathBuf,
    slot: Option<Slot>,
    loader: Loader,
    problem: Option<String>,
}

impl Offer {
    /// Looks for abandoned work.
    pub(in crate::ui) fn find(folder: Option<PathBuf>) -> Self {
        folder.map_or_else(Self::default, |folder| Self {
            slot: Slot::abandoned(&folder),
            folder,
            ..Self::default()
        })
    }

    /// To be called in every frame. Returns the work if the user wants it.
    pub(in crate::ui) fn show(&mut self, context: &Context, setup: EngineSettings) -> Option<Opening> {
        match self.loader.show(context) {
            Some(Ok(opening)) => {
                let slot = self.slot.take()?;
                let (title, path) = (slot.note.title.clone(), slot.note.path.clone());
                return Some(Opening { title, path, stamp: None, recovered: Some(slot), ..opening });
            }
            Some(Err(problem)) => self.problem = Some(problem),
            None => {}
        }
        let slot = self.slot.as_ref().filter(|_| !self.loader.is_busy())?;
        let mut answer = None;
        let open = widgets::modal(context, "Recover unsaved work?", |ui| {
            ui.set_width(380.0);
            let age = super::written(&slot.pattern).and_then(|time| time.elapsed().ok()).unwrap_or_default();
            ui.label(format!(
                "Hashland ended before “{}” was saved. It kept a copy {}.",
                slot.note.title,
                ago(age)
            ));
            if let Some(problem) = &self.problem {
                ui.label(RichText::new(problem).color(theme::palette(context).error));
            }
            let answers = [
                ("Recover", Emphasis::Primary, Answer::Recover),
                ("Later", Emphasis::Normal, Answer::Later),
                ("Discard", Emphasis::Normal, Answer::Discard),
            ];
            answer = widgets::choices(ui, &answers);
        });
        match answer.or((!open).then_some(Answer::Later))? {
            Answer::Recover => self.loader.load(slot.pattern.clone(), setup),
            Answer::Later => self.slot = None,
            Answer::Discard => {
                // The next is claimed first, or a slot that cannot be removed would come straight back.
                let next = Slot::abandoned(&self.folder);
                std::mem::replace(&mut self.slot, next).into_iter().for_each(Slot::discard);
                self.problem = None;
            }
        }
        None
    }
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        ..2 => "a moment ago".into(),
        minutes @ ..120 => format!("{minutes} minutes ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
