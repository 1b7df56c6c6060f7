//! The dialog that makes a challenge of the board: a zone to clear, a start and a budget.

use std::time::Duration;

use egui::{Context, DragValue};

use super::ExplorerState;
use crate::ui::form::{self, DialogOutcome};
use game::{Area, Setup, Square, challenges};
use platform::task::Task;
use session::wording::sentence;

const WIDTH: f32 = 380.0;
/// The room around the cells in a zone that nobody has selected.
const MARGIN: u32 = 8;

pub(super) struct ChallengeDialog {
    zone: Area,
    start: Square,
    turns: u32,
    seeds: u32,
    maker: Task<Result<Setup, String>>,
    problem: Option<String>,
}

impl ChallengeDialog {
    /// The zone is at first the selection, or else all the cells.
    pub(super) fn new(state: &ExplorerState) -> Result<Self, &'static str> {
        let whole =
            state.status.snapshot.pattern().bounds().ok_or("Draw or open something to clear first.")?;
        let rect = state.selection.as_ref().map_or(&whole, |selection| &selection.area);
        let area = || {
            Some(Area::new(
                Square::at(&rect.corner)?,
                (&rect.width).try_into().ok()?,
                (&rect.height).try_into().ok()?,
            ))
        };
        let area = area().ok_or("That is too large or too far out for a zone. Select a part of it.")?;
        let zone = if state.selection.is_some() { area } else { area.grown(MARGIN) };
        let start = Square::new(zone.corner.x - 2, zone.center().y);
        Ok(Self { zone, start, turns: 200, seeds: 30, maker: Task::default(), problem: None })
    }

    pub(super) fn show(&mut self, context: &Context, state: &ExplorerState) -> DialogOutcome<Setup> {
        match self.maker.poll(Duration::ZERO) {
            Some(Ok(setup)) => return DialogOutcome::Accepted(setup),
            Some(Err(problem)) => self.problem = Some(problem),
            None => {}
        }
        let outcome = form::dialog(context, ["Play this board as a challenge", "Play"], WIDTH, |ui| {
            let before = (self.zone, self.start);
            self.fields(ui);
            if before != (self.zone, self.start) {
                self.problem = None;
            }
            self.problem.clone().or(self.maker.is_running().then(String::new)).map_or(Ok(()), Err)
        });
        if let DialogOutcome::Accepted(()) = outcome {
            let Self { zone, start, turns, seeds, .. } = *self;
            let (universe, title) = (state.document().universe, state.file.title.clone());
            let make = move || challenges::from_board(&universe, &title, zone, start, turns, seeds);
            self.maker = Task::spawn(async move || make().map_err(|error| sentence(&error)));
        }
        if self.maker.is_running() {
            context.request_repaint_after(Duration::from_millis(30));
        }
        if let DialogOutcome::Cancelled = outcome { DialogOutcome::Cancelled } else { DialogOutcome::Open }
    }

    fn fields(&mut self, ui: &mut egui::Ui) {
        form::note(ui, "The cells in the zone become the enemy. Select an area first to make it the zone.");
        let place = |ui: &mut egui::Ui, square: &mut Square| {
            ui.add(DragValue::new(&mut square.x).prefix("x "));
            ui.add(DragValue::new(&mut square.y).prefix("y "));
        };
        form::row(ui, "Zone", |ui| {
            place(ui, &mut self.zone.corner);
            ui.add(DragValue::new(&mut self.zone.width));
            form::note(ui, "×");
            ui.add(DragValue::new(&mut self.zone.height));
        });
        form::row(ui, "Start", |ui| place(ui, &mut self.start));
        form::row(ui, "Budget", |ui| {
            ui.add(DragValue::new(&mut self.turns).range(1..=1_000_000).suffix(" turns"));
            ui.add(DragValue::new(&mut self.seeds).range(1..=1_000_000).suffix(" seeds"));
        });
    }
}
