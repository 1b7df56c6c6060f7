//! All of one peer's connections: it opens, times out and closes links.

use std::collections::BTreeMap;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::link::{Limits, Link};
use super::{Hangup, Incoming, Line, Outgoing, Time};
use crate::replay::codec;

/// What a host takes from a client, which only ever sends an action or a line of text.
pub(super) const FROM_CLIENTS: Limits = Limits { message: 4 << 10, rate: Some(16 << 10) };
/// What a client takes from its host.
pub(super) const FROM_HOST: Limits = Limits { message: codec::MAX_BYTES, rate: None };

const LONGEST_BEAT: Time = Time::from_millis(250);
/// How long a closing line is kept for its last messages to be read.
const LINGER: Time = Time::from_secs(5);
/// Past this many lines, a new one is turned away.
const MAX_LINES: usize = 128;

/// What the switchboard asks of the network.
#[derive(Debug)]
pub(super) enum Wire {
    Write(Line, Vec<u8>),
    Close(Line),
}

pub(super) struct Switchboard {
    limits: Limits,
    patience: Time,
    /// Each line's link, and when it was asked to close.
    links: BTreeMap<Line, (Link, Option<Time>)>,
    random: ChaCha8Rng,
    pub incoming: Vec<(Line, Incoming)>,
    pub wire: Vec<Wire>,
}

impl Switchboard {
    pub fn new(limits: Limits, seed: [u8; 32]) -> Self {
        let (links, random) = (BTreeMap::new(), ChaCha8Rng::from_seed(seed));
        Self { limits, patience: Time::from_secs(10), links, random, incoming: Vec::new(), wire: Vec::new() }
    }

    pub fn is_idle(&self) -> bool {
        self.links.is_empty()
    }

    pub fn opened(&mut self, now: Time, line: Line) {
        if self.links.len() >= MAX_LINES {
            // Lines that are only lingering must not keep a player out.
            match self.links.iter().find(|(_, (_, closing))| closing.is_some()) {
                Some((&lingering, _)) => self.hang_up(lingering, Hangup::Lost),
                None => return self.wire.push(Wire::Close(line)),
            }
        }
        self.links.insert(line, (Link::new(now, self.limits), None));
        self.incoming.push((line, Incoming::Opened));
        // The greeting goes first, so that even a peer that we refuse learns our versions.
        self.transmit(now, line);
    }

    pub fn received(&mut self, now: Time, line: Line, bytes: &[u8]) {
        let Some((link, closing)) = self.links.get_mut(&line) else { return };
        let tell = |incoming| self.incoming.extend(closing.is_none().then_some((line, incoming)));
        match link.receive(now, bytes, tell) {
            Ok(()) => self.transmit(now, line),
            Err(hangup) => self.hang_up(line, hangup),
        }
    }

    pub fn hang_up(&mut self, line: Line, why: Hangup) {
        if let Some((_, closing)) = self.links.remove(&line) {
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
                Outgoing::Patience(patience) => self.patience = patience,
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
            if is_done || link.silence(now) > self.patience {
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
