//! Builds and walks, carried out in real games.

use std::collections::BTreeSet;

use super::*;
use crate::random::{GameRng, Purpose};
use crate::{Event, Game, Map, Mode, OtherCells, SealedTurn, Seat, Settings, Setup};
use engine::Store;
use engine::life::{Point, State};

const RED: Seat = Seat::FIRST;
const GLIDER: &str = ".R.\n..R\nRRR";
const GUN: &str = "\
........................R
......................R.R
............RR......RR............RR
...........R...R....RR............RR
RR........R.....R...RR
RR........R...R.RR....R.R
..........R.....R.......R
...........R...R
............RR";

fn drawn(picture: &str) -> Pattern {
    let rows = (0..).zip(picture.lines());
    let cells = rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| (Point::new(x, y), c)));
    let cells = cells.filter_map(|(at, c)| Some((at, State::LIVE["oRY".find(c)?])));
    Store::default().empty().with_cells(cells).unwrap()
}

fn game(rule: &str, board: Pattern, start: (i64, i64), change: impl FnOnce(&mut Settings)) -> Game {
    let (mut setup, store) = (Setup::new(Mode::Hotseat, 1), board.store().clone());
    setup.settings.rule = rule.parse().unwrap();
    change(&mut setup.settings);
    (setup.map, setup.starts) = (Some(Map::new(board)), vec![Square::new(start.0, start.1)]);
    Game::new(setup, &store).unwrap()
}

/// Plays a plan to its end, and gives its last step.
fn follow(game: &mut Game, mut next: impl FnMut(&Game) -> Step) -> Step {
    loop {
        let step = next(game);
        let Step::Act(action) = step else { return step };
        let events = game.play(&SealedTurn::of(&[action])).unwrap();
        assert!(!events.iter().any(|event| matches!(event, Event::Blocked(..) | Event::Eliminated(..))));
        assert!(game.turns() < 5000, "the plan does not end");
    }
}

fn build(game: &mut Game, picture: &str, (x, y): (i64, i64)) -> Step {
    let blueprint = Blueprint::from_pattern(&drawn(picture)).unwrap();
    let mut builder = Builder::new(game, RED, &blueprint, Square::new(x, y));
    follow(game, |game| builder.next(game))
}

fn travel(game: &mut Game, (x, y): (i64, i64)) -> Step {
    let mut walk = Walk::new(Square::new(x, y));
    follow(game, |game| walk.next(game, RED))
}

#[test]
fn a_random_blueprint_becomes_exactly_its_cells_in_any_arena() {
    let rng = &mut GameRng::new(1, Purpose::Bot, 0);
    let mut built = [0; 2];
    for case in 0..300 {
        let (width, height) = (12 + rng.below(20), 12 + rng.below(20));
        let grid = [format!(":T{width},{height}"), format!(":P{width},{height}"), String::new()];
        let mut random = |side: u32| [(); 2].map(|()| i64::from(rng.below(side)) - i64::from(side / 2));
        let cells: Vec<_> = (0..=case % 25).map(|_| random(2 + case % 10).into()).collect();
        let ([x, y], start, is_solid) = (random(24), random(40), case % 2 == 1);
        let blueprint = Blueprint::of(cells).transformed(Transform::ALL[case as usize % 8]);
        // Under this rule nothing is born and nothing dies, so the rocks stay where they are.
        let rule = format!("B/S012345678{}", grid[case as usize % 3]);
        let arena = rule.parse::<engine::life::Rule>().unwrap().grid();
        let wanted: Option<BTreeSet<Square>> =
            blueprint.cells().iter().map(|&(dx, dy)| within(arena, Square::new(x + dx, y + dy))).collect();
        let rocks = (0..if is_solid { 120 } else { 0 }).map(|_| random(32)).map(|[x, y]| Square::new(x, y));
        let rocks = rocks.filter(|rock| wanted.as_ref().is_none_or(|wanted| !wanted.contains(rock)));
        let board = drawn("").with_cells(rocks.map(|rock| (rock.point(), State::ALIVE))).unwrap();
        let mut game = game(&rule, board, start.into(), |settings| settings.other_cells = OtherCells::Solid);

        let before = game.board().clone();
        let mut builder = Builder::new(&game, RED, &blueprint, Square::new(x, y));
        let last = follow(&mut game, |game| builder.next(game));
        let Some(wanted) = wanted else {
            assert_eq!((last, game.turns()), (Step::Stopped(Reason::DoesNotFit), 0), "case {case}");
            continue;
        };
        assert_eq!(last, Step::Done, "case {case}");
        assert_eq!(builder.squares().iter().copied().collect::<BTreeSet<_>>(), wanted);
        let after = before.with_cells(wanted.iter().map(|square| (square.point(), State::RED))).unwrap();
        assert_eq!(*game.board(), after, "case {case}");
        assert_eq!(game.players()[0].seeds, 100 - builder.cost().seeds);
        assert!(is_solid || game.turns() == builder.cost().turns, "case {case}");
        built[usize::from(is_solid)] += 1;
    }
    assert!(built.iter().all(|&count| count > 100));
}

