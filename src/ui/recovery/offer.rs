//! The box that offers what a crash left behind.

use std::path::PathBuf;

use egui::{Context, RichText};

use super::RecoverySlot;
use crate::ui::loading::Loader;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{EngineSettings, Opening, theme};

#[derive(Clone, Copy)]
enum RecoveryAnswer {
    Recover,
    Later,
    Discard,
}

/// The default offers nothing.
#[derive(Default)]
pub(in crate::ui) struct RecoveryOffer {
    folder: PathBuf,
    slot: Option<RecoverySlot>,
    loader: Loader,
    problem: Option<String>,
}

impl RecoveryOffer {
    /// Looks for abandoned work.
    pub(in crate::ui) fn find(folder: Option<PathBuf>) -> Self {
        let Some(folder) = folder else { return Self::default() };
        Self { slot: RecoverySlot::abandoned(&folder), folder, ..Self::default() }
    }

    #[cfg(test)]
    pub(in crate::ui) fn has_work(&self) -> bool {
        self.slot.is_some()
    }

    /// To be called in every frame. Returns the work if the user wants it.
    pub(in crate::ui) fn show(
        &mut self,
        context: &Context,
        engine_settings: EngineSettings,
    ) -> Option<Opening> {
        match self.loader.show(context) {
            Some(Ok(opening)) => {
                let slot = self.slot.take()?;
                let (title, path) = (slot.note.title.clone(), slot.note.path.clone());
                return Some(Opening {
                    title,
                    path,
                    stamp: None,
                    recovered: Some(slot),
                    offers_recovery: true,
                    is_unsaved: true,
                    ..opening
                });
            }
            Some(Err(problem)) => self.problem = Some(problem),
            None => {}
        }
        if self.loader.is_busy() {
            return None;
        }
        let slot = self.slot.as_ref()?;
        let mut answer = None;
        let open = widgets::modal(context, "Recover unsaved work?", |ui| {
            widgets::set_width(ui, 380.0);
            let age = super::written(&slot.pattern).and_then(|time| time.elapsed().ok()).unwrap_or_default();
            let (title, when) = (&slot.note.title, session::wording::ago(age));
            ui.label(format!("Hashland was closed before “{title}” was saved. It kept a copy {when}."));
            if let Some(problem) = &self.problem {
                ui.label(RichText::new(problem).color(theme::palette(context).error));
            }
            let answers = [
                ("Recover", Emphasis::Primary, RecoveryAnswer::Recover),
                ("Later", Emphasis::Normal, RecoveryAnswer::Later),
                ("Discard", Emphasis::Normal, RecoveryAnswer::Discard),
            ];
            answer = widgets::choices(ui, &answers);
        });
        match answer.or((!open).then_some(RecoveryAnswer::Later))? {
            RecoveryAnswer::Recover => self.loader.load(slot.pattern.clone(), engine_settings),
            RecoveryAnswer::Later => self.slot = None,
            RecoveryAnswer::Discard => {
                // The next is claimed first, or a slot that cannot be removed would come straight back.
                let next = RecoverySlot::abandoned(&self.folder);
                if let Some(slot) = std::mem::replace(&mut self.slot, next) {
                    slot.discard();
                }
                self.problem = None;
            }
        }
        None
    }
}
