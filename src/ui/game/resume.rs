//! Resuming a recorded game.

use std::path::PathBuf;

use egui::Context;

use super::controls::{confirm, seats};
use crate::ui::{EngineSettings, Route, form};
use game::Strength;
use game::replay::folder;
use session::Local;
use session::library::seating;

/// Resumes a recorded game, and first asks which seats are bots if that is not known.
pub(in crate::ui) struct ResumeDialog {
    path: PathBuf,
    /// The turn to go on from in a new recording. Without one, the old recording goes on from its end.
    turn: Option<u64>,
    names: Vec<String>,
    bots: Vec<Option<Strength>>,
    must_ask: bool,
}

impl ResumeDialog {
    pub(in crate::ui) fn new(path: PathBuf, turn: Option<u64>, names: Vec<String>) -> Self {
        let known = if names.len() > 1 { seating::recall(&path, names.len()) } else { None };
        let must_ask = names.len() > 1 && (known.is_none() || turn.is_some());
        Self { bots: known.unwrap_or_else(|| seating::guess(names.len())), path, turn, names, must_ask }
    }

    /// Asks about the seats if need be. Returns the game once they are settled.
    pub(in crate::ui) fn show(
        dialog: &mut Option<Self>,
        context: &Context,
        engine_settings: EngineSettings,
    ) -> Option<Route> {
        let this = dialog.as_mut()?;
        if this.must_ask {
            let title = this.turn.map_or("Resume".into(), |turn| format!("Take over at turn {turn}"));
            let confirmed = confirm(context, [&title, "Play", "Cancel"], 360.0, |ui| {
                form::note(ui, "Who plays each seat from here on?");
                seats::assign(ui, &this.names, &mut this.bots);
                if this.turn.is_some() {
                    form::note(ui, "This recording stays as it is.");
                }
            })?;
            if !confirmed {
                *dialog = None;
                return None;
            }
        }
        let Self { path, turn, bots, .. } = dialog.take()?;
        let record_to = if turn.is_some() { folder::new_recording() } else { path.clone() };
        Some(Route::Play(Box::new(Local::resume(path, turn, bots, record_to, engine_settings))))
    }
}
