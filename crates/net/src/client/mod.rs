//! The client: its state, and what its user can see of it and ask of it.
//!
//! [`state_machine`] handles the host's messages, [`replica`] keeps the copy of the game, and [`redial`] decides
//! when to reconnect.

mod redial;
mod replica;
mod state_machine;

use std::collections::VecDeque;

use super::handshake::Secrets;
use super::noise::Role;
use super::protocol::{Identity, MAX_NAME, Order, Roster, ToHost, seats_in_mask};
use super::{ConnectionId, Member, Outgoing, Time, Token};
use engine::{Control, Store};
use game::replay::{Message, Replay, codec, printable, wire};
use game::{Action, Event, Game, Mode, SealedTurn, Seat, Settings, Setup, TurnRequest};
use redial::Redial;
use replica::Replica;

/// How long a host goes unheard before the user is told. Its heartbeats come several times a second.
const SILENCE: Time = Time::from_secs(2);

/// What a client has to tell its user.
#[derive(Clone, Debug)]
pub enum Update {
    /// There is a setup to read: the first, a changed one, or that of a rematch. Any game is dropped.
    Setup,
    /// The game has been replaced, as at its start, and the log with it.
    Synced,
    Turn(SealedTurn, Vec<Event>),
    Message(Message),
    /// This client's game differed from the host's after a turn, and is being repaired.
    Diverged {
        turn: u64,
    },
    /// The connection has dropped, and is being made again.
    Reconnecting,
    /// There will be nothing more, for this reason.
    Ended(String),
}

pub struct Client {
    identity: Identity,
    store: Store,
    control: Control,
    connection: Option<ConnectionId>,
    redial: Option<Redial>,
    persistence: Time,
    last_polled: Time,
    /// How long the client has listened without hearing from the host.
    silence: Time,
    id: Option<u32>,
    roster: Roster,
    ready: bool,
    /// `None` until the first welcome.
    replica: Option<Replica>,
    /// Whether the game is the log's end, and the host is sending the turns that follow.
    in_step: bool,
    in_flight: u32,
    request: Option<TurnRequest>,
    ended: Option<String>,
    updates: VecDeque<Update>,
    outgoing: Vec<Outgoing>,
}

impl Client {
    /// `control` cancels a long leap, and is for when the client is being shut down.
    pub fn new(identity: Identity, store: Store, control: Control) -> Self {
        Self {
            identity: Identity { name: printable(&identity.name, MAX_NAME), ..identity },
            store,
            control,
            connection: None,
            redial: Some(Redial::new(Time::ZERO)),
            persistence: Time::ZERO,
            last_polled: Time::ZERO,
            silence: Time::ZERO,
            id: None,
            roster: Roster::default(),
            ready: false,
            replica: None,
            in_step: false,
            in_flight: 0,
            request: None,
            ended: None,
            updates: VecDeque::new(),
            outgoing: Vec::new(),
        }
    }

    /// Keeps dialling a host that has gone out of reach for this long, and not only for the hang time.
    pub fn persistent(self, persistence: Time) -> Self {
        Self { persistence, ..self }
    }

    pub fn setup(&self) -> Option<&Setup> {
        self.log().map(|log| &log.setup)
    }

    pub fn log(&self) -> Option<&Replay> {
        self.replica.as_ref().map(|replica| &replica.log)
    }

    pub fn game(&self) -> Option<&Game> {
        self.replica.as_ref()?.game.as_ref()
    }

    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    pub fn me(&self) -> Option<&Member> {
        self.roster.members.iter().find(|member| Some(member.id) == self.id)
    }

    /// The name that was asked for. The host may have given another.
    pub fn name(&self) -> &str {
        &self.identity.name
    }

    /// The token that reclaims this client's place, even from another process.
    pub fn token(&self) -> Option<Token> {
        self.id.and(self.identity.tokens.first().copied())
    }

    /// The game's code, if this client knows it. A password that a user chose is never returned.
    pub fn code(&self) -> Option<String> {
        if self.roster.has_password { super::as_code(&self.identity.password) } else { None }
    }

    fn secrets(&self) -> Secrets {
        let Identity { password, tokens, .. } = &self.identity;
        // One who came into a private game by a token must not come back to a host that asks for nothing.
        let is_token_needed = password.is_empty() && self.roster.has_password;
        Secrets {
            role: Role::Client,
            password: (!is_token_needed).then(|| password.clone()),
            fingerprints: tokens.iter().map(|token| token.fingerprint()).collect(),
        }
    }

    pub fn ended(&self) -> Option<&str> {
        self.ended.as_deref()
    }

    /// Whether the game is the host's, and its turns are coming in.
    pub fn is_in_step(&self) -> bool {
        self.in_step
    }

