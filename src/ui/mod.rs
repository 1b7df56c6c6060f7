//! The window.
//!
//! `shell` opens it and shows one [`Screen`] at a time. Screens are plain egui code, built from the
//! board view, the widgets and a table of key bindings; only `shell` knows of macroquad.

mod bindings;
mod board;
mod dialog;
mod explorer;
mod help;
mod numbers;
mod settings;
mod shell;
mod theme;
mod widgets;

use crate::engine::Store;
use crate::explore::{Speed, library};
use crate::formats::Document;
use explorer::{Explorer, Opening};

/// Something that fills the window, such as the explorer.
trait Screen {
    /// Handles one frame's input and draws. Returns the screen to show from now on, if another.
    ///
    /// With no input the window sleeps, so a screen that waits for anything else must keep asking
    /// for a repaint, and from this thread: a request from another does not wake the window.
    fn show(&mut self, context: &egui::Context) -> Option<Box<dyn Screen>>;
}

/// Opens the window on a document, or on a running showpiece, and returns when it is closed.
pub(crate) fn open(document: Option<Document>, title: Option<String>, store: Store) -> Result<(), String> {
    let caption = title.as_ref().map_or("Hashland".into(), |title| format!("{title} - Hashland"));
    let opening = match document {
        Some(document) => Opening::new(document, title.unwrap_or_else(|| "Untitled".into())),
        None => {
            let entry = &library::SHOWPIECE;
            let opening = Opening::new(Document::new(entry.universe(&store)?), entry.name.into());
            Opening { run_at: Some(Speed::nearest(30.0)), margin: 60, ..opening }
        }
    };
    shell::run(&caption, Box::new(Explorer::new(opening)))
}
