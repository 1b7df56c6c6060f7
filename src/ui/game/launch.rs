//! The ways into a game or a recording.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::ui::Route;
use egui::{CentralPanel, Context, Frame};

use super::library::seating;
use super::setup::{Page, clean_name, seats};
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{EngineSettings, Screen, form, settings};
use formats::bitmap;
use game::replay::Replay;
use game::{Mode, Strength, challenges};
use platform::task::Task;
use session::Local;

/// What a page of the menu asks for.
pub(in crate::ui) enum Launch {
    New(Box<game::Setup>, Vec<Option<Strength>>),
    /// With the names of its players.
    Resume(PathBuf, Vec<String>),
    Watch(PathBuf),
    Lobby(super::lobby::LobbyRequest),
    HostOnward(PathBuf),
}

pub(super) fn new_game(game: game::Setup, bots: Vec<Option<Strength>>, setup: EngineSettings) -> Route {
    Route::Play(Box::new(Local::start(game, bots, game::replay::folder::new_recording(), setup)))
}

/// A game for one, under the player's name.
pub(super) fn solo(context: &Context, mut game: game::Setup) -> game::Setup {
    game.players = vec![clean_name(&settings::get(context).player_name)];
    game
}

/// The first challenge. The list of the others comes after it.
pub(in crate::ui) fn tutorial(context: &Context, setup: EngineSettings) -> Result<Route, String> {
    let game = challenges::ALL[0].setup(&setup.store()).map_err(|error| error.to_string())?;
    Page::Challenges.remember(context);
    Ok(new_game(solo(context, game), vec![None], setup))
}

/// A recording that is to be played on, once it is known who sits where.
pub(super) struct Sequel {
    path: PathBuf,
    /// The turn to go on from in a new recording. Without one, the old recording goes on from its end.
    turn: Option<u64>,
    names: Vec<String>,
    bots: Vec<Option<Strength>>,
    asks: bool,
}

impl Sequel {
    pub(super) fn new(path: PathBuf, turn: Option<u64>, names: Vec<String>) -> Self {
        let known = seating::recall(&path, names.len()).filter(|_| names.len() > 1);
        let asks = names.len() > 1 && (known.is_none() || turn.is_some());
        Self { bots: known.unwrap_or_else(|| seating::guess(names.len())), path, turn, names, asks }
    }

    /// Asks about the seats if need be. Returns the game once they are settled.
    pub(super) fn show(sequel: &mut Option<Self>, context: &Context, setup: EngineSettings) -> Option<Route> {
        let this = sequel.as_mut()?;
        if this.asks {
            let mut answer = None;
            let title = this.turn.map_or("Resume".into(), |turn| format!("Take over at turn {turn}"));
            let open = widgets::modal(context, &title, |ui| {
                ui.set_width(360.0);
                form::note(ui, "Who plays each seat from here on?");
                seats::assign(ui, &this.names, &mut this.bots);
                if this.turn.is_some() {
                    form::note(ui, "This recording stays as it is.");
                }
                answer = widgets::choices(
                    ui,
                    &[("Play", Emphasis::Primary, true), ("Cancel", Emphasis::Normal, false)],
                );
            });
            if answer != Some(true) {
                sequel.take_if(|_| !open || answer.is_some());
                return None;
            }
        }
        let Self { path, turn, bots, .. } = sequel.take()?;
        let record_to = if turn.is_some() { game::replay::folder::new_recording() } else { path.clone() };
        Some(Route::Play(Box::new(Local::resume(path, turn, bots, record_to, setup))))
    }
}

/// Whether a file is a recording or a challenge bitmap, and so not for the explorer.
pub(in crate::ui) fn is_game_file(path: &Path) -> bool {
    Replay::is_at(path) || bitmap::is_at(path)
}

/// Reads a map off the window's thread.
pub(super) struct MapReader {
    path: PathBuf,
    reader: Task<Result<game::Setup, String>>,
}

impl MapReader {
    pub(super) fn new(path: PathBuf, mode: Mode, setup: EngineSettings) -> Self {
        let source = path.clone();
        let reader = Task::spawn(async move || challenges::from_file(&source, &setup.store(), mode));
        Self { path, reader }
    }

    pub(super) fn news(&self) -> String {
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
pub(in crate::ui) struct OpeningMap {
    reader: MapReader,
    setup: EngineSettings,
}

impl OpeningMap {
    pub(in crate::ui) fn new(path: PathBuf, setup: EngineSettings) -> Self {
        Self { reader: MapReader::new(path, Mode::Challenge, setup), setup }
    }
}

impl Screen for OpeningMap {
    fn show(&mut self, context: &Context) -> Option<Route> {
        match self.reader.poll(context) {
            Some(Ok(game)) => {
                settings::update(context, |settings| settings.remember(&self.reader.path));
                Page::Challenges.remember(context);
                Some(new_game(solo(context, game), vec![None], self.setup))
            }
            Some(Err(problem)) => Some(Route::Start(Some(problem))),
            None => wait(context, &self.reader.news()).then_some(Route::Start(None)),
        }
    }
}

/// Fills the window with a line about what is awaited. Returns whether the user gives up.
pub(super) fn wait(context: &Context, news: &str) -> bool {
    CentralPanel::default().frame(Frame::NONE).show(context, |ui| {
        ui.centered_and_justified(|ui| form::note(ui, &format!("{news}  (Esc cancels)")));
    });
    context.input(|input| input.key_pressed(egui::Key::Escape))
}
