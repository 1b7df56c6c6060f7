//! What a script needs from the window or the terminal.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{LayerId, Scene, View};
use engine::life::Point;

/// The window or the terminal. It is called from the script's threads, and only [`Host::ask`] should wait for the user.
pub trait Host: Send + Sync {
    /// Shows the layers as they are now. This may be called far more often than frames are drawn.
    fn update(&self, scene: Scene);

    /// The view of a layer as the user has it, if it is shown.
    fn view(&self, layer: LayerId) -> Option<View>;

    /// Shows a line of text in place of the last.
    fn message(&self, kind: MessageKind, text: &str);

    /// Takes text that the script printed.
    fn print(&self, stream: Stream, text: &str);

    /// Waits for an answer. There is none if the user cancels or stops the script. An error ends the script.
    fn ask(&self, question: Question) -> Result<Option<String>, String>;

    /// Starts or ends the collecting of keys and clicks for [`Host::next_event`].
    fn collect_events(&self, collects: bool);

    /// The next key or click, in Golly's words. The script has done nothing but look for one for `idle`.
    fn next_event(&self, idle: Duration) -> Result<Option<String>, String>;

    /// Handles an event that the script has no use for.
    fn handle_event(&self, event: &str);

    /// The cell under the pointer.
    fn pointed_cell(&self) -> Option<Point>;

    /// The clipboard's text.
    fn clipboard(&self) -> String;

    /// Replaces the clipboard's text.
    fn set_clipboard(&self, text: String);

    /// The settings that both the user and the script can change.
    fn controls(&self) -> Controls;

    /// Changes those settings.
    fn set_controls(&self, controls: Controls);
}

/// The settings that both the user and the script can change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    /// The tool in use.
    pub cursor: Cursor,
    /// The state that cells are drawn in.
    pub drawing_state: u8,
    /// Whether lines are drawn between cells.
    pub grid_lines: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self { cursor: Cursor::Draw, drawing_state: 1, grid_lines: true }
    }
}

/// Golly's tools.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names are Golly's")]
pub enum Cursor {
    Draw,
    Pick,
    Select,
    Move,
    #[serde(rename = "Zoom In")]
    ZoomIn,
    #[serde(rename = "Zoom Out")]
    ZoomOut,
}

/// How a message is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MessageKind {
    /// Progress or a result.
    Status,
    /// Something is wrong.
    Error,
}

/// Where a script prints.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stream {
    /// Standard output.
    Output,
    /// Standard error.
    Errors,
}

/// What a script asks the user.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// Any answer lets the script go on.
    Note {
        /// What to say.
        text: String,
        /// Whether something is wrong.
        is_warning: bool,
        /// Whether to offer to stop the script.
        can_cancel: bool,
    },
    /// The answer is what the user typed.
    Text {
        /// A heading, which may be empty.
        title: String,
        /// What is asked.
        prompt: String,
        /// The answer that is offered.
        initial: String,
    },
    /// The answer is a line for Python's standard input. The script has printed `prompt` already.
    Line {
        /// What was printed since the last line ended.
        prompt: String,
    },
    /// The answer is one of the labels.
    Choice {
        /// A heading.
        title: String,
        /// What is asked.
        text: String,
        /// The first is the default.
        labels: Vec<String>,
    },
    /// The answer is an absolute path.
    File(FileQuestion),
}

/// A request for a file or a folder.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct FileQuestion {
    /// What is asked.
    pub title: String,
    /// What the answer may be.
    pub kind: FileKind,
    /// The extensions of the files to list, without their dots. With none, all files are listed.
    pub extensions: Vec<String>,
    /// The folder to start in.
    pub folder: PathBuf,
    /// The name that is offered, which may be empty.
    pub name: String,
}

/// What a [`FileQuestion`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    /// A file that exists.
    Existing,
    /// A file to write. If it exists, the user must agree to replace it.
    New,
    /// A file that may or may not exist.
    Any,
    /// A folder that exists.
    Folder,
}
