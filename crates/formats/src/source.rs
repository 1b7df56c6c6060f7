//! A file's text as a stream: unzipped, without a byte-order mark, every line ending in LF.
//!
//! Lines and chunks are borrowed from one buffer, so reading allocates nothing as it goes.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter, memchr2};

use super::gzip::{self, GzipReader};
use super::{Error, MAX_FILE_BYTES};

/// The longest line, other than in the cells of an RLE or in JSON, which may be one long line.
const MAX_LINE_BYTES: usize = 1 << 20;
const CHUNK_BYTES: usize = 1 << 16;
/// DOS ended its text files with this. It is read as a blank.
const CTRL_Z: u8 = 0x1a;

pub(super) struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    /// The unread text is `buffer[start..end]`.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    bytes_read: u64,
    after_cr: bool,
    ended: bool,
    lines_passed: u64,
    line_number: u64,
}

impl<'a> Source<'a> {
    pub fn new(reader: &'a mut dyn Read) -> io::Result<Self> {
        let mut magic = Vec::new();
        reader.take(2).read_to_end(&mut magic)?;
        let zipped = magic == gzip::MAGIC;
        let whole = Cursor::new(magic).chain(reader);
        let bytes: Box<dyn Read> = if zipped { Box::new(GzipReader::new(whole)) } else { Box::new(whole) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Self {
            reader: Box::new(text),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            bytes_read: 0,
            after_cr: false,
            ended: false,
            lines_passed: 0,
            line_number: 1,
        })
    }

    /// The number of the line last returned, or of the one in which [`Self::consume`] stopped.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The number of the line that the unread text starts in.
    pub fn next_line_number(&self) -> u64 {
        self.lines_passed + 1
    }

    /// At least `length` bytes of what is unread, or all of it. Empty only at the end.
    pub fn peek(&mut self, length: usize) -> io::Result<&[u8]> {
        while self.end - self.start < length && self.fill()? {}
        Ok(&self.buffer[self.start..self.end])
    }

    /// What [`Self::peek`] last showed, to be changed in place.
    pub fn peeked_mut(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..self.end]
    }

    /// Passes over bytes that [`Self::peek`] showed.
    pub fn consume(&mut self, length: usize) {
        self.lines_passed += memchr_iter(b'\n', &self.buffer[self.start..][..length]).count() as u64;
        self.line_number = self.lines_passed + 1;
        self.start += length;
    }

    /// Makes the text end after this many of the bytes that [`Self::peek`] showed.
    pub fn end_after(&mut self, length: usize) {
        self.end = self.start + length;
        self.ended = true;
    }

    /// The next line with its number, without blanks at either end.
    pub fn line(&mut self) -> Result<Option<(u64, &[u8])>, Error> {
        Ok(self.whole_line()?.map(|(number, line)| (number, trim(line))))
    }

    /// The next line with its number.
    pub fn whole_line(&mut self) -> Result<Option<(u64, &[u8])>, Error> {
        self.line_number = self.lines_passed + 1;
        let mut searched = 0;
        let length = loop {
            if let Some(offset) = memchr(b'\n', &self.buffer[self.start + searched..self.end]) {
                break searched + offset;
            }
            searched = self.end - self.start;
            if searched > MAX_LINE_BYTES || !self.fill()? {
                break searched;
            }
        };
        if length > MAX_LINE_BYTES {
            return Err(Error::malformed("the line is longer than the limit of 1 MiB"));
        }
        if self.start == self.end {
            return Ok(None);
        }
        let start = self.start;
        self.start = self.end.min(start + length + 1);
        self.lines_passed += 1;
        Ok(Some((self.line_number, &self.buffer[start..start + length])))
    }

    /// Reads on to the end, so that a gzip stream's checksum is verified.
    pub fn drain(&mut self) -> io::Result<()> {
        self.start = self.end;
        while self.fill()? {
            self.start = self.end;
        }
        Ok(())
    }

    /// Appends more text, unless there is none.
    fn fill(&mut self) -> io::Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            self.end -= self.start;
            self.start = 0;
        }
        self.buffer.resize(self.buffer.len().max(self.end + CHUNK_BYTES), 0);
        let room = &mut self.buffer[self.end..][..CHUNK_BYTES];
        let length = loop {
            match self.reader.read(room) {
                Ok(length) => break length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        };
        self.bytes_read += length as u64;
        if self.bytes_read > MAX_FILE_BYTES {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, "the text is past the limit of 1 GiB"));
        }
        self.ended = length == 0;
        self.end += unify_line_ends(&mut room[..length], &mut self.after_cr);
        Ok(!self.ended)
    }
}

impl Read for Source<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let length = self.peek(1)?.read(into)?;
        self.consume(length);
        Ok(length)
    }
}

/// Turns CRLF and CR into LF, and Ctrl-Z into a blank, in place, and returns the new length.
fn unify_line_ends(text: &mut [u8], after_cr: &mut bool) -> usize {
    if !*after_cr && memchr2(b'\r', CTRL_Z, text).is_none() {
        return text.len();
    }
    let mut length = 0;
    for index in 0..text.len() {
        let byte = text[index];
        text[length] = match byte {
            b'\r' => b'\n',
            CTRL_Z => b' ',
            _ => byte,
        };
        length += usize::from(!(*after_cr && byte == b'\n'));
        *after_cr = byte == b'\r';
    }
    length
}

/// Web pages indent with these.
pub(super) const NO_BREAK_SPACE: &[u8] = "\u{a0}".as_bytes();

/// The lines of a text, without blanks at either end.
pub(super) fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n').map(trim)
}

/// Strips blanks and no-break spaces.
pub(super) fn trim(mut line: &[u8]) -> &[u8] {
    loop {
        line = line.trim_ascii();
        match line.strip_prefix(NO_BREAK_SPACE).or_else(|| line.strip_suffix(NO_BREAK_SPACE)) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// What follows `prefix`, in either letter case.
pub(super) fn after<'a>(line: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}
