//! A rectangle of cells on its way somewhere: moved, turned or pasted.

use super::selection::turned_rect;
use super::{Selection, turning};
use engine::life::{Coord, Family, Lattice, Point, Rect, Transform};
use engine::{Blend, Error, Pattern, Universe};

/// What a paste does to the cells under it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PasteMode {
    /// Its live cells are added.
    #[default]
    Or,
    /// Its whole rectangle or shape replaces the board's.
    Copy,
    /// Its live cells toggle the board's.
    Xor,
}

/// An area of a pattern, and a way to turn it.
///
/// Making and turning a clip is free: the work on the tree waits for whichever thread needs the cells.
#[derive(Clone)]
pub struct Clip {
    source: Pattern,
    selection: Selection,
    turn: Transform,
}

impl Clip {
    pub fn new(source: Pattern, selection: impl Into<Selection>) -> Self {
        Self { source, selection: selection.into(), turn: Transform::Identity }
    }

    /// All of a pattern, unless it is empty.
    pub fn whole(pattern: Pattern) -> Option<Self> {
        pattern.bounds().map(|bounds| Self::new(pattern, bounds))
    }

    /// Applies `by` after the transform that the clip already has.
    pub fn turned(self, by: Transform) -> Self {
        Self { turn: composed(self.turn, by), ..self }
    }

    /// The transform from its source to [`Clip::cells`].
    pub fn turn(&self) -> Transform {
        self.turn
    }

    /// As [`Clip::turned`], for cells of any shape. Hexagons and triangles turn by a sixth where squares turn by a
    /// quarter. They are turned at once, up to a limit, and the clip shrinks to its cells.
    pub fn turned_on(self, lattice: Lattice, by: Transform) -> Result<Self, Error> {
        if lattice == Lattice::Square {
            return Ok(self.turned(by));
        }
        Ok(Self::whole(turning::turned(&self.cells()?, lattice, by)?).unwrap_or(self))
    }

    /// With its states turned into those that mean the same in another family.
    pub(super) fn carried_over(&self, from: Family, to: Family) -> Result<Self, Error> {
        Ok(Self { source: self.selection.inside(&self.source)?.carried_over(from, to)?, ..self.clone() })
    }

    /// The rectangle that [`Clip::cells`] are in.
    pub fn frame(&self) -> Rect {
        turned_rect(&self.selection.area, self.turn)
    }

    pub fn cells(&self) -> Result<Pattern, Error> {
        let cells = self.selection.inside(&self.source)?;
        if self.turn == Transform::Identity { Ok(cells) } else { cells.transformed(self.turn) }
    }

    /// The rectangle that it takes with its middle on a cell, or beside it if triangles would change direction.
    pub fn centered_on(&self, cell: &Point, lattice: Lattice) -> Rect {
        let frame = self.frame();
        Rect { corner: &frame.corner + &lattice.nearest_shift(cell - &frame.center()), ..frame }
    }

    /// Lays it on the board with its top-left at `corner`. Coloured cells turn colours on.
    pub fn paste(&self, universe: &mut Universe, corner: &Point, mode: PasteMode) -> Result<(), Error> {
        let cells = self.cells_at(corner)?;
        let below = universe.pattern();
        let pasted = match mode {
            PasteMode::Or => below.combined(&cells, Blend::Or),
            PasteMode::Xor => below.combined(&cells, Blend::Xor),
            PasteMode::Copy => {
                self.selection.placed(self.turn, corner.clone()).outside(below)?.combined(&cells, Blend::Or)
            }
        }?;
        if cells.has_colors() {
            super::allow_colors(universe)?;
        }
        universe.set_pattern(pasted)
    }

    /// Lifts a selection off the board, turns it, and adds it to what is at `corner`.
    pub fn shift(
        universe: &mut Universe,
        selection: &Selection,
        turn: Transform,
        corner: &Point,
    ) -> Result<(), Error> {
        let board = universe.pattern();
        let mut clip = Self::new(board.clone(), selection.clone());
        let lattice = universe.rule().lattice();
        if turn != Transform::Identity {
            clip = clip.turned_on(lattice, turn)?;
        }
        let cells = clip.cells()?.translated(&lattice.nearest_shift(corner - &clip.frame().corner))?;
        universe.set_pattern(selection.outside(board)?.combined(&cells, Blend::Or)?)
    }

    /// Where an area is after turning about its middle. A second quarter turn brings it back exactly.
    pub fn turned_in_place(area: &Rect, turn: Transform) -> Rect {
        let (swaps_axes, ..) = turn.parts();
        if !swaps_axes {
            return area.clone();
        }
        let half: Coord = (Coord::from(area.width.clone()) - &area.height) / 2;
        let corner = &area.corner + &Point::new(half.clone(), -half);
        Rect::new(corner, area.height.clone(), area.width.clone())
    }

    fn cells_at(&self, corner: &Point) -> Result<Pattern, Error> {
        self.cells()?.translated(&(corner - &self.frame().corner))
    }
}

/// One transform, and then another.
pub fn composed(first: Transform, second: Transform) -> Transform {
    // No two symmetries agree on this cell.
    let probe = Point::new(1, 2);
    let image = second.apply(&first.apply(&probe));
    Transform::ALL.into_iter().find(|turn| turn.apply(&probe) == image).unwrap_or_default()
}
