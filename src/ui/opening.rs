//! A pattern that is about to be opened in the explorer.

use std::path::PathBuf;

use crate::ui::EngineSettings;
use crate::ui::recovery::RecoverySlot;
use engine::Universe;
use engine::life::Rule;
use explore::follow::Follow;
use explore::library::Entry;
use explore::{Camera, Speed};
use formats::Document;
use platform::files::Stamp;

/// A pattern to put on the board, and how to present it.
pub(super) struct Opening {
    pub(super) document: Document,
    pub(super) title: String,
    /// The file that Save writes to.
    pub(super) path: Option<PathBuf>,
    /// The version of that file that was read, if it was.
    pub(super) stamp: Option<Stamp>,
    /// The speed to start running at, or none to start paused.
    pub(super) run_at: Option<Speed>,
    /// The cells to leave in view on every side, for the pattern to grow into.
    pub(super) margin: u32,
    pub(super) follow: Option<Follow>,
    /// The slot that it was recovered from, if it is unsaved work that a crash left behind.
    pub(super) recovered: Option<RecoverySlot>,
    /// Whether to offer any other unsaved work, because the start screen has not.
    pub(super) offers_recovery: bool,
    /// Whether it holds work that is in no file.
    pub(super) is_unsaved: bool,
    /// The view to start with, if not the whole pattern.
    pub(super) camera: Option<Camera>,
}

impl Opening {
    /// Paused, with the whole pattern in view.
    pub(super) fn new(document: Document, title: String) -> Self {
        Self {
            document,
            title,
            path: None,
            stamp: None,
            run_at: None,
            margin: 0,
            follow: None,
            recovered: None,
            offers_recovery: false,
            is_unsaved: false,
            camera: None,
        }
    }

    /// A pattern of the library, running at the speed and in the view that its entry gives.
    pub(super) fn built_in(entry: &Entry, engine_settings: EngineSettings) -> Result<Self, String> {
        let document = entry.demonstration(&engine_settings.store())?;
        let preset = entry.view_preset();
        Ok(Self {
            run_at: Some(preset.speed()),
            margin: preset.margin,
            follow: preset.follow(),
            ..Self::new(document, entry.name.into())
        })
    }

    /// An empty plane under Life.
    pub(super) fn empty(engine_settings: EngineSettings) -> Result<Self, String> {
        let universe = Universe::new(engine_settings.store().empty(), Rule::default())
            .map_err(|error| error.to_string())?;
        Ok(Self { margin: 24, ..Self::new(Document::new(universe), "Untitled".into()) })
    }
}
