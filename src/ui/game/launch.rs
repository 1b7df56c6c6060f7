//! Starts games, resumes recordings, and opens challenge files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{CentralPanel, Context, Frame};

use super::controls::{confirm, seats};
use super::pages::Page;
use crate::ui::dialog::FilePicker;
use crate::ui::{EngineSettings, Route, Screen, form, loading, settings, widgets};
use formats::bitmap;
use game::replay::{Replay, folder};
use game::{Mode, Strength, challenges};
use platform::task::Task;
use session::Local;
use session::game_plan::clean_name;
use session::library::seating;
use session::remote::LobbyRequest;

/// What a page of the menu asks for.
pub(in crate::ui) enum Launch {
    New(Box<game::Setup>, Vec<Option<Strength>>),
    /// A recording, and the names of its players.
    Resume(PathBuf, Vec<String>),
    Watch(PathBuf),
    Share(PathBuf),
    Lobby(LobbyRequest),
    HostOnward(PathBuf),
}

pub(super) fn new_game(
    game: game::Setup,
    bots: Vec<Option<Strength>>,
    engine_settings: EngineSettings,
) -> Route {
    Route::Play(Box::new(Local::start(game, bots, folder::new_recording(), engine_settings)))
}

/// A game for one, under the player's name.
pub(super) fn solo(context: &Context, mut game: game::Setup) -> game::Setup {
    game.players = vec![clean_name(&settings::get(context).player_name)];
    game
}

pub(in crate::ui) fn solo_game(
    context: &Context,
    game: game::Setup,
    engine_settings: EngineSettings,
) -> Route {
    new_game(solo(context, game), vec![None], engine_settings)
}

/// Starts the first challenge. Leaving it leads to the list of challenges.
pub(in crate::ui) fn tutorial(context: &Context, engine_settings: EngineSettings) -> Result<Route, String> {
    let game = challenges::first().setup(&engine_settings.store()).map_err(|error| error.to_string())?;
    Page::Challenges.remember(context);
    Ok(solo_game(context, game, engine_settings))
}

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

/// Whether a file is a recording or a challenge bitmap, and so not for the explorer.
pub(in crate::ui) fn is_game_file(path: &Path) -> bool {
    Replay::is_at(path) || bitmap::is_at(path)
}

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

/// Fills the window with a line about what is awaited. Returns whether the user gives up.
pub(in crate::ui) fn wait(context: &Context, status_text: &str) -> bool {
    let panel = CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
        ui.vertical_centered(|ui| {
            ui.add_space(ui.available_height() * 0.42);
            form::note(ui, status_text);
            ui.add(widgets::Button::new("").text("Cancel", 96.0)).clicked()
        })
    });
    panel.inner.inner || context.input(|input| input.key_pressed(egui::Key::Escape))
}

/// The file that was chosen in a picker, or else dropped on the window while no picker is open.
pub(super) fn chosen_file(picker: &mut FilePicker, context: &Context) -> Option<PathBuf> {
    let dropped = if widgets::is_picking_file(context) { None } else { loading::dropped_file(context) };
    picker.show(context).or(dropped)
}
