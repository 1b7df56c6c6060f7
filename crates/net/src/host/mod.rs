//! The host: its state, and where each message from a guest goes.
//!
//! The [`door`] lets guests in and out, the [`lobby`] sets a game up, [`turns`] seals its turns,
//! [`playing`] has them played, and [`news`] tells everyone. A person who hosts from the window is a client like any other, whose
//! token lets them give orders.

mod door;
mod guest;
mod lobby;
mod news;
mod playing;
mod turns;

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::bucket::Bucket;
use super::handshake::Secrets;
use super::protocol::{Edition, Roster, ToHost, Token};
use super::{Hangup, Incoming, Line, Outgoing, StateMachine, Time};
use game::replay::snapshot::Snapshot;
use game::replay::wire::{Access, Fingerprint};
use game::replay::{Replay, codec, wire};
use game::{Game, Phase, PlayedTurn, Seat, Strength, TurnRequest};
use guest::Guest;
pub use news::check_size;
pub use turns::{DESERTED, REAL_TIME_MS};

/// What everyone is told when the host stops by choice.
pub const CLOSED: &str = "the host closed the game";

#[derive(Default)]
pub struct HostOptions {
    /// The code or password. An empty one lets anyone in.
    pub password: String,
    /// The name and strength of a bot that plays the first seat for the host.
    pub own_bot: Option<(String, Strength)>,
    /// Bots for the last seats.
    pub bots: Vec<Strength>,
}

pub struct Host {
    log: Replay,
    game: Game,
    /// The setup as it is sent.
    setup: wire::StoredSetup,
    first_edition: Edition,
    edition: Edition,
    started: bool,
    /// Why the host has stopped, if it has.
    ended: Option<String>,
    guests: Vec<Guest>,
    /// Lines that have not said who they are, since when, and the fingerprint that their handshake used.
    strangers: BTreeMap<Line, (Time, Option<Fingerprint>)>,
    next_id: u32,
    owner: Token,
    password: String,
    /// Until a resumed game starts: for each seat, a new token with which the host can give it to someone.
    spare_tokens: Option<[Token; 6]>,
    secrets_sent: Option<Secrets>,
    /// How often spectators may join, and how often players may.
    admissions: [Bucket; 2],
    pending: Option<playing::Pending>,
    request: Option<TurnRequest>,
    /// The game as it is sent, until it changes.
    snapshot: Option<Snapshot>,
    clock: turns::Clock,
    roster_sent: (Roster, Time),
    random: ChaCha20Rng,
    outgoing: Vec<Outgoing>,
}

impl Host {
    /// Opens a lobby. `game` is `log` played to its end: a new game, or one to go on with.
    pub fn new(log: Replay, game: Game, options: HostOptions, seed: [u8; 32]) -> Result<Self, String> {
        if log.setup.mode.is_solo() {
            return Err("only a hotseat game can be played over a network".into());
        } else if game.phase() != Phase::Playing {
            return Err("that game is over".into());
        } else if options.bots.len() + usize::from(options.own_bot.is_some()) > log.setup.players.len() {
            return Err("there are more bots than seats".into());
        }
        door::check_password(&options.password)?;
        let mut random = ChaCha20Rng::from_seed(seed);
        let edition = random.next_u64() >> 1;
        let (setup, snapshot) = news::sendable(&game)?;
        let is_resumed = !log.turns.is_empty() || log.access != Access::default();
        let mut host = Self {
            first_edition: edition,
            edition,
            setup,
            outgoing: vec![Outgoing::Timeout(Time::from_millis(log.setup.settings.net_hang_ms.into()))],
            log,
            game,
            started: false,
            ended: None,
            guests: Vec::new(),
            strangers: BTreeMap::new(),
            next_id: 0,
            owner: guest::new_token(&mut random),
            password: options.password,
            spare_tokens: is_resumed.then(|| Seat::ALL.map(|_| guest::new_token(&mut random))),
            secrets_sent: None,
            admissions: [(); 2].map(|()| Bucket::new(64, Time::from_millis(250))),
            pending: None,
            request: None,
            snapshot: Some(snapshot),
            clock: turns::Clock::default(),
            roster_sent: (Roster::default(), Time::ZERO),
            random,
        };
        if let Some((name, strength)) = options.own_bot {
            let seat = host.own_seat(&name);
            host.seat_bot(seat, strength, Some(&name));
        }
        for strength in options.bots {
            host.seat_bot(host.free_seats().last(), strength, None);
        }
        host.publish_secrets();
        Ok(host)
    }

    /// The code or password, which is empty for an open game.
    pub fn password(&self) -> &str {
        &self.password
    }

