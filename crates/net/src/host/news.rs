//! What the host tells its guests: the setup, the chat, the roster, and the game to catch up with.

use std::time::SystemTime;

use super::Host;
use crate::protocol::{Catchup, Mark, Member, Roster, Said, ToClient};
use crate::{Line, Outgoing, Time};
use engine::life::Grid;
use game::replay::snapshot::Snapshot;
use game::replay::{Message, Replay, codec, wire};
use game::{Game, Seat, Setup};

/// How often the roster goes out for the sake of its pings.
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
        log::info!("connection {line} is dismissed: {reason}");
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
        log::info!("{notice}");
        self.say(None, "", notice);
    }

    /// Passes a guest's line on, or tells them why not.
    pub(super) fn chat(&mut self, now: Time, at: usize, text: &str) {
        let guest = &mut self.guests[at];
        let (line, seat, name) = (guest.line, guest.seat, guest.name.clone());
        let refusal = if text.is_empty() {
            return;
        } else if !guest.chatter.take(now) {
            "Your line was not sent. Please write at most one a second."
        } else if !self.say(seat, &name, text) {
            "Your line was not sent, because the game's chat is full."
        } else {
            return;
        };
        if let Some(line) = line {
            self.send(line, &ToClient::Notice(refusal.into()));
        }
    }

    /// Adds to the log's chat, and says whether it had room. Without a name it is a notice.
    fn say(&mut self, seat: Option<Seat>, name: &str, text: &str) -> bool {
        let message = Message::new(self.log.turns.len() as u64, seat, name, text);
        let said = said(&message);
        let is_added = self.log.messages.len() < Replay::MAX_MESSAGES
            && self.log.add_message(message, self.game.board().store()).is_ok();
        if is_added {
            self.broadcast(&ToClient::Said(said));
        }
        is_added
    }

    /// Brings a client from its mark to the present.
    pub(super) fn sync(&mut self, at: usize, mark: Mark) {
        let Some(line) = self.guests[at].line else { return };
        if self.snapshot.is_none() {
            self.snapshot = Snapshot::of(&self.game).ok();
        }
        let log = &self.log;
        let from = Mark {
            edition: self.edition,
            turns: mark.turns.min(log.turns.len() as u64),
            messages: mark.messages.min(log.messages.len() as u64),
        };
        let message = self.snapshot.clone().map(|snapshot| Catchup {
            access: log.access.clone(),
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
            .map(|catchup| codec::encode(&ToClient::Sync(Box::new(catchup))))
            .filter(|bytes| bytes.len() <= codec::MAX_BYTES)
        {
            Some(bytes) => {
                self.outgoing.push(Outgoing::Message(line, bytes));
                self.guests[at].start_afresh(self.log.turns.len() as u64);
            }
            None => {
                // A player keeps their seat, and can come back if the board shrinks.
                self.dismiss(line, "the game has grown too large to send");
                let guest = &mut self.guests[at];
                guest.line = None;
                guest.expected_by = Some(Time::ZERO);
            }
        }
    }

    pub(super) fn repair(&mut self, now: Time) {
        for at in 0..self.guests.len() {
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
            is_resumed: self.is_resumed(),
            leaping: self.clock.leaping,
            leap_percent: self.leap_percent(),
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
