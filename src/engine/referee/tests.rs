//! Whatever the clock says, an advance ends, and with the same cells.

use std::num::NonZeroUsize;

use super::*;
use crate::engine::{Store, Universe};
use crate::life::{Point, Rule, State};

/// The acorn grows for thousands of generations, and then its gliders deepen the tree for ever.
fn acorn() -> Universe {
    let cells = [(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)];
    let pattern = Store::default().empty().with_cells(cells.map(|(x, y)| (Point::new(x, y), State::ALIVE)));
    Universe::new(pattern.unwrap(), Rule::LIFE).unwrap()
}

fn referee(pace: f64) -> Referee {
    let settings = Settings { instructions: Instructions::default(), threads: NonZeroUsize::MIN };
    Referee { pace, ..Referee::new(Engine::Auto, settings) }
}

#[test]
fn a_vast_leap_ends_on_a_machine_of_any_speed() {
    let (end, mut expected) = (Generations::pow2(300), acorn());
    expected.set_engine(Engine::HashLife);
    expected.advance(end.clone()).unwrap();
    for pace in [1e-6, 30.0, 1e3, 1e6] {
        let mut board = acorn().snapshot();
        referee(pace).advance(&mut board, &end, &Control::default()).unwrap();
        assert_eq!(board.pattern.digest(), expected.pattern().digest(), "pace {pace}");
    }
}

#[test]
fn hashlife_keeps_the_board_while_it_costs_nothing_and_loses_it_when_it_is_slow() {
    for (pace, hands_over) in [(1e-9, false), (1e9, true)] {
        let (mut referee, mut board) = (referee(pace), acorn().snapshot());
        referee.advance(&mut board, &5206.into(), &Control::default()).unwrap();
        assert_eq!(board.pattern.population(), 633u32.into());
        assert_eq!(referee.next_try > LEAST_CREDIT, hands_over, "pace {pace}");
    }
}
