use std::sync::Barrier;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::{StatisticsTask, library};
use engine::Store;
use engine::life::{Count, Point, Rule, State};

fn universe(name: &str) -> Universe {
    library::find(name).unwrap().universe(&Store::default()).unwrap()
}

/// A line of cells under a rule that explodes, so that no large step ever ends.
fn explosion(store: Store) -> Universe {
    let cells =
        [(0, 0), (1, 0), (3, 1), (4, 2), (2, 5), (3, 5)].map(|(x, y)| (Point::new(x, y), State::ALIVE));
    Universe::new(store.empty().with_cells(cells).unwrap(), "B2/S".parse::<Rule>().unwrap()).unwrap()
}

fn wait_for(runner: &Runner, mut condition: impl FnMut(&Status) -> bool) -> Status {
    let started = Instant::now();
    loop {
        let status = runner.status();
        if condition(&status) {
            return status;
        }
        assert!(started.elapsed() < Duration::from_secs(120), "the runner is stuck");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn settled(runner: &Runner) -> Status {
    wait_for(runner, |status| !status.is_busy())
}

#[test]
fn advances_in_quick_succession_add_up() {
    let runner = Runner::new(universe("r-pentomino"));
    for by in [1000, 100, 1, 1, 1] {
        runner.advance(by.into());
        runner.set_speed(Speed::leaping(3));
    }
    let snapshot = settled(&runner).snapshot;
    assert_eq!((snapshot.generation(), snapshot.pattern().population()), (&1103.into(), 116u8.into()));
}

/// Gives the commands while the worker is held up, so that it finds them all waiting.
fn all_at_once(runner: &Runner, commands: impl FnOnce()) {
    let gate = Arc::new(Barrier::new(2));
    let inside = Arc::clone(&gate);
    runner.edit("wait", move |_| {
        inside.wait();
        Ok(())
    });
    commands();
    gate.wait();
}

#[test]
fn moves_that_come_at_once_end_where_they_would_one_by_one() {
    let make = |runner: &Runner, &(kind, number): &(u8, u64)| match kind {
        0 => runner.advance(number.into()),
        1 => runner.rewind(number.into()),
        2 => runner.scrub_to(number.into()),
        3 => runner.go_to(Target::Ahead(number.into())),
        4 => runner.go_to(Target::Back(number.into())),
        _ => runner.go_to(Target::At(number.into())),
    };
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..40 {
        let moves = [(); 4].map(|()| (dice.random_range(0..6), dice.random_range(0..600)));
        let [hurried, patient] = [(); 2].map(|()| Runner::new(universe("glider")));
        all_at_once(&hurried, || moves.iter().for_each(|next| make(&hurried, next)));
        for next in &moves {
            make(&patient, next);
            settled(&patient);
        }
        let [hurried, patient] = [hurried, patient].map(|runner| settled(&runner).snapshot);
        assert_eq!(hurried.generation(), patient.generation(), "{moves:?}");
    }
}

#[test]
fn a_run_sets_off_from_where_a_jump_ends_and_is_undone_apart_from_it() {
    for set_off in [Runner::run, Runner::run_in_reverse] {
        let (runner, far) = (Runner::new(universe("glider")), Generations::pow2(40));
        all_at_once(&runner, || {
            runner.go_to(Target::At(far.clone()));
            set_off(&runner);
        });
        let ran = wait_for(&runner, |status| {
            !status.running || matches!(status.undo_label, Some("run" | "rewind"))
        });
        assert!(ran.running, "a run in reverse should have a past to go through");
        runner.undo();
        assert_eq!(settled(&runner).snapshot.generation(), &far);
    }
}

#[test]
fn catching_up_waits_for_a_quick_move_to_end() {
    let runner = Runner::new(universe("r-pentomino"));
    runner.go_to(Target::At(1103.into()));
    runner.catch_up(Duration::from_secs(120));
    assert_eq!(runner.status().snapshot.generation(), &1103.into());
}

#[test]
fn a_run_goes_on_until_paused_and_reset_returns_to_what_was_loaded() {
    let runner = Runner::new(universe("glider"));
    let acorn = universe("acorn");
    runner.load(acorn.clone());
    runner.set_speed(Speed::leaping(4));
    runner.run();
    wait_for(&runner, |status| status.snapshot.generation() >= &48.into());
    runner.pause();
    let paused = settled(&runner).snapshot;
    let mut expected = acorn.clone();
    expected.advance(paused.generation().clone()).unwrap();
    assert_eq!(paused.pattern(), expected.pattern());
    runner.reset();
    let reset = settled(&runner).snapshot;
    assert_eq!((reset.generation(), reset.pattern()), (&Generations::ZERO, acorn.pattern()));
}

#[test]
fn a_pause_ends_a_step_that_would_never_finish() {
    let runner = Runner::new(explosion(Store::default()));
    runner.advance(Generations::pow2(40));
    wait_for(&runner, |status| status.step.is_some());
    runner.pause();
    let status = settled(&runner);
    assert!(status.error.is_none() && status.snapshot.generation() < &Generations::pow2(40));
}

#[test]
fn a_run_in_reverse_gives_up_a_jump_that_has_proved_slow() {
    let runner = Runner::new(explosion(Store::default()));
    runner.set_speed(Speed::leaping(40));
    runner.go_to(Target::At(Generations::pow2(40)));
    let slow = wait_for(&runner, |status| status.slow_step().is_some());
    assert_eq!(slow.heading(), &Generations::pow2(40));
    runner.run_in_reverse();
    let status = settled(&runner);
    assert_eq!((status.snapshot.generation(), status.error), (&Generations::ZERO, None));
}

#[test]
fn running_out_of_memory_stops_the_run_and_says_so_until_the_next_command() {
    let runner = Runner::new(explosion(Store::new(Store::MIN_BUDGET)));
    runner.set_speed(Speed::leaping(20));
    runner.run();
    assert!(matches!(settled(&runner).error, Some(Error::OutOfMemory { .. })));
    runner.reset();
    assert!(settled(&runner).error.is_none());
}

#[test]
fn statistics_catch_up_with_the_runner() {
    let (runner, mut statistics) = (Runner::new(universe("r-pentomino")), StatisticsTask::default());
    runner.advance(1103.into());
    wait_for(&runner, |status| {
        statistics.update(status);
        !status.is_busy() && statistics.is_current(status)
    });
    let statistics = statistics.latest().unwrap();
    assert_eq!((&statistics.generation, &statistics.population), (&1103.into(), &Count::from(116u8)));
    assert_eq!(statistics.bounds.as_ref().unwrap().width, Count::from(501u32));
}

fn set_cell(x: i64) -> impl FnOnce(&mut Universe) -> Result<(), Error> + Clone {
    move |universe| universe.set_pattern(universe.pattern().with_cells([(Point::new(x, 0), State::ALIVE)])?)
}

#[test]
fn an_edit_does_not_wait_for_a_step_that_would_never_finish() {
    let runner = Runner::new(explosion(Store::default()));
    runner.set_speed(Speed::leaping(40));
    runner.run();
    wait_for(&runner, |status| status.step.is_some());
    runner.edit("draw", set_cell(1 << 50));
    let status = wait_for(&runner, |status| status.edition == 1);
    assert!(status.running && status.snapshot.pattern().cell(&Point::new(1i64 << 50, 0)).is_alive());
}

#[test]
fn undo_takes_back_a_whole_run_and_then_a_whole_stroke() {
    let runner = Runner::new(universe("acorn"));
    let start = runner.status().snapshot;
    runner.edit("draw", set_cell(20));
    runner.amend("draw", set_cell(21));
    let drawn = settled(&runner).snapshot;
    runner.run();
    wait_for(&runner, |status| status.snapshot.generation() >= &5.into());
    runner.undo();
    let status = settled(&runner);
    assert_eq!((status.snapshot, status.undo_label, status.redo_label), (drawn, Some("draw"), Some("run")));
    runner.undo();
    assert_eq!(settled(&runner).snapshot, start);
}

#[test]
fn a_run_in_reverse_stops_at_the_start() {
    let runner = Runner::new(universe("acorn"));
    let start = runner.status().snapshot;
    runner.go_to(Target::At(100.into()));
    settled(&runner);
    runner.rewind(1.into());
    runner.rewind(2.into());
    assert_eq!(settled(&runner).snapshot.generation(), &97.into());
    runner.set_speed(Speed::leaping(4));
    runner.run_in_reverse();
    let status = settled(&runner);
    assert_eq!((status.snapshot, status.span.end), (start, 100.into()));
}

#[test]
fn an_accelerating_run_doubles_its_speed_until_a_reset() {
    let runner = Runner::new(universe("glider"));
    runner.accelerate();
    runner.run();
    wait_for(&runner, |status| status.speed >= Speed::leaping(3));
    runner.reset();
    assert_eq!(settled(&runner).speed, Speed::default());
}
