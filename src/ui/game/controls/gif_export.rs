//! The dialog that exports a recording as a GIF, and shows the progress of the export.

use std::path::PathBuf;

use egui::{Context, Ui};

use super::options::{self, NUMBER, NumberFormat};
use crate::ui::dialog::FilePicker;
use crate::ui::exporting::{ExportJob, with_extension};
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{EngineSettings, settings};
use explore::Camera;
use explore::export::{Framing, ImageFormat, Look, MAX_FRAMES, MAX_RATE};
use session::animation::Animation;

pub(in crate::ui) struct GifExporter {
    recording: PathBuf,
    /// The file name to suggest.
    name: String,
    engine_settings: EngineSettings,
    /// The recording's last turn, while the dialog is open.
    open: Option<u64>,
    turns: [u64; 2],
    in_view: bool,
    most_frames: u32,
    rate: u32,
    picker: FilePicker,
    job: Option<ExportJob>,
}

impl GifExporter {
    pub fn new(recording: PathBuf, engine_settings: EngineSettings) -> Self {
        Self {
            name: widgets::title_of(&recording.with_extension(ImageFormat::Gif.extension())),
            recording,
            engine_settings,
            open: None,
            turns: [0, 0],
            in_view: false,
            most_frames: Animation::USUAL_FRAMES,
            rate: Animation::USUAL_RATE,
            picker: FilePicker::new(),
            job: None,
        }
    }

    pub fn name_after(&mut self, title: &str) {
        let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem = words.collect::<Vec<_>>().join("-").to_lowercase();
        self.name = format!("{stem}.{}", ImageFormat::Gif.extension());
    }

    pub fn open(&mut self, first: u64, end: u64) {
        self.open = Some(end);
        self.turns = [first, end];
    }

    /// Returns how an export went, once.
    pub fn show(&mut self, context: &Context, view: &Camera) -> Option<Result<String, String>> {
        if let Some(path) = self.picker.show(context) {
            return self.start(path, context, view).err().map(Err);
        }
        if let Some(job) = &mut self.job {
            let outcome = job.show(context)?;
            self.job = None;
            return Some(outcome);
        }
        if let Some(end) = self.open
            && !widgets::modal(context, "Export a GIF", |ui| self.form(ui, end))
        {
            self.open = None;
        }
        None
    }

    fn form(&mut self, ui: &mut Ui, end: u64) {
        let plain = NumberFormat::default();
        let was_typing = ui.memory(|memory| memory.focused().is_some());
        widgets::set_width(ui, 400.0);
        options::row(ui, "Turns", "The first and the last to show.", |ui| {
            let [first, last] = &mut self.turns;
            options::number(ui, last, *first..=end, plain, 96.0);
            ui.label("to");
            options::number(ui, first, 0..=*last, plain, 96.0);
        });
        options::row(ui, "Picture", "Follow the play from level to level, or hold your view still.", |ui| {
            options::choose(ui, &mut self.in_view, &[(false, "The play"), (true, "What is in view")]);
        });
        options::row(ui, "Most frames", "Too few skip turns, and spare ones go to the leaps.", |ui| {
            options::number(ui, &mut self.most_frames, 2..=MAX_FRAMES, plain, NUMBER);
        });
        let frames = (self.turns[1] - self.turns[0] + 1).min(self.most_frames.into());
        let length = format!("The turns will take about {} s.", frames.div_ceil(self.rate.into()));
        options::row(ui, "Frames a second", &length, |ui| {
            options::number(ui, &mut self.rate, 1..=MAX_RATE, plain, NUMBER)
        });
        if widgets::choices(ui, &[("Export…", Emphasis::Primary, ())]).is_some() && !was_typing {
            self.picker.save_file(&self.name);
        }
    }

    fn start(&mut self, path: PathBuf, context: &Context, view: &Camera) -> Result<(), String> {
        self.open = None;
        let path = with_extension(path, ImageFormat::Gif)?;
        let trimmed = Framing::Trimmed(Animation::USUAL_SIZE);
        let animation = Animation {
            turns: self.turns[0]..=self.turns[1],
            most_frames: self.most_frames,
            rate: self.rate,
            framing: if self.in_view { Framing::View(view.clone()) } else { trimmed },
            look: if settings::get(context).dark_theme { Look::DARK } else { Look::LIGHT },
        };
        let (recording, engine_settings) = (self.recording.clone(), self.engine_settings);
        self.job = Some(ExportJob::start(path, async move |path, progress| {
            let mut playback = session::open_playback(&recording, engine_settings).await?;
            animation.save(&mut playback, path, progress).await
        }));
        context.request_repaint();
        Ok(())
    }
}
