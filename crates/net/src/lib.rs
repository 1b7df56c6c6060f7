//! Net play in lockstep: only actions cross the network, and every peer plays the same turns.
//!
//! The host collects actions, seals each turn, plays it, and sends it to all with its digest. Timeouts
//! and departures become actions in the sealed turn, so no peer's clock touches the game. One path,
//! the missing tail of the log plus a snapshot, serves the start, a late join, a reconnection and
//! the repair of a wrong digest.
//!
//! [`Host`], [`Client`] and the [`switchboard`] under them are state machines that are handed bytes
//! and the time, and do no I/O. Only [`sockets`] knows message-io. It runs the switchboard on a thread
//! of its own, so a peer that is deep in a long leap is still heard. Every connection is a [`channel`], which is
//! encrypted.

mod address;
mod bucket;
mod channel;
mod client;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod guesses;
mod handshake;
mod host;
mod invitation;
mod link;
mod noise;
mod peer;
mod protocol;
mod scribe;
mod sockets;
mod switchboard;

#[cfg(test)]
mod tests;

pub use address::{DEFAULT_PORT, listening_on, resolve, shareable, shortest};
pub use client::{Client, Update};
pub use handshake::MAX_TOKENS;
pub use host::{DESERTED, Host, HostOptions, REAL_TIME_MS, check_size};
pub use invitation::{as_code, invitation, split_invitation, with_code};
pub use peer::{Peer, Remote, Server};
pub use protocol::{Identity, MAX_NAME, MAX_PASSWORD, Member, Order, Roster, Token};
pub use scribe::{Scribe, resume};

/// The way into a game: a server of one's own, or the address of another's.
pub enum Lobby {
    Host(Box<Server>),
    Join(String, Identity),
}

/// How this peer computes the board.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    pub engine: engine::Engine,
    pub threads: Option<std::num::NonZeroUsize>,
}

impl Tuning {
    pub fn apply(self, game: &mut game::Game) {
        game.set_engine(self.engine);
        self.threads.into_iter().for_each(|threads| game.set_threads(threads));
    }
}

/// A moment, as the time since a peer started.
type Time = std::time::Duration;

/// A connection, numbered in order of arrival.
type Line = u64;

/// What the switchboard tells the host or the client.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Incoming {
    /// The handshake is done. It has the fingerprint of the token that was used, if no password was.
    Opened(Option<game::replay::wire::Fingerprint>),
    Message(Vec<u8>),
    RoundTrip(Time),
    Closed(Hangup),
}

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Hangup {
    /// The other end closed it, or it never opened.
    Lost,
    /// It never opened, because nothing listens on that port of a machine that is there.
    Vacant,
    Silent,
    /// The other end is no peer that we can play with, for this reason.
    Refused(String),
    /// The host has had too many wrong guesses, and checks no more for a moment.
    Busy,
}

impl Hangup {
    fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }
}

/// What the host or the client asks of the switchboard.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Outgoing {
    Message(Line, Vec<u8>),
    /// Once what has been sent is through.
    Close(Line),
    /// How long a silent peer is waited for, from now on.
    Patience(Time),
    /// What the handshakes go by, from now on.
    Secrets(handshake::Secrets),
    /// Only a client dials.
    Dial,
}

/// A side of the protocol.
trait Machine {
    fn handle(&mut self, now: Time, line: Line, incoming: Incoming);
    /// Does what is due, and says when to be called again at the latest.
    fn poll(&mut self, now: Time) -> Time;
    fn take_outgoing(&mut self) -> Vec<Outgoing>;
}
