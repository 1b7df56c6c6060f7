//! What the host tells its guests: the setup, the chat, the roster, and the game to catch up with.

use std::time::SystemTime;

use super::Host;
use super::guest::Guest;
use crate::protocol::{Catchup, ChatLine, LogPosition, Member, Roster, ToClient, seat_mask};
use crate::{ConnectionId, Outgoing, Time};
use engine::life::Grid;
use game::replay::snapshot::Snapshot;
use game::replay::{Message, Replay, codec, wire};
use game::{Game, Seat, Setup};

/// How often the roster is sent when only its pings have changed.
const ROSTER_INTERVAL: Time = Time::from_secs(1);

/// The most bytes that the map or the board may take when a lobby opens. The rest of a message is left for the log.
const MAX_BOARD_BYTES: usize = 48 << 20;
/// Noise takes about a quarter of a byte for each square.
const MAX_NOISY_SQUARES: u64 = 1 << 27;

/// Refuses, before it is made, a field of noise that would be too large to send.
pub fn check_size(setup: &Setup) -> Result<(), String> {
    let size = match setup.settings.arena() {
        Grid::Torus(size) | Grid::Walled(size) => size,
        _ => setup.settings.field,
    };
    if setup.settings.noise && u64::from(size.width()) * u64::from(size.height()) > MAX_NOISY_SQUARES {
        return Err("the map is too large to send: in a net game, noise fills at most 2^27 squares, such as 11000x11000".into());
    }
    Ok(())
}

/// A game's setup and board as they are sent, unless either is too large.
pub(super) fn sendable(game: &Game) -> Result<(wire::StoredSetup, Snapshot), String> {
    let (setup, snapshot) = (wire::StoredSetup::new(game.setup())?, Snapshot::of(game)?);
    if codec::encode(&setup).len().max(codec::encode(&snapshot).len()) > MAX_BOARD_BYTES {
        return Err("the map is too large to send: in a net game it takes at most 48 MiB when zipped".into());
    }
    Ok((setup, snapshot))
}

impl Host {
    fn send(&mut self, connection: ConnectionId, message: &ToClient) {
        self.outgoing.push(Outgoing::Message(connection, codec::encode(message)));
    }

    pub(super) fn broadcast(&mut self, message: &ToClient) {
        let bytes = codec::encode(message);
        let connections = self.guests.iter().filter_map(|guest| guest.connection);
        self.outgoing.extend(connections.map(|connection| Outgoing::Message(connection, bytes.clone())));
    }

    pub(super) fn dismiss(&mut self, connection: ConnectionId, reason: &str) {
        log::info!("connection {connection} is dismissed: {reason}");
        self.send(connection, &ToClient::Disconnect(reason.into()));
        self.outgoing.push(Outgoing::Close(connection));
    }

    /// Tells a guest their place, and the setup unless they have it.
    pub(super) fn welcome(&mut self, at: usize, has_setup: bool) {
        let Guest { id, token, connection, .. } = self.guests[at];
        if let Some(connection) = connection {
            let setup = (!has_setup).then(|| (self.edition, Box::new(self.setup.clone())));
            self.send(connection, &ToClient::Welcome { id, token, setup });
        }
        // Everyone gets the roster again, this guest included.
        self.roster_sent.0.members.clear();
    }

    pub(super) fn announce(&mut self, notice: &str) {
        log::info!("{notice}");
        self.say(None, "", notice);
    }

    /// Passes a guest's chat message on, or tells them why not.
    pub(super) fn chat(&mut self, now: Time, at: usize, text: &str) {
        if text.is_empty() {
            return;
        }
        let guest = &mut self.guests[at];
        let Guest { connection, seat, .. } = *guest;
        let name = guest.name.clone();
        let refusal = if !guest.chat_limit.take(now) {
            "Your line was not sent. Please write at most one a second."
        } else if !self.say(seat, &name, text) {
            "Your line was not sent, because the game's chat is full."
        } else {
            return;
        };
        if let Some(connection) = connection {
            self.send(connection, &ToClient::Notice(refusal.into()));
        }
    }

