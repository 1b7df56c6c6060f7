//! Drawing, selecting and pasting.
//!
//! The editor decides what an edit is, and the runner makes it on the board as it then stands. So an
//! edit never waits for a step, and works the same during a run.

mod clipboard_task;
mod gesture;
mod ghost;
mod inks;
mod marks;
mod paste;
mod toolbar;

use super::action::{EditAction, Tool};
use egui::Context;

use super::ExplorerState;
use super::keymap::Actions;
use crate::ui::board::Canvas;
use clipboard_task::ClipboardTask;
use engine::life::{Lattice, Rect, Rule, State, Transform};
use explore::edit::{self, Brush, Clip, PasteMode};
use gesture::Gesture;
pub(super) use marks::size_text;
use paste::{FloatingPaste, PasteInput};

pub(super) struct Editor {
    tool: Tool,
    /// One of the states of `inks`.
    ink: State,
    inks: Rule,
    icons: inks::IconTextures,
    brush: Brush,
    mode: PasteMode,
    gesture: Option<Gesture>,
    floating: Option<FloatingPaste>,
    /// While a paste is still being read, what the user has already done with it.
    early_input: Option<Vec<PasteInput>>,
    clipboard: ClipboardTask,
    /// The state's count of patterns opened, as last seen.
    opened: u64,
}

impl Editor {
    pub(super) fn new() -> Self {
        Self {
            tool: Tool::Hand,
            ink: State::ALIVE,
            inks: Rule::LIFE,
            icons: inks::IconTextures::default(),
            brush: Brush::default(),
            mode: PasteMode::default(),
            gesture: None,
            floating: None,
            early_input: None,
            clipboard: ClipboardTask::default(),
            opened: 0,
        }
    }

    pub(super) fn perform(&mut self, action: EditAction, state: &mut ExplorerState) {
        let pasting = self.is_pasting();
        match action {
            EditAction::Use(tool) => self.use_tool(tool),
            EditAction::Ink(ink) => self.choose_ink(ink, state),
            EditAction::PickInk => match &state.hovered_cell {
                Some(cell) => self.choose_ink(state.status.snapshot.pattern().cell(cell), state),
                None => state.notices.info("Point at a cell to pick its state"),
            },
            EditAction::SmallerBrush => self.brush = self.brush.smaller(),
            EditAction::LargerBrush => self.brush = self.brush.larger(),
            EditAction::SelectAll => {
                state.selection = state.status.snapshot.pattern().bounds();
                match state.selection {
                    Some(_) => self.use_tool(Tool::Select),
                    None => state.notices.info("There are no live cells to select"),
                }
            }
            EditAction::Cut | EditAction::Copy | EditAction::CopyWithColors => self.copy(state, action),
            EditAction::Paste => self.request_paste(state),
            EditAction::PasteMode(mode) => self.mode = mode,
            EditAction::NextPasteMode => {
                self.mode = match self.mode {
                    PasteMode::Or => PasteMode::Copy,
                    PasteMode::Copy => PasteMode::Xor,
                    PasteMode::Xor => PasteMode::Or,
                };
                let (name, effect) = toolbar::describe(self.mode);
                state.notices.info(format!("Paste mode {name}. {effect}"));
            }
            EditAction::Turn(turn) => self.turn(turn, state),
            EditAction::ClearInside => {
                let Some(area) = selection(state) else { return };
                state.runner.edit("clear inside", move |universe| {
                    universe.set_pattern(universe.pattern().filled(&area, State::DEAD)?)
                });
            }
            EditAction::ClearOutside => {
                let Some(area) = selection(state) else { return };
                state.runner.edit("clear outside", move |universe| {
                    universe.set_pattern(universe.pattern().cropped(&area)?)
                });
            }
            EditAction::FitSelection => {
                let Some(area) = selection(state) else { return };
                state.board.follow(None);
                state.board.fit(area);
            }
            EditAction::Cancel if state.status.slow_edit().is_some() => state.runner.cancel_edit(),
            EditAction::Cancel => match &mut self.gesture {
                Some(gesture) => *gesture = Gesture::Finished,
                None if pasting => self.use_tool(self.tool),
                None => state.selection = None,
            },
        }
    }

