//! The budget, cancellation, and sharing a store between threads.

use std::thread;

use hashland::engine::{Control, Engine, Error, Pattern, Store, Universe, Viewport};
use hashland::life::{Generations, Point, Rule};

use crate::naive::{self, drawn, pattern_of};

/// Grows chaotically without end.
fn explosion(store: &Store, engine: Engine) -> Universe {
    let seed = pattern_of(&drawn("RR.\nGG.\n..B\n.o."), store);
    let mut universe = Universe::new(seed, "B2/SColors".parse().unwrap()).unwrap();
    universe.set_engine(engine);
    universe
}

/// The explosion at the generation that another has reached, computed in peace.
fn undisturbed(other: &Universe) -> Pattern {
    let mut universe = explosion(&Store::default(), Engine::Tiles);
    universe.advance(other.generation().clone()).unwrap();
    universe.pattern().clone()
}

#[test]
fn a_pattern_that_cannot_fit_is_refused_and_the_board_is_whole() {
    for engine in [Engine::HashLife, Engine::Tiles, Engine::Auto] {
        let store = Store::new(1 << 20);
        let mut universe = explosion(&store, engine);
        let start = universe.snapshot();
        assert_eq!(universe.advance(Generations::pow2(40)), Err(Error::OutOfMemory { budget: 1 << 20 }));
        assert!(store.memory_used() <= 1 << 20);
        assert_eq!(*universe.pattern(), undisturbed(&universe));

        universe.restore(&start);
        universe.advance(50.into()).unwrap();
        assert_eq!(*universe.pattern(), undisturbed(&universe));
    }
}

#[test]
fn a_cancelled_advance_leaves_a_whole_generation_and_can_go_on() {
    for engine in [Engine::HashLife, Engine::Tiles] {
        let (mut universe, control) = (explosion(&Store::default(), engine), Control::default());
        thread::scope(|scope| {
            scope.spawn(|| {
                while control.progress() < 0.001 {
                    thread::yield_now();
                }
                control.cancel();
            });
            assert_eq!(universe.advance_with(200_000.into(), &control), Err(Error::Cancelled));
        });
        assert_eq!(*universe.pattern(), undisturbed(&universe));
        universe.advance(3.into()).unwrap();
        assert_eq!(*universe.pattern(), undisturbed(&universe));
    }
}

#[test]
fn snapshots_read_and_edit_correctly_while_another_thread_steps_and_collects() {
    let store = Store::new(3 << 20);
    let cells = naive::soup(&mut naive::random(4), 200);
    let (kept, reference) = (pattern_of(&cells, &store), pattern_of(&cells, &Store::default()));
    let viewport = Viewport { corner: Point::new(-100, -100), scale: 1, width: 160, height: 160 };
    let run = |pattern: &Pattern| {
        let mut universe = Universe::new(pattern.clone(), Rule::LIFE.with_colors(true)).unwrap();
        universe.set_engine(Engine::HashLife);
        universe.advance(3000.into()).unwrap();
        universe.pattern().digest()
    };
    thread::scope(|scope| {
        let stepper = scope.spawn(|| run(&kept));
        for round in (0..).take_while(|_| !stepper.is_finished()) {
            assert!(kept.raster(&viewport) == reference.raster(&viewport));
            assert_eq!((kept.digest(), kept.counts()), (reference.digest(), reference.counts()));
            if round % 16 == 0 {
                let by = Point::new(round, 3);
                assert_eq!(kept.translated(&by).unwrap(), reference.translated(&by).unwrap());
            }
        }
        assert_eq!(stepper.join().unwrap(), run(&reference));
    });
}
