//! The background half of a local game: it joins the people's actions with the bots', and records the turns.

use std::path::PathBuf;

use crate::update::CHART_MOMENTS;
use engine::Control;
use game::replay::{self, Message, Recorder, Replay};
use game::{Action, Game, PlayedTurn, SealedTurn, Seat, Strength, TurnRequest};
use platform::task::{Receiver, Sender, Task};

use crate::{Driver, EngineSettings, Request, Update, open_playback, run_game};

pub(super) enum Origin {
    New(Box<game::Setup>),
    /// A recording, after so many turns or at its end.
    Recorded(PathBuf, Option<u64>),
}

pub(super) enum Command {
    /// The people's actions. The bots' are added here.
    Play(SealedTurn, Control),
    Say(Option<Seat>, String),
    Rewind(Box<Game>),
}

enum Recording {
    /// A game in which nothing happens leaves no file.
    Unwritten(Box<Replay>),
    Running(Recorder),
    Failed,
}

pub(super) struct LocalDriver {
    game: Game,
    /// By seat.
    bots: Vec<Option<Strength>>,
    /// The bots' actions for the next turn. They think while the people do, and only once for a cancelled turn.
    chosen: Option<Vec<(Seat, Action)>>,
    record_to: PathBuf,
    /// Whether the game goes on from an earlier turn of another recording.
    is_takeover: bool,
    recording: Recording,
    commands: Receiver<Command>,
    updates: Sender<Update>,
}

impl LocalDriver {
    pub fn run(
        origin: Origin,
        bots: Vec<Option<Strength>>,
        record_to: PathBuf,
        settings: EngineSettings,
        commands: Receiver<Command>,
        updates: Sender<Update>,
    ) -> Task<()> {
        let is_takeover = matches!(origin, Origin::Recorded(_, Some(_)));
        Task::spawn(async move || match open(origin, settings, &updates).await {
            Err(why) => _ = updates.send(Update::Ended(why)),
            Ok((replay, game)) => {
                _ = updates.send(Update::Replaced(game.clone()));
                for message in &replay.messages {
                    _ = updates.send(Update::Message(message.clone()));
                }
                let recording = Recording::Unwritten(Box::new(replay));
                let mut driver =
                    Self { game, bots, chosen: None, record_to, is_takeover, recording, commands, updates };
                run_game(&mut driver, settings).await;
            }
        })
    }

    fn tell(&self, update: Update) {
        // The window may have left the game already.
        _ = self.updates.send(update);
    }

    fn begin_recording(&self, replay: &Replay) -> Result<Recorder, replay::Error> {
        self.record_to.parent().map_or(Ok(()), platform::files::create_dir_all)?;
        let recorder = Recorder::resume(&self.record_to, replay)?;
        crate::library::seating::note(&self.record_to, &self.bots, self.is_takeover);
        Ok(recorder)
    }

    /// The recording is written anew, without the turns that are taken back.
    fn rewind(&mut self, earlier: Game) {
        let path = self.record_to.clone();
        self.record(|recorder| {
            let mut replay = Replay::open(&path, earlier.board().store())?;
            replay.truncate(earlier.turns());
            *recorder = Recorder::resume(&path, &replay)?;
            Ok(())
        });
        self.tell(Update::Replaced(earlier.clone()));
        self.game = earlier;
        self.chosen = None;
    }

    fn record(&mut self, write: impl FnOnce(&mut Recorder) -> Result<(), replay::Error>) {
        let recorder = match std::mem::replace(&mut self.recording, Recording::Failed) {
            Recording::Unwritten(replay) => self.begin_recording(&replay),
            Recording::Running(recorder) => Ok(recorder),
            Recording::Failed => return,
        };
        match recorder.and_then(|mut recorder| write(&mut recorder).map(|()| recorder)) {
            Ok(recorder) => self.recording = Recording::Running(recorder),
            Err(error) => {
                let text = format!("The game is no longer recorded: {error} ({})", self.record_to.display());
                self.tell(Update::Message(Message::new(0, None, "", &text)));
            }
        }
    }
}

impl Driver for LocalDriver {
    async fn next_request(&mut self) -> Option<Request> {
        loop {
            if self.chosen.is_none() {
                self.chosen = Some(Vec::new());
                let bots =
                    self.game.setup().seats().zip(&self.bots).filter_map(|(seat, bot)| Some((seat, (*bot)?)));
                return Some(Request::Think(self.game.clone(), bots.collect()));
            }
            match self.commands.recv_async().await.ok()? {
                Command::Rewind(earlier) => self.rewind(*earlier),
                Command::Say(seat, text) => {
                    let name = seat.map_or("Spectator", |seat| self.game.setup().name(seat));
                    let message = Message::new(self.game.turns(), seat, name, &text);
                    self.record(|recorder| recorder.message(&message));
                    self.tell(Update::Message(message));
                }
                Command::Play(mut turn, control) => {
                    self.chosen.iter().flatten().for_each(|&(seat, action)| turn.set(seat, action));
                    return Some(Request::Play(TurnRequest::new(&mut self.game, turn, control)));
                }
            }
        }
    }

    fn set_action(&mut self, seat: Seat, action: Action) {
        self.chosen.get_or_insert_default().push((seat, action));
    }

    fn finish_turn(&mut self, PlayedTurn { game, turn, events }: PlayedTurn) {
        match events {
            Ok(events) => {
                self.record(|recorder| recorder.turn(&turn, game.digest()));
                self.tell(Update::Turn { game: game.clone(), turn, events });
                self.game = game;
                self.chosen = None;
            }
            Err(error) if error.is_cancellation() => {
                self.tell(Update::Problem("The leap was cancelled, and cost no turn.".into()))
            }
            Err(error) => self.tell(Update::Problem(format!("The turn was not played: {error}"))),
        }
    }
}

async fn open(
    origin: Origin,
    settings: EngineSettings,
    updates: &Sender<Update>,
) -> Result<(Replay, Game), String> {
    let (path, turn) = match origin {
        Origin::Recorded(path, turn) => (path, turn),
        Origin::New(setup) => {
            let game = Game::new(*setup, &settings.store())
                .map_err(|error| format!("The game cannot start: {error}"))?;
            return Ok((Replay::new(game.setup().clone()), game));
        }
    };
    let caught_up = async {
        let mut playback = open_playback(&path, settings).await?;
        let last = turn.unwrap_or(u64::MAX).min(playback.replay().turns.len() as u64);
        while playback.position() < last {
            _ = updates.send(Update::Passed(playback.game().clone()));
            let next = last.min(playback.position() + last.div_ceil(CHART_MOMENTS as u64));
            playback.seek_async(next, &Control::default()).await?;
        }
        Ok(playback.take_over())
    };
    caught_up.await.map_err(|error: replay::Error| format!("Cannot resume {}: {error}", path.display()))
}
