//! Work on the tree gives the cells that work on a list of cells gives.

use hashland::engine::{Blend, Canvas, Error, Pattern, Run, Store, Universe};
use hashland::formats::{self, Document, ErrorKind, Format};
use hashland::life::{Count, Point, Rect, State, Transform};
use rand::RngExt;

use crate::naive::{self, Cells, cells_of, drawn, pattern_of};

fn each_soup(check: impl Fn(&mut naive::Random, &Cells, &Pattern)) {
    // One small store for all, so that collections fall in the middle of edits.
    let store = Store::new(Store::MIN_BUDGET);
    for seed in 0..100 {
        let random = &mut naive::random(seed);
        let cells = naive::deep_soup(random, [3, 40, 110][seed as usize % 3]);
        check(random, &cells, &pattern_of(&cells, &store));
    }
}

/// Checks the cells, and that equal cells make an equal tree.
fn assert_is(pattern: Result<Pattern, Error>, cells: impl IntoIterator<Item = ((i64, i64), State)>) {
    let (pattern, cells) =
        (pattern.unwrap(), cells.into_iter().filter(|(_, state)| state.is_alive()).collect());
    assert!(cells_of(&pattern) == cells);
    assert_eq!(pattern, pattern_of(&cells, pattern.store()));
}

#[test]
fn cells_counts_and_bounds_are_those_of_the_list() {
    each_soup(|_, cells, pattern| {
        assert!(cells_of(pattern) == *cells);
        for &(x, y) in cells.keys().step_by(7) {
            assert_eq!(
                pattern.cell(&Point::new(x + 1, y)),
                cells.get(&(x + 1, y)).copied().unwrap_or_default()
            );
        }
        assert_eq!(pattern.population(), cells.len().into());
        let counts = pattern.counts();
        for state in (0..=u8::MAX).map(State::from) {
            assert_eq!(counts[state], cells.values().filter(|&&s| s == state).count().into());
        }
        assert_eq!(counts.total(), Count::from(cells.len()));
        assert_eq!(pattern.highest_state(), *cells.values().max().unwrap());
        let (xs, ys) = (cells.keys().map(|at| at.0), cells.keys().map(|at| at.1));
        let first = Point::new(xs.clone().min().unwrap(), ys.clone().min().unwrap());
        assert_eq!(
            pattern.bounds(),
            Some(Rect::spanning(&first, &Point::new(xs.max().unwrap(), ys.max().unwrap())))
        );
    });
}

#[test]
fn the_digest_is_the_documented_sum_over_the_cells() {
    const PRIME: u128 = (1 << 64) - 59;
    const WEIGHTS: [u128; 7] = [
        0xa409_3822_299f_31d0,
        0x082e_fa98_ec4e_6c89,
        0x4528_21e6_38d0_1377,
        0xbe54_66cf_34e9_0c6c,
        0xc0ac_29b7_c97c_50dd,
        0x3f84_d5b5_b547_0917,
        0x9216_d5d9_8979_fb1b,
    ];
    let power = |base: u128, exponent: i64| {
        let exponent = i128::from(exponent).rem_euclid(PRIME as i128 - 1);
        (0..64).rev().fold(1, |power, bit| {
            power * power % PRIME * if exponent >> bit & 1 == 1 { base } else { 1 } % PRIME
        })
    };
    each_soup(|_, cells, pattern| {
        let terms = cells.iter().map(|(&(x, y), state)| {
            let place = power(0x243f_6a88_85a3_08d3, x) * power(0x1319_8a2e_0370_7344, y) % PRIME;
            let number = usize::from(state.number());
            let weight =
                WEIGHTS[number.min(7) - 1] * power(WEIGHTS[0], number.saturating_sub(7) as i64) % PRIME;
            place * weight % PRIME
        });
        assert_eq!(pattern.digest().to_string(), format!("{:016x}", terms.sum::<u128>() % PRIME));
    });
}

