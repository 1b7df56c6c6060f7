//! Writing a recording as the game goes.

use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use super::wire::{self, Record};
use super::{Error, Message, Replay, codec, frames};
use crate::{Digest, SealedTurn, Setup};
use platform::files::{File, atomic};

/// Appends turns and messages to a file, each in one write, so that a crash loses none.
///
/// The [module's example](super) records a game with one.
#[derive(Debug)]
pub struct Recorder {
    /// `None` after a failed write, because writing more would turn a truncated file into a damaged one.
    file: Option<File>,
    turns: usize,
    messages: usize,
}

fn framed(record: &Record) -> Vec<u8> {
    frames::frame(&codec::encode(record))
}

fn turn_record(turn: &SealedTurn, digest: Digest) -> Record {
    Record::Turn { turn: turn.into(), digest: digest.0.to_le_bytes() }
}

fn message_record(Message { seat, name, text, .. }: &Message) -> Record {
    Record::Message { seat: seat.map(|seat| seat.index() as u8), name: name.clone(), text: text.clone() }
}

impl Replay {
    /// Writes the whole recording.
    pub fn write(&self, mut out: impl Write) -> Result<(), Error> {
        let unix_time = self.began.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs());
        let setup = wire::StoredSetup::new(&self.setup).map_err(io::Error::other)?;
        let header = framed(&Record::header(self.setup.simulation, unix_time, setup));
        if header.len() > codec::MAX_BYTES {
            return Err(Error::TooLarge("a replay's map is at most 64 MiB, zipped"));
        }
        out.write_all(&frames::preamble())?;
        out.write_all(&header)?;
        if self.access != wire::Access::default() {
            out.write_all(&framed(&Record::Access(self.access.clone())))?;
        }
        let mut messages = self.messages.iter().peekable();
        for (played, (turn, digest)) in (0..).zip(&self.turns) {
            while let Some(message) = messages.next_if(|message| message.turn <= played) {
                out.write_all(&framed(&message_record(message)))?;
            }
            out.write_all(&framed(&turn_record(turn, *digest)))?;
        }
        Ok(messages.try_for_each(|message| out.write_all(&framed(&message_record(message))))?)
    }
}

impl Recorder {
    /// Starts a new recording, in place of any file at `path`.
    pub fn create(path: impl AsRef<Path>, setup: &Setup) -> Result<Self, Error> {
        Self::resume(path, &Replay::new(setup.clone()))
    }

    /// Writes a recording so far, whole or not at all, and goes on from its end. `path` may be the
    /// file that it was read from.
    pub fn resume(path: impl AsRef<Path>, replay: &Replay) -> Result<Self, Error> {
        atomic::write(path.as_ref(), |out| replay.write(out))?;
        let file = Some(File::options().append(true).open(path)?);
        Ok(Self { file, turns: replay.turns.len(), messages: replay.messages.len() })
    }

    /// Adds a turn, and the game's digest after it.
    pub fn turn(&mut self, turn: &SealedTurn, digest: Digest) -> Result<(), Error> {
        if self.turns >= Replay::MAX_TURNS {
            return Err(Error::TooLarge("a replay has at most 4000000 turns"));
        }
        self.turns += 1;
        self.append(&turn_record(turn, digest))
    }

    /// Adds a message after the last turn. Past 100,000, messages are left out.
    pub fn message(&mut self, message: &Message) -> Result<(), Error> {
        self.messages += 1;
        if self.messages > Replay::MAX_MESSAGES { Ok(()) } else { self.append(&message_record(message)) }
    }

    fn append(&mut self, record: &Record) -> Result<(), Error> {
        let mut file =
            self.file.take().ok_or_else(|| io::Error::other("the recording stopped at an earlier error"))?;
        file.write_all(&framed(record))?;
        self.file = Some(file);
        Ok(())
    }
}
