//! Whole messages over a stream of bytes, with heartbeats and a bounded send.
//!
//! The stream is a row of packets:
//!
//! | Bytes | Field |
//! | --- | --- |
//! | 2 | the length of the payload |
//! | 4 | a random stamp |
//! | 4 | the last stamp received |
//! | 2 | the milliseconds since that one arrived |
//!
//! The payloads join up into messages, each after its 4-byte length. All is little-endian.
//!
//! message-io's `send` spins while the socket's buffer is full, so little may be unacknowledged. Only
//! a peer that really reads can echo a stamp. message-io also leaves Nagle's algorithm on, under which
//! a second small write waits for the first to be answered, so echoes ride on traffic that is going anyway.

use std::collections::VecDeque;

use rand::Rng;
use rand_chacha::ChaCha20Rng;

use super::{Hangup, Incoming, Time};

const HEADER: usize = 12;
const MAX_PAYLOAD: usize = 8 << 10;
pub(super) const MAX_PACKET: usize = HEADER + MAX_PAYLOAD;
/// What a packet takes on the wire besides its payload, in an encrypted frame of its own.
const OVERHEAD: usize = HEADER + 2 + super::noise::TAG;
/// The bytes that may be unacknowledged: less than any system's send buffer. Echoes have a little more.
const WINDOW: usize = 32 << 10;
const ECHO_WINDOW: usize = WINDOW + (4 << 10);

/// What one end accepts from the other.
#[derive(Clone, Copy, Default)]
pub(super) struct Limits {
    pub message: usize,
    /// Bytes a second, besides four for each byte that the peer was sent.
    pub rate: Option<usize>,
    /// Whether only an echo shows that the peer is there. Otherwise any bytes do, which suits a peer whose
    /// echoes may wait behind a long message on a slow network.
    pub needs_echo: bool,
}

/// The most that a peer can save up of its rate.
const BURST: usize = 256 << 10;
/// The most that may wait to be sent to a peer: two snapshots of the largest size.
const MAX_BACKLOG: usize = 2 * game::replay::codec::MAX_BYTES;

#[derive(Default)]
pub(super) struct Link {
    limits: Limits,
    /// Bytes that are not yet a whole packet, and payloads that are not yet a whole message.
    received: Vec<u8>,
    assembling: Vec<u8>,
    /// How many more bytes the peer may send before it exceeds its rate.
    allowance: usize,
    /// The stamp to echo, when it came, and the bytes received since the last echo.
    echo: (u32, Time),
    unechoed: usize,
    backlog: VecDeque<u8>,
    /// Each unacknowledged packet's stamp, size and time.
    in_flight: VecDeque<(u32, usize, Time)>,
    in_flight_bytes: usize,
    last_sent: Option<Time>,
    last_received: Time,
    /// When the peer last showed that it reads.
    last_acknowledged: Time,
    last_reported: Option<Time>,
}

fn number<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|offset| bytes[at + offset])
}

impl Link {
    pub fn new(now: Time, limits: Limits) -> Self {
        Self {
            limits,
            allowance: BURST,
            echo: (0, now),
            last_received: now,
            last_acknowledged: now,
            ..Self::default()
        }
    }

    pub fn queue(&mut self, message: &[u8]) -> Result<(), Hangup> {
        if self.backlog.len() + message.len() > MAX_BACKLOG {
            return Err(Hangup::refused("it fell too far behind"));
        }
        self.backlog.extend((message.len() as u32).to_le_bytes());
        self.backlog.extend(message);
        Ok(())
    }

    /// Whether everything queued has been handed to the socket.
    pub fn is_flushed(&self) -> bool {
        self.backlog.is_empty()
    }

    /// How long the peer has shown no sign of being there.
    pub fn silence(&self, now: Time) -> Time {
        now.saturating_sub(if self.limits.needs_echo { self.last_acknowledged } else { self.last_received })
    }

