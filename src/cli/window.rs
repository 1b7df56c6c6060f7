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
    #[cfg(feature = "gui")]
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let store = self.setup.store();
        let document = self.file.as_ref().map(|file| self.setup.load(file, store.clone())).transpose()?;
        let title =
            self.file.map(|file| input::name_of(file.file_name().map_or(&file, std::path::Path::new)));
        crate::ui::open(document, title, store)?;
        Ok(ExitCode::SUCCESS)
    }

    #[cfg(not(feature = "gui"))]
    pub fn execute(self) -> Result<ExitCode, Failure> {
        Err("this build has no window (it lacks the feature `gui`); `hashland run` needs none".into())
    }
}
