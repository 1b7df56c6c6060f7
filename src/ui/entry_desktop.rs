//! The ways in which the command line opens the window.

use std::path::PathBuf;

use super::explorer::Explorer;
use super::{EngineSettings, Opening, Route, game, recovery, router, shell};
use formats::Document;
use platform::files::Stamp;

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
    request: session::remote::LobbyRequest,
    name: &str,
    record: Option<PathBuf>,
    engine_settings: EngineSettings,
) -> Result<(), String> {
    let name = name.to_owned();
    let lobby = move || game::LobbyScreen::new(request, engine_settings).named(name).recorded(record);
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

/// Opens the window on what a link holds, and returns when it is closed.
pub(crate) fn open_link(link: String, engine_settings: EngineSettings) -> Result<(), String> {
    shell::run(engine_settings, move || router::open(Route::Text(Some(link)), engine_settings))
}
