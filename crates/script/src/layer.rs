//! Layers as a host hands them to a script, and gets them back. The window shows each as a tab.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use engine::life::{Point, Rgb, State};
use engine::{Snapshot, Universe};
use explore::edit::Selection;
use explore::{AdoptedRun, Camera, Speed};
use formats::Document;
use platform::files::Stamp;

/// Names a layer for as long as a script runs. Layers that the script adds get numbers above all those it was given.
pub type LayerId = u64;

/// All the layers at one moment.
#[derive(Clone)]
pub struct Scene {
    /// At least one.
    pub layers: Vec<LayerState>,
    /// The index of the layer that calls act on.
    pub current: usize,
}

/// A layer at one moment.
#[derive(Clone)]
pub struct LayerState {
    /// Which layer it is.
    pub id: LayerId,
    /// Its title.
    pub name: String,
    /// It is replaced, never changed, when the script opens another pattern or starts a new one.
    pub file: Arc<LayerFile>,
    /// The board, and how it came about.
    pub course: AdoptedRun,
    /// What is selected.
    pub selection: Option<Selection>,
    /// The speed whose step `step()` takes.
    pub speed: Speed,
    /// The colours that a script has given to states.
    pub colors: Arc<BTreeMap<State, Rgb>>,
    /// Which part of the board is in view.
    pub view: View,
}

impl LayerState {
    /// A layer that has not been run.
    pub fn new(id: LayerId, name: String, board: Snapshot) -> Self {
        Self {
            id,
            name,
            file: Arc::default(),
            course: AdoptedRun { start: board.clone(), last_edit: None, board },
            selection: None,
            speed: Speed::default(),
            colors: Arc::default(),
            view: View::default(),
        }
    }

    /// The board, with all that a file keeps beside it.
    pub fn document(&self) -> Document {
        self.file.document(self.course.board.clone().into())
    }
}

/// What is known of the file that a layer's pattern came from.
#[derive(Clone, Default)]
pub struct LayerFile {
    /// Where it is.
    pub path: Option<PathBuf>,
    /// The version that the script read, if all of it was understood.
    pub stamp: Option<Stamp>,
    /// Its comments.
    pub comments: Vec<String>,
    /// The cell that the labels in the comments count from.
    pub annotation_origin: Option<Point>,
}

impl LayerFile {
    /// The details of a document that was read from `path`.
    pub fn of(document: &Document, path: Option<PathBuf>) -> Self {
        let is_understood = document.warnings.is_empty() && !document.has_unread_text;
        Self {
            stamp: if is_understood { path.as_deref().and_then(Stamp::at) } else { None },
            path,
            comments: document.comments.clone(),
            annotation_origin: document.annotation_origin.clone(),
        }
    }

    /// A board with these comments.
    pub fn document(&self, universe: Universe) -> Document {
        let mut document = Document::new(universe);
        document.comments.clone_from(&self.comments);
        document.annotation_origin.clone_from(&self.annotation_origin);
        document
    }
}

/// A camera that both the user and the script can move.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    /// What is in view.
    pub camera: Camera,
    /// How often the script has moved it. A host's view is out of date while it has a lower count than the script's.
    pub moves: u64,
}

/// The view of a layer that no window shows.
impl Default for View {
    fn default() -> Self {
        let mut camera = Camera::default();
        camera.resize([800, 600]);
        Self { camera, moves: 0 }
    }
}
