//! The game's screens: the menus that lead into it, the game itself, and the viewer of recordings.

mod field;
mod launch;
mod library;
mod lobby;
mod play;
mod setup;
mod viewer;

pub(super) use launch::{OpeningMap, is_game_file, tutorial};
pub(super) use lobby::Room;
pub(super) use play::Play;
#[cfg(fuzzing)]
pub(crate) use setup::fuzz::TARGETS as FUZZ_TARGETS;
pub(super) use setup::{Menu, Page};
pub(super) use viewer::Viewer;
