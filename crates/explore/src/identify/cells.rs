//! A board as a list of cells, and the pieces that they make.

use engine::life::{Point, State};
use engine::{Canvas, Error, Pattern, Store};

/// A board with more cells than this, or with one farther out, is not listed cell by cell.
const MAX_CELLS: u32 = 300_000;
const MAX_DISTANCE: u64 = 1 << 44;

/// A cell's x, y and state.
pub(super) type Cell = (i64, i64, State);
/// Cells, sorted.
pub(super) type Cells = Vec<Cell>;

/// The cells of a board, unless they are too many or too far away.
pub(super) fn list(board: &Pattern) -> Option<Cells> {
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

pub(super) fn draw(store: &Store, cells: impl IntoIterator<Item = Cell>) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(store.empty(), Point::default());
    cells.into_iter().try_for_each(|(x, y, state)| canvas.run(x, y, 1, state))?;
    canvas.finish()
}

/// The cells sorted and moved to the origin, and where their corner was.
pub(super) fn normalized(mut cells: Cells) -> (Cells, (i64, i64)) {
    let left = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let top = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    cells.iter_mut().for_each(|cell| *cell = (cell.0 - left, cell.1 - top, cell.2));
    cells.sort_unstable();
    (cells, (left, top))
}

/// Groups `cells` by the connected pieces of `envelope`, which holds them. Cells of the envelope connect
/// if they are at most `reach` apart.
pub(super) fn groups(cells: &[Cell], envelope: impl IntoIterator<Item = Cell>, reach: i64) -> Vec<Cells> {
    let mut pieces: hashbrown::HashMap<(i64, i64), Option<usize>> =
        envelope.into_iter().map(|(x, y, _)| ((x, y), None)).collect();
    let mut groups: Vec<Cells> = Vec::new();
    for &cell @ (x, y, _) in cells {
        let piece = pieces.get(&(x, y)).copied().flatten().unwrap_or(groups.len());
        if piece == groups.len() {
            groups.push(Cells::new());
            let mut pending = vec![(x, y)];
            while let Some((x, y)) = pending.pop() {
                for near in (-reach..=reach).flat_map(|dx| (-reach..=reach).map(move |dy| (x + dx, y + dy))) {
                    if let Some(unclaimed @ None) = pieces.get_mut(&near) {
                        *unclaimed = Some(piece);
                        pending.push(near);
                    }
                }
            }
        }
        groups[piece].push(cell);
    }
    groups
}
