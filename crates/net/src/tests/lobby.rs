//! Gathering for a game, and its turns when nothing goes wrong.

use super::*;
use game::{Direction, Elimination, Strength};

#[test]
fn everyone_sees_the_names_seats_and_rules_and_the_game_waits_until_all_are_ready() {
    let mut world = World::new(setup(2, 0), HostOptions::default(), 1);
    let ann = world.join_as("Ann");
    world.client(ann).set_ready(false);
    let (twin, late) = (world.join_as("Ann"), world.join_as(""));
    let members = world.client(late).roster().members.iter();
    let seen = members.map(|member| (member.name.clone(), member.seat().map(Seat::number), member.ready));
    let expected = [("Ann", Some(1), false), ("Ann 2", Some(2), true), ("Spectator", None, true)];
    assert_eq!(seen.collect::<Vec<_>>(), expected.map(|(name, seat, ready)| (name.to_owned(), seat, ready)));
    assert_eq!(world.client(twin).setup().unwrap().settings, setup(2, 0).settings);
    assert!(!world.host.has_started());

    world.client(ann).set_ready(true);
    world.run(SECOND);
    assert_eq!(world.client(late).game().unwrap().setup().players, ["Ann", "Ann 2"]);
}

#[test]
fn only_the_owner_can_seat_bots_remove_players_and_set_a_password() {
    let mut world = World::new(setup(4, 0), HostOptions::default(), 1);
    let owner = world.join(Identity { tokens: vec![world.host.owner()], ..named("Ann", "") });
    let bob = world.join_as("Bob");
    for (who, members) in [(bob, 2), (owner, 3)] {
        world.client(who).order(Order::SeatBot { seat: 3, strength: 0 });
        world.client(who).order(Order::Password("sesame".into()));
        world.run(SECOND);
        let roster = world.client(bob).roster();
        assert_eq!((roster.members.len(), roster.has_password), (members, who == owner));
    }
    let id = world.client(bob).me().unwrap().id;
    world.client(owner).order(Order::Remove(id));
    let tries = ["", "Sesame", "sesame"].map(|password| world.join(named("Cy", password)));
    world.run(SECOND);
    let ends = [bob, tries[0], tries[1], tries[2]].map(|at| world.players[at].client.ended());
    let reasons = ["the host removed you", "this game needs a password", "the password is wrong"];
    assert_eq!(ends, [Some(reasons[0]), Some(reasons[1]), Some(reasons[2]), None]);
}

#[test]
fn nobody_is_sent_anything_of_an_action_before_its_turn_is_sealed() {
    let [idle, acting] = [false, true].map(|acts| {
        let mut world = started(setup(3, 0));
        if acts {
            world.client(0).act(Action::Plant(Direction::North));
        }
        world.run(SECOND);
        (world.turns(), world.players[1].bytes_received, world.client(1).waiting_for().count())
    });
    // All that differs is the list of those who are waited for.
    assert_eq!((idle, acting), ((0, idle.1, 3), (0, idle.1, 2)));
}

#[test]
fn a_timed_turn_ends_when_all_have_acted_or_the_time_is_up() {
    let mut world = started(setup(2, 1000));
    world.play(&[0], 5 * SECOND + SECOND / 2);
    assert_eq!(world.turns(), 5);
    world.play(&[0, 1], SECOND);
    assert!(world.turns() > 30);
}

#[test]
fn real_time_keeps_its_beat_over_a_slow_link_and_everyones_actions_are_as_late() {
    let mut world = started(setup(2, 50));
    world.players[1].latency = (Time::from_millis(75), Time::ZERO);
    world.play(&[0, 1], 5 * SECOND);
    let (before, delay) = (world.turns(), world.client(0).roster().delay);
    assert!((3..=4).contains(&delay), "{delay}");
    let ping = world.client(0).roster().members[1].ping_ms.unwrap();
    assert!((140..180).contains(&ping), "{ping}");

    let step = Action::Move(Direction::East);
    for _ in 0..2000 {
        (0..2).for_each(|at| world.client(at).act(step));
        world.tick();
    }
    assert_eq!(world.turns() - before, 200);
    // Both act in every turn, though one hears of each three turns late.
    let mut later = world.host.log().turns[before + 10..].iter();
    assert!(later.all(|(turn, _)| turn.action(Seat::ALL[0]) == step && turn.action(Seat::ALL[1]) == step));
}

