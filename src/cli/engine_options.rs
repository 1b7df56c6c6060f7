//! The arguments that say how to compute.

use std::num::NonZeroUsize;
use std::sync::OnceLock;

use super::input::named;
use engine::{Engine, Store};
use session::EngineSettings;

const MAX_THREADS: usize = 1024;
const ENGINES: [(Engine, &str); 3] =
    [(Engine::Auto, "auto"), (Engine::HashLife, "hashlife"), (Engine::Tiles, "tiles")];

/// The options that change no result.
#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineOptions {
    /// The most memory to use, such as 4000MiB or 8GiB
    #[arg(long, value_name = "SIZE", value_parser = parse_memory, default_value = default_memory())]
    memory: usize,
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// The algorithm. All give the same result: tiles suits chaotic patterns, and auto switches as needed
    #[arg(long, default_value = "auto", value_parser = named(ENGINES), ignore_case = true)]
    pub engine: Engine,
    #[arg(skip)]
    settings: OnceLock<EngineSettings>,
}

impl EngineOptions {
    pub fn settings(&self) -> EngineSettings {
        *self.settings.get_or_init(|| EngineSettings::new(Store::new(self.memory), self.threads, self.engine))
    }

    /// The one store of the process.
    pub fn store(&self) -> Store {
        self.settings().store()
    }
}

fn default_memory() -> &'static str {
    format!("{}MiB", Store::default_budget() >> 20).leak()
}

fn parse_memory(text: &str) -> Result<usize, String> {
    let bytes = parse_size::parse_size(text).ok().and_then(|bytes| usize::try_from(bytes).ok());
    bytes.filter(|&bytes| bytes >= Store::MIN_BUDGET).ok_or_else(|| {
        format!("expected a size with its unit, such as 4000MiB, of at least {}MiB", Store::MIN_BUDGET >> 20)
    })
}

pub(super) fn parse_threads(text: &str) -> Result<NonZeroUsize, String> {
    let threads = text.parse::<NonZeroUsize>().ok().filter(|threads| threads.get() <= MAX_THREADS);
    threads.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}
