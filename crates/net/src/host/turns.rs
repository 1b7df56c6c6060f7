//! When a turn is sealed, and with what.

use super::Host;
use super::guest::Guest;
use crate::Time;
use crate::protocol::{MAX_DELAY, seat_mask};
use game::{Action, Phase, SealedTurn, Seat, Strength};

/// A turn timeout up to this is real time: turns come at a fixed interval, and are never sealed early.
pub const REAL_TIME_MS: u32 = 250;
/// How far a slow machine may fall behind a timed game before the game waits for it.
const MAX_LAG: Time = Time::from_secs(2);
/// How long a turn is open before the others are told whom it waits for.
const OVERDUE: Time = Time::from_millis(150);
/// How long a game waits when every person in it is away.
pub const ALL_AWAY_TIMEOUT: Time = Time::from_secs(300);
/// How long an offer to leap stands in a timed game, where players could not hit the same turn.
const OFFER_LIFETIME: Time = Time::from_secs(10);
/// The most turns whose log can still be sent to someone who joins.
const MAX_TURNS: usize = 2_000_000;

#[derive(Default)]
pub(super) struct TurnClock {
    /// When the open turn began. In real time this is the scheduled start, even if the turn was late.
    pub opened: Time,
    /// When a person was last present.
    attended: Time,
    /// The last turn that was announced as a leap.
    pub leaping: Option<u64>,
}

impl TurnClock {
    pub fn starting(now: Time) -> Self {
        Self { opened: now, attended: now, leaping: None }
    }
}

impl Host {
    /// Between levels there is no clock.
    fn timeout(&self) -> Option<Time> {
        let ms = self.game.settings().turn_timeout_ms;
        (ms > 0 && self.game.phase() == Phase::Playing).then(|| Time::from_millis(ms.into()))
    }

    /// The time between turns, in a real-time game.
    fn turn_interval(&self) -> Option<Time> {
        self.timeout().filter(|&timeout| timeout <= Time::from_millis(REAL_TIME_MS.into()))
    }

    /// The turns that the slowest player's round trip takes, so that everyone's actions are as late.
    pub(super) fn delay(&self) -> u32 {
        let players = self.guests.iter().filter(|guest| guest.seat.is_some() && guest.connection.is_some());
        let slowest = players.filter_map(|guest| guest.round_trip).max().unwrap_or_default();
        self.turn_interval().map_or(0, |turn_interval| {
            ((slowest + slowest / 4).as_micros() / turn_interval.as_micros()).min(MAX_DELAY.into()) as u32
        })
    }

    /// Whether a guest has a seat whose action the open turn takes.
    pub(super) fn is_in(&self, guest: &Guest) -> bool {
        self.game.seats_to_act().any(|seat| guest.seat == Some(seat))
    }

    /// Whether the open turn must go on waiting for a guest.
    fn is_waiting_for(&self, guest: &Guest, now: Time) -> bool {
        let open = self.next_turn();
        if !self.is_in(guest) || guest.away || guest.has_left || guest.bot.is_some() {
            return false;
        }
        let Some(timeout) = self.timeout() else { return !guest.has_acted(open) };
        let slack = (MAX_LAG.as_micros() / timeout.as_micros()) as u64 + u64::from(self.delay()) + 1;
        let is_thinking =
            self.turn_interval().is_none() && now < self.clock.opened + timeout && !guest.has_acted(open);
        is_thinking || guest.played.saturating_add(slack) < open
    }

    /// Whether the game is running, and no sealed turn is waiting to be played.
    fn is_turn_open(&self) -> bool {
        self.started && self.pending.is_none() && !self.game.is_over()
    }

    /// The open turn, and the seats that it has been waiting for.
    pub(super) fn overdue(&self, now: Time) -> (u64, u8) {
        let overdue_from = self.clock.opened + self.turn_interval().unwrap_or_default() + OVERDUE;
        if !self.is_turn_open() || now < overdue_from {
            return (0, 0);
        }
        let seats =
            self.guests.iter().filter(|guest| self.is_waiting_for(guest, now)).filter_map(|guest| guest.seat);
        (self.next_turn(), seat_mask(seats))
    }

    /// Seals the open turn if it is time. Says when it next might be, if the clock decides that.
    pub(super) fn advance(&mut self, now: Time) -> Option<Time> {
        self.cancel_leap_if_player_is_missing(now);
        if !self.is_turn_open() || !self.is_attended(now) || self.bots_to_act().next().is_some() {
            return None;
        }
        let open = self.next_turn();
        let due = self.timeout().map(|timeout| self.clock.opened + timeout).filter(|&due| due > now);
        if self.turn_interval().is_some() && due.is_some()
            || self.guests.iter().any(|guest| self.is_waiting_for(guest, now))
        {
            return due;
        }
        let mut players = self.guests.iter().filter(|guest| self.is_in(guest));
        let is_leap =
            self.game.phase() == Phase::Playing && players.all(|guest| guest.leap(open, now).is_some());
        let (turn, taken) = self.seal(open, now, is_leap);
        self.request_turn(turn, taken, is_leap);
        Some(now)
    }

