//! Bad connections, wrong digests and dead hosts.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::*;
use engine::Store;
use engine::life::{Grid, Point, Size, State, Transform};
use game::{Direction, Game, Map, OtherCells, Rules, siege};

/// The game with a block that it should not have.
fn corrupted(game: &Game) -> Game {
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (Point::new(x, y), State::BLUE));
    let mut universe = game.universe().clone();
    universe.set_pattern(game.board().with_cells(block).unwrap()).unwrap();
    universe.set_generation(game.generation() + &1.into());
    game.showing(universe)
}

fn random_versus(random: &mut ChaCha8Rng) -> Setup {
    let mut setup = setup(random.random_range(2..=6), [0, 0, 40, 300][random.random_range(0..4)]);
    let size = Size::new(random.random_range(5..40), random.random_range(5..40)).unwrap();
    let settings = &mut setup.settings;
    settings.rule = ["Life", "B3(95)/S2(99)3"][random.random_range(0..2)].parse().unwrap();
    let arena = [Grid::Plane, Grid::Torus(size), Grid::Walled(size)][random.random_range(0..3)];
    *settings = settings.clone().with_arena(arena);
    settings.rules = Rules::NAMED[[0, 1, 2, 4][random.random_range(0..4)]].0;
    settings.other_cells = OtherCells::NAMED[random.random_range(0..2)].0;
    settings.noise = random.random();
    settings.generation_limit = 80;
    settings.settling_time = 5;
    let connection = (0..9).map(|x| (Point::new(x - 4, 1), State::LIVE[x as usize % 7]));
    setup.map =
        random.random_bool(0.5).then(|| Map::new(Store::default().empty().with_cells(connection).unwrap()));
    setup
}

/// A siege, or a game of friends against the map, that is soon over.
fn random_conquest(random: &mut ChaCha8Rng, mode: Mode) -> Setup {
    let players = random.random_range(2..=4);
    let mut setup = match mode {
        Mode::Challenge => game::challenges::find("Sparks").unwrap().setup(&Store::default()).unwrap(),
        _ => Setup::new(mode, players),
    };
    setup.players.resize(players, String::new());
    setup.settings.turn_timeout_ms = [0, 0, 40, 300][random.random_range(0..4)];
    setup.settings.net_hang_ms = 1000;
    match mode {
        Mode::Siege => {
            setup.settings.turn_timeout_ms *= 20;
            setup.settings.teams = if players == 4 { 2 } else { 0 };
            setup.settings.generation_limit = 8 * siege::LEAP;
        }
        Mode::Conquest | Mode::Frontier => setup.settings.generation_limit = 30,
        _ => {}
    }
    setup
}

/// Orders that are often refused, and sometimes built.
fn random_orders(random: &mut ChaCha8Rng, game: &Game, seat: Seat) -> Action {
    let heart = siege::heart(game, seat);
    let place = heart.corner.offset(random.random_range(-140..140), random.random_range(-140..140));
    let piece = siege::Piece::ALL[random.random_range(0..6)];
    let order = siege::Order::new(piece, Transform::ALL[random.random_range(0..8)], place, heart).unwrap();
    Action::Orders(siege::Orders::default().with(order).unwrap())
}

