//! Looking at the board, and pictures of it.

use egui::{Context, Ui};

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::bindings::Group;
use crate::ui::board::{Canvas, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ViewAction {}

pub(super) const KEYS: Group<Action> = Group { title: "View", bindings: &[], gestures: &[] };

pub(super) struct View;

impl View {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn perform(&mut self, action: ViewAction, _: &mut Desk, _: &Context) {
        match action {}
    }

    pub(super) fn controls(&mut self, _: &mut Ui, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn windows(&mut self, _: &Context, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn board(&mut self, ui: &mut Ui, desk: &mut Desk) -> Canvas {
        let Desk { status, surveyor, .. } = &*desk;
        if let Some(statistics) = surveyor.latest().filter(|_| status.caught_up)
            && let Some(bounds) = statistics.bounds.clone()
            && desk.to_fit.take().is_some()
        {
            desk.board.fit(bounds);
        }
        let snapshot = &desk.status.snapshot;
        let scene = Scene {
            pattern: snapshot.pattern(),
            revision: desk.status.revision,
            grid: snapshot.rule().grid(),
        };
        let canvas = desk.board.show(ui, &scene);
        desk.hovered_cell = canvas.hovered_cell();
        canvas
    }
}
