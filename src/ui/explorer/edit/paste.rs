//! A paste, from the request to the click that places it.

use std::collections::VecDeque;

use egui::{Context, Key, Modifiers};

use super::clipboard_task::ClipboardUse;
use super::floating::{FloatingPaste, adopted_rule};
use super::{Action, EditAction, Editor, ExplorerState, ViewAction, commands, mention_overhang};
use crate::ui::board::Canvas;
use crate::ui::{bindings, settings};
use engine::life::{Point, Transform};
use explore::edit::{Pasted, PastedCells};
use explore::library::Entry;

#[derive(Default)]
pub(super) struct Paste {
    /// `None` while the clipboard is being read.
    pub(super) floating: Option<FloatingPaste>,
    /// What the user has asked of it. Each waits until the cells are there, in the phase that was asked for before.
    inputs: VecDeque<PasteInput>,
}

/// What the user does with a paste.
pub(super) enum PasteInput {
    Turn(Transform),
    Move(Point),
    Rephase(i64),
    /// Pins it where it was copied from.
    InPlace,
    /// Places it, or frees it if it is pinned somewhere else.
    Click {
        cell: Point,
        keeps: bool,
    },
    Place {
        keeps: bool,
    },
}

impl Editor {
    pub(super) fn floating(&self) -> Option<&FloatingPaste> {
        self.paste.as_ref()?.floating.as_ref()
    }

    /// While a paste floats, the keys that move the view move the paste.
    pub(in crate::ui::explorer) fn action_for_paste(&self, action: Action) -> Action {
        match action {
            Action::View(ViewAction::Pan(shares)) if self.paste.is_some() => Action::Edit(EditAction::Nudge(
                shares.map(|share| i8::from(share > 0.0) - i8::from(share < 0.0)),
            )),
            _ => action,
        }
    }

    /// While a paste floats, Enter places it.
    pub(in crate::ui::explorer) fn take_paste_keys(&mut self, context: &Context, state: &mut ExplorerState) {
        if self.paste.is_some() && bindings::are_live(context) && !commands::is_menu_open(context) {
            for (modifiers, keeps) in [(Modifiers::SHIFT, true), (Modifiers::NONE, false)] {
                if context.input_mut(|input| input.consume_key(modifiers, Key::Enter)) {
                    state.before_action();
                    self.handle_paste(PasteInput::Place { keeps });
                }
            }
        }
    }

    pub(super) fn request_paste(&mut self, state: &mut ExplorerState) {
        if self.paste.is_none() || self.floating().is_some() {
            self.use_tool(self.tool);
            self.paste = Some(Paste::default());
            self.clipboard.read(state.read_options(), ClipboardUse::Paste);
            state.notices.info("Reading the clipboard…");
        }
    }

    /// Starts a paste from the library, and hands on what was read from the clipboard.
    pub(super) fn receive_clipboard(&mut self, context: &Context, state: &mut ExplorerState) {
        if let Some((pasted, entry)) = state.requests.paste.take() {
            self.use_tool(self.tool);
            self.paste = Some(Paste::default());
            self.library_paste = Some((pasted.clone(), entry));
            self.float(pasted, entry, state);
        }
        let Some((read, purpose)) = self.clipboard.poll(context, state) else { return };
        state.notices.clear_info();
        match (read, purpose) {
            (Ok(Pasted::Cells(cells)), ClipboardUse::Find) => self.work.search.find_cells(cells, state),
            (Ok(Pasted::Cells(cells)), ClipboardUse::Replace) => self.work.search.replace_with(cells, state),
            (Ok(Pasted::Rule(_)), ClipboardUse::Find | ClipboardUse::Replace) => {
                state.notices.error("The clipboard holds a rule, and no cells")
            }
            (Err(problem), ClipboardUse::Find | ClipboardUse::Replace) => state.notices.error(problem),
            // The user has cancelled it.
            (_, ClipboardUse::Paste) if self.paste.is_none() || self.floating().is_some() => {}
            (Ok(Pasted::Cells(pasted)), ClipboardUse::Paste) => self.float(pasted, None, state),
            (Ok(Pasted::Rule(rule)), ClipboardUse::Paste) => {
                self.paste = None;
                state.adopt_rule(rule);
            }
            (Err(_), ClipboardUse::Paste) if let Some((pasted, entry)) = self.library_paste.clone() => {
                self.float(pasted, entry, state);
                state
                    .notices
                    .info("The clipboard holds no pattern, so this is the last one from the library");
            }
            (Err(problem), ClipboardUse::Paste) => {
                self.paste = None;
                state.notices.error(problem);
            }
        }
    }

