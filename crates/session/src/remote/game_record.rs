//! The recording and the score chart of one net game. Both stay complete however often the player reconnects.

use platform::task::{Sender, Task};
use std::path::PathBuf;

use super::reports::Report;
use crate::NetRecorder;
use crate::update::CHART_MOMENTS;
use engine::Control;
use game::Game;
use game::replay::Replay;

pub(super) struct GameRecord {
    pub recording: PathBuf,
    pub recorder: NetRecorder,
    /// How many of the log's messages the game's screen has.
    pub messages_sent: usize,
    /// The last game that the window was given.
    shown: Option<Game>,
    /// The replays that fill the chart in.
    charting: Vec<Task<Option<()>>>,
}

impl GameRecord {
    pub fn new(recording: PathBuf) -> Self {
        let recorder = NetRecorder::new(recording.clone());
        Self { recording, recorder, messages_sent: 0, shown: None, charting: Vec::new() }
    }

    /// Notes the game that the window has now, and has any turns that it skipped played for the chart.
    pub fn update_chart(&mut self, game: &Game, log: &Replay, outbox: &Sender<Report>) {
        let next = self.shown.as_ref().map_or(0, |shown| shown.turns() + 1);
        let shown = if game.turns() >= next { self.shown.replace(game.clone()) } else { None };
        if game.turns() > next {
            let log = log.clone();
            let store = game.board().store().clone();
            let outbox = outbox.clone();
            self.charting.push(Task::spawn(async move || {
                let from = shown.or_else(|| Game::new(log.setup.clone(), &store).ok())?;
                chart(from, &log, &outbox).await
            }));
        }
    }
}

/// Plays the turns that this window has missed. The chart keeps its gap if that cannot be done.
async fn chart(mut game: Game, log: &Replay, outbox: &Sender<Report>) -> Option<()> {
    // The window has the game after the last turn, which may be the very leap that failed here.
    let missed = log.turns.split_last()?.1.get(game.turns() as usize..)?;
    let pass = async |game: &Game| outbox.send_async(Report::Passed(Box::new(game.clone()))).await.ok();
    pass(&game).await?;
    for turns in missed.chunks(log.turns.len().div_ceil(CHART_MOMENTS)) {
        for (turn, _) in turns {
            game.play_async(turn, &Control::default()).await.ok()?;
        }
        pass(&game).await?;
    }
    Some(())
}
