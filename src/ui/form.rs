//! What dialogs and forms have in common.

use std::hash::{BuildHasher, RandomState};

use egui::{Align, Context, Key, Layout, Margin, Response, RichText, TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use crate::ui::widgets::{self, Button, CONTROL, Emphasis};
use crate::ui::{numbers, theme};
use engine::life::{Count, Generations, Size};

/// The room for the name of a row.
const LABEL: f32 = 76.0;

/// The most that a field usually holds.
const FIELD_CHARACTERS: usize = 2000;

/// How a dialog was left.
pub(super) enum DialogOutcome<T> {
    Open,
    Cancelled,
    Accepted(T),
}

impl<T> DialogOutcome<T> {
    /// Acts on an accepted value. Returns whether the dialog stays open.
    pub(super) fn then(self, act: impl FnOnce(T)) -> bool {
        match self {
            Self::Open => return true,
            Self::Cancelled => {}
            Self::Accepted(value) => act(value),
        }
        false
    }
}

/// A dialog whose contents give a value or say what is wrong. Its button, or Enter, accepts the value.
pub(super) fn dialog<T>(
    context: &Context,
    [title, verb]: [&str; 2],
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Result<T, String>,
) -> DialogOutcome<T> {
    let mut accepted = None;
    let open = widgets::modal(context, title, |ui| {
        widgets::set_width(ui, width);
        let value = contents(ui);
        if let Some(problem) = value.as_ref().err().filter(|problem| !problem.is_empty()) {
            ui.label(RichText::new(problem).color(theme::palette(context).error));
        }
        ui.add_space(8.0);
        let button = Button::new("").text(verb, 96.0).emphasis(Emphasis::Primary).enabled(value.is_ok());
        let row = Layout::right_to_left(Align::Center);
        let clicked = ui
            .allocate_ui_with_layout(vec2(ui.available_width(), CONTROL), row, |ui| ui.add(button).clicked())
            .inner;
        if clicked || ui.input(|input| input.key_pressed(Key::Enter)) {
            accepted = value.ok();
        }
    });
    match accepted {
        Some(value) => {
            context.request_repaint();
            DialogOutcome::Accepted(value)
        }
        None if open => DialogOutcome::Open,
        None => DialogOutcome::Cancelled,
    }
}

/// A dialog with one field, and a note under it. Empty text is not a mistake yet.
pub(super) fn prompt<T>(
    context: &Context,
    titles: [&str; 2],
    text: &mut String,
    hint: &str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> DialogOutcome<T> {
    const WIDTH: f32 = 360.0;
    dialog(context, titles, WIDTH, |ui| {
        first_field(ui, text, WIDTH);
        note(ui, hint);
        if text.trim().is_empty() { Err(String::new()) } else { parse(text.trim()) }
    })
}

/// A row of a form: a label, and its controls beside it, or in a narrow window below it.
pub(super) fn row<T>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let is_narrow = widgets::is_narrow(ui.ctx());
    if is_narrow && !name.is_empty() {
        note(ui, name);
        ui.add_space(-4.0);
    }
    let size = vec2(ui.available_width(), CONTROL);
    let row = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().interact_size.y = CONTROL;
        if !is_narrow {
            let used = ui.label(muted(ui, name)).rect.width();
            ui.add_space((LABEL - used).max(0.0));
        }
        contents(ui)
    });
    row.inner
}

pub(super) fn muted(ui: &Ui, text: &str) -> RichText {
    RichText::new(text).color(theme::palette(ui.ctx()).text_muted)
}

pub(super) fn note(ui: &mut Ui, text: &str) {
    ui.label(muted(ui, text));
}

/// A line of text.
pub(super) fn field(ui: &mut Ui, text: &mut String, width: f32) -> Response {
    field_of(ui, text, width, FIELD_CHARACTERS)
}

fn field_of(ui: &mut Ui, text: &mut String, width: f32, characters: usize) -> Response {
    let field = TextEdit::singleline(text).char_limit(characters).margin(Margin::symmetric(8, 7));
    ui.add(field.desired_width(width.min(ui.available_width()) - 16.0))
}

/// A line of text that takes the keyboard whenever nothing else has it, ready to be typed over.
pub(super) fn first_field(ui: &mut Ui, text: &mut String, width: f32) -> Response {
    first_field_of(ui, text, width, FIELD_CHARACTERS)
}

/// As [`first_field`], with room for so many characters.
pub(super) fn first_field_of(ui: &mut Ui, text: &mut String, width: f32, characters: usize) -> Response {
    let response = field_of(ui, text, width, characters);
    if ui.memory(|memory| memory.focused().is_none()) && !response.lost_focus() {
        response.request_focus();
        let state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
        widgets::select_text(ui.ctx(), response.id, state, text.chars().count());
    }
    response
}

/// One of several buttons of which one is on. Returns whether it was clicked.
pub(super) fn choice(ui: &mut Ui, symbol: &str, text: &str, width: f32, on: bool) -> bool {
    let response = ui.add(Button::new(symbol).text(text, width).switched_on(on));
    if on {
        let stroke = (1.0_f32, theme::palette(ui.ctx()).accent);
        ui.painter().rect_stroke(response.rect, theme::RADIUS, stroke, egui::StrokeKind::Inside);
    }
    response.clicked()
}

/// A whole number, in any of the spellings of a generation.
pub(super) fn whole<T: TryFrom<Count>>(text: &str) -> Option<T> {
    text.parse::<Generations>().ok()?.count().clone().try_into().ok()
}

/// A width and a height, as typed.
pub(super) struct SizeField([String; 2]);

impl SizeField {
    pub(super) fn new(sides: [u32; 2]) -> Self {
        Self(sides.map(|side| side.to_string()))
    }

    /// Shows the fields, and returns their values if both are whole numbers.
    pub(super) fn sides(&mut self, ui: &mut Ui) -> Option<(u32, u32)> {
        let [width, height] = &mut self.0;
        row(ui, "Size", |ui| {
            first_field(ui, width, 104.0);
            note(ui, "×");
            field(ui, height, 104.0);
            note(ui, "cells");
        });
        whole(width).zip(whole(height))
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Result<Size, String> {
        let size = self.sides(ui).and_then(|(width, height)| Size::new(width, height));
        let limit = numbers::exact(&Size::MAX_SIDE.into());
        size.ok_or_else(|| format!("A side is a whole number from 1 to {limit}."))
    }
}

/// A field for a random seed, with a button that picks another.
pub(super) fn seed(ui: &mut Ui, text: &mut String) -> Result<u64, String> {
    row(ui, "Seed", |ui| {
        field(ui, text, 180.0);
        if ui.add(Button::new(icon::DICE_FIVE)).on_hover_text("Another seed").clicked() {
            *text = fresh_seed().to_string();
        }
    });
    whole(text).ok_or_else(|| "A seed is a whole number below 2⁶⁴.".into())
}

/// A seed that is short enough to write down.
pub(super) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000_000
}

/// A box to tick. It has an outline, since the theme's other controls have none.
pub(super) fn checkbox(ui: &mut Ui, is_ticked: &mut bool, label: &str) -> egui::Response {
    let outline = egui::Stroke::new(1.0_f32, theme::palette(ui.ctx()).text_muted);
    let outlined = ui.scope(|ui| {
        let widgets = &mut ui.visuals_mut().widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            widget.bg_stroke = outline;
            widget.corner_radius = 3.into();
        }
        ui.checkbox(is_ticked, label)
    });
    outlined.inner
}
