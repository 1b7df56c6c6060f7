//! Fuzzing what a peer can send: bytes to a handshake and to a link, and whole messages to a host and to a client.
//!
//! An input is a list of records, each a byte that says where the rest goes. The seeds are what passes
//! in a short game between real peers.

use std::net::{IpAddr, Ipv4Addr};

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;

use super::channel::Channel;
use super::connections::FROM_CLIENTS;
use super::guess_limiter::GuessLimiter;
use super::handshake::Secrets;
use super::link::Link;
use super::noise::Role;
use super::{
    Client, ConnectionId, Hangup, Host, HostOptions, Identity, Incoming, Order, Outgoing, StateMachine, Time,
};
use engine::Control;
use engine::fuzz::{STORE, Target, joined, records, with_timeout};
use game::replay::Replay;
use game::{Action, Direction, Game, Mode, Setup, TurnRequest};

pub const TARGETS: &[Target] = &[Target { name: "net", seeds, check }];

/// A record's first byte, by its remainder. Below [`CONNECTIONS`], it is the connection on which the host receives it.
const CONNECTIONS: u8 = 3;
const TO_CLIENT: u8 = 3;
const TO_LINK: u8 = 4;
const HANG_UP: u8 = 5;
const TO_HANDSHAKE: u8 = 6;
const KINDS: u8 = 7;

const TICK: Time = Time::from_millis(40);

fn host() -> Host {
    let mut setup = Setup::new(Mode::Hotseat, 2);
    setup.settings.turn_timeout_ms = 500;
    let game = Game::new(setup.clone(), &STORE).unwrap();
    let mut host = Host::new(Replay::new(setup), game, HostOptions::default(), [0; 32]).unwrap();
    for id in 0..CONNECTIONS {
        let fingerprint = (id == 0).then(|| host.owner().fingerprint());
        host.handle(Time::ZERO, id.into(), Incoming::Opened(fingerprint));
    }
    host
}

fn client(identity: Identity, id: ConnectionId, control: &Control) -> Client {
    let fingerprint = identity.tokens.first().map(|token| token.fingerprint());
    let mut client = Client::new(identity, STORE.clone(), control.clone());
    client.handle(Time::ZERO, id, Incoming::Opened(fingerprint));
    client
}

const ADDRESS: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

fn channel(role: Role) -> Channel {
    let secrets = Secrets { role, password: Some("word".into()), fingerprints: Vec::new() };
    Channel::new(Time::ZERO, ADDRESS, FROM_CLIENTS, secrets, [role as u8; 32])
}

/// What a client sends in a handshake that succeeds.
fn handshake() -> Vec<Vec<u8>> {
    let (mut host, mut client) = (channel(Role::Host), channel(Role::Client));
    let random = &mut ChaCha20Rng::seed_from_u64(0);
    let mut exchange = || {
        let bytes = client.transmit(TICK, TICK, random);
        host.receive(TICK, &bytes, &mut GuessLimiter::new(), drop).unwrap();
        client.receive(TICK, &host.transmit(TICK, TICK, random), &mut GuessLimiter::new(), drop).unwrap();
        [&[TO_HANDSHAKE], &bytes[..]].concat()
    };
    vec![exchange(), exchange(), exchange()]
}

fn messages<M: StateMachine>(
    machine: &mut M,
    now: Time,
    control: &Control,
) -> impl Iterator<Item = (ConnectionId, Vec<u8>)> + use<M> {
    machine.poll(now);
    if let Some(request) = machine.take_turn_request() {
        let request = TurnRequest { control: control.clone(), ..request };
        machine.finish_turn(now, platform::task::block_on(request.play()));
    }
    machine.take_outgoing().into_iter().filter_map(|outgoing| match outgoing {
        Outgoing::Message(id, bytes) => Some((id, bytes)),
        _ => None,
    })
}

fn seeds() -> Vec<Vec<u8>> {
    let control = &Control::default();
    let mut host = host();
    let owner = Identity { name: "Ann".into(), tokens: vec![host.owner()], ..Identity::default() };
    let mut clients = [client(owner, 0, control), client(Identity::default(), 1, control)];
    let (mut to_host, mut to_client) = (Vec::new(), Vec::new());
    let actions = [Action::Plant(Direction::East), Action::Hatch, Action::Leap(9), Action::WAIT];
    for tick in 0..8 {
        let now = TICK * tick;
        for client in &mut clients {
            match tick {
                1 => client.order(Order::Password("word".into())),
                2 => client.set_ready(true),
                3 => client.chat("Hello"),
                _ => client.act(actions[tick as usize % actions.len()]),
            }
            for (id, bytes) in messages(client, now, control) {
                to_host.push([&[id as u8], &bytes[..]].concat());
                host.handle(now, id, Incoming::Message(bytes));
            }
        }
        for (id, bytes) in messages(&mut host, now, control) {
            if id == 0 {
                to_client.push([&[TO_CLIENT], &bytes[..]].concat());
            }
            clients[id as usize].handle(now, id, Incoming::Message(bytes));
        }
    }
    let mut link = Link::new(Time::ZERO, FROM_CLIENTS);
    to_host.iter().for_each(|message| link.queue(message).unwrap());
    let packets = link.transmit(TICK, TICK, &mut ChaCha20Rng::seed_from_u64(0));
    let to_link: Vec<Vec<u8>> = packets.chunks(40).map(|part| [&[TO_LINK], part].concat()).collect();
    vec![joined(&to_host), joined(&to_client), joined(&to_link), joined(&handshake())]
}

/// An input is accepted if a turn is played, a handshake succeeds or a message is put together.
fn check(input: &[u8]) -> bool {
    with_timeout(|control| {
        let (mut host, mut client) = (host(), client(Identity::default(), 0, control));
        let mut link = Some(Link::new(Time::ZERO, FROM_CLIENTS));
        let mut channel = Some(channel(Role::Host));
        let mut guesses = GuessLimiter::new();
        let mut ids = [0, 1, 2];
        let mut now = Time::ZERO;
        let mut assembled = false;
        for (&kind, bytes) in records(input).filter_map(<[u8]>::split_first) {
            // The rest of the byte lets time pass.
            now += TICK * u32::from(kind / KINDS + 1);
            match kind % KINDS {
                TO_CLIENT => client.handle(now, 0, Incoming::Message(bytes.to_vec())),
                TO_LINK => {
                    let emit = |incoming| assembled |= matches!(incoming, Incoming::Message(_));
                    link.take_if(|link| link.receive(now, bytes, emit).is_err());
                }
                TO_HANDSHAKE => {
                    let emit = |incoming| assembled |= matches!(incoming, Incoming::Opened(_));
                    channel.take_if(|channel| channel.receive(now, bytes, &mut guesses, emit).is_err());
                }
                HANG_UP => {
                    let id = &mut ids[bytes.len() % usize::from(CONNECTIONS)];
                    host.handle(now, *id, Incoming::Closed(Hangup::Lost));
                    *id += ConnectionId::from(CONNECTIONS);
                    host.handle(now, *id, Incoming::Opened(None));
                }
                id => host.handle(now, ids[usize::from(id)], Incoming::Message(bytes.to_vec())),
            }
            messages(&mut host, now, control).chain(messages(&mut client, now, control)).for_each(drop);
            client.act(Action::WAIT);
        }
        assembled || host.game().turns() > 0 || client.game().is_some_and(|game| game.turns() > 0)
    })
}

#[test]
fn every_target_accepts_its_seeds() {
    engine::fuzz::check_seeds(TARGETS);
}
