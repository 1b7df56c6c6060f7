//! What a script prints, and the panel below the board that shows it.

use egui::{Align, Context, FontId, Frame, Label, Layout, Margin, RichText, ScrollArea, TopBottomPanel};
use egui_phosphor::regular as icon;

use crate::ui::widgets::Button;
use crate::ui::{form, theme};

/// At least this much of the end of the output is kept.
const KEPT_BYTES: usize = 1 << 20;
/// The most characters of a line that are shown. Copying gives all of them.
const SHOWN_LINE: usize = 400;
const FONT_SIZE: f32 = 12.0;

/// The end of what was printed.
#[derive(Default)]
pub(super) struct Printed(String);

impl Printed {
    pub(super) fn add(&mut self, text: &str) {
        self.0.push_str(text);
        if self.0.len() > 2 * KEPT_BYTES {
            self.0.drain(..self.0.floor_char_boundary(self.0.len() - KEPT_BYTES));
        }
    }

    /// Adds text on lines of its own.
    pub(super) fn add_lines(&mut self, text: &str) {
        if !self.0.is_empty() && !self.0.ends_with('\n') {
            self.add("\n");
        }
        self.add(text);
        self.add("\n");
    }

    pub(super) fn text(&self) -> &str {
        &self.0
    }
}

/// The start of a text, with dots for the rest.
pub(super) fn shortened(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}

#[derive(Default)]
pub(super) struct OutputPanel {
    pub(super) printed: Printed,
    pub(super) is_open: bool,
}

impl OutputPanel {
    pub(super) fn show(&mut self, context: &Context) {
        if !self.is_open {
            return;
        }
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(10, 4));
        let panel =
            TopBottomPanel::bottom("script output").resizable(true).default_height(150.0).min_height(70.0);
        panel.max_height(context.screen_rect().height() / 2.0).frame(frame).show(context, |ui| {
            ui.horizontal(|ui| {
                form::note(ui, "Script output");
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if ui.add(Button::new(icon::X).compact()).on_hover_text("Hide the output").clicked() {
                        self.is_open = false;
                    }
                    if ui.add(Button::new(icon::COPY).compact()).on_hover_text("Copy the output").clicked() {
                        context.copy_text(self.printed.text().into());
                    }
                });
            });
            let font = FontId::monospace(FONT_SIZE);
            let row_height = ui.fonts(|fonts| fonts.row_height(&font));
            let lines: Vec<&str> = self.printed.text().lines().collect();
            ui.spacing_mut().item_spacing.y = 1.0;
            let area = ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true);
            area.show_rows(ui, row_height, lines.len(), |ui, rows| {
                for line in &lines[rows] {
                    let text = RichText::new(shortened(line, SHOWN_LINE)).font(font.clone());
                    ui.add(Label::new(text).extend().selectable(true));
                }
            });
        });
    }
}
