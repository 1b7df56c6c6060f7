//! Copying and pasting.

use super::Calls;
use crate::call::{Part, PutMode};
use crate::cell_list;
use crate::clip_text::FramedCells;
use crate::error::CallResult;
use engine::Blend;
use engine::life::{Point, Rect, Rule, State};
use explore::differences;

/// The clipboard's text when it was last read or written, and its cells.
pub(super) struct KnownClip {
    text: String,
    /// The board's rule, if the text was read and not copied. Text that names no rule depends on it.
    read_under: Option<Rule>,
    cells: FramedCells,
}

impl Calls<'_> {
    pub(super) fn copy(&mut self) -> CallResult {
        let selection = self.selection()?;
        let cells = selection.inside(self.board().pattern())?;
        let clip = FramedCells::of_area(&cells, &selection.area, self.board().rule())?;
        let text = clip.text()?;
        self.host.set_clipboard(text.clone());
        self.clip = Some(KnownClip { text, read_under: None, cells: clip });
        Ok(())
    }

    pub(super) fn cut(&mut self) -> CallResult {
        self.copy()?;
        self.clear(Part::Inside)
    }

    fn clipboard_cells(&mut self) -> CallResult<FramedCells> {
        let text = self.host.clipboard();
        let rule = self.board().rule();
        if let Some(known) = &self.clip
            && known.text == text
            && known.read_under.as_ref().is_none_or(|own| own == rule)
        {
            return Ok(known.cells.clone());
        }
        let clip = FramedCells::read(&text, &self.read_options().with_table_of(rule), rule)?;
        self.clip = Some(KnownClip { text, read_under: Some(rule.clone()), cells: clip.clone() });
        Ok(clip)
    }

    /// The width and the height, and then a cell list.
    pub(super) fn clip_list(&mut self) -> CallResult<Vec<i64>> {
        let FramedCells { cells, width, height, rule } = self.clipboard_cells()?;
        let mut list = cell_list::rect_list(Some(&Rect::new(Point::default(), width, height)))?.split_off(2);
        list.extend(cell_list::list(&cells, &rule)?);
        Ok(list)
    }

    /// An empty board takes the clipboard's rule if its own has too few states. Otherwise the rule stays.
    pub(super) fn paste(&mut self, x: i64, y: i64, mode: PutMode) -> CallResult {
        let FramedCells { cells, width, height, rule } = self.clipboard_cells()?;
        if self.board().pattern().is_empty() && cells.highest_state() > self.last_state() {
            let grid = self.board().rule().grid();
            self.board_mut().set_rule(rule.with_grid(grid))?;
        }
        if width.is_zero() || height.is_zero() {
            return Ok(());
        }
        let area = Rect::new(Point::new(x, y), width, height);
        let last = self.last_state();
        let cells = cells.recolored(|state| state.min(last))?.translated(&area.corner)?;
        let board = self.board().pattern();
        let pasted = match mode {
            PutMode::Or => board.combined(&cells, Blend::Or)?,
            PutMode::Copy => board.filled(&area, State::DEAD)?.combined(&cells, Blend::Or)?,
            PutMode::And => board.combined(&differences(&board.cropped(&area)?, &cells)?, Blend::Erase)?,
            PutMode::Xor if last == State::ALIVE => board.combined(&cells, Blend::Xor)?,
            PutMode::Xor => {
                let rule = self.board().rule();
                let list = cell_list::list(&cells.cropped(&rule.grid().bounds_along(area))?, rule)?;
                return self.put_cells(&list, mode);
            }
            PutMode::Not => return Err("the mode must be and, copy, or or xor".into()),
        };
        self.board_mut().set_pattern(pasted)
    }
}
