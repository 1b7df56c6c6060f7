//! What the host tells its guests: the setup, the chat, the roster, and the game to catch up with.

use std::time::SystemTime;

use super::Host;
use crate::game::Seat;
use crate::net::protocol::{Catchup, Mark, Member, Roster, Said, ToClient};
use crate::net::snapshot::Snapshot;
use crate::net::{Line, Outgoing, Time};
use crate::replay::{Message, Replay, codec};

/// How often the roster goes out for the sake of its pings.
const ROSTER_INTERVAL: Time = Time::from_secs(1);

impl Host {
    fn send(&mut self, line: Line, message: &ToClient) {
        self.outgoing.push(Outgoing::Message(line, codec::encode(message)));
    }

    pub(super) fn broadcast(&mut self, message: &ToClient) {
        let bytes = codec::encode(message);
        self.outgoing.extend(
            self.guests.iter().filter_map(|guest| Some(Outgoing::Message(guest.line?, bytes.clone()))),
        );
    }

    pub(super) fn dismiss(&mut self, line: Line, reason: &str) {
        self.send(line, &ToClient::Farewell(reason.into()));
        self.outgoing.push(Outgoing::Close(line));
    }

    /// Tells a guest their place, and the setup unless they have it.
    pub(super) fn welcome(&mut self, at: usize, has_setup: bool) {
        let (guest, setup) = (&self.guests[at], || (self.edition, Box::new(self.setup.clone())));
        if let Some(line) = guest.line {
            let (id, token, setup) = (guest.id, guest.token, (!has_setup).then(setup));
            self.send(line, &ToClient::Welcome { id, token, setup });
        }
        // Everyone gets the roster again, this guest included.
        self.roster_sent.0.members.clear();
    }

    pub(super) fn announce(&mut self, notice: &str) {
        self.say(None, "", notice);
    }

    /// Adds to the log's chat. Without a name it is a notice.
    pub(super) fn say(&mut self, seat: Option<Seat>, name: &str, text: &str) {
        if self.log.messages.len() < Replay::MAX_MESSAGES {
            let message = Message::new(self.log.turns.len() as u64, seat, name, text);
            self.broadcast(&ToClient::Said(said(&message)));
            self.log.messages.push(message);
        }
    }

    /// Brings a client from its mark to the present.
    pub(super) fn sync(&mut self, at: usize, mark: Mark) {
        let Some(line) = self.guests[at].line else { return };
        let log = &self.log;
        let from = Mark {
            edition: self.edition,
            turns: mark.turns.min(log.turns.len() as u64),
            messages: mark.messages.min(log.messages.len() as u64),
        };
        let message = Snapshot::of(&self.game).map(|snapshot| Catchup {
            names: log.setup.players.clone(),
            unix_time: log.began.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs()),
            from,
            turns: log.turns[from.turns as usize..]
                .iter()
                .map(|(turn, digest)| (turn.into(), digest.0.to_le_bytes()))
                .collect(),
            messages: log.messages[from.messages as usize..].iter().map(said).collect(),
            snapshot,
        });
        match message
            .ok()
            .map(|catchup| codec::encode(&ToClient::Sync(Box::new(catchup))))
            .filter(|bytes| bytes.len() <= codec::MAX_BYTES)
        {
            Some(bytes) => {
                self.outgoing.push(Outgoing::Message(line, bytes));
                self.guests[at].start_afresh(self.log.turns.len() as u64);
            }
            None => self.remove(at, "the game has grown too large to send", "could not be sent the game"),
        }
    }

    pub(super) fn repair(&mut self, now: Time) {
        // Backwards, since a guest who cannot be sent the game is removed.
        for at in (0..self.guests.len()).rev() {
            let guest = &mut self.guests[at];
            if guest.repair.is_some() && guest.repairs.take(now) {
                let (mark, name) = (guest.repair.take().unwrap_or_default(), guest.name.clone());
                let turn = mark.turns;
                self.announce(&format!(
                    "{name}'s game differed from the host's at turn {turn}, and was repaired."
                ));
                self.sync(at, mark);
            }
        }
    }

    /// Sends the roster if it has changed. Pings alone wait for a turn, or for a quiet moment, to ride on.
    pub(super) fn publish(&mut self, now: Time, is_sending: bool) {
        let (open, present) = (self.log.turns.len() as u64, self.guests.iter().filter(|guest| !guest.gone));
        let roster = Roster {
            members: present.map(|guest| guest.member(self.owner, open, now)).collect(),
            has_password: !self.password.is_empty(),
            is_resumed: !self.started && open > 0,
            leaping: self.clock.leaping,
            delay: self.delay(),
            waiting: self.overdue(now),
            free: self.free_seats().fold(0, |bits, seat| bits | 1 << seat.index()),
        };
        let (sent, then) = &self.roster_sent;
        let is_stale =
            now.saturating_sub(*then) >= if is_sending { ROSTER_INTERVAL } else { 2 * ROSTER_INTERVAL };
        let urgent = |roster: &Roster| {
            let members = roster.members.iter().map(|member| Member { ping_ms: None, ..member.clone() });
            Roster { members: members.collect(), delay: 0, waiting: (0, 0), ..*roster }
        };
        let is_news = roster != *sent
            && (is_stale
                || roster.waiting != sent.waiting && roster.waiting.1 != 0
                || urgent(&roster) != urgent(sent));
        if is_news {
            self.broadcast(&ToClient::Roster(roster.clone()));
            self.roster_sent = (roster, now);
        }
    }
}

fn said(message: &Message) -> Said {
    (message.turn, message.seat.map(|seat| seat.index() as u8), message.name.clone(), message.text.clone())
}
