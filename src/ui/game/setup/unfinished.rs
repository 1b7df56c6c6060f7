//! The card that offers to go on with a game.

use egui::{Align, Frame, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::ui::game::library;
use crate::ui::widgets::{Button, Emphasis};
use crate::ui::{form, theme};
use session::library::{Entry, Summary};

/// Returns whether Continue was clicked. For a course, that is the primary button and the title is its level.
pub(super) fn card(ui: &mut Ui, entry: &Entry, summary: &Summary, is_course: bool) -> bool {
    let palette = theme::palette(ui.ctx());
    let frame =
        Frame::new().fill(palette.panel).stroke((1.0_f32, palette.accent)).corner_radius(8).inner_margin(12);
    let card = frame.show(ui, |ui| {
        let size = vec2(ui.available_width(), 36.0);
        let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            let button = play_button("Continue", 104.0, is_course);
            let clicked = ui.add(button).on_hover_text(&summary.title).clicked();
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let title = match &summary.standing {
                    Some(standing) if is_course => &standing.text,
                    _ => "Your unfinished game",
                };
                ui.add(Label::new(RichText::new(title).size(14.0)).truncate());
                let details = form::muted(ui, &library::details(entry, summary));
                ui.add(Label::new(details.size(12.0)).truncate());
            });
            clicked
        });
        row.inner
    });
    card.inner
}

/// The primary button is the one that Enter presses.
pub(super) fn play_button(text: &str, width: f32, is_primary: bool) -> Button<'_> {
    let symbol = if is_primary { egui_phosphor::fill::PLAY } else { icon::PLAY };
    let emphasis = if is_primary { Emphasis::Primary } else { Emphasis::Normal };
    Button::new(symbol).text(text, width).emphasis(emphasis)
}
