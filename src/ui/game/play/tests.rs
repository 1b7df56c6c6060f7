//! The screen, driven by keys as a player would.

use std::time::Instant;

use egui::{Event, Modifiers, RawInput};
use session::planning::draft::NamedBlueprint;
use session::planning::impact::{self, Launched};
use session::planning::outlook;

use super::*;
use crate::ui::{EngineSettings, theme};
use game::{Direction, Game, Mode, OtherCells, Phase, Seat, Square, Strength, challenges};
use session::{Local, NetStatus};

struct Window {
    context: Context,
    play: Play,
    /// How many films have been skipped.
    films: u32,
    _folder: tempfile::TempDir,
}

impl Window {
    fn new(begin: impl FnOnce(std::path::PathBuf) -> Local) -> Self {
        let (folder, context) = (tempfile::tempdir().unwrap(), Context::default());
        theme::install(&context);
        let play = Play::new(Box::new(begin(folder.path().join("games/game.replay"))));
        let mut window = Self { context, play, films: 0, _folder: folder };
        window.settle(Vec::new());
        window
    }

    fn on(setup: game::Setup) -> Self {
        Self::new(|path| Local::start(setup, Vec::new(), path, EngineSettings::default()))
    }

    /// Runs frames until the screen waits for the player.
    fn settle(&mut self, mut events: Vec<Event>) {
        let began = Instant::now();
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0)));
        for frame in 0.. {
            let input = RawInput { events: std::mem::take(&mut events), screen_rect, ..Default::default() };
            let _ = self.context.run(input, |context| assert!(self.play.show(context).is_none()));
            let is_idle = |state: &PlayState| {
                state.orders.typed.is_empty() && state.seat().is_none_or(|seat| state.orders[seat].is_empty())
            };
            if self.play.leap_animation.is_some() {
                self.films += 1;
                events.push(Event::Text("x".into()));
            } else if frame >= 2
                && !self.play.session.status().busy
                && self.play.state.as_ref().is_some_and(is_idle)
            {
                return;
            }
            assert!(began.elapsed().as_secs() < 120, "the screen never came to rest");
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn keys(&mut self, keys: &str) {
        keys.chars().for_each(|key| self.settle(vec![Event::Text(key.into())]));
    }

    fn enter(&mut self) {
        self.press(Key::Enter);
    }

    fn press(&mut self, key: Key) {
        let event = |pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        self.settle(vec![event(true), event(false)]);
    }

    fn click(&mut self, square: Square, is_primary: bool) {
        self.state().click(square, is_primary);
        self.settle(Vec::new());
    }

    fn take_up(&mut self, name: &str) {
        let (state, entry) = (self.state(), explore::library::find(name).unwrap());
        let source = explore::library::Source::BuiltIn(entry);
        let design = NamedBlueprint::read(&source, &state.game.settings().rule).unwrap();
        state.tool.draft = Some(Draft::new(design, &state.game, Seat::FIRST));
    }

    fn state(&mut self) -> &mut PlayState {
        self.play.state.as_mut().unwrap()
    }

    fn game(&mut self) -> &Game {
        &self.state().game
    }

    fn last_line(&mut self) -> String {
        self.state().messages.log.lines().last().unwrap().text.clone()
    }
}

#[test]
fn hotseat_keys_go_to_each_human_in_turn_and_capitals_plant() {
    let mut window = Window::on(game::Setup::new(Mode::Hotseat, 2));
    let before = window.game().clone();
    window.keys("l");
    assert_eq!((window.game().turns(), window.state().seat()), (0, Some(Seat::ALL[1])));
    window.keys("L");
    let [first, second] =
        [0, 1].map(|seat| before.neighbor(before.players()[seat].position, Direction::East));
    assert_eq!(window.game().players()[0].position, first);
    assert_eq!(window.game().seeds().collect::<Vec<_>>(), [(second, Seat::ALL[1])]);
}

#[test]
fn each_press_gives_one_leap_whatever_the_bots_have_planted() {
    for (people, strength) in [(1, Strength::Weak), (1, Strength::Strong), (2, Strength::Medium)] {
        let mut setup = game::Setup::new(Mode::Hotseat, people + 2);
        setup.settings.generation_limit = 0;
        let bots = [vec![None; people], vec![Some(strength); 2]].concat();
        let mut window = Window::new(|path| Local::start(setup, bots, path, EngineSettings::default()));
        for leaps in 1..=3 {
            let has_planted = (0..200).any(|_| {
                window.keys(&".".repeat(people));
                window.game().seeds().next().is_some()
            });
            assert!(has_planted);
            window.keys(&"z".repeat(people));
            let game = window.game();
            assert_eq!(*game.generation(), (game.turns() + 63 * leaps).into());
        }
        assert!(window.state().messages.log.lines().all(|line| !line.text.contains("asked to leap")));
    }
}

