//! The box that exports a PNG or an animated GIF, and watches the thread that writes it.

use std::path::PathBuf;

use egui::{Color32, Context, DragValue, Ui};
use egui_phosphor::regular as icon;

use crate::ui::dialog::FilePicker;
use crate::ui::explorer::ExplorerState;
use crate::ui::exporting::{ExportJob, with_extension};
use crate::ui::form::{self, DialogOutcome};
use crate::ui::{settings, theme};
use engine::life::Generations;
use explore::edit::Selection;
use explore::export::{Export, Framing, ImageFormat, Look, MAX_FRAMES, MAX_RATE, MAX_SIDE, Schedule};

const WIDTH: f32 = 390.0;

/// The part of the board that is pictured.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    View,
    Whole,
    Selection,
}

pub(super) struct PictureExporter {
    open: bool,
    kind: ImageFormat,
    subject: Subject,
    loops: bool,
    ages: bool,
    labels: bool,
    size: [u32; 2],
    frames: u32,
    step: String,
    rate: u32,
    picker: FilePicker,
    /// The export that waits for a name: the board as it was when the user asked, and any part of it that runs alone.
    asked: Option<(Export, Option<Selection>)>,
    job: Option<ExportJob>,
}

impl Default for PictureExporter {
    fn default() -> Self {
        Self {
            open: false,
            kind: ImageFormat::Png,
            subject: Subject::View,
            loops: false,
            ages: false,
            labels: true,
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
    pub(super) fn open(&mut self, context: &Context, state: &ExplorerState) {
        self.step = state.status.speed.typed_step();
        self.ages = settings::get(context).age_colors;
        if state.selection.is_some() {
            self.subject = Subject::Selection;
        } else if self.subject == Subject::Selection {
            self.subject = Subject::Whole;
        }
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
                DialogOutcome::Accepted(schedule) => {
                    let (stem, _) = crate::ui::dialog::split_name(state.file.title.as_ref());
                    self.picker.start_beside(state.file.path.as_deref());
                    self.picker.save_file(&format!("{stem}.{}", self.kind.extension()));
                    self.asked = Some(self.export(context, state, schedule));
                }
            }
        }
    }

    fn form(&mut self, ui: &mut Ui, state: &ExplorerState) -> Result<Schedule, String> {
        let kinds = [
            (ImageFormat::Png, icon::IMAGE, "Still PNG"),
            (ImageFormat::Gif, icon::FILM_STRIP, "Animated GIF"),
        ];
        choice(ui, &mut self.kind, &kinds);
        let subjects = [
            (Subject::View, icon::EYE, "The view"),
            (Subject::Whole, icon::CORNERS_OUT, "Whole pattern"),
            (Subject::Selection, icon::SELECTION, "The selection"),
        ];
        choice(ui, &mut self.subject, &subjects[..2 + usize::from(state.selection.is_some())]);
        ui.add_space(6.0);
        form::row(ui, "Size", |ui| {
            if self.subject != Subject::View {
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
                ui.add_enabled(!self.loops, DragValue::new(&mut self.frames).range(2..=MAX_FRAMES));
                form::note(ui, "frames, or");
                form::checkbox(ui, &mut self.loops, "one clean loop");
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
        form::row(ui, "Show", |ui| {
            if self.kind == ImageFormat::Gif && state.family().all_live() {
                form::checkbox(ui, &mut self.ages, "Age colours");
            }
            ui.add_enabled(!state.file.labels.is_empty(), egui::Checkbox::new(&mut self.labels, "Labels"));
        });
        if self.is_loop() {
            let alone = if self.subject == Subject::Selection { " The selection runs alone." } else { "" };
            form::note(ui, &format!("A loop is one period long, and follows a ship or a puffer.{alone}"));
        }
        self.schedule()
    }

    fn is_loop(&self) -> bool {
        self.kind == ImageFormat::Gif && self.loops
    }

    fn schedule(&self) -> Result<Schedule, String> {
        let mut steps = vec![Generations::ZERO];
        if self.is_loop() {
            let step = form::whole(&self.step).filter(|&step| step > 0);
            return Ok(Schedule::Loop {
                step: Some(step.ok_or("The step of a loop is a whole number from 1.")?),
            });
        } else if self.kind == ImageFormat::Gif {
            let step = self.step.trim().parse::<Generations>().map_err(|error| error.to_string())?;
            steps.resize(self.frames as usize, step);
        }
        Ok(Schedule::Steps(steps))
    }

    fn export(
        &self,
        context: &Context,
        state: &ExplorerState,
        schedule: Schedule,
    ) -> (Export, Option<Selection>) {
        let palette = theme::palette(context);
        let rgb = |color: Color32| [color.r(), color.g(), color.b()];
        let lines = settings::get(context).grid_lines.then(|| rgb(palette.grid));
        let look = Look {
            board: rgb(palette.board),
            outside: rgb(palette.outside),
            lines,
            cells: theme::cells(context, state.rule()),
            ages: self.ages && self.kind == ImageFormat::Gif,
        };
        let selection = if self.subject == Subject::Selection { state.selection.clone() } else { None };
        let framing = match (self.subject, &selection) {
            (Subject::View, _) => Framing::View(state.board.camera().clone()),
            (_, Some(_)) if self.is_loop() => Framing::Trimmed(self.size),
            (_, Some(selection)) => Framing::View(
                Framing::Trimmed(self.size).camera_on(state.rule().lattice(), Some(selection.area.clone())),
            ),
            (_, None) => Framing::Whole(self.size),
        };
        let labels = if self.labels {
            state.file.labels.iter().map(|(label, _)| label.clone()).collect()
        } else {
            Vec::new()
        };
        let export = Export {
            universe: state.universe(),
            kind: self.kind,
            schedule,
            rate: self.rate,
            framing,
            look,
            labels,
        };
        (export, if self.is_loop() { selection } else { None })
    }

    fn start(&mut self, path: PathBuf, state: &mut ExplorerState) {
        let Some((mut export, alone)) = self.asked.take() else { return };
        self.open = false;
        let path = match with_extension(path, export.kind) {
            Ok(path) => path,
            Err(problem) => return state.notices.error(problem),
        };
        self.job = Some(ExportJob::start(path, async move |path, progress| {
            if let Some(selection) = alone {
                export.universe.set_pattern(selection.inside(export.universe.pattern())?)?;
            }
            export.save(path, progress).await
        }));
    }
}

/// A row of buttons of which one is on.
fn choice<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    let gap = ui.spacing().item_spacing.x;
    let width = (ui.available_width() + gap) / options.len() as f32 - gap;
    ui.horizontal(|ui| {
        for &(option, icon, text) in options {
            if form::choice(ui, icon, text, width, *value == option) {
                *value = option;
            }
        }
    });
}
