//! The thread of a local game: it asks the bots, plays the turns and writes the recording.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender};

use super::Update;
use crate::ui::Setup;
use engine::Control;
use game::replay::{self, Message, Playback, Recorder, Replay};
use game::{Action, Bot, Game, Phase, SealedTurn, Seat, Strength};

/// How many moments of a resumed game are passed on for the chart.
const MOMENTS: u64 = 200;

pub(super) enum Origin {
    New(Box<game::Setup>),
    /// A recording, after so many turns or at its end.
    Recorded(PathBuf, Option<u64>),
}

pub(super) enum Request {
    /// The humans' actions. The bots' are added here.
    Play(SealedTurn, Control),
    Say(Option<Seat>, String),
}

pub(super) struct Referee {
    pub(super) bots: Vec<Option<Strength>>,
    pub(super) record_to: PathBuf,
    pub(super) computing: Setup,
    /// Cancelled when the window leaves the game.
    pub(super) wanted: Control,
    pub(super) updates: Sender<Update>,
}

impl Referee {
    pub(super) fn run(self, origin: Origin, requests: &Receiver<Request>) {
        let (replay, mut game) = match self.open(origin) {
            Ok(opened) => opened,
            Err(why) => return self.tell(Update::Ended(why)),
        };
        game.set_engine(self.computing.engine);
        self.computing.threads.into_iter().for_each(|threads| game.set_threads(threads));
        self.tell(Update::Replaced(game.clone()));
        replay.messages.iter().for_each(|message| self.tell(Update::Message(message.clone())));
        let mut tape = Tape::Unwritten(Box::new(replay));
        let seated = game.setup().seats().zip(&self.bots);
        let mut bots: Vec<_> = seated.filter_map(|(seat, bot)| Some((seat, bot.as_ref()?.bot()))).collect();
        // The bots think while the humans do, and only once for a turn that is cancelled.
        let mut chosen = think(&mut bots, &game);
        for request in requests {
            match request {
                Request::Say(seat, text) => {
                    let name = seat.map_or("Spectator", |seat| game.setup().name(seat));
                    let message = Message::new(game.turns(), seat, name, &text);
                    self.record(&mut tape, |recorder| recorder.message(&message));
                    self.tell(Update::Message(message));
                }
                Request::Play(mut turn, control) => {
                    chosen.iter().for_each(|&(seat, action)| turn.set(seat, action));
                    match game.play_with(&turn, &control) {
                        Ok(events) => {
                            bots.iter_mut().for_each(|(_, bot)| bot.observe(&events));
                            self.record(&mut tape, |recorder| recorder.turn(&turn, game.digest()));
                            self.tell(Update::Turn { game: game.clone(), turn, events });
                            chosen = think(&mut bots, &game);
                        }
                        Err(game::Error::Engine(engine::Error::Cancelled)) => {
                            self.tell(Update::Problem("The leap was cancelled, and cost no turn.".into()));
                        }
                        Err(error) => self.tell(Update::Problem(format!("The turn was not played: {error}"))),
                    }
                }
            }
        }
    }

    fn tell(&self, update: Update) {
        // The window may have left the game already.
        let _ = self.updates.send(update);
    }

    fn open(&self, origin: Origin) -> Result<(Replay, Game), String> {
        match origin {
            Origin::New(setup) => Game::new(*setup, &self.computing.store())
                .map(|game| (Replay::new(game.setup().clone()), game))
                .map_err(|error| format!("The game cannot start: {error}")),
            Origin::Recorded(path, turn) => self
                .catch_up(&path, turn)
                .map_err(|error| format!("Cannot resume {}: {error}", path.display())),
        }
    }

    fn catch_up(&self, path: &Path, turn: Option<u64>) -> Result<(Replay, Game), replay::Error> {
        let store = self.computing.store();
        let replay = Replay::open(path, &store)?;
        let last = turn.unwrap_or(u64::MAX).min(replay.turns.len() as u64);
        let mut playback = Playback::new(replay, &store)?;
        while playback.position() < last {
            self.tell(Update::Passed(playback.game().clone()));
            playback.seek_with(last.min(playback.position() + last.div_ceil(MOMENTS)), &self.wanted)?;
        }
        Ok(playback.take_over())
    }

    fn record(&self, tape: &mut Tape, write: impl FnOnce(&mut Recorder) -> Result<(), replay::Error>) {
        let recorder = match std::mem::replace(tape, Tape::Broken) {
            Tape::Unwritten(replay) => begin(&self.record_to, &replay)
                .inspect(|_| crate::ui::game::library::seating::note(&self.record_to, &self.bots)),
            Tape::Running(recorder) => Ok(recorder),
            Tape::Broken => return,
        };
        match recorder.and_then(|mut recorder| write(&mut recorder).map(|()| recorder)) {
            Ok(recorder) => *tape = Tape::Running(recorder),
            Err(error) => {
                let text = format!("The game is no longer recorded: {error} ({})", self.record_to.display());
                self.tell(Update::Message(Message::new(0, None, "", &text)));
            }
        }
    }
}

enum Tape {
    /// A game in which nothing happens leaves no file.
    Unwritten(Box<Replay>),
    Running(Recorder),
    Broken,
}

fn begin(path: &Path, replay: &Replay) -> Result<Recorder, replay::Error> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    Recorder::resume(path, replay)
}

fn think(bots: &mut [(Seat, Box<dyn Bot>)], game: &Game) -> Vec<(Seat, Action)> {
    let choose = |(seat, bot): &mut (Seat, Box<dyn Bot>)| match game.phase() {
        Phase::Playing if game.players()[seat.index()].out.is_none() => Some((*seat, bot.act(game, *seat))),
        Phase::BetweenLevels(_) => Some((*seat, Action::Proceed)),
        _ => None,
    };
    bots.iter_mut().filter_map(choose).collect()
}
