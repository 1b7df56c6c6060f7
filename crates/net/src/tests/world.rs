//! A host and its clients on virtual time, joined by links that delay, split and merge.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, Ipv4Addr};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::switchboard::{Connections, FROM_CLIENTS, FROM_HOST, Wire};
use super::super::*;
use engine::{Control, Store};
use game::replay::Replay;
use game::{Bot, Event, Game, Seat, Setup, TurnRequest};
use platform::task::block_on;

pub const TICK: Time = Time::from_millis(5);

/// Bytes on their way, and when each lot arrives. `None` is the end of the stream.
type Pipe = VecDeque<(Time, Option<Vec<u8>>)>;

pub struct Cable {
    line: Line,
    client: usize,
    /// Towards the host, and back.
    pipes: [Pipe; 2],
    /// Swallows everything, as a link that has failed without a word.
    pub dead: bool,
}

pub struct Player {
    pub client: Client,
    board: Connections,
    pub updates: Vec<Update>,
    /// One way, and how much more it may randomly be.
    pub latency: (Time, Time),
    /// While the machine is deep in a computation, only its switchboard runs.
    pub busy_until: Time,
    pub bytes_received: usize,
    /// Everything that has crossed its cables, in either direction.
    pub wiretap: Vec<u8>,
    pub address: IpAddr,
}

pub struct World {
    pub now: Time,
    pub host: Host,
    board: Connections,
    pub players: Vec<Player>,
    pub cables: Vec<Cable>,
    pub random: ChaCha8Rng,
    pub host_is_up: bool,
    /// While the host is not up.
    pub dial_fails_as: Hangup,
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
        let (host, board) = (
            Host::new(log, game, options, random.random()).unwrap(),
            Connections::new(FROM_CLIENTS, random.random()),
        );
        Self {
            now: Time::ZERO,
            host,
            board,
            players: Vec::new(),
            cables: Vec::new(),
            random,
            host_is_up: true,
            dial_fails_as: Hangup::Vacant,
            leaps_are_endless: false,
            bots: BTreeMap::new(),
            leap: None,
        }
    }

    /// Adds a client that is ready as soon as it is in.
    pub fn join(&mut self, identity: Identity) -> usize {
        let mut client = Client::new(identity, Store::default(), Control::default());
        client.set_ready(true);
        let (board, latency) = (Connections::new(FROM_HOST, self.random.random()), (TICK, Time::ZERO));
        self.players.push(Player {
            client,
            board,
            updates: Vec::new(),
            latency,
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

    /// Puts bytes on a client's line to the host, as if it had sent them.
    pub fn inject(&mut self, client: usize, bytes: &[u8]) {
        let cable = self.cables.iter_mut().rfind(|cable| cable.client == client).unwrap();
        cable.pipes[0].push_back((self.now, Some(bytes.to_vec())));
    }

    /// Sends a whole message on a client's line.
    pub fn forge(&mut self, client: usize, message: Vec<u8>) {
        let line = self.cables.iter().rfind(|cable| cable.client == client).unwrap().line;
        self.players[client].board.obey(self.now, vec![Outgoing::Message(line, message)]);
    }

    pub fn run(&mut self, time: Time) {
        (0..time.as_millis() / TICK.as_millis()).for_each(|_| self.tick());
    }

    pub fn tick(&mut self) {
        self.now += TICK;
        self.carry();
        if self.host_is_up {
            self.serve_host();
            self.board.tick(self.now);
            let wire = std::mem::take(&mut self.board.wire);
            self.launch(wire, 1);
        }
        for at in 0..self.players.len() {
            let Player { client, board, updates, busy_until, address, .. } = &mut self.players[at];
            if self.now >= *busy_until && serve(client, board, self.now) {
                let line = self.cables.len() as Line + 1;
                if self.host_is_up {
                    self.cables.push(Cable { line, client: at, pipes: Default::default(), dead: false });
                    self.board.opened(self.now, line, *address);
                    board.opened(self.now, line, *address);
                } else {
                    client.handle(self.now, 0, Incoming::Closed(self.dial_fails_as.clone()));
                }
            }
            updates.extend(std::iter::from_fn(|| client.next_update()));
            board.tick(self.now);
            let wire = std::mem::take(&mut board.wire);
            self.launch(wire, 0);
        }
    }

    fn serve_host(&mut self) {
        let Self { host, bots, now, .. } = self;
        for (line, incoming) in std::mem::take(&mut self.board.incoming) {
            host.handle(*now, line, incoming);
        }
        for (seat, strength) in host.bots_to_act().collect::<Vec<_>>() {
            let action = bots.entry(seat).or_insert_with(|| strength.bot()).act(host.game(), seat);
            host.act_for_bot(seat, action);
        }
        host.poll(*now);
        let due = match host.take_turn_request() {
            Some(request) if request.is_leap() => self.leap.replace(request).and(None),
            request => request.or_else(|| self.leap.take_if(|_| !self.leaps_are_endless)),
        };
        if let Some(played) = due.map(|request| block_on(request.play())) {
            let mut events = played.events.iter().flatten().copied().collect::<Vec<Event>>();
            host.finish_turn(*now, played);
            events.extend(host.standing_offers(*now).map(Event::LeapRefused));
            bots.values_mut().for_each(|bot| bot.observe(&events));
        }
        self.board.obey(*now, host.take_outgoing());
    }

    fn launch(&mut self, wire: Vec<Wire>, direction: usize) {
        for wire in wire {
            let (line, bytes) = match wire {
                Wire::Write(line, bytes) => (line, Some(bytes)),
                Wire::Close(line) => (line, None),
            };
            let cable = &mut self.cables[line as usize - 1];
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
    fn carry(&mut self) {
        for cable in self.cables.iter_mut().filter(|cable| !cable.dead) {
            let player = &mut self.players[cable.client];
            for (direction, (pipe, board)) in
                cable.pipes.iter_mut().zip([&mut self.board, &mut player.board]).enumerate()
            {
                let lots: Vec<_> = std::iter::from_fn(|| pipe.pop_front_if(|lot| lot.0 <= self.now))
                    .map(|lot| lot.1)
                    .collect();
                let bytes: Vec<u8> = lots.iter().map_while(Option::clone).flatten().collect();
                if !bytes.is_empty() {
                    player.wiretap.extend(&bytes);
                    player.bytes_received += direction * bytes.len();
                    board.received(self.now, cable.line, &bytes);
                }
                if lots.contains(&None) {
                    board.hang_up(cable.line, Hangup::Lost);
                }
            }
        }
    }
}

/// Says whether the machine wants to dial.
fn serve(machine: &mut impl StateMachine, board: &mut Connections, now: Time) -> bool {
    for (line, incoming) in std::mem::take(&mut board.incoming) {
        machine.handle(now, line, incoming);
        if let Some(request) = machine.take_turn_request() {
            machine.finish_turn(now, block_on(request.play()));
        }
    }
    machine.poll(now);
    board.obey(now, machine.take_outgoing())
}
