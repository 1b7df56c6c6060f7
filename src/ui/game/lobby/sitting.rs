//! What the client's thread keeps whole for one game, however often the player drops out of it: the
//! recording, and the chart of scores.

use std::path::{Path, PathBuf};
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::SystemTime;

use super::connection::Report;
use crate::engine::{Control, Store};
use crate::game::Game;
use crate::net::Scribe;
use crate::replay::{self, Replay};

/// How many moments of a whole game are passed on for the chart.
const MOMENTS: usize = 200;

pub(super) struct Sitting {
    pub recording: PathBuf,
    pub scribe: Scribe,
    /// How many of the log's messages the game's screen has.
    pub told: usize,
    /// The last game that the window was given.
    shown: Option<Game>,
    /// Stops the replays that fill the chart in.
    charting: Control,
}

impl Sitting {
    pub fn new(recording: PathBuf) -> Self {
        let scribe = Scribe::new(Some(recording.clone()));
        Self { recording, scribe, told: 0, shown: None, charting: Control::default() }
    }

    /// Notes the game that the window has now, and has any turns that it skipped played for the chart.
    pub fn keep_chart(&mut self, game: &Game, log: &Replay, outbox: &SyncSender<Report>) {
        let next = self.shown.as_ref().map_or(0, |shown| shown.turns() + 1);
        let shown = if game.turns() >= next { self.shown.replace(game.clone()) } else { None };
        if game.turns() > next {
            let (log, store) = (log.clone(), game.board().store().clone());
            let (control, outbox) = (self.charting.clone(), outbox.clone());
            thread::spawn(move || {
                let from = shown.or_else(|| Game::new(log.setup.clone(), &store).ok())?;
                chart(from, &log, &control, &outbox)
            });
        }
    }
}

impl Drop for Sitting {
    fn drop(&mut self) {
        self.charting.cancel();
    }
}

/// A player who comes back to a game carries on with their recording of it, unless that has other turns.
pub(super) fn recording_path(folder: &Path, log: &Replay, player: &str, store: &Store) -> PathBuf {
    // If the folder cannot be made, writing the file will say why.
    _ = std::fs::create_dir_all(folder);
    let began = humantime::format_rfc3339_seconds(log.began.max(SystemTime::UNIX_EPOCH));
    let tag = xxhash_rust::xxh3::xxh3_64_with_seed(player.as_bytes(), log.setup.seed) as u32;
    let path = |copy: u32| {
        let name = format!("{began}-{:08x}", tag.wrapping_add(copy)).replace(':', "-");
        folder.join(name).with_extension(replay::EXTENSION)
    };
    let is_earlier = |path| Replay::open(path, store).is_ok_and(|old| log.turns.starts_with(&old.turns));
    path((0..).find(|&copy| !path(copy).exists() || is_earlier(path(copy))).unwrap_or_default())
}

/// Plays the turns that this window has missed. The chart keeps its gap if that cannot be done.
fn chart(mut game: Game, log: &Replay, control: &Control, outbox: &SyncSender<Report>) -> Option<()> {
    // The window has the game after the last turn, which may be the very leap that failed here.
    let missed = log.turns.split_last()?.1.get(game.turns() as usize..)?;
    let pass = |game: &Game| outbox.send(Report::Passed(Box::new(game.clone()))).ok();
    pass(&game)?;
    for turns in missed.chunks(log.turns.len().div_ceil(MOMENTS)) {
        for (turn, _) in turns {
            game.play_with(turn, control).ok().filter(|_| !control.is_cancelled())?;
        }
        pass(&game)?;
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{self, Action, Mode, SealedTurn};

    #[test]
    fn a_recording_is_carried_on_only_by_its_own_player_and_never_loses_a_turn() {
        let (folder, store) = (tempfile::tempdir().unwrap(), Store::default());
        let path = |log: &Replay, player| recording_path(folder.path(), log, player, &store);
        let mut log = Replay::new(game::Setup::new(Mode::Hotseat, 2));
        let turn = |action| (SealedTurn::of(&[action]), game::Digest(0));
        log.turns.push(turn(Action::WAIT));
        let first = path(&log, "Ann");
        Scribe::new(Some(first.clone())).follow(&log).unwrap();
        assert_ne!(path(&log, "Bob"), first);
        for (turns, is_carried_on) in [
            (vec![turn(Action::WAIT), turn(Action::Hatch)], true),
            (vec![turn(Action::Hatch)], false),
            (vec![], false),
        ] {
            log.turns = turns;
            assert_eq!(path(&log, "Ann") == first, is_carried_on);
        }
    }
}
