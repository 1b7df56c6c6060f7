//! The game's screens: the menus that lead into it, the game itself, and the viewer of recordings.

mod controls;
mod field;
mod launch;
mod library;
mod lobby;
mod map_loader;
mod pages;
mod play;
mod resume;
mod setup;
mod viewer;

pub(super) use launch::{is_game_file, solo_game, tutorial, wait};
pub(super) use lobby::{JoinForm, LobbyScreen};
pub(super) use map_loader::ChallengeLoader;
pub(super) use pages::Page;
pub(super) use play::Play;
pub(super) use resume::ResumeDialog;
#[cfg(fuzzing)]
pub(crate) use setup::fuzz::TARGETS as FUZZ_TARGETS;
pub(super) use setup::{Menu, record_solution};
pub(super) use viewer::Viewer;
