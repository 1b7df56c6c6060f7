//! The selection, and the edits that act on it.

use std::hash::{BuildHasher, RandomState};

use super::Calls;
use crate::call::{Axis, Direction, Part};
use crate::cell_list;
use crate::error::CallResult;
use engine::life::{Chance, Coord, Count, Family, Point, Size, State, Transform};
use engine::{Blend, Pattern};
use explore::edit::{self, Clip, Selection};
use explore::{Soup, Symmetry};

impl Calls<'_> {
    pub(super) fn selection(&self) -> CallResult<Selection> {
        Ok(self.board().selection.clone().ok_or("there is no selection")?)
    }

    pub(super) fn select(&mut self, area: &[i64]) -> CallResult {
        self.board_mut().selection = cell_list::parse_rect(area)?.map(Selection::from);
        Ok(())
    }

    pub(super) fn shrink(&mut self, removes_if_empty: bool) -> CallResult {
        let bounds = self.selection()?.inside(self.board().pattern())?.bounds();
        if bounds.is_some() || removes_if_empty {
            self.board_mut().selection = bounds.map(Selection::from);
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, part: Part) -> CallResult {
        let [_, rest] = split(self.board().pattern(), &self.selection()?, part)?;
        self.board_mut().set_pattern(rest)
    }

    /// Live cells take each live state with the same chance, except under Generations rules, where they are in state 1.
    pub(super) fn fill_randomly(&mut self, percent: i64) -> CallResult {
        let density =
            u8::try_from(percent).ok().and_then(Chance::new).filter(|&chance| chance != Chance::NEVER);
        let density = density.ok_or("the percentage must be from 1 to 100")?;
        let selection = self.selection()?;
        let area = &selection.area;
        let sides = u32::try_from(&area.width).ok().zip(u32::try_from(&area.height).ok());
        let size = sides.and_then(|(width, height)| Size::new(width, height));
        let (Some(size), true) = (size, &area.width * &area.height <= Soup::MAX_CELLS.into()) else {
            return Err(format!("at most {} cells can be filled at once", Soup::MAX_CELLS).into());
        };
        let family = match self.board().rule().family() {
            Family::Generations { .. } => Family::Plain,
            // A soup draws on all the states of teams.
            family => Family::Teams { last: family.last().number() },
        };
        let soup =
            Soup { density, seed: RandomState::new().hash_one(()), symmetry: Symmetry::None, colors: 0 };
        let board = self.board().pattern();
        let cells = soup.fill(&board.store().empty(), &area.corner, size, family)?;
        let filled = selection.outside(board)?.combined(&selection.inside(&cells)?, Blend::Or)?;
        self.board_mut().set_pattern(filled)
    }

    pub(super) fn flip(&mut self, axis: Axis) -> CallResult {
        let turn = match axis {
            Axis::X => Transform::FlipX,
            Axis::Y => Transform::FlipY,
        };
        self.turn(turn, self.selection()?.area.corner)
    }

    /// The middle cell stays in place. On a side of even length, that is the one before the middle.
    pub(super) fn rotate(&mut self, direction: Direction) -> CallResult {
        let turn = match direction {
            Direction::Clockwise => Transform::RotateRight,
            Direction::Anticlockwise => Transform::RotateLeft,
        };
        let area = self.selection()?.area;
        let middle = |side: &Count| (Coord::from(side.clone()) - 1) / 2;
        let shift: Coord = middle(&area.width) - middle(&area.height);
        self.turn(turn, &area.corner + &Point::new(shift.clone(), -shift))
    }

    /// The turned selection replaces what is at `corner`.
    fn turn(&mut self, turn: Transform, corner: Point) -> CallResult {
        let selection = self.selection()?;
        let target = selection.placed(turn, corner);
        if target.area != selection.area && edit::overhangs(&target.area, self.board().rule().grid()) {
            return Err("the selection would leave the grid".into());
        }
        let board = self.board().pattern();
        let clip = Clip::new(board.clone(), selection.clone()).turned(turn);
        let cells = clip.cells()?.translated(&(&target.area.corner - &clip.frame().corner))?;
        let turned = target.outside(&selection.outside(board)?)?.combined(&cells, Blend::Or)?;
        self.board_mut().set_pattern(turned)?;
        self.board_mut().selection = Some(target);
        Ok(())
    }

    /// After each generation, cells that have crossed the edge of the selection are dropped.
    pub(super) fn advance_part(&mut self, part: Part, generations: u64) -> CallResult {
        let selection = self.selection()?;
        let [mut moving, still] = split(self.board().pattern(), &selection, part)?;
        let mut universe = self.board().universe().clone();
        for _ in 0..generations {
            self.stop.check()?;
            universe.set_pattern(moving)?;
            universe.advance_with(1.into(), self.stop.control())?;
            [moving, _] = split(universe.pattern(), &selection, part)?;
        }
        self.board_mut().set_pattern(still.combined(&moving, Blend::Or)?)
    }

    /// The highest state of the board's rule.
    pub(super) fn last_state(&self) -> State {
        self.board().rule().family().last()
    }
}

/// The cells in a part of the board, and the others.
fn split(board: &Pattern, selection: &Selection, part: Part) -> CallResult<[Pattern; 2]> {
    let (inside, outside) = (selection.inside(board)?, selection.outside(board)?);
    Ok(if part == Part::Inside { [inside, outside] } else { [outside, inside] })
}
