//! Every way of advancing gives the cells that the naive stepper gives.

use std::num::NonZeroUsize;

use hashland::engine::{Engine, Error, Instructions, Store, Universe};
use hashland::life::{Count, Generations, Grid, Point, Rect, Rule, State};
use rand::RngExt;

use crate::naive::{self, Cells, cells_of, drawn, pattern_of};

const GLIDER: &str = ".o.\n..o\nooo";
const R_PENTOMINO: &str = ".oo\noo.\n.o.";

fn universe(cells: &Cells, rule: &str) -> Universe {
    Universe::new(pattern_of(cells, &Store::default()), rule.parse().unwrap()).unwrap()
}

/// Steps, edits, rule changes and rewinds at random, on each engine and instruction set at once.
fn agrees_with_the_naive_stepper(seed: u64, grid: impl Fn(&mut naive::Random) -> Grid) {
    let random = &mut naive::random(seed);
    let new_rule = |random: &mut naive::Random| {
        let grid = grid(random);
        naive::rule(random, grid, &[0, 0, 100])
    };
    let mut rule = new_rule(random);
    let mut cells = naive::conform(&naive::soup(random, 60), &rule);
    let mut universes = Vec::new();
    for engine in [Engine::HashLife, Engine::Tiles, Engine::Auto] {
        for instructions in Instructions::ALL {
            let store =
                Store::new(if random.random_bool(0.5) { Store::MIN_BUDGET } else { Store::default_budget() });
            let mut universe = Universe::new(pattern_of(&cells, &store), rule.clone()).unwrap();
            universe.set_engine(engine);
            universe.set_instructions(instructions);
            universes.push((universe.snapshot(), universe));
        }
    }
    let start = (cells.clone(), rule.clone());
    for round in 0..6 {
        match random.random_range(0..6) {
            0 => {
                rule = new_rule(random);
                universes.iter_mut().for_each(|(_, universe)| universe.set_rule(rule.clone()).unwrap());
            }
            1 | 2 => {
                let mut edits = naive::soup(random, 9);
                edits.extend(cells.keys().step_by(50).map(|&at| (at, State::DEAD)));
                for (_, universe) in &mut universes {
                    let edits = edits.iter().map(|(&(x, y), &state)| (Point::new(x, y), state));
                    universe.set_pattern(universe.pattern().with_cells(edits).unwrap()).unwrap();
                }
                cells.extend(edits);
                cells.retain(|_, state| state.is_alive());
            }
            3 => {
                (cells, rule) = start.clone();
                universes.iter_mut().for_each(|(start, universe)| universe.restore(start));
            }
            _ => {}
        }
        let most = if cells.len() > 1500 { 4 } else { [3, 20, 70][random.random_range(0..3)] };
        let generations = random.random_range(1..=most);
        cells = naive::advance(&naive::conform(&cells, &rule), &rule, generations);
        for (way, (_, universe)) in universes.iter_mut().enumerate() {
            universe.advance(generations.into()).unwrap();
            assert!(cells_of(universe.pattern()) == cells, "seed {seed}, round {round}, way {way}, {rule}");
        }
    }
}

#[test]
fn every_engine_agrees_with_the_naive_stepper_on_the_plane() {
    (0..60).for_each(|seed| agrees_with_the_naive_stepper(seed, |_| Grid::Plane));
}

#[test]
fn every_engine_agrees_with_the_naive_stepper_on_bounded_grids() {
    (100..200).for_each(|seed| agrees_with_the_naive_stepper(seed, naive::bounded_grid));
}