#[test]
fn moving_and_turning_take_each_cell_where_it_should_go() {
    each_soup(|random, cells, pattern| {
        let mut offset = || random.random_range(-300..300i64) << [0, 5, 40][random.random_range(0..3)];
        let (dx, dy) = (offset(), offset());
        assert_is(
            pattern.translated(&Point::new(dx, dy)),
            cells.iter().map(|(&(x, y), &s)| ((x + dx, y + dy), s)),
        );
        let transform = Transform::ALL[random.random_range(0..8)];
        let turned = cells.iter().map(|(&(x, y), &state)| {
            let to = transform.apply(&Point::new(x, y));
            ((to.x.try_into().unwrap(), to.y.try_into().unwrap()), state)
        });
        assert_is(pattern.transformed(transform), turned);
    });
    assert_eq!(Transform::RotateRight.apply(&Point::new(2, 1)), Point::new(-1, 2));
}

#[test]
fn filling_and_cropping_change_exactly_one_side_of_the_rectangle() {
    each_soup(|random, cells, pattern| {
        let (left, top) = (random.random_range(-80..40i64), random.random_range(-80..40i64));
        let (width, height) = (random.random_range(0..140u8), random.random_range(0..140u8));
        let area = Rect::new(Point::new(left, top), width, height);
        let inside =
            (0..width).flat_map(|x| (0..height).map(move |y| (left + i64::from(x), top + i64::from(y))));
        assert_eq!(pattern.counts_in(&area), pattern.cropped(&area).unwrap().counts());
        assert_is(pattern.cropped(&area), inside.clone().filter_map(|at| Some((at, *cells.get(&at)?))));
        for state in [State::DEAD, State::LIVE[random.random_range(0..7)]] {
            let filled: Cells =
                cells.clone().into_iter().chain(inside.clone().map(|at| (at, state))).collect();
            assert_is(pattern.filled(&area, state), filled);
        }
    });
}

#[test]
fn blends_and_recoloring_work_cell_by_cell() {
    each_soup(|random, below, pattern| {
        let above = naive::deep_soup(random, 90);
        let top = pattern_of(&above, &Store::default());
        let only = |cells: &Cells, other: &Cells, shared: bool| -> Cells {
            cells.iter().filter(|(at, _)| other.contains_key(at) == shared).map(|(&at, &s)| (at, s)).collect()
        };
        assert_is(
            pattern.combined(&top, Blend::Or),
            only(below, &above, false).into_iter().chain(above.clone()),
        );
        assert_is(
            pattern.combined(&top, Blend::Xor),
            only(below, &above, false).into_iter().chain(only(&above, below, false)),
        );
        assert_is(pattern.combined(&top, Blend::Mask), only(below, &above, true));
        assert_is(pattern.combined(&top, Blend::Erase), only(below, &above, false));
        let map = |state: State| State::from(state.number().wrapping_mul(37) % 99 / 3);
        assert_is(pattern.recolored(map), below.iter().map(|(&at, &state)| (at, map(state))));
        assert_eq!(pattern.copied_to(top.store()).unwrap(), *pattern);
        assert_ne!(top, *pattern);
    });
}

#[test]
fn a_canvas_draws_runs_in_any_order_and_the_later_one_holds() {
    each_soup(|random, cells, pattern| {
        let (mut cells, left, top) =
            (cells.clone(), random.random_range(-99..99), random.random_range(-99..99));
        let mut canvas = Canvas::new(pattern.clone(), Point::new(left, top));
        for run in 0..30 {
            let (x, y) = (random.random_range(-99..99), random.random_range(-9..9));
            let length = if run == 15 { 5000 } else { random.random_range(0..70) };
            let state = State::from(random.random_range(0..8u8));
            canvas.run(x, y, length as u64, state).unwrap();
            cells.extend((x..x + length).map(|x| ((left + x, top + y), state)));
        }
        assert_is(canvas.finish(), cells);
    });
}

