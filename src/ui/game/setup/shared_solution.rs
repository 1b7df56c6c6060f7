//! The dialog that takes a solution that a friend has shared, and makes a recording of it.

use std::path::PathBuf;
use std::time::Duration;

use egui::Context;

use crate::ui::{EngineSettings, form};
use game::challenges;
use game::replay::{Recorder, folder};
use platform::task::Task;
use session::link::{Link, LinkContent};
use session::wording::sentence;

const WIDTH: f32 = 440.0;

#[derive(Default)]
pub(super) struct SharedSolution {
    is_open: bool,
    text: String,
    player: Task<Result<PathBuf, String>>,
    /// A text that was tried, and why it is no solution.
    refused: Option<(String, String)>,
}

impl SharedSolution {
    pub fn open(&mut self) {
        *self = Self { is_open: true, ..Self::default() };
    }

    /// Returns the recording, once there is one.
    pub fn show(&mut self, context: &Context, engine_settings: EngineSettings) -> Option<PathBuf> {
        if !self.is_open {
            return None;
        }
        match self.player.poll(Duration::ZERO) {
            Some(Ok(recording)) => return Some(recording),
            Some(Err(cause)) => self.refused = Some((self.text.clone(), sentence(&cause))),
            None => {}
        }
        let outcome = form::dialog(context, ["Watch a solution", "Watch"], WIDTH, |ui| {
            form::first_field(ui, &mut self.text, WIDTH);
            form::note(
                ui,
                "Paste the link that your friend copied after winning, or a text that starts with “hashland:”.",
            );
            match &self.refused {
                Some((text, cause)) if *text == self.text => Err(cause.clone()),
                _ if self.text.trim().is_empty() || self.player.is_running() => Err(String::new()),
                _ => Ok(self.text.clone()),
            }
        });
        match outcome {
            form::DialogOutcome::Accepted(text) => {
                self.player = Task::spawn(async move || record_solution(&text, engine_settings).await)
            }
            form::DialogOutcome::Cancelled => *self = Self::default(),
            form::DialogOutcome::Open => {}
        }
        if self.player.is_running() {
            context.request_repaint_after(Duration::from_millis(30));
        }
        None
    }
}

/// The file lies beside the folder of the player's own games, so it earns them no medal.
pub(in crate::ui) async fn record_solution(
    text: &str,
    engine_settings: EngineSettings,
) -> Result<PathBuf, String> {
    if let Ok(Link { content: LinkContent::Solution(solution), .. }) = Link::read(text) {
        return record(&solution, engine_settings).await;
    }
    record(text, engine_settings).await
}

async fn record(text: &str, engine_settings: EngineSettings) -> Result<PathBuf, String> {
    let replay = challenges::read_shared(text, &engine_settings.store()).await?;
    let path = folder::path().with_file_name("shared-solution.replay");
    let failed = |cause: String| format!("cannot write {}: {cause}", path.display());
    platform::files::create_dir_all(folder::path()).map_err(|error| failed(error.to_string()))?;
    Recorder::resume(&path, &replay).map_err(|error| failed(error.to_string()))?;
    Ok(path)
}
