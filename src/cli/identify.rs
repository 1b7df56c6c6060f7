//! `hashland identify`: says what a pattern is.

use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use platform::task::Work;
use serde::Serialize;

use super::input::{self, PatternOptions};
use super::{Failure, output, signals};
use engine::life::Generations;
use explore::identify::{self, Identity, Kind};

const EXAMPLES: &str = "\
Examples:
  hashland identify acorn
  hashland identify gun.rle --json
  hashland identify xq4_153/b36s23
  hashland identify machine.mc.gz --gens 1e8 --time 2h";

/// Say whether a pattern is a still life, oscillator, spaceship or gun, or how it ends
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
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: PatternOptions,
}

fn parse_reach(text: &str) -> Result<u64, String> {
    let generations = text.parse::<Generations>().map_err(|error| error.to_string())?;
    let reach =
        u64::try_from(generations.count()).ok().filter(|reach| (1..=identify::MAX_REACH).contains(reach));
    reach.ok_or_else(|| "expected from 1 to 2^40 generations".into())
}

impl IdentifyArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let universe = self.options.load(&self.file)?.universe;
        let control = signals::interruptible();
        let mut search = Work::new(identify::identify(&universe, self.gens, &control, drop));
        let in_time = search.run_for(self.time);
        let interrupted = control.is_cancelled();
        control.cancel();
        let identity = in_time.unwrap_or_else(|| search.finish());
        output::print_report(&IdentityReport::of(identity, universe.generation()), self.json)?;
        Ok(if interrupted { signals::exit_status() } else { ExitCode::SUCCESS })
    }
}

#[derive(Default, Serialize)]
struct IdentityReport {
    kind: &'static str,
    period: Option<String>,
    dx: Option<String>,
    dy: Option<String>,
    speed: Option<String>,
    generation: Option<String>,
    /// Whether the pattern was dead or stable from the start, so that `generation` is only an upper bound.
    already: bool,
    reason: Option<String>,
    apgcode: Option<String>,
    census: Vec<CensusEntry>,
}

#[derive(Serialize)]
struct CensusEntry {
    name: String,
    count: String,
}

impl IdentityReport {
    fn of(Identity { kind, census, apgcode }: Identity, start: &Generations) -> Self {
        let repeating = |kind, period: u64, (dx, dy): (i64, i64)| Self {
            kind,
            period: Some(period.to_string()),
            dx: Some(dx.to_string()),
            dy: Some(dy.to_string()),
            ..Self::default()
        };
        let ending = |kind, after: u64| Self {
            kind,
            generation: Some((start + &after.into()).to_string()),
            already: after == 0,
            ..Self::default()
        };
        let report = match kind {
            Kind::StillLife => repeating("still-life", 1, (0, 0)),
            Kind::Oscillator { period } => repeating("oscillator", period, (0, 0)),
            Kind::Spaceship(motion) => {
                Self { speed: Some(motion.speed()), ..repeating("spaceship", motion.period, motion.shift) }
            }
            Kind::Gun { period } => repeating("gun", period, (0, 0)),
            Kind::Dies { after } => ending("dies", after),
            Kind::Stabilizes { after } => ending("stabilizes", after),
            Kind::Unknown(doubt) => {
                Self { kind: "unknown", reason: Some(doubt.to_string()), ..Self::default() }
            }
        };
        let census = census.0.into_iter().map(|(name, count)| CensusEntry { name, count: count.to_string() });
        Self { census: census.collect(), apgcode, ..report }
    }
}

impl fmt::Display for IdentityReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kind        {}", self.kind)?;
        let shift = match (&self.speed, &self.dx, &self.dy) {
            (Some(_), Some(dx), Some(dy)) => Some(format!("({dx}, {dy})")),
            _ => None,
        };
        let generation = match (self.already, self.kind) {
            (false, _) => self.generation.clone(),
            (true, "dies") => Some("already empty".into()),
            (true, _) => Some("already stable".into()),
        };
        for (name, value) in [
            ("period", &self.period),
            ("shift", &shift),
            ("speed", &self.speed),
            ("generation", &generation),
            ("reason", &self.reason),
            ("apgcode", &self.apgcode),
        ] {
            if let Some(value) = value {
                write!(f, "\n{name:12}{value}")?;
            }
        }
        let mut heading = if self.kind == "gun" { "fires" } else { "census" };
        self.census.iter().try_for_each(|CensusEntry { name, count }| {
            write!(f, "\n{:12}{count} {name}", std::mem::take(&mut heading))
        })
    }
}
