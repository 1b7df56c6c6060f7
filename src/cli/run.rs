//! `hashland run`: advances a pattern and reports on it.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::input::{self, PatternOptions};
use super::output_file::{OutputFile, print_pattern};
use super::pattern_report::PatternReport;
use super::{Failure, output, progress, signals};
use engine::life::Generations;

const EXAMPLES: &str = "\
Examples:
  hashland run acorn --gens 5206
  hashland run gemini.mc.gz --gens 2^25 --memory 8GiB --out later.mc.gz
  hashland run soup.rle --gens 1e4 --rule 'B3(95)/S23:T256,256' --seed 7 --json
  hashland run xq4_153 --gens 100 --rule LifeHistory --out trail.rle
  hashland run old.lif --gens 0 --out new.rle
  echo 'b2o$2o$bo!' | hashland run - --gens 1103 --out -";

/// If a run took longer than this and its result cannot be saved as asked, it is saved as a macrocell file.
const WORTH_RESCUING: Duration = Duration::from_secs(30);

/// Advance a pattern without a window, and print its population and bounds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct RunArgs {
    #[arg(help = input::FILE_HELP)]
    file: PathBuf,
    /// How many generations to advance, such as 1000, 1e9 or 2^100
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    gens: Generations,
    /// Save the result as .rle, .mc, .cells, .lif, .life, .gol or .json. Add .gz to compress it, or use -
    /// to print RLE
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PatternOptions,
}

impl RunArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let prints_pattern = self.out.as_deref().is_some_and(input::is_dash);
        let target = OutputFile::for_option(self.out.as_deref(), self.json)?;
        let mut document = self.options.load(&self.file)?;
        // If the format cannot hold the pattern now, it is unlikely to later, so fail before the run.
        if let Some(target) = &target {
            let mut later = document.universe.clone();
            later.set_generation(later.generation() + &self.gens);
            target.check(&later)?;
        }

        let control = signals::interruptible();
        self.options.note_engine(document.universe.rule());
        let began = Instant::now();
        let outcome =
            progress::with_bar(|| control.progress(), || document.universe.advance_with(self.gens, &control));
        let reached = document.universe.generation();
        let status = match outcome {
            Ok(()) => ExitCode::SUCCESS,
            Err(engine::Error::Cancelled) => {
                output::tell("interrupted", format_args!("stopped at generation {reached}"));
                signals::exit_status()
            }
            Err(error) => {
                let name = input::name_of(&self.file);
                output::tell("error", format_args!("{name}: stopped at generation {reached}: {error}"));
                if self.out.is_none() {
                    return Ok(ExitCode::FAILURE);
                }
                ExitCode::FAILURE
            }
        };

        if prints_pattern {
            print_pattern(&document)?;
        } else {
            // Neither the file nor the report is lost because the other failed.
            let is_worth_rescuing = began.elapsed() > WORTH_RESCUING;
            let save =
                if is_worth_rescuing { OutputFile::save_or_rescue } else { OutputFile::save_for_golly };
            let saved = target.map_or(Ok(()), |target| save(&target, &document));
            let printed = output::print_report(&PatternReport::of(&document.universe), self.json);
            saved?;
            printed?;
        }
        Ok(status)
    }
}
