//! `hashland run`: advances a pattern and reports on it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::input::{self, Setup};
use super::report::Report;
use super::{Failure, output, progress};
use crate::engine;
use crate::formats::{self, Document, ErrorKind, Format, atomic};
use crate::life::Generations;

const EXAMPLES: &str = "\
Examples:
  hashland run acorn --gens 5206
  hashland run gemini.mc.gz --gens 2^25 --memory 8GiB --out later.mc.gz
  hashland run soup.rle --gens 1e4 --rule 'B3(95)/S23:T256,256' --seed 7 --json
  hashland run xq4_153 --gens 100 --rule LifeHistory --out trail.rle
  hashland run old.lif --gens 0 --out new.rle
  echo 'b2o$2o$bo!' | hashland run - --gens 1103 --out -";

/// The result of a longer run is not thrown away because its format cannot hold it.
const WORTH_RESCUING: Duration = Duration::from_secs(30);

/// Advance a pattern without a window, and report on it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Run {
    #[arg(help = input::FILE_HELP)]
    file: PathBuf,
    /// How many generations to advance: 1000, 1e9 or 2^100
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    gens: Generations,
    /// Save the result as .rle, .mc, .cells, .lif, .life, .gol or .json, with .gz to zip it; - prints RLE
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Report in JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    setup: Setup,
}

impl Run {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let prints_pattern = self.out.as_deref().is_some_and(input::is_dash);
        if prints_pattern && self.json {
            let message = "--json and --out - would both write to standard output\n";
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
        }
        let target = self.out.as_deref().filter(|_| !prints_pattern).map(Target::new).transpose()?;
        let mut document = self.setup.load(&self.file, self.setup.compute.store())?;
        // A pattern seldom sheds its states, so refuse now and not after the run.
        if let Some(target) = &target {
            let mut later = document.universe.clone();
            later.set_generation(later.generation() + &self.gens);
            target.format.check(&later).map_err(|error| target.blame(error))?;
        }

        let control = progress::interruptible()?;
        self.setup.note_engine(document.universe.rule());
        let began = Instant::now();
        let outcome = progress::advance(&mut document.universe, self.gens, &control);
        let reached = document.universe.generation();
        let status = match outcome {
            Ok(()) => ExitCode::SUCCESS,
            Err(engine::Error::Cancelled) => {
                output::tell("interrupted", format_args!("stopped at generation {reached}"));
                progress::INTERRUPTED.into()
            }
            Err(error) => {
                let name = input::name_of(&self.file);
                return Err(format!("{name}: stopped at generation {reached}: {error}").into());
            }
        };

        if prints_pattern {
            print_pattern(&document)?;
        } else {
            // Neither the file nor the report is lost because the other failed.
            let save = if began.elapsed() > WORTH_RESCUING { Target::save_or_rescue } else { Target::save };
            let saved = target.map_or(Ok(()), |target| save(&target, &document));
            let report = Report::of(&document.universe);
            output::print(if self.json { serde_json::to_string(&report)? } else { report.to_string() })?;
            saved?;
        }
        Ok(status)
    }
}

/// A file that `--out` names, and that could be written when the run began.
pub(super) struct Target<'a> {
    path: &'a Path,
    format: Format,
}

impl<'a> Target<'a> {
    pub fn new(path: &'a Path) -> Result<Self, formats::Error> {
        let target = Self { path, format: Format::of_path(path)? };
        atomic::check(path).map_err(|error| target.blame(error.into()))?;
        Ok(target)
    }

    fn blame(&self, error: formats::Error) -> formats::Error {
        error.in_file(&self.path.display().to_string())
    }

    pub fn save(&self, document: &Document) -> Result<(), formats::Error> {
        formats::save(self.path, document)?;
        let forgotten = self.format.forgets(&document.universe).join(" or the ");
        if !forgotten.is_empty() {
            output::tell(
                "note",
                format_args!("{} does not keep the {forgotten}; .rle and .mc do", self.format),
            );
        }
        Ok(())
    }

    /// After a failure, tries a new macrocell file beside the one that was asked for.
    fn save_or_rescue(&self, document: &Document) -> Result<(), formats::Error> {
        self.save(document).inspect_err(|_| {
            let mut names = (1..100).map(|number| self.path.with_extension(format!("rescued-{number}.mc")));
            let rescue = names.find(|path| !path.exists());
            if let Some(path) = rescue.filter(|path| formats::save(path, document).is_ok()) {
                output::tell("note", format_args!("the result is in {} instead", path.display()));
            }
        })
    }
}

fn print_pattern(document: &Document) -> Result<(), formats::Error> {
    formats::write(io::stdout().lock(), Format::Rle, document).or_else(|error| match error.kind() {
        ErrorKind::Io(cause) if output::reader_left(cause) => Ok(()),
        _ => Err(error.in_file("standard output")),
    })
}

#[test]
fn a_result_that_its_format_cannot_hold_is_rescued_beside_earlier_ones() {
    let folder = tempfile::tempdir().unwrap();
    let [asked, earlier, rescued] =
        ["a.rle", "a.rescued-1.mc", "a.rescued-2.mc"].map(|name| folder.path().join(name));
    std::fs::write(&earlier, "earlier").unwrap();
    let vast = formats::read(&b"999999999999o!"[..], "line", &Default::default()).unwrap();
    Target::new(&asked).unwrap().save_or_rescue(&vast).unwrap_err();
    assert_eq!(formats::load(rescued).unwrap().pattern(), vast.universe.pattern());
    assert_eq!((asked.exists(), std::fs::read(earlier).unwrap()), (false, b"earlier".into()));
}
