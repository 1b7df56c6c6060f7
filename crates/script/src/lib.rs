//! Runs Golly's Python scripts on hashland's boards.
//!
//! The user's own Python runs the script as a child process. The `golly` module that it imports is in this crate's
//! `python` folder, and is embedded in the program. That module writes each call to a pipe as a line of JSON, and reads
//! a line in reply. Calls that need no board, such as `transform` and `parse`, never leave Python.
//!
//! A script works on a [`Workspace`], which holds copies of the user's boards. So no call waits for a window. A [`Host`],
//! which is the window or the terminal, is handed a [`Scene`] whenever the script asks to be seen, and answers its questions.

#![warn(missing_docs)]

mod algorithm;
mod board;
mod call;
mod calls;
mod cell_list;
mod clip_text;
mod error;
mod host;
mod interpreter;
mod layer;
mod rules;
mod run;
mod stop;
mod workspace;

pub use host::{Controls, Cursor, FileKind, FileQuestion, Host, MessageKind, Question, Stream};
pub use layer::{LayerFile, LayerId, LayerState, Scene, View};
pub use run::{Ending, Failure, Script};
pub use workspace::{MAX_LAYERS, Workspace};