    /// The bots whose actions the open turn needs.
    pub fn bots_to_act(&self) -> impl Iterator<Item = (Seat, Strength)> {
        let is_open = self.is_turn_open();
        let waiting =
            self.guests.iter().filter(move |guest| is_open && self.is_in(guest) && guest.actions.is_empty());
        waiting.filter_map(|guest| guest.seat.zip(guest.bot))
    }

    pub fn act_for_bot(&mut self, seat: Seat, action: Action) {
        let open = self.next_turn();
        let is_that_bot = |guest: &&mut Guest| guest.seat == Some(seat) && guest.bot.is_some();
        if let Some(guest) = self.guests.iter_mut().find(is_that_bot) {
            guest.queue(open, action, open);
        }
    }

    /// The seats whose offer to leap stands.
    pub fn standing_offers(&self, now: Time) -> impl Iterator<Item = Seat> {
        let open = self.next_turn();
        self.guests.iter().filter(move |guest| guest.leap(open, now).is_some()).filter_map(|guest| guest.seat)
    }

    /// Opens the next turn, after one has been played.
    pub(super) fn open_turn(&mut self, now: Time) {
        self.clock.opened = match self.turn_interval() {
            // A late turn is made up for, but a pause is not.
            Some(turn_interval) if now < self.clock.opened + 5 * turn_interval => {
                self.clock.opened + turn_interval
            }
            _ => now,
        };
        if self.game.phase() != Phase::Playing {
            // Actions that were given ahead in real time would otherwise wait for turns that never come.
            let queued = self.guests.iter_mut().flat_map(|guest| &mut guest.actions);
            queued.for_each(|(turn, _)| *turn = 0);
        }
        if self.log.turns.len() >= MAX_TURNS {
            self.end("the game has reached the limit of 2000000 turns");
        } else if !self.game.is_over() && self.is_abandoned() {
            self.end("nobody is left to play");
        }
    }

    /// Whether a game that its rules have not ended would now run on with nobody in it.
    fn is_abandoned(&self) -> bool {
        let is_person = |guest: &Guest| !guest.has_left && (guest.bot.is_none() || guest.is_own_bot);
        let all_left = self.guests.iter().any(|guest| guest.has_left) && !self.guests.iter().any(is_person);
        all_left || self.game.seats_to_act().next().is_none()
    }

    /// Bots do not play on by themselves while every person is away.
    fn is_attended(&mut self, now: Time) -> bool {
        let players = || self.guests.iter().filter(|guest| guest.seat.is_some());
        let waits = players().any(|guest| guest.away && !guest.has_left);
        let is_present =
            |guest: &Guest| guest.is_own_bot || guest.bot.is_none() && !guest.away && !guest.has_left;
        if !waits || players().any(is_present) {
            self.clock.attended = now;
            return true;
        } else if now > self.clock.attended + ALL_AWAY_TIMEOUT.max(self.hang_timeout()) {
            self.end("every player has been away for too long");
        }
        false
    }

    /// Takes the actions for the open turn. Also gives a bit for each seat whose own action is in it.
    fn seal(&mut self, open: u64, now: Time, is_leap: bool) -> (SealedTurn, u8) {
        let offers_stand = self.timeout().is_some() && !is_leap;
        let (mut turn, mut taken) = (SealedTurn::default(), 0);
        for guest in &mut self.guests {
            let Some(seat) = self.game.seats_to_act().find(|&seat| guest.seat == Some(seat)) else {
                continue;
            };
            if guest.has_left {
                turn.set(seat, Action::Surrender);
            } else if let Some((_, action)) = guest.actions.pop_front_if(|(first, _)| *first <= open) {
                // An offer that is only renewed would fill everyone's messages.
                let stood = guest.offer.is_some_and(|(_, until)| now < until);
                let is_renewal = offers_stand && stood && matches!(action, Action::Leap(_));
                turn.set(seat, if is_renewal { Action::WAIT } else { action });
                taken |= 1 << seat.index();
                guest.offer = match action {
                    Action::Leap(generations) if offers_stand => Some((generations, now + OFFER_LIFETIME)),
                    _ => None,
                };
            } else if is_leap && let Some((generations, _)) = guest.offer.take() {
                turn.set(seat, Action::Leap(generations));
            }
        }
        (turn, taken)
    }
}
