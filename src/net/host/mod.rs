//! The host: it keeps the lobby and the log, and seals the turns.
//!
//! A person who hosts from the window is a client like any other, whose token lets them give orders.

mod bucket;
mod door;
mod guest;
mod turns;

use std::collections::BTreeMap;
use std::time::SystemTime;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::protocol::{Mark, Roster, Said, ToClient, ToHost, Token};
use super::snapshot::Snapshot;
use super::{Hangup, Incoming, Line, Machine, Outgoing, Time};
use crate::engine::Control;
use crate::game::{Game, Phase, Seat, Strength};
use crate::replay::{Message, Replay, codec, wire};
use bucket::Bucket;
use guest::Guest;
pub(crate) use turns::REAL_TIME_MS;

/// How often the roster goes out for the sake of its pings.
const ROSTER_INTERVAL: Time = Time::from_secs(1);

#[derive(Default)]
pub(crate) struct HostOptions {
    /// An empty one lets anyone in.
    pub(crate) password: String,
    /// The name and strength of a bot that plays the first seat for the host.
    pub(crate) own_bot: Option<(String, Strength)>,
    /// Bots for the last seats.
    pub(crate) bots: Vec<Strength>,
    /// Cancels a long leap, and with it the game.
    pub(crate) control: Control,
}

pub(crate) struct Host {
    log: Replay,
    game: Game,
    /// The setup as it is sent.
    setup: wire::Setup,
    started: bool,
    /// Why the host has stopped, if it has.
    ended: Option<String>,
    guests: Vec<Guest>,
    /// Lines that have not said who they are, and since when.
    strangers: BTreeMap<Line, Time>,
    next_id: u32,
    owner: Token,
    password: String,
    admissions: Bucket,
    clock: turns::Clock,
    roster_sent: (Roster, Time),
    control: Control,
    random: ChaCha8Rng,
    outgoing: Vec<Outgoing>,
}

impl Host {
    /// Opens a lobby. `game` is `log` played to its end: a new game, or one to go on with.
    pub(crate) fn new(log: Replay, game: Game, options: HostOptions, seed: [u8; 32]) -> Result<Self, String> {
        if log.setup.mode.is_solo() {
            return Err("only a hotseat game can be played over a network".into());
        } else if game.phase() != Phase::Playing {
            return Err("that game is over".into());
        } else if options.bots.len() + usize::from(options.own_bot.is_some()) > log.setup.players.len() {
            return Err("there are more bots than seats".into());
        }
        door::check_password(&options.password)?;
        let mut random = ChaCha8Rng::from_seed(seed);
        let mut host = Self {
            setup: wire::Setup::new(&log.setup)?,
            outgoing: vec![Outgoing::Patience(Time::from_millis(log.setup.settings.net_hang_ms.into()))],
            log,
            game,
            started: false,
            ended: None,
            guests: Vec::new(),
            strangers: BTreeMap::new(),
            next_id: 0,
            owner: guest::new_token(&mut random),
            password: options.password,
            admissions: Bucket::new(64, Time::from_millis(250)),
            clock: turns::Clock::default(),
            roster_sent: (Roster::default(), Time::ZERO),
            control: options.control,
            random,
        };
        if let Some((name, strength)) = options.own_bot {
            let seat = host.free_seat(&name);
            host.seat_bot(seat, strength, Some(&name));
        }
        for strength in options.bots {
            host.seat_bot(host.free_seats().last(), strength, None);
        }
        Ok(host)
    }

