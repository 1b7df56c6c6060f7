//! `hashland collection`: makes a static folder that others can browse by its address.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::{Failure, input, output, signals};
use explore::library::collection;
use formats::ReadOptions;

const EXAMPLES: &str = "\
Examples:
  hashland collection ~/patterns --out site/guns --name \"Ann's guns\"

Put the folder on any file server. Others add its address in the library, with Add a collection.";

/// Make a collection of patterns, with an index and thumbnails, to publish on the web
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct CollectionArgs {
    /// The folder of patterns. The folders below it are included
    folder: PathBuf,
    /// The folder to write. It must be new, empty, or a collection already
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// What the library calls it [default: the name of the folder of patterns]
    #[arg(long)]
    name: Option<String>,
    /// Also look for NAME.rule in this folder. It may be given any number of times
    #[arg(long = "rule-dir", value_name = "DIR")]
    rule_dirs: Vec<PathBuf>,
}

impl CollectionArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let own_name = || Some(self.folder.canonicalize().ok()?.file_name()?.to_string_lossy().into_owned());
        let name = self.name.clone().or_else(own_name).unwrap_or_default();
        let control = signals::interruptible();
        let on_file = |path: &Path, problem: Option<String>| {
            if let Some(problem) = problem {
                output::tell("warning", format_args!("{} is left out: {problem}", input::name_of(path)));
            }
            !control.is_cancelled()
        };
        let options = ReadOptions::default().with_rule_dirs(&self.rule_dirs);
        let count = match collection::write(&self.folder, &self.out, &name, &options, on_file) {
            Err(_) if control.is_cancelled() => return Ok(signals::exit_status()),
            outcome => outcome?,
        };
        let patterns = session::wording::count(count as u64, "pattern");
        output::print(output::escaped(&format!("{}: {patterns}", self.out.display())))?;
        Ok(ExitCode::SUCCESS)
    }
}