#[test]
fn a_leap_that_waits_for_the_bots_comes_before_a_walk_that_was_ordered_after_it() {
    let (setup, bots) = (game::Setup::new(Mode::Hotseat, 2), vec![None, Some(Strength::Weak)]);
    let mut window = Window::new(|path| Local::start(setup, bots, path, EngineSettings::default()));
    let goal = window.game().players()[0].position.offset(3, 0);
    window.play.session.act(Seat::FIRST, game::Action::Leap(64));
    window.click(goal, true);
    let leapt = window.state().messages.log.lines().find(|line| line.text.starts_with("Leapt")).unwrap().turn;
    assert_eq!((window.game().turns(), window.state().position()), (leapt + 3, Some(goal)));
}

#[test]
fn bots_that_will_not_leap_cost_one_turn_and_say_why() {
    let (mut setup, bots) = (game::Setup::new(Mode::Hotseat, 2), vec![None, Some(Strength::Weak)]);
    setup.settings.generation_limit = 150;
    let mut window = Window::new(|path| Local::start(setup, bots, path, EngineSettings::default()));
    window.keys("z");
    assert_eq!(window.last_line(), "The bots will not leap now: they want to play the last generations.");
    assert_eq!(window.game().turns(), 1);
}

#[test]
fn an_offer_sets_the_leap_only_while_it_is_open() {
    let mut window = Window::on(game::Setup::new(Mode::Hotseat, 1));
    let state = window.state();
    let lengths = [vec![(Seat::ALL[1], 9000)], vec![]].map(|leap_offers| {
        let before = state.status.clone();
        state.status.network = Some(NetStatus { leap_offers, ..NetStatus::default() });
        state.leap.follow_offer(&before, &state.status);
        state.leap_length()
    });
    assert_eq!(lengths, [9000, 64]);
}

#[test]
fn ones_own_offer_is_not_told_as_a_refusal_while_it_stands() {
    use game::Event::LeapRefused;
    let mut setup = game::Setup::new(Mode::Hotseat, 2);
    let mut window = Window::on(setup.clone());
    // A session with a clock would never come to rest.
    setup.settings.turn_timeout_ms = 100;
    window.state().game = Game::new(setup, &Default::default()).unwrap();
    let (state, [own, other]) = (window.state(), [Seat::ALL[0], Seat::ALL[1]]);
    (state.status.local, state.status.network) = (vec![own], Some(NetStatus::default()));
    for (asking, told) in [(vec![own], 0), (vec![other], 1), (vec![own, other], 2)] {
        let mut events = asking.into_iter().map(LeapRefused).collect();
        state.orders.retry_leap(&state.game, &state.status, &Default::default(), &mut events).unwrap();
        assert_eq!(events.len(), told);
    }
}

#[test]
fn looking_around_chatting_and_refused_actions_cost_no_turn() {
    let mut window = Window::on(game::Setup::new(Mode::Hotseat, 1));
    window.keys("whjklwe");
    window.enter();
    window.keys("hi");
    window.enter();
    assert_eq!((window.last_line().as_str(), window.game().turns()), ("hi", 0));
    window.keys(">z");
    assert_eq!(window.game().turns(), 1);
}

#[test]
fn following_the_hints_with_the_mouse_solves_the_tutorial() {
    let mut window = Window::on(challenges::first().setup(&Default::default()).unwrap());
    window.enter();
    for _ in 0..40 {
        let Some(hint) = window.state().guide.hint.clone() else { break };
        match hint.squares.first() {
            _ if hint.text.contains("Press Space") => window.keys(" "),
            _ if hint.text.contains("comma") => window.keys(","),
            Some(&square) => window.click(square, !hint.text.contains("to plant")),
            None => window.keys("."),
        }
    }
    assert_eq!(window.game().winner(), Some(Seat::FIRST));
}

#[test]
fn waiting_stops_with_its_reason_before_a_deadly_glider_arrives() {
    let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
        .map(|(x, y)| (Square::new(x - 6, y - 6).point(), Seat::ALL[1].color()));
    let mut setup = game::Setup::new(Mode::Hotseat, 1);
    setup.map = Some(game::Map::new(engine::Store::default().empty().with_cells(glider).unwrap()));
    (setup.settings.other_cells, setup.starts) = (OtherCells::Deadly, vec![Square::default()]);
    let mut window = Window::on(setup);
    window.keys("g");
    assert_eq!(window.last_line(), "Stopped. Deadly cells are near.");
    assert!(window.game().turns() > 4 && window.game().players()[0].out.is_none());
}

