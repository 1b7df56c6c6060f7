//! The cells that live on only one of two boards, painted over either.

use egui::Context;

use crate::ui::board::{Canvas, Overlay};
use crate::ui::explorer::ExplorerState;
use crate::ui::latest::Latest;
use crate::ui::theme;
use engine::life::{Count, Family};
use engine::{Blend, Error, Pattern, Snapshot};
use platform::task::Task;

#[derive(Default)]
pub(super) struct Difference {
    /// For the revisions of the two boards: each one's own cells, and their number.
    own_cells: Latest<[u64; 2], [(Pattern, Count); 2]>,
    /// For each view, an overlay for each board's cells.
    overlays: [[Overlay; 2]; 2],
}

/// Where the states mean the same, a cell in another state counts as each board's own.
fn own_cells(boards: &[Snapshot; 2]) -> Result<[(Pattern, Count); 2], Error> {
    let family = boards[0].rule().family();
    let [left, right] = if family == boards[1].rule().family() && family.needs_all_states() {
        let changed = explore::differences(boards[0].pattern(), boards[1].pattern())?;
        boards.each_ref().map(|board| changed.combined(board.pattern(), Blend::Mask)?.recolored(|_| 1.into()))
    } else {
        let [left, right] =
            boards.each_ref().map(|board| board.pattern().carried_over(board.rule().family(), Family::Plain));
        let (left, right) = (left?, right?);
        [left.combined(&right, Blend::Erase), right.combined(&left, Blend::Erase)]
    };
    Ok([left?, right?].map(|cells| (cells.clone(), cells.population())))
}

impl Difference {
    pub(super) fn update(&mut self, context: &Context, states: [&ExplorerState; 2]) {
        self.own_cells.update(context, states.map(|state| state.shown().1), || {
            let boards = states.map(|state| state.shown().0.clone());
            Task::spawn(async move || own_cells(&boards).ok())
        });
    }

    /// The number of cells that only one of the boards has.
    pub(super) fn count(&self, side: usize) -> Option<&Count> {
        Some(&self.own_cells.value.as_ref()?[side].1)
    }

    /// `view` tells the left view from the right one. Side by side, the other board's cells are faint in each.
    pub(super) fn paint(&mut self, canvas: &Canvas, view: usize, is_split: bool) {
        let Some(own_cells) = &self.own_cells.value else { return };
        let mut colors = theme::palette(canvas.painter.ctx()).marks;
        if is_split {
            colors[1 - view] = colors[1 - view].gamma_multiply(0.22);
        }
        for ((overlay, (cells, _)), color) in self.overlays[view].iter_mut().zip(own_cells).zip(colors) {
            overlay.paint_plain(canvas, cells, self.own_cells.revision, color);
        }
    }
}
