//! A picture being written in the background, with its progress and a way to cancel.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::Context;
use platform::task::Task;

use super::widgets;
use explore::export::{ImageFormat, Progress, Written};

/// A path that the user chose, with the format's extension added if it lacks it.
pub(super) fn with_extension(mut path: PathBuf, format: ImageFormat) -> Result<PathBuf, String> {
    if ImageFormat::of_path(&path) != Some(format) {
        path.add_extension(format.extension());
        // The dialog asked about replacing the name as typed, and not this one.
        if path.exists() {
            return Err(format!("{} exists. Choose it by its whole name to replace it.", path.display()));
        }
    }
    Ok(path)
}

pub(super) struct ExportJob {
    path: PathBuf,
    progress: Arc<Progress>,
    task: Task<Result<Written, String>>,
}

impl ExportJob {
    pub(super) fn start<E: Display>(
        path: PathBuf,
        write: impl AsyncFnOnce(&Path, &Progress) -> Result<Written, E> + Send + 'static,
    ) -> Self {
        let progress = Arc::<Progress>::default();
        let (target, watched) = (path.clone(), Arc::clone(&progress));
        let task =
            Task::spawn(async move || write(&target, &watched).await.map_err(|error| error.to_string()));
        Self { path, progress, task }
    }

    /// Shows the progress. When the job is done, says once how it went.
    pub(super) fn show(&mut self, context: &Context) -> Option<Result<String, String>> {
        context.request_repaint_after(Duration::from_millis(60));
        if let Some(outcome) = self.task.poll_or(Duration::ZERO, || Some(Err("the export failed".into()))) {
            return Some(self.report(outcome));
        }
        if !widgets::progress(context, "Exporting", &self.path, self.progress.share()) {
            self.progress.control.cancel();
        }
        None
    }

    fn report(&self, outcome: Result<Written, String>) -> Result<String, String> {
        let path = self.path.display();
        match outcome {
            Ok(Written { size: [width, height], frames }) => {
                let length = if frames == 1 { String::new() } else { format!(", {frames} frames") };
                Ok(format!("Exported {path}: {width} × {height}{length}"))
            }
            Err(_) if self.progress.control.is_cancelled() => Ok("Export cancelled".into()),
            Err(error) => Err(format!("{path}: {error}")),
        }
    }
}

/// Cancels and waits, so that closing the window leaves no half-written file.
impl Drop for ExportJob {
    fn drop(&mut self) {
        self.progress.control.cancel();
        self.task.poll(Duration::MAX);
    }
}
