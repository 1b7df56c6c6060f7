//! All of one peer's connections: it opens, times out and closes links.

use std::collections::BTreeMap;
use std::net::IpAddr;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha20Rng;

use super::channel::Channel;
use super::guess_limiter::{GuessLimiter, network_of};
use super::handshake::Secrets;
use super::link::Limits;
use super::{ConnectionId, Hangup, Incoming, Outgoing, Time};
use game::replay::codec;

/// What a host accepts from a client, which only ever sends an action or a line of text.
pub(super) const FROM_CLIENTS: Limits = Limits { message: 4 << 10, rate: Some(16 << 10), needs_echo: true };
/// What a client accepts from its host.
pub(super) const FROM_HOST: Limits = Limits { message: codec::MAX_BYTES, rate: None, needs_echo: false };

const MAX_HEARTBEAT: Time = Time::from_millis(250);
/// How long a closing connection is kept for its last messages to be read.
const LINGER: Time = Time::from_secs(5);
/// Past this many connections, a new one is turned away.
const MAX_CONNECTIONS: usize = 128;
/// Past this many connections whose handshake is not done, one of them is closed.
const MAX_HANDSHAKES: usize = 32;

/// What [`Connections`] asks of the sockets.
#[derive(Debug)]
pub(super) enum SocketCommand {
    Write(ConnectionId, Vec<u8>),
    Close(ConnectionId),
}

/// At the limit, the oldest connection of the network that has the most. Closing it means that idle connections
/// cannot keep a player out.
pub(super) fn crowded_out(oldest_first: &[(ConnectionId, IpAddr)], limit: usize) -> Option<ConnectionId> {
    let share = |source: IpAddr| {
        oldest_first.iter().filter(|other| network_of(other.1) == network_of(source)).count()
    };
    let crowd = if oldest_first.len() >= limit { oldest_first } else { &[] };
    crowd.iter().rev().max_by_key(|&&(_, source)| share(source)).map(|&(id, _)| id)
}

pub(super) struct Connections {
    limits: Limits,
    timeout: Time,
    /// Each connection's channel, and when it was asked to close.
    channels: BTreeMap<ConnectionId, (Channel, Option<Time>)>,
    /// Until they are known, no connection is opened.
    secrets: Option<Secrets>,
    guesses: GuessLimiter,
    random: ChaCha20Rng,
    pub incoming: Vec<(ConnectionId, Incoming)>,
    pub commands: Vec<SocketCommand>,
}

impl Connections {
    pub fn new(limits: Limits, seed: [u8; 32]) -> Self {
        Self {
            limits,
            timeout: Time::from_secs(10),
            channels: BTreeMap::new(),
            secrets: None,
            guesses: GuessLimiter::new(),
            random: ChaCha20Rng::from_seed(seed),
            incoming: Vec::new(),
            commands: Vec::new(),
        }
    }

    pub fn is_idle(&self) -> bool {
        self.channels.is_empty()
    }

    /// Whether joining takes a code or a password.
    pub fn is_private(&self) -> bool {
        let password = self.secrets.as_ref().and_then(|secrets| secrets.password.as_ref());
        password.is_some_and(|password| !password.is_empty())
    }

    pub fn opened(&mut self, now: Time, id: ConnectionId, source: IpAddr) {
        let Some(secrets) = self.secrets.clone() else { return self.commands.push(SocketCommand::Close(id)) };
        self.make_room_for_handshake();
        if self.channels.len() >= MAX_CONNECTIONS {
            // Connections that are only lingering must not keep a player out.
            match self.channels.iter().find(|(_, (_, closing))| closing.is_some()) {
                Some((&lingering, _)) => self.hang_up(lingering, Hangup::Lost),
                None => return self.commands.push(SocketCommand::Close(id)),
            }
        }
        log::debug!("connection {id} is with {source}");
        let channel = Channel::new(now, source, self.limits, secrets, self.random.random());
        self.channels.insert(id, (channel, None));
        // The greeting goes first, so that even a peer that we refuse learns our versions.
        self.transmit(now, id);
    }

    fn make_room_for_handshake(&mut self) {
        let pending = self.channels.iter().filter(|(_, (channel, _))| !channel.is_open());
        let pending: Vec<_> = pending.map(|(&id, (channel, _))| (id, channel.source)).collect();
        if let Some(id) = crowded_out(&pending, MAX_HANDSHAKES) {
            self.hang_up(id, Hangup::Lost);
        }
    }

    pub fn received(&mut self, now: Time, id: ConnectionId, bytes: &[u8]) {
        let Some((channel, closing)) = self.channels.get_mut(&id) else { return };
        let emit = |incoming| {
            if closing.is_none() {
                self.incoming.push((id, incoming));
            }
        };
        let received = channel.receive(now, bytes, &mut self.guesses, emit);
        // A handshake that fails has a last message to send.
        self.transmit(now, id);
        if let Err(hangup) = received {
            self.hang_up(id, hangup);
        }
    }

    pub fn hang_up(&mut self, id: ConnectionId, why: Hangup) {
        if let Some((channel, closing)) = self.channels.remove(&id) {
            log::info!("connection {id} with {} ended: {why:?}", channel.source);
            if closing.is_none() {
                self.incoming.push((id, Incoming::Closed(why)));
            }
            self.commands.push(SocketCommand::Close(id));
        }
    }

    /// Carries out a state machine's requests, with one write for each connection. Returns whether it wants to dial.
    pub fn apply(&mut self, now: Time, requests: Vec<Outgoing>) -> bool {
        let mut dial = false;
        let mut touched = Vec::new();
        for request in requests {
            match request {
                Outgoing::Message(id, message) => {
                    match self.channels.get_mut(&id).map(|(channel, _)| channel.queue(&message)) {
                        Some(Err(hangup)) => self.hang_up(id, hangup),
                        _ => touched.push(id),
                    }
                }
                Outgoing::Close(id) => {
                    if let Some((_, closing)) = self.channels.get_mut(&id) {
                        closing.get_or_insert(now);
                    }
                }
                Outgoing::Timeout(timeout) => self.timeout = timeout,
                Outgoing::Secrets(secrets) => self.secrets = Some(secrets),
                Outgoing::Dial => dial = true,
            }
        }
        touched.into_iter().for_each(|id| self.transmit(now, id));
        dial
    }

    /// Sends heartbeats and ends the connections that are silent or done. Call it at least every 25 ms.
    pub fn tick(&mut self, now: Time) {
        for id in self.channels.keys().copied().collect::<Vec<ConnectionId>>() {
            let (channel, closing) = &self.channels[&id];
            // Closing a socket that has unread bytes can destroy those that it has sent, so a connection
            // lingers for the other end to close first.
            let is_done =
                closing.is_some_and(|since| channel.is_flushed() && now.saturating_sub(since) > LINGER);
            if is_done || channel.has_timed_out(now, self.timeout) {
                self.hang_up(id, Hangup::Silent);
            } else {
                self.transmit(now, id);
            }
        }
    }

    fn transmit(&mut self, now: Time, id: ConnectionId) {
        let Some((channel, _)) = self.channels.get_mut(&id) else { return };
        let bytes = channel.transmit(now, MAX_HEARTBEAT.min(self.timeout / 6), &mut self.random);
        if !bytes.is_empty() {
            self.commands.push(SocketCommand::Write(id, bytes));
        }
    }
}
