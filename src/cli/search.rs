//! `hashland search`: runs random soups, and counts what they leave.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::engine_options::parse_threads;
use super::numbers::parse_count_within;
use super::output::file_error;
use super::output_file::print_pattern;
use super::search_report::SearchReport;
use super::{Failure, output, progress, signals};
use engine::life::Rule;
use engine::{Control, Store};
use formats::ReadOptions;

use search::{Census, Search, Settings, Symmetry};

const EXAMPLES: &str = "\
Examples:
  hashland search --soups 1e5
  hashland search --soups 1e4 --rule HighLife --symmetry D4_+2 --seed mine --json
  hashland search --soups 1e9 --out census.json     Run it again to go on after Ctrl+C
  hashland search --print-soup 7 --seed mine > soup.rle";

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Run random soups to their end, and count the objects that they leave
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SearchArgs {
    /// How many soups to run, such as 20000 or 1e9. Those that the file of --out already has count too
    #[arg(long, value_name = "N", value_parser = parse_number, required_unless_present = "print_soup")]
    soups: Option<u64>,
    /// Any rule with two states and no chances [default: B3/S23]
    #[arg(long, value_name = "RULE")]
    rule: Option<String>,
    /// Also look for NAME.rule in this folder. It may be given any number of times
    #[arg(long = "rule-dir", value_name = "DIR")]
    rule_dirs: Vec<PathBuf>,
    /// One of Catagolue's symmetries, such as C1, C2_4, D4_+2 or D8_1 [default: C1]
    #[arg(long, value_name = "NAME")]
    symmetry: Option<Symmetry>,
    /// Soup K is the one that apgsearch makes from this text followed by K [default: hashland_]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// The number of the first soup [default: 0]
    #[arg(long, value_name = "K", value_parser = parse_number)]
    from: Option<u64>,
    /// Set a soup aside if it has not settled after this many generations [default: 100000]
    #[arg(long, value_name = "N", value_parser = parse_number)]
    gens: Option<u64>,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// Keep the census in this file, as JSON. If the file exists, its search goes on
    #[arg(long, value_name = "FILE", value_parser = parse_file)]
    out: Option<PathBuf>,
    /// As --out, but the file must exist
    #[arg(long, value_name = "FILE", conflicts_with = "out")]
    resume: Option<PathBuf>,
    /// Print the census as JSON
    #[arg(long)]
    json: bool,
    /// Print this soup as RLE, and run nothing
    #[arg(long, value_name = "K", value_parser = parse_number, conflicts_with_all = ["soups", "json"])]
    print_soup: Option<u64>,
}

fn parse_number(text: &str) -> Result<u64, String> {
    parse_count_within(text, Census::SOUP_NUMBERS, "a number below 2^63")
}

fn parse_file(text: &str) -> Result<PathBuf, &'static str> {
    if text == "-" { Err("expected a file; --json prints the census") } else { Ok(text.into()) }
}

impl SearchArgs {
    pub fn execute(mut self) -> Result<ExitCode, Failure> {
        let needs_file = self.resume.is_some() || self.print_soup.is_some();
        self.out = self.out.or(self.resume.take());
        if let Some(path) = &self.out
            && needs_file
        {
            path.metadata().map_err(|error| file_error(path, error))?;
        }
        let census = self.census_so_far()?;
        if let Some(number) = self.print_soup {
            print_pattern(&census.settings().soup(number, &Store::default())?)?;
            return Ok(ExitCode::SUCCESS);
        }
        let control = signals::interruptible();
        // If the file cannot be written, the user should know before the search.
        self.save(&census)?;
        let wanted = self.soups.unwrap_or(0);
        let soups = wanted.saturating_sub(census.soup_count());
        let mut search = Search::start(census, soups, self.threads);
        let outcome = self.follow(&mut search, soups, &control);
        let census = search.census();
        drop(search);

        // Neither the file nor the report is lost because the other failed.
        let saved = self.save(&census);
        let printed =
            output::print(if self.json { census.to_json() } else { SearchReport(&census).to_string() });
        outcome.and(saved).and(printed)?;
        let left = wanted.saturating_sub(census.soup_count());
        if left == 0 {
            return Ok(ExitCode::SUCCESS);
        }
        let advice = match self.out {
            Some(_) => "run the same command to go on".to_owned(),
            None => format!("the rest is --from {} --soups {left}", census.soups().end),
        };
        output::tell("interrupted", format_args!("stopped after {} soups; {advice}", census.soup_count()));
        Ok(signals::exit_status())
    }

    /// The census in the file of `--out`, or else an empty one. An option that is not given is taken from the file.
    fn census_so_far(&self) -> Result<Census, Failure> {
        let stored = match &self.out {
            Some(path) => read_census(path).map_err(|error| file_error(path, error))?,
            None => None,
        };
        let defaults = match &stored {
            Some(census) => census.settings().clone(),
            None => Settings::new(&Rule::LIFE, Symmetry::C1, Settings::DEFAULT_SEED)?,
        };
        let rule = match &self.rule {
            Some(name) => ReadOptions::default().with_rule_dirs(&self.rule_dirs).find_rule(name)?,
            None => defaults.rule().clone(),
        };
        let symmetry = self.symmetry.unwrap_or(defaults.symmetry());
        let settings = Settings::new(&rule, symmetry, self.seed.as_deref().unwrap_or(defaults.seed()))?;
        let settings = settings.with_generations(self.gens.unwrap_or(defaults.generations().into()))?;
        let (Some(stored), Some(path)) = (stored, &self.out) else {
            return Ok(Census::new(settings, self.from.unwrap_or(0)));
        };
        let has_other_start = self.from.is_some_and(|from| from != stored.soups().start);
        match settings.difference(stored.settings()).or(has_other_start.then_some("first soup")) {
            Some(setting) => {
                Err(file_error(path, format_args!("its search has another {setting}; choose another file"))
                    .into())
            }
            None => Ok(stored),
        }
    }

    /// Shows the progress and saves now and then, until the search ends or is cancelled.
    fn follow(&self, search: &mut Search, soups: u64, control: &Control) -> Result<(), Failure> {
        let at_first = search.soup_count();
        let done = AtomicU64::new(0);
        let share = || done.load(Ordering::Relaxed) as f32 / soups as f32;
        progress::with_bar(share, || {
            let mut last_save = Instant::now();
            while !search.wait(POLL_INTERVAL)? && !control.is_cancelled() {
                done.store(search.soup_count() - at_first, Ordering::Relaxed);
                if self.out.is_some() && last_save.elapsed() >= Census::SAVE_INTERVAL {
                    self.save(&search.census())?;
                    last_save = Instant::now();
                }
            }
            Ok(())
        })
    }

    fn save(&self, census: &Census) -> Result<(), Failure> {
        let Some(path) = &self.out else { return Ok(()) };
        Ok(census.save(path).map_err(|error| file_error(path, error))?)
    }
}

/// The census in a file, unless there is no such file or it is empty.
fn read_census(path: &Path) -> io::Result<Option<Census>> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(metadata) if metadata.len() == 0 => Ok(None),
        _ => Census::load(path).map(Some),
    }
}
