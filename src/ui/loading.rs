//! Reads a pattern file off the window's thread, with a box that shows progress if it takes long.

use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use egui::Context;
use engine::Control;
use platform::files::{File, Stamp};
use platform::task::Task;
use platform::time::Instant;

use super::{EngineSettings, Opening, widgets};
use formats::{Document, ReadOptions};

/// A file that loads sooner than this needs no box.
const QUICK: Duration = Duration::from_millis(300);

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
    task: Task<Result<Document, String>>,
}

/// Loads one file at a time.
#[derive(Default)]
pub(super) struct Loader(Option<LoadJob>);

impl Loader {
    /// Starts on a file, and gives up any other.
    pub(super) fn load(&mut self, path: PathBuf, engine_settings: EngineSettings) {
        let (stamp, control) = (Stamp::at(&path), Control::default());
        let (source, meter) = (path.clone(), control.clone());
        let task = Task::spawn(async move || {
            let name = source.display().to_string();
            let file = File::open(&source).map_err(|error| format!("{name}: {error}"))?;
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            let file = ProgressReader { file, read: 0, size, control: meter };
            let options = ReadOptions::new(engine_settings.store());
            formats::read_async(file, &name, &options).await.map_err(|error| error.to_string())
        });
        self.0 = Some(LoadJob { path, stamp, started: Instant::now(), control, task });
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
        context.request_repaint_after(Duration::from_millis(50));
        let title = widgets::title_of(&job.path);
        let failure = || Some(Err(format!("{title}: the reader failed")));
        let Some(loaded) = job.task.poll_or(Duration::ZERO, failure) else {
            let is_slow = job.started.elapsed() > QUICK;
            if is_slow && !widgets::progress(context, "Opening", &job.path, job.control.progress()) {
                self.cancel();
            }
            return None;
        };
        let LoadJob { path, stamp, .. } = self.0.take()?;
        let opening = |document| Opening { path: Some(path), stamp, ..Opening::new(document, title) };
        Some(loaded.map(opening).map_err(|cause| format!("Cannot open {cause}")))
    }
}
