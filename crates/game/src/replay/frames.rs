//! The file around the records: a signature, a version, and checked frames.
//!
//! A frame is its length (4 bytes), a check of that length (2), the record, and the record's CRC-32
//! (4), all little-endian. The length has its own check so that damage is never mistaken for truncation.

use std::io::{self, Read};

use super::Error;
use super::codec::MAX_BYTES;

pub(super) const SIGNATURE: &[u8; 16] = b"\x89hashland game\r\n";
const VERSION: u16 = 3;

pub(super) fn preamble() -> Vec<u8> {
    [&SIGNATURE[..], &VERSION.to_le_bytes()].concat()
}

fn check_of(length: [u8; 4]) -> [u8; 2] {
    (crc32fast::hash(&length) as u16).to_le_bytes()
}

pub(super) fn frame(record: &[u8]) -> Vec<u8> {
    let length = (record.len() as u32).to_le_bytes();
    [&length[..], &check_of(length), record, &crc32fast::hash(record).to_le_bytes()].concat()
}

pub(super) enum NextFrame {
    Record(Vec<u8>),
    End,
    /// The file stops in the middle of a frame.
    Cut,
    Damaged(&'static str),
}

pub(super) struct FrameReader<R>(R);

impl<R: Read> FrameReader<R> {
    pub fn new(reader: R) -> Result<Self, Error> {
        let mut frames = Self(reader);
        let start = frames.take(SIGNATURE.len() + 2)?;
        match start.strip_prefix(SIGNATURE) {
            Some(&[low, high]) => match u16::from_le_bytes([low, high]) {
                1..=VERSION => Ok(frames),
                0 => Err(Error::NotAReplay),
                version => Err(Error::Newer { what: "file", version }),
            },
            _ => Err(Error::NotAReplay),
        }
    }

    /// Up to `count` bytes. Memory is taken only for those that are there.
    fn take(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count.min(256));
        self.0.by_ref().take(count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn next(&mut self) -> io::Result<NextFrame> {
        let head = self.take(6)?;
        let Some((&length, check @ [_, _])) = head.split_first_chunk::<4>() else {
            return Ok(if head.is_empty() { NextFrame::End } else { NextFrame::Cut });
        };
        let size = u32::from_le_bytes(length) as usize;
        if *check != check_of(length) || size > MAX_BYTES {
            return self.fault(&head, "a record's length is wrong");
        }
        let mut record = self.take(size + 4)?;
        if record.len() < size + 4 {
            return Ok(NextFrame::Cut);
        } else if record[size..] != crc32fast::hash(&record[..size]).to_le_bytes() {
            return self.fault(&record[size..], "a record does not match its checksum");
        }
        record.truncate(size);
        Ok(NextFrame::Record(record))
    }

    /// Tells damage from truncation: after a power cut, a file can have its full length but end in zeros.
    fn fault(&mut self, last_read: &[u8], cause: &'static str) -> io::Result<NextFrame> {
        let zeros = last_read.ends_with(&[0, 0]) && self.take(1 << 20)?.iter().all(|&byte| byte == 0);
        Ok(if zeros { NextFrame::Cut } else { NextFrame::Damaged(cause) })
    }
}
