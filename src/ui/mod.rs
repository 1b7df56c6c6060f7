//! The window.
//!
//! `shell` opens it and shows one [`Screen`] at a time. Screens are plain egui code, built from the
//! board view, the widgets and a table of key bindings; only `shell` knows of macroquad.

mod bindings;
mod board;
mod clipboard;
mod dialog;
mod explorer;
mod exporting;
mod form;
mod game;
mod help;
mod latest;
mod loading;
mod opening;
mod recovery;
mod router;
mod rule_form;
mod screen;
mod settings;
mod shell;
mod sound;
mod start;
mod theme;
mod widgets;
mod window_requests;

use std::path::PathBuf;

use explore::numbers;
use explorer::Explorer;
use formats::Document;
#[cfg(fuzzing)]
pub(crate) use game::FUZZ_TARGETS;
use opening::Opening;
use platform::files::Stamp;
use screen::{Route, Screen};
use session::EngineSettings;

/// A pattern that the command line named.
pub(crate) struct NamedPattern {
    pub(crate) document: Document,
    pub(crate) title: String,
    /// The file that it came from, if any.
    pub(crate) path: Option<PathBuf>,
}

/// Whether a file is a recording or a challenge.
pub(crate) fn is_game_file(path: &std::path::Path) -> bool {
    game::is_game_file(path)
}

/// Opens the window on a file of any kind, and returns when it is closed.
pub(crate) fn open_file(path: PathBuf, engine_settings: EngineSettings) -> Result<(), String> {
    shell::run(engine_settings, move || router::open(Route::File(path), engine_settings))
}

/// Opens the window on the lobby of a net game, and returns when it is closed.
pub(crate) fn open_lobby(
    way: session::remote::LobbyRequest,
    name: &str,
    record: Option<PathBuf>,
    engine_settings: EngineSettings,
) -> Result<(), String> {
    let name = name.to_owned();
    let lobby = move || game::LobbyScreen::new(way, engine_settings).named(name).recorded(record);
    shell::run(engine_settings, move || Box::new(lobby()))
}

/// Opens the window on a pattern, or on the start screen, and returns when it is closed.
pub(crate) fn open(pattern: Option<NamedPattern>, engine_settings: EngineSettings) -> Result<(), String> {
    shell::run(engine_settings, move || match pattern {
        Some(NamedPattern { document, title, path }) => {
            let stamp = path.as_deref().and_then(Stamp::at);
            let opening = Opening { path, stamp, ..Opening::new(document, title) };
            Box::new(Explorer::new(
                opening,
                engine_settings,
                recovery::RecoveryOffer::find(recovery::folder()),
            ))
        }
        None => router::open(Route::Start(None), engine_settings),
    })
}
