//! The arguments that save and report the result of a game.

use std::path::{Path, PathBuf};

use super::engine_options::EngineOptions;
use super::game_report::GameReport;
use super::output::file_error;
use super::output_file::OutputFile;
use super::{Failure, output};
use formats::Document;
use game::replay::Replay;
use game::{BitmapKind, Game, Seat, bitmap_of};
use platform::files::atomic;

/// The options for saving and reporting the result of a game.
#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub(super) struct ResultOptions {
    /// Save the final board. The extension sets the format, and .bmp also keeps the generators and seeds
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub compute: EngineOptions,
}

impl ResultOptions {
    /// Whether anything is asked for that only a game without a window gives.
    #[cfg(feature = "gui")]
    pub fn is_wanted(&self) -> bool {
        self.json || self.out.is_some()
    }

    /// Finds out, before the game, whether its board could be saved.
    pub fn check(&self) -> Result<(), Failure> {
        match self.out.as_deref() {
            Some(path) if is_bitmap(path) => {
                Ok(atomic::check(path).map_err(|error| file_error(path, error))?)
            }
            path => Ok(path.map(OutputFile::new).transpose().map(drop)?),
        }
    }

    /// Saves and reports a game that a failure stopped, if `--out` was given. Returns the same failure.
    pub fn report_after(&self, failure: Failure, game: &Game) -> Failure {
        if self.out.is_some()
            && let Err(second) = self.report(game)
        {
            output::tell("error", second);
        }
        failure
    }

    /// Saves and reports. Neither is lost because the other failed.
    pub fn report(&self, game: &Game) -> Result<(), Failure> {
        let saved = self.out.as_deref().map_or(Ok(()), |path| save(path, game));
        output::print_report(&GameReport::of(game), self.json)?;
        saved
    }
}

/// Finds out, before the game, whether it could be recorded at `path` without replacing any other kind of file.
pub(super) fn check_recording(path: &Path) -> Result<(), String> {
    let has_content = path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
    if has_content && !Replay::is_at(path) {
        return Err(file_error(path, "the file is not a recording, so --record does not replace it"));
    }
    atomic::check(path).map_err(|error| file_error(path, error))
}

fn is_bitmap(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("bmp"))
}

fn save(path: &Path, game: &Game) -> Result<(), Failure> {
    if !is_bitmap(path) {
        return Ok(OutputFile::new(path)?.save(&Document::new(game.universe().clone()))?);
    }
    let kind = BitmapKind::Plain { colors: Seat::ALL.map(Seat::color) };
    let bytes = bitmap_of(game, kind).map_err(|error| file_error(path, error))?;
    Ok(atomic::write(path, |file| file.write_all(&bytes)).map_err(|error| file_error(path, error))?)
}
