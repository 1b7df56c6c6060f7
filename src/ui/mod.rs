//! The window.
//!
//! `shell` opens it and shows one [`Screen`] at a time. Screens are plain egui code, built from the
//! board view, the widgets and a table of key bindings; only `shell` knows of macroquad.

mod bindings;
mod board;
#[cfg_attr(target_family = "wasm", path = "clipboard_page.rs")]
mod clipboard;
mod dialog;
#[cfg_attr(target_family = "wasm", path = "entry_page.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "entry_desktop.rs")]
pub(crate) mod entry;
mod explorer;
mod exporting;
mod form;
mod game;
mod help;
mod latest;
mod link;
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

use explore::numbers;
#[cfg(fuzzing)]
pub(crate) use game::FUZZ_TARGETS;
use opening::Opening;
use screen::{Route, Screen};
use session::EngineSettings;