    /// Whether everyone who is there, or may come back, has played the game to its end.
    pub fn has_everyone_finished(&self) -> bool {
        self.guests
            .iter()
            .all(|guest| guest.has_finished || guest.line.is_none() && guest.expected_by.is_none())
    }

    /// The token of the person who hosts.
    pub fn owner(&self) -> Token {
        self.owner
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn log(&self) -> &Replay {
        &self.log
    }

    pub fn has_started(&self) -> bool {
        self.started
    }

    /// Why the host has stopped, if it has.
    pub fn ended(&self) -> Option<&str> {
        self.ended.as_deref()
    }

    /// Tells everyone why the host is stopping, and closes every line.
    pub fn end(&mut self, reason: &str) {
        log::info!("the host stops: {reason}");
        self.pending = None;
        let lines: Vec<Line> = self.guests.iter_mut().filter_map(|guest| guest.line.take()).collect();
        for line in lines.into_iter().chain(std::mem::take(&mut self.strangers).into_keys()) {
            self.dismiss(line, reason);
        }
        self.ended.get_or_insert_with(|| reason.into());
    }

    fn patience(&self) -> Time {
        Time::from_millis(self.game.settings().net_hang_ms.into())
    }

    fn hear(&mut self, now: Time, at: usize, message: ToHost) {
        let guest = &mut self.guests[at];
        match message {
            ToHost::Hello(..) => {
                self.remove(at, "you sent a second greeting", "was removed for breaking the protocol")
            }
            ToHost::Ready(edition, ready) => guest.ready = ready && edition == self.edition,
            ToHost::Act { turn, action } => {
                if let (true, Ok(action)) = (self.started, action.action()) {
                    guest.queue(turn, action, self.log.turns.len() as u64);
                }
            }
            ToHost::Played(turns) => guest.played = turns,
            ToHost::Repair(mark) => {
                guest.repair = (self.started && mark.edition == self.edition).then_some(mark)
            }
            ToHost::Chat(text) => self.chat(now, at, text.trim()),
            ToHost::Order(order) if guest.token == self.owner => self.obey(order),
            ToHost::Order(_) => {}
            ToHost::CancelLeap(turn) => self.cancel_leap_for(now, at, turn),
            ToHost::Finished => guest.has_finished = self.game.phase() != Phase::Playing,
            ToHost::Again => self.play_again(now, at),
            ToHost::Leave if guest.token == self.owner => self.end(CLOSED),
            ToHost::Leave => self.remove(at, "you left", "left"),
        }
    }
}

impl StateMachine for Host {
    fn handle(&mut self, now: Time, line: Line, incoming: Incoming) {
        let at = self.guests.iter().position(|guest| guest.line == Some(line));
        match (incoming, at) {
            (Incoming::Opened(fingerprint), _) => self.meet(now, line, fingerprint),
            (Incoming::Message(bytes), Some(at)) => match codec::decode(&bytes) {
                Ok(message) => self.hear(now, at, message),
                Err(_) => self.remove(
                    at,
                    "you sent a message that makes no sense",
                    "was removed for breaking the protocol",
                ),
            },
            (Incoming::Message(bytes), None) => match (self.strangers.remove(&line), codec::decode(&bytes)) {
                (Some((_, fingerprint)), Ok(ToHost::Hello(hello))) => {
                    self.admit(now, line, fingerprint, hello)
                }
                (Some(_), _) => self.dismiss(line, "expected a greeting"),
                (None, _) => {}
            },
            (Incoming::RoundTrip(sample), Some(at)) => self.guests[at].note_round_trip(sample),
            (Incoming::Closed(why), Some(at)) => {
                // A silent peer has had its time. One whose line dropped gets it now, to come back in.
                let grace = if why == Hangup::Silent { Time::ZERO } else { self.patience() };
                (self.guests[at].line, self.guests[at].expected_by) = (None, Some(now + grace));
            }
            (Incoming::Closed(_), None) => _ = self.strangers.remove(&line),
            (Incoming::RoundTrip(_), None) => {}
        }
    }

    fn poll(&mut self, now: Time) -> Time {
        const IDLE: Time = Time::from_millis(50);
        if self.ended.is_some() {
            return now + IDLE;
        }
        self.time_out(now);
        self.repair(now);
        if !self.started {
            self.gather(now);
        }
        let due = if self.started { self.advance(now) } else { None };
        self.publish(now, false);
        self.publish_secrets();
        due.map_or(now + IDLE, |due| due.min(now + IDLE))
    }

    fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.outgoing)
    }

    fn take_turn_request(&mut self) -> Option<TurnRequest> {
        self.request.take()
    }

    fn finish_turn(&mut self, now: Time, played: PlayedTurn) {
        self.receive_played(now, played);
    }
}
