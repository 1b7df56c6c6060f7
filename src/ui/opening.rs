//! A pattern on its way to the board.

use std::path::PathBuf;

use crate::ui::EngineSettings;
use crate::ui::recovery::Slot;
use engine::Universe;
use engine::life::Rule;
use explore::Speed;
use explore::follow::Follow;
use explore::library::{Entry, Staging};
use formats::Document;
use platform::files::Stamp;

/// A pattern to put on the board, and how to present it.
pub(in crate::ui) struct Opening {
    pub(in crate::ui) document: Document,
    pub(in crate::ui) title: String,
    /// The file that Save writes to.
    pub(in crate::ui) path: Option<PathBuf>,
    /// The version of that file that was read, if it was.
    pub(in crate::ui) stamp: Option<Stamp>,
    /// The speed to start running at, or none to start paused.
    pub(in crate::ui) run_at: Option<Speed>,
    /// The cells to leave in view on every side, for the pattern to grow into.
    pub(in crate::ui) margin: u32,
    pub(in crate::ui) follow: Option<Follow>,
    /// Where a crash left it, if it is unsaved work.
    pub(in crate::ui) recovered: Option<Slot>,
}

impl Opening {
    /// Paused, with the whole pattern in view.
    pub(in crate::ui) fn new(document: Document, title: String) -> Self {
        Self {
            document,
            title,
            path: None,
            stamp: None,
            run_at: None,
            margin: 0,
            follow: None,
            recovered: None,
        }
    }

    /// Running, and shown as suits it.
    pub(in crate::ui) fn built_in(entry: &Entry, setup: EngineSettings) -> Result<Self, String> {
        let mut document = Document::new(entry.universe(&setup.store())?);
        document.comments = vec![format!("Name: {}", entry.name), entry.description.into()];
        let Staging { margin, speed, follow } = entry.staging();
        Ok(Self { run_at: Some(speed), margin, follow, ..Self::new(document, entry.name.into()) })
    }

    /// An empty plane under Life.
    pub(in crate::ui) fn empty(setup: EngineSettings) -> Result<Self, String> {
        let universe =
            Universe::new(setup.store().empty(), Rule::default()).map_err(|error| error.to_string())?;
        Ok(Self { margin: 24, ..Self::new(Document::new(universe), "Untitled".into()) })
    }
}
