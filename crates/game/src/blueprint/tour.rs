//! Where to stand, and in what order, to plant a set of squares in few moves.
//!
//! A stand is a square to plant from. Each square has only nine, so the best for an order are found exactly.
//! The order is the best of a few: nearest first, and sweeps in bands as wide as a generator's reach.

use super::{distance, within};
use crate::{Direction, Square};
use engine::life::Grid;

/// The most squares for which an order is improved by reversing parts of it.
const MOST_UNTANGLED: usize = 120;

/// A square to plant, and where to stand for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    pub square: Square,
    pub stand: Square,
}

/// The number of moves, and the stops in order. `squares` are not yet wrapped, and none is beyond a wall.
pub(super) fn plan(arena: Grid, start: Square, squares: &[Square]) -> (u64, Vec<Stop>) {
    let wrapped = |squares: &[Square]| squares.iter().map(|square| square.on(arena)).collect::<Vec<_>>();
    let mut orders = vec![nearest_first(arena, start, wrapped(squares))];
    // Squares that one stand reaches need no order.
    if squares.iter().any(|&a| squares.iter().any(|&b| distance(Grid::Plane, a, b) > 2)) {
        orders.extend(sweeps(squares).map(|sweep| wrapped(&sweep)));
        if squares.len() <= MOST_UNTANGLED {
            orders.extend(orders.clone().into_iter().map(|order| untangle(arena, start, order)));
        }
    }
    orders.iter().map(|order| stands(arena, start, order)).min_by_key(|tour| tour.0).unwrap_or_default()
}

/// Orders that go back and forth in bands three wide: along either axis, at each offset, from either end.
fn sweeps(squares: &[Square]) -> impl Iterator<Item = Vec<Square>> {
    let bands = [false, true].into_iter().flat_map(|upright| [0, 1, 2].map(|shift| (upright, shift)));
    bands.flat_map(|(upright, shift)| {
        let mut sweep = squares.to_vec();
        sweep.sort_by_key(|square| {
            let (across, along) = if upright { (square.x, square.y) } else { (square.y, square.x) };
            let band = (across + shift).div_euclid(3);
            (band, if band % 2 == 0 { along } else { -along })
        });
        [sweep.iter().rev().copied().collect(), sweep]
    })
}

fn nearest_first(arena: Grid, start: Square, mut squares: Vec<Square>) -> Vec<Square> {
    let mut at = start;
    for done in 0..squares.len() {
        let nearest = (done..squares.len()).min_by_key(|&index| distance(arena, at, squares[index]));
        squares.swap(done, nearest.unwrap_or(done));
        at = squares[done];
    }
    squares
}

/// Reverses stretches of the order wherever that shortens it.
fn untangle(arena: Grid, start: Square, mut order: Vec<Square>) -> Vec<Square> {
    for _ in 0..4 {
        for first in 0..order.len() {
            let before = first.checked_sub(1).map_or(start, |index| order[index]);
            for last in first + 1..order.len() {
                let links = |head, tail| {
                    let onward = order.get(last + 1).map_or(0, |&after| distance(arena, tail, after));
                    distance(arena, before, head) + onward
                };
                if links(order[last], order[first]) < links(order[first], order[last]) {
                    order[first..=last].reverse();
                }
            }
        }
    }
    order
}

fn stands(arena: Grid, start: Square, order: &[Square]) -> (u64, Vec<Stop>) {
    // A layer for each square. An entry is a stand, the fewest moves to it, and the previous stand's index.
    let mut layers = vec![vec![(start, 0, 0)]];
    for square in order {
        let before = &layers[layers.len() - 1];
        let around = Direction::ALL.into_iter().map(Direction::offset);
        let layer = around.filter_map(|(dx, dy)| within(arena, square.offset(dx, dy))).filter_map(|stand| {
            let totals = before.iter().map(|&(from, moves, _)| moves + distance(arena, from, stand));
            let (moves, from) = totals.zip(0..).min()?;
            Some((stand, moves, from))
        });
        layers.push(layer.collect());
    }
    let ends = layers[order.len()].iter().enumerate().map(|(index, &(_, moves, _))| (moves, index));
    let (moves, mut index) = ends.min().unwrap_or_default();
    let mut stops = Vec::new();
    for (&square, layer) in order.iter().zip(&layers[1..]).rev() {
        let (stand, _, from) = layer[index];
        stops.push(Stop { square, stand });
        index = from;
    }
    stops.reverse();
    (moves, stops)
}
