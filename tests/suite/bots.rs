//! The bots in games of several players.

use std::collections::VecDeque;

use hashland::engine::Store;
use hashland::game::{
    Action, Bot, Event, Game, Map, Mode, OtherCells, Phase, Rules, SealedTurn, Seat, Settings, Setup, Square,
    Strength,
};
use hashland::life::Rule;

use crate::naive::{drawn, pattern_of};

const RED: Seat = Seat::ALL[0];
const ALL: [Strength; 3] = [Strength::Weak, Strength::Medium, Strength::Strong];

/// A game and its bots. The seats after theirs do as `human` says.
struct BotGame {
    game: Game,
    bots: Vec<Box<dyn Bot>>,
    human: Action,
    /// The turns that are sealed but not yet played.
    in_flight: VecDeque<SealedTurn>,
    events: Vec<Event>,
}

impl BotGame {
    fn new(setup: Setup, strengths: &[Strength]) -> Self {
        Self {
            game: Game::new(setup, &Store::default()).unwrap(),
            bots: strengths.iter().map(|strength| strength.bot()).collect(),
            human: Action::WAIT,
            in_flight: VecDeque::new(),
            events: Vec::new(),
        }
    }

    fn play(&mut self, turns: u64) -> &mut Self {
        for _ in 0..turns {
            if self.game.phase() != Phase::Playing {
                break;
            }
            let mut turn = SealedTurn::all(self.human);
            for (seat, bot) in Seat::ALL.into_iter().zip(&mut self.bots) {
                turn.set(seat, bot.act(&self.game, seat));
            }
            self.in_flight.push_back(turn);
            let events = self.game.play(&self.in_flight.pop_front().unwrap()).unwrap();
            self.bots.iter_mut().for_each(|bot| bot.observe(&events));
            self.events.extend(events);
        }
        self
    }

    fn count(&self, is_counted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| is_counted(event)).count()
    }

    fn cells(&self, seat: Seat) -> u64 {
        self.game.score(seat).try_into().unwrap()
    }
}

fn setup(players: usize, seed: u64, change: impl FnOnce(&mut Settings)) -> Setup {
    let mut setup = Setup::new(Mode::Hotseat, players);
    setup.seed = seed;
    change(&mut setup.settings);
    setup
}

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn a_seed_gives_one_game_and_another_seed_another() {
    let digest = |seed| BotGame::new(setup(2, seed, |_| ()), &ALL[1..]).play(80).game.digest();
    assert_eq!(digest(1), digest(1));
    assert_ne!(digest(1), digest(2));
}

#[test]
fn each_bot_beats_a_waiting_player_in_every_arena_and_under_any_rules() {
    let rules = [
        "B3/S23:T20,20",
        "B3/S23:P30,12",
        "B3/S23",
        "B3/S23:T300,40",
        "B3/S23:P10000,10000",
        "B36/S23:T64,64",
        "B3(90)6(5)/S2(99)3:T32,32",
        "B2/S:T24,24",
        "B3678/S34678:T32,32",
    ];
    for (index, text) in rules.into_iter().enumerate() {
        for strength in ALL {
            let setup = setup(2, 7, |settings| {
                (settings.rule, settings.generation_limit, settings.settling_time) = (rule(text), 120, 10);
                settings.rules = [Rules::Survival, Rules::Extermination, Rules::Proliferation][index % 3];
                settings.other_cells =
                    [OtherCells::Passive, OtherCells::Solid, OtherCells::Deadly][index / 3];
            });
            let mut bot_game = BotGame::new(setup, &[strength]);
            assert_eq!(bot_game.play(120).game.winner(), Some(RED), "{strength:?} under {text}");
            assert_eq!(bot_game.count(|event| matches!(event, Event::TooLateToHatch(_))), 0);
            assert_eq!(bot_game.game.seeds().count(), 0, "{strength:?} under {text} left seeds unhatched");
        }
    }
}

#[test]
fn six_bots_play_on_at_the_edges_of_the_settings() {
    let changes: [fn(&mut Settings); 7] = [
        |settings| settings.rule = rule("B3/S23:T5,5"),
        |settings| (settings.rule, settings.noise) = (rule("B3/S23:P5,7"), true),
        |settings| settings.rule = rule("B0(1)3/S23:T16,16"),
        |settings| (settings.rule, settings.other_cells) = (rule("B3/S23:T2000000000,5"), OtherCells::Solid),
        |settings| (settings.starting_seeds, settings.max_seeds) = (3, 1),
        |settings| (settings.starting_seeds, settings.rules) = (0, Rules::Sandbox),
        |settings| (settings.generation_limit, settings.settling_time) = (20, 0),
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut bot_game = BotGame::new(setup(6, 3, change), &ALL.repeat(2));
        assert!(bot_game.play(40).count(|event| matches!(event, Event::Planted(..))) > 0, "case {index}");
    }
}

#[test]
fn a_bot_with_few_seeds_builds_a_farm_and_lives_off_it() {
    for strength in ALL {
        let mut bot_game = BotGame::new(setup(1, 1, |settings| settings.starting_seeds = 4), &[strength]);
        bot_game.play(200);
        assert!(bot_game.count(|event| matches!(event, Event::Harvested(..))) >= 30, "{strength:?}");
        assert!(bot_game.count(|event| matches!(event, Event::Planted(..))) >= 25, "{strength:?}");
    }
}

