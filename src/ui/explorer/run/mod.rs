//! Running, rewinding, and choosing the rule and the board.

use egui::{Context, Ui};

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::bindings::Group;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RunAction {}

pub(super) const KEYS: Group<Action> = Group { title: "Run", bindings: &[], gestures: &[] };

pub(super) const WORLD_KEYS: Group<Action> = Group { title: "Board", bindings: &[], gestures: &[] };

pub(super) struct Run;

impl Run {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn perform(&mut self, action: RunAction, _: &mut Desk, _: &Context) {
        match action {}
    }

    pub(super) fn controls(&mut self, _: &mut Ui, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn world_controls(&mut self, _: &mut Ui, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn timeline(&mut self, _: &Context, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn windows(&mut self, _: &Context, _: &mut Desk, _: &mut Actions) {}
}
