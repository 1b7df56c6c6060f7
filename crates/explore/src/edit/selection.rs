//! The cells that are selected: a rectangle, or any shape inside one.

use std::sync::Arc;

use dashu_int::ops::BitTest;

use crate::cells::{Cell, draw, groups, hull, list, without_marks};
use engine::life::{Coord, Count, Family, Point, Rect, State, Transform};
use engine::{Blend, Canvas, Error, Pattern, Store};

/// A selection holds no pattern, so moving it or drawing it never waits for the engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// The rectangle around it.
    pub area: Rect,
    /// The rectangles that make up its shape, counted from the area's corner. `None` is the whole area.
    parts: Option<Arc<[Rect]>>,
}

impl From<Rect> for Selection {
    fn from(area: Rect) -> Self {
        Self { area, parts: None }
    }
}

impl Selection {
    /// A pattern with more cells than this is selected by its bounding box.
    const MAX_CELLS: u32 = 50_000;
    /// A lasso has at most 2 to this power rows. In a larger one, they are higher than a cell.
    const LASSO_BITS: usize = 11;
    /// An object is followed this far from the cell that was pointed at.
    const MAX_OBJECT_RADIUS: i64 = 1 << 12;

    fn of_parts(parts: Vec<Rect>) -> Option<Self> {
        let area = parts.iter().cloned().reduce(hull)?;
        let relative = |part: Rect| Rect { corner: &part.corner - &area.corner, ..part };
        Some(Self { parts: Some(parts.into_iter().map(relative).collect()), area })
    }

    /// Exactly the live cells of a pattern, unless it is empty.
    pub fn of_cells(cells: &Pattern) -> Option<Self> {
        let area = cells.bounds()?;
        let parts = match cells.runs() {
            Ok(runs) if cells.population() <= Self::MAX_CELLS.into() => {
                Some(runs.map(|run| Rect::new(Point::new(run.x, run.y), run.length, 1u8)).collect())
            }
            _ => None,
        };
        Some(Self { area, parts })
    }

    /// The live cells that are connected to one at or beside `cell`, by steps of at most `gap`.
    pub fn of_object(board: &Pattern, family: Family, cell: &Point, gap: u32) -> Result<Option<Self>, Error> {
        let mut radius = 32 * i64::from(gap);
        loop {
            let window =
                Rect::spanning(&(cell - &Point::new(radius, radius)), &(cell + &Point::new(radius, radius)));
            let cells = list(&without_marks(&board.cropped(&window)?, family)?.translated(&-cell)?)
                .ok_or(Error::TooLarge)?;
            let distance = |&(x, y, _): &Cell| x.abs().max(y.abs());
            let nearest =
                cells.iter().min_by_key(|near| distance(near)).filter(|near| distance(near) <= gap.into());
            let Some(nearest) = nearest else { return Ok(None) };
            let pieces = groups(&cells, cells.iter().copied(), gap);
            let object = pieces.into_iter().find(|piece| piece.contains(nearest)).unwrap_or_default();
            if object.iter().all(|far| distance(far) + i64::from(gap) <= radius) {
                return Ok(Self::of_cells(&draw(board.store(), object)?.translated(cell)?));
            } else if radius >= Self::MAX_OBJECT_RADIUS {
                return Err(Error::TooLarge);
            }
            radius *= 4;
        }
    }

    /// The cells on and inside a closed path.
    pub fn of_lasso(path: &[Point]) -> Option<Self> {
        let frame = path.iter().map(|cell| Rect::spanning(cell, cell)).reduce(hull)?;
        let scale = frame.width.bit_len().max(frame.height.bit_len()).saturating_sub(Self::LASSO_BITS);
        let scaled = |offset: Coord| (offset >> scale).to_f64().value();
        let corners: Vec<[f64; 2]> =
            path.iter().map(|cell| cell - &frame.corner).map(|at| [scaled(at.x), scaled(at.y)]).collect();
        let mut parts = Vec::new();
        for row in 0..=scaled(Coord::from(&frame.height - 1u8)) as u32 {
            for [first, last] in spans_inside(&corners, f64::from(row)) {
                let offset = Point::new(Coord::from(first) << scale, Coord::from(row) << scale);
                parts.push(Rect::new(
                    &frame.corner + &offset,
                    Count::from(last - first + 1) << scale,
                    Count::ONE << scale,
                ));
            }
        }
        Self::of_parts(parts)
    }