#[test]
fn a_blueprint_turns_as_its_pattern_does() {
    let blueprint = Blueprint::from_pattern(&drawn(GUN)).unwrap();
    for transform in Transform::ALL {
        let turned = drawn(GUN).transformed(transform).unwrap();
        assert_eq!(blueprint.transformed(transform), Blueprint::from_pattern(&turned).unwrap());
    }
}

#[test]
fn an_empty_crowded_or_sprawling_pattern_is_no_blueprint() {
    let sprawling = drawn("R").with_cells([(Point::new(10_000, 0), State::RED)]).unwrap();
    for pattern in [drawn(""), drawn(&"R".repeat(1001)), sprawling] {
        assert!(Blueprint::from_pattern(&pattern).is_err());
    }
    assert!(Blueprint::from_pattern(&drawn(&"R".repeat(1000))).is_ok());
}

#[test]
fn a_glider_and_a_gun_take_few_turns() {
    for (picture, start, most) in [(GLIDER, (0, 0), 7), (GUN, (0, 4), 82)] {
        let mut game = game("B3/S23", drawn(""), start, |_| ());
        assert_eq!(build(&mut game, picture, (0, 0)), Step::Done);
        assert_eq!(*game.board(), drawn(picture));
        assert!(game.turns() <= most, "{} turns", game.turns());
    }
}

#[test]
fn a_build_that_cannot_be_finished_is_not_begun() {
    type Change = fn(&mut Settings);
    let cases: [(&str, Change, Reason); 4] = [
        ("oo\noo", |_| (), Reason::Occupied),
        ("", |settings| settings.starting_seeds = 35, Reason::TooFewSeeds),
        ("", |settings| settings.generation_limit = 100, Reason::TooLate),
        ("", |settings| settings.rule = "B3/S23:T30,30".parse().unwrap(), Reason::DoesNotFit),
    ];
    for (board, change, reason) in cases {
        let mut game = game("B3/S23", drawn(board), (0, 0), change);
        assert_eq!((build(&mut game, GUN, (0, -4)), game.turns()), (Step::Stopped(reason), 0));
    }
}

#[test]
fn a_build_stops_when_a_seed_is_destroyed() {
    for (picture, turns) in [("R", 1), ("RR", 1)] {
        let mut game = game("B3/S23", drawn("\nooo"), (1, -1), |_| ());
        assert_eq!(build(&mut game, picture, (1, 0)), Step::Stopped(Reason::SeedDestroyed));
        assert!(game.turns() <= turns + 1);
    }
}

