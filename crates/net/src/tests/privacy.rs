//! Who gets in, who gets a seat, and what an eavesdropper sees.

use super::*;

const PASSWORD: &str = "open sesame";

fn private_lobby() -> World {
    World::new(setup(2, 0), HostOptions { password: PASSWORD.into(), ..HostOptions::default() }, 1)
}

/// A private game that Ann and Bob have played for a while.
fn private_game() -> World {
    let mut world = private_lobby();
    for name in ["Annabel", "Bob"] {
        world.join_and_wait(named(name, PASSWORD));
    }
    world.play(&[0, 1], SECOND / 2);
    world
}

fn resumed(world: &World) -> World {
    let (log, game) = replayed(world.host.log());
    World::resuming(log, game, HostOptions { password: "another".into(), ..HostOptions::default() }, 2)
}

fn contains(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

impl World {
    fn seat_of(&mut self, client: usize) -> Option<u8> {
        self.client(client).me().unwrap().seat().map(Seat::number)
    }
}

#[test]
fn no_password_token_name_or_chat_can_be_read_on_the_wire_and_no_secret_in_the_recording() {
    let mut world = private_game();
    world.client(0).chat("meet me at noon");
    world.sever(0);
    world.play(&[0, 1], SECOND);
    world.client(0).chat("meet me at noon");
    world.run(SECOND);
    assert!(world.has_said("meet me at noon"));
    let token = world.client(0).token().unwrap();
    let secrets = [PASSWORD.as_bytes(), &token.0];
    for text in secrets.into_iter().chain([&token.fingerprint().0[..], b"Annabel", b"at noon"]) {
        assert!(world.players.iter().all(|player| !contains(&player.wiretap, text)), "{text:?}");
    }
    assert!(contains(&world.players[0].wiretap, b"hashland"), "the greeting shows that the tap works");
    assert!(secrets.iter().all(|secret| !contains(&bytes_of(world.host.log()), secret)));
}

#[test]
fn a_frame_that_is_forged_on_the_way_costs_the_connection_and_does_nothing_else() {
    let mut world = private_game();
    let forged = [&[40, 0][..], &[7; 40]].concat();
    world.inject(0, &forged);
    let before = world.turns();
    world.play(&[0, 1], 2 * SECOND);
    assert!(world.players[0].updates.iter().any(|update| matches!(update, Update::Reconnecting)));
    assert!(world.turns() > before + 20 && world.seat_of(0) == Some(1));
}

#[test]
fn a_client_with_a_password_does_not_take_a_host_that_asks_for_none() {
    let mut world = World::new(setup(2, 0), HostOptions::default(), 1);
    let ann = world.join_and_wait(named("Ann", PASSWORD));
    assert!(world.client(ann).ended().unwrap().contains("has no code or password"));
}

#[test]
fn guesses_are_rationed_by_address_and_hold_up_no_other_player() {
    let mut world = private_lobby();
    let guessers: Vec<usize> =
        (0..30).map(|guess| world.join(named("Eve", &format!("guess {guess}")))).collect();
    world.run(SECOND);
    let ann = world.join(named("Ann", PASSWORD));
    world.players[ann].address = [192, 0, 2, 1].into();
    world.run(SECOND / 4);
    assert_eq!(world.seat_of(ann), Some(1));
    world.run(6 * SECOND);
    let told = |words| {
        guessers.iter().filter(|&&at| world.players[at].client.ended().unwrap().contains(words)).count()
    };
    assert_eq!([told("is wrong"), told("too many")], [7, 23]);
}

#[test]
fn guesses_from_many_addresses_are_rationed_too() {
    let mut guesses = super::super::guess_limiter::GuessLimiter::new();
    let allowed = (0..=255).filter(|&last| {
        let is_allowed = guesses.allows(SECOND, [192, 0, 2, last].into());
        guesses.count_wrong(SECOND, [192, 0, 2, last].into());
        is_allowed
    });
    assert_eq!(allowed.count(), 30);
}

#[test]
fn in_a_resumed_game_a_seat_goes_to_its_token_and_not_to_its_name() {
    let mut first = private_game();
    let mut world = resumed(&first);
    assert!(world.host.log().access.is_private);
    let stranger = world.join_and_wait(named("Bob", ""));
    let impostor = world.join_and_wait(named("Bob", "another"));
    let bob = world.join_and_wait(with_token(first.client(1).token()));
    assert_eq!(world.client(stranger).ended(), Some("this game needs a password"));
    assert_eq!([impostor, bob].map(|at| world.seat_of(at)), [None, Some(2)]);

    let (seat, spare) = world.host.spare_tokens().next().unwrap();
    let guest = world.join_and_wait(with_token(Some(spare)));
    assert_eq!((seat, world.seat_of(guest), world.host.has_started()), (Seat::FIRST, Some(1), true));
}

#[test]
fn the_person_who_resumes_a_game_can_give_a_seat_away() {
    let mut world = resumed(&private_game());
    let owner = world.join_and_wait(Identity { name: "Bob".into(), ..with_token(Some(world.host.owner())) });
    let cy = world.join_and_wait(named("Cy", "another"));
    let member = world.client(cy).me().unwrap().id;
    for (who, seat) in [(cy, None), (owner, Some(1))] {
        world.client(who).order(Order::GiveSeat { seat: 0, member });
        world.run(SECOND / 4);
        assert_eq!([owner, cy].map(|at| world.seat_of(at)), [Some(2), seat]);
    }
}

#[test]
fn the_fingerprint_in_a_recording_does_not_stand_in_for_its_token() {
    use super::super::protocol::{Hello, ToHost};

    let mut world = resumed(&private_game());
    let fingerprint = world.host.log().access.owners[0];
    for token in [None, Some(Token([1; 16]))] {
        let hello = ToHost::Hello(Hello { name: "Eve".into(), spectator: false, token, earlier: None });
        world.host.handle(Time::ZERO, 9, Incoming::Opened(fingerprint));
        world.host.handle(Time::ZERO, 9, Incoming::Message(game::replay::codec::encode(&hello)));
        assert!(world.host.take_outgoing().contains(&Outgoing::Close(9)));
    }
    assert!(!world.has_said("Eve"));
}
