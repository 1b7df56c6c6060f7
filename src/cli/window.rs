//! `hashland [FILE]`: opens the window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Failure;
#[cfg(feature = "gui")]
use super::input;
use super::input::Setup;

#[derive(clap::Args)]
pub(super) struct Window {
    /// A recorded game, a challenge bitmap, a pattern file, - for standard input, the name of a built-in pattern, or an apgcode
    file: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

impl Window {
    #[cfg(feature = "gui")]
    pub fn execute(self) -> Result<ExitCode, Failure> {
        if let Some(file) = self.file.as_ref().filter(|file| crate::ui::is_game_file(file)) {
            // A file that is refused is refused here, where a script can see it.
            let (name, store) = (input::name_of(file), self.setup.compute.store());
            if game::replay::Replay::is_at(file) {
                super::replay::check_file(file, &store).map_err(|error| format!("{name}: {error}"))?;
            } else {
                game::challenges::from_file(file, &store, game::Mode::Challenge)?;
            }
            self.setup.note_unused();
            crate::ui::open_game(file.clone(), self.setup.compute.settings())?;
            return Ok(ExitCode::SUCCESS);
        }
        let pattern = self.file.map(|file| {
            let document = self.setup.load(&file)?;
            let code = document.name().filter(|_| input::is_apgcode(&file)).map(str::to_owned);
            let title =
                code.unwrap_or_else(|| input::name_of(file.file_name().map_or(&file, std::path::Path::new)));
            let path = Some(file).filter(|file| !input::is_dash(file) && file.is_file());
            Ok::<_, Failure>(crate::ui::Named { document, title, path })
        });
        crate::ui::open(pattern.transpose()?, self.setup.compute.settings())?;
        Ok(ExitCode::SUCCESS)
    }

    #[cfg(not(feature = "gui"))]
    pub fn execute(self) -> Result<ExitCode, Failure> {
        Err("this build has no window (it lacks the feature `gui`); `hashland run` needs none".into())
    }
}