    /// Takes bytes from the stream, and passes on what they complete.
    pub fn receive(&mut self, now: Time, bytes: &[u8], mut emit: impl FnMut(Incoming)) -> Result<(), Hangup> {
        if let Some(rate) = self.limits.rate {
            let earned = (now.saturating_sub(self.last_received).as_secs_f64() * rate as f64) as usize;
            let allowance = self.allowance.saturating_add(earned).min(BURST).checked_sub(bytes.len());
            self.allowance = allowance.ok_or_else(|| Hangup::refused("it sent too much, too fast"))?;
        }
        self.last_received = now;
        let mut received = std::mem::take(&mut self.received);
        received.extend(bytes);
        let mut rest = &received[..];
        while rest.len() >= HEADER {
            let length = usize::from(u16::from_le_bytes(number(rest, 0)));
            if length > MAX_PAYLOAD {
                return Err(Hangup::refused("it sent something that is not a packet"));
            }
            let Some(payload) = rest.get(HEADER..HEADER + length) else { break };
            self.assembling.extend(payload);
            self.echo = (u32::from_le_bytes(number(rest, 2)), now);
            self.unechoed = self.unechoed + HEADER + length;
            let held = Time::from_millis(u16::from_le_bytes(number(rest, 10)).into());
            self.acknowledge(now, u32::from_le_bytes(number(rest, 6)), held, &mut emit);
            rest = &rest[HEADER + length..];
        }
        self.received = rest.to_vec();
        self.deliver(emit)
    }

    fn acknowledge(&mut self, now: Time, stamp: u32, held: Time, emit: &mut impl FnMut(Incoming)) {
        let Some(at) = self.in_flight.iter().position(|packet| packet.0 == stamp) else { return };
        let round_trip = now.saturating_sub(self.in_flight[at].2).saturating_sub(held);
        self.in_flight_bytes -= self.in_flight.drain(..=at).map(|packet| packet.1).sum::<usize>();
        self.last_acknowledged = now;
        if self.last_reported.is_none_or(|then| now.saturating_sub(then) >= Time::from_millis(200)) {
            self.last_reported = Some(now);
            emit(Incoming::RoundTrip(round_trip));
        }
    }

    fn deliver(&mut self, mut emit: impl FnMut(Incoming)) -> Result<(), Hangup> {
        let mut rest = &self.assembling[..];
        while let Some((&length, after)) = rest.split_first_chunk() {
            let length = u32::from_le_bytes(length) as usize;
            if length > self.limits.message {
                return Err(Hangup::refused("it sent a message that is too long"));
            }
            let Some((message, after)) = after.split_at_checked(length) else { break };
            emit(Incoming::Message(message.to_vec()));
            rest = after;
        }
        let used = self.assembling.len() - rest.len();
        self.assembling.drain(..used);
        Ok(())
    }

    /// The bytes to write now, all at once. A link that has been quiet for `heartbeat` sends a heartbeat.
    pub fn transmit(&mut self, now: Time, heartbeat: Time, random: &mut ChaCha20Rng) -> Vec<u8> {
        let mut bytes = Vec::new();
        loop {
            let room = WINDOW.saturating_sub(self.in_flight_bytes + OVERHEAD);
            let length = self.backlog.len().min(MAX_PAYLOAD).min(room);
            let is_due = self.unechoed >= MAX_PAYLOAD
                || self.last_sent.is_none_or(|then| now.saturating_sub(then) >= heartbeat);
            if length == 0 && !(is_due && self.in_flight_bytes < ECHO_WINDOW) {
                self.allowance = (self.allowance + 4 * bytes.len()).min(BURST);
                return bytes;
            }
            // No stamp is 0, which is what is echoed before any has come.
            let stamp = random.next_u32().max(1);
            let held = now.saturating_sub(self.echo.1).as_millis();
            bytes.extend((length as u16).to_le_bytes());
            bytes.extend(stamp.to_le_bytes());
            bytes.extend(self.echo.0.to_le_bytes());
            bytes.extend(u16::try_from(held).unwrap_or(u16::MAX).to_le_bytes());
            bytes.extend(self.backlog.drain(..length));
            self.in_flight.push_back((stamp, OVERHEAD + length, now));
            self.in_flight_bytes += OVERHEAD + length;
            self.last_sent = Some(now);
            self.unechoed = 0;
        }
    }
}