/// How many corruptions were noticed and reconnections made.
fn faulty_game(seed: u64, mode: Mode) -> [usize; 2] {
    let random = &mut <ChaCha8Rng as rand::SeedableRng>::seed_from_u64(seed);
    let mut setup = if mode == Mode::Hotseat { random_versus(random) } else { random_conquest(random, mode) };
    setup.seed = seed;
    let length = if mode == Mode::Siege { 6 } else { 40 };
    let mut world = started(setup);
    let seated = world.players.len();
    let (corrupt_at, watch_at) = (random.random_range(1..length), random.random_range(1..length));
    let (mut corrupt, mut watch) = (true, true);
    for player in &mut world.players {
        player.latency =
            (Time::from_millis(random.random_range(0..60)), Time::from_millis(random.random_range(1..40)));
    }
    while !world.host.game().is_over() {
        assert!(world.now < 600 * SECOND, "seed {seed} hangs");
        for at in 0..seated {
            let direction = Direction::ALL[random.random_range(0..9)];
            match random.random_range(0..4000) {
                0..2 => world.sever(at),
                2 => world.cut(at),
                3 => world.players[at].busy_until = world.now + 2 * SECOND,
                4..8 => world.client(at).chat("hello"),
                // A siege has few turns, so they come slowly enough for links to fail in between.
                8..40 if mode == Mode::Siege => {
                    let orders = random_orders(random, world.host.game(), Seat::ALL[at]);
                    world.client(at).act(orders)
                }
                _ if mode == Mode::Siege => {}
                // They give a level up, try it again, and at last give the game up.
                8..1500 if mode.is_solo() && (world.turns() > 90 || (50..53).contains(&world.turns())) => {
                    world.client(at).act(Action::Surrender)
                }
                1500..1700 if mode.is_solo() && world.turns() <= 90 => {
                    world.client(at).act(Action::Choose(1))
                }
                8..150 => world.client(at).act(Action::Hatch),
                150..250 => world.client(at).act(Action::Leap(7)),
                250..700 => world.client(at).act(Action::Move(direction)),
                700..1500 => world.client(at).act(Action::Plant(direction)),
                _ => {}
            }
        }
        if world.turns() >= corrupt_at && std::mem::take(&mut corrupt) {
            world.client(random.random_range(0..seated)).corrupt(corrupted);
        }
        if world.turns() >= watch_at && std::mem::take(&mut watch) {
            world.join(Identity::default());
        }
        world.tick();
    }
    world.run(6 * SECOND);

    let log = bytes_of(world.host.log());
    for player in &world.players {
        assert_eq!(player.client.game().map(Game::digest), Some(world.host.game().digest()), "seed {seed}");
        // A client that has seen the end does not come back for the chat after it.
        let own = bytes_of(player.client.log().unwrap());
        assert!(own == log || player.client.ended().is_some() && log.starts_with(&own), "seed {seed}");
    }
    replayed(world.host.log());
    let count = |test: fn(&&Update) -> bool| {
        world.players.iter().flat_map(|player| &player.updates).filter(test).count()
    };
    [
        count(|update| matches!(update, Update::Diverged { .. })),
        count(|update| matches!(update, Update::Reconnecting)),
    ]
}

fn faulty_games(seeds: std::ops::Range<u64>, modes: &[Mode]) {
    let games = seeds.clone().count();
    let [repairs, reconnections] = seeds
        .zip(modes.iter().cycle())
        .map(|(seed, &mode)| faulty_game(seed, mode))
        .fold([0; 2], |sum, game| [sum[0] + game[0], sum[1] + game[1]]);
    assert!(repairs > games / 2 && reconnections > games, "{repairs} repairs, {reconnections} reconnections");
}

#[test]
fn games_over_bad_links_end_with_equal_digests_and_replays() {
    faulty_games(0..40, &[Mode::Hotseat]);
}

#[test]
fn sieges_over_bad_links_end_with_equal_digests_and_replays() {
    faulty_games(0..12, &[Mode::Siege]);
}

/// In these games, the wrong cells end a client's game, and it loses its link before the repair arrives.
#[test]
fn a_game_that_ends_only_because_it_has_gone_wrong_is_repaired_and_goes_on() {
    for seed in [158, 200, 914] {
        let [repairs, _] = faulty_game(seed, Mode::Siege);
        assert!(repairs > 0);
    }
}

#[test]
fn games_against_the_map_over_bad_links_end_with_equal_digests_and_replays() {
    faulty_games(0..24, &[Mode::Frontier, Mode::Conquest, Mode::Campaign, Mode::Challenge]);
}

#[test]
#[ignore = "slow: the other 960 games"]
fn a_thousand_games_over_bad_links_end_with_equal_digests_and_replays() {
    faulty_games(40..1000, &Mode::NAMED.map(|(mode, _)| mode));
}

#[test]
fn a_wrong_digest_is_noticed_in_its_turn_reported_and_repaired() {
    let mut world = started(setup(2, 0));
    world.play(&[0, 1], SECOND / 4);
    world.run(SECOND / 4);
    let turn = world.turns() as u64 + 1;
    world.client(1).corrupt(corrupted);
    world.play(&[0, 1], SECOND);
    world.run(SECOND / 4);
    let is_divergence = |update: &Update| matches!(update, Update::Diverged { turn: at } if *at == turn);
    assert!(world.players[1].updates.iter().any(is_divergence));
    assert!(world.has_said(&format!("Bob's game differed from the host's at turn {turn}")));
    assert_eq!(world.client(1).game().map(Game::digest), Some(world.host.game().digest()));
    assert!(world.turns() as u64 > turn + 20);
}

#[test]
fn a_silent_peer_holds_the_others_up_only_for_the_hang_time_and_its_token_gets_its_seat_back() {
    let mut world = started(setup(2, 0));
    let token = world.client(1).token();
    world.cut(1);
    world.players[1].busy_until = Time::MAX;
    world.play(&[0], SECOND / 2);
    assert_eq!((world.turns(), world.client(0).waiting_for().collect()), (0, vec![Seat::ALL[1]]));
    world.play(&[0], SECOND);
    assert!(world.turns() > 10 && world.client(0).roster().members[1].away);

    let impostor = world.join_as("Bob");
    let bob = world.join(with_token(token));
    world.play(&[0], SECOND);
    assert_eq!([impostor, bob].map(|at| world.client(at).seat_to_act()), [None, Some(Seat::ALL[1])]);
    assert!(world.has_said("Bob is back"));
}

