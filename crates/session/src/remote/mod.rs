//! A game whose turns a host seals, up to the rematch that takes its connection over.

mod connection;
mod opening;
mod relay;
mod reports;
mod sitting;
#[cfg(test)]
mod tests;
mod tokens;

use std::time::Duration;

pub use connection::Connection;
pub use opening::{HostingOptions, LobbyRequest, Source};
pub use reports::{Files, News};

use game::replay::Message;
use platform::time::Instant;

use crate::EngineSettings;
use crate::{Network, Presence, Rematch, Sequel, Session, Status, Update};
use game::{Action, Game, Phase, Seat};
use net::{Member, Order};

/// For how long after an action or a turn the next turn is looked for in every frame.
const EAGER: Duration = Duration::from_millis(300);

pub struct Networked {
    connection: Connection,
    game: Game,
    is_announced: bool,
    /// When the open turn began, as this window saw it.
    opened: Instant,
    acted: Instant,
    sequel: Option<Next>,
    wants_rematch: bool,
}

/// What the host has gone on to, while this window may still be looking at the result.
enum Next {
    Lobby(Box<game::Setup>, Vec<Message>),
    Game(Box<Game>),
}

impl Networked {
    /// Goes on from the connection's first game.
    pub fn new(connection: Connection, game: Game) -> Self {
        let (opened, acted) = (Instant::now(), Instant::now());
        Self { connection, game, is_announced: false, opened, acted, sequel: None, wants_rematch: false }
    }

    fn is_playing(&self) -> bool {
        self.game.phase() == Phase::Playing
    }

    /// Whether a person hosts, who can open the lobby again. A dedicated server is for one game.
    fn has_owner(&self) -> bool {
        self.connection.view.roster.members.iter().any(|member| member.is_host && !member.is_bot)
    }

    /// The lobby of a rematch, once this window has no reason to stay.
    pub fn take_lobby(&mut self) -> Option<Rematch> {
        let goes = (self.wants_rematch || self.is_playing()) && !self.connection.has_ended();
        match self.sequel.take_if(|sequel| goes && matches!(sequel, Next::Lobby(..)))? {
            Next::Lobby(setup, messages) => {
                Some(Rematch { connection: self.connection.take(), setup: *setup, messages })
            }
            Next::Game(_) => None,
        }
    }

    fn member(&self, seat: Seat) -> Option<&Member> {
        self.connection.view.roster.members.iter().find(|member| member.seat() == Some(seat))
    }

    fn presence(&self, seat: Seat) -> Presence {
        self.member(seat).map_or_else(Presence::default, |member| Presence {
            bot: member.is_bot,
            ping: member.ping_ms.filter(|_| !member.is_bot).map(|ms| Duration::from_millis(ms.into())),
            away: member.away,
        })
    }

    fn network(&self) -> Network {
        let (connection, is_playing) = (&self.connection, self.is_playing());
        let (is_on, members) = (is_playing && !connection.has_ended(), &connection.view.roster.members);
        let is_in = self.game.seats_in().any(|seat| Some(seat) == connection.seat());
        let guests = members.iter().filter(|member| is_on && connection.is_host() && !member.is_host);
        let watching = members.iter().filter(|member| member.seat().is_none());
        let is_person_playing = |member: &&Member| member.seat().is_some() && !member.is_bot && !member.away;
        let offer = |member: &Member| Some((member.seat()?, member.leap.filter(|_| is_on)?));
        Network {
            can_cancel_leap: connection.can_cancel_leap(),
            leap_offers: members.iter().filter_map(offer).collect(),
            is_connected: !connection.has_ended(),
            is_catching_up: is_on && (!connection.view.is_in_step || connection.view.is_host_silent),
            keeps_others_waiting: connection.seat().is_some_and(|seat| connection.view.waiting_for == [seat])
                && members.iter().filter(is_person_playing).count() > 1,
            spectators: watching.map(|member| member.name.clone()).collect(),
            removable: guests.map(|member| (member.id, member.name.clone())).collect(),
            cost_of_leaving: match (is_on, connection.is_host(), is_in) {
                (true, true, _) => Some("You are the host, so the game stops. Anyone can host it onward."),
                (true, false, true) if !connection.view.is_in_step => Some(
                    "Your seat is kept for you to join again. If the host is gone, host the recorded game.",
                ),
                (true, false, true) => Some("You surrender, and cannot come back to your seat."),
                _ => None,
            },
            onward: connection.view.recording.clone().filter(|_| is_playing && connection.has_ended()),
        }
    }
}

