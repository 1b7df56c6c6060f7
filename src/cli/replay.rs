//! `hashland replay`: plays a recording again, checking every turn.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::game_results::ResultOptions;
use super::numbers::parse_count;
use super::replay_gif::GifOptions;
use super::{Failure, input, output, signals, watchdog};
use engine::{Control, Store};
use game::replay::{self, Playback, Reader, Replay};
use game::{Digest, Game, PlayedTurn, Setup, TurnRequest};
use platform::task::block_on;
use session::{Driver, Request, run_game};

const EXAMPLES: &str = "\
Examples:
  hashland replay game.replay --verify
  hashland replay game.replay --turns 200 --out turn-200.rle
  hashland replay game.replay --gif game.gif
  hashland game.replay      Watch it in the window";

/// Replay a recorded game without a window, and report how it ends
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct ReplayArgs {
    /// A recording, or - for standard input
    file: PathBuf,
    /// Print a confirmation that every turn matched the recording. A mismatch is an error even without this
    #[arg(long)]
    verify: bool,
    /// Stop after this many turns
    #[arg(long, value_name = "N", value_parser = parse_count)]
    turns: Option<u64>,
    /// Wait for slow leaps (turns that advance many generations). Without this, a leap that looks set to take
    /// over an hour stops the replay
    #[arg(long)]
    patient: bool,
    #[command(flatten)]
    results: ResultOptions,
    #[command(flatten)]
    gif: GifOptions,
}

impl ReplayArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        self.results.check()?;
        let store = self.results.compute.store();
        let (game, played) = if self.gif.is_wanted() { self.animate(&store)? } else { self.stream(&store)? };
        let Some(played) = played else {
            let turn = game.turns() + 1;
            let cause = format!("the leap in turn {turn} shows no sign of ending; --patient waits for it");
            return Err(format!("{}: {cause}", input::name_of(&self.file)).into());
        };
        if signals::interruptible().is_cancelled() {
            output::tell("interrupted", format_args!("stopped after turn {}", game.turns()));
            self.results.report(&game)?;
            return Ok(signals::exit_status());
        }
        played?;
        if self.verify {
            output::tell("verified", format_args!("all {} turns give their recorded digests", game.turns()));
        }
        self.results.report(&game)?;
        Ok(ExitCode::SUCCESS)
    }

    /// Plays each turn as it is read, so that a recording of any length takes little memory.
    fn stream(&self, store: &Store) -> Result<(Game, Played), Failure> {
        // Damage is found before the turns are played, unless they come down a pipe.
        if !input::is_dash(&self.file) && self.file.is_file() {
            check_file(&self.file, store).map_err(|error| self.file_error(error))?;
        }
        let reader = Reader::new(self.open()?, store).map_err(|error| self.file_error(error))?;
        let game = self.begin(&reader.setup, store)?;
        let mut driver =
            ReplayDriver { reader, game, last_turn: self.last_turn(), expected: None, outcome: Ok(()) };
        let played = self.watch(|_| {
            block_on(run_game(&mut driver, self.results.compute.settings()));
            std::mem::replace(&mut driver.outcome, Ok(())).map_err(|error| self.file_error(error))
        });
        if driver.reader.cut_off {
            self.warn_of_cut(driver.reader.turns);
        }
        Ok((driver.game, played))
    }

    /// Plays with the whole recording in memory, since an animation goes through it more than once.
    fn animate(&self, store: &Store) -> Result<(Game, Played), Failure> {
        let replay = Replay::read(self.open()?, store).map_err(|error| self.file_error(error))?;
        if replay.cut_off {
            self.warn_of_cut(replay.turns.len());
        }
        let game = self.begin(&replay.setup, store)?;
        let mut playback = Playback::starting_from(replay, game);
        let played = self.watch(|control| {
            let written = self.gif.write(&mut playback, self.last_turn(), control)?;
            written.map_err(|error| self.file_error(error))?;
            playback.seek_with(self.last_turn(), control).map_err(|error| self.file_error(error))
        });
        Ok((playback.game().clone(), played))
    }

    fn open(&self) -> Result<impl Read + use<>, Failure> {
        input::open_stream(&self.file).map_err(|error| self.file_error(error.into()))
    }

    fn begin(&self, setup: &Setup, store: &Store) -> Result<Game, Failure> {
        let mut game = Game::new(setup.clone(), store).map_err(|error| self.file_error(error.into()))?;
        self.results.compute.settings().apply_to_game(&mut game);
        Ok(game)
    }

    /// Runs `play` so that a signal cancels it. Without `--patient`, so does a leap that is too slow.
    fn watch(&self, play: impl FnOnce(&Control) -> Result<(), Failure>) -> Played {
        let control = signals::interruptible();
        if self.patient {
            Some(play(&control))
        } else {
            watchdog::unless_stalled(&control, || play(&control))
        }
    }

    fn last_turn(&self) -> u64 {
        self.turns.unwrap_or(u64::MAX)
    }

    fn file_error(&self, error: replay::Error) -> Failure {
        format!("{}: {error}", input::name_of(&self.file)).into()
    }

    fn warn_of_cut(&self, turns: usize) {
        let name = input::name_of(&self.file);
        output::tell("warning", format_args!("{name}: the file is cut off after turn {turns}"));
    }
}

/// How the playing ended, or `None` if it was cancelled because a leap was too slow.
type Played = Option<Result<(), Failure>>;

/// Reads a whole recording to find any damage, and keeps none of it.
pub(super) fn check_file(path: &Path, store: &Store) -> Result<(), replay::Error> {
    Reader::new(File::open(path)?, store)?.check_rest()
}

/// Drives a game by the turns of a recording as they are read, and checks each against its digest.
struct ReplayDriver<R> {
    reader: Reader<R>,
    game: Game,
    last_turn: u64,
    /// The digest after the turn that is being played.
    expected: Option<Digest>,
    outcome: Result<(), replay::Error>,
}

impl<R: Read> Driver for ReplayDriver<R> {
    async fn next_request(&mut self) -> Option<Request> {
        let control = signals::interruptible();
        if self.outcome.is_err() || control.is_cancelled() {
            return None;
        }
        let is_done = self.reader.turns as u64 >= self.last_turn;
        let next = if is_done { self.reader.check_rest().map(|()| None) } else { self.reader.next_turn() };
        let (turn, digest) = next.map_err(|error| self.outcome = Err(error)).ok()??;
        self.expected = Some(digest);
        Some(Request::Play(TurnRequest::new(&mut self.game, turn, control)))
    }

    fn finish_turn(&mut self, PlayedTurn { game, events, .. }: PlayedTurn) {
        self.outcome = match events {
            Err(error) => Err(error.into()),
            Ok(_) if Some(game.digest()) == self.expected => Ok(()),
            Ok(_) => Err(replay::Error::Mismatch { turn: self.reader.turns as u64 }),
        };
        self.game = game;
    }
}
