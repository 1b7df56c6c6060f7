//! All of one peer's connections: it opens, times out and closes links.

use std::collections::BTreeMap;
use std::net::IpAddr;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::channel::Channel;
use super::guesses::{Guesses, network_of};
use super::handshake::Secrets;
use super::link::Limits;
use super::{Hangup, Incoming, Line, Outgoing, Time};
use game::replay::codec;

/// What a host takes from a client, which only ever sends an action or a line of text.
pub(super) const FROM_CLIENTS: Limits = Limits { message: 4 << 10, rate: Some(16 << 10), needs_echo: true };
/// What a client takes from its host.
pub(super) const FROM_HOST: Limits = Limits { message: codec::MAX_BYTES, rate: None, needs_echo: false };

const LONGEST_BEAT: Time = Time::from_millis(250);
/// How long a closing line is kept for its last messages to be read.
const LINGER: Time = Time::from_secs(5);
/// Past this many lines, a new one is turned away.
const MAX_LINES: usize = 128;
/// Past this many lines whose handshake is not done, one of them is closed.
const MAX_HANDSHAKES: usize = 32;

/// What the switchboard asks of the network.
#[derive(Debug)]
pub(super) enum Wire {
    Write(Line, Vec<u8>),
    Close(Line),
}

pub(super) struct Connections {
    limits: Limits,
    patience: Time,
    /// Each line's channel, and when it was asked to close.
    links: BTreeMap<Line, (Channel, Option<Time>)>,
    /// Until they are known, no line is opened.
    secrets: Option<Secrets>,
    guesses: Guesses,
    random: ChaCha20Rng,
    pub incoming: Vec<(Line, Incoming)>,
    pub wire: Vec<Wire>,
}

impl Connections {
    pub fn new(limits: Limits, seed: [u8; 32]) -> Self {
        Self {
            limits,
            patience: Time::from_secs(10),
            links: BTreeMap::new(),
            secrets: None,
            guesses: Guesses::new(),
            random: ChaCha20Rng::from_seed(seed),
            incoming: Vec::new(),
            wire: Vec::new(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.links.is_empty()
    }

    pub fn opened(&mut self, now: Time, line: Line, source: IpAddr) {
        let Some(secrets) = self.secrets.clone() else { return self.wire.push(Wire::Close(line)) };
        self.make_room_for_handshake();
        if self.links.len() >= MAX_LINES {
            // Lines that are only lingering must not keep a player out.
            match self.links.iter().find(|(_, (_, closing))| closing.is_some()) {
                Some((&lingering, _)) => self.hang_up(lingering, Hangup::Lost),
                None => return self.wire.push(Wire::Close(line)),
            }
        }
        log::debug!("connection {line} is with {source}");
        let channel = Channel::new(now, source, self.limits, secrets, self.random.random());
        self.links.insert(line, (channel, None));
        // The greeting goes first, so that even a peer that we refuse learns our versions.
        self.transmit(now, line);
    }

    /// At the limit, closes the oldest handshake of the network that has the most, so that idle lines cannot keep
    /// a player out.
    fn make_room_for_handshake(&mut self) {
        let pending = self.links.iter().filter(|(_, (channel, _))| !channel.is_open());
        let pending: Vec<(Line, IpAddr)> =
            pending.map(|(&line, (channel, _))| (line, network_of(channel.source))).collect();
        if pending.len() >= MAX_HANDSHAKES {
            let share = |network: IpAddr| pending.iter().filter(|other| other.1 == network).count();
            if let Some(&(line, _)) = pending.iter().rev().max_by_key(|&&(_, network)| share(network)) {
                self.hang_up(line, Hangup::Lost);
            }
        }
    }

    pub fn received(&mut self, now: Time, line: Line, bytes: &[u8]) {
        let Some((link, closing)) = self.links.get_mut(&line) else { return };
        let tell = |incoming| self.incoming.extend(closing.is_none().then_some((line, incoming)));
        let received = link.receive(now, bytes, &mut self.guesses, tell);
        // A handshake that fails has a last message to send.
        self.transmit(now, line);
        if let Err(hangup) = received {
            self.hang_up(line, hangup);
        }
    }

    pub fn hang_up(&mut self, line: Line, why: Hangup) {
        if let Some((channel, closing)) = self.links.remove(&line) {
            log::info!("connection {line} with {} ended: {why:?}", channel.source);
            self.incoming.extend(closing.is_none().then_some((line, Incoming::Closed(why))));
            self.wire.push(Wire::Close(line));
        }
    }

    /// Carries out a machine's wishes, with one write for each line. Says whether it wants to dial.
    pub fn obey(&mut self, now: Time, wishes: Vec<Outgoing>) -> bool {
        let (mut dial, mut touched) = (false, Vec::new());
        for wish in wishes {
            match wish {
                Outgoing::Message(line, message) => {
                    match self.links.get_mut(&line).map(|(link, _)| link.queue(&message)) {
                        Some(Err(hangup)) => self.hang_up(line, hangup),
                        _ => touched.push(line),
                    }
                }
                Outgoing::Close(line) => {
                    _ = self.links.get_mut(&line).map(|(_, closing)| closing.get_or_insert(now))
                }
                Outgoing::Timeout(patience) => self.patience = patience,
                Outgoing::Secrets(secrets) => self.secrets = Some(secrets),
                Outgoing::Dial => dial = true,
            }
        }
        touched.into_iter().for_each(|line| self.transmit(now, line));
        dial
    }

    /// Sends heartbeats and ends the lines that are silent or done. Call it at least every 25 ms.
    pub fn tick(&mut self, now: Time) {
        for line in self.links.keys().copied().collect::<Vec<Line>>() {
            let (link, closing) = &self.links[&line];
            // Closing a socket that has unread bytes can destroy those that it has sent, so a line
            // lingers for the other end to close first.
            let is_done =
                closing.is_some_and(|since| link.is_flushed() && now.saturating_sub(since) > LINGER);
            if is_done || link.has_timed_out(now, self.patience) {
                self.hang_up(line, Hangup::Silent);
            } else {
                self.transmit(now, line);
            }
        }
    }

    fn transmit(&mut self, now: Time, line: Line) {
        if let Some((link, _)) = self.links.get_mut(&line) {
            let bytes = link.transmit(now, LONGEST_BEAT.min(self.patience / 6), &mut self.random);
            self.wire.extend((!bytes.is_empty()).then_some(Wire::Write(line, bytes)));
        }
    }
}
