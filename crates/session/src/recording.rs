//! Recordings: writing a net game's log to a file, and resuming from a file.

use std::path::{Path, PathBuf};

use crate::EngineSettings;
use engine::Control;
use game::Game;
use game::replay::{self, Playback, Recorder, Replay};
use platform::files::File;

/// Appends one game's log to a file as the log grows.
pub struct NetRecorder {
    /// `None` after an error.
    path: Option<PathBuf>,
    /// With how many turns and messages it has written.
    recorder: Option<(Recorder, usize, usize)>,
}

impl NetRecorder {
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
pub async fn resume(
    path: &Path,
    settings: EngineSettings,
    control: &Control,
) -> Result<(Replay, Game), String> {
    let played = async {
        let mut playback = open_playback(path, settings).await?;
        playback.seek_async(u64::MAX, control).await?;
        Ok(playback.take_over())
    };
    played.await.map_err(|error: replay::Error| format!("{}: {error}", path.display()))
}

/// A recording, before its first turn.
pub async fn open_playback(path: &Path, settings: EngineSettings) -> Result<Playback, replay::Error> {
    let replay = Replay::read_async(File::open(path)?, &settings.store()).await?;
    playback_of(replay, settings)
}

/// A playback that computes as the settings say.
pub(crate) fn playback_of(replay: Replay, settings: EngineSettings) -> Result<Playback, replay::Error> {
    let mut game = Game::new(replay.setup.clone(), &settings.store())?;
    settings.apply_to_game(&mut game);
    Ok(Playback::starting_from(replay, game))
}