    /// Whether the connection seems to have failed, though it has not been given up yet.
    pub fn is_host_silent(&self) -> bool {
        self.silence > SILENCE
    }

    /// The seats that the open turn has been waiting for.
    pub fn waiting_for(&self) -> impl Iterator<Item = Seat> + use<> {
        let (turn, seats) = self.roster.waiting;
        seats_in_mask(if self.is_open(turn) { seats } else { 0 })
    }

    /// Whether the next turn is a leap, which the host or this client is computing.
    pub fn is_leaping(&self) -> bool {
        self.in_step && self.roster.leaping.is_some_and(|turn| self.is_open(turn))
    }

    fn is_open(&self, turn: u64) -> bool {
        self.game().is_some_and(|game| game.turns() == turn)
    }

    /// The actions sent that no turn has taken yet.
    pub fn in_flight(&self) -> u32 {
        self.in_flight
    }

    /// The seat to act for, if an action would be taken now.
    pub fn seat_to_act(&self) -> Option<Seat> {
        let (game, seat) = (self.game()?, self.me()?.seat()?);
        let is_in = game.seats_to_act().any(|other| other == seat);
        let has_room = self.in_flight <= self.roster.delay;
        (self.in_step && is_in && has_room && !self.is_leaping()).then_some(seat)
    }

    /// Sends an action for this client's seat, unless [`Client::seat_to_act`] says that none is wanted.
    pub fn act(&mut self, action: Action) {
        if self.seat_to_act().is_some()
            && let Some(game) = self.game()
        {
            let turn = game.turns() + u64::from(self.roster.delay);
            self.send(&ToHost::Act { turn, action: action.into() });
            self.in_flight += 1;
        }
    }

    /// Stops the leap that the host is computing. The turn is then open again for everyone.
    pub fn cancel_leap(&mut self) {
        if self.is_leaping()
            && let Some(turn) = self.roster.leaping
        {
            self.send(&ToHost::CancelLeap(turn));
        }
    }

    /// Readiness lasts until the setup changes.
    pub fn set_ready(&mut self, ready: bool) {
        self.ready = ready;
        if let Some(replica) = &self.replica {
            self.send(&ToHost::Ready(replica.edition, ready));
        }
    }

    pub fn chat(&mut self, text: &str) {
        self.send(&ToHost::Chat(printable(text, Message::MAX_TEXT)));
    }

    /// The host ignores the order unless this client has the owner's token.
    pub fn order(&mut self, order: Order) {
        if let Order::Password(password) = &order {
            self.identity.password.clone_from(password);
        }
        self.send(&ToHost::Order(order));
    }

    /// Orders other settings and another number of seats.
    pub fn change(&mut self, settings: Settings, seats: usize) {
        // The host keeps its own mode and map. This one only has to allow the settings without a map.
        let is_siege = self.setup().is_some_and(|setup| setup.mode == Mode::Siege);
        let mode = if is_siege { Mode::Siege } else { Mode::Hotseat };
        if let Ok(setup) = wire::StoredSetup::new(&Setup::new(mode, seats).with_settings(settings)) {
            self.order(Order::Change(Box::new(setup)));
        }
    }

    /// Asks for a rematch, once the game is over.
    pub fn again(&mut self) {
        self.send(&ToHost::Again);
    }

    /// Leaves for good, which surrenders a seat.
    pub fn leave(&mut self) {
        self.send(&ToHost::Leave);
        self.end("you left".into());
    }

    /// Closes the connection and keeps a seat in a game that has started, which the token gets back.
    pub fn hang_up(&mut self) {
        if self.game().is_none() || self.me().is_some_and(|me| me.seat().is_none()) {
            self.send(&ToHost::Leave);
        }
        self.end("you hung up".into());
    }

    pub fn next_update(&mut self) -> Option<Update> {
        self.updates.pop_front()
    }

    fn send(&mut self, message: &ToHost) {
        let Some(connection) = self.connection else { return };
        self.outgoing.push(Outgoing::Message(connection, codec::encode(message)));
    }

    fn end(&mut self, reason: String) {
        if self.ended.is_none() {
            self.outgoing.extend(self.connection.take().map(Outgoing::Close));
            self.in_step = false;
            self.redial = None;
            self.ended = Some(reason.clone());
            self.updates.push_back(Update::Ended(reason));
        }
    }

    /// Changes the game behind the protocol's back, as a fault would.
    #[cfg(test)]
    pub(super) fn corrupt(&mut self, change: impl FnOnce(&Game) -> Game) {
        if let Some(replica) = &mut self.replica {
            replica.game = replica.game.as_ref().map(change);
        }
    }
}