    pub fn is_rectangle(&self) -> bool {
        self.parts.is_none()
    }

    /// Rectangles that together are the selection.
    pub fn parts(&self) -> Vec<Rect> {
        let placed = |part: &Rect| Rect { corner: &part.corner + &self.area.corner, ..part.clone() };
        self.parts
            .as_ref()
            .map_or_else(|| vec![self.area.clone()], |parts| parts.iter().map(placed).collect())
    }

    /// The selected cells of a board.
    pub fn inside(&self, board: &Pattern) -> Result<Pattern, Error> {
        match self.parts {
            None => board.cropped(&self.area),
            Some(_) => board.combined(&self.mask(board.store())?, Blend::Mask),
        }
    }

    /// The other cells of a board.
    pub fn outside(&self, board: &Pattern) -> Result<Pattern, Error> {
        match self.parts {
            None => board.filled(&self.area, State::DEAD),
            Some(_) => board.combined(&self.mask(board.store())?, Blend::Erase),
        }
    }

    fn mask(&self, store: &Store) -> Result<Pattern, Error> {
        const MAX_DRAWN_ROWS: i64 = 16;
        let mut canvas = Canvas::new(store.empty(), self.area.corner.clone());
        let mut large = Vec::new();
        for part in self.parts.iter().flat_map(|parts| parts.iter()) {
            match (
                i64::try_from(&part.corner.x),
                i64::try_from(&part.corner.y),
                u64::try_from(&part.width),
                i64::try_from(&part.height),
            ) {
                (Ok(x), Ok(y), Ok(width), Ok(height @ ..=MAX_DRAWN_ROWS)) => {
                    (0..height)
                        .try_for_each(|row| canvas.run(x, y.saturating_add(row), width, State::ALIVE))?;
                }
                _ => large.push(Rect { corner: &part.corner + &self.area.corner, ..part.clone() }),
            }
        }
        large.iter().try_fold(canvas.finish()?, |mask, part| mask.filled(part, State::ALIVE))
    }

    /// The same shape, turned, with its top-left at `corner`.
    pub fn placed(&self, turn: Transform, corner: Point) -> Self {
        let frame = turned_rect(&Rect { corner: Point::default(), ..self.area.clone() }, turn);
        let turned = |part: &Rect| {
            let turned = turned_rect(part, turn);
            Rect { corner: &turned.corner - &frame.corner, ..turned }
        };
        let parts = match &self.parts {
            Some(parts) if turn != Transform::Identity => Some(parts.iter().map(turned).collect()),
            parts => parts.clone(),
        };
        Self { area: Rect { corner, ..frame }, parts }
    }
}

pub(super) fn turned_rect(area: &Rect, turn: Transform) -> Rect {
    let last = &area.end() - &Point::new(1, 1);
    Rect::spanning(&turn.apply(&area.corner), &turn.apply(&last))
}

/// The first and the last column of each stretch of a row that is inside a polygon or at one of its corners.
fn spans_inside(corners: &[[f64; 2]], row: f64) -> Vec<[u32; 2]> {
    let mut spans = Vec::new();
    // Looking just above the row and just below it takes in the sides that lie along it.
    for y in [row - 0.01, row + 0.01] {
        let sides = corners
            .iter()
            .zip(corners.iter().cycle().skip(1))
            .filter(|(from, to)| (from[1] < y) != (to[1] < y));
        let mut crossings: Vec<f64> = sides
            .map(|(from, to)| from[0] + (to[0] - from[0]) * (row - from[1]) / (to[1] - from[1]))
            .collect();
        crossings.sort_by(f64::total_cmp);
        spans.extend(crossings.chunks_exact(2).map(|pair| [pair[0].round() as u32, pair[1].round() as u32]));
    }
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let touches = next[0] <= kept[1] + 1;
        if touches {
            kept[1] = kept[1].max(next[1]);
        }
        touches
    });
    spans
}
