//! Reading a map or a challenge from a file.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;

use super::launch::{solo_game, wait};
use super::pages::Page;
use crate::ui::{EngineSettings, Route, Screen, settings, widgets};
use game::{Mode, challenges};
use platform::task::Task;

/// Reads a map in the background.
pub(super) struct MapReader {
    path: PathBuf,
    reader: Task<Result<game::Setup, String>>,
}

impl MapReader {
    pub(super) fn new(path: PathBuf, mode: Mode, engine_settings: EngineSettings) -> Self {
        let source = path.clone();
        let reader =
            Task::spawn(async move || challenges::from_file(&source, &engine_settings.store(), mode));
        Self { path, reader }
    }

    pub(super) fn status_text(&self) -> String {
        format!("Opening {}…", widgets::title_of(&self.path))
    }

    /// To be called in every frame until it gives the game, or why there is none.
    pub(super) fn poll(&mut self, context: &Context) -> Option<Result<game::Setup, String>> {
        context.request_repaint_after(Duration::from_millis(30));
        let read = self.reader.poll_or(Duration::ZERO, || Some(Err(widgets::title_of(&self.path))))?;
        Some(read.map_err(|cause| format!("Cannot open {cause}")))
    }
}

/// The screen that is shown while a challenge is read from a file.
pub(in crate::ui) struct ChallengeLoader {
    reader: MapReader,
    engine_settings: EngineSettings,
}

impl ChallengeLoader {
    pub(in crate::ui) fn new(path: PathBuf, engine_settings: EngineSettings) -> Self {
        Self { reader: MapReader::new(path, Mode::Challenge, engine_settings), engine_settings }
    }
}

impl Screen for ChallengeLoader {
    fn show(&mut self, context: &Context) -> Option<Route> {
        match self.reader.poll(context) {
            Some(Ok(game)) => {
                settings::update(context, |settings| settings.remember(&self.reader.path));
                Page::Challenges.remember(context);
                Some(solo_game(context, game, self.engine_settings))
            }
            Some(Err(problem)) => Some(Route::Start(Some(problem))),
            None => wait(context, &self.reader.status_text()).then_some(Route::Start(None)),
        }
    }
}
