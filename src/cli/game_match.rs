//! `hashland match`: plays a game without a window.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::game_options::GameOptions;
use super::game_results::ResultOptions;
use super::game_results::check_recording;
use super::numbers::parse_count;
use super::output::file_error;
use super::{Failure, input, output, signals};
use engine::Control;
use game::replay::Recorder;
use game::script::Script;
use game::{Action, Game, Phase, PlayedTurn, SealedTurn, Seat, Strength, TurnRequest};
use platform::task::block_on;
use session::{Driver, Request, run_game};

const EXAMPLES: &str = "\
Examples:
  hashland match --players 4 --generations 1000 --record game.replay
  hashland match --strength weak,strong --arena walled:40x30 --json
  hashland match --mode frontier --levels 3
  hashland match --mode siege --strength weak,strong --json
  printf 'H\\n>\\nL\\n_\\nleap 1e6\\n' | hashland match --players 1 --generations 0 --keys -";

/// How long bots play a game that has no limit of its own.
const ENDLESS_TURNS: u64 = 100_000;
const MAX_LINE_BYTES: usize = 4096;

/// Play the strategy game without a window, with bots or a script making the moves
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct MatchArgs {
    /// Read moves from this script, or from standard input with -. Each line is one turn: one key for each
    /// player (_ stands for Space), or `leap N` to advance N generations
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Bot strengths in player order, separated by commas. The last one applies to any further bots
    #[arg(long, value_delimiter = ',', default_value = "strong", value_parser = input::named(Strength::NAMED), ignore_case = true)]
    strength: Vec<Strength>,
    /// Stop after this many turns
    #[arg(long, value_name = "N", value_parser = parse_count)]
    turns: Option<u64>,
    /// Record the game to this replay file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    results: ResultOptions,
}

impl MatchArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        self.results.check()?;
        self.record.as_deref().map(check_recording).transpose()?;
        let settings = self.results.compute.settings();
        let game = Game::new(self.game.setup(&settings.store())?, &settings.store())?;
        let keys = self.keys.as_deref().map(ScriptReader::open).transpose()?;
        let scripted = if keys.is_some() { game.players().len() - usize::from(self.game.bots) } else { 0 };
        if keys.is_some() && scripted == 0 {
            return Err("bots take every seat, so there is none for the script".into());
        }
        let strengths = self.strength.iter().chain(self.strength.last().into_iter().cycle());
        let bots = game.setup().seats().skip(scripted).zip(strengths.copied()).collect();
        let is_endless = keys.is_none() && game.generations_left().is_none() && game.turns_left().is_none();
        let max_turns = self.turns.unwrap_or(if is_endless { ENDLESS_TURNS } else { u64::MAX });

        let control = signals::interruptible();
        let create = |path| Recorder::create(path, game.setup()).map_err(|error| file_error(path, error));
        let recorder = self.record.as_deref().map(create).transpose()?.zip(self.record.as_deref());
        let mut driver = MatchDriver {
            game,
            keys,
            scripted,
            bots,
            turn: None,
            max_turns,
            recorder,
            control,
            failure: None,
        };
        block_on(run_game(&mut driver, settings));
        let MatchDriver { game, control, failure, .. } = driver;
        if control.is_cancelled() {
            output::tell("interrupted", format_args!("stopped after turn {}", game.turns()));
            self.results.report(&game)?;
            return Ok(signals::exit_status());
        } else if let Some(failure) = failure {
            return Err(self.results.report_after(failure, &game));
        } else if self.turns.is_none() && game.turns() == max_turns {
            let note = format!("this game has no limit, so it stopped after {max_turns} turns; see --turns");
            output::tell("note", note);
        }
        self.results.report(&game)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Drives a game until it ends, the script ends, the turns are used up, something fails or the control is cancelled.
struct MatchDriver<'a> {
    game: Game,
    keys: Option<ScriptReader>,
    /// How many of the first seats the script plays.
    scripted: usize,
    bots: Vec<(Seat, Strength)>,
    /// The next turn, while the bots add their actions.
    turn: Option<SealedTurn>,
    max_turns: u64,
    recorder: Option<(Recorder, &'a Path)>,
    control: Control,
    failure: Option<Failure>,
}

impl Driver for MatchDriver<'_> {
    async fn next_request(&mut self) -> Option<Request> {
        if let Some(turn) = self.turn.take() {
            return Some(Request::Play(TurnRequest::new(&mut self.game, turn, self.control.clone())));
        }
        if self.game.turns() >= self.max_turns || self.control.is_cancelled() || self.failure.is_some() {
            return None;
        }
        self.turn = Some(match (self.game.phase(), &mut self.keys) {
            (Phase::Playing, None) => SealedTurn::default(),
            (Phase::Playing, Some(keys)) => {
                keys.next(self.scripted, &self.game).unwrap_or_else(|failure| {
                    self.failure = Some(failure);
                    None
                })?
            }
            (Phase::BetweenLevels(_), _) if self.game.is_level_won() => SealedTurn::all(Action::Proceed),
            _ => return None,
        });
        Some(Request::Think(self.game.clone(), self.bots.clone()))
    }

    fn set_action(&mut self, seat: Seat, action: Action) {
        self.turn.get_or_insert_default().set(seat, action);
    }

    fn finish_turn(&mut self, PlayedTurn { game, turn, events }: PlayedTurn) {
        self.game = game;
        if let Err(error) = events {
            self.failure = Some(format!("turn {}: {error}", self.game.turns() + 1).into());
        } else if let Some((recorder, path)) = &mut self.recorder {
            let recorded = recorder.turn(&turn, self.game.digest());
            self.failure = recorded.err().map(|error| file_error(path, error).into());
        }
    }
}

/// A script, read a line at a time so that it can come down a pipe.
struct ScriptReader {
    name: String,
    reader: Box<dyn BufRead>,
    line: u64,
    after_cr: bool,
    script: Script,
}

impl ScriptReader {
    fn open(path: &Path) -> Result<Self, Failure> {
        let name = input::name_of(path);
        let bytes = input::open_stream(path).map_err(|error| format!("{name}: {error}"))?;
        let text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        let reader = Box::new(BufReader::new(text));
        Ok(Self { name, reader, line: 0, after_cr: false, script: Script::new() })
    }

    /// The next line, which may end in LF, CRLF or CR. It never waits for input past the line's end.
    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            match (std::mem::replace(&mut self.after_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r' | b'\n') => return Ok(Some(String::from_utf8_lossy(&line).into_owned())),
                _ if line.len() == MAX_LINE_BYTES => {
                    return Err(io::Error::other(format!("the line is over {MAX_LINE_BYTES} bytes long")));
                }
                _ => line.push(byte),
            }
        }
        Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
    }

    fn next(&mut self, seats: usize, game: &Game) -> Result<Option<SealedTurn>, Failure> {
        loop {
            self.line += 1;
            let line = self.read_line();
            let file_error = |cause: String| format!("{}:{}: {cause}", self.name, self.line);
            let Some(line) = line.map_err(|error| file_error(error.to_string()))? else { return Ok(None) };
            if let Some(turn) = self.script.turn(&line, seats, game).map_err(file_error)? {
                return Ok(Some(turn));
            }
        }
    }
}