#[test]
fn long_runs_agree_whatever_the_engine_budget_threads_and_step_sizes() {
    for (seed, rule) in (0..).zip(["Life", "HackOfLife", "HighLifeColors", "B38/S23"]) {
        let random = &mut naive::random(seed);
        let mut cells = naive::soup(random, 100);
        // Enough tiles awake for them to be shared between threads.
        cells.extend(
            (0..600)
                .flat_map(|i| drawn(GLIDER).into_iter().map(move |((x, y), s)| ((x + 128 * i, y + 900), s))),
        );
        let mut digests = Vec::new();
        for (engine, budget, threads, longest) in [
            (Engine::HashLife, 1 << 30, 1, 2500),
            (Engine::HashLife, 1 << 20, 1, 2500),
            (Engine::HashLife, 2 << 20, 1, 300),
            (Engine::HashLife, 1 << 30, 16, 2500),
            (Engine::HashLife, 2 << 20, 5, 2500),
            (Engine::Tiles, 1 << 30, 1, 2500),
            (Engine::Tiles, 1 << 30, 3, 300),
            (Engine::Auto, 1 << 30, 2, 2500),
        ] {
            let mut universe =
                Universe::new(pattern_of(&cells, &Store::new(budget)), rule.parse().unwrap()).unwrap();
            universe.set_engine(engine);
            universe.force_threads(NonZeroUsize::new(threads).unwrap());
            let mut left = 2500;
            while left > 0 {
                let step = random.random_range(longest / 2..=longest).min(left);
                universe.advance(step.into()).unwrap();
                left -= step;
            }
            assert!(universe.pattern().store().memory_used() <= budget);
            digests.push(universe.pattern().digest());
        }
        assert_eq!(digests, [digests[0]; 8], "{rule}");
    }
}

#[test]
fn threads_that_race_to_make_a_node_agree_on_one() {
    // Within a store, equal patterns compare equal only if no square exists twice.
    let (store, cells) = (Store::default(), naive::soup(&mut naive::random(7), 400));
    let advanced = |engine: Engine| {
        let mut universe = Universe::new(pattern_of(&cells, &store), Rule::LIFE.with_colors(true)).unwrap();
        universe.set_engine(engine);
        universe.force_threads(NonZeroUsize::new(8).unwrap());
        universe.advance(2048.into()).unwrap();
        universe.pattern().clone()
    };
    assert_eq!(advanced(Engine::HashLife), advanced(Engine::Tiles));
}

#[test]
fn a_cell_takes_the_strict_majority_color_or_else_keeps_its_own() {
    for (rule, before, center) in [
        ("B3/S23Colors", "RRB\n...", "R"),
        ("B3/S23Colors", "Roo\n...", "R"),
        ("B3/S23Colors", "RBG\n...", "o"),
        ("B3/S23Colors", "R.o\n.B.", "R"),
        ("B3/S23Colors", "R.G\n.B.", "B"),
        ("B3/S23Colors", "o.o\n.B.", "B"),
        ("B36/S23Colors", "RRR\n...\nBBG", "R"),
        ("B3/S4Colors", "RRG\nYB.", "R"),
    ] {
        for engine in [Engine::HashLife, Engine::Tiles] {
            let mut universe = universe(&drawn(before), rule);
            universe.set_engine(engine);
            universe.advance(1.into()).unwrap();
            assert_eq!(universe.pattern().cell(&Point::new(1, 1)), drawn(center)[&(0, 0)], "{before}");
        }
    }
}

#[test]
fn the_r_pentomino_settles_at_116_cells() {
    let mut universe = universe(&drawn(R_PENTOMINO), "Life");
    universe.advance(1103.into()).unwrap();
    assert_eq!(universe.population(), 116u8.into());
    universe.advance(Generations::pow2(200)).unwrap();
    assert_eq!(universe.population(), 116u8.into());
}

#[test]
fn a_colored_glider_leaps_to_the_limit_and_can_be_read_and_edited_there() {
    let mut universe = universe(&drawn(&GLIDER.replace('o', "G")), "HackOfLife");
    let start = universe.pattern().clone();
    universe.advance(Generations::pow2(Generations::MAX_EXPONENT)).unwrap();
    let far = Count::ONE << (Generations::MAX_EXPONENT as usize - 2);
    let far = Point::new(far.clone(), far);
    let pattern = universe.pattern();
    assert_eq!(*pattern, start.translated(&far).unwrap());
    assert_eq!(pattern.bounds(), Some(Rect::new(far.clone(), 3u8, 3u8)));
    assert_eq!(pattern.counts()[State::GREEN], 5u8.into());
    assert_ne!(pattern.digest(), start.digest());
    assert_eq!(pattern.with_cells([(far.clone(), State::RED)]).unwrap().cell(&far), State::RED);

    let expected = start.translated(&(&far + &Point::new(100, 100))).unwrap();
    universe.set_engine(Engine::Tiles);
    universe.advance(400.into()).unwrap();
    assert_eq!(*universe.pattern(), expected);
    assert_eq!(universe.advance(Generations::pow2(Generations::MAX_EXPONENT + 1)), Err(Error::TooLarge));
}

