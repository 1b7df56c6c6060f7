//! What went wrong. The bar lies over the foot of the board, so that the board does not move when it comes or goes.

use egui::{Align, Align2, Area, Context, Frame, Id, Label, Layout, Margin, Order, Rect, RichText};
use egui_phosphor::regular as icon;

use super::ExplorerState;
use super::action::{Action, FilesAction};
use super::commands::Actions;
use crate::ui::theme;
use crate::ui::widgets::{self, Button};

pub(super) fn show(context: &Context, board: Rect, state: &mut ExplorerState, actions: &mut Actions) {
    let stopped = state.status.error.as_ref().map(|error| format!("Stopped: {error}"));
    let Some(problem) = state.notices.problem.clone().or(stopped) else { return };
    let palette = theme::palette(context);
    let margin = Margin::symmetric(8, 4);
    let frame = Frame::new().fill(palette.panel.lerp_to_gamma(palette.error, 0.1)).inner_margin(margin);
    // An area takes its size from the frame before, so each text has one of its own.
    let area = Area::new(Id::new(("problem", &problem))).order(Order::Middle).fade_in(false);
    area.pivot(Align2::LEFT_BOTTOM).fixed_pos(board.left_bottom()).show(context, |ui| {
        frame.show(ui, |ui| {
            widgets::set_width(ui, board.width() - margin.sum().x);
            ui.horizontal(|ui| {
                let sign = RichText::new(icon::WARNING).font(theme::icons(16.0)).color(palette.error);
                ui.add_sized([26.0, 26.0], Label::new(sign));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if state.notices.problem.is_some() && ui.add(Button::new(icon::X).compact()).clicked() {
                        state.notices.problem = None;
                    }
                    if state.notices.offers_copy_for_golly
                        && ui.add(Button::new("").text("Save a copy for Golly", 150.0)).clicked()
                    {
                        actions.0.push(Action::Files(FilesAction::SaveForGolly));
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(problem).wrap())
                    });
                });
            });
        });
    });
}
