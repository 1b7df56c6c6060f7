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
        let pattern = self.file.map(|file| {
            let document = self.setup.load(&file, self.setup.compute.store())?;
            let title = input::name_of(file.file_name().map_or(&file, std::path::Path::new));
            let path = Some(file).filter(|file| !input::is_dash(file) && file.is_file());
            Ok::<_, Failure>(crate::ui::Named { document, title, path })
        });
        crate::ui::open(pattern.transpose()?, self.setup.compute.for_window())?;
        Ok(ExitCode::SUCCESS)
    }

    #[cfg(not(feature = "gui"))]
    pub fn execute(self) -> Result<ExitCode, Failure> {
        Err("this build has no window (it lacks the feature `gui`); `hashland run` needs none".into())
    }
}
