//! Recording a game as it is played.

use std::path::PathBuf;

use parking_lot::Mutex;
use pyo3::prelude::*;

use super::Game;
use crate::errors::{Failure, Result};
use crate::work;
use game::replay::{self, Replay};

#[pyclass(frozen, module = "hashland._native")]
pub struct Recorder(Mutex<replay::Recorder>);

#[pymethods]
impl Recorder {
    #[new]
    fn new(py: Python<'_>, path: PathBuf, game: &Game) -> Result<Self> {
        if game.game.turns() != 0 {
            return Err(Failure::invalid("a recording must begin at a game's first turn"));
        }
        work::query(py, || {
            let name = path.display();
            let has_content = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
            if has_content && !Replay::is_at(&path) {
                return Err(Failure::invalid(format!(
                    "{name}: the file is not a recording, so it is not replaced"
                )));
            }
            match replay::Recorder::create(&path, game.game.setup()) {
                Err(replay::Error::Io(error)) => Err(Failure::of_io(&error, format_args!("{name}: {error}"))),
                created => Ok(Self(Mutex::new(created?))),
            }
        })
    }

    /// Adds the turn that led to a game.
    fn add(&self, py: Python<'_>, game: &Game) -> Result<()> {
        work::query(py, || Ok(self.0.lock().turn(&game.turn, game.game.digest())?))
    }
}
