//! The game's screens: the menus that lead into it, the game itself, and the viewer of recordings.

mod field;
mod launch;
mod library;
mod lobby;
mod play;
mod setup;
mod viewer;

use super::{EngineSettings, Screen, start};
pub(super) use launch::{is_game_file, open_file, tutorial};
pub(super) use lobby::open as open_lobby;
#[cfg(fuzzing)]
pub(crate) use setup::fuzz::TARGETS as FUZZ_TARGETS;
pub(super) use setup::{Menu, Page};

/// The screen that a game or a recording goes back to.
fn home(setup: EngineSettings) -> Box<dyn Screen> {
    Box::new(Menu::new(None, setup))
}

fn start_screen(setup: EngineSettings, problem: Option<String>) -> Box<dyn Screen> {
    Box::new(start::Start::new(setup).with_problem(problem))
}
