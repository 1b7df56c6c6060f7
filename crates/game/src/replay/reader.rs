//! Reading a recording: all of it into a [`Replay`], or a record at a time in constant memory.

use std::io::{BufReader, Read};
use std::path::Path;
use std::time::{Duration, SystemTime};

use super::frames::{FrameReader, NextFrame};
use super::wire::{self, Access, Record};
use super::{Error, Message, Replay, codec};
use crate::{Digest, SIMULATION_VERSION, SealedTurn, Seat, Setup};
use engine::Store;
use platform::files::File;
use platform::task::{block_on, checkpoint};

impl Replay {
    /// Reads a file, with its map in `store`.
    pub fn open(path: impl AsRef<Path>, store: &Store) -> Result<Self, Error> {
        Self::read(File::open(path)?, store)
    }

    /// Reads a recording up to its last whole record. Its turns and messages count towards the store's budget.
    pub fn read(reader: impl Read, store: &Store) -> Result<Self, Error> {
        block_on(Self::read_async(reader, store))
    }

    /// As [`Replay::read`], as work that can pause.
    #[doc(hidden)]
    pub async fn read_async(reader: impl Read, store: &Store) -> Result<Self, Error> {
        let mut reader = Reader::new(reader, store)?;
        let mut replay = Self::new(reader.setup.clone());
        replay.began = reader.began;
        while let Some(entry) = reader.next_entry()? {
            checkpoint().await;
            match entry {
                Entry::Turn(turn, digest) => {
                    replay.add_turn(turn, digest, store).map_err(crate::Error::from)?
                }
                Entry::Message(message) => replay.add_message(message, store).map_err(crate::Error::from)?,
                Entry::Access(access) => replay.access = access,
            }
        }
        replay.cut_off = reader.cut_off;
        Ok(replay)
    }
}

/// A checked record after the header.
enum Entry {
    Turn(SealedTurn, Digest),
    Message(Message),
    Access(Access),
}

/// A recording whose header has been read.
pub struct Reader<R> {
    /// How the game began.
    pub setup: Setup,
    began: SystemTime,
    /// How many turns have been read.
    pub turns: usize,
    messages: usize,
    /// Whether the end has been reached in the middle of a record, which was dropped.
    pub cut_off: bool,
    frames: FrameReader<BufReader<R>>,
}

impl<R: Read> Reader<R> {
    /// Reads the header, with its map in `store`.
    pub fn new(reader: R, store: &Store) -> Result<Self, Error> {
        let damaged = |cause: String| Error::Damaged { turn: 0, cause };
        let mut frames = FrameReader::new(BufReader::new(reader))?;
        let header: Record = match frames.next()? {
            NextFrame::Record(bytes) => codec::decode(&bytes).map_err(damaged)?,
            NextFrame::Damaged(cause) => return Err(damaged(cause.into())),
            NextFrame::End | NextFrame::Cut => return Err(damaged("it ends within its header".into())),
        };
        let Some((simulation, unix_time, setup)) = header.into_header() else {
            return Err(damaged("it has no header".into()));
        };
        if simulation > SIMULATION_VERSION {
            return Err(Error::Newer { what: "simulation", version: simulation });
        }
        let setup = Setup { simulation, ..setup.setup(store).map_err(damaged)? };
        let began = SystemTime::UNIX_EPOCH + Duration::from_secs(unix_time.min(Replay::LAST_UNIX_TIME));
        Ok(Self { setup, began, turns: 0, messages: 0, cut_off: false, frames })
    }

    /// The next whole record, unless the recording has ended.
    fn next_entry(&mut self) -> Result<Option<Entry>, Error> {
        if self.cut_off {
            return Ok(None);
        }
        let entry = match self.frames.next()? {
            NextFrame::Record(bytes) => codec::decode(&bytes).and_then(|record| self.check(record)),
            NextFrame::Damaged(cause) => Err(cause.into()),
            NextFrame::End => return Ok(None),
            NextFrame::Cut => {
                self.cut_off = true;
                return Ok(None);
            }
        };
        let entry = entry.map_err(|cause| Error::Damaged { turn: self.turns as u64, cause })?;
        match entry {
            Entry::Turn(..) => self.turns += 1,
            Entry::Message(_) => self.messages += 1,
            Entry::Access(_) => {}
        }
        if self.turns > Replay::MAX_TURNS || self.messages > Replay::MAX_MESSAGES {
            return Err(Error::TooLarge("a replay has at most 4000000 turns and 100000 messages"));
        }
        Ok(Some(entry))
    }

    /// The next turn and the digest after it, unless the recording has ended.
    pub fn next_turn(&mut self) -> Result<Option<(SealedTurn, Digest)>, Error> {
        while let Some(entry) = self.next_entry()? {
            if let Entry::Turn(turn, digest) = entry {
                return Ok(Some((turn, digest)));
            }
        }
        Ok(None)
    }

    /// Reads to the end, to find any damage.
    pub fn check_rest(&mut self) -> Result<(), Error> {
        while self.next_entry()?.is_some() {}
        Ok(())
    }

    fn check(&self, record: Record) -> Result<Entry, String> {
        Ok(match record {
            Record::Header { .. } | Record::LongHeader { .. } => return Err("it has a second header".into()),
            Record::Turn { turn, digest } => Entry::Turn(turn.sealed()?, Digest(u64::from_le_bytes(digest))),
            Record::Message { seat, name, text } => {
                let seat = seat.map(|seat| wire::pick(&Seat::ALL, seat, "seat")).transpose()?;
                Entry::Message(Message::new(self.turns as u64, seat, &name, &text))
            }
            Record::Access(access) => Entry::Access(access),
        })
    }
}
