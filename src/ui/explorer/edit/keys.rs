//! What the editor can be asked to do, and the keys for it.

use egui::Key;

use super::super::actions::Action;
use crate::ui::bindings::Chord::{self, Char, Command, CommandShift, Once, Shift};
use crate::ui::bindings::{Binding, Group, bind};
use engine::life::{State, Transform};
use explore::edit::{PasteMode, Shape};

/// What the primary button does on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui::explorer) enum Tool {
    Hand,
    Select,
    Draw,
    Erase,
    Shape(Shape),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::ui::explorer) enum EditAction {
    Use(Tool),
    Ink(State),
    PickInk,
    SmallerBrush,
    LargerBrush,
    SelectAll,
    Cut,
    Copy,
    CopyWithColors,
    Paste,
    PasteMode(PasteMode),
    NextPasteMode,
    Turn(Transform),
    ClearInside,
    ClearOutside,
    FitSelection,
    Cancel,
}

const fn key(action: EditAction, label: &'static str, chords: &'static [Chord]) -> Binding<Action> {
    bind(Action::Edit(action), label, chords)
}

pub(in crate::ui::explorer) const TOOL_KEYS: Group<Action> = Group {
    title: "Draw",
    bindings: &[
        key(EditAction::Use(Tool::Hand), "Hand: drag to pan", &[Char('h')]),
        key(EditAction::Use(Tool::Draw), "Draw", &[Char('d')]),
        key(EditAction::Use(Tool::Erase), "Erase", &[Char('e')]),
        key(EditAction::Use(Tool::Shape(Shape::Line)), "Line", &[Char('k')]),
        key(EditAction::Use(Tool::Shape(Shape::Rectangle)), "Rectangle", &[Char('j')]),
        key(EditAction::Use(Tool::Shape(Shape::Ellipse)), "Ellipse", &[Char('o')]),
        key(EditAction::SmallerBrush, "Smaller brush", &[Char(',')]),
        key(EditAction::LargerBrush, "Larger brush", &[Char('.')]),
        key(EditAction::Ink(State::ALIVE), "State 1, or no colour", &[Char('1')]),
        key(EditAction::Ink(State::RED), "State 2, or red", &[Char('2')]),
        key(EditAction::Ink(State::YELLOW), "State 3, or yellow", &[Char('3')]),
        key(EditAction::Ink(State::GREEN), "State 4, or green", &[Char('4')]),
        key(EditAction::Ink(State::CYAN), "State 5, or cyan", &[Char('5')]),
        key(EditAction::Ink(State::BLUE), "State 6, or blue", &[Char('6')]),
        key(EditAction::Ink(State::MAGENTA), "State 7, or magenta", &[Char('7')]),
        key(EditAction::PickInk, "Pick the state pointed at", &[Shift(Key::D)]),
    ],
    gestures: &[("Square, circle, 45°", "Shift+drag"), ("Pan with any tool", "Right drag")],
};

pub(in crate::ui::explorer) const SELECTION_KEYS: Group<Action> = Group {
    title: "Select",
    bindings: &[
        key(EditAction::Use(Tool::Select), "Select and move", &[Char('m')]),
        key(EditAction::SelectAll, "Select all", &[Command(Key::A)]),
        key(EditAction::FitSelection, "Zoom to the selection", &[Shift(Key::F)]),
        key(EditAction::Cut, "Cut", &[Command(Key::X)]),
        key(EditAction::Copy, "Copy", &[Command(Key::C)]),
        key(EditAction::CopyWithColors, "Copy with colours", &[CommandShift(Key::C)]),
        key(EditAction::Paste, "Paste a pattern", &[Command(Key::V)]),
        key(EditAction::NextPasteMode, "Paste mode: or, copy, xor", &[Char('v')]),
        key(EditAction::Turn(Transform::RotateLeft), "Rotate left", &[Char('<')]),
        key(EditAction::Turn(Transform::RotateRight), "Rotate right", &[Char('>')]),
        key(EditAction::Turn(Transform::FlipX), "Flip left to right", &[Char('x')]),
        key(EditAction::Turn(Transform::FlipY), "Flip top to bottom", &[Char('y')]),
        key(EditAction::ClearInside, "Clear inside", &[Once(Key::Delete), Once(Key::Backspace)]),
        key(EditAction::ClearOutside, "Clear outside", &[Shift(Key::Delete)]),
        key(EditAction::Cancel, "Deselect or cancel", &[Once(Key::Escape)]),
    ],
    gestures: &[("Paste and keep pasting", "Shift+click")],
};
