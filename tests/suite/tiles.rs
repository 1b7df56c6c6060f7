//! Dense boards on tiles, large enough to be shared between threads and fetched ahead.

use std::num::NonZeroUsize;

use hashland::engine::{Canvas, Engine, Pattern, Store, Universe};
use hashland::life::{Point, State};
use rand::RngExt;

use crate::naive;

/// A soup of about 600 tiles, with holes that fall asleep, and patches of one, two and all states.
fn patchwork(seed: u64) -> Pattern {
    let random = &mut naive::random(seed);
    let mut canvas = Canvas::new(Store::default().empty(), Point::new(-750, -750));
    for (left, top) in (0..36).map(|patch| (patch % 6 * 250, patch / 6 * 250)) {
        let (first, kinds) = (random.random_range(0..7), [0, 1, 1, 2, 7][random.random_range(0..5)]);
        for _ in 0..if kinds == 0 { 0 } else { 8000 } {
            let (x, y) = (left + random.random_range(0..248), top + random.random_range(0..250));
            canvas.run(x, y, 3, State::LIVE[(first + random.random_range(0..kinds)) % 7]).unwrap();
        }
    }
    canvas.finish().unwrap()
}

fn advanced(start: &Pattern, rule: &str, engine: Engine, threads: usize) -> Pattern {
    let mut universe = Universe::new(start.clone(), rule.parse().unwrap()).unwrap();
    universe.set_engine(engine);
    universe.force_threads(NonZeroUsize::new(threads).unwrap());
    for generations in [1, 22, 17] {
        universe.advance(generations.into()).unwrap();
    }
    universe.pattern().clone()
}

#[test]
fn any_number_of_threads_gives_the_cells_that_hashlife_does() {
    for (seed, rule) in (0..).zip(["Life", "HackOfLife", "B3678/S34678Colors"]) {
        let start = patchwork(seed);
        let expected = advanced(&start, rule, Engine::HashLife, 1);
        for threads in [1, 2, 16] {
            assert_eq!(advanced(&start, rule, Engine::Tiles, threads), expected, "{rule}, {threads} threads");
        }
    }
}

#[test]
fn rolls_and_edges_do_not_depend_on_the_number_of_threads() {
    for (seed, rule) in (0..).zip(["B3(95)/S2(99)3", "B3(90)/S23Colors:T1400,1301", "B03/S23:P1450,1400"]) {
        let start = patchwork(seed);
        let expected = advanced(&start, rule, Engine::Tiles, 1);
        for threads in [2, 5] {
            assert_eq!(advanced(&start, rule, Engine::Tiles, threads), expected, "{rule}, {threads} threads");
        }
    }
}
