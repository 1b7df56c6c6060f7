//! Cells that wait to be placed: how they are turned, which phase they are in, and where they would go.

use std::time::Duration;

use egui::Context;
use platform::task::Task;

use super::ghost::Ghost;
use super::{ExplorerState, phase, turned};
use engine::life::{Grid, Lattice, Point, Rect, Rule, Transform};
use engine::{Control, Error, Pattern, Snapshot, Universe};
use explore::circuits::Port;
use explore::edit::{self, Clip, MAX_PHASE, PastedCells};
use explore::library::Entry;

/// A frame waits this long for a new phase.
const PHASE_TIMEOUT: Duration = Duration::from_millis(4);

pub(super) struct FloatingPaste {
    /// The cells at phase 0. Later phases have the same coordinates, so that a ship moves as it advances.
    first: PastedCells,
    /// The cells at `shown_phase`.
    pub(super) shown: PastedCells,
    pub(super) shown_phase: i64,
    wanted_phase: i64,
    task: Task<(i64, Result<Option<Pattern>, Error>)>,
    /// Grows whenever the shown cells change.
    pub(super) revision: u64,
    pub(super) ghost: Ghost,
    /// From the cells' own coordinates to the board's.
    pub(super) offset: Point,
    /// Whether it stays at its offset, and no longer follows the pointer.
    pub(super) is_pinned: bool,
    /// The library's part, if the cells are one.
    pub(super) part: Option<&'static Entry>,
    /// Whether a lane may rotate it. That ends when the user rotates it, until a copy is placed.
    pub(super) may_rotate: bool,
}

/// The rule that the board would take from a paste. Only an empty board takes one.
pub(super) fn adopted_rule(pasted: &PastedCells, board: &Snapshot) -> Option<Rule> {
    if board.pattern().is_empty() { pasted.rule_for_empty_board(board.rule()) } else { None }
}

fn ghost_of(pasted: &PastedCells, board: &Snapshot) -> Ghost {
    let adopted = adopted_rule(pasted, board);
    let rule = adopted.as_ref().unwrap_or(board.rule());
    let inks = edit::inks(rule);
    let from = pasted.rule.as_ref().unwrap_or(&inks).family();
    let to = if from == inks.family() { inks } else { rule.clone() };
    Ghost::new(pasted.clip.clone(), from, to)
}

impl FloatingPaste {
    pub(super) fn new(pasted: PastedCells, part: Option<&'static Entry>, state: &ExplorerState) -> Self {
        Self {
            ghost: ghost_of(&pasted, &state.status.snapshot),
            first: pasted.clone(),
            shown: pasted,
            shown_phase: 0,
            wanted_phase: 0,
            task: Task::default(),
            revision: 0,
            offset: Point::default(),
            is_pinned: false,
            part: part.filter(|part| !part.ports.is_empty() && state.rule().lattice() == Lattice::Square),
            may_rotate: true,
        }
    }

    /// The rectangle that it would take on the board.
    pub(super) fn target(&self) -> Rect {
        let frame = self.shown.clip.frame();
        Rect { corner: &frame.corner + &self.offset, ..frame }
    }

    /// The middle of its cells at phase 0, in their own coordinates.
    pub(super) fn handle(&self) -> Point {
        self.first.clip.frame().center()
    }

    /// The part's ports, turned as the cells are and then moved.
    pub(super) fn ports(&self, offset: [i64; 2]) -> Vec<Port> {
        let ports = self.part.map_or(&[][..], |part| part.ports);
        ports.iter().map(|port| port.placed(self.first.clip.turn(), offset)).collect()
    }

    pub(super) fn center_on(&mut self, cell: &Point, lattice: Lattice) {
        self.offset = lattice.nearest_shift(cell - &self.shown.clip.frame().center());
    }

    /// Turns it about its middle.
    pub(super) fn turn(&mut self, turn: Transform, state: &mut ExplorerState) {
        let middle = &self.handle() + &self.offset;
        let Some(clip) = turned(self.first.clip.clone(), turn, state) else { return };
        self.first.clip = clip;
        self.offset = state.rule().lattice().nearest_shift(&middle - &self.handle());
        self.task = Task::default();
        self.show(self.first.clone(), 0, state);
    }

    pub(super) fn set_phase(&mut self, phase: i64) {
        self.wanted_phase = phase.clamp(-MAX_PHASE, MAX_PHASE);
    }

    fn show(&mut self, cells: PastedCells, phase: i64, state: &ExplorerState) {
        self.ghost = ghost_of(&cells, &state.status.snapshot);
        self.shown = cells;
        self.shown_phase = phase;
        self.revision += 1;
    }

    /// Works towards the wanted phase. Returns whether that is the one shown.
    pub(super) fn reach_phase(&mut self, context: &Context, state: &mut ExplorerState) -> bool {
        if self.wanted_phase == 0 && self.shown_phase != 0 {
            self.task = Task::default();
            self.show(self.first.clone(), 0, state);
        }
        let rule = adopted_rule(&self.first, &state.status.snapshot).unwrap_or_else(|| state.rule().clone());
        if self.wanted_phase != self.shown_phase {
            let (board, first, rule, phase) =
                (state.universe(), self.first.clone(), rule.clone(), self.wanted_phase);
            self.task.start_if_idle(async move || (phase, at_phase(board, &first, rule, phase).await));
        }
        if let Some((phase, cells)) = self.task.poll(PHASE_TIMEOUT) {
            match cells.map(|cells| cells.map(Clip::whole)) {
                Ok(Some(Some(clip))) => {
                    self.show(PastedCells { clip, rule: Some(running_rule(&self.first, rule)) }, phase, state)
                }
                failure => {
                    self.wanted_phase = self.shown_phase;
                    state.notices.error(match failure {
                        Ok(Some(_)) => "Nothing of the paste would be left by then.".into(),
                        Ok(None) => phase::NO_PAST.into(),
                        Err(error) => error.to_string(),
                    });
                }
            }
        }
        if self.wanted_phase != self.shown_phase {
            context.request_repaint();
        }
        self.wanted_phase == self.shown_phase
    }
}

/// The rule that a paste advances by: the board's, on the plane if it can be, and with colours if the paste has them.
fn running_rule(pasted: &PastedCells, rule: Rule) -> Rule {
    let has_colors = pasted.rule.as_ref().is_some_and(Rule::has_colors);
    let rule = if has_colors { edit::inks(&rule) } else { rule };
    if rule.births_in_empty_space() { rule } else { rule.with_grid(Grid::Plane) }
}

async fn at_phase(
    mut alone: Universe,
    pasted: &PastedCells,
    rule: Rule,
    phase: i64,
) -> Result<Option<Pattern>, Error> {
    let rule = running_rule(pasted, rule);
    alone.restore(&Universe::new(pasted.under(&rule)?.cells()?, rule)?.snapshot());
    edit::at_phase(&alone, phase, &Control::default()).await
}
