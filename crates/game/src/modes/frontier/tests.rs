//! Levels raised on boards that are hard to come by in play.

use super::*;
use crate::shapes::{Aim, EATER, GLIDER, GUN};
use crate::{Game, Mode};
use engine::{Pattern, Store};

fn with(board: &Pattern, squares: &[Square], state: State) -> Pattern {
    board.with_cells(squares.iter().map(|square| (square.point(), state))).unwrap()
}

fn home() -> Pattern {
    Store::default().empty().filled(&HOME.rect(), State::RED).unwrap()
}

fn after(board: &Pattern, generations: u64) -> Pattern {
    let mut universe = Universe::new(board.clone(), Mode::Frontier.default_settings().rule).unwrap();
    universe.advance(generations.into()).unwrap();
    universe.pattern().clone()
}

/// The level that is raised on a board after a first level.
fn raised(board: &Pattern, number: u32) -> Layout {
    let game = Game::new(Setup::new(Mode::Frontier, 1), board.store()).unwrap();
    let universe = Universe::new(board.clone(), game.settings().rule.clone()).unwrap();
    layout(game.setup(), number, &universe, Some(&game.state)).unwrap()
}

#[test]
fn an_eater_outlives_the_stream_at_whatever_moment_the_level_is_won() {
    let aim = Aim::at_block(HOME, (1, -1));
    let guarded = with(&home(), &aim.place(EATER, 16), State::RED);
    let besieged = with(&guarded, &aim.place(GUN, 100), State::GREEN);
    for moment in 600..630 {
        let cleared = cleanup::cleared(&after(&besieged, moment), &Level::new(3, HOME)).unwrap();
        assert_eq!(after(&cleared, 30), guarded, "generation {moment}");
    }
}

#[test]
fn a_level_begins_with_home_whole_and_not_about_to_fall() {
    let maimed = with(&Store::default().empty(), &[HOME.corner], State::RED);
    let doomed = with(&home(), &Aim::at_block(HOME, (1, 1)).place(GLIDER, 12), State::RED);
    assert!(after(&doomed, 100).is_empty());
    for board in [maimed, doomed] {
        assert_eq!(cleanup::with_home(board).unwrap(), home());
    }
}

#[test]
fn a_fortress_is_raised_clear_of_the_players_streams_and_costs_no_cell() {
    let mut board = home();
    for heading in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        let aim = Aim { target: Square::new(1048 * heading.0, 1000 * heading.1), heading };
        board = with(&board, &aim.place(GUN, 960), State::RED);
    }
    // The streams fall short of some fortresses, and run past all of them.
    for (generations, number) in [(8000, 4), (8000, 8), (u64::MAX, 8), (u64::MAX, u32::MAX)] {
        let board = after(&board, generations);
        let layout = raised(&board, number);
        assert_eq!(layout.board.counts()[State::RED], board.counts()[State::RED]);
        let garden = layout.level.strongholds[0].garden;
        let later = after(&layout.board, 5 * garden.corner.x.unsigned_abs());
        assert_eq!(later.cropped(&garden.rect()), layout.board.cropped(&garden.rect()), "level {number}");
    }
}

#[test]
fn ground_is_cleared_when_every_site_is_taken() {
    let farms = HOME.grown(240).squares().filter(|at| at.x.rem_euclid(6) < 2 && at.y.rem_euclid(6) < 2);
    let layout = raised(&with(&home(), &farms.collect::<Vec<_>>(), State::RED), 2);
    let counts = layout.board.counts_in(&layout.level.field[0].rect());
    assert!(counts[State::RED].is_zero() && !counts[State::GREEN].is_zero());
}
