//! `hashland match`: plays a game without a window.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::game_options::{GameOptions, Results, check_recording, named, parse_count};
use super::{Failure, input, output, signals};
use engine::Control;
use game::replay::{self, Recorder};
use game::script::Script;
use game::{Action, Bot, Game, Phase, SealedTurn, Seat, Strength};

const EXAMPLES: &str = "\
Examples:
  hashland match --players 4 --generations 1000 --record game.replay
  hashland match --strength weak,strong --arena walled:40x30 --json
  hashland match --mode frontier --levels 3
  printf 'H\\n>\\nL\\n_\\nleap 1e6\\n' | hashland match --players 1 --generations 0 --keys -";

/// How long bots play a game that has no limit of its own.
const ENDLESS_TURNS: u64 = 100_000;
const MAX_LINE_BYTES: usize = 4096;

/// Play a game without a window, by bots or from a script
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Match {
    /// A script, or - for standard input: a line a turn, a key a player, _ for Space, or `leap N`
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// How well the bots play, in seat order; the last holds for the rest
    #[arg(long, value_delimiter = ',', default_value = "strong", value_parser = named(Strength::NAMED), ignore_case = true)]
    strength: Vec<Strength>,
    /// Stop after this many turns
    #[arg(long, value_name = "N", value_parser = parse_count)]
    turns: Option<u64>,
    /// Record the game as it goes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
    #[command(flatten)]
    results: Results,
}

impl Match {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        self.results.check()?;
        self.record.as_deref().map(check_recording).transpose()?;
        let store = self.results.compute.store();
        let mut game = Game::new(self.game.setup(&store)?, &store)?;
        self.results.compute.tune(&mut game);
        let keys = self.keys.as_deref().map(Keys::open).transpose()?;
        if keys.is_some() && usize::from(self.game.bots) == game.players().len() {
            return Err("bots take every seat, so there is none for the script".into());
        }

        let control = signals::interruptible();
        let recorder = self.record.as_ref().map(|path| Recorder::create(path, game.setup()));
        let recorder = recorder.transpose().map_err(|error| self.blame_recording(&error))?;
        let played = self.play_all(&mut game, keys, recorder, &control);
        if control.is_cancelled() {
            output::tell("interrupted", format_args!("stopped after turn {}", game.turns()));
            self.results.deliver(&game)?;
            return Ok(signals::exit_status());
        }
        played.map_err(|failure| self.results.deliver_after(failure, &game))?;
        self.results.deliver(&game)?;
        Ok(ExitCode::SUCCESS)
    }

    fn blame_recording(&self, error: &replay::Error) -> String {
        format!("{}: {error}", self.record.clone().unwrap_or_default().display())
    }

    /// Plays until the game ends, the script ends, the turns are used up or the control is cancelled.
    fn play_all(
        &self,
        game: &mut Game,
        mut keys: Option<Keys>,
        mut recorder: Option<Recorder>,
        control: &Control,
    ) -> Result<(), Failure> {
        let scripted = if keys.is_some() { game.players().len() - usize::from(self.game.bots) } else { 0 };
        let strengths = self.strength.iter().chain(self.strength.last().into_iter().cycle());
        let mut bots: Vec<(Seat, Box<dyn Bot>)> =
            game.setup().seats().skip(scripted).zip(strengths.map(|strength| strength.bot())).collect();
        let endless = keys.is_none() && game.generations_left().is_none() && game.turns_left().is_none();
        let most = self.turns.unwrap_or(if endless { ENDLESS_TURNS } else { u64::MAX });
        while game.turns() < most && !control.is_cancelled() {
            let mut turn = match (game.phase(), &mut keys) {
                (Phase::Playing, None) => SealedTurn::default(),
                (Phase::Playing, Some(keys)) => match keys.next(scripted, game)? {
                    Some(turn) => turn,
                    None => break,
                },
                (Phase::BetweenLevels(outcome), _) if outcome.winner == Some(Seat::FIRST.color()) => {
                    SealedTurn::all(Action::Proceed)
                }
                _ => break,
            };
            for (seat, bot) in bots.iter_mut().filter(|_| game.phase() == Phase::Playing) {
                if game.players()[seat.index()].out.is_none() {
                    turn.set(*seat, bot.act(game, *seat));
                }
            }
            if play(game, &turn, &mut bots, control)?
                && let Some(recorder) = &mut recorder
            {
                recorder.turn(&turn, game.digest()).map_err(|error| self.blame_recording(&error))?;
            }
        }
        if self.turns.is_none() && game.turns() == most {
            output::tell(
                "note",
                format_args!("this game has no limit, so it stopped after {most} turns; see --turns"),
            );
        }
        Ok(())
    }
}

/// False if the turn was cancelled.
fn play(
    game: &mut Game,
    turn: &SealedTurn,
    bots: &mut [(Seat, Box<dyn Bot>)],
    control: &Control,
) -> Result<bool, Failure> {
    match game.play_with(turn, control) {
        Ok(events) => {
            bots.iter_mut().for_each(|(_, bot)| bot.observe(&events));
            Ok(true)
        }
        Err(game::Error::Engine(engine::Error::Cancelled)) => Ok(false),
        Err(error) => Err(format!("turn {}: {error}", game.turns() + 1).into()),
    }
}

/// A script, read a line at a time so that it can come down a pipe.
struct Keys {
    name: String,
    reader: Box<dyn BufRead>,
    line: u64,
    after_cr: bool,
    script: Script,
}

impl Keys {
    fn open(path: &Path) -> Result<Self, Failure> {
        let name = input::name_of(path);
        let bytes = input::open_stream(path).map_err(|error| format!("{name}: {error}"))?;
        let text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
        Ok(Self {
            name,
            reader: Box::new(BufReader::new(text)),
            line: 0,
            after_cr: false,
            script: Script::new(),
        })
    }

    /// The next line, which may end in LF, CRLF or CR. Nothing after its end is waited for.
    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            match (std::mem::replace(&mut self.after_cr, byte == b'\r'), byte) {
                (true, b'\n') => {}
                (_, b'\r' | b'\n') => return Ok(Some(String::from_utf8_lossy(&line).into_owned())),
                _ if line.len() == MAX_LINE_BYTES => {
                    return Err(io::Error::other("the line is over 4096 bytes long"));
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
            let blame = |cause: String| format!("{}:{}: {cause}", self.name, self.line);
            let Some(line) = line.map_err(|error| blame(error.to_string()))? else { return Ok(None) };
            if let Some(turn) = self.script.turn(&line, seats, game).map_err(blame)? {
                return Ok(Some(turn));
            }
        }
    }
}
