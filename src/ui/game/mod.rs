//! The game's screens: the menus that lead into it, the game itself, and the viewer of recordings.

mod field;
mod launch;
mod library;
mod lobby;
mod names;
mod play;
mod session;
mod setup;
mod viewer;

use std::path::PathBuf;
use std::time::SystemTime;

use super::{Screen, Setup, settings, start};
use crate::replay;
pub(super) use launch::{is_game_file, open_file, tutorial};
pub(super) use lobby::open as open_lobby;
#[cfg(any(test, fuzzing))]
pub(crate) use setup::fuzz::TARGETS as FUZZ_TARGETS;
pub(super) use setup::{Menu, Page};

/// The screen that a game or a recording goes back to.
fn home(setup: Setup) -> Box<dyn Screen> {
    Box::new(Menu::new(None, setup))
}

fn start_screen(setup: Setup, problem: Option<String>) -> Box<dyn Screen> {
    Box::new(start::Start::new(setup).with_problem(problem))
}

/// Where games are recorded.
fn replay_folder() -> PathBuf {
    settings::data_folder().unwrap_or_else(|| std::env::temp_dir().join("hashland")).join("games")
}

/// A name for one more recording. If its folder cannot be made, writing the file will say why.
fn new_replay_path() -> PathBuf {
    let folder = replay_folder();
    let _ = std::fs::create_dir_all(&folder);
    let now = humantime::format_rfc3339_millis(SystemTime::now()).to_string().replace([':', '.'], "-");
    folder.join(now).with_extension(replay::EXTENSION)
}
