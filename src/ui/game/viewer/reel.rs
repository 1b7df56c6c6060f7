//! A recording that can be moved to any turn without the window waiting for it.
//!
//! One thread plays it through once, for the chart, the log and the keyframes. Another seeks, and
//! takes over those keyframes when they are complete.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::engine::{Control, Store};
use crate::explore::Background;
use crate::game::{Game, Seat};
use crate::replay::{Error, Playback, Replay};
use crate::ui::Setup;
use crate::ui::game::field::{Line, Log, Looks, Scores};

/// A seek that has taken this long is given up if another turn is wanted by now.
const STALE: Duration = Duration::from_millis(120);
/// The most notices of what turns did that are kept. Chat is kept whole.
const MAX_NOTICES: usize = 100_000;
const LOG_LINES: usize = 100;

/// What playing the recording through has shown so far.
#[derive(Default)]
pub(super) struct Survey {
    pub scores: Scores,
    pub reached: u64,
    /// The turns at which levels began or were tried again.
    pub level_starts: Vec<u64>,
    notices: Vec<Line>,
}

enum News {
    Opened(Box<Playback>),
    Surveyed(Box<Playback>),
    Failed(Error),
}

type Seek = (Box<Playback>, u64, Control);

pub(super) struct Reel {
    /// The game at the last turn that was reached, once the file has been read.
    pub game: Option<Game>,
    /// The last turn that can be shown.
    pub end: u64,
    pub cut_off: bool,
    pub problem: Option<String>,
    pub survey: Arc<Mutex<Survey>>,
    chat: Vec<Line>,
    wanted: u64,
    news: Option<Receiver<News>>,
    surveying: Control,
    /// The playback to use for the next seek, unless the seeker has it.
    playback: Option<Box<Playback>>,
    seeker: Background<Seek, (Box<Playback>, Result<(), Error>)>,
    seeking: Option<(u64, Control, Instant)>,
}

/// A game for one is seen from its player's seat.
pub(super) fn own_seat(game: &Game) -> Option<Seat> {
    (game.players().len() == 1).then_some(Seat::FIRST)
}

pub(super) fn playback(path: &Path, setup: Setup) -> Result<Playback, Error> {
    let store = setup.store();
    begin(Replay::open(path, &store)?, &store, setup)
}

fn begin(replay: Replay, store: &Store, setup: Setup) -> Result<Playback, Error> {
    let mut game = Game::new(replay.setup.clone(), store)?;
    game.set_engine(setup.engine);
    setup.threads.into_iter().for_each(|threads| game.set_threads(threads));
    Ok(Playback::starting_from(replay, game))
}

impl Reel {
    pub fn open(path: PathBuf, setup: Setup, looks: Looks) -> Self {
        let ((reporter, news), surveying, survey) = (mpsc::channel(), Control::default(), Arc::default());
        let (control, findings) = (surveying.clone(), Arc::clone(&survey));
        thread::spawn(move || {
            let surveyed = play_through(&path, setup, looks, &control, &findings, &reporter);
            let _ = reporter.send(surveyed.map_or_else(News::Failed, News::Surveyed));
        });
        let seeker = Background::new(|(mut playback, turn, control): Seek| {
            let sought = playback.seek_with(turn, &control);
            (playback, sought)
        });
        Self {
            game: None,
            end: 0,
            cut_off: false,
            problem: None,
            survey,
            chat: Vec::new(),
            wanted: 0,
            news: Some(news),
            surveying,
            playback: None,
            seeker,
            seeking: None,
        }
    }

    /// The turn that is shown, or is on its way.
    pub fn wanted(&self) -> u64 {
        self.wanted
    }

    pub fn seek(&mut self, turn: u64) {
        self.wanted = turn.min(self.end);
    }

