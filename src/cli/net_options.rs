//! What `host` and `join` have in common.

use std::env::{self, VarError};
use std::path::PathBuf;
use std::process::ExitCode;

use super::game_results::ResultOptions;
use super::game_results::check_recording;
use super::input::named;
use super::{Failure, output, signals};
use engine::{Control, Store};
use game::replay::{Message, Replay, folder};
use game::{Game, Strength};
use session::NetRecorder;
use session::remote::LobbyRequest;

#[derive(clap::Args)]
#[command(next_help_heading = "Taking part")]
pub(super) struct NetOptions {
    /// Your name, as the other players see it
    #[arg(long, default_value = "", hide_default_value = true)]
    pub name: String,
    /// Use a password instead of the game's random code. Other users of this machine can see it, so prefer
    /// --ask-password or the environment variable HASHLAND_PASSWORD
    #[arg(long)]
    password: Option<String>,
    /// Ask for the password at the terminal
    #[arg(long, conflicts_with = "password")]
    ask_password: bool,
    /// Run without a window. You do not play unless you add --bot
    #[arg(long)]
    pub headless: bool,
    /// Let a bot play for you
    #[arg(long, requires = "headless")]
    pub bot: bool,
    /// How well bots play
    #[arg(long, default_value = "strong", value_parser = named(Strength::NAMED), ignore_case = true)]
    pub strength: Strength,
    /// Where to record the game [default: a new file in your folder of recorded games]
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub results: ResultOptions,
}

pub(super) fn tell_message(message: &Message) {
    if message.name.is_empty() {
        output::tell("note", &message.text);
    } else {
        output::tell("chat", format_args!("<{}> {}", message.name, message.text));
    }
}

/// Keeps the recording of a game without a window.
pub(super) struct HeadlessRecorder {
    /// From `--record`.
    path: Option<PathBuf>,
    /// From the start of the game on.
    recorder: Option<NetRecorder>,
}

impl HeadlessRecorder {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self { path, recorder: None }
    }

    /// Writes what is new in the log. `player` tells this peer's file from those of others on the machine.
    pub fn follow(&mut self, log: &Replay, player: &str, store: &Store) {
        let recorder = self.recorder.get_or_insert_with(|| {
            let path = self.path.take().unwrap_or_else(|| {
                let path = folder::net_recording(&folder::path(), log, player, store);
                output::tell("recording", path.display());
                path
            });
            NetRecorder::new(path)
        });
        if let Err(fault) = recorder.follow(log) {
            output::tell("warning", format_args!("the recording stopped: {fault}"));
        }
    }
}

impl NetOptions {
    /// Finds out, before anyone has joined, whether the game could be recorded and its board saved.
    pub fn check_files(&self) -> Result<(), Failure> {
        self.results.check()?;
        self.record.as_deref().map(check_recording).transpose()?;
        Ok(())
    }

    /// The password from the option, the terminal or the environment. It is empty if there is none.
    pub fn password(&self) -> Result<String, Failure> {
        if self.ask_password {
            let typed = rpassword::prompt_password("Password: ");
            return Ok(typed.map_err(|error| format!("cannot ask for the password at a terminal: {error}"))?);
        }
        match (&self.password, env::var("HASHLAND_PASSWORD")) {
            (Some(password), _) => Ok(password.clone()),
            (None, Ok(password)) => Ok(password),
            (None, Err(VarError::NotPresent)) => Ok(String::new()),
            (None, Err(VarError::NotUnicode(_))) => Err("HASHLAND_PASSWORD is not valid text".into()),
        }
    }

    /// Reports on the game as far as it got. An unfinished game fails with `reason`, unless interrupted.
    pub fn finish(
        &self,
        game: Option<&Game>,
        reason: Option<&str>,
        control: &Control,
    ) -> Result<ExitCode, Failure> {
        if let Some(game) = game {
            self.results.report(game)?;
        }
        if game.is_some_and(Game::is_over) {
            Ok(ExitCode::SUCCESS)
        } else if control.is_cancelled() {
            Ok(signals::exit_status())
        } else {
            Err(reason.unwrap_or("the game stopped").into())
        }
    }

    #[cfg(feature = "gui")]
    pub fn open_lobby(&self, request: LobbyRequest) -> Result<ExitCode, Failure> {
        if self.results.is_wanted() {
            return Err("--json and --out need --headless".into());
        }
        crate::ui::entry::open_lobby(
            request,
            &self.name,
            self.record.clone(),
            self.results.compute.settings(),
        )?;
        Ok(ExitCode::SUCCESS)
    }

    #[cfg(not(feature = "gui"))]
    pub fn open_lobby(&self, _: LobbyRequest) -> Result<ExitCode, Failure> {
        Err("this build has no window (it lacks the feature `gui`); add --headless".into())
    }
}
