//! The rows that forms of options are made of: a name, a control at the right, and a line that explains.

use std::ops::RangeInclusive;

use egui::emath::Numeric;
use egui::{Align, ComboBox, DragValue, Frame, Layout, Margin, RichText, ScrollArea, Sense, Ui, vec2};

use crate::ui::widgets::CONTROL;
use crate::ui::{form, numbers, theme};
use engine::life::Generations;

/// The width of a control that holds one number.
pub(in crate::ui) const NUMBER: f32 = 120.0;

/// The controls are added from right to left.
pub(in crate::ui) fn row(ui: &mut Ui, name: &str, explanation: &str, controls: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.spacing_mut().interact_size.y = CONTROL;
        let size = vec2(ui.available_width(), CONTROL);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.label(RichText::new(name).size(14.0));
            ui.with_layout(Layout::right_to_left(Align::Center), controls);
        });
        ui.add_space(2.0);
        ui.label(form::muted(ui, explanation).size(12.0));
    });
    ui.add_space(4.0);
}

/// Buttons of which one is on. Returns the one that was clicked.
pub(in crate::ui) fn one_of<T: Copy + PartialEq>(
    ui: &mut Ui,
    current: T,
    choices: &[(T, &str)],
) -> Option<T> {
    let mut clicked = None;
    for &(choice, text) in choices.iter().rev() {
        let font = egui::FontId::proportional(13.0);
        let width = ui.painter().layout_no_wrap(text.into(), font, egui::Color32::WHITE).size().x + 20.0;
        if form::choice(ui, "", text, width.max(58.0), choice == current) {
            clicked = Some(choice);
        }
    }
    clicked
}

pub(in crate::ui) fn choose<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)]) {
    *value = one_of(ui, *value, choices).unwrap_or(*value);
}

/// A list that drops down, for more choices than fit in a row.
pub(in crate::ui) fn pick<T: Copy + PartialEq>(ui: &mut Ui, id: &str, value: &mut T, choices: &[(T, &str)]) {
    let current = choices.iter().find(|choice| choice.0 == *value).map_or("", |choice| choice.1);
    ComboBox::from_id_salt(id).width(180.0).height(400.0).selected_text(current).show_ui(ui, |ui| {
        for &(choice, text) in choices {
            ui.selectable_value(value, choice, text);
        }
    });
}

pub(in crate::ui) fn switch(ui: &mut Ui, value: &mut bool) {
    choose(ui, value, &[(false, "Off"), (true, "On")]);
}

/// How a number is written and parsed.
#[derive(Clone, Copy, Default)]
pub(in crate::ui) struct NumberFormat {
    /// What 0 stands for, if it is special.
    pub zero: Option<&'static str>,
    pub unit: &'static str,
}

impl NumberFormat {
    pub fn text(self, number: u64) -> String {
        match self.zero {
            Some(word) if number == 0 => word.into(),
            _ => format!("{}{}", numbers::exact(&number.into()), self.unit),
        }
    }

    /// Takes back what [`NumberFormat::text`] gives, and any spelling of a number of generations.
    fn parse(self, text: &str) -> Option<u64> {
        let text = text.trim().to_lowercase();
        if self.zero.is_some_and(|word| word.eq_ignore_ascii_case(&text)) {
            return Some(0);
        }
        let digits = text.trim_end_matches(self.unit.trim()).replace([',', ' '], "");
        Some(digits.parse::<Generations>().ok()?.count().try_into().unwrap_or(u64::MAX))
    }
}

/// A number to type or drag, which cannot leave its range.
pub(in crate::ui) fn number<T: Numeric>(
    ui: &mut Ui,
    value: &mut T,
    range: RangeInclusive<T>,
    format: NumberFormat,
    width: f32,
) {
    let speed = (value.to_f64() / 100.0).max(0.2);
    let field = DragValue::new(value).range(range).speed(speed).update_while_editing(false);
    let field = field.clamp_existing_to_range(false).custom_formatter(|number, _| format.text(number as u64));
    let field = field.custom_parser(|text| format.parse(text).map(|number| number as f64));
    ui.add_sized(vec2(width, CONTROL), field).on_hover_text("Click to type, or drag");
}

/// A column of rows, which scrolls if it must.
pub(in crate::ui) fn scrolled(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    ui.spacing_mut().scroll = egui::style::ScrollStyle {
        dormant_handle_opacity: 0.35,
        foreground_color: true,
        ..egui::style::ScrollStyle::thin()
    };
    ScrollArea::vertical().id_salt(id).auto_shrink(false).drag_to_scroll(platform::page::IS_PAGE).show(
        ui,
        |ui| {
            Frame::new().inner_margin(Margin { right: 8, bottom: 8, ..Margin::ZERO }).show(ui, contents);
        },
    );
}

/// A square of a colour, as tall as a control.
pub(in crate::ui) fn swatch(ui: &mut Ui, seat: game::Seat, sense: Sense) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, CONTROL), sense);
    let color = theme::rgb(theme::palette(ui.ctx()).cells.rgb(seat.color()).unwrap_or_default());
    let square = egui::Rect::from_center_size(rect.center(), vec2(16.0, 16.0));
    ui.painter().rect_filled(square, 4, color);
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_it_is_shown_or_as_people_type_it() {
        let format = NumberFormat { zero: Some("None"), unit: " ms" };
        for number in [0, 7, 60_000] {
            assert_eq!(format.parse(&format.text(number)), Some(number));
        }
        let typed = [" 250MS ", "1e3", "2^100", "NONE", "-1", "soon"].map(|text| format.parse(text));
        assert_eq!(typed, [Some(250), Some(1000), Some(u64::MAX), Some(0), None, None]);
    }
}
