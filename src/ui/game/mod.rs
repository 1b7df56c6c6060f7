//! The game's screens: the menus that lead into it, the game itself, and the viewer of recordings.

mod controls;
mod field;
mod launch;
mod library;
mod lobby;
mod pages;
mod play;
mod setup;
mod viewer;

pub(super) use launch::{ChallengeLoader, ResumeDialog, is_game_file, solo_game, tutorial};
pub(super) use lobby::LobbyScreen;
pub(super) use pages::Page;
pub(super) use play::Play;
pub(super) use setup::Menu;
#[cfg(fuzzing)]
pub(crate) use setup::fuzz::TARGETS as FUZZ_TARGETS;
pub(super) use viewer::Viewer;
