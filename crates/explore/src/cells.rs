//! A board as a list of cells, and the pieces that they make.

use engine::life::{Family, Lattice, Point, Rect, State};
use engine::{Blend, Canvas, Error, Pattern, Store, piece_numbers};

/// A board with more cells than this, or with one farther out, is not listed cell by cell.
pub(crate) const MAX_CELLS: u32 = 300_000;
const MAX_DISTANCE: u64 = 1 << 44;

/// A cell's x, y and state.
pub(crate) type Cell = (i64, i64, State);
/// Cells, sorted.
pub(crate) type Cells = Vec<Cell>;

/// The cells of a board, unless they are too many or too far away.
pub(crate) fn list(board: &Pattern) -> Option<Cells> {
    let Some(bounds) = board.bounds() else { return Some(Cells::new()) };
    let near = |at| i64::try_from(at).ok().filter(|at| at.unsigned_abs() < MAX_DISTANCE);
    let end = bounds.end();
    let (left, top) = (near(bounds.corner.x)?, near(bounds.corner.y)?);
    if near(end.x).and(near(end.y)).is_none() || board.population() > MAX_CELLS.into() {
        return None;
    }
    let mut cells = Cells::new();
    for run in board.runs().ok()? {
        cells.extend((run.x..run.x + run.length).map(|x| (left + x as i64, top + run.y as i64, run.state)));
    }
    cells.sort_unstable();
    Some(cells)
}

pub(crate) fn draw(store: &Store, cells: impl IntoIterator<Item = Cell>) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(store.empty(), Point::default());
    cells.into_iter().try_for_each(|(x, y, state)| canvas.run(x, y, 1, state))?;
    canvas.finish()
}

/// The cells sorted and moved to the origin, and where their corner was. Triangles may stay a cell to its right.
pub(crate) fn normalized(mut cells: Cells, lattice: Lattice) -> (Cells, (i64, i64)) {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let left = if lattice.allows_shift(&Point::new(left, top)) { left } else { left - 1 };
    cells.iter_mut().for_each(|cell| *cell = (cell.0 - left, cell.1 - top, cell.2));
    cells.sort_unstable();
    (cells, (left, top))
}

/// Groups `cells` by the connected pieces of `envelope`. Cells connect if they are at most `reach` apart. The groups
/// are in the order of their first cells.
pub(crate) fn groups(cells: &[Cell], envelope: impl IntoIterator<Item = Cell>, reach: u32) -> Vec<Cells> {
    let mut places: Vec<_> =
        envelope.into_iter().chain(cells.iter().copied()).map(|(x, y, _)| (x, y)).collect();
    places.sort_unstable();
    places.dedup();
    let pieces = piece_numbers(places.iter().copied(), reach.into());
    let mut group_of_piece = vec![None; places.len()];
    let mut groups: Vec<Cells> = Vec::new();
    for &cell in cells {
        let piece = pieces[places.partition_point(|&place| place < (cell.0, cell.1))];
        let group = *group_of_piece[piece].get_or_insert(groups.len());
        if group == groups.len() {
            groups.push(Cells::new());
        }
        groups[group].push(cell);
    }
    groups
}

pub(crate) fn sorted(cells: impl Iterator<Item = Cell>) -> Cells {
    let mut cells: Cells = cells.collect();
    cells.sort_unstable();
    cells
}

/// The smallest rectangle around some cells, unless there are none.
pub(crate) fn bounds_of(cells: &[Cell]) -> Option<Rect> {
    let xs = cells.iter().map(|cell| cell.0);
    let ys = cells.iter().map(|cell| cell.1);
    let first = Point::new(xs.clone().min()?, ys.clone().min()?);
    Some(Rect::spanning(&first, &Point::new(xs.max()?, ys.max()?)))
}

/// The cells whose states differ.
pub fn differences(one: &Pattern, other: &Pattern) -> Result<Pattern, Error> {
    let highest = one.highest_state().max(other.highest_state()).number();
    if highest <= 1 {
        return one.combined(other, Blend::Xor);
    }
    (0..=highest.ilog2()).try_fold(one.store().empty(), |found, bit| {
        let plane = |board: &Pattern| board.recolored(|state| State::from(state.number() >> bit & 1));
        found.combined(&plane(one)?.combined(&plane(other)?, Blend::Xor)?, Blend::Or)
    })
}

/// The smallest rectangle around two others.
pub(crate) fn hull(a: Rect, b: Rect) -> Rect {
    let (a_end, b_end) = (a.end(), b.end());
    let first = Point::new(a.corner.x.min(b.corner.x), a.corner.y.min(b.corner.y));
    Rect::spanning(&first, &Point::new(a_end.x.max(b_end.x) - 1, a_end.y.max(b_end.y) - 1))
}

/// A board with only the states that affect which cells live.
pub(crate) fn without_marks(board: &Pattern, family: Family) -> Result<Pattern, Error> {
    if family.last() == State::ALIVE || family.needs_all_states() {
        return Ok(board.clone());
    }
    board.recolored(|state| match family.role(state) {
        role if role.lives() => State::ALIVE,
        role if role.is_note() => State::DEAD,
        _ => state,
    })
}
