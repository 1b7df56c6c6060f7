//! One encrypted connection.
//!
//! Each end starts with a greeting that names its versions, which is all that is not encrypted or hashed. Frames
//! follow, each after its length in two little-endian bytes. The first frames are the [`Handshake`]. The others
//! are Noise messages, which carry the bytes of a [`Link`].

use std::net::IpAddr;

use rand_chacha::ChaCha20Rng;
use snow::TransportState;

use super::guess_limiter::GuessLimiter;
use super::handshake::{self, Agreement, Handshake, Secrets};
use super::link::{self, Limits, Link};
use super::{Hangup, Incoming, Time, noise};
use game::SIMULATION_VERSION;

/// Changes whenever a frame, a packet or a message does.
pub(super) const PROTOCOL_VERSION: u16 = 4;
const MAGIC: &[u8; 8] = b"hashland";
const GREETING: usize = MAGIC.len() + 4;
/// How long a handshake may take.
const HANDSHAKE_TIMEOUT: Time = Time::from_secs(10);
/// The shortest timeout during a handshake, which has no heartbeats and so is silent for a whole round trip.
const MIN_HANDSHAKE_TIMEOUT: Time = Time::from_secs(1);

pub(super) struct Channel {
    /// The other end's address.
    pub source: IpAddr,
    limits: Limits,
    began: Time,
    last_received: Time,
    has_sent_greeting: bool,
    is_greeted: bool,
    /// Bytes that are not yet a whole frame.
    received: Vec<u8>,
    handshake: Handshake,
    /// From the end of the handshake on.
    secure: Option<(TransportState, Link)>,
}

fn greeting() -> Vec<u8> {
    [&MAGIC[..], &PROTOCOL_VERSION.to_le_bytes(), &SIMULATION_VERSION.to_le_bytes()].concat()
}

fn add_frame(bytes: &mut Vec<u8>, frame: &[u8]) {
    bytes.extend((frame.len() as u16).to_le_bytes());
    bytes.extend(frame);
}

impl Channel {
    /// `seed` must be secret.
    pub fn new(now: Time, source: IpAddr, limits: Limits, secrets: Secrets, seed: [u8; 32]) -> Self {
        Self {
            source,
            limits,
            began: now,
            last_received: now,
            has_sent_greeting: false,
            is_greeted: false,
            received: Vec::new(),
            handshake: Handshake::new(secrets, &greeting(), seed),
            secure: None,
        }
    }

    /// Whether the handshake has succeeded.
    pub fn is_open(&self) -> bool {
        self.secure.is_some()
    }

    /// Whether everything queued has been handed to the socket.
    pub fn is_flushed(&self) -> bool {
        self.secure.as_ref().is_none_or(|(_, link)| link.is_flushed())
    }

    /// Whether the other end has been silent for longer than `timeout`, or is too slow with the handshake.
    pub fn has_timed_out(&self, now: Time, timeout: Time) -> bool {
        match &self.secure {
            Some((_, link)) => link.silence(now) > timeout,
            None => {
                now > self.began + HANDSHAKE_TIMEOUT
                    || now > self.last_received + timeout.max(MIN_HANDSHAKE_TIMEOUT)
            }
        }
    }

    pub fn queue(&mut self, message: &[u8]) -> Result<(), Hangup> {
        let (_, link) = self.secure.as_mut().ok_or(Hangup::Lost)?;
        link.queue(message)
    }

    /// Takes bytes from the socket, and passes on what they complete.
    pub fn receive(
        &mut self,
        now: Time,
        bytes: &[u8],
        guesses: &mut GuessLimiter,
        mut emit: impl FnMut(Incoming),
    ) -> Result<(), Hangup> {
        self.last_received = now;
        let mut received = std::mem::take(&mut self.received);
        received.extend(bytes);
        let mut rest = &received[..];
        if !self.is_greeted {
            check_greeting(rest)?;
            if let Some(after) = rest.get(GREETING..) {
                self.is_greeted = true;
                rest = after;
            }
        }
        while self.is_greeted
            && let Some((&length, after)) = rest.split_first_chunk()
        {
            let length = usize::from(u16::from_le_bytes(length));
            let longest = if self.is_open() { link::MAX_PACKET + noise::TAG } else { handshake::MAX_MESSAGE };
            if length > longest {
                return Err(Hangup::Lost);
            }
            let Some((frame, after)) = after.split_at_checked(length) else { break };
            self.receive_frame(now, frame, guesses, &mut emit)?;
            rest = after;
        }
        self.received = rest.to_vec();
        Ok(())
    }

    fn receive_frame(
        &mut self,
        now: Time,
        frame: &[u8],
        guesses: &mut GuessLimiter,
        emit: &mut impl FnMut(Incoming),
    ) -> Result<(), Hangup> {
        if let Some((cipher, link)) = &mut self.secure {
            let mut plain = vec![0; frame.len()];
            return match cipher.read_message(frame, &mut plain) {
                // A changed frame costs only the connection, which a client makes again. An empty one would
                // escape the link's limit on traffic.
                Err(_) | Ok(0) => Err(Hangup::Lost),
                Ok(length) => link.receive(now, &plain[..length], emit),
            };
        }
        if let Some(Agreement { cipher, fingerprint }) =
            self.handshake.receive(frame, now, self.source, guesses)?
        {
            self.secure = Some((cipher, Link::new(now, self.limits)));
            emit(Incoming::Opened(fingerprint));
        }
        Ok(())
    }

    /// The bytes to write now, all at once. A link that has been quiet for `heartbeat` sends a heartbeat.
    pub fn transmit(&mut self, now: Time, heartbeat: Time, random: &mut ChaCha20Rng) -> Vec<u8> {
        let mut bytes = Vec::new();
        if !std::mem::replace(&mut self.has_sent_greeting, true) {
            bytes = greeting();
        }
        for message in self.handshake.outbox.drain(..) {
            add_frame(&mut bytes, &message);
        }
        if let Some((cipher, link)) = &mut self.secure {
            for plain in link.transmit(now, heartbeat, random).chunks(link::MAX_PACKET) {
                let mut frame = vec![0; plain.len() + noise::TAG];
                cipher
                    .write_message(plain, &mut frame)
                    .expect("a packet fits a Noise message, and 2^64 are never sent");
                add_frame(&mut bytes, &frame);
            }
        }
        bytes
    }
}

/// Checks a greeting, which may still be incomplete.
fn check_greeting(bytes: &[u8]) -> Result<(), Hangup> {
    if !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
        return Err(Hangup::refused("what answers there is not hashland"));
    } else if bytes.len() < GREETING {
        return Ok(());
    }
    for (what, ours, at) in [("protocol", PROTOCOL_VERSION, 8), ("simulation", SIMULATION_VERSION, 10)] {
        let theirs = u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        if theirs != ours {
            let (age, who) = if theirs > ours { ("a newer", "you need") } else { ("an older", "they need") };
            return Err(Hangup::refused(format!(
                "the other side has {age} hashland ({what} version {theirs}, yours {ours}), so {who} to upgrade"
            )));
        }
    }
    Ok(())
}
