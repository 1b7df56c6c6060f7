//! `hashland run`: advances a pattern and reports on it.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::input::{self, Setup};
use super::report::Report;
use super::target::{Target, print_pattern};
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
        let mut document = self.setup.load(&self.file)?;
        // A pattern seldom sheds its states, so refuse now and not after the run.
        if let Some(target) = &target {
            let mut later = document.universe.clone();
            later.set_generation(later.generation() + &self.gens);
            target.check(&later)?;
        }

        let control = signals::interruptible();
        self.setup.note_engine(document.universe.rule());
        let began = Instant::now();
        let outcome = progress::advance(&mut document.universe, self.gens, &control);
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
            let save = if is_worth_rescuing { Target::save_or_rescue } else { Target::save_for_golly };
            let saved = target.map_or(Ok(()), |target| save(&target, &document));
            let report = Report::of(&document.universe);
            let printed =
                output::print(if self.json { serde_json::to_string(&report)? } else { report.to_string() });
            saved?;
            printed?;
        }
        Ok(status)
    }
}
