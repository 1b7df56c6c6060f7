//! The overlay that lists a screen's keys.

use egui::{Align, Color32, Context, Frame, Layout, Modal, RichText, ScrollArea, Ui};

use super::bindings::{Group, Keymap};
use super::{theme, widgets};

/// Shows the overlay. Returns whether it stays open.
pub(super) fn show<Action>(context: &Context, keymap: &Keymap<Action>) -> bool {
    let room = context.screen_rect().size() - egui::vec2(80.0, 140.0);
    let frame = Frame::window(&context.style()).inner_margin(24);
    let modal = Modal::new("help".into()).frame(frame).backdrop_color(Color32::from_black_alpha(120));
    let response = modal.show(context, |ui| {
        ui.set_width(room.x.clamp(240.0, 600.0));
        ui.horizontal(|ui| {
            ui.heading("Keys and mouse");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new("Esc closes").small().color(theme::palette(context).text_muted));
            });
        });
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 36.0;
            ui.columns(if room.x < 500.0 { 1 } else { 2 }, |columns| {
                for group in keymap.0 {
                    let shortest = columns.iter_mut().min_by_key(|column| column.cursor().top() as i32);
                    shortest.into_iter().for_each(|column| list(column, group));
                }
            });
        });
    });
    !response.should_close()
}

fn list<Action>(ui: &mut Ui, group: &Group<Action>) {
    widgets::section(ui, group.title);
    for binding in group.bindings {
        row(ui, binding.label, binding.chords.iter().map(ToString::to_string));
    }
    for (effect, gesture) in group.gestures {
        row(ui, effect, std::iter::once(gesture.to_string()));
    }
}

fn row(ui: &mut Ui, label: &str, keys: impl DoubleEndedIterator<Item = String>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(label);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            keys.rev().for_each(|key| widgets::keycap(ui, &key));
        });
    });
}
