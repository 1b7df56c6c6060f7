//! The box that searches all commands, gives one, or changes its key.

use egui::{Align, Context, Key, Label, Layout, Modifiers, ScrollArea, Sense, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use super::Actions;
use super::keys::{Keys, PRESETS, rebind};
use super::table::{Command, groups};
use crate::ui::bindings::Chord;
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{form, settings, theme};
use explore::library::{Query, search_key};

const WIDTH: f32 = 540.0;
const ROW: f32 = 28.0;

#[derive(Default)]
pub(in crate::ui::explorer) struct CommandPalette {
    is_open: bool,
    search: String,
    /// The row that Enter takes.
    current: usize,
    /// The command that waits for its new key.
    rebinding: Option<&'static Command>,
    /// What the last change of a key did.
    note: Option<String>,
}

/// The commands that match, with their menus. Those whose names start with the search come first.
fn matching(search: &str) -> Vec<(&'static str, &'static Command)> {
    let query = Query::new(search);
    let all = groups().flat_map(|group| group.commands.iter().map(|command| (group.title, command)));
    let mut found: Vec<_> = all
        .filter(|(menu, command)| query.matches(&search_key(&[command.label, menu, command.id].concat())))
        .collect();
    found.sort_by_key(|(_, command)| {
        let label = search_key(command.label);
        (!label.starts_with(&search_key(search)), !query.matches(&label))
    });
    found
}

impl CommandPalette {
    pub(in crate::ui::explorer) fn open(&mut self) {
        *self = Self { is_open: true, ..Self::default() };
    }

    pub(in crate::ui::explorer) fn show(&mut self, context: &Context, actions: &mut Actions) {
        if let Some(command) = self.rebinding {
            self.wait_for_key(context, command);
        } else if self.is_open {
            self.is_open &= widgets::modal(context, "Commands", |ui| self.contents(ui, actions));
        }
    }

    fn contents(&mut self, ui: &mut Ui, actions: &mut Actions) {
        widgets::set_width(ui, WIDTH);
        // These keys work the list, though the search field has the keyboard.
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [up, down, enter, change] = [Key::ArrowUp, Key::ArrowDown, Key::Enter, Key::F2].map(pressed);
        let is_changed = form::first_field(ui, &mut self.search, WIDTH).changed();
        let found = matching(&self.search);
        self.current = if is_changed {
            0
        } else {
            (self.current + down).saturating_sub(up).min(found.len().saturating_sub(1))
        };
        let current = found.get(self.current).map(|&(_, command)| command);
        let mut chosen = if enter > 0 { current } else { None };
        if change > 0 {
            self.rebinding = current;
        }
        let height = (ui.ctx().screen_rect().height() - 260.0).clamp(3.0 * ROW, 12.0 * ROW);
        let mut list =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        if is_changed || up + down > 0 {
            list = list.vertical_scroll_offset((self.current as f32 * ROW - height / 2.0).max(0.0));
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            list.show_rows(ui, ROW, found.len(), |ui, rows| {
                for (index, &(menu, command)) in found.iter().enumerate().take(rows.end).skip(rows.start) {
                    if self.row(ui, menu, command, index == self.current) {
                        chosen = Some(command);
                    }
                }
            });
        });
        let advice = match current {
            Some(_) => "Enter gives the command, and F2 changes its key.",
            None => "No command has that name. Golly's and LifeViewer's keys can be chosen below.",
        };
        form::note(ui, self.note.as_deref().unwrap_or(advice));
        presets(ui);
        if let Some(command) = chosen {
            actions.0.push(command.action);
            self.is_open = false;
        }
    }

    /// Returns whether it was clicked.
    fn row(&mut self, ui: &mut Ui, menu: &str, command: &'static Command, is_current: bool) -> bool {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
        let is_lit = is_current || response.contains_pointer();
        if is_lit {
            ui.painter().rect_filled(rect, theme::RADIUS, theme::palette(ui.ctx()).control);
        }
        let inside = UiBuilder::new()
            .max_rect(rect.shrink2(vec2(8.0, 0.0)))
            .layout(Layout::right_to_left(Align::Center));
        let ui = &mut ui.new_child(inside);
        ui.spacing_mut().item_spacing.x = 4.0;
        if ui
            .add_visible(is_lit, Button::new(icon::PENCIL_SIMPLE).compact())
            .on_hover_text("Change its key")
            .clicked()
        {
            self.rebinding = Some(command);
        }
        Keys::get(ui.ctx())
            .of(command.action)
            .iter()
            .rev()
            .for_each(|chord| widgets::keycap(ui, &chord.to_string()));
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(command.label).truncate());
            ui.add_space(6.0);
            ui.add(Label::new(form::muted(ui, menu).size(11.5)).truncate());
        });
        response.clicked()
    }

    fn wait_for_key(&mut self, context: &Context, command: &'static Command) {
        let pressed = context.input(|input| Chord::of_keystroke(&input.events));
        if let Some(chord) = pressed
            && chord != Chord::Held(Key::Escape)
        {
            let former = Keys::get(context).command_of(chord).filter(|former| former.id != command.id);
            self.note = former.map(|former| format!("{chord} was the key of “{}”.", former.label));
            settings::update(context, |settings| rebind(settings, command, Some(chord)));
            self.rebinding = None;
            return context.request_repaint();
        }
        let mut keeps_usual_keys = None;
        let is_open = widgets::modal(context, "Change a key", |ui| {
            widgets::set_width(ui, 380.0);
            ui.label(format!("Press the new key for “{}”.", command.label));
            keeps_usual_keys = widgets::choices(
                ui,
                &[("Usual keys", Emphasis::Normal, true), ("No key", Emphasis::Normal, false)],
            );
        });
        match keeps_usual_keys {
            Some(true) => settings::update(context, |settings| _ = settings.keys.remove(command.id)),
            Some(false) => settings::update(context, |settings| rebind(settings, command, None)),
            None if is_open => return,
            None => {}
        }
        self.rebinding = None;
    }
}

fn presets(ui: &mut Ui) {
    let settings = settings::get(ui.ctx());
    let chosen = PRESETS.iter().position(|preset| preset.name == settings.key_preset).unwrap_or(0);
    form::row(ui, "Keys as in", |ui| {
        for (index, preset) in PRESETS.iter().enumerate() {
            if form::choice(ui, "", preset.name, 96.0, index == chosen) {
                settings::update(ui.ctx(), |settings| settings.key_preset = preset.name.into());
            }
        }
        if !settings.keys.is_empty() && ui.add(Button::new("").text("Forget my keys", 124.0)).clicked() {
            settings::update(ui.ctx(), |settings| settings.keys.clear());
        }
    });
}

#[test]
fn every_command_is_found_by_its_own_name_and_words_go_in_any_order() {
    for command in super::table::commands() {
        assert!(
            matching(command.label).iter().take(3).any(|(_, found)| found.id == command.id),
            "{}",
            command.id
        );
    }
    assert_eq!(matching("forum copy")[0].1.id, "copy.forum");
}
