//! Before a game: who sits where, what is played, and when it starts.
//!
//! Whenever the setup changes, everyone is sent it and has to be ready anew.

use super::guest::{Guest, new_token};
use super::turns::TurnClock;
use super::{Host, admission, messages};
use crate::protocol::{Hello, LogPosition, Order, Token};
use crate::{Outgoing, Time};
use game::replay::wire::{Access, Fingerprint};
use game::replay::{Replay, wire};
use game::{Game, Seat, Setup, Strength};

impl Host {
    /// The seats that are still in the game and have nobody.
    pub(super) fn free_seats(&self) -> impl Iterator<Item = Seat> {
        // Against the map, a player who is out comes back with the next try.
        let plays_on =
            |seat: &Seat| self.log.setup.mode.is_solo() || self.game.seats_in().any(|it| it == *seat);
        let is_taken = |seat: &Seat| self.guests.iter().any(|guest| guest.seat == Some(*seat));
        self.log.setup.seats().filter(move |seat| plays_on(seat) && !is_taken(seat))
    }

    /// The seat that the host takes: the one that had its name, or else the first free one.
    pub(super) fn own_seat(&self, name: &str) -> Option<Seat> {
        let named = self.free_seats().find(|&seat| self.log.setup.players[seat.index()] == name.trim());
        named.or_else(|| self.free_seats().next())
    }

    /// The seat for a newcomer. In a resumed game they need the seat's token, and their name is ignored.
    pub(super) fn seat_for(&self, hello: &Hello) -> Option<Seat> {
        if hello.token == Some(self.owner) {
            return self.own_seat(&hello.name);
        } else if !self.is_resumed() {
            return self.free_seats().next();
        }
        let fingerprint = hello.token?.fingerprint();
        self.free_seats().find(|&seat| self.claims().any(|claim| claim == (seat, fingerprint)))
    }

    /// Whether this is the lobby of a game that goes on from a recording.
    pub(super) fn is_resumed(&self) -> bool {
        self.spare_tokens.is_some()
    }

    /// The tokens that take a seat in a resumed game: its owner's, and the one that the host can give away.
    pub(super) fn claims(&self) -> impl Iterator<Item = (Seat, Fingerprint)> {
        self.spare_tokens.iter().flat_map(|spares| {
            self.log.setup.seats().flat_map(|seat| {
                let tokens = [self.log.access.owners[seat.index()], Some(spares[seat.index()].fingerprint())];
                tokens.into_iter().flatten().map(move |fingerprint| (seat, fingerprint))
            })
        })
    }

    /// The free seats of a resumed game, each with a token by which the host can give it to anyone.
    pub fn spare_tokens(&self) -> impl Iterator<Item = (Seat, Token)> {
        self.free_seats().filter_map(|seat| Some((seat, self.spare_tokens?[seat.index()])))
    }

    /// Whoever had a token for the seat can no longer take it.
    fn revoke_claims(&mut self, seat: Seat) {
        if let Some(spares) = &mut self.spare_tokens {
            spares[seat.index()] = new_token(&mut self.random);
            self.log.access.owners[seat.index()] = None;
        }
    }

    fn give_seat(&mut self, at: usize, seat: Seat) {
        self.guests[at].seat = Some(seat);
        self.announce(&format!("{} takes seat {seat}.", self.guests[at].name));
    }

    pub(super) fn seat_bot(&mut self, seat: Option<Seat>, strength: Strength, own_name: Option<&str>) {
        if seat.is_some() {
            let name = own_name.unwrap_or(strength.title());
            let guest = self.add(name, seat, None);
            guest.bot = Some(strength);
            guest.is_own_bot = own_name.is_some();
        }
    }

    /// The seat with this index, if it is free and the game has not started.
    fn free_lobby_seat(&self, index: u8) -> Option<Seat> {
        self.free_seats().find(|free| free.index() == usize::from(index) && !self.started)
    }

