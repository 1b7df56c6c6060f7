//! The window.
//!
//! `shell` opens it and shows one [`Screen`] at a time. Screens are plain egui code, built from the
//! board view, the widgets and a table of key bindings; only `shell` knows of macroquad.

mod bindings;
mod board;
mod dialog;
mod explorer;
mod exporting;
mod form;
mod game;
mod help;
mod loading;
mod recovery;
mod rule_form;
mod settings;
mod shell;
mod start;
mod theme;
mod widgets;

use std::path::PathBuf;

use explore::numbers;
use explorer::{Explorer, Opening, Stamp};
use formats::Document;
#[cfg(fuzzing)]
pub(crate) use game::FUZZ_TARGETS;
use session::EngineSettings;

/// Something that fills the window, such as the explorer.
trait Screen {
    /// Handles one frame's input and draws. Returns the screen to show from now on, if another.
    ///
    /// With no input the window sleeps, so a screen that waits for anything else must keep asking
    /// for a repaint, and from this thread: a request from another does not wake the window.
    fn show(&mut self, context: &egui::Context) -> Option<Box<dyn Screen>>;

    /// What the window's title bar says before the program's name.
    fn title(&self) -> Option<&str> {
        None
    }

    /// The user asked to close the window. A screen with something to lose asks first.
    fn close(&mut self, context: &egui::Context) {
        shell::quit(context);
    }
}

/// A pattern that the command line named.
pub(crate) struct Named {
    pub(crate) document: Document,
    pub(crate) title: String,
    /// The file that it came from, if any.
    pub(crate) path: Option<PathBuf>,
}

/// Whether a file is a recording or a challenge, which [`open_game`] takes.
pub(crate) fn is_game_file(path: &std::path::Path) -> bool {
    game::is_game_file(path)
}

/// Opens the window on a recording or a challenge, and returns when it is closed.
pub(crate) fn open_game(path: PathBuf, setup: EngineSettings) -> Result<(), String> {
    shell::run(move || game::open_file(path, setup))
}

/// Opens the window on the lobby of a net game, and returns when it is closed.
pub(crate) fn open_lobby(
    way: session::remote::Way,
    name: &str,
    record: Option<PathBuf>,
    setup: EngineSettings,
) -> Result<(), String> {
    let name = name.to_owned();
    shell::run(move || game::open_lobby(way, name, record, setup))
}

/// Opens the window on a pattern, or on the start screen, and returns when it is closed.
pub(crate) fn open(pattern: Option<Named>, setup: EngineSettings) -> Result<(), String> {
    shell::run(move || match pattern {
        Some(Named { document, title, path }) => {
            let stamp = path.as_deref().and_then(Stamp::at);
            let opening = Opening { path, stamp, ..Opening::new(document, title) };
            Box::new(Explorer::new(opening, setup, recovery::Offer::find(recovery::folder())))
        }
        None => Box::new(start::Start::new(setup)),
    })
}
