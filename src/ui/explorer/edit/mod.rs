//! Drawing, selecting and pasting.
//!
//! The editor decides what an edit is, and the runner makes it on the board as it then stands. So an
//! edit never waits for a step, and works the same during a run.

mod clipboard_task;
mod dialogs;
mod floating;
mod gesture;
mod ghost;
mod inks;
mod lanes;
mod marks;
mod paste;
mod phase;
mod preview;
mod ruler;
mod scripted;
mod search;
mod stamp;
mod toolbar;

use egui::Context;

use super::ExplorerState;
use super::action::{Action, BoardPart, EditAction, InsightAction, Tool, ViewAction};
use super::commands::{self, Actions, way_to};
use crate::ui::board::Canvas;
use crate::ui::settings;
use clipboard_task::{ClipboardTask, CopyStyle};
use dialogs::EditDialog;
use engine::life::{Lattice, Point, Rect, Rule, State, Transform};
use engine::{Error, Pattern};
use explore::edit::{self, Brush, Clip, PasteMode, Selection};
use gesture::Gesture;
pub(super) use marks::size_text;
use paste::{Paste, PasteInput};

/// The tabs share one editor, so a tool or a floating paste goes from one to the next.
pub(super) struct Editor {
    tool: Tool,
    /// One of the states of `inks`.
    ink: State,
    inks: Rule,
    icons: inks::IconTextures,
    brush: Brush,
    mode: PasteMode,
    /// What was last pasted from the library.
    library_paste: Option<(edit::PastedCells, Option<&'static explore::library::Entry>)>,
    paste: Option<Paste>,
    clipboard: ClipboardTask,
    dialog: Option<EditDialog>,
    stamp: stamp::StampSaver,
    /// The id of the tab that `work` is on.
    tab: u64,
    work: BoardWork,
}

/// What is in progress on one board. It ends when another is shown.
#[derive(Default)]
struct BoardWork {
    gesture: Option<Gesture>,
    /// When and where the last press was, to tell a double click.
    last_press: Option<(f64, egui::Pos2)>,
    ruler: Option<ruler::Ruler>,
    phase: Option<phase::PhaseChange>,
    search: search::Search,
    preview: preview::PastePreview,
    lanes: lanes::Lanes,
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
            library_paste: None,
            paste: None,
            clipboard: ClipboardTask::default(),
            dialog: None,
            stamp: stamp::StampSaver::default(),
            tab: 0,
            work: BoardWork::default(),
        }
    }

    /// Says which tab the next calls are about.
    pub(super) fn work_on(&mut self, tab: u64) {
        if std::mem::replace(&mut self.tab, tab) != tab {
            self.work = BoardWork::default();
        }
    }

    pub(super) fn perform(&mut self, action: EditAction, state: &mut ExplorerState, context: &Context) {
        let needs_selection = match action {
            EditAction::Turn(_)
            | EditAction::Nudge(_)
            | EditAction::MoveBy
            | EditAction::RephaseBy
            | EditAction::Rephase(BoardPart::Held, _) => self.paste.is_none(),
            EditAction::Cut
            | EditAction::Copy
            | EditAction::CopyWithColors
            | EditAction::CopyForForum
            | EditAction::ClearInside
            | EditAction::ClearOutside
            | EditAction::FitSelection
            | EditAction::SaveStamp
            | EditAction::Rephase(BoardPart::Outside, _) => true,
            _ => false,
        };
        if needs_selection && state.selection.is_none() {
            let [select, all] = [EditAction::Use(Tool::Select), EditAction::SelectAll]
                .map(|action| way_to(context, Action::Edit(action)));
            return state
                .notices
                .info(format!("Nothing is selected. Press {select} and drag, or {all} for everything"));
        }
        match action {
            EditAction::Use(tool) => self.use_tool(tool),
            EditAction::Ink(ink) => self.choose_ink(ink, state),
            EditAction::PickInk => match &state.pointed_cell {
                Some(cell) => self.choose_ink(state.status.snapshot.pattern().cell(cell), state),
                None => state.notices.info("Point at a cell to pick its state"),
            },
            EditAction::SmallerBrush => self.brush = self.brush.smaller(),
            EditAction::LargerBrush => self.brush = self.brush.larger(),
            EditAction::SelectAll => {
                state.selection = state.status.snapshot.pattern().bounds().map(Selection::from);
                match state.selection {
                    Some(_) => self.use_tool(Tool::Select),
                    None => state.notices.info("There are no live cells to select"),
                }
            }
            EditAction::Cut | EditAction::Copy | EditAction::CopyWithColors | EditAction::CopyForForum => {
                self.copy(state, action)
            }
            EditAction::Paste => self.request_paste(state),
            EditAction::PasteInPlace => {
                self.request_paste(state);
                self.handle_paste(PasteInput::InPlace);
            }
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
            EditAction::Nudge([right, down]) => self.move_by(Point::new(right, down), state),
            EditAction::Rephase(part, by) => self.rephase(part, by.into(), state),
            EditAction::MoveBy => self.dialog = Some(EditDialog::Move(["0".into(), "0".into()])),
            EditAction::RephaseBy => self.dialog = Some(EditDialog::Rephase(String::new(), BoardPart::Held)),
            EditAction::PreviewLength => {
                self.dialog =
                    Some(EditDialog::PreviewLength(settings::get(context).preview_generations.to_string()))
            }
            EditAction::Preview => {
                settings::update(context, |settings| settings.paste_preview ^= true);
                state.notices.info(format!(
                    "The preview of pastes is {}",
                    on_or_off(settings::get(context).paste_preview)
                ));
            }
            EditAction::Snapping => {
                settings::update(context, |settings| settings.paste_snaps ^= true);
                let snaps = settings::get(context).paste_snaps;
                state.notices.info(format!("Snapping onto lanes is {}", on_or_off(snaps)));
            }
            EditAction::Find => self.find(state),
            EditAction::Replace => self.replace(state),
            EditAction::SaveStamp => self.stamp.ask(),
            EditAction::ClearInside => change_selected(state, "clear inside", Selection::outside),
            EditAction::ClearOutside => change_selected(state, "clear outside", Selection::inside),
            EditAction::FitSelection => {
                state.board.follow(None);
                state.selection.iter().for_each(|selection| state.board.fit(selection.area.clone()));
            }
            EditAction::Cancel => self.cancel(state),
        }
    }

    /// Ends the latest thing that is in progress.
    fn cancel(&mut self, state: &mut ExplorerState) {
        let work = &mut self.work;
        if state.status.slow_edit().is_some() {
            state.runner.cancel_edit();
        } else if let Some(gesture) = &mut work.gesture {
            *gesture = Gesture::Finished;
        } else if work.search.is_running() || work.phase.as_ref().is_some_and(phase::PhaseChange::is_running)
        {
            work.search = search::Search::default();
            work.phase = None;
        } else if self.paste.is_some() {
            self.use_tool(self.tool);
        } else if work.ruler.take().is_none() {
            state.highlights = None;
            state.selection = None;
        }
    }

    /// Takes the pointer's input, and paints over the board. The toolbar goes at the top of `room`.
    pub(super) fn board(
        &mut self,
        canvas: &Canvas,
        room: egui::Rect,
        state: &mut ExplorerState,
        actions: &mut Actions,
    ) {
        let context = canvas.painter.ctx();
        // The status may still show the pattern before, until the runner has caught up.
        if state.status.caught_up && !state.arriving && std::mem::take(&mut state.requests.first_tool) {
            self.work = BoardWork::default();
            self.tool = if state.status.snapshot.pattern().is_empty() { Tool::Draw } else { Tool::Hand };
        }
        self.keep_ink_valid(state);
        self.icons.update(context, &self.inks);
        self.receive_clipboard(context, state);
        self.follow_pointer(canvas, state);
        self.update_paste(canvas, state);
        self.update_phase(context, state);
        self.work.search.update(context, state);
        state.board.primary_pans =
            self.tool == Tool::Hand && self.paste.is_none() && self.work.gesture.is_none();
        state.board.covered = toolbar::COVERS;
        self.paint(canvas, state);
        self.toolbar(context, room, state, actions);
        commands::context_menu(&canvas.response, &self.offered_actions(state), actions);
    }

    pub(super) fn windows(&mut self, context: &Context, state: &mut ExplorerState) {
        self.show_dialog(context, state);
        self.stamp.show(context, state);
    }

    /// What the menu at the pointer offers.
    fn offered_actions(&self, state: &ExplorerState) -> Vec<Action> {
        use EditAction::*;
        let placing = [Rephase(BoardPart::Held, 1), Rephase(BoardPart::Held, -1), RephaseBy, MoveBy];
        let identify = Action::Insight(InsightAction::Identify);
        if self.paste.is_some() {
            let turns = [Transform::RotateRight, Transform::FlipX, Transform::FlipY].map(Turn);
            [&placing[..], &turns, &[Preview, PreviewLength, Snapping, Cancel]]
                .concat()
                .into_iter()
                .map(Action::Edit)
                .collect()
        } else if state.selection.is_some() {
            let edits =
                [&[Cut, Copy, CopyForForum, ClearInside][..], &placing, &[Find, Replace, SaveStamp]].concat();
            edits
                .into_iter()
                .map(Action::Edit)
                .chain([identify, Action::View(ViewAction::Export), Action::View(ViewAction::Label)])
                .collect()
        } else {
            let edits = [Paste, PasteInPlace, Use(Tool::Select), Use(Tool::Lasso), Use(Tool::Ruler)]
                .map(Action::Edit);
            [
                &edits[..],
                &[
                    Action::Library,
                    Action::View(ViewAction::Label),
                    Action::View(ViewAction::Bookmark),
                    identify,
                ],
            ]
            .concat()
        }
    }

    /// Also ends any gesture or paste in progress.
    fn use_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.work.gesture = None;
        self.paste = None;
    }

    fn copy(&mut self, state: &mut ExplorerState, action: EditAction) {
        let Some(selection) = state.selection.clone() else { return };
        let (sender, board) = platform::task::unbounded();
        let style = match action {
            EditAction::CopyWithColors => CopyStyle::WithColors,
            EditAction::CopyForForum => CopyStyle::ForForum,
            _ => CopyStyle::Plain,
        };
        self.clipboard.copy(board, selection.clone(), style);
        if action == EditAction::Cut {
            // The runner sends the board, so that during a run the cells copied are exactly those cleared.
            state.runner.edit("cut", move |universe| {
                let _ = sender.send(universe.snapshot());
                universe.set_pattern(selection.outside(universe.pattern())?)
            });
        } else {
            let _ = sender.send(state.status.snapshot.clone());
        }
    }

    fn turn(&mut self, turn: Transform, state: &mut ExplorerState) {
        if self.paste.is_some() {
            self.handle_paste(PasteInput::Turn(turn));
        } else if self.work.gesture.is_none()
            && let Some(selection) = state.selection.clone()
        {
            let label = if matches!(turn, Transform::FlipX | Transform::FlipY) { "flip" } else { "rotate" };
            let lattice = state.rule().lattice();
            let target = if lattice == Lattice::Square {
                selection.placed(turn, Clip::turned_in_place(&selection.area, turn).corner)
            } else {
                let clip = Clip::new(state.status.snapshot.pattern().clone(), selection.clone());
                let Some(clip) = turned(clip, turn, state) else { return };
                clip.centered_on(&selection.area.center(), lattice).into()
            };
            shift(state, label, selection, turn, target);
        }
    }

    /// Moves the paste, or else the selection.
    fn move_by(&mut self, offset: Point, state: &mut ExplorerState) {
        let lattice = state.rule().lattice();
        // A triangle that moves one cell would point the other way.
        let offset = if lattice.allows_shift(&offset) { offset } else { &offset + &offset };
        if self.paste.is_some() {
            self.handle_paste(PasteInput::Move(offset));
        } else if self.work.gesture.is_none()
            && let Some(selection) = state.selection.clone()
        {
            let target = selection.placed(Transform::Identity, &selection.area.corner + &offset);
            shift(state, "move", selection, Transform::Identity, target);
        }
    }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