#[test]
fn runs_are_whole_and_in_reading_order_in_a_very_wide_band() {
    let mut canvas = Canvas::new(Store::default().empty(), Point::new(-5, 3));
    let runs = [(0, 0, 2_000_000), (2_000_001, 0, 3), (7, 2, 1_500_000), (1, 1 << 50, 40)];
    let runs = runs.map(|(x, y, length)| Run { x, y, length, state: State::CYAN });
    runs.iter().for_each(|run| canvas.run(run.x as i64, run.y as i64, run.length, run.state).unwrap());
    assert_eq!(canvas.finish().unwrap().runs().unwrap().collect::<Vec<_>>(), runs);
}

#[test]
fn a_vast_rectangle_is_filled_turned_and_counted_on_the_tree() {
    let (width, height) = (Count::from(3u8).pow(100), Count::from(7u8).pow(50));
    let area = Rect::new(Point::new(-12_345, 77), width.clone(), height.clone());
    let filled = Store::new(4 << 20).empty().filled(&area, State::RED).unwrap();
    let turned = filled.transformed(Transform::Transpose).unwrap();
    assert_eq!(turned.population(), &width * &height);
    assert_eq!(turned.bounds(), Some(Rect::new(Point::new(77, -12_345), height, width)));
    assert_eq!(turned.runs().err(), Some(Error::TooLarge));
    assert_eq!(filled.translated(&Point::new(Count::ONE << 5000, 0)), Err(Error::TooLarge));
}

#[test]
fn the_nodes_of_a_macrocell_file_build_the_same_pattern() {
    each_soup(|_, cells, pattern| {
        for (rule, multistate) in [("/2/256", true), ("Life", false)] {
            let (universe, mut file) = (Universe::new(pattern.clone(), rule.parse().unwrap()), Vec::new());
            formats::write(&mut file, Format::Macrocell, &Document::new(universe.unwrap())).unwrap();
            assert_is(
                Ok(formats::from_str(str::from_utf8(&file).unwrap()).unwrap().pattern().clone()),
                cells.iter().map(|(&at, &s)| (at, if multistate { s } else { State::ALIVE })),
            );
        }
    });
}

#[test]
fn a_small_root_is_placed_as_golly_places_it_and_bad_nodes_are_refused() {
    let under = |root: &str| formats::from_str(&format!("[M2]\n*$\n{root}\n"));
    for root in ["4 2 0 0 0", "5 1 0 0 0", "0 0 0 0 0"] {
        let error = under(root).unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Malformed(_)) && error.line() == Some(3), "{error}");
    }
    let pattern = under("4 1 0 0 0").unwrap().pattern().clone();
    assert_is(Ok(pattern), drawn("o").into_values().map(|state| ((-8, -7), state)));
}

#[test]
fn runs_of_scattered_cells_are_in_reading_order_while_garbage_is_collected() {
    let (random, store) = (&mut naive::random(5), Store::new(48 << 20));
    let mut places: Vec<(i64, i64)> =
        (0..40_000).map(|_| (random.random_range(0..70), 2 * random.random_range(0..3_000_000))).collect();
    places.push((0, 0));
    places.sort_unstable();
    places.dedup();
    let cells = places.iter().map(|&(y, x)| (Point::new(x, y), State::ALIVE));
    let pattern = store.empty().with_cells(cells).unwrap();
    let mut found = Vec::new();
    for run in pattern.runs().unwrap() {
        if found.len() % 5000 == 0 {
            // Dropped patterns of this size make the store collect, which moves its nodes.
            pattern.translated(&Point::new(found.len() + 1, 1)).unwrap();
        }
        found.push((run.y as i64, run.x as i64));
    }
    assert_eq!(found, places);
}

#[test]
fn runs_of_a_row_that_repeats_itself_are_read_without_listing_its_leaves() {
    let line = |y| Rect::new(Point::new(0, y), 1u64 << 23, 1u8);
    let lines = Store::new(Store::MIN_BUDGET).empty().filled(&line(0), State::ALIVE).unwrap();
    let lines = lines.filled(&line(70), State::RED).unwrap();
    let expected =
        [(0, State::ALIVE), (70, State::RED)].map(|(y, state)| Run { x: 0, y, length: 1 << 23, state });
    assert_eq!(lines.runs().unwrap().collect::<Vec<_>>(), expected);
}
