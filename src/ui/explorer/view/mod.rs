//! Looking at the board, and pictures of it.

use egui::{Context, Key, Ui};
use egui_phosphor::regular as icon;

use super::Desk;
use super::actions::{Action, Actions, bind};
use crate::life::{Point, Rect};
use crate::ui::bindings::Chord::{Char, Held};
use crate::ui::bindings::Group;
use crate::ui::board::{Canvas, Scene};
use crate::ui::numbers;
use crate::ui::widgets::{self, Button, CONTROL, Emphasis};

/// The share of the view that an arrow key moves it by.
const PAN: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ViewAction {
    Fit,
    ZoomIn,
    ZoomOut,
    Pan([f64; 2]),
    GridLines,
}

pub(super) const KEYS: Group<Action> = Group {
    title: "View",
    bindings: &[
        bind(Action::View(ViewAction::Fit), "Fit the pattern", &[Char('f')]),
        bind(Action::View(ViewAction::ZoomIn), "Zoom in", &[Char(']')]),
        bind(Action::View(ViewAction::ZoomOut), "Zoom out", &[Char('[')]),
        bind(Action::View(ViewAction::Pan([-PAN, 0.0])), "Look left", &[Held(Key::ArrowLeft)]),
        bind(Action::View(ViewAction::Pan([PAN, 0.0])), "Look right", &[Held(Key::ArrowRight)]),
        bind(Action::View(ViewAction::Pan([0.0, -PAN])), "Look up", &[Held(Key::ArrowUp)]),
        bind(Action::View(ViewAction::Pan([0.0, PAN])), "Look down", &[Held(Key::ArrowDown)]),
        bind(Action::View(ViewAction::GridLines), "Grid lines", &[Char('l')]),
    ],
    gestures: &[("Pan", "Right drag"), ("Zoom about the pointer", "Wheel")],
};

pub(super) struct View {
    /// Figures older than this revision will not do for the fit that is waiting.
    fit_revision: Option<u64>,
}

impl View {
    pub(super) fn new() -> Self {
        Self { fit_revision: None }
    }

    pub(super) fn perform(&mut self, action: ViewAction, desk: &mut Desk, _: &Context) {
        match action {
            ViewAction::Fit => desk.to_fit = Some(0),
            ViewAction::ZoomIn => desk.board.zoom_step(true),
            ViewAction::ZoomOut => desk.board.zoom_step(false),
            ViewAction::Pan(share) => desk.board.pan(share),
            ViewAction::GridLines => desk.board.grid_lines ^= true,
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, desk: &mut Desk, actions: &mut Actions) {
        let gap = ui.spacing().item_spacing.x;
        let (wide, half) = (ui.available_width() - 2.0 * (CONTROL + gap), (ui.available_width() - gap) / 2.0);
        let mut button = |ui: &mut Ui, action, button| actions.button(ui, Action::View(action), button);
        widgets::section(ui, "View");
        ui.horizontal(|ui| {
            button(ui, ViewAction::ZoomOut, Button::new(icon::MAGNIFYING_GLASS_MINUS));
            widgets::readout(ui, &numbers::zoom(desk.board.camera().zoom()), wide)
                .on_hover_text("Pixels to cells");
            button(ui, ViewAction::ZoomIn, Button::new(icon::MAGNIFYING_GLASS_PLUS));
        });
        ui.horizontal(|ui| {
            button(ui, ViewAction::Fit, Button::new(icon::CORNERS_OUT).text("Fit", half));
            let emphasis = if desk.board.grid_lines { Emphasis::On } else { Emphasis::Normal };
            button(
                ui,
                ViewAction::GridLines,
                Button::new(icon::GRID_FOUR).text("Grid", half).emphasis(emphasis),
            );
        });
    }

    pub(super) fn windows(&mut self, _: &Context, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn board(&mut self, ui: &mut Ui, desk: &mut Desk) -> Canvas {
        self.fit_when_measured(desk);
        let snapshot = &desk.status.snapshot;
        let scene = Scene {
            pattern: snapshot.pattern(),
            revision: desk.status.revision,
            grid: snapshot.rule().grid(),
        };
        let canvas = desk.board.show(ui, &scene);
        let hovered = canvas.hovered_cell();
        if hovered != desk.hovered_cell {
            desk.hovered_cell = hovered;
            ui.ctx().request_repaint();
        }
        canvas
    }

    /// Fits the view once the bounds are known. A bounded grid is shown whole if it is empty.
    fn fit_when_measured(&mut self, desk: &mut Desk) {
        let Some(margin) = desk.to_fit.filter(|_| desk.status.caught_up) else { return };
        let revision = *self.fit_revision.get_or_insert(desk.status.revision);
        let Some(statistics) = desk.surveyor.latest().filter(|latest| latest.revision >= revision) else {
            return;
        };
        let area = statistics.bounds.clone().or_else(|| desk.status.snapshot.rule().grid().bounds());
        let Rect { corner, width, height } = area.unwrap_or_else(|| Rect::new(Point::default(), 1u8, 1u8));
        let corner = &corner - &Point::new(margin, margin);
        desk.board.fit(Rect::new(corner, width + 2 * margin, height + 2 * margin));
        (desk.to_fit, self.fit_revision) = (None, None);
    }
}
