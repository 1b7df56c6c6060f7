//! `hashland identify`: says what a pattern is.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use platform::task::Work;

use super::identity_report::IdentityReport;
use super::input::{self, PatternOptions};
use super::numbers::parse_count_within;
use super::{Failure, output, signals};
use explore::identify::{self, Report};

const EXAMPLES: &str = "\
Examples:
  hashland identify acorn
  hashland identify gun.rle --json
  hashland identify xq4_153/b36s23
  hashland identify machine.mc.gz --gens 1e8 --time 2h";

/// Say whether a pattern is a still life, oscillator, spaceship, gun, puffer or rake, or how it ends
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct IdentifyArgs {
    #[arg(help = input::FILE_HELP)]
    file: PathBuf,
    /// The most generations to run the pattern for, up to 2^40
    #[arg(long, value_name = "N", value_parser = parse_reach, default_value_t = identify::DEFAULT_REACH)]
    gens: u64,
    /// Give up after this long, such as 90s or 10m
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration, default_value = "30s")]
    time: Duration,
    /// Measure heat, mod, cell periods and the range of rules even if the pattern is large or its period long
    #[arg(long)]
    measure: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PatternOptions,
}

fn parse_reach(text: &str) -> Result<u64, String> {
    parse_count_within(text, 1..=identify::MAX_REACH, "from 1 to 2^40 generations")
}

impl IdentifyArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let universe = self.options.load(&self.file)?.universe;
        let control = signals::interruptible();
        let mut search = Work::new(Report::of_async(&universe, self.gens, self.measure, &control));
        let in_time = search.run_for(self.time);
        let interrupted = control.is_cancelled();
        control.cancel();
        let report = in_time.unwrap_or_else(|| search.finish());
        output::print_report(&IdentityReport(report), self.json)?;
        Ok(if interrupted { signals::exit_status() } else { ExitCode::SUCCESS })
    }
}