#[test]
fn a_surrendered_player_watches_on_and_one_who_leaves_surrenders() {
    let mut world = started(setup(4, 0));
    world.client(0).act(Action::Surrender);
    world.client(1).leave();
    world.play(&[2, 3], SECOND);
    let outs: Vec<_> = world.client(0).game().unwrap().players().iter().map(|player| player.out).collect();
    assert_eq!(outs, [Some(Elimination::Surrendered), Some(Elimination::Surrendered), None, None]);
    assert!(world.client(0).game().unwrap().turns() > 20 && world.has_said("Bob left"));
}

#[test]
fn a_dedicated_server_takes_no_seat_and_bots_take_the_last() {
    let mut world =
        World::new(setup(3, 0), HostOptions { bots: vec![Strength::Weak; 2], ..HostOptions::default() }, 1);
    let ann = world.join_as("Ann");
    world.play(&[ann], SECOND / 4);
    assert_eq!((world.client(ann).me().unwrap().seat(), world.turns() > 5), (Some(Seat::FIRST), true));
    // They do not play on while she is away.
    world.cut(ann);
    world.players[ann].busy_until = 100 * SECOND;
    world.run(3 * SECOND);
    let turns = world.turns();
    world.run(3 * SECOND);
    assert_eq!((world.turns(), world.has_said("Ann is not answering")), (turns, true));
}

#[test]
fn a_sandbox_stops_when_its_last_player_surrenders_or_leaves_the_bots_to_it() {
    for bots in [0, 1] {
        let mut setup = setup(1 + bots, 0);
        setup.settings.rules = game::Rules::Sandbox;
        let mut world =
            World::new(setup, HostOptions { bots: vec![Strength::Weak; bots], ..HostOptions::default() }, 1);
        let ann = world.join_as("Ann");
        let ann = world.client(ann);
        if bots == 0 {
            ann.act(Action::Surrender)
        } else {
            ann.leave()
        }
        world.run(SECOND);
        assert_eq!((world.turns(), world.host.ended()), (1, Some("nobody is left to play")));
    }
}

#[test]
fn hanging_up_keeps_only_a_seat_in_a_game_that_has_started() {
    for (seats, left) in [(2, [false, true]), (4, [true, true])] {
        let mut world = World::new(setup(seats, 0), HostOptions::default(), 1);
        let [_, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| world.join_as(name));
        [bob, cy].into_iter().for_each(|at| world.client(at).hang_up());
        world.run(SECOND / 4);
        assert_eq!(["Bob left", "Cy left"].map(|words| world.has_said(words)), left);
    }
}

#[test]
fn a_full_house_of_spectators_keeps_no_player_from_a_free_seat() {
    let mut world = World::new(setup(2, 0), HostOptions::default(), 1);
    let spectators: Vec<usize> =
        (0..33).map(|_| world.join_and_wait(Identity { spectator: true, ..Identity::default() })).collect();
    let (ann, bob) = (world.join_as("Ann"), world.join_as("Bob"));
    let ends = [31, 32].map(|at| world.players[spectators[at]].client.ended());
    assert_eq!(ends, [None, Some("the game is full")]);
    assert_eq!([ann, bob].map(|at| world.client(at).seat_to_act()), [0, 1].map(|at| Some(Seat::ALL[at])));
}

#[test]
fn noise_that_is_too_large_to_send_is_refused_before_it_is_made() {
    let mut large = setup(2, 0).settings;
    large.noise = true;
    large = large.with_arena(engine::life::Grid::Torus(engine::life::Size::new(16_384, 16_384).unwrap()));
    let mut world = World::new(setup(2, 0), HostOptions::default(), 1);
    let owner = world.join_and_wait(Identity { tokens: vec![world.host.owner()], ..Identity::default() });
    world.client(owner).change(large, 2);
    world.run(SECOND);
    assert!(world.has_said("too large to send") && !world.host.game().settings().noise);
}

#[test]
fn the_host_waits_for_a_slow_spectator_to_reach_the_end() {
    let mut short = setup(2, 0);
    short.settings.generation_limit = 40;
    short.settings.settling_time = 5;
    let mut world = started(short);
    let cy = world.join_as("Cy");
    world.players[cy].busy_until = 60 * SECOND;
    world.play(&[0, 1], 30 * SECOND);
    assert!(world.turns() == 40 && !world.host.has_everyone_finished());
    world.run(31 * SECOND);
    assert!(world.host.has_everyone_finished());
    assert_eq!(world.client(cy).game().unwrap().turns(), 40);
}
