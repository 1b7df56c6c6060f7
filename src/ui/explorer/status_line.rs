//! The line along the bottom: the figures of the run, and above them whatever went wrong.

use egui::{
    Align, Context, FontId, Frame, Layout, Margin, Response, RichText, Sense, TopBottomPanel, Ui, vec2,
};
use egui_phosphor::regular as icon;

use super::Desk;
use super::actions::{Action, Actions};
use crate::engine::Engine;
use crate::explore::Status;
use crate::life::Count;
use crate::ui::widgets::Button;
use crate::ui::{numbers, theme};

pub(super) fn show(context: &Context, desk: &Desk, actions: &mut Actions) {
    let (palette, status) = (theme::palette(context), &desk.status);
    let frame = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(8, 0));
    let line = TopBottomPanel::bottom("status").exact_height(34.0).frame(frame).show(context, |ui| {
        ui.horizontal_centered(|ui| {
            actions.button(ui, Action::Controls, Button::new(icon::SIDEBAR_SIMPLE).compact());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.button(ui, Action::Help, Button::new(icon::QUESTION).compact());
                let other = if ui.visuals().dark_mode { icon::SUN } else { icon::MOON };
                actions.button(ui, Action::Theme, Button::new(other).compact());
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| figures(ui, desk, status));
            });
        });
    });
    if let Some(progress) =
        status.step.as_ref().filter(|step| step.elapsed().as_millis() > 400).map(|step| step.progress())
    {
        let rect = line.response.rect;
        let bar = egui::Rect::from_min_size(rect.min, vec2(rect.width() * progress.max(0.01), 2.0));
        context.layer_painter(line.response.layer_id).rect_filled(bar, 0, palette.accent);
    }
    let stopped = status.error.as_ref().map(|error| format!("Stopped: {error}"));
    if let Some(problem) = desk.problem.clone().or(stopped) {
        let frame = Frame::new()
            .fill(palette.panel.lerp_to_gamma(palette.error, 0.1))
            .inner_margin(Margin::symmetric(13, 8));
        TopBottomPanel::bottom("problem").frame(frame).show(context, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(RichText::new(icon::WARNING).font(theme::icons(16.0)).color(palette.error));
                ui.label(problem);
            });
        });
    }
}

fn figures(ui: &mut Ui, desk: &Desk, status: &Status) {
    ui.add_space(6.0);
    let statistics = desk.surveyor.latest();
    count(ui, "Generation", statistics.map(|statistics| statistics.generation.count()));
    count(ui, "Population", statistics.map(|statistics| &statistics.population));
    figure(ui, "Step", &numbers::power_of_two(status.speed.exponent()), 40.0);
    figure(ui, "Zoom", &numbers::zoom(desk.board.camera().zoom()), 56.0);
    figure(ui, "Engine", if status.engine == Engine::Tiles { "Tiles" } else { "HashLife" }, 70.0);
    if let Some(cell) = &desk.hovered_cell {
        figure(ui, "x", &numbers::coordinate(&cell.x), 30.0);
        figure(ui, "y", &numbers::coordinate(&cell.y), 0.0);
    }
}

/// A number that shows all its digits in a tooltip when the line has room for only the first.
fn count(ui: &mut Ui, name: &str, number: Option<&Count>) {
    let short = number.map_or("…".into(), numbers::short);
    if let (Some(response), Some(number)) = (figure(ui, name, &short, 104.0), number)
        && short.contains('×')
    {
        response.on_hover_ui(|ui| _ = ui.label(numbers::exact(number)));
    }
}

/// A name and a value, if they fit. The value has at least `room`, so that its neighbours hold still.
fn figure(ui: &mut Ui, name: &str, value: &str, room: f32) -> Option<Response> {
    const GAP: f32 = 7.0;
    let palette = theme::palette(ui.ctx());
    let layout =
        |text: &str, color| ui.painter().layout_no_wrap(text.into(), FontId::proportional(13.0), color);
    let (name, value) = (layout(name, palette.text_muted), layout(value, palette.text));
    let size = vec2(name.size().x + GAP + value.size().x.max(room) + 12.0, name.size().y);
    if size.x > ui.available_width() {
        // Leave no room for a later, shorter figure either.
        ui.add_space(ui.available_width().max(0.0));
        return None;
    }
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().galley(rect.min + vec2(name.size().x + GAP, 0.0), value, palette.text);
    ui.painter().galley(rect.min, name, palette.text_muted);
    Some(response)
}
