//! Opening and saving, and keeping unsaved work safe.

use egui::{Context, Ui};

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::Screen;
use crate::ui::bindings::Group;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FilesAction {}

pub(super) const KEYS: Group<Action> = Group { title: "Files", bindings: &[], gestures: &[] };

pub(super) struct Files;

impl Files {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn perform(&mut self, action: FilesAction, _: &mut Desk, _: &Context) {
        match action {}
    }

    pub(super) fn controls(&mut self, _: &mut Ui, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn windows(
        &mut self,
        _: &Context,
        desk: &mut Desk,
        _: &mut Actions,
    ) -> Option<Box<dyn Screen>> {
        if let Some(opening) = desk.to_open.take() {
            desk.open(opening);
        }
        None
    }
}
