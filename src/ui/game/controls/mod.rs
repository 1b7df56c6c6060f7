//! The controls and forms that several of the game's screens share.

pub(super) mod gif_export;
pub(super) mod options;
mod rows;
pub(super) mod seats;
pub(super) mod settings_form;
pub(super) mod thumbnail;

use egui::{Align, Color32, Context, Label, Layout, Margin, Response, TextEdit, Ui, WidgetText, vec2};

use crate::ui::theme;
use crate::ui::widgets::{self, Emphasis};
use game::solution::Medal;

/// A row as tall as a control, which is filled from the right.
pub(super) fn row_from_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let size = vec2(ui.available_width(), widgets::CONTROL);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), contents).inner
}

/// Text at the left end of a row that is being filled from the right.
pub(super) fn left_label(ui: &mut Ui, text: impl Into<WidgetText>) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
}

pub(super) fn text_field(ui: &mut Ui, text: &mut String, hint: &str, limit: usize, width: f32) -> Response {
    let field = TextEdit::singleline(text).char_limit(limit).hint_text(hint).margin(Margin::symmetric(8, 7));
    ui.add(
        field
            .desired_width(width.min(ui.available_width()) - 16.0)
            .background_color(theme::palette(ui.ctx()).control),
    )
}

/// Whether Enter has just ended the editing of a text field.
pub(super) fn is_entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A modal with two buttons. Returns the answer once there is one. Closing the modal answers no.
pub(super) fn confirm(
    context: &Context,
    [title, yes, no]: [&str; 3],
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> Option<bool> {
    let mut answer = None;
    let open = widgets::modal(context, title, |ui| {
        widgets::set_width(ui, width);
        contents(ui);
        answer = widgets::choices(ui, &[(yes, Emphasis::Primary, true), (no, Emphasis::Normal, false)]);
    });
    if open { answer } else { answer.or(Some(false)) }
}

/// A medal's name and colour.
pub(super) fn medal(medal: Medal) -> (&'static str, Color32) {
    match medal {
        Medal::Gold => ("Gold", Color32::from_rgb(0xD9, 0xA5, 0x21)),
        Medal::Silver => ("Silver", Color32::from_rgb(0x98, 0xA3, 0xB3)),
        Medal::Bronze => ("Bronze", Color32::from_rgb(0xB8, 0x73, 0x40)),
    }
}
