//! Listing, components and matching on the tree, against the same on a map of cells.

use std::collections::BTreeMap;

use platform::task::block_on;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{cells_in_order, components, convolved, matching_offsets};
use crate::cells::{draw, groups, list};
use engine::life::{Coord, Point, State};
use engine::{Blend, Control, Pattern, Store};

/// States by (y, x), which is reading order.
type CellMap = BTreeMap<(i64, i64), State>;

fn random_cells(rng: &mut ChaCha8Rng, count: usize, side: i64) -> CellMap {
    let mut cell = || {
        let place = (rng.random_range(-side..side), rng.random_range(-side..side));
        (place, State::from(rng.random_range(1..=2u8)))
    };
    (0..count).map(|_| cell()).collect()
}

fn drawn(store: &Store, cells: &CellMap) -> Pattern {
    draw(store, cells.iter().map(|(&(y, x), &state)| (x, y, state))).unwrap()
}

#[test]
fn matching_offsets_are_those_at_which_every_cell_agrees() {
    let (store, mut rng) = (Store::default(), ChaCha8Rng::seed_from_u64(1));
    for _ in 0..20 {
        let board = random_cells(&mut rng, 900, 20);
        let (live, dead) = (random_cells(&mut rng, 2, 3), random_cells(&mut rng, 2, 3));
        let agrees = |&(down, right): &(i64, i64)| {
            live.iter().all(|(&(y, x), state)| board.get(&(y + down, x + right)) == Some(state))
                && dead.keys().all(|&(y, x)| !board.contains_key(&(y + down, x + right)))
        };
        let offsets = (-25..25).flat_map(|y| (-25..25).map(move |x| (y, x)));
        let expected = offsets.filter(agrees).map(|offset| (offset, State::ALIVE)).collect();
        let [board, live, dead] = [&board, &live, &dead].map(|cells| drawn(&store, cells));
        let found = block_on(matching_offsets(&board, &live, &dead, &Control::default()));
        assert_eq!(found.unwrap(), drawn(&store, &expected));
    }
}

#[test]
fn a_convolution_stamps_in_reading_order_whichever_pattern_is_larger() {
    let (store, mut rng) = (Store::default(), ChaCha8Rng::seed_from_u64(2));
    for (offset_count, stamp_count) in [(30, 8), (8, 30)] {
        let offsets = random_cells(&mut rng, offset_count, 5);
        let stamp = random_cells(&mut rng, stamp_count, 5);
        let mut expected = CellMap::new();
        for (down, right) in offsets.keys() {
            expected.extend(stamp.iter().map(|(&(y, x), &state)| ((y + down, x + right), state)));
        }
        let found =
            block_on(convolved(&drawn(&store, &offsets), &drawn(&store, &stamp), &Control::default()));
        assert_eq!(found.unwrap(), drawn(&store, &expected));
    }
}

#[test]
fn components_are_the_groups_that_a_flood_fill_finds() {
    let (store, mut rng) = (Store::default(), ChaCha8Rng::seed_from_u64(3));
    for distance in [1, 1, 2, 3, 5] {
        let board = drawn(&store, &random_cells(&mut rng, 400, 15 * i64::from(distance)));
        let cells = list(&board).unwrap();
        let mut expected = groups(&cells, cells.iter().copied(), distance.into());
        expected.sort_by_key(|group| group.iter().map(|&(x, y, _)| (y, x)).min());
        let found = block_on(components(&board, distance)).unwrap();
        assert_eq!(found.iter().map(|piece| list(piece).unwrap()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn pieces_that_are_far_apart_are_listed_and_separated_in_reading_order() {
    let block = formats::from_str("2o$2o!").unwrap().pattern().clone();
    let far = Coord::ONE << 100usize;
    let corners = [(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)].map(|(x, y)| Point::new(&far * x, &far * y));
    let blocks = corners.map(|corner| block.translated(&corner).unwrap());
    let board = blocks.iter().fold(block.store().empty(), |all, one| all.combined(one, Blend::Or).unwrap());
    assert_eq!(block_on(components(&board, 2)).unwrap(), blocks);

    let cells: Vec<(Point, State)> = cells_in_order(&board).map(Result::unwrap).collect();
    assert!(cells.len() == 20 && cells.is_sorted_by_key(|(point, _)| (&point.y, &point.x)));
    assert_eq!(block.store().empty().with_cells(cells).unwrap(), board);
}
