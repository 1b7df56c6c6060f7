//! A paste, from the request to the click that places it.

use egui::Context;

use super::ghost::Ghost;
use super::{Desk, Editor, mention_overhang};
use engine::life::{Point, Rule, Transform};
use explore::edit::{self, Parcel};

/// A paste that follows the pointer.
pub(super) struct Floating {
    pub(super) parcel: Parcel,
    pub(super) ghost: Ghost,
}

impl Floating {
    fn new(parcel: Parcel, desk: &Desk) -> Self {
        let board = &desk.status.snapshot;
        let adopted = parcel.rule_for_empty_board(board.rule()).filter(|_| board.pattern().is_empty());
        let rule = adopted.as_ref().unwrap_or(board.rule());
        let inks = edit::inks(rule);
        let from = parcel.rule.as_ref().map_or(inks, Rule::family);
        let to = if from == inks { inks } else { rule.family() };
        Self { ghost: Ghost::new(parcel.clip.clone(), from, to), parcel }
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

    pub(super) fn request_paste(&mut self, desk: &mut Desk) {
        if self.awaited.is_none() {
            self.take_up(self.tool);
            self.awaited = Some(Vec::new());
            self.courier.paste(desk.store().clone());
            desk.say("Reading the clipboard…");
        }
    }

    /// Floats what the library offers, or what the clipboard held unless that was called off.
    pub(super) fn receive_paste(&mut self, context: &Context, desk: &mut Desk) {
        if let Some(parcel) = desk.to_paste.take() {
            self.float(parcel, desk);
        }
        let Some(read) = self.courier.poll(context, desk) else { return };
        desk.hush();
        match (read, self.awaited.take()) {
            (Ok(parcel), Some(early)) => {
                self.float(parcel, desk);
                early.into_iter().for_each(|handling| self.handle_paste(handling, desk));
            }
            (Err(problem), Some(_)) => desk.complain(problem),
            (_, None) => {}
        }
    }

    /// Keys and clicks that outrun the clipboard wait for it, or they would edit the board instead.
    pub(super) fn handle_paste(&mut self, handling: Handling, desk: &mut Desk) {
        match (self.floating.take(), handling) {
            (None, handling) => {
                if let Some(early) = &mut self.awaited {
                    early.push(handling);
                }
            }
            (Some(Floating { parcel, .. }), Handling::Turn(turn)) => {
                self.floating =
                    Some(Floating::new(Parcel { clip: parcel.clip.turned(turn), ..parcel }, desk));
            }
            (Some(floating), Handling::Place { middle, keep }) => {
                self.place(floating.parcel.clone(), &middle, desk);
                self.floating = keep.then_some(floating);
            }
        }
    }

    fn float(&mut self, parcel: Parcel, desk: &mut Desk) {
        let board = &desk.status.snapshot;
        let note = match parcel.mismatch(board.rule()) {
            Some(rule) if board.pattern().is_empty() => format!("The rule will become {rule}"),
            Some(rule) => format!("It was made for {rule}, and this board runs {}", board.rule()),
            None => "Shift+click places copies, Esc cancels".into(),
        };
        let camera = desk.board.camera();
        let area = parcel.clip.centered_on(&camera.cell_at(camera.middle()));
        // On an empty board the view has nothing to keep.
        if board.pattern().is_empty() && !camera.shows(&area, 1.0) {
            desk.board.fit(area);
        }
        desk.say(format!("Click to place the pattern. {note}"));
        self.take_up(self.tool);
        self.floating = Some(Floating::new(parcel, desk));
    }

    fn place(&self, parcel: Parcel, middle: &Point, desk: &mut Desk) {
        let (target, mode) = (parcel.clip.centered_on(middle), self.mode);
        let board = desk.status.snapshot.clone();
        desk.hush();
        match parcel.rule_for_empty_board(board.rule()).filter(|_| board.pattern().is_empty()) {
            Some(rule) => {
                if rule.grid() != board.rule().grid() {
                    desk.to_fit = Some(0);
                }
                desk.say(format!("The rule is now {rule}, as the pattern asked"));
            }
            None => match parcel.mismatch(board.rule()) {
                Some(rule) => {
                    desk.say(format!("Pasted a pattern for {rule}; the rule is still {}", board.rule()))
                }
                None => mention_overhang(desk, &target),
            },
        }
        desk.runner.edit("paste", move |universe| parcel.paste(universe, &target.corner, mode));
    }
}
