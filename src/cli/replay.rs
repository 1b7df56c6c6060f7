//! `hashland replay`: plays a recording again, checking every turn.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use super::game_options::{Results, parse_count};
use super::replay_gif::Gif;
use super::{Failure, input, output, patience, progress};
use crate::game::Game;
use crate::replay::{self, Playback, Replay};

const EXAMPLES: &str = "\
Examples:
  hashland replay game.replay --verify
  hashland replay game.replay --turns 200 --out turn-200.rle
  hashland replay game.replay --gif game.gif
  hashland game.replay      Watch it in the window";

/// Play a recording again without a window, and report on how it ends
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Replaying {
    /// A recording, or - for standard input
    file: PathBuf,
    /// Say that every turn gave its recorded digest. A turn that does not is an error in any case
    #[arg(long)]
    verify: bool,
    /// Stop after this many turns
    #[arg(long, value_name = "N", value_parser = parse_count)]
    turns: Option<u64>,
    /// Wait for any leap. Without this, one that shows no sign of ending is refused
    #[arg(long)]
    patient: bool,
    #[command(flatten)]
    results: Results,
    #[command(flatten)]
    gif: Gif,
}

impl Replaying {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        self.results.check()?;
        let (name, store) = (input::name_of(&self.file), self.results.compute.store());
        let blame = |error: replay::Error| format!("{name}: {error}");
        let replay = if input::is_dash(&self.file) {
            Replay::read(io::stdin(), &store)
        } else {
            Replay::open(&self.file, &store)
        };
        let replay = replay.map_err(blame)?;
        if replay.cut_off {
            output::tell(
                "warning",
                format_args!("{name}: the file is cut off after turn {}", replay.turns.len()),
            );
        }
        let mut game = Game::new(replay.setup.clone(), &store).map_err(|error| blame(error.into()))?;
        self.results.compute.tune(&mut game);
        let (mut playback, control) = (Playback::starting_from(replay, game), progress::interruptible()?);
        let last = self.turns.unwrap_or(u64::MAX);
        let mut play = || {
            let written = self.gif.write(&mut playback, last, &control)?;
            Ok::<_, Failure>(written.and_then(|()| playback.seek_with(last, &control)))
        };
        let played = if self.patient { Some(play()) } else { patience::unless_hopeless(&control, play) };
        let played = played.ok_or_else(|| {
            let turn = playback.position() + 1;
            format!("{name}: the leap in turn {turn} shows no sign of ending; --patient waits for it")
        })??;
        if control.is_cancelled() {
            output::tell("interrupted", format_args!("stopped after turn {}", playback.position()));
            return self.results.deliver(playback.game()).map(|()| progress::INTERRUPTED.into());
        }
        played.map_err(blame)?;
        if self.verify {
            output::tell(
                "verified",
                format_args!("all {} turns give their recorded digests", playback.position()),
            );
        }
        self.results.deliver(playback.game())?;
        Ok(ExitCode::SUCCESS)
    }
}