    /// The token of the person who hosts.
    pub(crate) fn owner(&self) -> Token {
        self.owner
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn log(&self) -> &Replay {
        &self.log
    }

    pub(crate) fn has_started(&self) -> bool {
        self.started
    }

    /// Why the host has stopped, if it has.
    pub(crate) fn ended(&self) -> Option<&str> {
        self.ended.as_deref()
    }

    /// Tells everyone why the host is stopping, and closes every line.
    pub(crate) fn end(&mut self, reason: &str) {
        let lines: Vec<Line> = self.guests.iter_mut().filter_map(|guest| guest.line.take()).collect();
        for line in lines.into_iter().chain(std::mem::take(&mut self.strangers).into_keys()) {
            self.dismiss(line, reason);
        }
        self.ended.get_or_insert_with(|| reason.into());
    }

    fn patience(&self) -> Time {
        Time::from_millis(self.game.settings().net_hang_ms.into())
    }

    fn send(&mut self, line: Line, message: &ToClient) {
        self.outgoing.push(Outgoing::Message(line, codec::encode(message)));
    }

    fn broadcast(&mut self, message: &ToClient) {
        let bytes = codec::encode(message);
        self.outgoing.extend(
            self.guests.iter().filter_map(|guest| Some(Outgoing::Message(guest.line?, bytes.clone()))),
        );
    }

    fn dismiss(&mut self, line: Line, reason: &str) {
        self.send(line, &ToClient::Farewell(reason.into()));
        self.outgoing.push(Outgoing::Close(line));
    }

    /// Adds to the log's chat. Without a name it is a notice.
    fn say(&mut self, seat: Option<Seat>, name: &str, text: &str) {
        if self.log.messages.len() < Replay::MAX_MESSAGES {
            let message = Message::new(self.log.turns.len() as u64, seat, name, text);
            self.broadcast(&ToClient::Said(said(&message)));
            self.log.messages.push(message);
        }
    }

    /// Brings a client from its mark to the present.
    fn sync(&mut self, at: usize, mark: Mark) {
        let Some(line) = self.guests[at].line else { return };
        let log = &self.log;
        let from = Mark {
            turns: mark.turns.min(log.turns.len() as u64),
            messages: mark.messages.min(log.messages.len() as u64),
        };
        let message = Snapshot::of(&self.game).map(|snapshot| ToClient::Sync {
            names: log.setup.players.clone(),
            unix_time: log.began.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs()),
            from,
            turns: log.turns[from.turns as usize..]
                .iter()
                .map(|(turn, digest)| (turn.into(), digest.0.to_le_bytes()))
                .collect(),
            messages: log.messages[from.messages as usize..].iter().map(said).collect(),
            snapshot: Box::new(snapshot),
        });
        match message
            .ok()
            .map(|message| codec::encode(&message))
            .filter(|bytes| bytes.len() <= codec::MAX_BYTES)
        {
            Some(bytes) => {
                self.outgoing.push(Outgoing::Message(line, bytes));
                self.guests[at].start_afresh(self.log.turns.len() as u64);
            }
            None => self.remove(at, "the game has grown too large to send", "could not be sent the game"),
        }
    }

    fn hear(&mut self, now: Time, at: usize, message: ToHost) {
        let guest = &mut self.guests[at];
        match message {
            ToHost::Hello(..) => {
                self.remove(at, "you sent a second greeting", "was removed for breaking the protocol")
            }
            ToHost::Ready(ready) => guest.ready = ready,
            ToHost::Act { turn, action } => {
                if let Ok(action) = action.action() {
                    guest.offer(turn, action, self.log.turns.len() as u64);
                }
            }
            ToHost::Played(turns) => guest.played = turns,
            ToHost::Repair(mark) => guest.repair = Some(mark).filter(|_| self.started),
            ToHost::Chat(text) if guest.chatter.take(now) && !text.trim().is_empty() => {
                let (seat, name) = (guest.seat, guest.name.clone());
                self.say(seat, &name, text.trim());
            }
            ToHost::Order(order) if guest.token == self.owner => self.obey(order),
            ToHost::Chat(_) | ToHost::Order(_) => {}
            ToHost::Leave if guest.token == self.owner => self.end("the host closed the game"),
            ToHost::Leave => self.remove(at, "you left", "left"),
        }
    }

