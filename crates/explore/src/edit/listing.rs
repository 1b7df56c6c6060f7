//! Listing the cells of a pattern of any extent.

use std::iter;

use dashu_int::ops::BitTest;

use engine::life::{Count, Point, Rect, State};
use engine::{Error, Pattern};

/// [`Pattern::runs`] takes a pattern whose sides have at most this many bits.
const MAX_SIDE_BITS: usize = 62;

/// Whether [`Pattern::runs`] can list a pattern with these bounds.
pub(super) fn has_runs(bounds: &Rect) -> bool {
    bounds.width.bit_len().max(bounds.height.bit_len()) <= MAX_SIDE_BITS
}

/// Runs are found by scanning whole rows of leaves, which takes too long if a part is both this wide and this full.
const MAX_SCANNED_WIDTH: u32 = 1 << 24;
const MAX_SCANNED_CELLS: u32 = 1 << 28;

fn is_quick_to_scan(part: &Pattern, bounds: &Rect) -> bool {
    has_runs(bounds)
        && (bounds.width <= MAX_SCANNED_WIDTH.into() || part.population() <= MAX_SCANNED_CELLS.into())
}

/// The live cells, by row and then from left to right. Unlike [`Pattern::runs`], it takes bounds of any size.
pub fn cells_in_order(
    pattern: &Pattern,
) -> impl Iterator<Item = Result<(Point, State), Error>> + Send + use<> {
    // The next part is the last.
    let mut parts = vec![pattern.clone()];
    let mut current = None;
    iter::from_fn(move || {
        loop {
            if let Some(cell) = current.as_mut().and_then(Iterator::next) {
                return Some(Ok(cell));
            }
            let part = parts.pop()?;
            let Some(bounds) = part.bounds() else { continue };
            let opened = if is_quick_to_scan(&part, &bounds) {
                near_cells(&part, bounds.corner).map(|cells| current = Some(cells))
            } else {
                split(&part, &bounds).map(|[first, second]| parts.extend([second, first]))
            };
            if let Err(error) = opened {
                return Some(Err(error));
            }
        }
    })
}

fn near_cells(part: &Pattern, corner: Point) -> Result<impl Iterator<Item = (Point, State)> + use<>, Error> {
    let cells =
        part.short_runs()?.flat_map(|run| (run.x..run.x + run.length).map(move |x| (x, run.y, run.state)));
    Ok(cells.map(move |(x, y, state)| (&corner + &Point::new(x, y), state)))
}

/// The first cells in reading order, and the rest. Three such splits at most give a part that is quick to scan.
fn split(part: &Pattern, bounds: &Rect) -> Result<[Pattern; 2], Error> {
    let longest = Count::ONE << (MAX_SIDE_BITS - 1);
    let mut first = bounds.clone();
    if first.height > longest {
        first.height = longest;
    } else if first.height > Count::ONE {
        first.height = Count::ONE;
    } else {
        first.width = MAX_SCANNED_WIDTH.into();
    }
    Ok([part.cropped(&first)?, part.filled(&first, State::DEAD)?])
}
