//! The card that offers to go on with a game.

use egui::{Align, Frame, Label, Layout, RichText, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::ui::game::library::{self, Entry, Summary};
use crate::ui::widgets::{Button, Emphasis};
use crate::ui::{form, theme};

/// A course is the main thing on its page, and is named by its level. Returns whether it was chosen.
pub(super) fn card(ui: &mut Ui, entry: &Entry, summary: &Summary, is_course: bool) -> bool {
    let palette = theme::palette(ui.ctx());
    let frame =
        Frame::new().fill(palette.panel).stroke((1.0_f32, palette.accent)).corner_radius(8).inner_margin(12);
    let card = frame.show(ui, |ui| {
        let row = ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 36.0),
            Layout::right_to_left(Align::Center),
            |ui| {
                let button = play_button("Continue", 104.0, is_course);
                let clicked = ui.add(button).on_hover_text(&summary.title).clicked();
                ui.with_layout(Layout::top_down(Align::Min), |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    let standing = summary.standing.as_ref().filter(|_| is_course);
                    let title = standing.map_or("Your unfinished game", |standing| &standing.text);
                    ui.add(Label::new(RichText::new(title).size(14.0)).truncate());
                    ui.add(
                        Label::new(form::muted(ui, &library::details(entry, summary)).size(12.0)).truncate(),
                    );
                });
                clicked
            },
        );
        row.inner
    });
    card.inner
}

/// The one that `leads` is what Enter presses.
pub(super) fn play_button(text: &str, width: f32, leads: bool) -> Button<'_> {
    let (symbol, emphasis) =
        if leads { (egui_phosphor::fill::PLAY, Emphasis::Primary) } else { (icon::PLAY, Emphasis::Normal) };
    Button::new(symbol).text(text, width).emphasis(emphasis)
}
