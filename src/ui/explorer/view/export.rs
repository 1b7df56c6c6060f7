//! The box that exports a PNG or an animated GIF, and watches the thread that writes it.

use std::path::PathBuf;

use egui::{Color32, Context, DragValue, Grid, RichText, TextEdit, Ui};
use egui_phosphor::regular as icon;

use crate::engine::{self, Universe};
use crate::explore::export::{Export, Framing, Kind, Look, MAX_FRAMES, MAX_RATE, MAX_SIDE};
use crate::life::Generations;
use crate::ui::dialog::FilePicker;
use crate::ui::explorer::Desk;
use crate::ui::exporting::Job;
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{settings, theme};

const WIDTH: f32 = 340.0;

pub(super) struct Exporter {
    open: bool,
    kind: Kind,
    whole: bool,
    size: [u32; 2],
    frames: u32,
    step: String,
    rate: u32,
    picker: FilePicker,
    /// The export that waits for a name: the board as it was when the user asked.
    asked: Option<Export>,
    job: Option<Job>,
}

impl Exporter {
    pub(super) fn new() -> Self {
        Self {
            open: false,
            kind: Kind::Png,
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

    pub(super) fn open(&mut self, desk: &Desk) {
        let speed = desk.status.speed;
        self.step =
            if speed.exponent() < 14 { speed.step().to_string() } else { format!("2^{}", speed.exponent()) };
        self.open = true;
    }

    pub(super) fn show(&mut self, context: &Context, desk: &mut Desk) {
        if let Some(path) = self.picker.show(context) {
            self.start(path, desk);
        }
        if let Some(job) = &mut self.job {
            match job.show(context).inspect(|_| self.job = None) {
                Some(Ok(notice)) => desk.say(notice),
                Some(Err(problem)) => desk.complain(problem),
                None => {}
            }
        } else if self.open {
            self.open = widgets::modal(context, "Export a picture", |ui| self.form(ui, desk));
        }
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.set_width(WIDTH);
        choice(
            ui,
            &mut self.kind,
            [(Kind::Png, icon::IMAGE, "Still PNG"), (Kind::Gif, icon::FILM_STRIP, "Animated GIF")],
        );
        choice(
            ui,
            &mut self.whole,
            [(false, icon::EYE, "What is in view"), (true, icon::CORNERS_OUT, "Whole pattern")],
        );
        ui.add_space(6.0);
        Grid::new("export").num_columns(2).min_col_width(WIDTH / 2.0 - 3.0).min_row_height(26.0).show(
            ui,
            |ui| {
                ui.label("Size in pixels");
                let mut size = if self.whole { self.size } else { desk.board.camera().size() };
                ui.add_enabled_ui(self.whole, |ui| {
                    ui.horizontal(|ui| {
                        ui.add(DragValue::new(&mut size[0]).range(16..=MAX_SIDE));
                        ui.label("×");
                        ui.add(DragValue::new(&mut size[1]).range(16..=MAX_SIDE));
                    });
                });
                if self.whole {
                    self.size = size;
                }
                ui.end_row();
                if self.kind == Kind::Gif {
                    ui.label("Frames");
                    ui.add(DragValue::new(&mut self.frames).range(2..=MAX_FRAMES));
                    ui.end_row();
                    ui.label("Generations a frame");
                    ui.add(
                        TextEdit::singleline(&mut self.step).desired_width(110.0).margin(5.0).char_limit(40),
                    );
                    ui.end_row();
                    ui.label("Frames a second");
                    ui.add(DragValue::new(&mut self.rate).range(1..=MAX_RATE));
                    ui.end_row();
                }
            },
        );
        let steps = self.steps();
        if let Err(problem) = &steps {
            ui.label(RichText::new(problem).color(theme::palette(ui.ctx()).error));
        }
        ui.add_space(8.0);
        let button =
            Button::new(egui_phosphor::fill::EXPORT).text("Export…", WIDTH).emphasis(Emphasis::Primary);
        if ui.add(button.enabled(steps.is_ok())).clicked()
            && let Ok(steps) = steps
        {
            match self.export(ui.ctx(), desk, steps) {
                Ok(export) => {
                    let stem = desk.title.split('.').next().unwrap_or_default();
                    self.picker.save_file(&format!("{stem}.{}", self.kind.extension()));
                    self.asked = Some(export);
                }
                Err(error) => desk.complain(error),
            }
        }
    }

    fn steps(&self) -> Result<Vec<Generations>, String> {
        let mut steps = vec![Generations::ZERO];
        if self.kind == Kind::Gif {
            steps.resize(
                self.frames as usize,
                self.step.trim().parse::<Generations>().map_err(|error| error.to_string())?,
            );
        }
        Ok(steps)
    }

    fn export(
        &self,
        context: &Context,
        desk: &Desk,
        steps: Vec<Generations>,
    ) -> Result<Export, engine::Error> {
        let snapshot = &desk.status.snapshot;
        let mut universe = Universe::new(desk.store().empty(), snapshot.rule().clone())?;
        universe.restore(snapshot);
        let (palette, rgb) = (theme::palette(context), |color: Color32| [color.r(), color.g(), color.b()]);
        let lines = settings::get(context).grid_lines.then(|| rgb(palette.grid));
        let look =
            Look { board: rgb(palette.board), outside: rgb(palette.outside), lines, cells: palette.cells };
        let framing =
            if self.whole { Framing::Whole(self.size) } else { Framing::View(desk.board.camera().clone()) };
        Ok(Export { universe, kind: self.kind, steps, rate: self.rate, framing, look })
    }

    fn start(&mut self, mut path: PathBuf, desk: &mut Desk) {
        let Some(export) = self.asked.take() else { return };
        self.open = false;
        if Kind::of_path(&path) != Some(export.kind) {
            path.add_extension(export.kind.extension());
            // The dialog asked about replacing the name as typed, and not this one.
            if path.exists() {
                return desk.complain(format!(
                    "{} exists. Choose it by its whole name to replace it.",
                    path.display()
                ));
            }
        }
        self.job = Some(Job::start(path, move |path, progress| export.save(path, progress)));
    }
}

/// Two buttons of which one is on.
fn choice<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, options: [(T, &str, &str); 2]) {
    let half = (WIDTH - ui.spacing().item_spacing.x) / 2.0;
    ui.horizontal(|ui| {
        for (option, icon, text) in options {
            let emphasis = if *value == option { Emphasis::On } else { Emphasis::Quiet };
            if ui.add(Button::new(icon).text(text, half).emphasis(emphasis)).clicked() {
                *value = option;
            }
        }
    });
}
