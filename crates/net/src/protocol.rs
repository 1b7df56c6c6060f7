//! The messages between a host and its clients. Any change needs a new protocol version.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use game::Seat;
use game::replay::snapshot::Snapshot;
use game::replay::wire::{Access, Fingerprint, StoredAction, StoredSetup, Turn};

/// The most characters in a player's name, and in a password.
pub const MAX_NAME: usize = 24;
pub const MAX_PASSWORD: usize = 128;
/// The most members without a seat. Those with one come on top, so spectators never keep a player out.
pub(super) const MAX_SPECTATORS: usize = 32;
pub(super) const MAX_MEMBERS: usize = MAX_SPECTATORS + Seat::ALL.len() + 1;
/// The most turns by which an action is put off, and so the most that a seat has waiting.
pub(super) const MAX_DELAY: u32 = 60;

/// A secret that proves a member's place in one game. It prints as 32 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token(pub(super) [u8; 16]);

impl Token {
    pub(super) fn fingerprint(self) -> Fingerprint {
        let hash = Sha256::new_with_prefix("hashland token").chain_update(self.0).finalize();
        Fingerprint(std::array::from_fn(|at| hash[at]))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

impl FromStr for Token {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = u128::from_str_radix(text.trim(), 16).map_err(|_| "expected 32 hexadecimal digits")?;
        Ok(Self(number.to_be_bytes()))
    }
}

/// Who a client is, and how it gets in.
#[derive(Clone, Default)]
pub struct Identity {
    pub name: String,
    /// The game's code or password. It is never sent.
    pub password: String,
    /// From earlier connections, the latest first. One that the host knows gets its place back.
    pub tokens: Vec<Token>,
    /// Whether to leave the free seats to others.
    pub spectator: bool,
}

/// A client's first message.
#[derive(Serialize, Deserialize)]
pub(super) struct Hello {
    pub name: String,
    pub spectator: bool,
    /// The token whose fingerprint the handshake used. The fingerprint alone proves nothing, since recordings
    /// hold it.
    pub token: Option<Token>,
    /// For a reconnecting client: its [`Member::id`] and how much of the log it has. It also has the setup of that
    /// position's edition.
    pub earlier: Option<(u32, LogPosition)>,
}

/// The version number of a host's setup. It starts at random, and goes up with each change and each rematch.
pub(super) type Edition = u64;

/// How much of the log a client has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LogPosition {
    pub edition: Edition,
    pub turns: u64,
    pub messages: u64,
}

/// A command that only the hosting player may give.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Order {
    /// Gives a free seat to a bot of a strength, which counts from 0 in `Strength::NAMED`.
    SeatBot { seat: u8, strength: u8 },
    /// Before the game: gives a free seat to a member, by [`Member::id`].
    GiveSeat { seat: u8, member: u32 },
    /// Removes a member or a bot, by [`Member::id`].
    Remove(u32),
    /// Sets the password. An empty one lets anyone in.
    Password(String),
    /// Before a new game: takes the settings and the number of seats of this setup.
    Change(Box<StoredSetup>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToHost {
    Hello(Hello),
    /// Whether the client is ready. It counts only if the edition is the current one.
    Ready(Edition, bool),
    /// For the sender's own seat, in the first turn from `turn` on that has no action of theirs.
    Act {
        turn: u64,
        action: StoredAction,
    },
    /// In a timed game: the client has played this many turns.
    Played(u64),
    /// The client could not follow the game, and wants a snapshot.
    Repair(LogPosition),
    Chat(String),
    Order(Order),
    /// After the end: back to the lobby, for another game.
    Again,
    Leave,
    /// Stops the leap that the host is computing, if it is the one that follows this many turns.
    CancelLeap(u64),
    /// The client has played the game to its end.
    Finished,
}

/// A player, a bot or a spectator.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub id: u32,
    pub name: String,
    pub(super) seat: Option<u8>,
    pub is_bot: bool,
    pub is_host: bool,
    pub ready: bool,
    /// Whether they have lost their connection.
    pub away: bool,
    pub ping_ms: Option<u16>,
    /// The generations that they offer to leap. No other action is revealed before its turn.
    pub leap: Option<u64>,
}

impl Member {
    pub fn seat(&self) -> Option<Seat> {
        self.seat.and_then(|seat| Seat::ALL.get(usize::from(seat)).copied())
    }
}

/// The members, and the state of the open turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roster {
    pub members: Vec<Member>,
    pub has_password: bool,
    /// Whether the game goes on from a recording, so that its settings stay.
    pub is_resumed: bool,
    /// The last turn in which everyone agreed to leap. It is announced before the host computes it.
    pub(super) leaping: Option<u64>,
    /// How much of that leap the host has computed. Below 100 it can be cancelled.
    pub leap_percent: u8,
    /// In real time: how many turns ahead actions are given, so that the slowest link's arrive in time.
    pub delay: u32,
    /// The turn that is open, and a bit for each seat that has kept it waiting.
    pub(super) waiting: (u64, u8),
    /// A bit for each seat that is still in the game and has nobody.
    pub(super) free: u8,
}

impl Roster {
    pub fn free_seats(&self) -> impl Iterator<Item = Seat> {
        seats_in_mask(self.free)
    }
}

/// Messages carry a set of seats as one bit for each seat.
pub(super) fn seat_mask(seats: impl Iterator<Item = Seat>) -> u8 {
    seats.fold(0, |mask, seat| mask | 1 << seat.index())
}

pub(super) fn seats_in_mask(mask: u8) -> impl Iterator<Item = Seat> {
    Seat::ALL.into_iter().filter(move |seat| mask >> seat.index() & 1 == 1)
}

/// A line of the log's chat: the turns before it, the seat, the name and the text.
pub(super) type ChatLine = (u64, Option<u8>, String, String);

/// The log from a position onward, and the state at its end.
#[derive(Serialize, Deserialize)]
pub(super) struct Catchup {
    pub names: Vec<String>,
    pub unix_time: u64,
    pub access: Access,
    pub from: LogPosition,
    pub turns: Vec<(Turn, [u8; 8])>,
    pub messages: Vec<ChatLine>,
    pub snapshot: Snapshot,
}

#[derive(Serialize, Deserialize)]
pub(super) enum ToClient {
    /// The setup is left out for a client that has it. With one, the client starts afresh.
    Welcome {
        id: u32,
        token: Token,
        setup: Option<(Edition, Box<StoredSetup>)>,
    },
    /// The connection ends, and is not to be made again.
    Disconnect(String),
    Roster(Roster),
    /// Starts the game, or brings the client up to date with it.
    Sync(Box<Catchup>),
    /// `taken` has a bit for each seat whose own action this is, and not a timeout's wait.
    Turn {
        turn: Turn,
        digest: [u8; 8],
        taken: u8,
    },
    ChatLine(ChatLine),
    /// The leap was not played. `taken` has a bit for each seat whose action was dropped with it.
    LeapCancelled {
        taken: u8,
    },
    /// For this client alone, and not for the log.
    Notice(String),
}