#[test]
fn a_lost_level_can_be_tried_again() {
    let mut window = Window::on(game::Setup::new(Mode::Frontier, 1));
    window.keys("llQ");
    window.enter();
    assert!(matches!(window.game().phase(), Phase::BetweenLevels(outcome) if outcome.winner.is_none()));
    window.enter();
    assert_eq!((window.game().phase(), window.game().level_turns()), (Phase::Playing, 0));
}

#[test]
fn in_a_solo_game_a_second_enter_leaves_the_keys_alone_and_an_empty_hatch_costs_no_turn() {
    let mut window = Window::on(game::Setup::new(Mode::Frontier, 1));
    window.enter();
    window.enter();
    window.keys(" l");
    assert_eq!((window.game().turns(), window.game().players()[0].position), (1, Square::new(1, 6)));
}

#[test]
fn an_outlook_is_what_planting_hatching_and_leaping_then_give() {
    let mut window = Window::on(game::Setup::new(Mode::Conquest, 1));
    window.enter();
    window.keys("zzz");
    let before = window.game().clone();
    let mut foreseen = before.level().field[0].squares().filter_map(|square| {
        let outlook = outlook::Outlook::of(&before, Seat::FIRST, &outlook::Plan::Plant(square), 64)?;
        Some((square, outlook.to_string()))
    });
    let (square, forecast) = foreseen.next().unwrap();
    window.click(square, false);
    window.keys(" z");
    let [now, then] = [&before, window.game()].map(|game| game.cells(Seat::ALL[1].color()).clone());
    assert!(forecast.starts_with(&format!("enemy {now} → {then}, you 0 → ")), "{forecast}");
}

#[test]
#[ignore = "slow: a bot plays four levels first"]
fn an_eater_an_aimed_gun_and_the_offered_leaps_take_a_fortress_ten_thousand_squares_away() {
    let mut window = Window::new(|path| {
        let mut game = Game::new(game::Setup::new(Mode::Frontier, 1), &Default::default()).unwrap();
        std::fs::create_dir(path.parent().unwrap()).unwrap();
        let mut recorder = game::replay::Recorder::create(&path, game.setup()).unwrap();
        let mut bot = Strength::Strong.bot();
        while game.level().number < 5 {
            assert!(game.turns() < 3000, "the bot is stuck");
            let action =
                if game.phase() == Phase::Playing { bot.act(&game, Seat::FIRST) } else { Action::Proceed };
            let turn = game::SealedTurn::all(action);
            game.play(&turn).unwrap();
            recorder.turn(&turn, game.digest()).unwrap();
        }
        Local::resume(path.clone(), None, Vec::new(), path, EngineSettings::default())
    });
    window.keys("G");
    window.take_up("Gosper glider gun");
    window.enter();
    assert!(window.state().leap_length() > 40_000);
    window.keys(&"z".repeat(20));
    assert_eq!(window.game().levels_won(), 5);
}

#[test]
fn undo_takes_back_one_order_at_a_time_and_even_a_lost_level() {
    let mut window = Window::on(game::Setup::new(Mode::Frontier, 1));
    window.keys("l");
    let after_step = window.game().digest();
    window.click(Square::new(9, 9), true);
    let after_walk = window.game().digest();
    window.keys("Q");
    window.enter();
    assert!(window.game().outcome().is_some());
    for expected in [after_walk, after_step] {
        window.press(Key::Backspace);
        assert_eq!(window.game().digest(), expected);
    }
    let recording = game::replay::Replay::open(window.play.session.recording().unwrap(), &Default::default());
    assert_eq!(recording.unwrap().turns.len(), 1);
}

#[test]
fn one_order_harvests_the_missing_seeds_and_builds() {
    let mut setup = game::Setup::new(Mode::Frontier, 1);
    setup.settings.starting_seeds = 2;
    let mut window = Window::on(setup);
    window.enter();
    window.take_up("Eater");
    window.click(Square::new(-8, 8), true);
    assert_eq!((window.game().score(Seat::FIRST), window.game().players()[0].seeds), (11u8.into(), 0));
}

#[test]
fn the_campaign_offers_a_blueprint_after_a_win_and_an_aimed_shot_is_filmed_to_its_end() {
    let mut window = Window::on(game::Setup::new(Mode::Campaign, 1));
    window.keys("uuuuuuuuu");
    window.keys(&format!("{}N bbbbbbbjjjN yyyyB z", "l".repeat(26)));
    assert_eq!((window.game().levels_won(), window.films), (1, 0));
    window.enter();
    window.press(Key::ArrowRight);
    window.enter();
    assert_eq!(campaign::owned(window.game()).unwrap(), ["Block", "Glider", "Beehive"]);
    window.enter();
    window.take_up("Glider");
    window.enter();
    window.keys("z");
    assert_eq!((window.game().levels_won(), window.films), (2, 1));
    assert_eq!(sound::take_request(&window.context), Some(sound::Sound::Win));
}

