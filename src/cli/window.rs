//! `hashland [FILE]`: opens the window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Failure;
use super::input::{self, Setup};

#[derive(clap::Args)]
pub(super) struct Window {
    #[arg(help = input::FILE_HELP)]
    file: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

impl Window {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        Err("this build has no window (it lacks the feature `gui`); `hashland run` needs none".into())
    }
}
