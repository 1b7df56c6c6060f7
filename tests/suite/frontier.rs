//! The frontier's levels, and the bot that plays alone.

use std::iter::repeat_n;
use std::num::NonZeroUsize;
use std::sync::OnceLock;

use hashland::engine::Store;
use hashland::game::{
    Action, Area, Direction, Ending, Game, Mode, OtherCells, Phase, Rules, SealedTurn, Seat, Setup, Square,
    Strength, Stronghold,
};
use hashland::life::{Count, State};

const RED: Seat = Seat::FIRST;

fn begin(mode: Mode, seed: u64, change: impl FnOnce(&mut Setup)) -> Game {
    let mut setup = Setup::new(mode, 1);
    setup.seed = seed;
    change(&mut setup);
    let mut game = Game::new(setup, &Store::default()).unwrap();
    game.set_threads(NonZeroUsize::MIN);
    game
}

fn frontier(seed: u64) -> Game {
    begin(Mode::Frontier, seed, |_| ())
}

fn play(game: &mut Game, actions: impl IntoIterator<Item = Action>) {
    for action in actions {
        game.play(&SealedTurn::all(action)).unwrap();
    }
}

fn ending(game: &Game) -> Option<Ending> {
    let (Phase::BetweenLevels(outcome) | Phase::Over(outcome)) = game.phase() else { return None };
    Some(outcome.ending)
}

/// Lets a bot play the level out, with each of its actions passed through `change`.
fn finish_with(game: &mut Game, strength: Strength, change: fn(Action) -> Action) -> Ending {
    let mut bot = strength.bot();
    while game.phase() == Phase::Playing {
        let action = change(bot.act(game, RED));
        play(game, [action]);
    }
    ending(game).unwrap()
}

fn finish(game: &mut Game) -> Ending {
    finish_with(game, Strength::Strong, |action| action)
}

/// The start of each level that the strong bot reaches without a retry, having played `levels` at most.
fn course(mut game: Game, levels: usize) -> Vec<Game> {
    let mut starts = vec![game.clone()];
    while starts.len() <= levels && finish(&mut game) == Ending::Cleared {
        play(&mut game, [Action::Proceed]);
        starts.push(game.clone());
    }
    starts
}

/// The start of a level, from 1 to 6, of one course.
fn level(number: usize) -> Game {
    static COURSE: OnceLock<Vec<Game>> = OnceLock::new();
    COURSE.get_or_init(|| course(frontier(1), 5))[number - 1].clone()
}

fn stronghold(game: &Game) -> Stronghold {
    game.level().strongholds[0].clone()
}

fn range(square: Square) -> i64 {
    square.x.abs().max(square.y.abs())
}

fn enemies_in(game: &Game, area: Area) -> Count {
    let counts = game.board().counts_in(&area.rect());
    counts.iter().filter(|&(state, _)| state > State::RED).map(|(_, count)| count).sum()
}

fn walk(game: &mut Game, goal: Square) {
    while game.players()[0].position != goal {
        assert_eq!(game.phase(), Phase::Playing);
        let here = game.players()[0].position;
        play(game, [Action::Move(Direction::toward(goal.x - here.x, goal.y - here.y))]);
    }
}

fn build(game: &mut Game, squares: &[Square]) {
    for &square in squares {
        walk(game, square);
        play(game, [Action::Plant(Direction::Here)]);
    }
    play(game, [Action::Hatch]);
}

#[test]
fn the_players_cells_stay_from_level_to_level_and_the_beaten_enemy_goes() {
    let mut game = level(3);
    let farm: Vec<Square> = Area::new(Square::new(-1, 10), 2, 2).squares().collect();
    build(&mut game, &farm);
    assert_eq!(finish(&mut game), Ending::Cleared);
    let (before, beaten) = (game.clone(), State::CYAN);
    assert!(!before.board().counts()[beaten].is_zero(), "gliders are in flight");
    play(&mut game, [Action::Proceed]);
    assert_eq!((game.generation(), game.score(RED)), (before.generation(), before.score(RED)));
    assert!(farm.iter().all(|&square| game.cell(square) == State::RED));
    assert!(game.board().counts()[beaten].is_zero());
}