#[test]
fn a_population_is_exact_past_128_bits() {
    // Each isolated one bit of the generation makes eight copies of everything.
    let mut universe = universe(&drawn("o"), "B1357/S1357");
    let generation = (0..50).fold(Count::ZERO, |sum, bit| sum + (Count::ONE << (3 * bit)));
    universe.advance(generation.into()).unwrap();
    assert_eq!(universe.population(), Count::ONE << 150);
}

#[test]
fn a_glider_on_a_torus_leaps_by_its_period() {
    let mut universe = universe(&drawn(GLIDER), "Life:T100,100");
    let expected = naive::advance(&drawn(GLIDER), universe.rule(), 7);
    let generations: Generations = (Count::from(400u16).pow(20) + 7u8).into();
    universe.advance(generations.clone()).unwrap();
    assert_eq!((universe.generation(), cells_of(universe.pattern())), (&generations, expected));
}

#[test]
fn the_largest_grid_costs_only_what_lives_on_it() {
    let corner = Point::new(999_999_990, 999_999_990);
    let glider = pattern_of(&drawn(GLIDER), &Store::new(Store::MIN_BUDGET));
    let rule = "Life:T2000000000".parse().unwrap();
    let mut universe = Universe::new(glider.translated(&corner).unwrap(), rule).unwrap();
    universe.advance(80.into()).unwrap();
    assert_eq!(*universe.pattern(), glider.translated(&-&corner).unwrap());
}

#[test]
fn fuzzy_b0_is_refused_on_the_plane_and_leaves_the_rule() {
    let mut universe = universe(&drawn(GLIDER), "Life");
    let error = universe.set_rule("B0(5)3/S23".parse().unwrap()).unwrap_err();
    assert!(error.to_string().contains("bounded"));
    assert_eq!(*universe.rule(), Rule::LIFE);
}

#[test]
fn a_large_grid_gives_the_cells_that_tiles_do_as_patterns_near_and_leave_its_edges() {
    let rules = ["Life", "B2/S", "LifeHistory", "HackOfLife", "/2/3", "B017/S01", "B0123478/S34678"];
    let grids = [":T600,700", ":P700,600", ":T600,0", ":P0,600"];
    for seed in 0..28 {
        let random = &mut naive::random(seed);
        let rule = format!("{}{}", rules[seed as usize % 7], grids[seed as usize % 4]);
        let mut leaping = universe(&naive::soup(random, 12), &rule);
        let offset = Point::new(random.random_range(-200..200), random.random_range(-200..200));
        leaping.set_pattern(leaping.pattern().translated(&offset).unwrap()).unwrap();
        let mut stepping = leaping.clone();
        stepping.set_engine(Engine::Tiles);
        leaping.set_engine([Engine::Auto, Engine::HashLife][seed as usize / 4 % 2]);
        for _ in 0..3 {
            let generations = random.random_range(1..900u64);
            leaping.advance(generations.into()).unwrap();
            stepping.advance(generations.into()).unwrap();
            assert_eq!(leaping.snapshot(), stepping.snapshot(), "seed {seed}, {rule}");
        }
    }
}

#[test]
fn a_gun_on_a_vast_grid_leaps_as_on_the_plane() {
    let gun =
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    for grid in [":P2000000000", ":T2000000000", ":P0,2000000000"] {
        let mut on_the_plane = hashland::formats::from_str(gun).unwrap();
        let mut on_the_grid = on_the_plane.clone();
        on_the_grid.set_rule(format!("Life{grid}").parse().unwrap()).unwrap();
        assert_eq!(on_the_grid.engine_in_use(), Engine::HashLife);
        for universe in [&mut on_the_plane, &mut on_the_grid] {
            universe.advance(3_000_000_000.into()).unwrap();
        }
        assert_eq!(on_the_grid.pattern(), on_the_plane.pattern(), "{grid}");
    }
}

#[test]
fn whole_periods_are_skipped_on_a_large_grid_too() {
    let many = Count::from(4000u16).pow(20);
    for cells in [drawn(GLIDER), drawn("ooo"), Cells::default()] {
        let mut universe = universe(&cells, "Life:T1000,1000");
        let expected = naive::advance(&cells, universe.rule(), 7);
        universe.advance((&many + 7u8).into()).unwrap();
        assert_eq!(cells_of(universe.pattern()), expected);
    }
}
