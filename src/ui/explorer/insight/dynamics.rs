//! The figures of an oscillator or a spaceship, measured in the background, and the map of its cells' periods.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use egui::ecolor::Hsva;
use egui::{Color32, Context, Label, Sense, Ui, vec2};
use egui_phosphor::regular as icon;
use platform::task::Task;

use super::figures::row;
use crate::ui::board::{Canvas, Overlay};
use crate::ui::explorer::ExplorerState;
use crate::ui::widgets::Button;
use crate::ui::{form, numbers, theme};
use engine::life::Rule;
use engine::{Control, Error, Universe};
use explore::identify::{self, CellPeriods, Dynamics, Motion};

/// The map shows the longest periods, and no more than this many.
const MAX_MAPPED: usize = 24;

pub(super) struct DynamicsPanel {
    universe: Universe,
    motion: Motion,
    task: Task<Result<Dynamics, Error>>,
    percent: Arc<AtomicU32>,
    dynamics: Option<Dynamics>,
    /// An overlay for each period, while the map is shown.
    map: Option<Vec<Overlay>>,
}

/// Grey for the stator, and hues from blue to red for longer and longer periods.
fn color_of(periods: &CellPeriods, index: usize) -> Color32 {
    let longer = periods.classes.len() - 1 - index;
    match periods.classes[index].0 {
        1 => Color32::GRAY,
        _ => {
            Hsva::new(0.04 + 0.62 * longer as f32 / (periods.classes.len() - 1).max(1) as f32, 0.9, 0.95, 1.0)
                .into()
        }
    }
}

impl DynamicsPanel {
    /// Starts at once if that will be quick.
    pub(super) fn new(universe: Universe, motion: Motion) -> Self {
        let mut panel = Self {
            universe,
            motion,
            task: Task::default(),
            percent: Arc::default(),
            dynamics: None,
            map: None,
        };
        if identify::is_quick_to_measure(&panel.universe, motion) {
            panel.start();
        }
        panel
    }

    fn start(&mut self) {
        let (universe, motion, percent) = (self.universe.clone(), self.motion, Arc::clone(&self.percent));
        let watch = move |share: f32| percent.store((100.0 * share) as u32, Relaxed);
        self.task =
            Task::spawn(async move || identify::measure(&universe, motion, &Control::default(), watch).await);
    }

    /// Returns whether the figures have just come.
    pub(super) fn collect(&mut self, context: &Context, state: &mut ExplorerState) -> bool {
        let had_none = self.dynamics.is_none();
        match self.task.poll(Duration::ZERO) {
            Some(Ok(dynamics)) => self.dynamics = Some(dynamics),
            Some(Err(error)) => state.notices.error(error),
            None if !self.task.is_running() => return false,
            None => {}
        }
        context.request_repaint_after(Duration::from_millis(60));
        had_none && self.dynamics.is_some()
    }

    pub(super) fn paint(&mut self, canvas: &Canvas) {
        let periods = self.dynamics.as_ref().and_then(|dynamics| dynamics.cell_periods.as_ref());
        let (Some(periods), Some(overlays)) = (periods, &mut self.map) else { return };
        overlays.resize_with(periods.classes.len().min(MAX_MAPPED), Overlay::new);
        for (overlay, (index, (_, cells, _))) in
            overlays.iter_mut().zip(periods.classes.iter().enumerate().rev())
        {
            overlay.paint_plain(canvas, cells, 0, color_of(periods, index).gamma_multiply(0.75));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, state: &mut ExplorerState) {
        let Some(Dynamics { heat, populations, turned_period, cell_periods, rules }) = &self.dynamics else {
            return self.button(ui);
        };
        let [least, most] = populations.each_ref().map(numbers::short);
        row(ui, "Cells", Some(if least == most { least } else { format!("{least} to {most}") }));
        if self.motion.period > 1 || self.motion.moves() {
            row(ui, "Mod", turned_period.map(|period| numbers::exact(&period.into())))
                .on_hover_text("The generations until it is back in any orientation");
            row(ui, "Heat", Some(format!("{heat:.2}")))
                .on_hover_text("The cells that change in a generation, on average");
        }
        if let (Some(periods), 2..) = (cell_periods, self.motion.period) {
            let volatility =
                format!("{:.2}, strict {:.2}", periods.volatility(), periods.strict_volatility());
            row(ui, "Volatility", Some(volatility))
                .on_hover_text("The share of the cells that change, and of those with the full period");
            row(ui, "Rotor", Some(numbers::short(&periods.rotor())));
            row(ui, "Stator", Some(numbers::short(&periods.stator())));
            let mut is_shown = self.map.is_some();
            if form::checkbox(ui, &mut is_shown, "Map of cell periods").changed() {
                self.map = is_shown.then(Vec::new);
            }
            if is_shown {
                legend(ui, periods);
            }
        }
        if let Some(rules) = rules {
            for (name, range) in [("Rules", &rules.totalistic), ("Isotropic rules", &rules.isotropic)] {
                range.iter().for_each(|range| rule_range(ui, name, range, state));
            }
        }
        ui.add_space(6.0);
    }

    fn button(&mut self, ui: &mut Ui) {
        let is_running = self.task.is_running();
        let text = if is_running {
            format!("Measuring {}%… stop", self.percent.load(Relaxed))
        } else {
            "Measure heat and rules".into()
        };
        let symbol = if is_running { icon::STOP } else { icon::THERMOMETER };
        if ui.add(Button::new(symbol).text(&text, ui.available_width())).clicked() {
            if is_running { self.task = Task::default() } else { self.start() }
        }
    }
}

fn legend(ui: &mut Ui, periods: &CellPeriods) {
    for (index, (period, _, count)) in periods.classes.iter().enumerate().rev().take(MAX_MAPPED) {
        ui.horizontal(|ui| {
            let (swatch, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
            ui.painter().rect_filled(swatch, 2, color_of(periods, index));
            row(ui, &format!("Period {}", numbers::exact(&(*period).into())), Some(numbers::short(count)));
        });
    }
}

/// The minimum rule and the maximum. A click copies one.
fn rule_range(ui: &mut Ui, name: &str, range: &[Rule; 2], state: &mut ExplorerState) {
    ui.add_space(4.0);
    form::note(ui, &format!("{name}, from least to most"));
    for rule in range {
        let text = egui::RichText::new(rule.to_string()).size(12.0).color(theme::palette(ui.ctx()).text);
        if ui.add(Label::new(text).truncate().sense(Sense::CLICK)).clicked() {
            ui.ctx().copy_text(rule.to_string());
            state.notices.info(format!("Copied {rule}"));
        }
    }
}