#[test]
fn every_line_of_fire_in_the_campaign_is_aimed_along_by_the_blueprint_that_it_is_for() {
    let solutions = include_str!("../../../../tests/solutions/campaign.txt").lines();
    let mut game = Game::new(game::Setup::new(Mode::Campaign, 1), &Default::default()).unwrap();
    for solution in solutions {
        let name = match game.level().number {
            2 | 4 | 6 | 7 => Some("Glider"),
            3 => Some("Lightweight spaceship"),
            5 | 10 => Some("Gosper glider gun"),
            _ => None,
        };
        if let Some(entry) = name.and_then(explore::library::find) {
            let design =
                NamedBlueprint::read(&explore::library::Source::BuiltIn(entry), &game.settings().rule)
                    .unwrap();
            let estimate = Draft::new(design, &game, Seat::FIRST).estimate(&game, Seat::FIRST).clone();
            let launched = Launched {
                blueprint: estimate.blueprint,
                corner: estimate.corner,
                flight: estimate.flight.unwrap(),
            };
            let impact = impact::of_build(&game, Seat::FIRST, &launched).flatten();
            assert!(impact.is_some_and(|impact| impact.clears), "level {}: {impact:?}", game.level().number);
        }
        game = game::solution::played(&game, solution).unwrap();
        game.play(&game::SealedTurn::all(Action::Proceed)).unwrap();
    }
}

#[test]
fn a_siege_is_planned_with_undo_handed_in_by_the_clock_and_won() {
    let mut window = Window::on(game::Setup::new(Mode::Siege, 2));
    window.enter();
    for undoes in [true, false] {
        window.press(Key::Num2);
        let state = window.state();
        let plan = state.plan.as_mut().unwrap();
        plan.cursor = Square::new(50, -44);
        plan.place(&state.game).unwrap();
        if undoes {
            window.press(Key::Backspace);
        }
    }
    window.state().status.clock = Some(Duration::from_millis(500));
    window.state().update_plan();
    window.settle(Vec::new());
    let second = window.state().plan.as_ref().unwrap();
    assert_eq!((second.seat, second.orders.iter().count()), (Seat::ALL[1], 0), "the first plan is secret");
    (0..3).for_each(|_| window.press(Key::Space));
    assert_eq!((window.game().winner(), window.game().turns(), window.films), (Some(Seat::FIRST), 2, 2));
}

#[test]
fn a_won_challenge_is_kept_as_a_best_and_its_copied_solution_wins_again() {
    let challenge = challenges::find("Head on").unwrap();
    let mut window = Window::on(challenge.setup(&Default::default()).unwrap());
    window.keys("u>ULJY ");
    assert_eq!(window.state().guide.hint, None);
    window.keys("zzz");
    let folder = window.play.session.recording().unwrap().parent().unwrap().to_owned();
    let kept = session::library::Progress::add(&folder, window.game());
    assert_eq!(kept.bests["Head on"], game::solution::Score::of(window.game()));

    let Play { state, session, .. } = &mut window.play;
    state.as_mut().unwrap().copy_solution(&**session, &window.context);
    let enter = Event::Key {
        key: egui::Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Default::default(),
    };
    let mut dialog = crate::ui::link::LinkDialog::default();
    let [_, _, output] = [vec![], vec![], vec![enter]].map(|events| {
        window.context.run(egui::RawInput { events, ..Default::default() }, |context| dialog.show(context))
    });
    let [egui::OutputCommand::CopyText(text)] = &output.platform_output.commands[..] else {
        panic!("nothing was copied")
    };
    let replay = platform::task::block_on(challenges::read_shared(text, &Default::default())).unwrap();
    assert_eq!(replay.turns.last().unwrap().1, window.game().digest());
}

#[test]
fn a_teammate_who_lets_the_turns_pass_agrees_to_a_leap() {
    let mut window = Window::on(game::Setup::new(Mode::Frontier, 2));
    window.keys("lg");
    window.keys("z");
    assert_eq!((window.game().turns(), window.game().level_generations()), (3, 2 + 64));
}

#[test]
fn a_leap_costs_no_turn_while_a_teammate_has_a_seed_planted() {
    let mut window = Window::on(game::Setup::new(Mode::Frontier, 2));
    window.keys("jJz");
    assert_eq!((window.game().turns(), window.state().seat()), (1, Some(Seat::FIRST)));
    assert!(window.last_line().contains("They must hatch first"));
}
