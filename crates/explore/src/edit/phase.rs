//! Advancing or rewinding a part of the board while the rest stands still.

use super::Selection;
use crate::identify::rewound;
use engine::life::Generations;
use engine::{Blend, Control, Error, Pattern, Snapshot, Universe};

/// The most generations that a part is advanced or rewound by.
pub const MAX_PHASE: i64 = 1 << 40;

/// A universe's cells some generations later, or earlier. `None` if the earlier ones cannot be told.
pub async fn at_phase(cells: &Universe, by: i64, control: &Control) -> Result<Option<Pattern>, Error> {
    if by < 0 {
        return rewound(cells, by.unsigned_abs(), control).await;
    }
    let mut later = cells.clone();
    later.advance_async(by.unsigned_abs().into(), control).await?;
    Ok(Some(later.pattern().clone()))
}

/// A board with a part whose phase is being changed. Every phase is computed from this one board, so going forward
/// and back again loses nothing.
#[derive(Clone)]
pub struct Rephasing {
    pub board: Universe,
    pub selection: Selection,
    /// Whether the selection moves in time, or all but the selection.
    pub is_inside: bool,
    /// An earlier generation that the board came from without any edit.
    pub past: Option<Snapshot>,
}

/// The board with the part at another phase, and what is then selected.
#[derive(Clone)]
pub struct Rephased {
    pub cells: Pattern,
    pub selection: Selection,
}

impl Rephasing {
    /// `None` if the part does not repeat, and the board's past does not go back that far.
    pub async fn by(&self, generations: i64, control: &Control) -> Result<Option<Rephased>, Error> {
        let mut part = self.board.clone();
        part.set_pattern(self.part_of(self.board.pattern(), true)?)?;
        let moved = match at_phase(&part, generations, control).await? {
            Some(moved) => moved,
            None => match self.board_before(generations.unsigned_abs(), control).await? {
                Some(earlier) => self.part_of(&earlier, true)?,
                None => return Ok(None),
            },
        };
        // A selection keeps to its cells, and takes in no others.
        let has_left = self.is_inside && !self.selection.outside(&moved)?.is_empty();
        let selection = if has_left { Selection::of_cells(&moved) } else { None };
        let cells = self.part_of(self.board.pattern(), false)?.combined(&moved, Blend::Or)?;
        Ok(Some(Rephased { cells, selection: selection.unwrap_or_else(|| self.selection.clone()) }))
    }

    /// The cells that move in time, or those that do not.
    fn part_of(&self, board: &Pattern, is_moving: bool) -> Result<Pattern, Error> {
        if is_moving == self.is_inside { self.selection.inside(board) } else { self.selection.outside(board) }
    }

    async fn board_before(&self, generations: u64, control: &Control) -> Result<Option<Pattern>, Error> {
        let Some(past) = &self.past else { return Ok(None) };
        let wanted = self.board.generation().checked_sub(&Generations::from(generations));
        let Some(distance) = wanted.and_then(|wanted| wanted.checked_sub(past.generation())) else {
            return Ok(None);
        };
        let mut earlier = self.board.clone();
        earlier.restore(past);
        earlier.advance_async(distance, control).await?;
        Ok(Some(earlier.pattern().clone()))
    }
}
