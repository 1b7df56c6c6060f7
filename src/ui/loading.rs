//! Reads a pattern file off the window's thread, with a box that shows progress if it takes long.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, Key, ScrollArea, Ui};
use engine::Control;
use platform::files::{File, Stamp};
use platform::task::Task;
use platform::time::Instant;

use super::{EngineSettings, Opening, form, widgets};
use formats::{Document, ErrorKind};

/// A file that loads sooner than this needs no box.
const QUICK: Duration = Duration::from_millis(300);

/// The file that was chosen in a picker, or else dropped on the window while no picker is open.
pub(super) fn chosen_file(picker: &mut super::dialog::FilePicker, context: &Context) -> Option<PathBuf> {
    let dropped = if widgets::is_picking_file(context) { None } else { dropped_file(context) };
    picker.show(context).or(dropped)
}

/// The file that was dropped on the window in this frame.
pub(super) fn dropped_file(context: &Context) -> Option<PathBuf> {
    context.input(|input| input.raw.dropped_files.first()?.path.clone())
}

/// A file that reports how much of it has been read.
struct ProgressReader {
    file: File,
    read: u64,
    size: u64,
    control: Control,
}

impl Read for ProgressReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.read += count as u64;
        self.control.report_share(self.read as f32 / self.size.max(self.read).max(1) as f32);
        Ok(count)
    }
}

struct LoadJob {
    path: PathBuf,
    stamp: Option<Stamp>,
    started: Instant,
    control: Control,
    engine_settings: EngineSettings,
    /// The pattern that was chosen from a zip file.
    entry: Option<String>,
    task: Task<Result<Document, formats::Error>>,
    /// The patterns of a zip file, while the user chooses one.
    choice: Option<EntryChoice>,
}

struct EntryChoice {
    names: Vec<String>,
    /// The one that Enter takes.
    current: usize,
}

impl EntryChoice {
    fn show(&mut self, ui: &mut Ui, title: &str) -> Option<String> {
        widgets::set_width(ui, 460.0);
        form::note(ui, &format!("{title} holds {} patterns.", self.names.len()));
        let [up, down, enter] =
            [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(|key| ui.input(|input| input.key_pressed(key)));
        self.current = (self.current + usize::from(down)).saturating_sub(up.into()).min(self.names.len() - 1);
        let mut chosen = enter.then_some(self.current);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut list = ScrollArea::vertical().max_height(15.0 * widgets::LIST_ROW);
        if up || down {
            list = list.vertical_scroll_offset(self.current.saturating_sub(7) as f32 * widgets::LIST_ROW);
        }
        list.show_rows(ui, widgets::LIST_ROW, self.names.len(), |ui, rows| {
            for row in rows {
                if widgets::list_row(ui, &self.names[row], row == self.current).clicked() {
                    chosen = Some(row);
                }
            }
        });
        chosen.map(|row| self.names[row].clone())
    }
}

/// Loads one file at a time.
#[derive(Default)]
pub(super) struct Loader(Option<LoadJob>);

impl Loader {
    /// Starts on a file, and gives up any other.
    pub(super) fn load(&mut self, path: PathBuf, engine_settings: EngineSettings) {
        self.load_entry(path, None, engine_settings);
    }

    /// Starts on a file at an address. Its opening has only its name for a path.
    pub(super) fn download(&mut self, url: String, name: &str, engine_settings: EngineSettings) {
        let (path, name) = (PathBuf::from(name), name.to_owned());
        let task = Task::spawn(async move || {
            let bytes = platform::http::get(&url, explore::library::collection::MAX_PATTERN_BYTES).await;
            let bytes =
                bytes.map_err(|cause| formats::Error::from(io::Error::other(cause)).in_file(&name))?;
            formats::read_async(&bytes[..], &name, &engine_settings.read_options()).await
        });
        let (started, control) = (Instant::now(), Control::default());
        self.0 = Some(LoadJob {
            path,
            stamp: None,
            started,
            control,
            engine_settings,
            entry: None,
            task,
            choice: None,
        });
    }

    fn load_entry(&mut self, path: PathBuf, entry: Option<String>, engine_settings: EngineSettings) {
        let (stamp, control) = (Stamp::at(&path), Control::default());
        let (source, meter) = (path.clone(), control.clone());
        let options = engine_settings.read_options().with_path(&path).with_entry(entry.clone());
        let task = Task::spawn(async move || {
            let name = source.display().to_string();
            let file = File::open(&source).map_err(|error| formats::Error::from(error).in_file(&name))?;
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            formats::read_async(ProgressReader { file, read: 0, size, control: meter }, &name, &options).await
        });
        let started = Instant::now();
        self.0 = Some(LoadJob { path, stamp, started, control, engine_settings, entry, task, choice: None });
    }

    pub(super) fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn cancel(&mut self) {
        self.0 = None;
    }

    /// To be called in every frame. Returns the pattern, or why there is none, once.
    pub(super) fn show(&mut self, context: &Context) -> Option<Result<Opening, String>> {
        let job = self.0.as_mut()?;
        let title = widgets::title_of(job.entry.as_ref().map_or(&job.path, Path::new));
        if let Some(choice) = &mut job.choice {
            let mut chosen = None;
            if !widgets::modal(context, "Choose a pattern", |ui| chosen = choice.show(ui, &title)) {
                self.cancel();
            } else if chosen.is_some() {
                let LoadJob { path, engine_settings, .. } = self.0.take()?;
                self.load_entry(path, chosen, engine_settings);
                context.request_repaint();
            }
            return None;
        }
        context.request_repaint_after(Duration::from_millis(50));
        let failure =
            || Some(Err(formats::Error::from(io::Error::other("the reader failed")).in_file(&title)));
        let Some(loaded) = job.task.poll_or(Duration::ZERO, failure) else {
            let is_slow = job.started.elapsed() > QUICK;
            if is_slow && !widgets::progress(context, "Opening", &job.path, job.control.progress()) {
                self.cancel();
            }
            return None;
        };
        if let Err(ErrorKind::Choice(names)) = loaded.as_ref().map_err(formats::Error::kind)
            && job.entry.is_none()
            && job.stamp.is_some()
        {
            job.choice = Some(EntryChoice { names: names.clone(), current: 0 });
            return None;
        }
        let LoadJob { path, stamp, .. } = self.0.take()?;
        let opening = |document| Opening { path: Some(path), stamp, ..Opening::new(document, title) };
        Some(loaded.map(opening).map_err(|cause| format!("Cannot open {cause}")))
    }
}
