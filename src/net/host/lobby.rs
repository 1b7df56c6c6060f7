//! Before a game: who sits where, what is played, and when it starts.
//!
//! Whenever the setup changes, everyone is sent it and has to be ready anew.

use std::time::SystemTime;

use super::guest::Guest;
use super::turns::Clock;
use super::{Host, door};
use crate::game::{Game, Phase, Seat, Setup, Strength};
use crate::net::protocol::{Mark, Order};
use crate::net::{Outgoing, Time};
use crate::replay::{Replay, wire};

impl Host {
    /// The seats that are still in the game and have nobody.
    pub(super) fn free_seats(&self) -> impl Iterator<Item = Seat> {
        self.game.seats_in().filter(|&seat| self.guests.iter().all(|guest| guest.seat != Some(seat)))
    }

    /// In a game that is being resumed, the seat that had this name. Otherwise the first free one.
    pub(super) fn free_seat(&self, name: &str) -> Option<Seat> {
        let named = self.free_seats().find(|&seat| self.log.setup.players[seat.index()] == name.trim());
        named.or_else(|| self.free_seats().next())
    }

    pub(super) fn seat_bot(&mut self, seat: Option<Seat>, strength: Strength, own_name: Option<&str>) {
        if seat.is_some() {
            let name = own_name.unwrap_or(strength.title());
            let guest = self.add(name, seat);
            (guest.bot, guest.is_own_bot) = (Some((strength, strength.bot())), own_name.is_some());
        }
    }

    pub(super) fn obey(&mut self, order: Order) {
        match order {
            Order::SeatBot { seat, strength } => {
                let seat = self.free_seats().find(|free| free.index() == usize::from(seat) && !self.started);
                let strength =
                    Strength::NAMED.get(usize::from(strength)).map_or(Strength::default(), |named| named.0);
                self.seat_bot(seat, strength, None);
            }
            Order::Remove(id) => {
                let is_meant = |guest: &Guest| guest.id == id && guest.token != self.owner && !guest.gone;
                if let Some(at) = self.guests.iter().position(is_meant) {
                    self.remove(at, "the host removed you", "was removed");
                }
            }
            Order::Password(password) if door::check_password(&password).is_ok() => self.password = password,
            Order::Change(wish) if !self.started && self.log.turns.is_empty() => match self.change(&wish) {
                Ok(()) => self.announce("The host changed the settings."),
                Err(cause) => {
                    // The host's own form goes back to what holds.
                    self.reissue();
                    self.announce(&format!("The settings stay as they were: {cause}."));
                }
            },
            Order::Password(_) | Order::Change(_) => {}
        }
    }

    fn change(&mut self, wish: &wire::Setup) -> Result<(), String> {
        let Setup { settings, players, .. } = wish.setup(self.game.board().store())?;
        let mut setup = Setup { settings, ..self.log.setup.clone() };
        setup.players.resize(players.len(), String::new());
        setup.starts.truncate(players.len());
        self.set_up(setup)
    }

    /// The first to ask opens the lobby again. A dedicated server is for one game.
    pub(super) fn play_again(&mut self, now: Time, at: usize) {
        let has_owner = self.guests.iter().any(|guest| guest.token == self.owner);
        if self.started && self.game.phase() == Phase::Playing || !has_owner {
            return;
        }
        let mut news = format!("{} wants to play again.", self.guests[at].name);
        let may_speak = self.guests[at].chatter.take(now);
        if self.started {
            // Bots and noise follow the seed, so the same one would give the same game.
            let mut setup = Setup { seed: self.log.setup.seed.wrapping_add(1), ..self.log.setup.clone() };
            setup.players.fill(String::new());
            if let Err(cause) = self.set_up(setup) {
                news = format!("There can be no rematch: {cause}.");
            }
        }
        if may_speak {
            self.announce(&news);
        }
    }

    /// Opens the lobby of a new game, for those who are there. After an error, nothing has changed.
    fn set_up(&mut self, setup: Setup) -> Result<(), String> {
        let mut game = Game::new(setup, self.game.board().store()).map_err(|error| error.to_string())?;
        self.setup = wire::Setup::new(game.setup())?;
        self.tuning.apply(&mut game);
        let former = std::mem::replace(&mut self.log, Replay::new(game.setup().clone()));
        if !self.started {
            self.log.messages = former.messages;
        }
        (self.game, self.started, self.clock) = (game, false, Clock::default());
        self.outgoing.push(Outgoing::Patience(self.patience()));
        self.guests.retain_mut(|guest| {
            guest.seat.take_if(|seat| seat.index() >= self.game.players().len());
            guest.start_afresh(0);
            guest.bot.iter_mut().for_each(|(strength, bot)| *bot = strength.bot());
            !guest.gone && !guest.away && (guest.seat.is_some() || guest.bot.is_none())
        });
        self.reissue();
        Ok(())
    }

    fn reissue(&mut self) {
        self.edition += 1;
        for at in 0..self.guests.len() {
            self.guests[at].ready = false;
            self.welcome(at, false);
        }
    }

    /// Gives free seats to those who came for one, and starts the game once everyone is ready.
    pub(super) fn gather(&mut self, now: Time) {
        while let Some(at) = self.guests.iter().position(|guest| guest.seat.is_none() && guest.wants_seat)
            && let Some(seat) = self.free_seat(&self.guests[at].name)
        {
            self.guests[at].seat = Some(seat);
            self.announce(&format!("{} takes seat {seat}.", self.guests[at].name));
        }
        if self.free_seats().next().is_none() && self.guests.iter().all(Guest::is_ready) {
            self.start(now);
        }
    }

    fn start(&mut self, now: Time) {
        if self.log.turns.is_empty() {
            let names = &mut self.log.setup.players;
            for guest in &self.guests {
                guest.seat.into_iter().for_each(|seat| names[seat.index()].clone_from(&guest.name));
            }
            self.game.rename(names);
            self.log.began = SystemTime::now();
        }
        (self.started, self.clock) = (true, Clock::starting(now));
        (0..self.guests.len()).rev().for_each(|at| self.sync(at, Mark::default()));
    }
}
