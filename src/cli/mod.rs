//! The command line: a file for each command, and the arguments that they share.
//!
//! Results go to standard output, and all else to standard error.

mod collection;
mod completions;
mod engine_options;
mod game_match;
mod game_options;
mod game_report;
mod game_results;
mod host;
mod identify;
mod identity_report;
mod input;
mod join;
mod manual;
mod net_options;
mod numbers;
mod output;
mod output_file;
mod pattern_report;
mod progress;
mod render;
mod replay;
mod replay_gif;

mod run;
mod script;
mod search;
mod search_report;
mod signals;
mod watchdog;
mod window;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  hashland                          Open the window
  hashland ship.mc.gz               Open a pattern, a challenge or a replay in it
  hashland run acorn --gens 2^100   Advance a pattern without a window
  hashland identify r-pentomino     Find out what a pattern is or becomes
  hashland script mine.py acorn     Run a Python script for Golly on a pattern
  hashland search --soups 1e5       Count what random soups leave
  hashland match --players 4        Play a game between bots
  hashland host                     Host a game for friends to join
  hashland run --help               Show a command's options and examples";

/// Explore enormous Life patterns, and play a strategy game built on Life.
#[derive(Parser)]
#[command(name = "hashland", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    window: window::WindowArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    Run(run::RunArgs),
    Identify(identify::IdentifyArgs),
    Render(render::RenderArgs),
    Script(script::ScriptArgs),
    Search(search::SearchArgs),
    Match(game_match::MatchArgs),
    Replay(replay::ReplayArgs),
    Host(host::HostArgs),
    Join(join::JoinArgs),
    Collection(collection::CollectionArgs),
    Completions(completions::CompletionsArgs),
    #[command(hide = true)]
    Manual(manual::ManualArgs),
}

/// Why a command stopped. The exit status is 1, and the user reads this.
type Failure = Box<dyn std::error::Error>;

/// The process's arguments. If they are wrong, it says why and exits.
fn parse_arguments() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|error| {
        // The message quotes an argument, which could be a file name with terminal control characters in it.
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
        Some(CliCommand::Run(run)) => run.execute(),
        Some(CliCommand::Identify(identify)) => identify.execute(),
        Some(CliCommand::Render(render)) => render.execute(),
        Some(CliCommand::Script(script)) => script.execute(),
        Some(CliCommand::Search(search)) => search.execute(),
        Some(CliCommand::Match(game)) => game.execute(),
        Some(CliCommand::Replay(replay)) => replay.execute(),
        Some(CliCommand::Host(host)) => host.execute(),
        Some(CliCommand::Join(join)) => join.execute(),
        Some(CliCommand::Completions(completions)) => completions.execute(),
        Some(CliCommand::Collection(collection)) => collection.execute(),
        Some(CliCommand::Manual(manual)) => manual.execute(),
        None => arguments.window.execute(),
    };
    result.unwrap_or_else(|failure| {
        output::tell("error", &failure);
        for name in input::choices(&failure).unwrap_or_default() {
            output::tell("choice", format_args!("--entry {name:?}"));
        }
        ExitCode::FAILURE
    })
}
