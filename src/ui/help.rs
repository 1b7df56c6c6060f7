//! The overlay that lists a screen's keys.

use egui::{Align, Context, Label, Layout, ScrollArea, Ui};

use super::bindings::{Chord, Group, Keymap};
use super::widgets;

const COLUMN_WIDTH: f32 = 310.0;
const COLUMN_GAP: f32 = 28.0;

/// Lines under a heading: what is done, and the ways to do it.
pub(super) struct HelpSection {
    pub(super) title: &'static str,
    pub(super) rows: Vec<(&'static str, Vec<String>)>,
}

impl HelpSection {
    /// Actions that have no keys are left out. Gestures are given as (effect, gesture).
    pub(super) fn new<'a>(
        title: &'static str,
        keys: impl Iterator<Item = (&'static str, &'a [Chord])>,
        gestures: &[(&'static str, &str)],
    ) -> Self {
        let bound = keys.filter(|(_, chords)| !chords.is_empty());
        let rows = bound.map(|(label, chords)| (label, chords.iter().map(ToString::to_string).collect()));
        Self {
            title,
            rows: rows
                .chain(gestures.iter().map(|&(effect, gesture)| (effect, vec![gesture.into()])))
                .collect(),
        }
    }
}

/// Shows the overlay. Returns whether it stays open.
pub(super) fn show<Action>(context: &Context, keymap: &Keymap<Action>) -> bool {
    show_with(context, "Keys and mouse", "", keymap)
}

/// As [`show`], with a paragraph above the keys.
pub(super) fn show_with<Action>(
    context: &Context,
    title: &str,
    preface: &str,
    keymap: &Keymap<Action>,
) -> bool {
    let section = |group: &Group<Action>| {
        HelpSection::new(
            group.title,
            group.bindings.iter().map(|binding| (binding.label, binding.chords)),
            group.gestures,
        )
    };
    show_sections(context, title, preface, &keymap.0.iter().map(section).collect::<Vec<_>>())
}

/// As [`show_with`], for keys that are in no fixed table.
pub(super) fn show_sections(context: &Context, title: &str, preface: &str, sections: &[HelpSection]) -> bool {
    let room = context.screen_rect().size()
        - egui::vec2(if widgets::is_narrow(context) { 38.0 } else { 72.0 }, 104.0);
    let count =
        (((room.x + COLUMN_GAP) / (COLUMN_WIDTH + COLUMN_GAP)) as usize).min(sections.len()).clamp(1, 4);
    let asked_again = Chord::Char('?').is_pressed(context);
    let open = widgets::modal(context, title, |ui| {
        widgets::set_width(ui, room.x.min(count as f32 * (COLUMN_WIDTH + COLUMN_GAP + 10.0)));
        ui.add_space(-16.0);
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            if !preface.is_empty() {
                ui.add_space(16.0);
                ui.label(preface);
            }
            ui.spacing_mut().item_spacing = egui::vec2(COLUMN_GAP, 3.0);
            ui.columns(count, |columns| {
                for (group, column) in sections.iter().zip(arrange(sections, count)) {
                    list(&mut columns[column], group);
                }
            });
        });
    });
    open && !asked_again
}

/// The column for each group. The longest are placed first, which keeps the columns level.
fn arrange(groups: &[HelpSection], count: usize) -> Vec<usize> {
    let mut lengths: Vec<_> = groups.iter().map(|group| 2 * group.rows.len() + 3).enumerate().collect();
    lengths.sort_by_key(|&(_, length)| std::cmp::Reverse(length));
    let mut columns = vec![(0, Vec::new()); count];
    for (group, length) in lengths {
        if let Some((height, members)) = columns.iter_mut().min_by_key(|(height, _)| *height) {
            *height += length;
            members.push(group);
        }
    }
    columns.sort_by_key(|(_, members)| members.iter().min().copied().unwrap_or(usize::MAX));
    (0..groups.len())
        .filter_map(|group| columns.iter().position(|(_, members)| members.contains(&group)))
        .collect()
}

fn list(ui: &mut Ui, group: &HelpSection) {
    let rows = &group.rows;
    if !rows.is_empty() {
        widgets::section(ui, group.title);
        rows.iter().for_each(|(label, keys)| row(ui, label, keys));
    }
}

fn row(ui: &mut Ui, label: &str, keys: &[String]) {
    let size = egui::vec2(ui.available_width(), 20.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        keys.iter().rev().for_each(|key| widgets::keycap(ui, key));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(label).truncate()));
    });
}