#[test]
fn a_build_stops_before_a_deadly_glider_arrives_but_not_for_a_still_life() {
    let deadly = |settings: &mut Settings| settings.other_cells = OtherCells::Deadly;
    let mut threatened = game("B3/S23", drawn(&GLIDER.replace('R', "Y")), (3, 3), deadly);
    assert_eq!(build(&mut threatened, "RRR", (2, 4)), Step::Stopped(Reason::Danger));
    let mut calm = game("B3/S23", drawn("YY\nYY"), (2, 1), deadly);
    assert_eq!(build(&mut calm, "R\nR\nR", (3, 0)), Step::Done);
}

#[test]
fn a_journey_crosses_a_torus_edge_and_ends_at_a_wall() {
    let mut torus = game("B3/S23:T20,20", drawn(""), (8, -9), |_| ());
    assert_eq!((travel(&mut torus, (-9, 9)), torus.turns()), (Step::Done, 3));
    let mut walled = game("B3/S23:P20,20", drawn(""), (0, 0), |_| ());
    assert_eq!(travel(&mut walled, (500, 3)), Step::Done);
    assert_eq!(walled.players()[0].position, Square::new(9, 3));
}

#[test]
fn a_journey_goes_around_solid_cells_or_says_that_it_cannot() {
    let maze = |picture, start| {
        game("B/S012345678", drawn(picture), start, |settings| settings.other_cells = OtherCells::Solid)
    };
    let mut pocket = maze("ooooo\n....o\nooooo", (3, 1));
    assert_eq!((travel(&mut pocket, (1000, 1)), pocket.turns()), (Step::Done, 1005));
    let ring = "ooo\no.o\nooo";
    assert_eq!(travel(&mut maze(ring, (1, 1)), (9, 9)), Step::Stopped(Reason::NoWay));
    assert_eq!(travel(&mut maze(ring, (9, 9)), (1, 1)), Step::Stopped(Reason::NoWay));
    let mut beside = maze(ring, (9, 1));
    assert_eq!(travel(&mut beside, (2, 1)), Step::Stopped(Reason::NoWay));
    assert_eq!(beside.players()[0].position.x, 3);
}

#[test]
fn a_square_called_safe_stays_free_of_deadly_cells() {
    let rng = &mut GameRng::new(2, Purpose::Bot, 0);
    let field = crate::Area::around(Square::default(), 12, 12);
    for rule in ["B3/S23:T12,12", "B36/S23:P12,12", "B3(80)/S2(90)3:T12,12"].repeat(5) {
        let cells = field.squares().map(|square| (square.point(), rng.below(12) as usize));
        let cells = cells.filter(|cell| cell.1 < 3).map(|(at, index)| (at, State::LIVE[index]));
        let board = drawn("").with_cells(cells).unwrap();
        let game = game(rule, board, (0, 0), |settings| settings.other_cells = OtherCells::Deadly);
        let safe: Vec<_> = field.squares().map(|square| (square, safe_turns(&game, RED, square))).collect();
        assert!(safe.iter().any(|&(_, turns)| turns == HORIZON));
        let mut future = game.universe().clone();
        for turn in 1..=HORIZON {
            future.advance(1.into()).unwrap();
            for &(square, _) in safe.iter().filter(|&&(_, turns)| turns >= turn) {
                assert_ne!(future.pattern().cell(&square.point()), State::YELLOW);
            }
        }
    }
}

#[test]
fn a_teammate_is_safe_on_the_teams_cells_and_not_on_the_enemys() {
    let mut setup = Setup::new(Mode::Challenge, 2);
    setup.settings.other_cells = OtherCells::Deadly;
    setup.map = Some(Map::new(drawn("RR........YY\nRR........YY")));
    setup.starts = vec![Square::new(5, 5)];
    let store = setup.map.as_ref().unwrap().pattern.store().clone();
    let game = Game::new(setup, &store).unwrap();
    for seat in game.setup().seats() {
        assert_eq!([0, 10].map(|x| safe_turns(&game, seat, Square::new(x, 0))), [HORIZON, 0]);
    }
}
