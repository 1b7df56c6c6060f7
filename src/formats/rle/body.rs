//! The cells of an RLE, decoded chunk by chunk, since they may all be on one line of any length.

use crate::engine::Canvas;
use crate::formats::draft::{Draft, Palette};
use crate::formats::sink::MAX_SIDE;
use crate::formats::source::Source;
use crate::formats::{Error, comments};
use crate::life::State;

/// Whether lines with no header above them are RLE cells, and neither words nor a picture.
pub(in crate::formats) fn is_bare_body<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let (mut has_cells, mut has_runs) = (false, false);
    for &byte in lines.flatten() {
        match byte {
            b'!' => return has_cells,
            b'0'..=b'9' | b'$' => has_runs = true,
            b'b' | b'o' | b'x'..=b'z' | b'.' | b'A'..=b'G' => has_cells = true,
            b' ' | b'\t' => {}
            _ => return false,
        }
    }
    has_cells && has_runs
}

/// Draws the cells, and tells whether they ended in `!`.
pub(super) fn read(source: &mut Source, canvas: &mut Canvas, draft: &mut Draft) -> Result<bool, Error> {
    let mut decoder = Decoder { canvas, palette: draft.palette()?, x: 0, y: 0, count: 0, previous: 0 };
    loop {
        let chunk = source.peek(1)?;
        if chunk.is_empty() {
            return Ok(false);
        }
        let mut bytes = chunk.iter();
        let stop = decoder.decode(&mut bytes);
        let used = chunk.len() - bytes.len();
        source.consume(used);
        match stop? {
            Stop::Chunk => {}
            Stop::End => return Ok(true),
            Stop::Comment => {
                let line = [&b"#"[..], source.line()?.map_or(&[][..], |(_, line)| line)].concat();
                if let Some((tag, text)) = comments::tagged(&line) {
                    draft.tagged_comment(tag, text)?;
                }
            }
        }
    }
}

enum Stop {
    Chunk,
    Comment,
    End,
}

struct Decoder<'a> {
    canvas: &'a mut Canvas,
    palette: Palette,
    x: u64,
    y: u64,
    /// The digits so far. A count may be split by the end of a line or of a chunk.
    count: u64,
    /// The last tag, which is the first half of the next if it is `p` to `y` and a capital follows.
    previous: u8,
}

impl Decoder<'_> {
    fn decode(&mut self, bytes: &mut std::slice::Iter<u8>) -> Result<Stop, Error> {
        for &byte in bytes {
            let state = match byte {
                b'0'..=b'9' => {
                    self.count = self.count.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
                    continue;
                }
                b'b' | b'.' => State::DEAD,
                // Syntheses mark some live cells with x, y and z.
                b'o'..=b'z' => State::ALIVE,
                b'A'..=b'X' => self.lettered(byte)?,
                b'$' => {
                    (self.x, self.y) = (0, self.take_run(self.y, byte)?);
                    continue;
                }
                // The last two are the bytes of a no-break space.
                b'\n' | b' ' | b'\t' | 0xc2 | 0xa0 => continue,
                b'!' => return Ok(Stop::End),
                b'#' => return Ok(Stop::Comment),
                _ => return Err(unexpected(byte)),
            };
            let start = self.x;
            self.x = self.take_run(start, byte)?;
            if state.is_alive() {
                self.canvas.run(start as i64, self.y as i64, self.x - start, state)?;
            }
        }
        Ok(Stop::Chunk)
    }

    /// Where the run that starts at `start` and ends with `tag` stops.
    #[inline]
    fn take_run(&mut self, start: u64, tag: u8) -> Result<u64, Error> {
        let end = start.saturating_add(self.count.max(1));
        (self.count, self.previous) = (0, tag);
        if end > MAX_SIDE {
            return Err(Error::malformed("the pattern is past RLE's limit of 2^62 cells a side"));
        }
        Ok(end)
    }

    fn lettered(&self, letter: u8) -> Result<State, Error> {
        let high = if matches!(self.previous, b'p'..=b'y') { self.previous - b'o' } else { 0 };
        self.palette.state(u32::from(high) * 24 + u32::from(letter - b'A') + 1)
    }
}

#[cold]
fn unexpected(byte: u8) -> Error {
    let found = byte.escape_ascii();
    Error::malformed(format!("unexpected '{found}' among the cells, which are runs such as 2bo$3o!"))
}
