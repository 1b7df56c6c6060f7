//! Reads a pattern file off the window's thread, with a box that shows progress if it takes long.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use egui::Context;

use super::explorer::{Opening, Stamp};
use super::{Setup, widgets};
use formats::{Document, ReadOptions};

/// A file that loads sooner than this needs no box.
const QUICK: Duration = Duration::from_millis(300);

/// What the window calls a file.
pub(super) fn title_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The file that was dropped on the window in this frame.
pub(super) fn dropped_file(context: &Context) -> Option<PathBuf> {
    context.input(|input| input.raw.dropped_files.first()?.path.clone())
}

#[derive(Default)]
struct Progress {
    read: AtomicU64,
    size: AtomicU64,
    cancelled: AtomicBool,
}

struct Metered<'a>(File, &'a Progress);

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.cancelled.load(Relaxed) {
            return Err(io::Error::other("cancelled"));
        }
        self.0.read(buffer).inspect(|&bytes| _ = self.1.read.fetch_add(bytes as u64, Relaxed))
    }
}

struct Job {
    path: PathBuf,
    stamp: Option<Stamp>,
    started: Instant,
    progress: Arc<Progress>,
    thread: JoinHandle<Result<Document, String>>,
}

/// Loads one file at a time.
#[derive(Default)]
pub(super) struct Loader(Option<Job>);

impl Loader {
    /// Starts on a file, and gives up any other.
    pub(super) fn load(&mut self, path: PathBuf, setup: Setup) {
        self.cancel();
        let progress = Arc::<Progress>::default();
        let (source, meter) = (path.clone(), Arc::clone(&progress));
        let stamp = Stamp::at(&path);
        let thread = thread::spawn(move || {
            let name = source.display().to_string();
            let file = File::open(&source).map_err(|error| format!("{name}: {error}"))?;
            meter.size.store(file.metadata().map_or(0, |metadata| metadata.len()), Relaxed);
            let options = ReadOptions::new(setup.store());
            formats::read(Metered(file, &meter), &name, &options).map_err(|error| error.to_string())
        });
        self.0 = Some(Job { path, stamp, started: Instant::now(), progress, thread });
    }

    pub(super) fn is_busy(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn cancel(&mut self) {
        if let Some(job) = self.0.take() {
            job.progress.cancelled.store(true, Relaxed);
        }
    }

    /// To be called in every frame. Returns the pattern, or why there is none, once.
    pub(super) fn show(&mut self, context: &Context) -> Option<Result<Opening, String>> {
        let job = self.0.as_ref()?;
        context.request_repaint_after(Duration::from_millis(50));
        if !job.thread.is_finished() {
            let share =
                job.progress.read.load(Relaxed) as f32 / job.progress.size.load(Relaxed).max(1) as f32;
            if job.started.elapsed() > QUICK && !widgets::progress(context, "Opening", &job.path, share) {
                self.cancel();
            }
            return None;
        }
        let Job { path, stamp, thread, .. } = self.0.take()?;
        let title = title_of(&path);
        let loaded = thread.join().unwrap_or_else(|_| Err(format!("{title}: the reader failed")));
        let opening = |document| Opening { path: Some(path), stamp, ..Opening::new(document, title) };
        Some(loaded.map(opening).map_err(|cause| format!("Cannot open {cause}")))
    }
}

impl Drop for Loader {
    fn drop(&mut self) {
        self.cancel();
    }
}
