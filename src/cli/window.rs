//! `hashland [FILE]`: opens the window.

use std::path::PathBuf;
use std::process::ExitCode;

use super::Failure;
#[cfg(feature = "gui")]
use super::input;
use super::input::PatternOptions;
#[cfg(feature = "gui")]
use session::link::{self, Link};

#[derive(clap::Args)]
pub(super) struct WindowArgs {
    /// What to open: a pattern file, - for standard input, the name of a built-in pattern, an apgcode, a
    /// recorded game, a challenge bitmap or a link
    file: Option<PathBuf>,
    #[command(flatten)]
    options: PatternOptions,
}

impl WindowArgs {
    #[cfg(feature = "gui")]
    pub fn execute(self) -> Result<ExitCode, Failure> {
        if let Some(link) =
            self.file.as_ref().and_then(|file| file.to_str()).filter(|text| link::is_link(text))
        {
            Link::read(link)?;
            crate::ui::entry::open_link(link.into(), self.options.settings())?;
            return Ok(ExitCode::SUCCESS);
        } else if let Some(file) = self.file.as_ref().filter(|file| crate::ui::entry::is_game_file(file)) {
            // A bad file is reported before the window opens, so that a script sees the error.
            let name = input::name_of(file);
            let store = self.options.compute.store();
            if game::replay::Replay::is_at(file) {
                super::replay::check_file(file, &store).map_err(|error| format!("{name}: {error}"))?;
            } else {
                game::challenges::from_file(file, &store, game::Mode::Challenge)?;
            }
            self.options.note_unused();
            crate::ui::entry::open_file(file.clone(), self.options.settings())?;
            return Ok(ExitCode::SUCCESS);
        }
        let pattern = self.file.clone().map(|file| {
            let document = self.options.load(&file)?;
            let code = if input::is_apgcode(&file) { document.name().map(str::to_owned) } else { None };
            let title =
                code.unwrap_or_else(|| input::name_of(file.file_name().map_or(&file, std::path::Path::new)));
            let path = Some(file).filter(|file| !input::is_dash(file) && file.is_file());
            Ok::<_, Failure>(crate::ui::entry::NamedPattern { document, title, path })
        });
        match (pattern.transpose(), self.file) {
            (Err(failure), Some(file)) if input::choices(&failure).is_some() && file.is_file() => {
                crate::ui::entry::open_file(file, self.options.settings())?
            }
            (pattern, _) => crate::ui::entry::open(pattern?, self.options.settings())?,
        }
        Ok(ExitCode::SUCCESS)
    }

    #[cfg(not(feature = "gui"))]
    pub fn execute(self) -> Result<ExitCode, Failure> {
        Err("this build has no window (it lacks the feature `gui`); `hashland run` needs none".into())
    }
}
