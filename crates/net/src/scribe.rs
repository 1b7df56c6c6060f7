//! A net game's recording: keeping it up with the log, and going on from one.

use std::path::{Path, PathBuf};

use engine::{Control, Store};
use game::Game;
use game::replay::{self, Playback, Recorder, Replay};

/// Keeps a file up with one game's log as it grows.
pub struct Scribe {
    /// `None` after an error.
    path: Option<PathBuf>,
    /// With the turns and the messages that it has.
    recorder: Option<(Recorder, usize, usize)>,
}

impl Scribe {
    pub fn new(path: PathBuf) -> Self {
        Self { path: Some(path), recorder: None }
    }

    /// After an error, which is given once, the game goes on unrecorded.
    pub fn follow(&mut self, log: &Replay) -> Result<(), String> {
        let Some(path) = self.path.take() else { return Ok(()) };
        self.write(&path, log).map_err(|error| format!("{}: {error}", path.display()))?;
        self.path = Some(path);
        Ok(())
    }

    fn write(&mut self, path: &Path, log: &Replay) -> Result<(), replay::Error> {
        let Some((recorder, turns, messages)) = &mut self.recorder else {
            self.recorder = Some((Recorder::resume(path, log)?, log.turns.len(), log.messages.len()));
            return Ok(());
        };
        loop {
            if let Some(message) = log.messages.get(*messages).filter(|message| message.turn <= *turns as u64)
            {
                recorder.message(message)?;
                *messages += 1;
            } else if let Some((turn, digest)) = log.turns.get(*turns) {
                recorder.turn(turn, *digest)?;
                *turns += 1;
            } else {
                return Ok(());
            }
        }
    }
}

/// A recording, and the game at its end.
pub fn resume(path: &Path, store: &Store, control: &Control) -> Result<(Replay, Game), String> {
    let played = Replay::open(path, store).and_then(|replay| {
        let mut playback = Playback::new(replay, store)?;
        playback.seek_with(u64::MAX, control)?;
        Ok(playback.take_over())
    });
    played.map_err(|error| format!("{}: {error}", path.display()))
}
