//! The explorer's commands, and the ways to give them: keys, buttons, menus and the palette.

mod keys;
mod menus;
mod palette;
mod table;

use egui::{Context, Response, Ui};

use super::action::Action;
use crate::ui::bindings;
use crate::ui::help::{self, HelpSection};
use crate::ui::widgets::{self, Button};
use keys::Keys;
pub(super) use menus::{context_menu, is_menu_open, menu_bar, menu_row};
pub(super) use palette::CommandPalette;
use table::{CommandGroup, command_for, groups};

/// The actions asked for in one frame. Panels only add to it; the explorer carries them out.
pub(super) struct Actions(pub(super) Vec<Action>);

impl Actions {
    /// Shows a button for an action, with its tooltip from the table.
    pub(super) fn button(&mut self, ui: &mut Ui, action: Action, button: Button<'_>) {
        let response = ui.add(button);
        self.on_click(&response, action);
        explain(response, action);
    }

    pub(super) fn on_click(&mut self, response: &Response, action: Action) {
        if response.clicked() {
            self.0.push(action);
        }
    }
}

/// The actions whose keys were pressed in this frame.
pub(super) fn take_pressed(context: &Context) -> Vec<Action> {
    bindings::take_pressed(context, &Keys::get(context).bound())
}

/// Adds the tooltip that names an action and its keys.
pub(super) fn explain(response: Response, action: Action) {
    if let Some(command) = command_for(action) {
        explain_as(response, command.label.trim_end_matches('…'), action);
    }
}

/// As [`explain`], under another name.
pub(super) fn explain_as(response: Response, label: &str, action: Action) {
    let keys = Keys::get(&response.ctx);
    widgets::explained_as(response, label, keys.of(action));
}

/// How to give a command, for a message: its first key, or else its name in quotes.
pub(super) fn way_to(context: &Context, action: Action) -> String {
    let name = || format!("“{}”", command_for(action).map_or("", |command| command.label));
    Keys::get(context).of(action).first().map_or_else(name, ToString::to_string)
}

/// Shows the list of keys. Returns whether it stays open.
pub(super) fn show_help(context: &Context) -> bool {
    let keys = Keys::get(context);
    let section = |group: &CommandGroup| {
        let rows = group
            .commands
            .iter()
            .map(|command| (command.label.trim_end_matches('…'), keys.of(command.action)));
        HelpSection::new(group.title, rows, group.gestures)
    };
    help::show_sections(context, "Keys and mouse", "", &groups().map(section).collect::<Vec<_>>())
}