#[test]
fn a_machine_that_is_deep_in_a_leap_is_waited_for_and_not_dropped() {
    for timeout in [0, 50] {
        let mut world = started(setup(2, timeout));
        (0..2).for_each(|at| world.client(at).act(Action::Leap(500)));
        world.tick();
        world.players[1].busy_until = world.now + 30 * SECOND;
        world.play(&[0], 29 * SECOND);
        assert!(world.turns() < 50 && world.client(0).waiting_for().eq([Seat::ALL[1]]));
        world.play(&[0, 1], 3 * SECOND);
        assert!(*world.host.game().generation() > 520.into() && !world.has_said("not answering"));
    }
}

#[test]
fn when_the_host_dies_everyone_is_told_and_anyone_can_host_onward() {
    let mut world = started(setup(2, 0));
    world.play(&[0, 1], SECOND);
    world.outage = Some(Hangup::NotListening);
    world.sever(0);
    world.run(8 * SECOND);
    assert_eq!([0, 1].map(|at| world.players[at].client.ended()), [Some("the host is gone"); 2]);

    let (log, game) = replayed(world.client(1).log().unwrap());
    let before = log.turns.len();
    let mut onward = World::resuming(log, game, HostOptions::default(), 2);
    let joined = [1, 0].map(|at| onward.join_and_wait(with_token(world.client(at).token())));
    let seats = joined.map(|at| onward.client(at).me().unwrap().seat());
    assert_eq!(seats, [Some(Seat::ALL[1]), Some(Seat::ALL[0])]);
    onward.play(&[0, 1], SECOND);
    onward.run(SECOND);
    assert!(before > 20 && onward.turns() > before + 20);
    assert_eq!(bytes_of(onward.client(0).log().unwrap()), bytes_of(onward.host.log()));
}

#[test]
fn a_persistent_client_outlasts_a_long_outage_but_not_a_host_that_is_gone() {
    for (why, end) in [(Hangup::Lost, None), (Hangup::NotListening, Some("the host is gone"))] {
        let mut world = World::new(setup(2, 0), HostOptions::default(), 1);
        let (ann, bob) = (world.join_as("Ann"), world.join(Identity::default()));
        *world.client(bob) = Client::new(Identity::default(), Store::default(), Default::default())
            .persistent(ALL_AWAY_TIMEOUT);
        world.client(bob).set_ready(true);
        world.play(&[ann, bob], SECOND);
        world.outage = Some(why);
        world.cut(bob);
        world.run(60 * SECOND);
        world.outage = None;
        world.run(SECOND);
        assert!(world.client(ann).ended().is_some());
        let bob = world.client(bob);
        assert_eq!((bob.ended(), bob.is_in_step()), (end, end.is_none()));
    }
}

#[test]
fn a_wrong_port_is_told_from_a_wrong_address_and_neither_is_a_dropped_connection() {
    for (why, words) in
        [(Hangup::NotListening, "no game open on that port"), (Hangup::Lost, "nobody answers")]
    {
        let mut world = World::new(setup(2, 0), HostOptions::default(), 1);
        world.outage = Some(why);
        let bob = world.join_as("Bob");
        world.run(6 * SECOND);
        assert!(matches!(&world.players[bob].updates[..], [Update::Ended(why)] if why.contains(words)));
    }
}

#[test]
fn a_spectator_who_was_given_up_on_comes_back_to_the_same_game() {
    let mut world = started(setup(2, 0));
    let cy = world.join_as("Cy");
    world.cut(cy);
    world.players[cy].busy_until = world.now + 3 * SECOND;
    world.play(&[0, 1], 5 * SECOND);
    world.run(SECOND);
    assert!(world.has_said("Cy lost the connection"));
    assert_eq!(bytes_of(world.client(cy).log().unwrap()), bytes_of(world.host.log()));
}

#[test]
fn a_connection_that_fails_silently_is_suspected_long_before_it_is_given_up() {
    let mut setup = setup(2, 0);
    setup.settings.net_hang_ms = 10_000;
    let mut world = started(setup);
    world.cut(1);
    world.run(3 * SECOND);
    assert_eq!([0, 1].map(|at| world.client(at).is_host_silent()), [false, true]);
    assert!(world.client(1).is_in_step());
}
