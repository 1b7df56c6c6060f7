//! The command line: a file for each command, and the arguments that they share.
//!
//! Results go to standard output, and all else to standard error.

mod completions;
mod game_match;
mod game_options;
mod game_report;
mod host;
mod identify;
mod input;
mod join;
mod net_options;
mod output;
mod patience;
mod progress;
mod render;
mod replay;
mod replay_gif;
mod report;
mod run;
mod signals;
mod target;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  hashland                          Open the window
  hashland ship.mc.gz               Open it on a pattern, a challenge or a replay
  hashland run acorn --gens 2^100   Advance a pattern without a window
  hashland identify r-pentomino     Say what becomes of one
  hashland match --players 4        Play a game between bots
  hashland host                     Host a game for friends to join
  hashland run --help               A command's own options and examples";

/// Explore enormous Life patterns, and play conquest with them.
#[derive(Parser)]
#[command(name = "hashland", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Window,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Run),
    Identify(identify::Identify),
    Render(render::Render),
    Match(game_match::Match),
    Replay(replay::Replaying),
    Host(host::Hosting),
    Join(join::Joining),
    Completions(completions::Completions),
}

/// Why a command stopped. The exit status is 1, and the user reads this.
type Failure = Box<dyn std::error::Error>;

/// The process's arguments. If they are wrong, it says why and exits.
fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        // The message quotes an argument, which may be the name of someone else's file.
        let escaped = std::env::args_os().map(|argument| output::escaped(&argument.to_string_lossy()));
        Arguments::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    let arguments = parse_arguments();
    if let Err(error) = signals::install() {
        output::tell("warning", format_args!("a signal will end this command without saving: {error}"));
    }
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("HASHLAND_LOG", "off")).init();
    let result = match arguments.command {
        Some(Command::Run(run)) => run.execute(),
        Some(Command::Identify(identify)) => identify.execute(),
        Some(Command::Render(render)) => render.execute(),
        Some(Command::Match(game)) => game.execute(),
        Some(Command::Replay(replay)) => replay.execute(),
        Some(Command::Host(host)) => host.execute(),
        Some(Command::Join(join)) => join.execute(),
        Some(Command::Completions(completions)) => completions.execute(),
        None => arguments.window.execute(),
    };
    result.unwrap_or_else(|failure| {
        output::tell("error", failure);
        ExitCode::FAILURE
    })
}
