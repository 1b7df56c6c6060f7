//! Drawing, selecting and pasting.

use egui::{Context, Ui};

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::bindings::Group;
use crate::ui::board::Canvas;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum EditAction {}

pub(super) const TOOL_KEYS: Group<Action> = Group { title: "Draw", bindings: &[], gestures: &[] };

pub(super) const SELECTION_KEYS: Group<Action> = Group { title: "Select", bindings: &[], gestures: &[] };

pub(super) struct Editor;

impl Editor {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn perform(&mut self, action: EditAction, _: &mut Desk, _: &Context) {
        match action {}
    }

    pub(super) fn board(&mut self, _: &Context, _: &Canvas, _: &mut Desk, _: &mut Actions) {}
}
