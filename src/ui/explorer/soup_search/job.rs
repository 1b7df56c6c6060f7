//! The window's one search. It is kept in the data folder, so it can go on after a restart.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::ui::EngineSettings;
use platform::files::{self, folders};
use platform::time::Instant;
use search::{Census, Search};

/// How often the census is copied from a running search.
pub(super) const REFRESH_INTERVAL: Duration = Duration::from_millis(500);
const SAVE_INTERVAL: Duration = Duration::from_secs(30);

pub(super) struct SearchJob {
    /// What had been found at the last refresh.
    pub(super) census: Census,
    running: Option<Running>,
}

struct Running {
    search: Search,
    began: Instant,
    soups_before: u64,
    refreshed: Instant,
    saved: Instant,
}

impl SearchJob {
    pub(super) fn new(census: Census) -> Self {
        Self { census, running: None }
    }

    /// The latest search, if there has been one.
    pub(super) fn restore() -> Result<Option<Self>, String> {
        let Some(path) = file().filter(|path| path.exists()) else { return Ok(None) };
        let census = Census::load(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(Some(Self::new(census)))
    }

    /// Gives the file of the latest search a name of its own, so that a new search does not overwrite it.
    pub(super) fn set_latest_aside() -> Result<Option<PathBuf>, String> {
        let Some(path) = file().filter(|path| path.exists()) else { return Ok(None) };
        let mut names = (1..).map(|number| path.with_file_name(format!("search-{number}.json")));
        let aside = names.find(|name| !name.exists()).expect("the names do not end");
        files::rename(&path, &aside).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(Some(aside))
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Runs further soups until it is stopped.
    pub(super) fn start(&mut self, engine_settings: EngineSettings) {
        let search = Search::start(self.census.clone(), u64::MAX, engine_settings.threads);
        let now = Instant::now();
        let soups_before = self.census.soup_count();
        self.running = Some(Running { search, began: now, soups_before, refreshed: now, saved: now });
    }

    pub(super) fn stop(&mut self) -> Result<(), String> {
        let Some(running) = self.running.take() else { return Ok(()) };
        self.census = running.search.census();
        self.save()
    }

    /// Takes in what has been found, and saves it now and then. Says whether the census is new.
    pub(super) fn refresh(&mut self) -> Result<bool, String> {
        let Some(running) = &mut self.running else { return Ok(false) };
        if let Err(error) = running.search.wait(Duration::ZERO) {
            self.stop()?;
            return Err(format!("The search has stopped: {error}"));
        } else if running.refreshed.elapsed() < REFRESH_INTERVAL {
            return Ok(false);
        }
        running.refreshed = Instant::now();
        self.census = running.search.census();
        if running.saved.elapsed() >= SAVE_INTERVAL {
            running.saved = Instant::now();
            self.save()?;
        }
        Ok(true)
    }

    /// The soups a second since the search was last started, if it is running and has found any.
    pub(super) fn rate(&self) -> Option<u64> {
        let running = self.running.as_ref()?;
        let soups = self.census.soup_count() - running.soups_before;
        (soups > 0).then(|| (soups as f64 / (running.refreshed - running.began).as_secs_f64()).round() as u64)
    }

    fn save(&self) -> Result<(), String> {
        let save = |path: PathBuf| -> io::Result<()> {
            path.parent().map_or(Ok(()), files::create_dir_all)?;
            self.census.save(path)
        };
        file().map_or(Ok(()), save).map_err(|error| format!("The search could not be saved: {error}"))
    }
}

impl Drop for SearchJob {
    fn drop(&mut self) {
        // The explorer is closing, so there is nowhere to show a failure.
        _ = self.stop();
    }
}

fn file() -> Option<PathBuf> {
    Some(folders::data()?.join("search.json"))
}