#[test]
fn the_strong_bot_attacks_a_rivals_cells() {
    let blocks = "YY...YY...YY...YY\nYY...YY...YY...YY\n\n\n\n".repeat(3);
    let mut setup = setup(2, 1, |settings| settings.generation_limit = 250);
    setup.map = Some(Map::new(pattern_of(&drawn(&blocks), &Store::default())));
    let mut bot_game = BotGame::new(setup, &[Strength::Strong]);
    assert_eq!(bot_game.cells(Seat::ALL[1]), 48);
    assert!(bot_game.play(250).cells(Seat::ALL[1]) <= 12);
}

#[test]
fn a_bot_outlives_a_deadly_explosion_that_kills_a_waiting_player() {
    let survives = |strengths: &[Strength]| {
        let mut setup = setup(1, 1, |settings| settings.other_cells = OtherCells::Deadly);
        setup.map = Some(Map::new(pattern_of(&drawn(".YY\nYY.\n.Y."), &Store::default())));
        setup.starts = vec![Square::new(-2, 1)];
        BotGame::new(setup, strengths).play(200).game.players()[0].out.is_none()
    };
    assert!(!survives(&[]));
    assert!(survives(&[Strength::Weak]) && survives(&[Strength::Strong]));
}

#[test]
fn a_bot_still_builds_when_its_actions_land_late() {
    for (strength, lag) in ALL.into_iter().flat_map(|strength| [(strength, 1), (strength, 4)]) {
        let mut bot_game = BotGame::new(setup(1, 5, |_| ()), &[strength]);
        bot_game.in_flight.resize(lag, SealedTurn::default());
        let hatches = bot_game.play(250).count(|event| matches!(event, Event::Hatched(_, 3..)));
        assert!(hatches >= 3 && bot_game.cells(RED) > 0, "{strength:?}, {lag} late: {hatches} hatches");
    }
}

#[test]
fn a_bot_takes_over_in_mid_build() {
    let mut bot_game = BotGame::new(setup(1, 2, |_| ()), &[Strength::Strong]);
    while bot_game.game.seeds().count() < 2 {
        bot_game.play(1);
    }
    bot_game.bots = vec![Strength::Strong.bot()];
    assert!(bot_game.play(60).cells(RED) > 0);
    assert!(bot_game.count(|event| matches!(event, Event::Hatched(..))) >= 3);
}

#[test]
fn bots_agree_to_a_leap_and_then_play_on() {
    let mut bot_game = BotGame::new(setup(4, 1, |_| ()), &[Strength::Strong, Strength::Weak, Strength::Weak]);
    assert_eq!(bot_game.play(30).count(|event| matches!(event, Event::LeapRefused(_) | Event::Leapt(_))), 0);
    bot_game.human = Action::Leap(100);
    assert!(bot_game.play(12).events.contains(&Event::Leapt(100)));
    bot_game.human = Action::WAIT;
    bot_game.play(1).events.clear();
    assert_eq!(bot_game.play(30).count(|event| matches!(event, Event::LeapRefused(_))), 0);
    assert!(bot_game.count(|event| matches!(event, Event::Hatched(..))) >= 3);
}

#[test]
fn a_bot_offers_a_second_leap_only_where_there_is_time_to_take_it_up() {
    for (timeout, offers) in [(0, 1), (100, 0)] {
        let mut bot_game =
            BotGame::new(setup(2, 1, |settings| settings.turn_timeout_ms = timeout), &[Strength::Weak]);
        bot_game.human = Action::Leap(100);
        assert!((0..20).any(|_| bot_game.play(1).events.contains(&Event::Leapt(100))));
        bot_game.human = Action::WAIT;
        bot_game.events.clear();
        assert_eq!(bot_game.play(10).count(|event| *event == Event::LeapRefused(RED)), offers);
    }
}

#[test]
fn a_bot_does_not_leap_over_the_endgame() {
    let mut bot_game =
        BotGame::new(setup(2, 1, |settings| settings.generation_limit = 1000), &[Strength::Weak]);
    bot_game.human = Action::Leap(1_000_000);
    assert_eq!(bot_game.play(20).count(|event| matches!(event, Event::Leapt(_))), 1);
    assert!(bot_game.game.generations_left() > Some(200));
    assert_eq!(bot_game.play(300).game.winner(), Some(RED));
}

#[test]
#[ignore = "slow: forty games of a thousand turns"]
fn each_bot_beats_the_one_below_it() {
    for pair in ALL.windows(2) {
        let wins = (0..20).filter(|&seed| {
            let (mut strengths, stronger) = (pair.to_vec(), seed as usize % 2);
            strengths.swap(1, stronger);
            let setup = setup(2, seed, |settings| {
                (settings.rule, settings.generation_limit) = (rule("B3/S23:T48,48"), 1000);
            });
            BotGame::new(setup, &strengths).play(1000).game.winner() == Some(Seat::ALL[stronger])
        });
        let wins = wins.count();
        assert!(wins >= 16, "{pair:?}: {wins} of 20");
    }
}
