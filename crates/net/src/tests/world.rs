//! A host and its clients on virtual time, joined by links that delay, split and merge.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::connections::{Connections, FROM_CLIENTS, FROM_HOST, SocketCommand};
use super::super::*;
use engine::{Control, Store};
use game::replay::Replay;
use game::{Bot, Event, Game, Seat, Setup, TurnRequest};
use platform::task::block_on;

pub const TICK: Time = Time::from_millis(5);

/// Bytes on their way, and when each lot arrives. `None` is the end of the stream.
type Pipe = VecDeque<(Time, Option<Vec<u8>>)>;

pub struct Cable {
    id: ConnectionId,
    client: usize,
    /// Towards the host, and back.
    pipes: [Pipe; 2],
    /// Swallows everything, as a link that has failed without a word.
    pub dead: bool,
}

pub struct Player {
    pub client: Client,
    connections: Connections,
    pub updates: Vec<Update>,
    /// One way, and how much more it may randomly be.
    pub latency: (Time, Time),
    /// While the machine is deep in a computation, only its connections are served.
    pub busy_until: Time,
    pub bytes_received: usize,
    /// Everything that has crossed its cables, in either direction.
    pub wiretap: Vec<u8>,
    pub address: IpAddr,
}

pub struct World {
    pub now: Time,
    pub host: Host,
    connections: Connections,
    pub players: Vec<Player>,
    pub cables: Vec<Cable>,
    pub random: ChaCha8Rng,
    /// While the host is down: how a dial to it fails.
    pub outage: Option<Hangup>,
    /// Whether the host's leaps take for ever. Otherwise they take one tick.
    pub leaps_are_endless: bool,
    bots: BTreeMap<Seat, Box<dyn Bot>>,
    leap: Option<TurnRequest>,
}

impl World {
    pub fn new(setup: Setup, options: HostOptions, seed: u64) -> Self {
        let game = Game::new(setup, &Store::default()).unwrap();
        Self::resuming(Replay::new(game.setup().clone()), game, options, seed)
    }

