//! The session of a net game, whose turns a host seals. It lasts until a rematch takes over its connection.

mod client_task;
mod connection;
mod game_record;
mod lobby_request;
mod reports;
#[cfg(test)]
mod tests;
mod tokens;

use std::path::PathBuf;
use std::time::Duration;

pub use connection::Connection;
pub use lobby_request::{HostingOptions, LobbyRequest, Source};
pub use reports::{ConnectionEvent, Files};

use game::replay::Message;
use platform::time::Instant;

use crate::{EngineSettings, NetStatus, NextSession, Presence, Rematch, Session, Status, Update};
use game::{Action, Game, Phase, Seat};
use net::{Member, Order};

/// For this long after an action or a turn, the window polls for the next turn in every frame.
const POLL_EAGERLY_FOR: Duration = Duration::from_millis(300);

pub struct NetSession {
    connection: Connection,
    game: Game,
    /// Whether the first [`Update::Replaced`] has been given.
    is_announced: bool,
    /// When the open turn began, as this window saw it.
    opened: Instant,
    acted: Instant,
    sequel: Option<PendingSequel>,
    wants_rematch: bool,
}

/// What the host has gone on to, while this window may still be looking at the result.
enum PendingSequel {
    Lobby(Box<game::Setup>, Vec<Message>),
    Game(Box<Game>),
}

impl NetSession {
    /// Goes on from the connection's first game.
    pub fn new(connection: Connection, game: Game) -> Self {
        let (opened, acted) = (Instant::now(), Instant::now());
        Self { connection, game, is_announced: false, opened, acted, sequel: None, wants_rematch: false }
    }

    fn is_playing(&self) -> bool {
        !self.game.is_over()
    }

    /// Whether a person hosts, who can open the lobby again. A dedicated server is for one game.
    fn has_owner(&self) -> bool {
        self.connection.view.roster.members.iter().any(|member| member.is_host && !member.is_bot)
    }

    /// The lobby of a rematch, once this window has no reason to stay.
    pub fn take_lobby(&mut self) -> Option<Rematch> {
        let may_go = (self.wants_rematch || self.is_playing()) && !self.connection.has_ended();
        let lobby = self.sequel.take_if(|sequel| may_go && matches!(sequel, PendingSequel::Lobby(..)));
        let Some(PendingSequel::Lobby(setup, messages)) = lobby else { return None };
        Some(Rematch { connection: self.connection.take(), setup: *setup, messages })
    }

    fn presence(&self, seat: Seat) -> Presence {
        let mut members = self.connection.view.roster.members.iter();
        let Some(member) = members.find(|member| member.seat() == Some(seat)) else {
            return Presence::default();
        };
        let ping_ms = if member.is_bot { None } else { member.ping_ms };
        Presence {
            bot: member.is_bot,
            ping: ping_ms.map(|ms| Duration::from_millis(ms.into())),
            away: member.away,
        }
    }

    fn network(&self) -> NetStatus {
        let connection = &self.connection;
        let members = &connection.view.roster.members;
        let is_on = self.is_playing() && !connection.has_ended();
        let was_cut_short = self.is_playing() && connection.has_ended();
        let is_in = self.game.seats_to_act().any(|seat| Some(seat) == connection.seat());
        let guests = members.iter().filter(|member| is_on && connection.is_host() && !member.is_host);
        let watching = members.iter().filter(|member| member.seat().is_none());
        let is_person_playing = |member: &&Member| member.seat().is_some() && !member.is_bot && !member.away;
        let offer = |member: &Member| if is_on { member.seat().zip(member.leap) } else { None };
        NetStatus {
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
            resumable_recording: if was_cut_short { connection.view.recording.clone() } else { None },
        }
    }
}

impl Session for NetSession {
    fn update(&mut self, timeout: Duration) -> Option<Update> {
        if !std::mem::replace(&mut self.is_announced, true) {
            return Some(Update::Replaced(self.game.clone()));
        }
        if let Some(PendingSequel::Game(_)) = self.sequel {
            return None;
        }
        let update = match self.connection.next(timeout)? {
            ConnectionEvent::Game(update) => *update,
            ConnectionEvent::Welcomed(game) => {
                let log = if let Some(PendingSequel::Lobby(_, log)) = self.sequel.take() {
                    log
                } else {
                    Vec::new()
                };
                self.sequel = Some(PendingSequel::Lobby(game, log));
                return None;
            }
        };
        match (update, &mut self.sequel) {
            (Update::Replaced(game), Some(sequel)) => {
                *sequel = PendingSequel::Game(Box::new(game));
                None
            }
            (Update::Message(mut message), Some(PendingSequel::Lobby(_, log))) => {
                log.push(message.clone());
                message.turn = self.game.turns();
                Some(Update::Message(message))
            }
            // The card that shows the result has no room for the reason.
            (Update::Ended(why), _) if self.game.is_over() => {
                self.has_owner().then_some(Update::Problem(why))
            }
            (update, _) => {
                if let Update::Replaced(game) | Update::Turn { game, .. } = &update {
                    self.game = game.clone();
                    self.opened = Instant::now();
                }
                Some(update)
            }
        }
    }

    fn status(&self) -> Status {
        let connection = &self.connection;
        let own = connection.seat();
        let is_on = self.is_playing() && connection.view.is_in_step;
        // With nothing in flight, a plan's next action meets the position that it was chosen in.
        let due = if connection.in_flight() == 0 { connection.seat_to_act() } else { None };
        let others = connection.view.waiting_for.iter().copied().filter(|&seat| is_on && Some(seat) != own);
        let timeout = self.game.settings().turn_timeout_ms;
        Status {
            local: own.into_iter().collect(),
            waiting_for: due.into_iter().chain(others).collect(),
            clock: (is_on && self.game.phase() == Phase::Playing && timeout > net::REAL_TIME_MS)
                .then(|| Duration::from_millis(timeout.into()).saturating_sub(self.opened.elapsed())),
            leap: connection.leap(),
            busy: is_on && self.opened.max(self.acted).elapsed() < POLL_EAGERLY_FOR,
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

    fn recording(&self) -> Option<PathBuf> {
        self.connection.view.recording.clone()
    }

    fn offers_rematch(&self) -> bool {
        self.has_owner() && !self.connection.has_ended()
    }

    fn rematch(&mut self) -> Option<Box<dyn Session>> {
        self.wants_rematch = true;
        self.connection.call(net::Client::again);
        None
    }

    fn take_next_session(&mut self) -> Option<NextSession> {
        if let Some(PendingSequel::Game(game)) =
            self.sequel.take_if(|sequel| matches!(sequel, PendingSequel::Game(_)))
        {
            return Some(NextSession::Game(Box::new(Self::new(self.connection.take(), *game))));
        }
        Some(NextSession::Lobby(Box::new(self.take_lobby()?)))
    }

    fn leave(&mut self) {
        // A disconnected player is promised their seat, so the host must not be told even if the connection returns.
        if self.connection.view.is_in_step || self.sequel.is_some() {
            self.connection.leave();
        }
    }

    fn close(&mut self) {
        self.connection.close();
    }
}
