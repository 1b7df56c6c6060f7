//! Two layers give the cells that tiles do, and are chosen where they save work.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::axis::Axis;
use super::*;
use crate::hashlife::HashLife;
use crate::life::Generations;
use crate::rule_kernel::RuleKernel;
use crate::samples::{ACORN, GLIDER, universe};
use crate::{Control, Engine, Instructions, Pattern, Store, Universe};

/// It flies east.
const LIGHTWEIGHT: &[(i32, i32)] = &[(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)];

/// Ships at irregular distances on each of some lanes. Those of every other lane fly backward.
fn streams(axis: Axis, lanes: &[i32], ships: i32, random: &mut ChaCha8Rng) -> Vec<(i32, i32)> {
    let is_diagonal = axis.number() < 2;
    let mut cells = Vec::new();
    for (lane, sign) in lanes.iter().zip([1, -1].into_iter().cycle()) {
        for ship in -ships / 2..ships / 2 {
            let along = 24 * ship + random.random_range(0..12);
            let across = lane + if is_diagonal { along } else { 0 };
            let shape = if is_diagonal { GLIDER } else { LIGHTWEIGHT };
            cells.extend(shape.iter().map(|(x, y)| (along + sign * x, across + sign * y)));
        }
    }
    let turned = |(x, y): (i32, i32)| [(x, y), (x, -y), (x, y), (y, x)][axis.number()];
    cells.into_iter().map(turned).collect()
}

/// The cells after an advance, and the results that it computed.
fn advanced(start: &Universe, streams: StreamPolicy, generations: u64, threads: usize) -> (Pattern, u64) {
    let mut hashlife = HashLife { streams, ..HashLife::new() };
    let (mut board, end) = (start.snapshot(), Generations::from(generations));
    let kernel = RuleKernel::new(&board.rule, Instructions::Best);
    while let Some(left) = end.checked_sub(&board.generation).filter(|left| *left != Generations::ZERO) {
        let control = Control::default();
        let step =
            hashlife.advance_once(&mut board, &kernel, &left, threads.try_into().unwrap(), None, &control);
        platform::task::block_on(step).unwrap();
    }
    let results = board.pattern.store().lock().results_computed;
    (board.pattern, results)
}

#[test]
fn two_layers_give_the_same_cells_whether_ships_pass_graze_or_crash() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for (axis, gap) in
        Axis::ALL.into_iter().flat_map(|axis| (3..=14).chain([40, 70]).map(move |gap| (axis, gap)))
    {
        let first = random.random_range(-70..70);
        let lanes = [first, first + gap, first + gap + 90];
        let mut cells = streams(axis, &lanes[..random.random_range(2..=3)], 24, &mut random);
        if gap > 12 {
            cells.extend(ACORN.iter().map(|(x, y)| (x + 150, y + first)));
        }
        let rule = ["Life", "B38/S238"][gap as usize % 2];
        let budget = [1 << 20, 64 << 20][random.random_range(0..2)];
        let generations = random.random_range(500..1100);
        let mut expected = universe(&cells, rule, &Store::default());
        expected.set_engine(Engine::Tiles);
        expected.advance(generations.into()).unwrap();
        let start = universe(&cells, rule, &Store::new(budget));
        let (found, _) =
            advanced(&start, StreamPolicy::fixed(Some(axis)), generations, random.random_range(1..=3));
        assert_eq!(found, *expected.pattern(), "{axis:?}, lanes {gap} apart");
    }
}

#[test]
fn streams_that_come_from_afar_are_proved_apart_only_if_they_are() {
    for (axis, gap) in Axis::ALL.into_iter().flat_map(|axis| (-12..=12).map(move |gap| (axis, gap))) {
        // The layers have formed long before the two ships meet.
        let ships = streams(axis, &[0, gap], 12, &mut ChaCha8Rng::seed_from_u64(gap as u64));
        let size = ships.len() / 24;
        let cells = [&ships[..size], &ships[ships.len() - size..]].concat();
        let mut expected = universe(&cells, "Life", &Store::default());
        let (found, _) = advanced(&expected, StreamPolicy::fixed(Some(axis)), 1024, 1);
        expected.set_engine(Engine::Tiles);
        expected.advance(1024.into()).unwrap();
        assert_eq!(found, *expected.pattern(), "{axis:?}, lanes {gap} apart");
    }
}

#[test]
fn two_layers_are_chosen_for_long_streams_and_save_most_of_the_work() {
    // The last two fly along the edge of a node, and on both sides of one.
    for (axis, lanes) in [(Axis::ALL[1], [0, 30]), (Axis::ALL[2], [0, 30]), (Axis::ALL[3], [-15, 15])] {
        let cells = streams(axis, &lanes, 1200, &mut ChaCha8Rng::seed_from_u64(2));
        let run = |policy| advanced(&universe(&cells, "Life", &Store::default()), policy, 1 << 15, 1);
        let ((plain, plain_work), (chosen, work)) =
            (run(StreamPolicy::fixed(None)), run(StreamPolicy::default()));
        assert_eq!(chosen, plain);
        assert!(3 * work < plain_work, "{axis:?}: {work} results against {plain_work}");
    }
}

#[test]
fn a_board_without_streams_does_no_more_work() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let soup: Vec<_> =
        (0..100_000).map(|_| (random.random_range(0..500), random.random_range(0..500))).collect();
    let run = |policy| advanced(&universe(&soup, "Life", &Store::default()), policy, 1 << 13, 1).1;
    assert_eq!(run(StreamPolicy::default()), run(StreamPolicy::fixed(None)));
}
