//! Finding which cells of a list are connected.

use std::ops::Range;

use disjoint::DisjointSet;

/// Cells of one row, each within the distance of the next.
struct Span {
    row: i64,
    first: i64,
    last: i64,
    /// The index after that of its last cell.
    end: usize,
}

/// Numbers the connected pieces of some cells from 0, and gives each cell's number. The cells come as a row and a
/// column, in rising order. Two cells are connected if they are at most `distance` apart along both axes.
pub fn piece_numbers(cells: impl IntoIterator<Item = (i64, i64)>, distance: i64) -> Vec<usize> {
    let spans = spans_of(cells, distance);
    let mut sets = DisjointSet::with_len(spans.len());
    let mut rows: Vec<Range<usize>> = Vec::new();
    for row in spans.chunk_by(|one, other| one.row == other.row) {
        let start = rows.last().map_or(0, |above| above.end);
        let here = start..start + row.len();
        for above in rows.iter().rev().take_while(|above| row[0].row - spans[above.start].row <= distance) {
            join_rows(&spans, [above.clone(), here.clone()], distance, &mut sets);
        }
        rows.push(here);
    }

    let mut number_of_root = vec![None; spans.len()];
    let mut pieces = 0;
    let mut numbers = Vec::with_capacity(spans.last().map_or(0, |span| span.end));
    for (index, span) in spans.iter().enumerate() {
        let number = *number_of_root[sets.root_of(index)].get_or_insert(pieces);
        pieces = pieces.max(number + 1);
        numbers.resize(span.end, number);
    }
    numbers
}

fn spans_of(cells: impl IntoIterator<Item = (i64, i64)>, distance: i64) -> Vec<Span> {
    let cells = cells.into_iter();
    let mut spans: Vec<Span> = Vec::with_capacity(cells.size_hint().0);
    for (index, (row, column)) in cells.enumerate() {
        match spans.last_mut() {
            Some(span) if span.row == row && column - span.last <= distance => {
                span.last = column;
                span.end = index + 1;
            }
            _ => spans.push(Span { row, first: column, last: column, end: index + 1 }),
        }
    }
    spans
}

/// Joins the spans of two rows wherever they come within the distance.
fn join_rows(
    spans: &[Span],
    [mut upper, mut lower]: [Range<usize>; 2],
    distance: i64,
    sets: &mut DisjointSet,
) {
    while !upper.is_empty() && !lower.is_empty() {
        let (above, below) = (&spans[upper.start], &spans[lower.start]);
        if above.first - below.last <= distance && below.first - above.last <= distance {
            sets.join(upper.start, lower.start);
        }
        // The span that ends first is too far from all later spans of the other row.
        if above.last < below.last {
            upper.start += 1;
        } else {
            lower.start += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn pieces_are_those_that_comparing_all_pairs_finds() {
        let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for round in 0..300 {
            let distance = 1 + round % 5;
            let side = 8 * distance + round / 10;
            let mut cells: Vec<(i64, i64)> =
                (0..40).map(|_| (rng.random_range(0..side), rng.random_range(-side..0))).collect();
            cells.sort_unstable();
            let mut sets = DisjointSet::with_len(cells.len());
            for (i, one) in cells.iter().enumerate() {
                for (j, other) in cells.iter().enumerate() {
                    if (one.0 - other.0).abs().max((one.1 - other.1).abs()) <= distance {
                        sets.join(i, j);
                    }
                }
            }
            let numbers = piece_numbers(cells.iter().copied(), distance);
            for (number, piece) in sets.sets().iter().enumerate() {
                assert!(piece.iter().all(|&cell| numbers[cell] == number), "{cells:?}");
            }
        }
    }
}
