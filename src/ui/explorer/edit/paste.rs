//! A paste, from the request to the click that places it.

use egui::Context;

use super::ghost::Ghost;
use super::{Editor, ExplorerState, mention_overhang, turned};
use engine::Snapshot;
use engine::life::{Point, Rule, Transform};
use explore::edit::{self, Pasted, PastedCells};

/// A paste that follows the pointer.
pub(super) struct FloatingPaste {
    pub(super) pasted: PastedCells,
    pub(super) ghost: Ghost,
}

impl FloatingPaste {
    fn new(pasted: PastedCells, state: &ExplorerState) -> Self {
        let board = &state.status.snapshot;
        let adopted = adopted_rule(&pasted, board);
        let rule = adopted.as_ref().unwrap_or(board.rule());
        let inks = edit::inks(rule);
        let from = pasted.rule.as_ref().unwrap_or(&inks).family();
        let to = if from == inks.family() { inks } else { rule.clone() };
        Self { ghost: Ghost::new(pasted.clip.clone(), from, to), pasted }
    }
}

/// The rule that the board would take from a paste. Only an empty board takes one.
fn adopted_rule(pasted: &PastedCells, board: &Snapshot) -> Option<Rule> {
    if board.pattern().is_empty() { pasted.rule_for_empty_board(board.rule()) } else { None }
}

/// What the user does with a paste.
pub(super) enum PasteInput {
    Turn(Transform),
    Place { middle: Point, keep: bool },
}

impl Editor {
    pub(super) fn is_pasting(&self) -> bool {
        self.floating.is_some() || self.early_input.is_some()
    }

    pub(super) fn request_paste(&mut self, state: &mut ExplorerState) {
        if self.early_input.is_none() {
            self.use_tool(self.tool);
            self.early_input = Some(Vec::new());
            self.clipboard.paste(state.read_options());
            state.notices.info("Reading the clipboard…");
        }
    }

    /// Starts a paste from the library, or from the clipboard unless the user has cancelled it.
    pub(super) fn receive_paste(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some(pasted) = state.requests.paste.take() {
            self.float(pasted, state);
        }
        let Some(read) = self.clipboard.poll(context, state) else { return };
        state.notices.clear_info();
        match (read, self.early_input.take()) {
            (Ok(Pasted::Rule(rule)), Some(_)) => state.adopt_rule(rule),
            (Ok(Pasted::Cells(pasted)), Some(early)) => {
                self.float(pasted, state);
                early.into_iter().for_each(|input| self.handle_paste(input, state));
            }
            (Err(problem), Some(_)) => state.notices.error(problem),
            (_, None) => {}
        }
    }

    /// Input that comes before the clipboard has been read is queued, or it would edit the board instead.
    pub(super) fn handle_paste(&mut self, input: PasteInput, state: &mut ExplorerState) {
        match (self.floating.take(), input) {
            (None, input) => {
                if let Some(early) = &mut self.early_input {
                    early.push(input);
                }
            }
            (Some(FloatingPaste { pasted, .. }), PasteInput::Turn(turn)) => {
                let clip = turned(pasted.clip.clone(), turn, state).unwrap_or(pasted.clip);
                self.floating = Some(FloatingPaste::new(PastedCells { clip, ..pasted }, state));
            }
            (Some(floating), PasteInput::Place { middle, keep }) => {
                self.place(floating.pasted.clone(), &middle, state);
                self.floating = keep.then_some(floating);
            }
        }
    }

    fn float(&mut self, pasted: PastedCells, state: &mut ExplorerState) {
        let board = &state.status.snapshot;
        let note = match pasted.mismatch(board.rule()) {
            Some(rule) if board.pattern().is_empty() => format!("The rule will become {rule}"),
            Some(rule) => format!("It was made for {rule}, and this board runs {}", board.rule()),
            None => "Shift+click places copies, Esc cancels".into(),
        };
        let camera = state.board.camera();
        let area = pasted.clip.centered_on(&camera.cell_at(camera.middle()), camera.lattice());
        // On an empty board the view is free to move to the paste.
        if board.pattern().is_empty() && !camera.shows(&area, 1.0) {
            state.board.fit(area);
        }
        state.notices.info(format!("Click to place the pattern. {note}"));
        self.use_tool(self.tool);
        self.floating = Some(FloatingPaste::new(pasted, state));
    }

    fn place(&self, pasted: PastedCells, middle: &Point, state: &mut ExplorerState) {
        let (target, mode) = (pasted.clip.centered_on(middle, state.rule().lattice()), self.mode);
        let board = state.status.snapshot.clone();
        state.notices.clear_info();
        match adopted_rule(&pasted, &board) {
            Some(rule) => {
                if rule.grid() != board.rule().grid() {
                    state.requests.fit = Some(0);
                }
                state.notices.info(format!("The rule is now {rule}, as the pattern asked"));
            }
            None => match pasted.mismatch(board.rule()) {
                Some(rule) => state
                    .notices
                    .info(format!("Pasted a pattern for {rule}; the rule is still {}", board.rule())),
                None => mention_overhang(state, &target),
            },
        }
        state.runner.edit("paste", move |universe| pasted.paste(universe, &target.corner, mode));
    }
}
