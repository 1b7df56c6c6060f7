//! A recording in memory, and reading one.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::frames::{Frames, Next};
use super::wire::{self, Record};
use super::{Error, codec};
use crate::engine::Store;
use crate::game::{Digest, SIMULATION_VERSION, SealedTurn, Seat, Setup};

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

    /// A message that is safe to print: it is cut to length, and control characters are dropped.
    pub fn new(turn: u64, seat: Option<Seat>, name: &str, text: &str) -> Self {
        Self { turn, seat, name: printable(name, Setup::MAX_NAME), text: printable(text, Self::MAX_TEXT) }
    }
}

/// Text without the characters that move a cursor, break a line or reverse what follows.
pub(crate) fn printable(text: &str, most: usize) -> String {
    let steers = |c: &char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().filter(|c| !steers(c)).take(most).collect()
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
}

impl Replay {
    /// The most turns in a recording: over two days at 20 a second.
    pub(crate) const MAX_TURNS: usize = 4_000_000;
    /// The most messages in one.
    pub(crate) const MAX_MESSAGES: usize = 100_000;

    /// A date past the year 9999 would only trouble whoever prints it.
    pub(crate) const LAST_UNIX_TIME: u64 = 250_000_000_000;

    /// A recording of a game that begins now.
    pub fn new(setup: Setup) -> Self {
        Self { setup, began: SystemTime::now(), turns: Vec::new(), messages: Vec::new(), cut_off: false }
    }

    /// Whether a file starts as a recording does. Only a plain file is looked at, so no pipe is drained.
    #[cfg(feature = "gui")]
    pub(crate) fn is_at(path: &Path) -> bool {
        use super::frames::SIGNATURE;
        let mut start = [0; SIGNATURE.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *SIGNATURE
    }

    /// Reads a file, with its map in `store`.
    pub fn open(path: impl AsRef<Path>, store: &Store) -> Result<Self, Error> {
        Self::read(File::open(path)?, store)
    }

    /// Reads a recording up to its last whole record.
    pub fn read(reader: impl Read, store: &Store) -> Result<Self, Error> {
        let mut frames = Frames::new(BufReader::new(reader))?;
        let mut replay = match frames.next()? {
            Next::Record(bytes) => Self::from_header(&bytes, store)?,
            Next::Damaged(cause) => return Err(Error::Damaged { turn: 0, cause: cause.into() }),
            Next::End | Next::Cut => {
                return Err(Error::Damaged { turn: 0, cause: "it ends within its header".into() });
            }
        };
        loop {
            let added = match frames.next()? {
                Next::Record(bytes) => codec::decode(&bytes).and_then(|record| replay.add(record)),
                Next::End => return Ok(replay),
                Next::Cut => return Ok(Self { cut_off: true, ..replay }),
                Next::Damaged(cause) => Err(cause.into()),
            };
            added.map_err(|cause| Error::Damaged { turn: replay.turns.len() as u64, cause })?;
            if replay.turns.len() > Self::MAX_TURNS || replay.messages.len() > Self::MAX_MESSAGES {
                return Err(Error::TooLarge("a replay has at most 4000000 turns and 100000 messages"));
            }
        }
    }

    fn from_header(bytes: &[u8], store: &Store) -> Result<Self, Error> {
        let damaged = |cause: String| Error::Damaged { turn: 0, cause };
        let Record::Header { simulation, unix_time, setup } = codec::decode(bytes).map_err(damaged)? else {
            return Err(damaged("it has no header".into()));
        };
        if simulation > SIMULATION_VERSION {
            return Err(Error::Newer { what: "simulation", version: simulation });
        }
        let began = SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.min(Self::LAST_UNIX_TIME));
        Ok(Self { began, ..Self::new(setup.setup(store).map_err(damaged)?) })
    }

    fn add(&mut self, record: Record) -> Result<(), String> {
        match record {
            Record::Header { .. } => return Err("it has a second header".into()),
            Record::Turn { turn, digest } => {
                self.turns.push((turn.sealed()?, Digest(u64::from_le_bytes(digest))))
            }
            Record::Message { seat, name, text } => {
                let seat = seat.map(|seat| wire::pick(&Seat::ALL, seat, "seat")).transpose()?;
                self.messages.push(Message::new(self.turns.len() as u64, seat, &name, &text));
            }
        }
        Ok(())
    }

    /// Drops everything after a number of turns, so that the game can be played on from there.
    pub(crate) fn truncate(&mut self, turns: u64) {
        self.turns.truncate(usize::try_from(turns).unwrap_or(usize::MAX));
        self.messages.retain(|message| message.turn <= turns);
    }
}
