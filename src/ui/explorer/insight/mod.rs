//! Statistics, the population chart, and what the pattern is.

use egui::{Context, Ui};

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::bindings::Group;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum InsightAction {}

pub(super) const KEYS: Group<Action> = Group { title: "Understand", bindings: &[], gestures: &[] };

pub(super) struct Insight;

impl Insight {
    pub(super) fn new() -> Self {
        Self
    }

    pub(super) fn perform(&mut self, action: InsightAction, _: &mut Desk, _: &Context) {
        match action {}
    }

    pub(super) fn controls(&mut self, _: &mut Ui, _: &mut Desk, _: &mut Actions) {}

    pub(super) fn windows(&mut self, _: &Context, _: &mut Desk, _: &mut Actions) {}
}
