//! `hashland manual`: the manual pages, for a package to install.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;

use super::{Arguments, Failure};

/// Write a manual page for each command
#[derive(clap::Args)]
pub(super) struct ManualArgs {
    /// The folder to write them in
    folder: PathBuf,
}

impl ManualArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let written = platform::files::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Arguments::command(), &self.folder));
        written.map_err(|error| format!("{}: {error}", self.folder.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}
