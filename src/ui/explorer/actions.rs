//! Everything that the explorer's keys and buttons can do, and the table of keys.

use egui::{Response, Ui};

use super::{edit, files, insight, library, run, view};
use crate::ui::bindings::Chord::Char;
use crate::ui::bindings::{Group, Keymap, bind};
use crate::ui::widgets::{self, Button};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Run(run::RunAction),
    Edit(edit::EditAction),
    View(view::ViewAction),
    Insight(insight::InsightAction),
    Files(files::FilesAction),
    Library,
    Theme,
    Controls,
    Statistics,
    Help,
}

pub(super) const KEYMAP: Keymap<Action> = Keymap(&[
    run::KEYS,
    run::WORLD_KEYS,
    view::KEYS,
    edit::TOOL_KEYS,
    edit::SELECTION_KEYS,
    files::KEYS,
    library::KEYS,
    insight::KEYS,
    Group {
        title: "Window",
        bindings: &[
            bind(Action::Theme, "Light or dark", &[Char('t')]),
            bind(Action::Controls, "Fold the controls", &[Char('\\')]),
            bind(Action::Statistics, "Fold the statistics", &[Char('/')]),
            bind(Action::Help, "List the keys", &[Char('?')]),
        ],
        gestures: &[],
    },
]);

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

/// Adds the tooltip that names an action and its keys.
pub(super) fn explain(response: Response, action: Action) {
    if let Some(binding) = KEYMAP.binding(action) {
        widgets::explained(response, binding);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_does_two_things() {
        let mut seen = std::collections::HashSet::new();
        for chord in KEYMAP.bindings().flat_map(|binding| binding.chords) {
            assert!(seen.insert(chord.to_string()), "{chord} is bound twice");
        }
    }
}
