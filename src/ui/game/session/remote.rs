//! A game whose turns a host seals.

use std::time::{Duration, Instant};

use super::{Network, Presence, Session, Status, Update};
use crate::game::{Action, Game, Phase, Seat};
use crate::net::{self, Member, Order};
use crate::ui::Setup;
use crate::ui::game::lobby::{Connection, News};

/// For how long after an action or a turn the next turn is looked for in every frame.
const EAGER: Duration = Duration::from_millis(300);

pub(in crate::ui) struct Networked {
    connection: Connection,
    game: Game,
    is_announced: bool,
    /// When the open turn began, as this window saw it.
    opened: Instant,
    acted: Instant,
}

impl Networked {
    /// Goes on from the connection's first game.
    pub(in crate::ui) fn new(connection: Connection, game: Game) -> Self {
        Self { connection, game, is_announced: false, opened: Instant::now(), acted: Instant::now() }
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
        let (connection, is_playing) = (&self.connection, self.game.phase() == Phase::Playing);
        let (is_on, members) = (is_playing && !connection.has_ended(), &connection.view.roster.members);
        let is_in = self.game.seats_in().any(|seat| Some(seat) == connection.seat());
        let guests = members.iter().filter(|member| is_on && connection.is_host() && !member.is_host);
        let watching = members.iter().filter(|member| member.seat().is_none());
        Network {
            is_connected: !connection.has_ended(),
            is_catching_up: is_on && !connection.view.is_in_step,
            keeps_others_waiting: connection.seat().is_some_and(|seat| connection.view.waiting_for == [seat])
                && members.iter().filter(|member| !member.is_bot && !member.away).count() > 1,
            spectators: watching.map(|member| member.name.clone()).collect(),
            removable: guests.map(|member| (member.id, member.name.clone())).collect(),
            cost_of_leaving: match (is_on, connection.is_host(), is_in) {
                (true, true, _) => Some("You are the host, so the game stops. Anyone can host it onward."),
                (true, false, true) => Some("You surrender, and cannot come back to your seat."),
                _ => None,
            },
            onward: (is_playing && connection.has_ended()).then(|| connection.recording.clone()),
        }
    }
}

impl Session for Networked {
    fn update(&mut self, patience: Duration) -> Option<Update> {
        if !std::mem::replace(&mut self.is_announced, true) {
            return Some(Update::Replaced(self.game.clone()));
        }
        let News::Game(update) = self.connection.next(patience)? else { return None };
        if let Update::Replaced(game) | Update::Turn { game, .. } = &*update {
            (self.game, self.opened) = (game.clone(), Instant::now());
        }
        Some(*update)
    }

    fn status(&self) -> Status {
        let (connection, own) = (&self.connection, self.connection.seat());
        let is_on = self.game.phase() == Phase::Playing && connection.view.is_in_step;
        // With nothing in flight, a plan's next action meets the position that it was chosen in.
        let due = connection.seat_to_act().filter(|_| connection.in_flight() == 0);
        let others = connection.view.waiting_for.iter().copied().filter(|&seat| is_on && Some(seat) != own);
        let timeout = self.game.settings().turn_timeout_ms;
        Status {
            local: own.into_iter().collect(),
            waiting_for: due.into_iter().chain(others).collect(),
            clock: (is_on && timeout > net::REAL_TIME_MS)
                .then(|| Duration::from_millis(timeout.into()).saturating_sub(self.opened.elapsed())),
            leap: None,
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

    fn computing(&self) -> Setup {
        self.connection.computing
    }

    fn remove(&mut self, member: u32) {
        self.connection.call(move |client| client.order(Order::Remove(member)));
    }

    fn leave(&mut self) {
        self.connection.leave();
    }

    fn close(&mut self) {
        self.connection.close();
    }
}
