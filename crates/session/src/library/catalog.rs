//! The recordings in the data folder, read in the background.
//!
//! How a game stands is known only by playing it through, so each is played once and its summary is kept
//! in an index. The index is only a cache: it may be deleted, and another release starts its own.

use platform::files as fs;
use platform::task::{self, Receiver, Sender, TryRecvError};
use platform::time::Instant;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::summary::Standing;
use super::{Progress, Summary, seating, stored};
use crate::EngineSettings;
use crate::recording::playback_of;
use engine::Control;
use game::replay::{self, Replay};

/// How often a long scan shows what it has so far.
const REPORT_INTERVAL: Duration = Duration::from_millis(150);

#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    /// When it was last played.
    pub modified: SystemTime,
    bytes: u64,
    is_takeover: bool,
    /// None until it has been read. An error says why it cannot be played.
    pub summary: Option<Result<Summary, String>>,
}

#[derive(Clone, Default)]
pub struct Contents {
    /// The latest first.
    pub entries: Vec<Entry>,
    pub progress: Progress,
    pub problem: Option<String>,
}

pub struct Catalog {
    pub contents: Contents,
    deleted: Vec<PathBuf>,
    /// Closed once the scan is done.
    reports: Option<Receiver<Contents>>,
    control: Control,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Index {
    release: String,
    games: BTreeMap<String, (u64, SystemTime, Summary)>,
}

impl Catalog {
    pub fn scan(folder: PathBuf, settings: EngineSettings) -> Self {
        let (reporter, reports) = task::unbounded();
        let control = Control::default();
        let shared = control.clone();
        task::detach(async move || scan(&folder, settings, &shared, &reporter).await);
        Self { contents: Contents::default(), deleted: Vec::new(), reports: Some(reports), control }
    }

    pub fn is_scanning(&self) -> bool {
        self.reports.is_some()
    }

    /// Takes in what the scan has found since.
    pub fn update(&mut self) {
        while let Some(reports) = &self.reports {
            match reports.try_recv() {
                Ok(contents) => self.contents = contents,
                Err(TryRecvError::Disconnected) => self.reports = None,
                Err(TryRecvError::Empty) => break,
            }
            self.contents.entries.retain(|entry| !self.deleted.contains(&entry.path));
        }
    }

    /// The latest game of a mode that can be played on. One that was taken over from an earlier turn is a
    /// side line, and counts only once it has won more levels.
    pub fn unfinished(&self, mode: &str) -> Option<(&Entry, &Summary)> {
        let read = self.contents.entries.iter().filter_map(|entry| Some((entry, entry.summary()?)));
        let mut games =
            read.filter(|(_, summary)| summary.mode == mode && summary.turns > 0 && summary.is_unfinished());
        let original = games.clone().find(|(entry, _)| !entry.is_takeover);
        let is_ahead =
            |summary: &Summary| original.is_none_or(|(_, it)| summary.levels_won() > it.levels_won());
        games.find(|(entry, summary)| !entry.is_takeover || is_ahead(summary))
    }

    /// The game to continue in the mode that was played last, of those that have one.
    pub fn latest_unfinished(&self) -> Option<(&Entry, &Summary)> {
        let mut summaries = self.contents.entries.iter().filter_map(Entry::summary);
        self.unfinished(&summaries.find(|summary| summary.turns > 0 && summary.is_unfinished())?.mode)
    }

    pub fn delete(&mut self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)?;
        let _ = fs::remove_file(seating::path_beside(path));
        self.contents.entries.retain(|entry| entry.path != path);
        self.deleted.push(path.into());
        Ok(())
    }
}

impl Drop for Catalog {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

impl Entry {
    pub fn summary(&self) -> Option<&Summary> {
        self.summary.as_ref()?.as_ref().ok()
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let files = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        files => files?,
    };
    let entry = |path: PathBuf| {
        path.extension().filter(|extension| extension.eq_ignore_ascii_case(replay::EXTENSION))?;
        let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
        let is_takeover = seating::is_takeover(&path);
        Some(Entry {
            modified: metadata.modified().ok()?,
            bytes: metadata.len(),
            is_takeover,
            summary: None,
            path,
        })
    };
    let mut entries: Vec<Entry> = files.filter_map(|file| entry(file.ok()?.path())).collect();
    entries.sort_by(|a, b| (b.modified, &b.path).cmp(&(a.modified, &a.path)));
    Ok(entries)
}

async fn scan(folder: &Path, settings: EngineSettings, control: &Control, reporter: &Sender<Contents>) {
    let index_path = folder.join("index.json");
    let release = env!("CARGO_PKG_VERSION");
    let index =
        stored::read::<Index>(&index_path).ok().filter(|index| index.release == release).unwrap_or_default();
    let (mut entries, unlisted) = match list(folder) {
        Ok(entries) => (entries, None),
        Err(error) => (Vec::new(), Some(format!("Cannot read {}: {error}", folder.display()))),
    };
    for entry in &mut entries {
        if let Some((bytes, modified, summary)) = index.games.get(&entry.name())
            && (*bytes, *modified) == (entry.bytes, entry.modified)
        {
            entry.summary = Some(Ok(summary.clone()));
        }
    }
    let report = |entries: &[Entry]| {
        let games = entries.iter().filter_map(Entry::summary);
        let (progress, problem) = Progress::update_file(folder, games);
        let problem = unlisted.clone().or(problem);
        let _ = reporter.send(Contents { entries: entries.into(), progress, problem });
        Instant::now()
    };
    let mut reported = report(&entries);
    // All are read before any is played, so that one long game does not hold up the list.
    for plays in [false, true] {
        for at in 0..entries.len() {
            let is_unplayed = entries[at].summary().is_some_and(|summary| summary.standing.is_none());
            let is_due = entries[at].summary.is_none() || is_unplayed;
            if is_due && !control.is_cancelled() {
                match summarize(&entries[at].path, settings, plays.then_some(control)).await {
                    Err(error) if error.is_cancellation() => {}
                    summary => entries[at].summary = Some(summary.map_err(|error| error.to_string())),
                }
                // The latest game is the one to continue.
                if at == 0 || reported.elapsed() > REPORT_INTERVAL {
                    reported = report(&entries);
                }
            }
        }
        reported = report(&entries);
    }
    let played = entries.iter().filter_map(|entry| {
        let summary = entry.summary().filter(|summary| summary.standing.is_some())?;
        Some((entry.name(), (entry.bytes, entry.modified, summary.clone())))
    });
    let fresh = Index { release: release.into(), games: played.collect() };
    if fresh.games != index.games {
        let _ = stored::write(&index_path, &fresh);
    }
}

/// With a control, the game is also played through.
async fn summarize(
    path: &Path,
    settings: EngineSettings,
    control: Option<&Control>,
) -> Result<Summary, replay::Error> {
    let store = settings.store();
    let replay = Replay::read_async(fs::File::open(path)?, &store).await?;
    let mut summary = Summary::of(&replay);
    if let Some(control) = control {
        let mut playback = playback_of(replay, settings)?;
        playback.seek_async(u64::MAX, control).await?;
        summary.standing = Some(Standing::of(playback.game()));
    }
    Ok(summary)
}
