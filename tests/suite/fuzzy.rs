//! Fuzzy rules: each roll is the stated function of seed, generation and position, and is fair.

use hashland::engine::{Instructions, Store, Universe};
use hashland::life::{Chance, Generations, Grid, Point, Rect, State};
use rand::RngExt;

use crate::naive::{self, cells_of, drawn, pattern_of};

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
        for instructions in [Instructions::Best, Instructions::Portable, Instructions::Best] {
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

#[test]
fn chances_are_as_stated_and_neighbors_roll_independently() {
    for percent in [1, 30, 50, 99] {
        let rule = format!("B/S8({percent})").parse().unwrap();
        let square =
            Store::default().empty().filled(&Rect::new(Point::new(-200, -200), 402u16, 402u16), State::ALIVE);
        let mut universe = Universe::new(square.unwrap(), rule).unwrap();
        universe.advance(1.into()).unwrap();
        let cells = cells_of(universe.pattern());
        let near = |count: usize, trials: f64, chance: f64| {
            (count as f64 - trials * chance).abs() < 8.0 * (trials * chance * (1.0 - chance)).sqrt()
        };
        let chance = f64::from(percent) / 100.0;
        assert!(near(cells.len(), 160_000.0, chance), "{percent}%: {}", cells.len());
        for (dx, dy) in [(1, 0), (0, 1), (32, 0), (0, 16), (64, 0), (0, 64)] {
            let pairs = cells.keys().filter(|&&(x, y)| cells.contains_key(&(x + dx, y + dy))).count();
            assert!(
                near(pairs, ((400 - dx) * (400 - dy)) as f64, chance * chance),
                "{percent}%, ({dx}, {dy}): {pairs}"
            );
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