/// Keeps the part of the board that `kept` picks with the selection.
fn change_selected(
    state: &ExplorerState,
    label: &'static str,
    kept: fn(&Selection, &Pattern) -> Result<Pattern, Error>,
) {
    if let Some(selection) = state.selection.clone() {
        state.runner.edit(label, move |universe| universe.set_pattern(kept(&selection, universe.pattern())?));
    }
}

/// The clip, turned as the board's cells are. If it cannot be, tells the user why.
fn turned(clip: Clip, turn: Transform, state: &mut ExplorerState) -> Option<Clip> {
    match clip.turned_on(state.rule().lattice(), turn) {
        Ok(clip) => return Some(clip),
        Err(Error::TooLarge) => {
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
fn shift(
    state: &mut ExplorerState,
    label: &'static str,
    selection: Selection,
    turn: Transform,
    target: Selection,
) {
    mention_overhang(state, &target.area);
    let corner = target.area.corner.clone();
    state.runner.edit(label, move |universe| Clip::shift(universe, &selection, turn, &corner));
    state.selection = Some(target);
}

fn mention_overhang(state: &mut ExplorerState, area: &Rect) {
    if edit::overhangs(area, state.status.snapshot.rule().grid()) {
        state.notices.info("Any cells outside the grid were left out");
    }
}
