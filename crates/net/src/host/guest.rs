//! What the host knows of one player, bot or spectator.

use std::collections::VecDeque;

use rand::Rng;
use rand_chacha::ChaCha20Rng;

use crate::protocol::{LogPosition, MAX_DELAY, Member, Token};
use crate::rate_limiter::RateLimiter;
use crate::{ConnectionId, Time};
use game::replay::wire::Fingerprint;
use game::{Action, Seat, Strength};

pub(super) struct Guest {
    pub id: u32,
    pub name: String,
    pub token: Token,
    pub fingerprint: Fingerprint,
    pub seat: Option<Seat>,
    /// Whether to take a seat that comes free in the lobby.
    pub wants_seat: bool,
    pub bot: Option<Strength>,
    /// Whether this is a bot that stands for the host, and so keeps a game going as a person would.
    pub is_own_bot: bool,
    pub connection: Option<ConnectionId>,
    pub ready: bool,
    /// After the connection has dropped: when the others stop waiting.
    pub expected_by: Option<Time>,
    pub away: bool,
    /// Left for good. The seat surrenders in the next turn.
    pub has_left: bool,
    /// Actions, each with the first turn that it is for.
    pub actions: VecDeque<(u64, Action)>,
    /// The generations of a leap that the others have not agreed to yet, and until when they can.
    pub offer: Option<(u64, Time)>,
    /// How many turns the client has played, as far as the host has heard.
    pub played: u64,
    /// Whether the client has played the game to its end.
    pub has_finished: bool,
    pub round_trip: Option<Time>,
    pub repair: Option<LogPosition>,
    pub chat_limit: RateLimiter,
    pub repair_limit: RateLimiter,
}

pub(super) fn new_token(random: &mut ChaCha20Rng) -> Token {
    let mut token = Token([0; 16]);
    random.fill_bytes(&mut token.0);
    token
}

impl Guest {
    pub fn new(id: u32, name: String, token: Token, seat: Option<Seat>) -> Self {
        Self {
            id,
            name,
            token,
            fingerprint: token.fingerprint(),
            seat,
            wants_seat: false,
            bot: None,
            is_own_bot: false,
            connection: None,
            ready: false,
            expected_by: None,
            away: false,
            has_left: false,
            actions: VecDeque::new(),
            offer: None,
            played: 0,
            has_finished: false,
            round_trip: None,
            repair: None,
            chat_limit: RateLimiter::new(10, Time::from_secs(1)),
            repair_limit: RateLimiter::new(3, Time::from_secs(1)),
        }
    }

    pub fn is_ready(&self) -> bool {
        self.seat.is_none() || self.bot.is_some() || self.ready && self.connection.is_some()
    }

    /// After a snapshot, the client has forgotten the actions that it had in flight.
    pub fn reset_after_sync(&mut self, turns: u64) {
        self.actions.clear();
        self.has_finished = false;
        self.played = turns;
        self.repair = None;
        self.offer = None;
    }

    /// Queues an action while `open` is the turn to be sealed next.
    pub fn queue(&mut self, turn: u64, action: Action, open: u64) {
        if self.seat.is_some() && self.actions.len() <= MAX_DELAY as usize {
            self.actions.push_back((turn.min(open + u64::from(MAX_DELAY)), action));
        }
    }

    pub fn has_acted(&self, open: u64) -> bool {
        self.actions.front().is_some_and(|&(turn, _)| turn <= open)
    }

    /// How far they would leap in the open turn: by their action for it, or else by an offer that stands.
    pub fn leap(&self, open: u64, now: Time) -> Option<u64> {
        match self.actions.front().filter(|&&(turn, _)| turn <= open) {
            _ if self.has_left || self.away => None,
            Some(&(_, Action::Leap(generations))) => Some(generations),
            Some(_) => None,
            None => self.offer.filter(|&(_, until)| now < until).map(|(generations, _)| generations),
        }
    }

    pub fn note_round_trip(&mut self, sample: Time) {
        self.round_trip = Some(self.round_trip.map_or(sample, |usual| (3 * usual + sample) / 4));
    }

    pub fn member(&self, owner: Token, open: u64, now: Time) -> Member {
        Member {
            id: self.id,
            name: self.name.clone(),
            seat: self.seat.map(|seat| seat.index() as u8),
            is_bot: self.bot.is_some(),
            is_host: self.token == owner || self.is_own_bot,
            ready: self.is_ready(),
            away: self.away || self.expected_by.is_some(),
            leap: if self.bot.is_none() { self.leap(open, now) } else { None },
            ping_ms: self.round_trip.map(|time| u16::try_from(time.as_millis()).unwrap_or(u16::MAX)),
        }
    }
}