#[test]
fn cells_outside_the_field_count_against_elimination() {
    let mut game = begin(Mode::Frontier, 1, |setup| setup.settings.starting_seeds = 1);
    play(&mut game, [Action::Plant(Direction::Here), Action::Hatch, Action::WAIT]);
    assert_eq!((game.players()[0].seeds, game.cells(State::RED)), (0, &Count::ZERO));
    assert_eq!(game.phase(), Phase::Playing);
}

#[test]
fn strongholds_are_settled_on_free_ground_and_their_zones_are_the_field() {
    for game in (1..=6).map(level).chain((2..12).map(frontier)) {
        let Stronghold { zone, garden, .. } = stronghold(&game);
        assert_eq!(game.level().field, [zone]);
        assert!(!enemies_in(&game, zone).is_zero());
        assert!(game.board().counts_in(&garden.rect()).iter().all(|(state, _)| state > State::RED));
        let mut later = game.universe().clone();
        later.advance(60.into()).unwrap();
        let seen = later.pattern().cropped(&garden.rect()).unwrap();
        later.advance(60.into()).unwrap();
        assert_eq!(later.pattern().cropped(&garden.rect()).unwrap(), seen);
    }
}

#[test]
fn a_level_is_lost_on_elimination_on_its_last_turn_or_with_home_and_a_retry_restores_it() {
    let start = level(2);
    let lose = |how: fn(&mut Game), why| {
        let mut game = start.clone();
        how(&mut game);
        assert_eq!(ending(&game), Some(why));
        play(&mut game, [Action::Proceed]);
        assert_eq!((game.board(), game.players()), (start.board(), start.players()));
        assert_eq!((game.level(), game.turns_left()), (start.level(), Some(600)));
    };
    lose(|game| play(game, [Action::Surrender]), Ending::Eliminated);
    lose(|game| play(game, repeat_n(Action::WAIT, 600)), Ending::OutOfTurns);
    let smother = |game: &mut Game| {
        build(game, &[(-1, 0), (-1, 1), (2, 0), (2, 1)].map(|(x, y)| Square::new(x, y)));
        play(game, [Action::WAIT]);
    };
    lose(smother, Ending::HomeLost);
}

#[test]
fn three_levels_are_within_walking_reach_and_then_fortresses_lie_diagonally_beyond_it() {
    for number in 1..=3 {
        assert!(range(stronghold(&level(number)).zone.center()) < 300);
    }
    for (number, least, width) in [(4, 2000, 32), (5, 10_000, 64), (6, 20_000, 96)] {
        let game = level(number);
        let Stronghold { zone, garden, line_of_fire, .. } = stronghold(&game);
        assert_eq!((zone.count(), garden.width, garden.center()), (4, width, zone.center()));
        assert!(range(zone.corner) >= least && game.turns_left() == Some(600));
        let [from, to] = line_of_fire.unwrap();
        assert!(range(from) < 300 && zone.contains(to) && (to.x - from.x).abs() == (to.y - from.y).abs());
    }
}

#[test]
fn guns_fire_at_home_along_their_lane_until_an_eater_stands_on_the_mark() {
    for number in 3..=5 {
        let mut game = level(number);
        let Stronghold { lane, guard, line_of_fire, .. } = stronghold(&game);
        let [gun, home] = lane.unwrap();
        assert!(game.level().home.unwrap().contains(home));
        let flight = 4 * range(gun).unsigned_abs();

        let mut unguarded = game.clone();
        play(&mut unguarded, [Action::Leap(flight - 200)]);
        let halfway = Square::new((gun.x + home.x) / 2, (gun.y + home.y) / 2);
        assert!(!enemies_in(&unguarded, Area::around(halfway, 24, 24)).is_zero());
        if let Some([from, to]) = line_of_fire {
            let halfway = Square::new((from.x + to.x) / 2, (from.y + to.y) / 2);
            assert!(enemies_in(&unguarded, Area::around(halfway, 40, 40)).is_zero());
        }
        play(&mut unguarded, repeat_n(Action::Leap(10), 30));
        assert_eq!(ending(&unguarded), Some(Ending::HomeLost), "level {number}");

        build(&mut game, &guard);
        play(&mut game, [Action::Leap(flight), Action::Leap(1 << 20)]);
        assert_eq!(game.phase(), Phase::Playing, "level {number}");
    }
}

