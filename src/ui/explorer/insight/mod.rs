//! The panel on the right: statistics, the population chart, and what the pattern is.

mod axis;
mod census;
mod chart;
mod dynamics;
mod figures;
mod identification;

use super::action::InsightAction;
use super::panels::{OpenPanels, Panel};
use egui::{Context, Ui};

use super::ExplorerState;
use super::commands::Actions;
use crate::ui::board::Canvas;
use chart::Chart;
use figures::SpeedMeter;
use identification::Identification;

#[derive(Default)]
pub(super) struct Insight {
    speed: SpeedMeter,
    chart: Chart,
    identification: Identification,
}

impl Insight {
    pub(super) fn perform(&mut self, action: InsightAction, state: &mut ExplorerState, context: &Context) {
        match action {
            InsightAction::Identify => {
                self.identification.start_or_stop(state);
                OpenPanels::set(context, Panel::Statistics, true);
            }
            InsightAction::Chart => self.chart.open ^= true,
        }
    }

    pub(super) fn controls(&mut self, ui: &mut Ui, state: &mut ExplorerState, actions: &mut Actions) {
        figures::show(ui, state, &self.speed);
        self.chart.preview(ui, actions);
        self.identification.show(ui, state, actions);
    }

    /// Paints the map of cell periods, if that is on.
    pub(super) fn paint(&mut self, canvas: &Canvas, state: &ExplorerState) {
        self.identification.paint(canvas, state);
    }

    /// Keeps the records. This is called in every frame, also while the panel is closed.
    pub(super) fn update(&mut self, context: &Context, state: &mut ExplorerState) {
        self.speed.note(&state.status);
        self.chart.record(state);
        self.identification.collect(context, state);
    }

    pub(super) fn show_large_chart(&mut self, context: &Context, state: &mut ExplorerState) {
        self.chart.window(context, state);
    }
}
