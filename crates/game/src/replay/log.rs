//! A recording in memory.
use std::path::Path;
use std::time::SystemTime;

use super::frames::SIGNATURE;
use super::wire::Access;
use crate::{Digest, SealedTurn, Seat, Setup};
use engine::{Charge, Store};
use platform::files;

/// A line of chat, or a notice such as that a player left.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// How many turns had been played.
    pub turn: u64,
    /// The speaker's seat, if they have one.
    pub seat: Option<Seat>,
    /// The speaker's name. Empty for a notice.
    pub name: String,
    /// What was said.
    pub text: String,
}

impl Message {
    /// The most characters in a message.
    pub const MAX_TEXT: usize = 500;

    /// A message that is safe to print. Control characters are dropped, and text that is too long is cut and
    /// ends in `…`.
    pub fn new(turn: u64, seat: Option<Seat>, name: &str, text: &str) -> Self {
        Self { turn, seat, name: printable(name, Setup::MAX_NAME), text: printable(text, Self::MAX_TEXT) }
    }
}

/// Text without the characters that move a cursor, break a line or reverse what follows. If it has more than
/// `most` characters, the last that is kept is an ellipsis.
pub fn printable(text: &str, most: usize) -> String {
    let mut characters = text.chars().filter(|&character| !is_unprintable(character));
    let mut kept: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() {
        kept.pop();
        kept.push('…');
    }
    kept
}

/// Whether a character moves a cursor, breaks a line or reverses what follows.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A recorded game.
///
/// ```
/// use hashland::engine::Store;
/// use hashland::game::{Mode, Setup};
/// use hashland::replay::{Message, Replay};
///
/// let mut replay = Replay::new(Setup::new(Mode::Hotseat, 2));
/// replay.messages.push(Message::new(0, None, "Ada", "Good luck"));
/// let mut bytes = Vec::new();
/// replay.write(&mut bytes)?;
///
/// let again = Replay::read(&bytes[..], &Store::default())?;
/// assert_eq!((again.setup, again.messages), (replay.setup, replay.messages));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// How it began.
    pub setup: Setup,
    /// When it began.
    pub began: SystemTime,
    /// Each turn, and the game's digest after it.
    pub turns: Vec<(SealedTurn, Digest)>,
    /// What was said, in order.
    pub messages: Vec<Message>,
    /// Whether the file ended in the middle of a record, which was dropped.
    pub cut_off: bool,
    #[doc(hidden)]
    pub access: Access,
    /// The part of a store's budget that the turns and messages take.
    memory: Charge,
}

impl Replay {
    /// The most turns in a recording: over two days at 20 a second.
    #[doc(hidden)]
    pub const MAX_TURNS: usize = 4_000_000;
    /// The most messages in one.
    #[doc(hidden)]
    pub const MAX_MESSAGES: usize = 100_000;

    /// Later start times are clamped to this, since a date past the year 9999 cannot be printed.
    #[doc(hidden)]
    pub const LAST_UNIX_TIME: u64 = 250_000_000_000;

    /// A recording of a game that begins now.
    pub fn new(setup: Setup) -> Self {
        Self {
            setup,
            began: platform::time::now(),
            turns: Vec::new(),
            messages: Vec::new(),
            cut_off: false,
            access: Access::default(),
            memory: Charge::default(),
        }
    }

    /// Whether a file starts as a recording does. Only a plain file is looked at, so no pipe is drained.
    #[doc(hidden)]
    pub fn is_at(path: &Path) -> bool {
        files::first_bytes(path, SIGNATURE.len() as u64) == SIGNATURE
    }

    /// Adds a turn, if the store's budget has room for it.
    #[doc(hidden)]
    pub fn add_turn(&mut self, turn: SealedTurn, digest: Digest, store: &Store) -> Result<(), engine::Error> {
        self.memory.add(size_of::<(SealedTurn, Digest)>(), store)?;
        self.turns.push((turn, digest));
        Ok(())
    }

    /// Adds a message, if the store's budget has room for it.
    #[doc(hidden)]
    pub fn add_message(&mut self, message: Message, store: &Store) -> Result<(), engine::Error> {
        self.memory.add(size_of::<Message>() + message.name.capacity() + message.text.capacity(), store)?;
        self.messages.push(message);
        Ok(())
    }

    /// Drops everything after a number of turns, so that the game can be played on from there.
    #[doc(hidden)]
    pub fn truncate(&mut self, turns: u64) {
        self.turns.truncate(usize::try_from(turns).unwrap_or(usize::MAX));
        self.messages.retain(|message| message.turn <= turns);
    }
}
