//! The bar over the foot of the board. It shows a script's message while it runs, and how it ended afterwards.

use egui::{Align, Align2, Area, Context, Frame, Id, Label, Layout, Margin, Order, Rect, RichText};
use egui_phosphor::regular as icon;

use super::output::shortened;
use crate::ui::widgets::{self, Button};
use crate::ui::{form, theme};

/// The most characters of a message that are shown.
const MAX_TEXT: usize = 600;

#[derive(Default)]
pub(super) struct ScriptBar {
    pub(super) script: String,
    pub(super) message: String,
    pub(super) is_error: bool,
    /// The line of the script that failed. The output then has the calls that led to it.
    pub(super) source_line: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Progress {
    Running,
    Stopping,
    Ended,
}

pub(super) enum BarButton {
    Stop,
    Details,
    Close,
}

impl ScriptBar {
    pub(super) fn show(&self, context: &Context, board: Rect, progress: Progress) -> Option<BarButton> {
        let palette = theme::palette(context);
        let color = if self.is_error { palette.error } else { palette.accent };
        let margin = Margin::symmetric(8, 4);
        let frame = Frame::new().fill(palette.panel.lerp_to_gamma(color, 0.1)).inner_margin(margin);
        let mut pressed = None;
        let area = Area::new(Id::new("script bar")).order(Order::Middle).fade_in(false).constrain(false);
        let shown = area.pivot(Align2::LEFT_BOTTOM).fixed_pos(board.left_bottom()).show(context, |ui| {
            frame.show(ui, |ui| {
                widgets::set_width(ui, board.width() - margin.sum().x);
                ui.horizontal(|ui| {
                    let symbol = if self.is_error { icon::WARNING } else { icon::SCROLL };
                    ui.add_sized(
                        [26.0, 26.0],
                        Label::new(RichText::new(symbol).font(theme::icons(16.0)).color(color)),
                    );
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        pressed = self.buttons(ui, progress);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| self.text(ui, progress));
                    });
                });
                if !self.source_line.is_empty() {
                    ui.horizontal(|ui| {
                        ui.add_space(26.0 + ui.spacing().item_spacing.x);
                        ui.add(
                            Label::new(form::muted(ui, &shortened(&self.source_line, MAX_TEXT)).monospace())
                                .truncate(),
                        );
                    });
                }
            });
        });
        // An area takes its size from the frame before.
        if (shown.response.rect.bottom() - board.bottom()).abs() > 1.0 {
            context.request_repaint();
        }
        pressed
    }

    fn buttons(&self, ui: &mut egui::Ui, progress: Progress) -> Option<BarButton> {
        if progress != Progress::Ended {
            let stop = Button::new(icon::STOP)
                .compact()
                .text("Stop (Esc)", 104.0)
                .enabled(progress == Progress::Running);
            return ui.add(stop).clicked().then_some(BarButton::Stop);
        }
        if ui.add(Button::new(icon::X).compact()).clicked() {
            return Some(BarButton::Close);
        }
        let offers_details = !self.source_line.is_empty();
        (offers_details && ui.add(Button::new("").text("Details", 80.0)).clicked())
            .then_some(BarButton::Details)
    }

    fn text(&self, ui: &mut egui::Ui, progress: Progress) {
        let script = shortened(&self.script, 30);
        let message = shortened(self.message.trim(), MAX_TEXT);
        match progress {
            Progress::Running if message.is_empty() => _ = ui.label(format!("Running {script}")),
            Progress::Stopping => _ = ui.label(format!("Stopping {script}")),
            Progress::Running | Progress::Ended => {
                if !message.starts_with(&self.script) {
                    ui.label(form::muted(ui, &script));
                    ui.add_space(6.0);
                }
                ui.add(Label::new(message).wrap().selectable(true));
            }
        }
    }
}
