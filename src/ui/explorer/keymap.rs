//! The explorer's keys, and the buttons that name them in their tooltips.

use egui::{Key, Response, Ui};

use super::action::{Action, EditAction, FilesAction, InsightAction, RunAction, Tool, ViewAction};
use crate::ui::bindings::Chord::{self, Char, Command, CommandShift, Held, Once, Shift};
use crate::ui::bindings::{Binding, Group, Keymap, bind};
use crate::ui::widgets::{self, Button};
use engine::life::{State, Transform};
use explore::edit::Shape;

pub(super) const KEYMAP: Keymap<Action> = Keymap(&[
    RUN_KEYS,
    WORLD_KEYS,
    VIEW_KEYS,
    TOOL_KEYS,
    SELECTION_KEYS,
    FILES_KEYS,
    LIBRARY_KEYS,
    INSIGHT_KEYS,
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

const fn edit(action: EditAction, label: &'static str, chords: &'static [Chord]) -> Binding<Action> {
    bind(Action::Edit(action), label, chords)
}

const TOOL_KEYS: Group<Action> = Group {
    title: "Draw",
    bindings: &[
        edit(EditAction::Use(Tool::Hand), "Hand: drag to pan", &[Char('h')]),
        edit(EditAction::Use(Tool::Draw), "Draw", &[Char('d')]),
        edit(EditAction::Use(Tool::Erase), "Erase", &[Char('e')]),
        edit(EditAction::Use(Tool::Shape(Shape::Line)), "Line", &[Char('k')]),
        edit(EditAction::Use(Tool::Shape(Shape::Rectangle)), "Rectangle", &[Char('j')]),
        edit(EditAction::Use(Tool::Shape(Shape::Ellipse)), "Ellipse", &[Char('o')]),
        edit(EditAction::SmallerBrush, "Smaller brush", &[Char(',')]),
        edit(EditAction::LargerBrush, "Larger brush", &[Char('.')]),
        edit(EditAction::Ink(State::ALIVE), "State 1, or no colour", &[Char('1')]),
        edit(EditAction::Ink(State::RED), "State 2, or red", &[Char('2')]),
        edit(EditAction::Ink(State::YELLOW), "State 3, or yellow", &[Char('3')]),
        edit(EditAction::Ink(State::GREEN), "State 4, or green", &[Char('4')]),
        edit(EditAction::Ink(State::CYAN), "State 5, or cyan", &[Char('5')]),
        edit(EditAction::Ink(State::BLUE), "State 6, or blue", &[Char('6')]),
        edit(EditAction::Ink(State::MAGENTA), "State 7, or magenta", &[Char('7')]),
        edit(EditAction::PickInk, "Pick the state pointed at", &[Shift(Key::D)]),
    ],
    gestures: &[("Square, circle, 45°", "Shift+drag"), ("Pan with any tool", "Right drag")],
};

const SELECTION_KEYS: Group<Action> = Group {
    title: "Select",
    bindings: &[
        edit(EditAction::Use(Tool::Select), "Select and move", &[Char('m')]),
        edit(EditAction::SelectAll, "Select all", &[Command(Key::A)]),
        edit(EditAction::FitSelection, "Zoom to the selection", &[Shift(Key::F)]),
        edit(EditAction::Cut, "Cut", &[Command(Key::X)]),
        edit(EditAction::Copy, "Copy", &[Command(Key::C)]),
        edit(EditAction::CopyWithColors, "Copy with colours", &[CommandShift(Key::C)]),
        edit(EditAction::Paste, "Paste a pattern", &[Command(Key::V)]),
        edit(EditAction::NextPasteMode, "Paste mode: or, copy, xor", &[Char('v')]),
        edit(EditAction::Turn(Transform::RotateLeft), "Rotate left", &[Char('<')]),
        edit(EditAction::Turn(Transform::RotateRight), "Rotate right", &[Char('>')]),
        edit(EditAction::Turn(Transform::FlipX), "Flip left to right", &[Char('x')]),
        edit(EditAction::Turn(Transform::FlipY), "Flip top to bottom", &[Char('y')]),
        edit(EditAction::ClearInside, "Clear inside", &[Once(Key::Delete), Once(Key::Backspace)]),
        edit(EditAction::ClearOutside, "Clear outside", &[Shift(Key::Delete)]),
        edit(EditAction::Cancel, "Deselect or cancel", &[Once(Key::Escape)]),
    ],
    gestures: &[("Paste and keep pasting", "Shift+click")],
};

const fn run(action: RunAction, label: &'static str, chords: &'static [Chord]) -> Binding<Action> {
    bind(Action::Run(action), label, chords)
}

const RUN_KEYS: Group<Action> = Group {
    title: "Run",
    bindings: &[
        run(RunAction::RunOrPause, "Run or pause", &[Once(Key::Space), Once(Key::Enter)]),
        run(RunAction::Step, "Take one step", &[Char('s'), Held(Key::Tab)]),
        run(RunAction::NextGeneration, "Next generation", &[Char('n')]),
        run(RunAction::Reverse, "Run in reverse", &[Shift(Key::B)]),
        run(RunAction::StepBack, "Take one step back", &[Char('b'), Shift(Key::Tab)]),
        run(RunAction::PreviousGeneration, "Previous generation", &[Shift(Key::N)]),
        run(RunAction::Faster, "Faster", &[Char('+'), Char('=')]),
        run(RunAction::Slower, "Slower", &[Char('-')]),
        run(RunAction::NormalSpeed, "Normal speed", &[Char('0')]),
        run(RunAction::Accelerate, "Keep doubling the speed", &[Shift(Key::S)]),
        run(RunAction::GoTo, "Go to a generation", &[Char('g')]),
        run(RunAction::Reset, "Back to the start", &[Command(Key::R)]),
    ],
    gestures: &[],
};

const WORLD_KEYS: Group<Action> = Group {
    title: "Board",
    bindings: &[
        run(RunAction::Undo, "Undo", &[Command(Key::Z)]),
        run(RunAction::Redo, "Redo", &[Command(Key::Y), CommandShift(Key::Z)]),
        run(RunAction::Clear, "Clear the board", &[Char('c')]),
        run(RunAction::Random, "Fill at random", &[Char('r')]),
        run(RunAction::ChooseRandom, "Set up the random fill", &[Shift(Key::R)]),
        run(RunAction::ChooseRule, "Change the rule", &[Char('u')]),
        run(RunAction::ChooseGrid, "Plane, walls or torus", &[Shift(Key::U)]),
    ],
    gestures: &[],
};

/// The share of the view that an arrow key moves it by.
const PAN: f64 = 0.1;

const VIEW_KEYS: Group<Action> = Group {
    title: "View",
    bindings: &[
        bind(Action::View(ViewAction::Fit), "Fit the pattern", &[Char('f')]),
        bind(Action::View(ViewAction::KeepFitted), "Keep the pattern fitted", &[Char('z')]),
        bind(Action::View(ViewAction::Follow), "Follow the ship or selection", &[Char('w')]),
        bind(Action::View(ViewAction::ZoomIn), "Zoom in", &[Char(']')]),
        bind(Action::View(ViewAction::ZoomOut), "Zoom out", &[Char('[')]),
        bind(Action::View(ViewAction::Pan([-PAN, 0.0])), "Look left", &[Held(Key::ArrowLeft)]),
        bind(Action::View(ViewAction::Pan([PAN, 0.0])), "Look right", &[Held(Key::ArrowRight)]),
        bind(Action::View(ViewAction::Pan([0.0, -PAN])), "Look up", &[Held(Key::ArrowUp)]),
        bind(Action::View(ViewAction::Pan([0.0, PAN])), "Look down", &[Held(Key::ArrowDown)]),
        bind(Action::View(ViewAction::GoToPlace), "Go to a place", &[Shift(Key::G)]),
        bind(Action::View(ViewAction::Bookmark), "Bookmark the view", &[Shift(Key::M)]),
        bind(Action::View(ViewAction::NextBookmark), "Next bookmark", &[Char(';')]),
        bind(Action::View(ViewAction::GridLines), "Grid lines", &[Char('l')]),
        bind(Action::View(ViewAction::AgeColors), "Colour cells by age", &[Char('a')]),
        bind(Action::View(ViewAction::Export), "Export a PNG or a GIF", &[Command(Key::E)]),
    ],
    gestures: &[("Pan", "Right drag"), ("Zoom about the pointer", "Wheel")],
};

const INSIGHT_KEYS: Group<Action> = Group {
    title: "Understand",
    bindings: &[
        bind(Action::Insight(InsightAction::Identify), "Identify the board or selection", &[Char('i')]),
        bind(Action::Insight(InsightAction::Chart), "Population chart", &[Char('q')]),
    ],
    gestures: &[],
};

const FILES_KEYS: Group<Action> = Group {
    title: "Files",
    bindings: &[
        bind(Action::Files(FilesAction::New), "New pattern", &[Command(Key::N)]),
        bind(Action::Files(FilesAction::Open), "Open", &[Command(Key::O)]),
        bind(Action::Files(FilesAction::Save), "Save", &[Command(Key::S)]),
        bind(Action::Files(FilesAction::SaveAs), "Save as", &[CommandShift(Key::S)]),
        bind(Action::Files(FilesAction::Comments), "Comments", &[Command(Key::I)]),
        bind(Action::Files(FilesAction::Challenge), "Play it as a challenge", &[Command(Key::P)]),
        bind(Action::Files(FilesAction::Home), "Start screen", &[Command(Key::W)]),
        bind(Action::Files(FilesAction::Quit), "Quit", &[Command(Key::Q)]),
    ],
    gestures: &[],
};

const LIBRARY_KEYS: Group<Action> = Group {
    title: "Library",
    bindings: &[bind(Action::Library, "Browse patterns", &[Char('p')])],
    gestures: &[],
};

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
    fn the_manual_lists_every_key() {
        let manual = include_str!("../../../docs/explorers/running.md");
        for chord in RUN_KEYS.bindings.iter().chain(WORLD_KEYS.bindings).flat_map(|binding| binding.chords) {
            let name = chord.to_string().replace("Cmd", "Ctrl");
            assert!(manual.contains(&format!("`{name}`")), "{name} is not in the manual");
        }
    }

    #[test]
    fn no_key_does_two_things() {
        let mut seen = std::collections::HashSet::new();
        for chord in KEYMAP.bindings().flat_map(|binding| binding.chords) {
            assert!(seen.insert(chord.to_string()), "{chord} is bound twice");
        }
    }
}
