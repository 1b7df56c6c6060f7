//! What a peer that misbehaves can and cannot do.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::channel::Channel;
use super::super::connections::{FROM_CLIENTS, FROM_HOST};
use super::super::guess_limiter::GuessLimiter;
use super::super::handshake::Secrets;
use super::super::link::Link;
use super::super::noise::Role;
use super::super::protocol::{Catchup, ToClient, ToHost};
use super::*;
use engine::{Control, Store};
use game::replay::snapshot::Snapshot;
use game::replay::{codec, wire};
use game::{Direction, Game};

#[test]
fn garbage_floods_and_oversized_messages_cost_only_that_connection() {
    let attacks: [fn(&mut World); 4] = [
        |world| world.inject(2, &[0xff; 64]),
        |world| world.forge(2, vec![0xee; 9]),
        |world| world.forge(2, vec![0; 5000]),
        |world| (0..3000).for_each(|_| world.forge(2, codec::encode(&ToHost::Chat(" ".repeat(400))))),
    ];
    for (index, attack) in attacks.into_iter().enumerate() {
        let mut world = started(setup(3, 0));
        attack(&mut world);
        world.play(&[0, 1, 2], 2 * SECOND);
        let is_drop = |update: &Update| matches!(update, Update::Reconnecting | Update::Ended(_));
        let is_dropped = |at: usize| world.players[at].updates.iter().any(is_drop);
        assert_eq!([0, 1, 2].map(is_dropped), [false, false, true], "attack {index}");
        assert!(world.turns() > 50, "attack {index}");
    }
}

#[test]
fn a_client_acts_only_for_its_own_seat_and_a_spectator_for_none() {
    let mut world = started(setup(2, 0));
    let spectator = world.join_as("Cy");
    let act = codec::encode(&ToHost::Act { turn: 0, action: Action::Move(Direction::East).into() });
    (0..500).for_each(|_| [0, spectator].into_iter().for_each(|at| world.forge(at, act.clone())));
    world.run(SECOND);
    assert_eq!(world.turns(), 0);
    world.play(&[1], 3 * SECOND);
    // What did not fit in the seat's queue was dropped.
    assert_eq!(world.turns(), 61);
    assert!(world.host.log().turns.iter().all(|(turn, _)| turn.action(Seat::ALL[1]) == Action::WAIT));
}

#[test]
fn names_and_chat_are_visibly_cut_lose_their_control_characters_and_have_a_rate() {
    let mut world = World::new(setup(2, 0), HostOptions::default(), 1);
    let (ann, bob) = (world.join_as(&format!("\u{1b}[2J{}", "A".repeat(99))), world.join_as("Bob"));
    let chat = codec::encode(&ToHost::Chat(format!("\u{7}\r\n{}", "x".repeat(900))));
    (0..50).for_each(|_| world.forge(ann, chat.clone()));
    world.run(SECOND / 2);
    let chat: Vec<_> =
        world.client(bob).log().unwrap().messages.iter().filter(|message| !message.name.is_empty()).collect();
    assert_eq!(chat.len(), 10);
    assert_eq!(chat[0].name, format!("[2J{}…", "A".repeat(20)));
    assert_eq!(chat[0].text, format!("{}…", "x".repeat(499)));
    let is_notice =
        |update: &&Update| matches!(update, Update::Message(said) if said.text.contains("not sent"));
    assert_eq!([ann, bob].map(|at| world.players[at].updates.iter().filter(is_notice).count()), [40, 0]);
}

#[test]
fn little_is_sent_to_a_peer_that_never_reads_however_much_it_says() {
    let random = &mut rand_chacha::ChaCha20Rng::seed_from_u64(1);
    let (mut host, mut deaf) = (Link::new(Time::ZERO, FROM_CLIENTS), Link::new(Time::ZERO, FROM_HOST));
    host.queue(&vec![0; 1 << 20]).unwrap();
    let mut sent = 0;
    for second in 1..2000 {
        host.receive(second * SECOND, &deaf.transmit(second * SECOND, SECOND, random), |_| ()).unwrap();
        sent += host.transmit(second * SECOND, SECOND, random).len();
    }
    assert!(sent < 40 << 10, "{sent}");
    assert_eq!(host.silence(2000 * SECOND), 2000 * SECOND);
}

#[test]
fn another_program_or_version_is_refused_in_plain_words() {
    let newer = "a newer hashland (protocol version 5, yours 4), so you need to upgrade";
    let older = "an older hashland (simulation version 1, yours 2), so they need to upgrade";
    for (greeting, words) in [
        (&b"HTTP/1.1 400"[..], "not hashland"),
        (b"hashland\x05\x00\x01\x00", newer),
        (b"hashland\x04\x00\x01\x00", older),
    ] {
        let secrets = Secrets { role: Role::Client, password: None, fingerprints: Vec::new() };
        let mut channel = Channel::new(Time::ZERO, [127, 0, 0, 1].into(), FROM_HOST, secrets, [0; 32]);
        let outcome = channel.receive(Time::ZERO, greeting, &mut GuessLimiter::new(), |_| ());
        assert!(matches!(&outcome, Err(Hangup::Refused(reason)) if reason.contains(words)), "{outcome:?}");
    }
}

#[test]
fn a_damaged_setup_or_snapshot_is_refused_or_else_is_the_same_game() {
    let (store, random) = (Store::default(), &mut ChaCha8Rng::seed_from_u64(1));
    let mut setup = setup(2, 0);
    setup.settings.noise = true;
    let game = Game::new(setup.clone(), &store).unwrap();
    let welcome = codec::encode(&ToClient::Welcome {
        id: 1,
        token: Token([0; 16]),
        setup: Some((0, Box::new(wire::StoredSetup::new(&setup).unwrap()))),
    });
    let (names, snapshot) = (setup.players.clone(), Snapshot::of(&game).unwrap());
    let sync = codec::encode(&ToClient::Sync(Box::new(Catchup {
        names,
        unix_time: 0,
        access: Default::default(),
        from: Default::default(),
        turns: vec![],
        messages: vec![],
        snapshot,
    })));
    let mut refused = 0;
    for round in 0..400 {
        let mut messages = [welcome.clone(), sync.clone()];
        let damaged = &mut messages[round % 2];
        // The ends of a snapshot are plain numbers, which no checksum guards.
        let at = if round % 4 == 1 {
            damaged.len() - random.random_range(1..20)
        } else {
            random.random_range(0..damaged.len())
        };
        damaged[at] = random.random();
        let mut client = Client::new(Identity::default(), store.clone(), Control::default());
        client.handle(Time::ZERO, 1, Incoming::Opened(None));
        messages.into_iter().for_each(|message| client.handle(Time::ZERO, 1, Incoming::Message(message)));
        refused += usize::from(client.ended().is_some());
        assert!(client.game().is_none_or(|synced| synced.digest() == game.digest()), "round {round}");
    }
    assert!(refused > 200, "{refused}");
}
