//! What the window remembers from one day to the next.
//!
//! Any screen reads the settings with [`get`] and changes them with [`update`]. They live in egui's
//! context, and a task writes each change to the file.

mod file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Id};
use parking_lot::Mutex;
use platform::task::{self, Sender, Task};
use serde::{Deserialize, Serialize};

const MAX_RECENT_FILES: usize = 10;

/// The names of these fields are the file's keys, and so are kept for good.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub(super) dark_theme: bool,
    pub(super) grid_lines: bool,
    pub(super) age_colors: bool,
    pub(super) controls_open: bool,
    pub(super) statistics_open: bool,
    /// In points, so that it suits a display of another scale.
    pub(super) window_size: [u32; 2],
    pub(super) library_folders: Vec<PathBuf>,
    /// The latest first.
    pub(super) recent_files: Vec<PathBuf>,
    /// The colour that one's own seat is shown in, as an index into `Seat::ALL`. None leaves it its own.
    pub(super) own_color: Option<u8>,
    pub(super) serial_glyphs: bool,
    pub(super) spaced_grid: bool,
    /// Of the game's sounds, in percent.
    pub(super) volume: u8,
    /// Empty if the player goes by their colour.
    pub(super) player_name: String,
    /// The port or address that was last hosted on, and the address that was last joined, as typed.
    pub(super) listen_on: String,
    pub(super) last_host: String,
    /// The options last chosen for each kind of game. The menu reads what it can of them.
    pub(super) games: serde_json::Map<String, serde_json::Value>,
    /// The name of the explorer's set of keys. One that is not known means Hashland's own.
    pub(super) key_preset: String,
    /// The keys that the user has chosen, by the id of their command.
    pub(super) keys: BTreeMap<String, Vec<String>>,
    /// The colours that the user has chosen, by theme and rule, and then by state.
    pub(super) state_colors: BTreeMap<String, BTreeMap<u8, [u8; 3]>>,
    /// Where the page for browsers is published. Links lead there.
    pub(super) page_address: String,
    /// The addresses of the collections that the library lists.
    pub(super) collections: Vec<String>,
    pub(super) labels_shown: bool,
    pub(super) paste_preview: bool,
    pub(super) paste_snaps: bool,
    pub(super) preview_generations: u32,
    /// The interpreter for scripts. Empty if the user has chosen none.
    pub(super) python: String,
    /// The latest first.
    pub(super) recent_scripts: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            dark_theme: true,
            grid_lines: true,
            age_colors: false,
            controls_open: true,
            statistics_open: true,
            window_size: [1280, 720],
            library_folders: Vec::new(),
            recent_files: Vec::new(),
            own_color: None,
            serial_glyphs: false,
            spaced_grid: false,
            volume: 60,
            player_name: String::new(),
            listen_on: String::new(),
            last_host: String::new(),
            games: serde_json::Map::new(),
            key_preset: String::new(),
            keys: BTreeMap::new(),
            state_colors: BTreeMap::new(),
            page_address: String::new(),
            collections: Vec::new(),
            labels_shown: true,
            paste_preview: true,
            paste_snaps: true,
            preview_generations: 200,
            python: String::new(),
            recent_scripts: Vec::new(),
        }
    }
}

impl Settings {
    /// Puts a file at the head of the recent ones.
    pub(super) fn remember(&mut self, path: &Path) {
        // A page loses a picked file when it is closed.
        if platform::page::IS_PAGE {
            return;
        }
        put_first(&mut self.recent_files, path);
    }

    /// Puts a script at the head of the recent ones.
    pub(super) fn remember_script(&mut self, path: &Path) {
        put_first(&mut self.recent_scripts, path);
    }
}

fn put_first(recent: &mut Vec<PathBuf>, path: &Path) {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    recent.retain(|other| *other != path);
    recent.insert(0, path);
    recent.truncate(MAX_RECENT_FILES);
}

/// The settings as they are now.
pub(super) fn get(context: &Context) -> Arc<Settings> {
    Arc::clone(&shared(context).lock().settings)
}

/// Changes the settings. Nothing is written if they stay the same.
pub(super) fn update(context: &Context, change: impl FnOnce(&mut Settings)) {
    let before = get(context);
    let mut after = Settings::clone(&before);
    change(&mut after);
    if after != *before {
        let shared = shared(context);
        let mut shared = shared.lock();
        shared.settings = Arc::new(after);
        if let Some(writer) = &shared.writer {
            let _ = writer.send(Arc::clone(&shared.settings));
        }
    }
}

/// What went wrong with the file. Each problem is returned once.
pub(super) fn take_problem(context: &Context) -> Option<String> {
    shared(context).lock().problem.take()
}

#[derive(Default)]
struct SharedSettings {
    settings: Arc<Settings>,
    writer: Option<Sender<Arc<Settings>>>,
    problem: Option<String>,
}

fn shared(context: &Context) -> Arc<Mutex<SharedSettings>> {
    context.data_mut(|data| Arc::clone(data.get_temp_mut_or_default(Id::NULL)))
}

/// Keeps the file up to date. Dropping it waits for the last change to be written.
pub(super) struct SettingsWriter {
    shared: Arc<Mutex<SharedSettings>>,
    writer: Task<()>,
}

impl SettingsWriter {
    /// Reads the file. With no folder, nothing is remembered.
    pub(super) fn open(folder: Option<PathBuf>) -> Self {
        let shared = Arc::<Mutex<SharedSettings>>::default();
        let writer = folder.and_then(|folder| {
            let path = folder.join("settings.json");
            let file::LoadedSettings { settings, problem, writable } = file::load(&path);
            let mut written = Arc::new(settings);
            let (writer, changes) = task::unbounded();
            *shared.lock() = SharedSettings { settings: Arc::clone(&written), writer: Some(writer), problem };
            let shared = Arc::clone(&shared);
            let write = async move || {
                let mut reported = false;
                while let Ok(change) = changes.recv_async().await {
                    let latest = changes.try_iter().last().unwrap_or(change);
                    match file::save_changes(&path, &written, &latest) {
                        Ok(()) => written = latest,
                        Err(problem) if !reported => {
                            shared.lock().problem = Some(problem);
                            reported = true;
                        }
                        Err(_) => {}
                    }
                }
            };
            writable.then(|| Task::spawn(write))
        });
        Self { shared, writer: writer.unwrap_or_default() }
    }

    pub(super) fn settings(&self) -> Arc<Settings> {
        Arc::clone(&self.shared.lock().settings)
    }

    /// Makes these the settings that [`get`] and [`update`] find.
    pub(super) fn install(&self, context: &Context) {
        context.data_mut(|data| data.insert_temp(Id::NULL, Arc::clone(&self.shared)));
    }
}

impl Drop for SettingsWriter {
    fn drop(&mut self) {
        self.shared.lock().writer = None;
        self.writer.poll(std::time::Duration::MAX);
    }
}