    fn repair(&mut self, now: Time) {
        // Backwards, since a guest who cannot be sent the game is removed.
        for at in (0..self.guests.len()).rev() {
            let guest = &mut self.guests[at];
            if guest.repair.is_some() && guest.repairs.take(now) {
                let (mark, name) = (guest.repair.take().unwrap_or_default(), guest.name.clone());
                self.say(
                    None,
                    "",
                    &format!(
                        "{name}'s game differed from the host's at turn {}, and was repaired.",
                        mark.turns
                    ),
                );
                self.sync(at, mark);
            }
        }
    }

    /// Sends the roster if it has changed. Pings alone wait for a turn, or for a quiet moment, to ride on.
    fn publish(&mut self, now: Time, is_sending: bool) {
        let roster = Roster {
            members: self
                .guests
                .iter()
                .filter(|guest| !guest.gone)
                .map(|guest| guest.member(self.owner))
                .collect(),
            has_password: !self.password.is_empty(),
            delay: self.delay(),
            waiting: self.overdue(now),
            free: self.free_seats().fold(0, |bits, seat| bits | 1 << seat.index()),
        };
        let (sent, then) = &self.roster_sent;
        let is_stale =
            now.saturating_sub(*then) >= if is_sending { ROSTER_INTERVAL } else { 2 * ROSTER_INTERVAL };
        let unpinged = |roster: &Roster| {
            roster
                .members
                .iter()
                .map(|member| super::Member { ping_ms: None, ..member.clone() })
                .collect::<Vec<_>>()
        };
        let is_news = roster != *sent
            && (is_stale
                || roster.waiting != sent.waiting && roster.waiting.1 != 0
                || roster.has_password != sent.has_password
                || unpinged(&roster) != unpinged(sent));
        if is_news {
            self.broadcast(&ToClient::Roster(roster.clone()));
            self.roster_sent = (roster, now);
        }
    }
}

fn said(message: &Message) -> Said {
    (message.turn, message.seat.map(|seat| seat.index() as u8), message.name.clone(), message.text.clone())
}

impl Machine for Host {
    fn handle(&mut self, now: Time, line: Line, incoming: Incoming) {
        let at = self.guests.iter().position(|guest| guest.line == Some(line));
        match (incoming, at) {
            (Incoming::Opened, _) => self.meet(now, line),
            (Incoming::Message(bytes), Some(at)) => match codec::decode(&bytes) {
                Ok(message) => self.hear(now, at, message),
                Err(_) => self.remove(
                    at,
                    "you sent a message that makes no sense",
                    "was removed for breaking the protocol",
                ),
            },
            (Incoming::Message(bytes), None) if self.strangers.remove(&line).is_some() => {
                match codec::decode(&bytes) {
                    Ok(ToHost::Hello(identity, mark)) => self.admit(now, line, identity, mark),
                    _ => self.dismiss(line, "expected a greeting"),
                }
            }
            (Incoming::RoundTrip(sample), Some(at)) => self.guests[at].note_round_trip(sample),
            (Incoming::Closed(why), Some(at)) => {
                // A silent peer has had its time. One whose line dropped gets it now, to come back in.
                let grace = if why == Hangup::Silent { Time::ZERO } else { self.patience() };
                (self.guests[at].line, self.guests[at].expected_by) = (None, Some(now + grace));
            }
            (Incoming::Closed(_), None) => _ = self.strangers.remove(&line),
            (Incoming::Message(_) | Incoming::RoundTrip(_), None) => {}
        }
    }

    fn poll(&mut self, now: Time) -> Time {
        const IDLE: Time = Time::from_millis(50);
        if self.ended.is_some() {
            return now + IDLE;
        }
        self.time_out(now);
        self.repair(now);
        if !self.started && self.free_seats().next().is_none() && self.guests.iter().all(Guest::is_ready) {
            self.start(now);
        }
        let turns = self.log.turns.len();
        let due = if self.started { self.advance(now) } else { None };
        self.publish(now, self.log.turns.len() > turns);
        due.map_or(now + IDLE, |due| due.min(now + IDLE))
    }

    fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.outgoing)
    }
}
