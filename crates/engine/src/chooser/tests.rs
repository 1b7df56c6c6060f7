//! Whatever the clock says, an advance ends, and with the same cells.

use std::num::NonZeroUsize;

use super::*;
use crate::{Store, Universe, samples};

fn acorn() -> Universe {
    samples::universe(samples::ACORN, "Life", &Store::default())
}

fn chooser(pace: f64) -> EngineChooser {
    let settings = Settings { instructions: Instructions::default(), threads: NonZeroUsize::MIN };
    EngineChooser { pace, ..EngineChooser::new(Engine::Auto, settings) }
}

#[test]
fn a_vast_leap_ends_on_a_machine_of_any_speed() {
    let (end, mut expected) = (Generations::pow2(300), acorn());
    expected.set_engine(Engine::HashLife);
    expected.advance(end.clone()).unwrap();
    for pace in [1e-6, 30.0, 1e3, 1e6] {
        let mut board = acorn().snapshot();
        platform::task::block_on(chooser(pace).advance(&mut board, &end, &Control::default())).unwrap();
        assert_eq!(board.pattern.digest(), expected.pattern().digest(), "pace {pace}");
    }
}

#[test]
fn hashlife_keeps_the_board_while_it_costs_nothing_and_loses_it_when_it_is_slow() {
    for (pace, hands_over) in [(1e-9, false), (1e9, true)] {
        let (mut chooser, mut board) = (chooser(pace), acorn().snapshot());
        platform::task::block_on(chooser.advance(&mut board, &5206.into(), &Control::default())).unwrap();
        assert_eq!(board.pattern.population(), 633u32.into());
        assert_eq!(chooser.next_try > LEAST_CREDIT, hands_over, "pace {pace}");
    }
}
