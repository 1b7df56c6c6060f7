//! Net play in lockstep: only actions cross the network, and every peer plays the same turns.
//!
//! The host collects actions, seals each turn, has it played, and sends it to all with its digest. Timeouts and
//! departures become actions in the sealed turn, so no peer's clock touches the game. One message, the missing end of
//! the log plus a snapshot, serves the start, a late join, a reconnection and the repair of a wrong digest.
//!
//! [`Host`] and [`Client`] are state machines. They are handed messages and the time, and return requests: to send
//! something, or to play a turn. They do no I/O, and play no turn themselves. A [`Transport`] carries their messages
//! over encrypted connections. The one for TCP is behind the feature `tcp`. A browser uses a WebSocket.

// Only TCP can host.
#![cfg_attr(not(feature = "tcp"), allow(dead_code))]

mod address;
#[cfg(target_family = "wasm")]
mod browser;
mod channel;
mod client;
mod connections;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[cfg(feature = "tcp")]
mod gateway;
mod guess_limiter;
mod handshake;
mod host;
mod invitation;
#[cfg(feature = "tcp")]
mod lan;
mod link;
mod noise;
#[cfg(feature = "tcp")]
mod page_files;
mod protocol;
mod rate_limiter;
#[cfg(feature = "tcp")]
mod tcp;

#[cfg(test)]
mod tests;

use std::net::SocketAddr;

pub use address::{DEFAULT_PORT, listening_on, local_addresses, resolve, shortest};
#[cfg(target_family = "wasm")]
pub use browser::Browser;
pub use client::{Client, Update};
use game::{PlayedTurn, TurnRequest};
pub use handshake::MAX_TOKENS;
pub use host::{ALL_AWAY_TIMEOUT, CLOSED, Host, HostOptions, REAL_TIME_MS, check_size};
pub use invitation::{as_code, invitation, invitation_link, new_code, split_invitation, with_code};
#[cfg(feature = "tcp")]
pub use lan::{NearbyGame, NearbyGames};
use platform::task::Receiver;
pub use protocol::{Identity, MAX_NAME, MAX_PASSWORD, Member, Order, Roster, Token};
#[cfg(feature = "tcp")]
pub use tcp::Tcp;

/// A moment, as the time since a peer started.
pub type Time = std::time::Duration;

/// Identifies a connection. Connections are numbered in order of arrival.
pub type ConnectionId = u64;

/// What the transport tells the host or the client.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Incoming {
    /// The handshake is done. It has the fingerprint of the token that was used, if no password was.
    Opened(Option<game::replay::wire::Fingerprint>),
    Message(Vec<u8>),
    RoundTrip(Time),
    Closed(Hangup),
}

/// Why a connection ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hangup {
    /// The other end closed it, or it never opened.
    Lost,
    /// The machine was reached, but nothing listens on that port.
    NotListening,
    Silent,
    /// The other end is incompatible or broke the protocol, for this reason.
    Refused(String),
    /// The host has had too many wrong guesses, and checks no more for a moment.
    Busy,
}

impl Hangup {
    fn refused(reason: impl Into<String>) -> Self {
        Self::Refused(reason.into())
    }
}

/// What the host or the client asks of the transport.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outgoing {
    Message(ConnectionId, Vec<u8>),
    /// Closes the connection once its queued messages are sent.
    Close(ConnectionId),
    /// How long a silent peer is waited for, from now on.
    Timeout(Time),
    /// The secrets that later handshakes use.
    Secrets(handshake::Secrets),
    /// Only a client dials.
    Dial,
}

/// All that a host tells the local network. It holds no name, and nothing that helps to guess a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Announcement {
    pub mode: game::Mode,
    pub free_seats: u8,
    /// Whether joining takes a code or a password.
    pub is_private: bool,
}

/// A side of the protocol.
pub trait StateMachine {
    fn handle(&mut self, now: Time, connection: ConnectionId, incoming: Incoming);
    /// Runs the timers, and returns the latest time at which to call it again.
    fn poll(&mut self, now: Time) -> Time;
    fn take_outgoing(&mut self) -> Vec<Outgoing>;
    /// The turn that is to be played now. Each is given once.
    fn take_turn_request(&mut self) -> Option<TurnRequest>;
    /// Takes the result of the last turn request. A client must be handed no message while a request is unanswered.
    fn finish_turn(&mut self, now: Time, played: PlayedTurn);
}

/// One peer's connections.
pub trait Transport: Send {
    fn now(&self) -> Time;
    fn send(&mut self, outgoing: Vec<Outgoing>);
    /// The events of all connections, in order.
    fn incoming(&self) -> &Receiver<(ConnectionId, Incoming)>;
    /// Whether every connection is closed.
    fn is_idle(&self) -> bool;
    /// Tells the local network of a game, if the transport listens there and has not just done so.
    fn announce(&mut self, _announcement: Announcement) {}
}

/// A way to make connections.
pub trait Network: Sync {
    /// Listens on an address, or without one on a port of every interface. Gives the addresses as they were bound.
    fn listen(
        &self,
        address: Option<SocketAddr>,
        port: u16,
    ) -> Result<(Box<dyn Transport>, Vec<SocketAddr>), String>;
    /// A transport that dials these addresses in turn.
    fn connect(&self, addresses: Vec<SocketAddr>) -> Result<Box<dyn Transport>, String>;
    /// A transport that dials an address as it was typed, or a host's link.
    fn dial(&self, address: &str) -> Result<Box<dyn Transport>, String> {
        self.connect(resolve(address)?)
    }
    /// Whether a host on this network serves the page, so that its invitation can be a link.
    fn serves_page(&self) -> bool {
        false
    }
    /// What to pass on to the players of a host at an address: a link if it can be one.
    fn invitation(&self, address: SocketAddr, password: &str) -> String {
        if self.serves_page() { invitation_link(address, password) } else { invitation(address, password) }
    }
    /// Where others can reach a host that listens on these, likeliest first.
    fn shareable(&self, listening: &[SocketAddr]) -> Vec<SocketAddr>;
    /// A seed that nobody can guess.
    fn secret(&self) -> Result<[u8; 32], String> {
        let mut seed = [0; 32];
        getrandom::fill(&mut seed).map_err(|error| error.to_string())?;
        Ok(seed)
    }
}
