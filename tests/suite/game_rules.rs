//! Each rule of the game, on small boards. Scripts have a word a turn and a key a player.

use hashland::engine::{Control, Store};
use hashland::game::{
    Action, Area, Elimination, Ending, Error, Event, Game, Map, Mode, OtherCells, Phase, Rules, SealedTurn,
    Seat, Settings, Setup, Square,
};
use hashland::life::{Grid, Size, State};

use crate::naive::{cells_of, drawn, pattern_of};

const RED: Seat = Seat::ALL[0];
const YELLOW: Seat = Seat::ALL[1];

/// A hotseat game on a 20×20 torus, with the picture's corner at the origin.
fn game(picture: &str, starts: &[(i64, i64)], change: impl FnOnce(&mut Settings)) -> Game {
    game_of(Mode::Hotseat, picture, starts, |setup| change(&mut setup.settings))
}

fn game_of(mode: Mode, picture: &str, starts: &[(i64, i64)], change: impl FnOnce(&mut Setup)) -> Game {
    let (mut setup, store) = (Setup::new(mode, starts.len()), Store::default());
    setup.settings = Settings::classic();
    setup.map = Some(Map::new(pattern_of(&drawn(picture), &store)));
    setup.starts = starts.iter().map(|&(x, y)| Square::new(x, y)).collect();
    change(&mut setup);
    Game::new(setup, &store).unwrap()
}

fn play(game: &mut Game, script: &str) -> Vec<Event> {
    let turn = |keys: &str| {
        SealedTurn::of(&keys.chars().map(|key| Action::from_key(key).unwrap()).collect::<Vec<_>>())
    };
    script.split(' ').flat_map(|keys| game.play(&turn(keys)).unwrap()).collect()
}

fn position(game: &Game, seat: Seat) -> (i64, i64) {
    let Square { x, y } = game.players()[seat.index()].position;
    (x, y)
}

fn stores(game: &Game) -> Vec<u32> {
    game.players().iter().map(|player| player.seeds).collect()
}

fn ending(game: &Game) -> Option<(Ending, Option<State>)> {
    let (Phase::Over(outcome) | Phase::BetweenLevels(outcome)) = game.phase() else { return None };
    Some((outcome.ending, outcome.winner))
}

fn arena(settings: &mut Settings, grid: fn(Size) -> Grid, side: u32) {
    *settings = settings.clone().with_arena(grid(Size::new(side, side).unwrap()));
}