    pub fn has_arrived(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.turns() == self.wanted)
    }

    /// How long the seek in progress has taken.
    pub fn delay(&self) -> Duration {
        self.seeking.as_ref().map_or(Duration::ZERO, |(.., since)| since.elapsed())
    }

    /// Whether [`Reel::update`] has more to take in.
    pub fn is_busy(&self) -> bool {
        self.news.is_some() || self.seeking.is_some() || (self.playback.is_some() && !self.has_arrived())
    }

    /// Moves towards the wanted turn, and waits at most `patience` to get there.
    pub fn update(&mut self, patience: Duration) {
        self.take_news();
        if !self.has_arrived()
            && self.seeking.is_none()
            && let Some(playback) = self.playback.take()
        {
            let control = Control::default();
            self.seeker.ask((playback, self.wanted, control.clone()));
            self.seeking = Some((self.wanted, control, Instant::now()));
        }
        if let Some((playback, sought)) = self.seeker.collect(patience) {
            match sought {
                Ok(()) => self.game = Some(playback.game().clone()),
                Err(error) => self.fail(&error, playback.position()),
            }
            self.playback.get_or_insert(playback);
        }
        self.seeking.take_if(|_| !self.seeker.is_busy());
        if let Some((turn, control, since)) = &self.seeking
            && *turn != self.wanted
            && since.elapsed() > STALE
        {
            control.cancel();
        }
    }

    fn take_news(&mut self) {
        while let Some(news) = &self.news {
            match news.try_recv() {
                Ok(News::Opened(playback)) => {
                    let replay = playback.replay();
                    (self.end, self.cut_off) = (replay.turns.len() as u64, replay.cut_off);
                    self.chat = replay.messages.iter().map(Line::of_message).collect();
                    (self.game, self.playback) = (Some(playback.game().clone()), Some(playback));
                }
                Ok(News::Surveyed(playback)) => self.playback = Some(playback),
                Ok(News::Failed(error)) => {
                    let reached = self.survey.lock().reached;
                    self.fail(&error, reached);
                }
                Err(TryRecvError::Disconnected) => self.news = None,
                Err(TryRecvError::Empty) => break,
            }
        }
    }

    /// What came before the fault can still be watched.
    fn fail(&mut self, error: &Error, reached: u64) {
        if !error.is_cancellation() {
            self.end = self.end.min(if let Error::Mismatch { turn } = error { turn - 1 } else { reached });
            self.problem = Some(error.to_string());
            self.seek(self.wanted);
        }
    }

    /// The latest of what had been said and done by a turn.
    pub fn log(&self, turn: u64) -> Log {
        let latest = |lines: &[Line]| {
            let end = lines.partition_point(|line| line.turn <= turn);
            lines[end.saturating_sub(LOG_LINES)..end].to_vec()
        };
        let mut lines = [latest(&self.survey.lock().notices), latest(&self.chat)].concat();
        lines.sort_by_key(|line| line.turn);
        let mut log = Log::default();
        lines.into_iter().for_each(|line| log.push(line));
        log
    }
}

impl Drop for Reel {
    fn drop(&mut self) {
        self.surveying.cancel();
        self.seeking.iter().for_each(|(_, control, _)| control.cancel());
    }
}

fn play_through(
    path: &Path,
    setup: Setup,
    looks: Looks,
    control: &Control,
    survey: &Mutex<Survey>,
    reporter: &Sender<News>,
) -> Result<Box<Playback>, Error> {
    let first = Box::new(playback(path, setup)?);
    let replay = first.replay().clone();
    let _ = reporter.send(News::Opened(first));
    // In a store of its own, it never holds the lock that the window needs to draw.
    let mut playback = Box::new(begin(replay, &setup.store(), setup)?);
    let looks = Looks { own: own_seat(playback.game()), ..looks };
    survey.lock().scores.record(playback.game());
    while let Some(events) = playback.step_with(control)?.filter(|_| !control.is_cancelled()) {
        let game = playback.game();
        // The game keeps its counts, so the window is not locked out while they are made.
        game.score(Seat::FIRST);
        let (notices, mut survey) = (Line::of_events(game, &events, &looks), survey.lock());
        survey.scores.record(game);
        survey.reached = game.turns();
        if survey.notices.len() < MAX_NOTICES {
            survey.notices.extend(notices);
            survey.level_starts.extend((game.level_turns() == 0 && !events.is_empty()).then(|| game.turns()));
        }
    }
    Ok(playback)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{self, Action, Digest, Direction, Mode, SealedTurn};
    use crate::replay::{Message, Recorder};

    /// A walk of 200 turns through noise, with a word after turn 50. Returns the digest after each turn.
    fn record(path: &Path, lie_at: u64) -> Vec<Digest> {
        let mut setup = game::Setup::new(Mode::Hotseat, 2);
        setup.settings.noise = true;
        let mut game = Game::new(setup, &Store::default()).unwrap();
        let (mut recorder, mut digests) =
            (Recorder::create(path, game.setup()).unwrap(), vec![game.digest()]);
        for number in 1..=200 {
            let turn = SealedTurn::of(&[Action::Move(Direction::East)]);
            game.play(&turn).unwrap();
            recorder.turn(&turn, if number == lie_at { Digest(0) } else { game.digest() }).unwrap();
            digests.push(game.digest());
            if number == 50 {
                recorder.message(&Message::new(number, Some(Seat::FIRST), "Ada", "hello")).unwrap();
            }
        }
        digests
    }

    fn settled(reel: &mut Reel, turn: u64) -> Option<Digest> {
        reel.seek(turn);
        while reel.is_busy() {
            reel.update(Duration::from_millis(5));
            thread::yield_now();
        }
        reel.game.as_ref().map(Game::digest)
    }

    #[test]
    fn any_turn_is_shown_as_it_was_played_with_the_chat_so_far() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let digests = record(file.path(), 0);
        let mut reel = Reel::open(file.path().into(), Setup::default(), Looks::default());
        for turn in [0, 137, 136, 3, 999, 49] {
            assert_eq!(settled(&mut reel, turn), Some(digests[turn.min(200) as usize]), "{turn}");
        }
        let has_chat = |turn| reel.log(turn).lines().any(|line| line.text == "hello");
        assert_eq!([49, 50, 200].map(has_chat), [false, true, true]);
    }

    #[test]
    fn a_recording_that_goes_wrong_says_where_and_plays_up_to_there() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let digests = record(file.path(), 90);
        let mut reel = Reel::open(file.path().into(), Setup::default(), Looks::default());
        settled(&mut reel, 0);
        assert_eq!(settled(&mut reel, 200), Some(digests[89]));
        assert!(reel.problem.as_ref().unwrap().contains("turn 90"));
    }
}
