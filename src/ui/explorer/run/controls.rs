//! The buttons in the left panel that run the board and set it up.

use egui::Ui;
use egui_phosphor::{fill, regular as icon};

use super::{Action, Actions, RunAction, grid, is_moving, rule};
use crate::ui::explorer::commands::explain;

use crate::ui::widgets::{self, Button, CONTROL, Emphasis};
use engine::life::Rule;
use explore::{Speed, Status};

/// The most characters that fit on a button as wide as the panel.
const LINE: usize = 21;

pub(in super::super) fn run(ui: &mut Ui, status: &Status, actions: &mut Actions) {
    let gap = ui.spacing().item_spacing.x;
    let wide = ui.available_width() - 2.0 * (CONTROL + gap);
    let width = ui.available_width() - gap;
    widgets::section(ui, "Run");
    ui.horizontal(|ui| {
        let (symbol, word) = if is_moving(status) { (fill::PAUSE, "Pause") } else { (fill::PLAY, "Run") };
        let button = Button::new(symbol).text(word, wide).emphasis(Emphasis::Primary);
        actions.button(ui, Action::Run(RunAction::RunOrPause), button);
        actions.button(ui, Action::Run(RunAction::Step), Button::new(icon::SKIP_FORWARD));
        actions.button(ui, Action::Run(RunAction::Reset), Button::new(icon::ARROW_COUNTER_CLOCKWISE));
    });
    ui.horizontal(|ui| {
        let (speed, set_step) = (status.speed, Action::Run(RunAction::SetStep));
        let slower = Button::new(icon::MINUS).enabled(speed.slower().is_some());
        actions.button(ui, Action::Run(RunAction::Slower), slower);
        let readout = widgets::readout(ui, &describe(speed), wide).interact(egui::Sense::CLICK);
        actions.on_click(&readout, set_step);
        explain(readout, set_step);
        let faster = Button::new(icon::PLUS).enabled(speed.faster().is_some());
        actions.button(ui, Action::Run(RunAction::Faster), faster);
    });
    ui.horizontal(|ui| {
        let is_on = status.accelerating_from.is_some();
        let accelerate = Button::new(icon::ROCKET_LAUNCH).text("Accelerate", width * 0.58).switched_on(is_on);
        actions.button(ui, Action::Run(RunAction::Accelerate), accelerate);
        actions.button(ui, Action::Run(RunAction::GoTo), Button::new(icon::FLAG).text("Go to", width * 0.42));
    });
}

fn describe(speed: Speed) -> String {
    if speed.step() == 1.into() {
        format!("{} gen / second", speed.rate())
    } else if speed.rate() < Speed::default().rate() {
        format!("{} gen × {} / s", speed.shown_step(), speed.rate())
    } else {
        format!("{} gen / step", speed.shown_step())
    }
}

pub(in super::super) fn board(ui: &mut Ui, rule: &Rule, actions: &mut Actions) {
    let (width, gap) = (ui.available_width(), ui.spacing().item_spacing.x);
    widgets::section(ui, "Board");
    let name = shorten(format!("Rule: {}", rule::describe(rule)));
    actions.button(ui, Action::Run(RunAction::ChooseRule), Button::new(icon::DNA).text(&name, width));
    let (symbol, shape) = grid::describe(rule.grid());
    actions.button(ui, Action::Run(RunAction::ChooseGrid), Button::new(symbol).text(&shorten(shape), width));
    ui.horizontal(|ui| {
        let rest = width - CONTROL - 2.0 * gap;
        let mut button = |action, button| actions.button(ui, Action::Run(action), button);
        button(RunAction::Random, Button::new(icon::DICE_FIVE).text("Random", rest * 0.57));
        button(RunAction::ChooseRandom, Button::new(icon::SLIDERS_HORIZONTAL));
        button(RunAction::Clear, Button::new(icon::BROOM).text("Clear", rest * 0.43));
    });
    actions.button(ui, Action::SoupSearch, Button::new(icon::MAGNIFYING_GLASS).text("Search soups", width));
}

fn shorten(text: String) -> String {
    if text.chars().count() <= LINE { text } else { text.chars().take(LINE - 1).chain(['…']).collect() }
}
