//! Drawing, selecting and pasting.
//!
//! The editor decides what an edit is, and the runner makes it on the board as it then stands. So an
//! edit never waits for a step, and works the same during a run.

mod courier;
mod gesture;
mod ghost;
mod inks;
mod keys;
mod marks;
mod paste;
mod toolbar;

use egui::Context;

use super::Desk;
use super::actions::Actions;
use crate::ui::board::Canvas;
use courier::Courier;
use engine::life::{Family, Rect, State, Transform};
use explore::edit::{self, Brush, Clip, PasteMode};
use gesture::Gesture;
use keys::Tool;
pub(super) use keys::{EditAction, SELECTION_KEYS, TOOL_KEYS};
use paste::{Floating, Handling};

pub(super) struct Editor {
    tool: Tool,
    /// One of the states of `inks`.
    ink: State,
    inks: Family,
    brush: Brush,
    mode: PasteMode,
    gesture: Option<Gesture>,
    floating: Option<Floating>,
    /// While a paste is still being read, what the user has already done with it.
    awaited: Option<Vec<Handling>>,
    courier: Courier,
    /// The desk's count of patterns opened, as last seen.
    opened: u64,
}

impl Editor {
    pub(super) fn new() -> Self {
        Self {
            tool: Tool::Hand,
            ink: State::ALIVE,
            inks: Family::Plain,
            brush: Brush::default(),
            mode: PasteMode::default(),
            gesture: None,
            floating: None,
            awaited: None,
            courier: Courier::default(),
            opened: 0,
        }
    }

    pub(super) fn perform(&mut self, action: EditAction, desk: &mut Desk) {
        let pasting = self.is_pasting();
        match action {
            EditAction::Use(tool) => self.take_up(tool),
            EditAction::Ink(ink) => self.dip(ink, desk),
            EditAction::PickInk => match &desk.hovered_cell {
                Some(cell) => self.dip(desk.status.snapshot.pattern().cell(cell), desk),
                None => desk.say("Point at a cell to pick its state"),
            },
            EditAction::SmallerBrush => self.brush = self.brush.smaller(),
            EditAction::LargerBrush => self.brush = self.brush.larger(),
            EditAction::SelectAll => {
                desk.selection = desk.status.snapshot.pattern().bounds();
                match desk.selection {
                    Some(_) => self.take_up(Tool::Select),
                    None => desk.say("There are no live cells to select"),
                }
            }
            EditAction::Cut | EditAction::Copy | EditAction::CopyWithColors => self.copy(desk, action),
            EditAction::Paste => self.request_paste(desk),
            EditAction::PasteMode(mode) => self.mode = mode,
            EditAction::NextPasteMode => {
                self.mode = match self.mode {
                    PasteMode::Or => PasteMode::Copy,
                    PasteMode::Copy => PasteMode::Xor,
                    PasteMode::Xor => PasteMode::Or,
                };
                let (name, effect) = toolbar::describe(self.mode);
                desk.say(format!("Paste mode {name}. {effect}"));
            }
            EditAction::Turn(turn) => self.turn(turn, desk),
            EditAction::ClearInside => {
                let Some(area) = selection(desk) else { return };
                desk.runner.edit("clear inside", move |universe| {
                    universe.set_pattern(universe.pattern().filled(&area, State::DEAD)?)
                });
            }
            EditAction::ClearOutside => {
                let Some(area) = selection(desk) else { return };
                desk.runner.edit("clear outside", move |universe| {
                    universe.set_pattern(universe.pattern().cropped(&area)?)
                });
            }
            EditAction::FitSelection => {
                let Some(area) = selection(desk) else { return };
                desk.board.follow(None);
                desk.board.fit(area);
            }
            EditAction::Cancel if desk.status.slow_edit().is_some() => desk.runner.cancel_edit(),
            EditAction::Cancel => match &mut self.gesture {
                Some(gesture) => *gesture = Gesture::Spent,
                None if pasting => self.take_up(self.tool),
                None => desk.selection = None,
            },
        }
    }

    pub(super) fn board(
        &mut self,
        context: &Context,
        canvas: &Canvas,
        desk: &mut Desk,
        actions: &mut Actions,
    ) {
        // The status may still show the pattern before, until the runner has caught up.
        if self.opened != desk.opened && desk.status.caught_up {
            self.opened = desk.opened;
            self.take_up(if desk.status.snapshot.pattern().is_empty() { Tool::Draw } else { Tool::Hand });
        }
        self.keep_ink_valid(desk);
        self.receive_paste(context, desk);
        self.follow_pointer(canvas, desk);
        desk.board.primary_pans = self.tool == Tool::Hand && !self.is_pasting() && self.gesture.is_none();
        desk.board.covered = toolbar::COVERS;
        self.paint(canvas, desk);
        self.toolbar(context, canvas.response.rect, desk, actions);
    }

    fn take_up(&mut self, tool: Tool) {
        (self.tool, self.gesture, self.floating, self.awaited) = (tool, None, None, None);
    }

    fn copy(&mut self, desk: &mut Desk, action: EditAction) {
        let Some(area) = selection(desk) else { return };
        let (sender, board) = platform::task::unbounded();
        self.courier.copy(board, area.clone(), action == EditAction::CopyWithColors);
        if action == EditAction::Cut {
            // The runner names the board, so that during a run what is copied is just what is cleared.
            desk.runner.edit("cut", move |universe| {
                let _ = sender.send(universe.snapshot());
                universe.set_pattern(universe.pattern().filled(&area, State::DEAD)?)
            });
        } else {
            let _ = sender.send(desk.status.snapshot.clone());
        }
    }

    fn turn(&mut self, turn: Transform, desk: &mut Desk) {
        if self.is_pasting() {
            self.handle_paste(Handling::Turn(turn), desk);
        } else if self.gesture.is_none()
            && let Some(area) = selection(desk)
        {
            let label = if matches!(turn, Transform::FlipX | Transform::FlipY) { "flip" } else { "rotate" };
            let target = Clip::turned_in_place(&area, turn);
            shift(desk, label, area, turn, target);
        }
    }
}

/// The selection, or a word on how to make one.
fn selection(desk: &mut Desk) -> Option<Rect> {
    if desk.selection.is_none() {
        desk.say("Nothing is selected. Press M and drag, or Ctrl+A for everything");
    }
    desk.selection.clone()
}

/// Takes the selection and its cells to `target`.
fn shift(desk: &mut Desk, label: &'static str, area: Rect, turn: Transform, target: Rect) {
    mention_overhang(desk, &target);
    let corner = target.corner.clone();
    desk.runner.edit(label, move |universe| Clip::shift(universe, &area, turn, &corner));
    desk.selection = Some(target);
}

fn mention_overhang(desk: &mut Desk, area: &Rect) {
    if edit::overhangs(area, desk.status.snapshot.rule().grid()) {
        desk.say("Any cells outside the grid were left out");
    }
}
