//! Everything that the explorer's keys and buttons can do, and the table of keys.

use egui::{Key, Response, Ui};

use crate::ui::bindings::Chord::{self, Char, Command, Held, Once};
use crate::ui::bindings::{Binding, Group, Keymap};
use crate::ui::widgets::{self, Button};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    RunOrPause,
    Step,
    NextGeneration,
    Faster,
    Slower,
    Reset,
    Fit,
    ZoomIn,
    ZoomOut,
    PanLeft,
    PanRight,
    PanUp,
    PanDown,
    GridLines,
    Theme,
    Controls,
    Help,
    /// Opens the built-in pattern with this index.
    OpenEntry(usize),
}

const fn bind(action: Action, label: &'static str, chords: &'static [Chord]) -> Binding<Action> {
    Binding { action, label, chords }
}

pub(super) const KEYMAP: Keymap<Action> = Keymap(&[
    Group {
        title: "Run",
        bindings: &[
            bind(Action::RunOrPause, "Run or pause", &[Once(Key::Space), Once(Key::Enter)]),
            bind(Action::Step, "Take one step", &[Char('s'), Held(Key::Tab)]),
            bind(Action::NextGeneration, "Next generation", &[Char('n')]),
            bind(Action::Faster, "Faster", &[Char('+'), Char('=')]),
            bind(Action::Slower, "Slower", &[Char('-')]),
            bind(Action::Reset, "Back to the start", &[Command(Key::R)]),
        ],
        gestures: &[],
    },
    Group {
        title: "View",
        bindings: &[
            bind(Action::Fit, "Fit the pattern", &[Char('f')]),
            bind(Action::ZoomIn, "Zoom in", &[Char(']')]),
            bind(Action::ZoomOut, "Zoom out", &[Char('[')]),
            bind(Action::PanLeft, "Look left", &[Held(Key::ArrowLeft)]),
            bind(Action::PanRight, "Look right", &[Held(Key::ArrowRight)]),
            bind(Action::PanUp, "Look up", &[Held(Key::ArrowUp)]),
            bind(Action::PanDown, "Look down", &[Held(Key::ArrowDown)]),
            bind(Action::GridLines, "Grid lines", &[Char('l')]),
        ],
        gestures: &[("Pan", "Drag"), ("Zoom about the pointer", "Wheel")],
    },
    Group {
        title: "Window",
        bindings: &[
            bind(Action::Theme, "Light or dark", &[Char('t')]),
            bind(Action::Controls, "Show or hide the controls", &[Char('\\')]),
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
        if let Some(binding) = KEYMAP.binding(action) {
            widgets::explained(response, binding);
        }
    }

    pub(super) fn on_click(&mut self, response: &Response, action: Action) {
        if response.clicked() {
            self.0.push(action);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_does_two_things_and_the_manual_lists_them_all() {
        let manual = include_str!("../../../docs/explorer.md");
        let mut seen = std::collections::HashSet::new();
        for chord in KEYMAP.bindings().flat_map(|binding| binding.chords) {
            let name = chord.to_string().replace("Cmd", "Ctrl");
            assert!(manual.contains(&format!("`{name}`")), "{name} is not in the manual");
            assert!(seen.insert(name), "{chord} is bound twice");
        }
    }
}
