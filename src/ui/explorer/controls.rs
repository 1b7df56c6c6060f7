//! The panel on the left: what is open, and the buttons that run and view it.

use egui::{Context, Frame, Label, Margin, RichText, ScrollArea, SidePanel, Ui};
use egui_phosphor::{fill, regular as icon};

use super::actions::{Action, Actions};
use super::{Explorer, is_advancing, patterns};
use crate::explore::{Speed, Status};
use crate::ui::widgets::{self, Button, CONTROL, Emphasis};
use crate::ui::{numbers, theme};

pub(super) fn show(context: &Context, explorer: &Explorer, status: &Status, actions: &mut Actions) {
    let palette = theme::palette(context);
    let frame = Frame::new().fill(palette.panel);
    let panel = SidePanel::left("controls").exact_width(228.0).resizable(false).frame(frame);
    panel.show_animated(context, explorer.controls_open, |ui| {
        ScrollArea::vertical().auto_shrink(false).drag_to_scroll(false).show(ui, |ui| {
            Frame::new().inner_margin(Margin::symmetric(16, 14)).show(ui, |ui| {
                ui.add(Label::new(RichText::new(&explorer.title).heading()).truncate());
                let rule = RichText::new(status.snapshot.rule().to_string()).color(palette.text_muted);
                ui.add(Label::new(rule).truncate());
                run(ui, status, actions);
                view(ui, explorer, actions);
                patterns::list(ui, &explorer.title, actions);
            });
        });
    });
}

/// The width that a row leaves beside two square buttons.
fn wide(ui: &Ui) -> f32 {
    ui.available_width() - 2.0 * (CONTROL + ui.spacing().item_spacing.x)
}

fn run(ui: &mut Ui, status: &Status, actions: &mut Actions) {
    let width = wide(ui);
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        let (symbol, word) = if is_advancing(status) { (fill::PAUSE, "Pause") } else { (fill::PLAY, "Run") };
        actions.button(
            ui,
            Action::RunOrPause,
            Button::new(symbol).text(word, width).emphasis(Emphasis::Primary),
        );
        actions.button(ui, Action::Step, Button::new(icon::SKIP_FORWARD));
        actions.button(ui, Action::Reset, Button::new(icon::ARROW_COUNTER_CLOCKWISE));
    });
    widgets::section(ui, "Speed");
    ui.horizontal(|ui| {
        actions.button(ui, Action::Slower, Button::new(icon::MINUS));
        widgets::readout(ui, &describe(status.speed), width);
        actions.button(ui, Action::Faster, Button::new(icon::PLUS));
    });
}

fn describe(speed: Speed) -> String {
    match speed.exponent() {
        0 => format!("{} gen / second", speed.rate()),
        exponent => format!("{} gen / step", numbers::power_of_two(exponent)),
    }
}

fn view(ui: &mut Ui, explorer: &Explorer, actions: &mut Actions) {
    let (width, half) = (wide(ui), (ui.available_width() - ui.spacing().item_spacing.x) / 2.0);
    widgets::section(ui, "View");
    ui.horizontal(|ui| {
        actions.button(ui, Action::ZoomOut, Button::new(icon::MAGNIFYING_GLASS_MINUS));
        widgets::readout(ui, &numbers::zoom(explorer.board.camera().zoom()), width)
            .on_hover_text("Pixels to cells");
        actions.button(ui, Action::ZoomIn, Button::new(icon::MAGNIFYING_GLASS_PLUS));
    });
    ui.horizontal(|ui| {
        actions.button(ui, Action::Fit, Button::new(icon::CORNERS_OUT).text("Fit", half));
        let emphasis = if explorer.board.grid_lines { Emphasis::On } else { Emphasis::Normal };
        actions.button(
            ui,
            Action::GridLines,
            Button::new(icon::GRID_FOUR).text("Grid", half).emphasis(emphasis),
        );
    });
}
