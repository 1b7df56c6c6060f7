//! Starting a game.

use std::path::{Path, PathBuf};

use egui::{CentralPanel, Context, Frame};

use super::pages::Page;
use crate::ui::{EngineSettings, Route, form, settings, widgets};
use formats::bitmap;
use game::replay::{Replay, folder};
use game::{Strength, challenges};
use session::Local;
use session::game_plan::clean_name;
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

/// Whether a file is a recording or a challenge bitmap, and so not for the explorer.
pub(in crate::ui) fn is_game_file(path: &Path) -> bool {
    Replay::is_at(path) || bitmap::is_at(path)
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