#[test]
fn noise_and_other_rules_are_refused_with_the_reason() {
    let refusal = |change: fn(&mut Setup)| {
        let mut setup = Setup::new(Mode::Frontier, 1);
        change(&mut setup);
        setup.check().unwrap_err().to_string()
    };
    assert!(refusal(|setup| setup.settings.noise = true).contains("no noise"));
    assert!(refusal(|setup| setup.settings.rule = "B36/S23".parse().unwrap()).contains("HackOfLife"));
    assert!(refusal(|setup| setup.settings.rule = "B3(99)/S23".parse().unwrap()).contains("HackOfLife"));
}

#[test]
fn a_player_who_only_waits_or_leaps_never_clears_the_first_level() {
    for seed in 1..=20 {
        for action in [Action::WAIT, Action::Leap(1001)] {
            let mut game = frontier(seed);
            play(&mut game, repeat_n(action, 600));
            assert_eq!(ending(&game), Some(Ending::OutOfTurns), "seed {seed}");
        }
    }
}

#[test]
fn the_bot_clears_a_level_among_deadly_cells_without_harvests_or_with_few_seeds() {
    let changes: [fn(&mut Setup); 3] = [
        |setup| setup.settings.other_cells = OtherCells::Deadly,
        |setup| setup.settings.rules = Rules::Extermination,
        |setup| (setup.settings.starting_seeds, setup.settings.max_seeds) = (1, 10),
    ];
    for change in changes {
        assert_eq!(finish(&mut begin(Mode::Frontier, 2, change)), Ending::Cleared);
    }
}

#[test]
fn the_bot_clears_a_classic_map_and_does_it_the_same_way_twice() {
    let [first, second] = [(); 2].map(|()| {
        let mut game = begin(Mode::Conquest, 1, |_| ());
        (finish(&mut game), game.digest())
    });
    assert_eq!((first.0, first), (Ending::Cleared, second));
}

#[test]
#[ignore = "slow: twelve levels"]
fn the_course_goes_on_among_the_players_streams_and_gardens_widen_to_160() {
    let starts = course(frontier(2), 12);
    let widths: Vec<u32> = starts[3..].iter().map(|game| stronghold(game).garden.width).collect();
    assert_eq!(widths, [32, 64, 96, 128, 160, 160, 160, 160, 160, 160]);
    for game in &starts[3..] {
        let (Stronghold { garden, .. }, mut later) = (stronghold(game), game.universe().clone());
        later.advance((2 * range(garden.corner).unsigned_abs()).into()).unwrap();
        assert_eq!(later.pattern().cropped(&garden.rect()), game.board().cropped(&garden.rect()));
    }
}

#[test]
#[ignore = "slow: a hundred levels"]
fn on_twenty_seeds_the_strong_bot_clears_the_gardens_and_takes_a_far_fortress_only_by_leaping() {
    let courses: Vec<Vec<Game>> = (1..=20).map(|seed| course(frontier(seed), 5)).collect();
    let cleared = |levels| courses.iter().filter(|starts| starts.len() > levels).count();
    println!("levels 1 to 5 were cleared {:?} times", [1, 2, 3, 4, 5].map(cleared));
    assert!(cleared(3) >= 18 && cleared(5) >= 16);
    let no_leaps = |action| if matches!(action, Action::Leap(_)) { Action::WAIT } else { action };
    for mut game in courses.iter().filter_map(|starts| starts.get(4).cloned()) {
        assert!(range(stronghold(&game).zone.corner) >= 10_000);
        assert_eq!(finish_with(&mut game, Strength::Strong, no_leaps), Ending::OutOfTurns);
    }
}