    pub(super) fn board(
        &mut self,
        context: &Context,
        canvas: &Canvas,
        state: &mut ExplorerState,
        actions: &mut Actions,
    ) {
        // The status may still show the pattern before, until the runner has caught up.
        if self.opened != state.opened && state.status.caught_up {
            self.opened = state.opened;
            self.use_tool(if state.status.snapshot.pattern().is_empty() { Tool::Draw } else { Tool::Hand });
        }
        self.keep_ink_valid(state);
        self.icons.update(context, &self.inks);
        self.receive_paste(context, state);
        self.follow_pointer(canvas, state);
        state.board.primary_pans = self.tool == Tool::Hand && !self.is_pasting() && self.gesture.is_none();
        state.board.covered = toolbar::COVERS;
        self.paint(canvas, state);
        self.toolbar(context, canvas.response.rect, state, actions);
    }

    /// Also ends any gesture or paste in progress.
    fn use_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.gesture = None;
        self.floating = None;
        self.early_input = None;
    }

    fn copy(&mut self, state: &mut ExplorerState, action: EditAction) {
        let Some(area) = selection(state) else { return };
        let (sender, board) = platform::task::unbounded();
        self.clipboard.copy(board, area.clone(), action == EditAction::CopyWithColors);
        if action == EditAction::Cut {
            // The runner sends the board, so that during a run the cells copied are exactly those cleared.
            state.runner.edit("cut", move |universe| {
                let _ = sender.send(universe.snapshot());
                universe.set_pattern(universe.pattern().filled(&area, State::DEAD)?)
            });
        } else {
            let _ = sender.send(state.status.snapshot.clone());
        }
    }

    fn turn(&mut self, turn: Transform, state: &mut ExplorerState) {
        if self.is_pasting() {
            self.handle_paste(PasteInput::Turn(turn), state);
        } else if self.gesture.is_none()
            && let Some(area) = selection(state)
        {
            let label = if matches!(turn, Transform::FlipX | Transform::FlipY) { "flip" } else { "rotate" };
            let lattice = state.rule().lattice();
            let target = if lattice == Lattice::Square {
                Clip::turned_in_place(&area, turn)
            } else {
                let clip = Clip::new(state.status.snapshot.pattern().clone(), area.clone());
                let Some(clip) = turned(clip, turn, state) else { return };
                clip.centered_on(&area.center(), lattice)
            };
            shift(state, label, area, turn, target);
        }
    }
}

/// The selection. If there is none, tells the user how to make one.
fn selection(state: &mut ExplorerState) -> Option<Rect> {
    if state.selection.is_none() {
        state.notices.info("Nothing is selected. Press M and drag, or Ctrl+A for everything");
    }
    state.selection.clone()
}

/// The clip, turned as the board's cells are. If it cannot be, tells the user why.
fn turned(clip: Clip, turn: Transform, state: &mut ExplorerState) -> Option<Clip> {
    match clip.turned_on(state.rule().lattice(), turn) {
        Ok(clip) => return Some(clip),
        Err(engine::Error::TooLarge) => {
            let limit = crate::ui::numbers::exact(&edit::MAX_TURNED_CELLS.into());
            state
                .notices
                .error(format!("At most {limit} hexagons or triangles can be turned or flipped at once"));
        }
        Err(error) => state.notices.error(error),
    }
    None
}

/// Takes the selection and its cells to `target`.
fn shift(state: &mut ExplorerState, label: &'static str, area: Rect, turn: Transform, target: Rect) {
    mention_overhang(state, &target);
    let corner = target.corner.clone();
    state.runner.edit(label, move |universe| Clip::shift(universe, &area, turn, &corner));
    state.selection = Some(target);
}

fn mention_overhang(state: &mut ExplorerState, area: &Rect) {
    if edit::overhangs(area, state.status.snapshot.rule().grid()) {
        state.notices.info("Any cells outside the grid were left out");
    }
}
