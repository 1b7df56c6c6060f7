//! What the client's thread keeps whole for one game, however often the player drops out of it: the
//! recording, and the chart of scores.

use std::path::PathBuf;
use std::sync::mpsc::SyncSender;
use std::thread;

use super::connection::Report;
use engine::Control;
use game::Game;
use game::replay::Replay;
use net::Scribe;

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
        let scribe = Scribe::new(recording.clone());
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
