//! What `host` and `join` have in common.

use std::path::PathBuf;
use std::process::ExitCode;

use super::game_options::{Results, named};
use super::{Failure, output, progress};
use crate::engine::Control;
use crate::formats::atomic;
use crate::game::{Game, Phase, Strength};
pub(super) use crate::net::Lobby;
use crate::net::Scribe;
use crate::replay::{Message, Replay};

#[derive(clap::Args)]
#[command(next_help_heading = "Taking part")]
pub(super) struct NetOptions {
    /// What the others see you as
    #[arg(long, default_value = "", hide_default_value = true)]
    pub name: String,
    /// The game's password. It is sent unencrypted
    #[arg(long, default_value = "", hide_default_value = true)]
    pub password: String,
    /// Open no window. Without --bot, take no seat either
    #[arg(long)]
    pub headless: bool,
    /// Let a bot play your seat
    #[arg(long, requires = "headless")]
    pub bot: bool,
    /// How well bots play
    #[arg(long, default_value = "strong", value_parser = named(Strength::NAMED), ignore_case = true)]
    pub strength: Strength,
    /// Record the game as it goes. The window always does, by default in its own folder
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub results: Results,
}

pub(super) fn tell_message(message: &Message) {
    if message.name.is_empty() {
        output::tell("note", &message.text);
    } else {
        output::tell("chat", format_args!("<{}> {}", message.name, message.text));
    }
}

pub(super) fn record(scribe: &mut Scribe, log: &Replay) {
    if let Err(fault) = scribe.follow(log) {
        output::tell("warning", format_args!("the recording stopped: {fault}"));
    }
}

impl NetOptions {
    /// Finds out, before anyone has joined, whether the game could be recorded.
    pub fn check_recording(&self) -> Result<(), Failure> {
        let Some(path) = &self.record else { return Ok(()) };
        Ok(atomic::check(path).map_err(|error| format!("{}: {error}", path.display()))?)
    }

    /// Reports on the game as far as it got. One that stopped short is a failure, for its reason.
    pub fn finish(
        &self,
        game: Option<&Game>,
        reason: Option<&str>,
        control: &Control,
    ) -> Result<ExitCode, Failure> {
        game.map(|game| self.results.deliver(game)).transpose()?;
        if game.is_some_and(|game| game.phase() != Phase::Playing) {
            Ok(ExitCode::SUCCESS)
        } else if control.is_cancelled() {
            Ok(progress::INTERRUPTED.into())
        } else {
            Err(reason.unwrap_or("the game stopped").into())
        }
    }

    #[cfg(feature = "gui")]
    pub fn open_lobby(&self, lobby: Lobby) -> Result<ExitCode, Failure> {
        if self.results.is_wanted() {
            return Err("--json and --out need --headless".into());
        }
        crate::ui::open_lobby(lobby, &self.name, self.record.clone(), self.results.compute.for_window())?;
        Ok(ExitCode::SUCCESS)
    }

    #[cfg(not(feature = "gui"))]
    pub fn open_lobby(&self, _: Lobby) -> Result<ExitCode, Failure> {
        Err("this build has no window (it lacks the feature `gui`); add --headless".into())
    }
}
