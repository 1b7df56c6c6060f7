//! The list of built-in patterns, and how each kind is first shown.

use egui::Ui;

use super::actions::{Action, Actions};
use crate::explore::Speed;
use crate::explore::library::{Category, ENTRIES};
use crate::ui::widgets;

pub(super) fn list(ui: &mut Ui, open: &str, actions: &mut Actions) {
    widgets::section(ui, "Patterns");
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, entry) in ENTRIES.iter().enumerate() {
        let response = widgets::list_row(ui, entry.name, entry.name == open).on_hover_ui(|ui| {
            ui.small(entry.category.title());
            ui.label(entry.description);
        });
        actions.on_click(&response, Action::OpenEntry(index));
    }
}

/// The cells to leave around a pattern of this kind, and a speed at which it can be followed.
pub(super) fn staging(category: Category) -> (u32, Speed) {
    let (margin, per_second) = match category {
        Category::Oscillator => (4, 4.0),
        Category::Spaceship => (30, 8.0),
        Category::Gun => (30, 30.0),
        Category::Methuselah | Category::Growth => (70, 60.0),
        Category::Colors => (55, 30.0),
    };
    (margin, Speed::nearest(per_second))
}
