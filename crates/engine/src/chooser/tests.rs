//! Whatever the clock says, an advance ends, and with the same cells.

use std::num::NonZeroUsize;

use super::*;
use crate::{Instructions, Store, Universe, samples};

fn acorn() -> Universe {
    samples::universe(samples::ACORN, "Life", &Store::default())
}

fn chooser(time_scale: f64) -> EngineChooser {
    let settings = Settings { instructions: Instructions::default(), threads: NonZeroUsize::MIN };
    EngineChooser { time_scale, ..EngineChooser::new(Engine::Auto, settings) }
}

#[test]
fn a_vast_leap_ends_on_a_machine_of_any_speed() {
    let (end, mut expected) = (Generations::pow2(300), acorn());
    expected.set_engine(Engine::HashLife);
    expected.advance(end.clone()).unwrap();
    for time_scale in [1e-6, 30.0, 1e3, 1e6] {
        let mut board = acorn().snapshot();
        platform::task::block_on(chooser(time_scale).advance(&mut board, &end, &Control::default())).unwrap();
        assert_eq!(board.pattern.digest(), expected.pattern().digest(), "time_scale {time_scale}");
    }
}

#[test]
fn hashlife_keeps_the_board_while_it_costs_nothing_and_loses_it_when_it_is_slow() {
    for (time_scale, hands_over) in [(1e-9, false), (1e9, true)] {
        let (mut chooser, mut board) = (chooser(time_scale), acorn().snapshot());
        platform::task::block_on(chooser.advance(&mut board, &5206.into(), &Control::default())).unwrap();
        assert_eq!(board.pattern.population(), 633u32.into());
        assert_eq!(chooser.next_try > LEAST_CREDIT, hands_over, "time_scale {time_scale}");
    }
}
