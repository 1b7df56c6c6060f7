//! The window's search. Each is kept in a file of its own, so it can go on after a restart.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::ui::EngineSettings;
use platform::files::{self, folders};
use platform::time::Instant;
use search::{Census, Search};

/// How often the census is copied from a running search.
pub(super) const REFRESH_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct SearchJob {
    /// What had been found at the last refresh.
    pub(super) census: Census,
    running: Option<Running>,
    /// There is none without a data folder.
    file: Option<PathBuf>,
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
        let unused_in = |folder: PathBuf| {
            (1..).map(|number| folder.join(format!("{number}.json"))).find(|path| !path.exists())
        };
        Self { census, running: None, file: folder().and_then(unused_in) }
    }

    /// The search that was saved last, if there is one.
    pub(super) fn restore() -> Result<Option<Self>, String> {
        let entries =
            folder().and_then(|folder| files::read_dir(folder).ok()).into_iter().flatten().flatten();
        let saved =
            entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "json"));
        let latest = saved.max_by_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
        let Some(path) = latest.map(|entry| entry.path()) else { return Ok(None) };
        let census = Census::load(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(Some(Self { census, running: None, file: Some(path) }))
    }

    pub(super) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Runs further soups until it is stopped.
    pub(super) fn start(&mut self, engine_settings: EngineSettings) -> Result<(), String> {
        let search = Search::start(self.census.clone(), u64::MAX, engine_settings.threads);
        let now = Instant::now();
        let soups_before = self.census.soup_count();
        self.running = Some(Running { search, began: now, soups_before, refreshed: now, saved: now });
        // Saving now also keeps another window from taking the file's name.
        self.save()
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
        if running.saved.elapsed() >= Census::SAVE_INTERVAL {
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
        self.file
            .clone()
            .map_or(Ok(()), save)
            .map_err(|error| format!("The search could not be saved: {error}"))
    }
}

impl Drop for SearchJob {
    fn drop(&mut self) {
        // The explorer is closing, so there is nowhere to show a failure.
        _ = self.stop();
    }
}

fn folder() -> Option<PathBuf> {
    Some(folders::data()?.join("searches"))
}