#[test]
fn generators_move_in_eight_directions_share_squares_and_are_no_cells() {
    let mut game = game("RR\nRR", &[(2, 0), (2, 0)], |_| ());
    let steps = [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    for (key, (dx, dy)) in "ykuh.lbjn".chars().zip(steps) {
        let (x, y) = position(&game, RED);
        play(&mut game, &format!("{key}{key}"));
        assert_eq!([RED, YELLOW].map(|seat| position(&game, seat)), [(x + dx, y + dy); 2]);
    }
    assert_eq!(cells_of(game.board()), drawn("RR\nRR"));
}

#[test]
fn a_torus_wraps_a_wall_makes_a_diagonal_slide_and_the_plane_has_no_edge() {
    let mut torus = game("", &[(9, -10)], |_| ());
    play(&mut torus, "u");
    assert_eq!(position(&torus, RED), (-10, 9));

    let mut walled = game("", &[(9, 0)], |settings| arena(settings, Grid::Walled, 20));
    play(&mut walled, "u l N");
    assert_eq!((position(&walled, RED), walled.seed_at(Square::new(9, 0))), ((9, -1), Some(RED)));

    let mut plane = game("", &[(31, 0)], |settings| arena(settings, |_| Grid::Plane, 5));
    play(&mut plane, "l l K > J _");
    assert_eq!((position(&plane, RED), plane.board().population()), ((33, 0), 3u8.into()));
    assert!(plane.cells(RED.color()).is_zero(), "cells outside the field do not score");
}

#[test]
fn a_seed_goes_only_on_a_free_square_and_only_from_the_store() {
    let mut game = game("oo\noo", &[(2, 0)], |settings| settings.starting_seeds = 2);
    play(&mut game, "H L L > U");
    assert_eq!(game.seeds().collect::<Vec<_>>(), [(Square::new(2, 0), RED), (Square::new(3, 0), RED)]);
    assert_eq!(stores(&game), [0]);
}

#[test]
fn no_starting_seeds_means_no_end_of_them_and_no_starving() {
    let mut game = game("", &[(0, 0)], |settings| settings.starting_seeds = 0);
    play(&mut game, "H L K J > , _ . .");
    assert_eq!((game.board().is_empty(), stores(&game), game.phase()), (false, vec![0], Phase::Playing));
}

#[test]
fn two_players_who_plant_one_square_spend_nothing() {
    let mut game = game("", &[(0, 0), (2, 0)], |_| ());
    let square = Square::new(1, 0);
    assert_eq!(play(&mut game, "LH"), [Event::Contested(RED, square), Event::Contested(YELLOW, square)]);
    assert_eq!((game.seeds().count(), stores(&game)), (0, vec![100, 100]));
}

#[test]
fn harvesting_takes_only_ones_own_and_fills_the_store_up_to_its_maximum() {
    let mut game = game("RR..YY\nRR..YY", &[(0, 0), (0, 1)], |settings| settings.max_seeds = 102);
    play(&mut game, ",,");
    assert_eq!(stores(&game), [101, 100]);
    // The three cells left give birth to the fourth again.
    assert_eq!(play(&mut game, ",. ,.").len(), 2);
    assert_eq!(stores(&game), [102, 100]);
    play(&mut game, "yy yy >. .k .,");
    assert_eq!((game.seeds().count(), stores(&game)), (1, vec![101, 100]));
    play(&mut game, ",.");
    assert_eq!((game.seeds().count(), stores(&game)), (0, vec![102, 100]));
}

#[test]
fn actions_are_judged_against_the_board_as_the_turn_began() {
    let mut game =
        game("RR\nRR", &[(0, 0), (-1, 0), (0, -1)], |settings| settings.other_cells = OtherCells::Solid);
    let events = play(&mut game, ",Lj");
    assert_eq!(
        events,
        [Event::Blocked(Seat::ALL[2], Square::new(0, 0)), Event::Harvested(RED, Square::new(0, 0))]
    );
}

#[test]
fn seeds_are_dead_cells_until_they_hatch_after_the_step() {
    let mut game = game("", &[(1, 0), (5, 5)], |_| ());
    play(&mut game, "H> >. L. ..");
    assert!(game.board().is_empty());
    assert_eq!(play(&mut game, "_."), [Event::Hatched(RED, 3)]);
    assert_eq!((cells_of(game.board()), game.seeds().count()), (drawn("RRR"), 1));
}

#[test]
fn a_birth_destroys_a_seed_even_in_the_turn_of_its_planting() {
    let mut game = game("...\nooo", &[(1, 0)], |_| ());
    let square = Square::new(1, 0);
    assert_eq!(play(&mut game, ">"), [Event::Planted(RED, square), Event::SeedDestroyed(RED, square)]);
    assert_eq!((game.seeds().count(), stores(&game)), (0, vec![99]));
}

#[test]
fn surrender_takes_the_seeds_and_the_color_and_the_others_play_on() {
    let mut game = game("RR..YY\nRR..YY", &[(-5, -5), (-7, -7), (-9, -9)], |_| ());
    play(&mut game, ">>. Q.. l..");
    assert_eq!(cells_of(game.board()), drawn("oo..YY\noo..YY"));
    assert_eq!(game.seeds().map(|(_, seat)| seat).collect::<Vec<_>>(), [YELLOW]);
    assert_eq!((game.players()[0].out, position(&game, RED)), (Some(Elimination::Surrendered), (-5, -5)));
    assert_eq!(game.phase(), Phase::Playing);
}

#[test]
fn stasis_is_for_sandboxes_holds_from_its_own_turn_and_lets_seeds_hatch() {
    let mut sandbox = game("...\nRRR", &[(5, 0), (7, 7)], |settings| settings.rules = Rules::Sandbox);
    play(&mut sandbox, "ee >. _.");
    assert_eq!((cells_of(sandbox.board()), sandbox.generation()), (drawn(".....R\nRRR"), &0.into()));
    play(&mut sandbox, ".e");
    assert_eq!(cells_of(sandbox.board()), drawn(".R\n.R\n.R"));

    let mut survival = game("", &[(0, 0)], |_| ());
    assert_eq!((play(&mut survival, "e"), survival.generation()), (vec![], &1.into()));
}

#[test]
fn solid_cells_stop_all_but_their_owner_and_passive_ones_nobody() {
    for (other_cells, reached) in [(OtherCells::Passive, [0, 0, 4]), (OtherCells::Solid, [0, -1, 3])] {
        let mut game = game("RR..oo\nRR..oo", &[(-1, 0), (-1, 0), (3, 0)], |settings| {
            settings.other_cells = other_cells
        });
        play(&mut game, "lll");
        assert_eq!(game.players().iter().map(|player| player.position.x).collect::<Vec<_>>(), reached);
    }
}

#[test]
fn only_another_color_born_or_hatched_underfoot_is_deadly() {
    let deadly = |settings: &mut Settings| settings.other_cells = OtherCells::Deadly;
    let mut game = game("\nRRR...ooo", &[(1, 0), (1, 2), (7, 0), (-5, -5), (-5, -5)], deadly);
    assert_eq!(play(&mut game, "....."), [Event::Eliminated(YELLOW, Elimination::Touched(State::RED))]);
    let events = play(&mut game, "...>. ..._.");
    assert_eq!(events.last(), Some(&Event::Eliminated(Seat::ALL[4], Elimination::Touched(State::CYAN))));
}

#[test]
fn an_eliminated_players_cells_live_on_and_their_seeds_stay_in_the_way() {
    let picture = "\nRRR...YY\n......YY";
    let mut game =
        game(picture, &[(-5, -5), (1, 2), (0, 4)], |settings| settings.other_cells = OtherCells::Deadly);
    play(&mut game, ".J. ..U");
    assert_eq!((game.players()[1].out.is_some(), game.seed_at(Square::new(1, 3))), (true, Some(YELLOW)));
    assert_eq!((game.cells(State::YELLOW), stores(&game)[2]), (&4u8.into(), 100));
}

#[test]
fn a_player_starves_only_with_no_seed_in_store_or_planted_and_no_cell() {
    for (rules, out) in [(Rules::Survival, Some(Elimination::Starved)), (Rules::Sandbox, None)] {
        let mut game = game("", &[(0, 0)], |settings| (settings.starting_seeds, settings.rules) = (1, rules));
        play(&mut game, "> . _");
        assert_eq!(game.players()[0].out, None);
        play(&mut game, ".");
        assert_eq!((game.players()[0].out, ending(&game).is_some()), (out, out.is_some()));
    }
}

#[test]
fn a_leap_needs_everyone_still_in_and_no_seed_and_is_one_turn_of_the_least_length() {
    let mut game =
        game(".R.\n..R\nRRR", &[(-5, 5), (-5, 7), (-5, 9)], |settings| settings.generation_limit = 1000);
    let leap = |game: &mut Game, actions: &[Action]| {
        let before = game.generation().clone();
        game.play(&SealedTurn::of(actions)).unwrap();
        u64::try_from(game.generation().checked_sub(&before).unwrap().count()).unwrap()
    };
    let both = [Action::Leap(80), Action::Leap(500)];
    assert_eq!(leap(&mut game, &both), 1);
    play(&mut game, ">.Q");
    assert_eq!(leap(&mut game, &both), 1);
    play(&mut game, ",");
    let board = game.board().clone();
    assert_eq!((leap(&mut game, &both), game.turns(), game.board()), (80, 5, &board));
    assert_eq!(leap(&mut game, &[Action::Leap(u64::MAX); 2]), 916);
    assert_eq!(ending(&game), Some((Ending::Limit, Some(State::RED))));
}

#[test]
fn contact_is_judged_only_where_a_leap_lands() {
    let mut game = game("\nGGG", &[(1, 0)], |settings| settings.other_cells = OtherCells::Deadly);
    game.play(&SealedTurn::all(Action::Leap(10))).unwrap();
    assert_eq!(game.phase(), Phase::Playing);
    game.play(&SealedTurn::all(Action::Leap(11))).unwrap();
    assert_eq!(ending(&game), Some((Ending::Eliminated, None)));
}

#[test]
fn a_cancelled_turn_leaves_the_game_as_it_was() {
    let (mut game, control) = (game("RRR", &[(5, 5)], |_| ()), Control::default());
    let before = game.digest();
    control.cancel();
    let turn = SealedTurn::all(Action::from_key('K').unwrap());
    assert_eq!(game.play_with(&turn, &control), Err(Error::Engine(hashland::engine::Error::Cancelled)));
    assert_eq!(game.digest(), before);
}

#[test]
fn the_limit_ends_all_but_a_sandbox_on_cell_count_and_equal_counts_draw() {
    for rules in [Rules::Survival, Rules::Extermination, Rules::Proliferation, Rules::Sandbox] {
        for (picture, winner) in
            [("RR..YYY\nRR", Some(State::RED)), ("RR..YY\nRR..YY", None), ("GG\nGG", Some(State::GREEN))]
        {
            let mut game = game(picture, &[(-5, -5), (-7, -7)], |settings| {
                (settings.rules, settings.generation_limit) = (rules, 2)
            });
            play(&mut game, "..");
            assert_eq!(ending(&game), None);
            play(&mut game, ".. ..");
            assert_eq!(ending(&game), (rules != Rules::Sandbox).then_some((Ending::Limit, winner)));
            assert_eq!(game.turns(), if rules == Rules::Sandbox { 3 } else { 2 });
        }
    }
}

#[test]
fn a_game_of_several_ends_when_one_or_none_is_left() {
    for (keys, winner) in [("QQ.", Some(State::GREEN)), ("QQQ", None)] {
        let mut game = game("RR\nRR", &[(5, 5); 3], |_| ());
        play(&mut game, keys);
        assert_eq!(
            (ending(&game), game.winner()),
            (Some((Ending::LastSide, winner)), winner.and_then(Seat::of_color))
        );
    }
}

#[test]
fn extermination_has_no_harvest_and_ends_with_the_last_side_unless_there_was_only_one() {
    let extermination = |settings: &mut Settings| settings.rules = Rules::Extermination;
    let mut contested = game("RR...G\nRR....G\n.......G", &[(0, 0)], extermination);
    assert_eq!(play(&mut contested, ","), []);
    play(&mut contested, ".");
    assert_eq!(ending(&contested), Some((Ending::LastSide, Some(State::RED))));

    let mut alone = game("oo\noo", &[(5, 5)], extermination);
    play(&mut alone, ". . .");
    assert_eq!(ending(&alone), None);
}

#[test]
fn proliferation_needs_over_a_third_for_the_whole_settling_time() {
    let garden = |picture: &str, settling_time| {
        game(picture, &[(-1, -1)], |settings| {
            (settings.rules, settings.settling_time) = (Rules::Proliferation, settling_time);
            settings.rule = "B/S012345678:T6,6".parse().unwrap();
        })
    };
    for settling_time in [0, 3] {
        let mut game = garden("RRR\nRRR\nRRR", settling_time);
        play(&mut game, "Y K U _ . . . . .");
        assert_eq!(ending(&game), None, "twelve of 36 is not over a third");
        play(&mut game, "H _");
        for _ in 0..settling_time {
            assert_eq!(ending(&game), None);
            play(&mut game, ".");
        }
        assert_eq!(ending(&game), Some((Ending::Proliferation, Some(State::RED))));
    }
    let mut game = garden("RRR\nRRR\nRRR", 3);
    play(&mut game, "Y K U > _ . , > _ . .");
    assert_eq!(ending(&game), None, "the harvest restarted the count");
}

#[test]
fn hatching_is_a_wait_in_the_settling_time_before_the_limit() {
    let mut game =
        game("", &[(0, 0), (5, 5)], |settings| (settings.generation_limit, settings.settling_time) = (10, 8));
    assert_eq!(play(&mut game, ">> _. ._")[2..], [Event::Hatched(RED, 1), Event::TooLateToHatch(YELLOW)]);
}

#[test]
fn noise_makes_a_fifth_of_the_empty_field_colorless() {
    let game = game("RR\nRR", &[(0, 0)], |settings| {
        arena(settings, |_| Grid::Plane, 5);
        (settings.noise, settings.field) = (true, Size::new(200, 100).unwrap());
    });
    assert!((3700..4300).contains(&u32::try_from(game.cells(State::ALIVE)).unwrap()));
    assert_eq!(
        (game.cells(State::RED), game.board().bounds()),
        (&4u8.into(), Some(game.level().field[0].rect()))
    );
    assert_eq!(game.level().field, [Area::new(Square::new(-100, -50), 200, 100)]);
}

#[test]
fn a_state_that_is_no_colour_has_no_seat_and_no_cells() {
    let game = Game::new(Setup::new(Mode::Conquest, 1), &Store::default()).unwrap();
    for state in [0, 1].into_iter().chain(8..=255).map(State::from) {
        assert_eq!(Seat::of_color(state), None);
        assert!(game.cells(state).is_zero());
    }
    assert_eq!(Seat::ALL.map(|seat| Seat::of_color(seat.color())), Seat::ALL.map(Some));
}

#[test]
fn the_defaults_are_as_stated_and_settings_out_of_range_are_refused() {
    let settings = Settings::default();
    assert_eq!((settings.starting_seeds, settings.max_seeds, settings.noise), (100, 999, false));
    assert_eq!(
        (settings.other_cells, settings.rules, settings.turn_timeout_ms),
        (OtherCells::Passive, Rules::Survival, 0)
    );
    assert_eq!((settings.generation_limit, settings.settling_time), (10_000, 30));
    assert_eq!(
        (Settings::classic().rule.to_string(), Settings::classic().settling_time),
        ("HackOfLife:T20,20".into(), 0)
    );
    assert_eq!(Setup::new(Mode::Frontier, 1).settings.generation_limit, 0);

    let faults: [fn(&mut Setup); 9] = [
        |setup| setup.settings.starting_seeds = 1_000_000_001,
        |setup| setup.settings.max_seeds = 0,
        |setup| setup.settings.turn_timeout_ms = 60_001,
        |setup| arena(&mut setup.settings, Grid::Torus, 4),
        |setup| setup.settings.rule = "B0(5)3/S23".parse().unwrap(),
        |setup| setup.players = vec![String::new(); 7],
        |setup| setup.players[0] = "\u{1b}[2J".into(),
        |setup| setup.starts = vec![Square::new(i64::MAX, 0)],
        |setup| setup.mode = Mode::Siege,
    ];
    for (index, fault) in faults.into_iter().enumerate() {
        let mut setup = Setup::new(Mode::Hotseat, 2);
        fault(&mut setup);
        assert!(matches!(Game::new(setup, &Store::default()), Err(Error::Setup(_))), "fault {index}");
    }
}

#[test]
fn a_challenge_is_won_by_clearing_it_and_a_loss_offers_a_retry() {
    let mut game = game_of(Mode::Challenge, "GG\nGG", &[(-1, 0)], |setup| {
        setup.map.as_mut().unwrap().turn_budget = Some(9)
    });
    let start = game.board().clone();
    play(&mut game, "y y > _ . . . . .");
    assert!(matches!(game.phase(), Phase::BetweenLevels(outcome) if outcome.ending == Ending::OutOfTurns));
    assert_eq!(game.play(&SealedTurn::all(Action::Proceed)).unwrap(), [Event::LevelBegan(1)]);
    assert_eq!(
        (game.board(), stores(&game), position(&game, RED), game.turns_left()),
        (&start, vec![100], (-1, 0), Some(9))
    );
    play(&mut game, "> _ . . . . . . .");
    assert_eq!(
        (ending(&game), game.winner(), game.levels_won()),
        (Some((Ending::Cleared, Some(State::RED))), Some(RED), 1)
    );
}

#[test]
fn classic_maps_are_a_fifth_enemy_and_waiting_never_wins_one() {
    for seed in 0..40 {
        let mut setup = Setup::new(Mode::Conquest, 1);
        setup.seed = seed;
        // Most soups this small die out.
        arena(&mut setup.settings, Grid::Torus, if seed == 0 { 100 } else { 7 });
        let mut game = Game::new(setup, &Store::default()).unwrap();
        if seed == 0 {
            assert!((1800..2200).contains(&u32::try_from(game.cells(State::YELLOW)).unwrap()));
            assert_eq!(game.board().population(), *game.cells(State::YELLOW));
        }
        game.play(&SealedTurn::all(Action::Leap(u64::MAX))).unwrap();
        assert_eq!(ending(&game), Some((Ending::Limit, Some(State::YELLOW))), "seed {seed}");
    }
}

#[test]
fn a_classic_course_adds_enemies_and_restarts_the_limit_on_each_map() {
    let mut setup = Setup::new(Mode::Conquest, 1);
    (setup.levels, setup.settings.rules, setup.settings.generation_limit) = (6, Rules::Survival, 20_000);
    // Nothing is born or dies, so planting wins on count.
    setup.settings.rule = "B/S012345678:T12,12".parse().unwrap();
    let mut game = Game::new(setup, &Store::default()).unwrap();
    for level in 1..=6 {
        assert_eq!(
            (game.level().number, game.generations_left(), stores(&game)),
            (level, Some(20_000), vec![100])
        );
        let enemies = Seat::ALL.iter().filter(|seat| !game.cells(seat.color()).is_zero()).count() as u32;
        assert!((level.min(3)..=level.min(5)).contains(&enemies), "level {level}: {enemies}");
        (0..12).for_each(|_| _ = play(&mut game, "K > J _ Y U l"));
        (0..12).for_each(|_| _ = play(&mut game, "j H > L _"));
        game.play(&SealedTurn::all(Action::Leap(u64::MAX))).unwrap();
        assert_eq!(game.levels_won(), level);
        game.play(&SealedTurn::all(Action::Proceed)).unwrap();
    }
    assert_eq!(game.winner(), Some(RED));
}