    pub(super) fn apply_order(&mut self, order: Order) {
        match order {
            Order::SeatBot { seat, strength } => {
                let strength = Strength::NAMED.get(usize::from(strength)).map(|named| named.0);
                self.seat_bot(self.free_lobby_seat(seat), strength.unwrap_or_default(), None);
            }
            Order::GiveSeat { seat, member } => {
                if let Some(seat) = self.free_lobby_seat(seat)
                    && let Some(at) = self.guests.iter().position(|guest| guest.id == member)
                {
                    self.give_seat(at, seat);
                }
            }
            Order::Remove(id) => {
                let is_meant = |guest: &Guest| guest.id == id && guest.token != self.owner && !guest.has_left;
                if let Some(at) = self.guests.iter().position(is_meant) {
                    // A bot only stood in for the seat's owner.
                    if let Guest { seat: Some(seat), bot: None, .. } = self.guests[at] {
                        self.revoke_claims(seat);
                    }
                    self.remove(at, "the host removed you", "was removed");
                }
            }
            Order::Password(password) if admission::check_password(&password).is_ok() => {
                self.password = password
            }
            Order::Change(requested) if !self.started && !self.is_resumed() => {
                match self.change(&requested) {
                    Ok(()) => self.announce("The host changed the settings."),
                    Err(cause) => {
                        // This resets the hosting player's form to the settings that still apply.
                        self.reissue();
                        self.announce(&format!("The settings stay as they were: {cause}."));
                    }
                }
            }
            Order::Password(_) | Order::Change(_) => {}
        }
    }

    fn change(&mut self, requested: &wire::StoredSetup) -> Result<(), String> {
        let Setup { settings, players, .. } = requested.setup(self.game.board().store())?;
        let mut setup = self.log.setup.clone().with_settings(settings);
        setup.players.resize(players.len(), String::new());
        setup.starts.truncate(players.len());
        self.set_up(setup)
    }

    /// The first to ask opens the lobby again. A dedicated server is for one game.
    pub(super) fn play_again(&mut self, now: Time, at: usize) {
        let has_owner = self.guests.iter().any(|guest| guest.token == self.owner);
        if self.started && !self.game.is_over() || !has_owner {
            return;
        }
        let mut notice = format!("{} wants to play again.", self.guests[at].name);
        let may_speak = self.guests[at].chat_limit.take(now);
        if self.started {
            let mut setup = self.log.setup.clone();
            setup.seed = setup.next_seed();
            setup.players.fill(String::new());
            if let Err(cause) = self.set_up(setup) {
                notice = format!("There can be no rematch: {cause}.");
            }
        }
        if may_speak {
            self.announce(&notice);
        }
    }

    /// Opens the lobby of a new game, for those who are there. After an error, nothing has changed.
    fn set_up(&mut self, setup: Setup) -> Result<(), String> {
        messages::check_size(&setup)?;
        let game = Game::new(setup, self.game.board().store()).map_err(|error| error.to_string())?;
        let (setup, snapshot) = messages::sendable(&game)?;
        self.setup = setup;
        self.snapshot = Some(snapshot);
        let former = std::mem::replace(&mut self.log, Replay::new(game.setup().clone()));
        if !self.started {
            self.log.messages = former.messages;
        }
        self.game = game;
        self.started = false;
        self.clock = TurnClock::default();
        self.outgoing.push(Outgoing::Timeout(self.hang_timeout()));
        self.guests.retain_mut(|guest| {
            guest.seat.take_if(|seat| seat.index() >= self.game.players().len());
            guest.reset_after_sync(0);
            !guest.has_left && !guest.away && (guest.seat.is_some() || guest.bot.is_none())
        });
        self.reissue();
        Ok(())
    }

    /// Sends everyone the setup under a new edition, for which they must be ready again.
    fn reissue(&mut self) {
        self.edition += 1;
        for at in 0..self.guests.len() {
            self.guests[at].ready = false;
            self.welcome(at, false);
        }
    }

    /// Gives free seats to those who came for one, and starts the game once everyone is ready.
    pub(super) fn update_lobby(&mut self, now: Time) {
        while !self.is_resumed()
            && let Some(at) = self.guests.iter().position(|guest| guest.seat.is_none() && guest.wants_seat)
            && let Some(seat) = { self.free_seats().next() }
        {
            self.give_seat(at, seat);
        }
        if self.free_seats().next().is_none() && self.guests.iter().all(Guest::is_ready) {
            self.start(now);
        }
    }

    fn start(&mut self, now: Time) {
        if self.log.turns.is_empty() {
            let names = &mut self.log.setup.players;
            for guest in &self.guests {
                if let Some(seat) = guest.seat {
                    names[seat.index()].clone_from(&guest.name);
                }
            }
            self.game.rename(names);
            self.log.began = platform::time::now();
        }
        let owner = |seat| self.guests.iter().find(|guest| guest.seat == Some(seat) && guest.bot.is_none());
        let owners = Seat::ALL.map(|seat| owner(seat).map(|guest| guest.fingerprint));
        self.log.access = Access { is_private: !self.password.is_empty(), owners };
        self.spare_tokens = None;
        log::info!("the game starts after {} turns", self.log.turns.len());
        self.started = true;
        self.clock = TurnClock::starting(now);
        (0..self.guests.len()).for_each(|at| self.sync(at, LogPosition::default()));
    }
}