    pub fn resuming(log: Replay, game: Game, options: HostOptions, seed: u64) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let host = Host::new(log, game, options, random.random()).unwrap();
        let connections = Connections::new(FROM_CLIENTS, random.random());
        Self {
            now: Time::ZERO,
            host,
            connections,
            players: Vec::new(),
            cables: Vec::new(),
            random,
            outage: None,
            leaps_are_endless: false,
            bots: BTreeMap::new(),
            leap: None,
        }
    }

    /// Adds a client that is ready as soon as it is in.
    pub fn join(&mut self, identity: Identity) -> usize {
        let mut client = Client::new(identity, Store::default(), Control::default());
        client.set_ready(true);
        self.players.push(Player {
            client,
            connections: Connections::new(FROM_HOST, self.random.random()),
            updates: Vec::new(),
            latency: (TICK, Time::ZERO),
            busy_until: Time::ZERO,
            bytes_received: 0,
            wiretap: Vec::new(),
            address: Ipv4Addr::LOCALHOST.into(),
        });
        self.players.len() - 1
    }

    pub fn join_as(&mut self, name: &str) -> usize {
        self.join_and_wait(Identity { name: name.into(), ..Identity::default() })
    }

    /// As [`World::join`], with time for the handshake and the welcome.
    pub fn join_and_wait(&mut self, identity: Identity) -> usize {
        let at = self.join(identity);
        self.run(Time::from_millis(70));
        at
    }

    /// Ends a client's connections so that both ends notice.
    pub fn sever(&mut self, client: usize) {
        for cable in self.cables.iter_mut().filter(|cable| cable.client == client) {
            cable.pipes = [(); 2].map(|()| [(self.now, None)].into());
        }
    }

    /// Ends them so that neither does.
    pub fn cut(&mut self, client: usize) {
        self.cables.iter_mut().filter(|cable| cable.client == client).for_each(|cable| cable.dead = true);
    }

    /// Puts bytes on a client's connection to the host, as if it had sent them.
    pub fn inject(&mut self, client: usize, bytes: &[u8]) {
        let cable = self.cables.iter_mut().rfind(|cable| cable.client == client).unwrap();
        cable.pipes[0].push_back((self.now, Some(bytes.to_vec())));
    }

    /// Sends a whole message on a client's connection.
    pub fn forge(&mut self, client: usize, message: Vec<u8>) {
        let id = self.cables.iter().rfind(|cable| cable.client == client).unwrap().id;
        self.players[client].connections.apply(self.now, vec![Outgoing::Message(id, message)]);
    }

    pub fn run(&mut self, time: Time) {
        (0..time.as_millis() / TICK.as_millis()).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        self.now += TICK;
        self.deliver();
        if self.outage.is_none() {
            self.serve_host();
            self.connections.tick(self.now);
            let commands = std::mem::take(&mut self.connections.commands);
            self.send(commands, 1);
        }
        for at in 0..self.players.len() {
            let Player { client, connections, updates, busy_until, address, .. } = &mut self.players[at];
            if self.now >= *busy_until && serve(client, connections, self.now) {
                let id = self.cables.len() as ConnectionId + 1;
                if let Some(why) = &self.outage {
                    client.handle(self.now, 0, Incoming::Closed(why.clone()));
                } else {
                    self.cables.push(Cable { id, client: at, pipes: Default::default(), dead: false });
                    self.connections.opened(self.now, id, *address);
                    connections.opened(self.now, id, *address);
                }
            }
            updates.extend(std::iter::from_fn(|| client.next_update()));
            connections.tick(self.now);
            let commands = std::mem::take(&mut connections.commands);
            self.send(commands, 0);
        }
    }

    fn serve_host(&mut self) {
        let Self { host, bots, now, .. } = self;
        for (id, incoming) in std::mem::take(&mut self.connections.incoming) {
            host.handle(*now, id, incoming);
        }
        for (seat, strength) in host.bots_to_act().collect::<Vec<_>>() {
            let action = bots.entry(seat).or_insert_with(|| strength.bot()).act(host.game(), seat);
            host.act_for_bot(seat, action);
        }
        host.poll(*now);
        let due = match host.take_turn_request() {
            Some(request) if request.is_leap() => {
                self.leap = Some(request);
                None
            }
            None if !self.leaps_are_endless => self.leap.take(),
            request => request,
        };
        if let Some(played) = due.map(|request| block_on(request.play())) {
            let mut events = played.events.iter().flatten().copied().collect::<Vec<Event>>();
            host.finish_turn(*now, played);
            events.extend(host.standing_offers(*now).map(Event::LeapRefused));
            bots.values_mut().for_each(|bot| bot.observe(&events));
        }
        self.connections.apply(*now, host.take_outgoing());
    }

    fn send(&mut self, commands: Vec<SocketCommand>, direction: usize) {
        for command in commands {
            let (id, bytes) = match command {
                SocketCommand::Write(id, bytes) => (id, Some(bytes)),
                SocketCommand::Close(id) => (id, None),
            };
            let cable = &mut self.cables[id as usize - 1];
            let (least, jitter) = self.players[cable.client].latency;
            let mut arrival = || self.now + least + jitter.mul_f64(self.random.random());
            let (first, second) = (arrival(), arrival());
            match bytes {
                Some(bytes) if !jitter.is_zero() => {
                    let (head, tail) = bytes.split_at(self.random.random_range(0..=bytes.len()));
                    cable.pipes[direction]
                        .extend([(first, Some(head.to_vec())), (second, Some(tail.to_vec()))]);
                }
                whole => cable.pipes[direction].push_back((first, whole)),
            }
        }
    }

    /// Delivers all that has arrived on each pipe as one read.
    fn deliver(&mut self) {
        for cable in self.cables.iter_mut().filter(|cable| !cable.dead) {
            let player = &mut self.players[cable.client];
            let receivers = [&mut self.connections, &mut player.connections];
            for (direction, (pipe, connections)) in cable.pipes.iter_mut().zip(receivers).enumerate() {
                let arrived = std::iter::from_fn(|| pipe.pop_front_if(|chunk| chunk.0 <= self.now));
                let chunks: Vec<_> = arrived.map(|chunk| chunk.1).collect();
                let bytes: Vec<u8> = chunks.iter().map_while(Option::clone).flatten().collect();
                if !bytes.is_empty() {
                    player.wiretap.extend(&bytes);
                    player.bytes_received += direction * bytes.len();
                    connections.received(self.now, cable.id, &bytes);
                }
                if chunks.contains(&None) {
                    connections.hang_up(cable.id, Hangup::Lost);
                }
            }
        }
    }
}

/// Says whether the machine wants to dial.
fn serve(machine: &mut impl StateMachine, connections: &mut Connections, now: Time) -> bool {
    for (id, incoming) in std::mem::take(&mut connections.incoming) {
        machine.handle(now, id, incoming);
        if let Some(request) = machine.take_turn_request() {
            machine.finish_turn(now, block_on(request.play()));
        }
    }
    machine.poll(now);
    connections.apply(now, machine.take_outgoing())
}
