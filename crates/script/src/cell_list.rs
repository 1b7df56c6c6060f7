//! Golly's lists of cells and of rectangles.
//!
//! A cell list of even length holds x and y for cells in state 1. One of odd length holds x, y and a state for each cell,
//! and ends in an extra 0 if it would otherwise be even.

use crate::error::{CallError, CallResult};
use engine::life::{Coord, Point, Rect, Rule, State};
use engine::{Canvas, Pattern};

/// Python needs about 80 bytes for each cell of a list.
const MAX_CELLS: u32 = 30_000_000;

/// The engine's canvas is exact up to here, with room for the size of a rectangle.
const MAX_COORDINATE: i64 = 1 << 60;

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub x: i64,
    pub y: i64,
    pub state: State,
}

impl Cell {
    pub fn point(self) -> Point {
        Point::new(self.x, self.y)
    }
}

pub(crate) fn is_multi_state(list: &[i64]) -> bool {
    list.len() % 2 == 1
}

/// The cells of a list, if the rule has their states and its grid has room for them.
pub(crate) fn parse(list: &[i64], rule: &Rule) -> CallResult<Vec<Cell>> {
    let cell = |numbers: &[i64]| {
        let (x, y) = (numbers[0], numbers[1]);
        check_position(x, y, rule)?;
        Ok(Cell { x, y, state: state(numbers.get(2).copied().unwrap_or(1), rule)? })
    };
    list.chunks_exact(if is_multi_state(list) { 3 } else { 2 }).map(cell).collect()
}

pub(crate) fn state(number: i64, rule: &Rule) -> CallResult<State> {
    match u8::try_from(number).map(State::from) {
        Ok(state) if state <= rule.family().last() => Ok(state),
        _ => Err(format!("the rule {rule} has no state {number}").into()),
    }
}

/// The lowest and the highest x, and then y, that a cell can have.
pub(crate) fn limits(rule: &Rule) -> [[i64; 2]; 2] {
    rule.grid().sides().map(|side| match side.map(i64::from) {
        Some(side) => [-(side / 2), (side - 1) / 2],
        None => [-MAX_COORDINATE, MAX_COORDINATE],
    })
}

pub(crate) fn check_position(x: i64, y: i64, rule: &Rule) -> CallResult {
    let [[left, right], [top, bottom]] = limits(rule);
    if (left..=right).contains(&x) && (top..=bottom).contains(&y) {
        return Ok(());
    }
    Err(format!("the cell {x}, {y} is outside the grid").into())
}

/// A pattern with some cells set. Where a position is given twice, the later state holds.
pub(crate) fn draw(base: Pattern, cells: impl IntoIterator<Item = Cell>) -> CallResult<Pattern> {
    let mut canvas = Canvas::new(base, Point::default());
    for Cell { x, y, state } in cells {
        canvas.run(x, y, 1, state)?;
    }
    Ok(canvas.finish()?)
}

/// Lists live cells by row. They have states if the rule has more than two.
pub(crate) fn list(pattern: &Pattern, rule: &Rule) -> CallResult<Vec<i64>> {
    let Some(bounds) = pattern.bounds() else { return Ok(Vec::new()) };
    let population = pattern.population();
    if population > MAX_CELLS.into() {
        return Err(format!("a cell list holds at most {MAX_CELLS} cells, and there are {population}").into());
    }
    let [left, top, ..] = rect_numbers(&bounds)?;
    let has_states = rule.states() > 2;
    let mut list = Vec::new();
    for run in pattern.runs()? {
        for x in run.x..run.x + run.length {
            list.extend([left + x as i64, top + run.y as i64]);
            if has_states {
                list.push(run.state.number().into());
            }
        }
    }
    if has_states && !is_multi_state(&list) {
        list.push(0);
    }
    Ok(list)
}

/// An empty list is no rectangle.
pub(crate) fn parse_rect(list: &[i64]) -> CallResult<Option<Rect>> {
    match *list {
        [] => Ok(None),
        [x, y, width, height] if width > 0 && height > 0 => {
            Ok(Some(Rect::new(Point::new(x, y), width as u64, height as u64)))
        }
        [_, _, _, _] => Err("the width and the height of a rectangle must be at least 1".into()),
        _ => Err("a rectangle must be [] or [x, y, width, height]".into()),
    }
}

pub(crate) fn rect_list(rect: Option<&Rect>) -> CallResult<Vec<i64>> {
    rect.map_or(Ok(Vec::new()), |rect| Ok(rect_numbers(rect)?.into()))
}

fn rect_numbers(rect: &Rect) -> CallResult<[i64; 4]> {
    let near = |at: &Coord| match i64::try_from(at) {
        Ok(at) if at.unsigned_abs() <= MAX_COORDINATE.unsigned_abs() + 1 => Ok(at),
        _ => Err(CallError::from("a script cannot reach cells more than 2^60 from the origin")),
    };
    let end = rect.end();
    let (x, y) = (near(&rect.corner.x)?, near(&rect.corner.y)?);
    Ok([x, y, near(&end.x)? - x, near(&end.y)? - y])
}
