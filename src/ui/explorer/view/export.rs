//! The box that exports a PNG or an animated GIF, and watches the thread that writes it.

use std::path::PathBuf;

use egui::{Color32, Context, DragValue, Ui};
use egui_phosphor::regular as icon;

use crate::ui::dialog::FilePicker;
use crate::ui::explorer::ExplorerState;
use crate::ui::exporting::ExportJob;
use crate::ui::form::{self, DialogOutcome};
use crate::ui::{settings, theme};
use engine::life::Generations;
use explore::export::{Export, Framing, ImageFormat, Look, MAX_FRAMES, MAX_RATE, MAX_SIDE};

const WIDTH: f32 = 340.0;

pub(super) struct PictureExporter {
    open: bool,
    kind: ImageFormat,
    whole: bool,
    size: [u32; 2],
    frames: u32,
    step: String,
    rate: u32,
    picker: FilePicker,
    /// The export that waits for a name: the board as it was when the user asked.
    asked: Option<Export>,
    job: Option<ExportJob>,
}

impl Default for PictureExporter {
    fn default() -> Self {
        Self {
            open: false,
            kind: ImageFormat::Png,
            whole: false,
            size: [1280, 720],
            frames: 120,
            step: String::new(),
            rate: 20,
            picker: FilePicker::new(),
            asked: None,
            job: None,
        }
    }
}

impl PictureExporter {
    pub(super) fn open(&mut self, state: &ExplorerState) {
        let speed = state.status.speed;
        self.step =
            if speed.exponent() < 14 { speed.step().to_string() } else { format!("2^{}", speed.exponent()) };
        self.open = true;
    }

    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some(path) = self.picker.show(context) {
            self.start(path, state);
        }
        if !self.picker.is_open() {
            self.asked = None;
        }
        if let Some(job) = &mut self.job {
            if let Some(outcome) = job.show(context) {
                self.job = None;
                state.notices.report(outcome);
            }
        } else if self.open {
            let title = ["Export a picture", "Export…"];
            match form::dialog(context, title, WIDTH, |ui| self.form(ui, state)) {
                DialogOutcome::Open => {}
                DialogOutcome::Cancelled => self.open = false,
                DialogOutcome::Accepted(steps) => {
                    let stem = state.file.title.split('.').next().unwrap_or_default();
                    self.picker.start_beside(state.file.path.as_deref());
                    self.picker.save_file(&format!("{stem}.{}", self.kind.extension()));
                    self.asked = Some(self.export(context, state, steps));
                }
            }
        }
    }

    fn form(&mut self, ui: &mut Ui, state: &ExplorerState) -> Result<Vec<Generations>, String> {
        let kinds = [
            (ImageFormat::Png, icon::IMAGE, "Still PNG"),
            (ImageFormat::Gif, icon::FILM_STRIP, "Animated GIF"),
        ];
        choice(ui, &mut self.kind, kinds);
        let framings = [(false, icon::EYE, "What is in view"), (true, icon::CORNERS_OUT, "Whole pattern")];
        choice(ui, &mut self.whole, framings);
        ui.add_space(6.0);
        form::row(ui, "Size", |ui| {
            if self.whole {
                ui.add(DragValue::new(&mut self.size[0]).range(16..=MAX_SIDE));
                form::note(ui, "×");
                ui.add(DragValue::new(&mut self.size[1]).range(16..=MAX_SIDE));
            } else {
                let [width, height] = state.board.camera().size();
                ui.label(format!("{width} × {height}"));
            }
            form::note(ui, "pixels");
        });
        if self.kind == ImageFormat::Gif {
            form::row(ui, "Length", |ui| {
                ui.add(DragValue::new(&mut self.frames).range(2..=MAX_FRAMES));
                form::note(ui, "frames");
            });
            form::row(ui, "Step", |ui| {
                form::field(ui, &mut self.step, 104.0);
                form::note(ui, "generations a frame");
            });
            form::row(ui, "Speed", |ui| {
                ui.add(DragValue::new(&mut self.rate).range(1..=MAX_RATE));
                form::note(ui, "frames a second");
            });
        }
        self.steps()
    }

    fn steps(&self) -> Result<Vec<Generations>, String> {
        let mut steps = vec![Generations::ZERO];
        if self.kind == ImageFormat::Gif {
            let step = self.step.trim().parse::<Generations>().map_err(|error| error.to_string())?;
            steps.resize(self.frames as usize, step);
        }
        Ok(steps)
    }

    fn export(&self, context: &Context, state: &ExplorerState, steps: Vec<Generations>) -> Export {
        let palette = theme::palette(context);
        let rgb = |color: Color32| [color.r(), color.g(), color.b()];
        let lines = settings::get(context).grid_lines.then(|| rgb(palette.grid));
        let look = Look {
            board: rgb(palette.board),
            outside: rgb(palette.outside),
            lines,
            cells: palette.cells.clone(),
        };
        let framing =
            if self.whole { Framing::Whole(self.size) } else { Framing::View(state.board.camera().clone()) };
        Export { universe: state.universe(), kind: self.kind, steps, rate: self.rate, framing, look }
    }

    fn start(&mut self, mut path: PathBuf, state: &mut ExplorerState) {
        let Some(export) = self.asked.take() else { return };
        self.open = false;
        if ImageFormat::of_path(&path) != Some(export.kind) {
            path.add_extension(export.kind.extension());
            // The dialog asked about replacing the name as typed, and not this one.
            if path.exists() {
                let problem =
                    format!("{} exists. Choose it by its whole name to replace it.", path.display());
                return state.notices.error(problem);
            }
        }
        self.job =
            Some(ExportJob::start(path, async move |path, progress| export.save(path, progress).await));
    }
}

/// Two buttons of which one is on.
fn choice<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: [(T, &str, &str); 2]) {
    let half = (WIDTH - ui.spacing().item_spacing.x) / 2.0;
    ui.horizontal(|ui| {
        for (option, icon, text) in options {
            if form::choice(ui, icon, text, half, *value == option) {
                *value = option;
            }
        }
    });
}