    pub(super) fn handle_paste(&mut self, input: PasteInput) {
        if let Some(paste) = &mut self.paste {
            paste.inputs.push_back(input);
        }
    }

    fn float(&mut self, pasted: PastedCells, entry: Option<&'static Entry>, state: &mut ExplorerState) {
        let board = &state.status.snapshot;
        let note = match pasted.mismatch(board.rule()) {
            Some(rule) if board.pattern().is_empty() => format!("The rule will become {rule}"),
            Some(rule) => format!("It was made for {rule}, and this board runs {}", board.rule()),
            None => "Shift+click places copies, the arrow keys nudge, Esc cancels".into(),
        };
        let camera = state.board.camera();
        let area = pasted.clip.centered_on(&camera.cell_at(camera.middle()), camera.lattice());
        // On an empty board the view is free to move to the paste.
        if board.pattern().is_empty() && !camera.shows(&area, 1.0) {
            state.board.fit(area);
        }
        state.notices.info(format!("Click to place the pattern. {note}"));
        self.work.preview = Default::default();
        if let Some(paste) = &mut self.paste {
            paste.floating = Some(FloatingPaste::new(pasted, entry, state));
        }
    }

    /// Moves the paste with the pointer, and works through what has been asked of it.
    pub(super) fn update_paste(&mut self, canvas: &Canvas, state: &mut ExplorerState) {
        let context = canvas.painter.ctx();
        let Some(Paste { floating: Some(mut floating), mut inputs }) =
            self.paste.take_if(|paste| paste.floating.is_some())
        else {
            return;
        };
        let in_view =
            state.pointed_cell.clone().filter(|cell| canvas.response.rect.contains(canvas.middle_of(cell)));
        let pointed = in_view.unwrap_or_else(|| canvas.cell_at(canvas.response.rect.center()));
        loop {
            let cell = match inputs.front() {
                Some(PasteInput::Click { cell, .. }) => cell,
                _ => &pointed,
            };
            if !floating.is_pinned {
                floating.center_on(cell, canvas.camera.lattice());
            }
            let has_lanes = !settings::get(context).paste_snaps
                || self.work.lanes.snap(&mut floating, cell, canvas, state);
            if !floating.reach_phase(context, state) || !has_lanes {
                break;
            }
            let Some(input) = inputs.pop_front() else { break };
            context.request_repaint();
            if !self.apply(input, &mut floating, canvas, state) {
                return;
            }
        }
        self.paste = Some(Paste { floating: Some(floating), inputs });
    }

    /// Returns whether the paste floats on.
    fn apply(
        &mut self,
        input: PasteInput,
        floating: &mut FloatingPaste,
        canvas: &Canvas,
        state: &mut ExplorerState,
    ) -> bool {
        let was_pinned = floating.is_pinned;
        match input {
            PasteInput::Turn(turn) => {
                floating.may_rotate &= matches!(turn, Transform::FlipX | Transform::FlipY);
                floating.turn(turn, state);
            }
            PasteInput::Move(by) => {
                floating.offset = &floating.offset + &by;
                floating.is_pinned = true;
            }
            PasteInput::Rephase(by) => {
                floating.set_phase(floating.shown_phase.saturating_add(by));
                // A lane would set the phase back.
                floating.is_pinned |= self.work.lanes.is_snapped();
            }
            PasteInput::InPlace => {
                floating.offset = Point::default();
                floating.is_pinned = true;
                if !canvas.camera.shows(&floating.target(), 1.0) {
                    state.board.fit(floating.target());
                }
            }
            PasteInput::Click { cell, .. } if floating.is_pinned && !is_on(floating, &cell, canvas) => {
                floating.is_pinned = false
            }
            PasteInput::Click { keeps, .. } | PasteInput::Place { keeps } => {
                self.place(floating, state);
                floating.is_pinned = false;
                floating.may_rotate = true;
                return keeps;
            }
        }
        if floating.is_pinned && !was_pinned {
            state
                .notices
                .info("Enter or a click on it places it. A click elsewhere lets it follow the pointer again");
        }
        true
    }

    fn place(&self, floating: &FloatingPaste, state: &mut ExplorerState) {
        let (pasted, target, mode) = (floating.shown.clone(), floating.target(), self.mode);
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

/// Whether a cell is on a paste, or so near that a click on it was meant for the paste.
fn is_on(floating: &FloatingPaste, cell: &Point, canvas: &Canvas) -> bool {
    const SLACK: f32 = 40.0;
    canvas.rect_of(&floating.target()).expand(SLACK).contains(canvas.middle_of(cell))
}
