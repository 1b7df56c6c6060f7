//! The host: its state, and where each message from a guest goes.
//!
//! [`admission`] lets guests in and out, [`lobby`] sets a game up, [`turns`] seals its turns, [`playing`] has them
//! played, and [`messages`] informs the guests. A person who hosts from the window is an ordinary client, whose token
//! lets them give orders.

mod admission;
mod guest;
mod lobby;
mod messages;
mod playing;
mod turns;

use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::handshake::Secrets;
use super::protocol::{Edition, Roster, ToHost, Token};
use super::rate_limiter::RateLimiter;
use super::{Announcement, ConnectionId, Hangup, Incoming, Outgoing, StateMachine, Time};
use game::replay::snapshot::Snapshot;
use game::replay::wire::{Access, Fingerprint};
use game::replay::{Replay, codec, wire};
use game::{Game, Phase, PlayedTurn, Seat, Strength, TurnRequest};
use guest::Guest;
pub use messages::check_size;
pub use turns::{ALL_AWAY_TIMEOUT, REAL_TIME_MS};

/// What everyone is told when the host stops by choice.
pub const CLOSED: &str = "the host closed the game";
const BROKE_PROTOCOL: &str = "was removed for breaking the protocol";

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
    /// Connections that have sent no `Hello` yet, each with when it opened and the fingerprint of its handshake.
    unidentified: BTreeMap<ConnectionId, (Time, Option<Fingerprint>)>,
    next_id: u32,
    owner: Token,
    password: String,
    /// Until a resumed game starts: for each seat, a new token with which the host can give it to someone.
    spare_tokens: Option<[Token; 6]>,
    secrets_sent: Option<Secrets>,
    /// How often spectators may join, and how often players may.
    admissions: [RateLimiter; 2],
    pending: Option<playing::PendingTurn>,
    request: Option<TurnRequest>,
    /// The game as it is sent, until it changes.
    snapshot: Option<Snapshot>,
    clock: turns::TurnClock,
    roster_sent: (Roster, Time),
    random: ChaCha20Rng,
    outgoing: Vec<Outgoing>,
}

impl Host {
    /// Opens a lobby. `game` is `log` played to its end: a new game, or one to go on with.
    pub fn new(log: Replay, game: Game, options: HostOptions, seed: [u8; 32]) -> Result<Self, String> {
        if game.is_over() {
            return Err("that game is over".into());
        } else if options.bots.len() + usize::from(options.own_bot.is_some()) > log.setup.players.len() {
            return Err("there are more bots than seats".into());
        }
        admission::check_password(&options.password)?;
        let mut random = ChaCha20Rng::from_seed(seed);
        let edition = random.next_u64() >> 1;
        let (setup, snapshot) = messages::sendable(&game)?;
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
            unidentified: BTreeMap::new(),
            next_id: 0,
            owner: guest::new_token(&mut random),
            password: options.password,
            spare_tokens: is_resumed.then(|| Seat::ALL.map(|_| guest::new_token(&mut random))),
            secrets_sent: None,
            admissions: [(); 2].map(|()| RateLimiter::new(64, Time::from_millis(250))),
            pending: None,
            request: None,
            snapshot: Some(snapshot),
            clock: turns::TurnClock::default(),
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
        let is_absent = |guest: &Guest| guest.connection.is_none() && guest.expected_by.is_none();
        self.guests.iter().all(|guest| guest.has_finished || is_absent(guest))
    }

    /// What the local network may know of the game, while its lobby has a seat for a newcomer.
    pub fn announcement(&self) -> Option<Announcement> {
        let free_seats = self.free_seats().count() as u8;
        let mode = self.log.setup.mode;
        let is_inviting = !self.started && self.ended.is_none() && free_seats > 0;
        is_inviting.then_some(Announcement { mode, free_seats, is_private: !self.password.is_empty() })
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

    /// Tells everyone why the host is stopping, and closes every connection.
    pub fn end(&mut self, reason: &str) {
        log::info!("the host stops: {reason}");
        self.pending = None;
        let connections: Vec<ConnectionId> =
            self.guests.iter_mut().filter_map(|guest| guest.connection.take()).collect();
        for connection in connections.into_iter().chain(std::mem::take(&mut self.unidentified).into_keys()) {
            self.dismiss(connection, reason);
        }
        self.ended.get_or_insert_with(|| reason.into());
    }

    /// The number of the turn that is sealed next, which is also how many have been played.
    fn next_turn(&self) -> u64 {
        self.log.turns.len() as u64
    }

    /// How long a silent or disconnected guest is waited for.
    fn hang_timeout(&self) -> Time {
        Time::from_millis(self.game.settings().net_hang_ms.into())
    }

    fn handle_message(&mut self, now: Time, at: usize, message: ToHost) {
        let open = self.next_turn();
        let guest = &mut self.guests[at];
        match message {
            ToHost::Hello(..) => self.remove(at, "you sent a second greeting", BROKE_PROTOCOL),
            ToHost::Ready(edition, ready) => guest.ready = ready && edition == self.edition,
            ToHost::Act { turn, action } => {
                if self.started
                    && let Ok(action) = action.action()
                {
                    // Between levels no turn passes by itself, so an action cannot wait for a later one.
                    let turn = if self.game.phase() == Phase::Playing { turn } else { open };
                    guest.queue(turn, action, open);
                }
            }
            ToHost::Played(turns) => guest.played = turns,
            ToHost::Repair(position) => {
                guest.repair = (self.started && position.edition == self.edition).then_some(position)
            }
            ToHost::Chat(text) => self.chat(now, at, text.trim()),
            ToHost::Order(order) if guest.token == self.owner => self.apply_order(order),
            ToHost::Order(_) => {}
            ToHost::CancelLeap(turn) => self.cancel_leap_for(now, at, turn),
            ToHost::Finished => guest.has_finished = self.game.is_over(),
            ToHost::Again => self.play_again(now, at),
            ToHost::Leave if guest.token == self.owner => self.end(CLOSED),
            ToHost::Leave => self.remove(at, "you left", "left"),
        }
    }
}

impl StateMachine for Host {
    fn handle(&mut self, now: Time, connection: ConnectionId, incoming: Incoming) {
        let at = self.guests.iter().position(|guest| guest.connection == Some(connection));
        match (incoming, at) {
            (Incoming::Opened(fingerprint), _) => self.accept(now, connection, fingerprint),
            (Incoming::Message(bytes), Some(at)) => match codec::decode(&bytes) {
                Ok(message) => self.handle_message(now, at, message),
                Err(_) => self.remove(at, "you sent a message that makes no sense", BROKE_PROTOCOL),
            },
            (Incoming::Message(bytes), None) => {
                let Some((_, fingerprint)) = self.unidentified.remove(&connection) else { return };
                match codec::decode(&bytes) {
                    Ok(ToHost::Hello(hello)) => self.admit(now, connection, fingerprint, hello),
                    _ => self.dismiss(connection, "expected a greeting"),
                }
            }
            (Incoming::RoundTrip(sample), Some(at)) => self.guests[at].note_round_trip(sample),
            (Incoming::Closed(why), Some(at)) => {
                // A silent peer has used up its timeout. One whose connection dropped gets it now, to reconnect.
                let grace = if why == Hangup::Silent { Time::ZERO } else { self.hang_timeout() };
                self.guests[at].connection = None;
                self.guests[at].expected_by = Some(now + grace);
            }
            (Incoming::Closed(_), None) => _ = self.unidentified.remove(&connection),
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
            self.update_lobby(now);
        }
        let due = if self.started { self.advance(now) } else { None };
        self.publish_roster(now, false);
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
