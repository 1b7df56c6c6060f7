//! Fuzzy rules: each roll is the stated function of seed, generation and position, and is fair.

use hashland::engine::{Instructions, Store, Universe};
use hashland::life::{Chance, Generations, Grid, Point, Rect, State};
use rand::RngExt;

use crate::naive::{self, Cells, cells_of, drawn, pattern_of};

/// One cell's roll, a bit at a time. Recorded games depend on it, so it must never change.
fn wins(seed: u64, generation: u64, (x, y): (i64, i64), chance: Chance) -> bool {
    let mix = |hash: u64, word: u64| {
        let mut z = hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word;
        z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    };
    let number = |hash: u64, n: i64| {
        if n == 0 { mix(hash, 0) } else { mix(mix(hash, 2 + u64::from(n < 0)), n.unsigned_abs()) }
    };
    let scramble = |mut z: u32| {
        z = (z ^ z >> 16).wrapping_mul(0x85eb_ca6b);
        z = (z ^ z >> 13).wrapping_mul(0xc2b2_ae35);
        z ^ z >> 16
    };
    let (tile_x, tile_y, x, y) = (x >> 6, (y - 1) >> 6, x as u32 % 64, (y - 1) as u32 % 64);
    let dice = mix(number(seed, generation as i64), number(number(0, tile_x), tile_y));
    let stream =
        scramble((8 * (y % 16) + 2 * (y / 16) + x / 32).wrapping_add(dice as u32)) ^ (dice >> 32) as u32;
    let bit = |place: u32| scramble(stream.wrapping_add(place.wrapping_mul(0x9e37_79b9))) >> (x % 32) & 1;
    let roll = (1..=16).fold(0, |roll, place| roll << 1 | bit(place));
    f64::from(roll) < (f64::from(chance.percent()) * 655.36).round()
}

#[test]
fn tiles_agree_with_a_cell_by_cell_roll_at_any_step_size() {
    for seed in 0..60 {
        let random = &mut naive::random(seed);
        let grid = if seed % 2 == 0 { Grid::Plane } else { naive::bounded_grid(random) };
        let rule = naive::rule(random, grid, &[0, 0, 0, 100, 100, 1, 37, 50, 99]);
        let mut cells = naive::conform(&naive::soup(random, 50), &rule);
        let mut universe = Universe::new(pattern_of(&cells, &Store::default()), rule.clone()).unwrap();
        universe.set_seed(seed);
        let mut generation = 0;
        for instructions in Instructions::ALL {
            universe.set_instructions(instructions);
            let count = random.random_range(1..14);
            universe.advance(count.into()).unwrap();
            for _ in 0..count {
                cells = naive::step(&cells, &rule, |at, chance| wins(seed, generation, at, chance));
                generation += 1;
            }
            assert!(cells_of(universe.pattern()) == cells, "seed {seed}, {rule}");
        }
    }
}

/// The cells of a 400×400 square that win a roll in one generation.
fn winners(percent: u8, seed: u64, generation: u64) -> Cells {
    let square =
        Store::default().empty().filled(&Rect::new(Point::new(-200, -200), 402u16, 402u16), State::ALIVE);
    let mut universe = Universe::new(square.unwrap(), format!("B/S8({percent})").parse().unwrap()).unwrap();
    universe.set_seed(seed);
    universe.set_generation(generation.into());
    universe.advance(1.into()).unwrap();
    cells_of(universe.pattern())
}

/// Whether a count is within so many standard deviations of what independent trials would give.
fn is_near(count: usize, trials: i64, chance: f64, deviations: f64) -> bool {
    let expected = trials as f64 * chance;
    (count as f64 - expected).abs() < deviations * (expected * (1.0 - chance)).sqrt()
}

/// Whether cells win in `first`, and at an offset in `second`, as often as unrelated ones would.
fn are_independent(first: &Cells, second: &Cells, (dx, dy): (i64, i64), percent: u8) -> bool {
    let pairs = first.keys().filter(|&&(x, y)| second.contains_key(&(x + dx, y + dy))).count();
    // Within one generation each cell is in two pairs, which widens the spread by up to √2.
    is_near(pairs, (400 - dx.abs()) * (400 - dy.abs()), (f64::from(percent) / 100.0).powi(2), 6.0)
}

#[test]
fn chances_are_as_stated_and_neighbors_roll_independently() {
    for percent in [1, 30, 50, 99] {
        let cells = winners(percent, 0, 0);
        assert!(
            is_near(cells.len(), 160_000, f64::from(percent) / 100.0, 4.0),
            "{percent}%: {}",
            cells.len()
        );
        // The last four are the neighbours in a vector, and the same place in the next tile.
        for offset in [(1, 0), (0, 1), (1, 1), (-1, 1), (32, 0), (0, 16), (64, 0), (0, 64)] {
            assert!(are_independent(&cells, &cells, offset, percent), "{percent}%, {offset:?}");
        }
    }
}

#[test]
fn generations_and_seeds_roll_independently() {
    for percent in [30, 50] {
        let first = winners(percent, 0, 0);
        for (seed, generation) in [(0, 1), (0, 2), (0, 1 << 32), (1, 0), (1, 1)] {
            let second = winners(percent, seed, generation);
            for offset in [(0, 0), (1, 0), (0, 1)] {
                let case = format!("{percent}%, seed {seed}, generation {generation}, {offset:?}");
                assert!(are_independent(&first, &second, offset, percent), "{case}");
            }
        }
    }
}

#[test]
fn a_still_life_keeps_rolling_until_it_dies_and_then_time_is_free() {
    let block = pattern_of(&drawn("oo\noo"), &Store::default());
    let mut universe = Universe::new(block, "B/S3(99)".parse().unwrap()).unwrap();
    universe.advance(Generations::pow2(90)).unwrap();
    assert!(universe.pattern().is_empty());
    assert_eq!(*universe.generation(), Generations::pow2(90));
}
