//! A paste, from the request to the click that places it.

use egui::Context;

use super::ghost::Ghost;
use super::{Editor, ExplorerState, mention_overhang};
use engine::life::{Point, Rule, Transform};
use explore::edit::{self, PastedCells};

/// A paste that follows the pointer.
pub(super) struct Floating {
    pub(super) pasted: PastedCells,
    pub(super) ghost: Ghost,
}

impl Floating {
    fn new(pasted: PastedCells, state: &ExplorerState) -> Self {
        let board = &state.status.snapshot;
        let adopted = pasted.rule_for_empty_board(board.rule()).filter(|_| board.pattern().is_empty());
        let rule = adopted.as_ref().unwrap_or(board.rule());
        let inks = edit::inks(rule);
        let from = pasted.rule.as_ref().map_or(inks, Rule::family);
        let to = if from == inks { inks } else { rule.family() };
        Self { ghost: Ghost::new(pasted.clip.clone(), from, to), pasted }
    }
}

/// What the user does with a paste.
pub(super) enum Handling {
    Turn(Transform),
    Place { middle: Point, keep: bool },
}

impl Editor {
    pub(super) fn is_pasting(&self) -> bool {
        self.floating.is_some() || self.awaited.is_some()
    }

    pub(super) fn request_paste(&mut self, state: &mut ExplorerState) {
        if self.awaited.is_none() {
            self.take_up(self.tool);
            self.awaited = Some(Vec::new());
            self.courier.paste(state.store().clone());
            state.notices.say("Reading the clipboard…");
        }
    }

    /// Floats what the library offers, or what the clipboard held unless that was called off.
    pub(super) fn receive_paste(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some(pasted) = state.requests.paste.take() {
            self.float(pasted, state);
        }
        let Some(read) = self.courier.poll(context, state) else { return };
        state.notices.hush();
        match (read, self.awaited.take()) {
            (Ok(pasted), Some(early)) => {
                self.float(pasted, state);
                early.into_iter().for_each(|handling| self.handle_paste(handling, state));
            }
            (Err(problem), Some(_)) => state.notices.complain(problem),
            (_, None) => {}
        }
    }

    /// Keys and clicks that outrun the clipboard wait for it, or they would edit the board instead.
    pub(super) fn handle_paste(&mut self, handling: Handling, state: &mut ExplorerState) {
        match (self.floating.take(), handling) {
            (None, handling) => {
                if let Some(early) = &mut self.awaited {
                    early.push(handling);
                }
            }
            (Some(Floating { pasted, .. }), Handling::Turn(turn)) => {
                self.floating =
                    Some(Floating::new(PastedCells { clip: pasted.clip.turned(turn), ..pasted }, state));
            }
            (Some(floating), Handling::Place { middle, keep }) => {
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
        let area = pasted.clip.centered_on(&camera.cell_at(camera.middle()));
        // On an empty board the view has nothing to keep.
        if board.pattern().is_empty() && !camera.shows(&area, 1.0) {
            state.board.fit(area);
        }
        state.notices.say(format!("Click to place the pattern. {note}"));
        self.take_up(self.tool);
        self.floating = Some(Floating::new(pasted, state));
    }

    fn place(&self, pasted: PastedCells, middle: &Point, state: &mut ExplorerState) {
        let (target, mode) = (pasted.clip.centered_on(middle), self.mode);
        let board = state.status.snapshot.clone();
        state.notices.hush();
        match pasted.rule_for_empty_board(board.rule()).filter(|_| board.pattern().is_empty()) {
            Some(rule) => {
                if rule.grid() != board.rule().grid() {
                    state.requests.fit = Some(0);
                }
                state.notices.say(format!("The rule is now {rule}, as the pattern asked"));
            }
            None => match pasted.mismatch(board.rule()) {
                Some(rule) => state
                    .notices
                    .say(format!("Pasted a pattern for {rule}; the rule is still {}", board.rule())),
                None => mention_overhang(state, &target),
            },
        }
        state.runner.edit("paste", move |universe| pasted.paste(universe, &target.corner, mode));
    }
}
