//! The panel on the right: statistics, the population chart, and what the pattern is.

mod axis;
mod chart;
mod figures;
mod verdict;

use egui::{Context, Ui};

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::bindings::Chord::Char;
use crate::ui::bindings::{Group, bind};
use chart::Chart;
use figures::Pace;
use verdict::Verdict;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum InsightAction {
    Identify,
    Chart,
}

pub(super) const KEYS: Group<Action> = Group {
    title: "Understand",
    bindings: &[
        bind(Action::Insight(InsightAction::Identify), "Identify the board or selection", &[Char('i')]),
        bind(Action::Insight(InsightAction::Chart), "Population chart", &[Char('q')]),
    ],
    gestures: &[],
};

pub(super) struct Insight {
    pace: Pace,
    chart: Chart,
    verdict: Verdict,
}

impl Insight {
    pub(super) fn new() -> Self {
        Self { pace: Pace::default(), chart: Chart::new(), verdict: Verdict::default() }
    }

    pub(super) fn perform(&mut self, action: InsightAction, desk: &mut Desk, context: &Context) {
        match action {
            InsightAction::Identify => {
                self.verdict.start_or_stop(desk);
                Desk::show_statistics(context, true);
            }
            InsightAction::Chart => self.chart.open ^= true,
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, desk: &mut Desk, actions: &mut Actions) {
        figures::show(ui, desk, &self.pace);
        self.chart.preview(ui, actions);
        self.verdict.show(ui, desk, actions);
    }

    /// The large chart. Also keeps the records, since this runs while the panel is folded away.
    pub(super) fn chart(&mut self, context: &Context, desk: &mut Desk) {
        self.pace.note(&desk.status);
        self.chart.record(desk);
        self.chart.window(context, desk);
        self.verdict.collect(context, desk);
    }
}