impl Session for Networked {
    fn update(&mut self, patience: Duration) -> Option<Update> {
        if !std::mem::replace(&mut self.is_announced, true) {
            return Some(Update::Replaced(self.game.clone()));
        }
        if let Some(Next::Game(_)) = self.sequel {
            return None;
        }
        let update = match self.connection.next(patience)? {
            News::Game(update) => *update,
            News::Welcomed(game) => {
                let log = if let Some(Next::Lobby(_, log)) = self.sequel.take() { log } else { Vec::new() };
                self.sequel = Some(Next::Lobby(game, log));
                return None;
            }
        };
        match (update, &mut self.sequel) {
            (Update::Replaced(game), Some(sequel)) => {
                *sequel = Next::Game(Box::new(game));
                None
            }
            (Update::Message(mut message), Some(Next::Lobby(_, log))) => {
                log.push(message.clone());
                message.turn = self.game.turns();
                Some(Update::Message(message))
            }
            // The result's card has no room for it.
            (Update::Ended(why), _) if self.game.phase() != Phase::Playing => {
                self.has_owner().then_some(Update::Problem(why))
            }
            (update, _) => {
                if let Update::Replaced(game) | Update::Turn { game, .. } = &update {
                    (self.game, self.opened) = (game.clone(), Instant::now());
                }
                Some(update)
            }
        }
    }

    fn status(&self) -> Status {
        let (connection, own) = (&self.connection, self.connection.seat());
        let is_on = self.is_playing() && connection.view.is_in_step;
        // With nothing in flight, a plan's next action meets the position that it was chosen in.
        let due = connection.seat_to_act().filter(|_| connection.in_flight() == 0);
        let others = connection.view.waiting_for.iter().copied().filter(|&seat| is_on && Some(seat) != own);
        let timeout = self.game.settings().turn_timeout_ms;
        Status {
            local: own.into_iter().collect(),
            waiting_for: due.into_iter().chain(others).collect(),
            clock: (is_on && timeout > net::REAL_TIME_MS)
                .then(|| Duration::from_millis(timeout.into()).saturating_sub(self.opened.elapsed())),
            leap: connection.leap(),
            busy: is_on && self.opened.max(self.acted).elapsed() < EAGER,
            presence: self.game.setup().seats().map(|seat| self.presence(seat)).collect(),
            network: Some(self.network()),
        }
    }

    fn can_act(&self, seat: Seat) -> bool {
        self.connection.seat_to_act() == Some(seat)
    }

    fn act(&mut self, seat: Seat, action: Action) {
        if self.can_act(seat) {
            self.connection.act(action);
            self.acted = Instant::now();
        }
    }

    fn say(&mut self, _: Option<Seat>, text: &str) {
        self.connection.say(text);
    }

    fn engine_settings(&self) -> EngineSettings {
        self.connection.engine_settings
    }

    fn cancel_leap(&mut self) {
        self.connection.call(net::Client::cancel_leap);
    }

    fn remove(&mut self, member: u32) {
        self.connection.call(move |client| client.order(Order::Remove(member)));
    }

    fn offers_rematch(&self) -> bool {
        self.has_owner() && !self.connection.has_ended()
    }

    fn rematch(&mut self) -> Option<Box<dyn Session>> {
        self.wants_rematch = true;
        self.connection.call(net::Client::again);
        None
    }

    fn take_sequel(&mut self) -> Option<Sequel> {
        if let Some(Next::Game(game)) = self.sequel.take_if(|sequel| matches!(sequel, Next::Game(_))) {
            return Some(Sequel::Game(Box::new(Self::new(self.connection.take(), *game))));
        }
        Some(Sequel::Lobby(Box::new(self.take_lobby()?)))
    }

    fn leave(&mut self) {
        // Without a line the host cannot be told, and a line that comes back this moment must not be.
        if self.connection.view.is_in_step || self.sequel.is_some() {
            self.connection.leave();
        }
    }

    fn close(&mut self) {
        self.connection.close();
    }
}