    /// Adds to the log's chat, and says whether it had room. Without a name it is a notice.
    fn say(&mut self, seat: Option<Seat>, name: &str, text: &str) -> bool {
        let message = Message::new(self.next_turn(), seat, name, text);
        let chat_line = chat_line(&message);
        let is_added = self.log.messages.len() < Replay::MAX_MESSAGES
            && self.log.add_message(message, self.game.board().store()).is_ok();
        if is_added {
            self.broadcast(&ToClient::ChatLine(chat_line));
        }
        is_added
    }

    /// Brings a client from its position in the log to the present.
    pub(super) fn sync(&mut self, at: usize, position: LogPosition) {
        let Some(connection) = self.guests[at].connection else { return };
        if self.snapshot.is_none() {
            self.snapshot = Snapshot::of(&self.game).ok();
        }
        let log = &self.log;
        let from = LogPosition {
            edition: self.edition,
            turns: position.turns.min(log.turns.len() as u64),
            messages: position.messages.min(log.messages.len() as u64),
        };
        let missed_turns = log.turns[from.turns as usize..].iter();
        let catchup = self.snapshot.clone().map(|snapshot| Catchup {
            access: log.access.clone(),
            names: log.setup.players.clone(),
            unix_time: log.began.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs()),
            from,
            turns: missed_turns.map(|(turn, digest)| (turn.into(), digest.0.to_le_bytes())).collect(),
            messages: log.messages[from.messages as usize..].iter().map(chat_line).collect(),
            snapshot,
        });
        match catchup.map(|catchup| codec::encode(&ToClient::Sync(Box::new(catchup)))) {
            Some(bytes) if bytes.len() <= codec::MAX_BYTES => {
                self.outgoing.push(Outgoing::Message(connection, bytes));
                self.guests[at].reset_after_sync(self.log.turns.len() as u64);
            }
            _ => {
                // A player keeps their seat, and can come back if the board shrinks.
                self.dismiss(connection, "the game has grown too large to send");
                let guest = &mut self.guests[at];
                guest.connection = None;
                guest.expected_by = Some(Time::ZERO);
            }
        }
    }

    pub(super) fn repair(&mut self, now: Time) {
        for at in 0..self.guests.len() {
            let guest = &mut self.guests[at];
            if guest.repair.is_some() && guest.repair_limit.take(now) {
                let position = guest.repair.take().unwrap_or_default();
                let (name, turn) = (&guest.name, position.turns);
                let notice =
                    format!("{name}'s game differed from the host's at turn {turn}, and was repaired.");
                self.announce(&notice);
                self.sync(at, position);
            }
        }
    }

    /// Sends the roster if it has changed. A change of pings alone waits for an interval, which is shorter if a turn
    /// `is_sending` anyway.
    pub(super) fn publish_roster(&mut self, now: Time, is_sending: bool) {
        let present = self.guests.iter().filter(|guest| !guest.has_left);
        let roster = Roster {
            members: present.map(|guest| guest.member(self.owner, self.next_turn(), now)).collect(),
            has_password: !self.password.is_empty(),
            is_resumed: self.is_resumed(),
            leaping: self.clock.leaping,
            leap_percent: self.leap_percent(),
            delay: self.delay(),
            waiting: self.overdue(now),
            free: seat_mask(self.free_seats()),
        };
        let (sent, then) = &self.roster_sent;
        let is_stale =
            now.saturating_sub(*then) >= if is_sending { ROSTER_INTERVAL } else { 2 * ROSTER_INTERVAL };
        let urgent = |roster: &Roster| {
            let members = roster.members.iter().map(|member| Member { ping_ms: None, ..member.clone() });
            Roster { members: members.collect(), delay: 0, waiting: (0, 0), ..*roster }
        };
        let should_send = roster != *sent
            && (is_stale
                || roster.waiting != sent.waiting && roster.waiting.1 != 0
                || urgent(&roster) != urgent(sent));
        if should_send {
            self.broadcast(&ToClient::Roster(roster.clone()));
            self.roster_sent = (roster, now);
        }
    }
}

fn chat_line(message: &Message) -> ChatLine {
    (message.turn, message.seat.map(|seat| seat.index() as u8), message.name.clone(), message.text.clone())
}
