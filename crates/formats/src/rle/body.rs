//! The cells of an RLE, decoded chunk by chunk, since they may all be on one line of any length.
//!
//! Short runs are expanded into a strip of one byte per cell, which the canvas reads a word at a time.
//! Most of a dense file is runs of at most eight cells, which one loop takes without a branch on
//! what they are. It leaves everything else to the byte-by-byte decoder.

use super::LETTERS;
use crate::draft::Draft;
use crate::palette::Palette;
use crate::sink::MAX_SIDE;
use crate::source::Source;
use crate::{Error, comments};
use engine::Canvas;
use engine::life::State;
use platform::task::checkpoint;

/// The cells that a strip holds, and the longest run that is expanded into it.
const STRIP: usize = 4096;
const SHORT_RUN: u64 = 32;
/// How many cells the quick loop writes for any run. Those too many are overwritten by the next.
const WRITE_WIDTH: usize = 8;

/// Whether lines with no header above them are RLE cells, and neither words nor a picture.
pub(crate) fn is_bare_body<'a>(lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let (mut has_cells, mut has_runs, mut has_letters) = (false, false, false);
    for &byte in lines.flatten() {
        match byte {
            b'!' if !has_letters => return has_cells,
            b'!' => return has_runs,
            b'0'..=b'9' | b'$' => has_runs = true,
            b'b' | b'o' | b'x'..=b'z' | b'.' | b'A'..=b'G' => has_cells = true,
            // These spell words too, so they are taken for cells only among runs that end in `!`.
            b'H'..=b'X' | b'p'..=b'w' => has_letters = true,
            b' ' | b'\t' => {}
            _ => return false,
        }
    }
    has_cells && has_runs && !has_letters
}

/// Draws the cells, and tells whether they ended in `!`.
pub(super) async fn read(
    source: &mut Source<'_>,
    canvas: &mut Canvas,
    draft: &mut Draft<'_>,
) -> Result<bool, Error> {
    let palette = draft.palette();
    let symbols = Symbol::table(&palette);
    let strip = [0; STRIP + WRITE_WIDTH];
    let mut decoder = Decoder {
        canvas,
        palette,
        symbols,
        strip,
        pending: 0,
        x: 0,
        y: 0,
        count: 0,
        prefix: None,
        state_error: None,
    };
    loop {
        checkpoint().await;
        let chunk = source.peek(1)?;
        if chunk.is_empty() {
            decoder.bare_prefix()?;
            return decoder.flush().map(|()| false);
        }
        let mut bytes = chunk;
        let stop = decoder.decode(&mut bytes);
        let used = chunk.len() - bytes.len();
        source.consume(used);
        if let Some(error) = decoder.state_error.take() {
            draft.state_error = Some(error.at(source.line_number()));
        }
        match stop? {
            Stop::Chunk => {}
            Stop::End => return decoder.flush().map(|()| true),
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

/// The quick loop's table entry for one byte.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Symbol {
    cells: [u8; WRITE_WIDTH],
    /// All ones for a tag, which ends a run.
    tag_mask: u32,
    /// The length of a run whose tag comes next.
    length: u32,
    /// The loop stops at a byte whose `stops_after` has a bit in common with the last one's `class`.
    stops_after: u32,
    class: u32,
}

impl Symbol {
    const ANY: u32 = 1;
    const DIGIT: u32 = 2;
    const OTHER: Self =
        Self { cells: [0; WRITE_WIDTH], tag_mask: 0, length: 1, stops_after: Self::ANY, class: Self::ANY };

    fn table(palette: &Palette) -> [Self; 256] {
        let mut table = [Self::OTHER; 256];
        for digit in 1..=WRITE_WIDTH as u8 {
            let class = Self::DIGIT | Self::ANY;
            let symbol = Self { length: digit.into(), stops_after: Self::DIGIT, class, ..Self::OTHER };
            table[usize::from(b'0' + digit)] = symbol;
        }
        table[usize::from(b'\n')] = Self { stops_after: Self::DIGIT, ..Self::OTHER };
        let letters = (b'A'..=b'X').zip(1..).map_while(|(tag, number)| Some((tag, palette.get(number)?)));
        for (tag, state) in letters.chain([(b'b', State::DEAD), (b'.', State::DEAD), (b'o', State::ALIVE)]) {
            table[usize::from(tag)] =
                Self { cells: [state.number(); WRITE_WIDTH], tag_mask: !0, stops_after: 0, ..Self::OTHER };
        }
        table
    }
}

struct Decoder<'a> {
    canvas: &'a mut Canvas,
    palette: Palette,
    symbols: [Symbol; 256],
    /// The states of the `pending` cells before `x`, which the canvas has yet to get.
    strip: [u8; STRIP + WRITE_WIDTH],
    pending: usize,
    x: u64,
    y: u64,
    /// The digits so far. A count may be split by the end of a line or of a chunk.
    count: u64,
    /// A letter from `p` to `y` that has just been read: half of a tag, if a capital follows.
    prefix: Option<u8>,
    /// Set at the first state that the palette lacks. From then on the palette has all states.
    state_error: Option<Error>,
}

impl Decoder<'_> {
    fn decode(&mut self, bytes: &mut &[u8]) -> Result<Stop, Error> {
        loop {
            if self.count == 0 && self.prefix.is_none() && self.x < MAX_SIDE - 2 * STRIP as u64 {
                self.take_quick_runs(bytes);
            }
            let Some(&byte) = bytes.split_off_first() else { return Ok(Stop::Chunk) };
            if self.prefix.is_some() && !matches!(byte, b'A'..=b'X' | b'\n') {
                self.bare_prefix()?;
            }
            let state = match byte {
                b'0'..=b'9' => {
                    self.count = self.count.saturating_mul(10).saturating_add(u64::from(byte - b'0'));
                    continue;
                }
                b'b' | b'.' => State::DEAD,
                b'o' | b'z' => State::ALIVE,
                b'p'..=b'y' => {
                    self.prefix = Some(byte);
                    continue;
                }
                b'A'..=b'X' => self.letter_state(byte)?,
                b'$' => {
                    self.flush()?;
                    self.y = self.take_run(self.y)?;
                    self.x = 0;
                    continue;
                }
                // The last two are the bytes of a no-break space.
                b'\n' | b' ' | b'\t' | 0xc2 | 0xa0 => continue,
                b'!' => return Ok(Stop::End),
                b'#' => return Ok(Stop::Comment),
                _ => return Err(unexpected(byte)),
            };
            self.draw(state)?;
            if self.state_error.is_some() {
                return Ok(Stop::Chunk);
            }
        }
    }

    /// Takes a prefix with no capital after it for a live cell: syntheses mark some with x, y and z.
    fn bare_prefix(&mut self) -> Result<(), Error> {
        if self.prefix.take().is_some() { self.draw(State::ALIVE) } else { Ok(()) }
    }

    #[inline]
    fn take_quick_runs(&mut self, bytes: &mut &[u8]) {
        let mut pending = self.pending;
        let mut last = &Symbol::OTHER;
        let mut taken = 0;
        for &byte in *bytes {
            let symbol = &self.symbols[usize::from(byte)];
            if symbol.stops_after & last.class != 0 || pending > STRIP {
                break;
            }
            self.strip[pending..pending + WRITE_WIDTH].copy_from_slice(&symbol.cells);
            pending += (last.length & symbol.tag_mask) as usize;
            last = symbol;
            taken += 1;
        }
        if last.class & Symbol::DIGIT != 0 {
            self.count = last.length.into();
        }
        self.x += (pending - self.pending) as u64;
        self.pending = pending;
        *bytes = &bytes[taken..];
    }

    /// Draws the run that starts at `x`, and moves past it.
    #[inline]
    fn draw(&mut self, state: State) -> Result<(), Error> {
        let end = self.take_run(self.x)?;
        let length = end - self.x;
        if length > SHORT_RUN || self.pending + SHORT_RUN as usize > STRIP {
            self.flush()?;
        }
        if length <= SHORT_RUN {
            self.strip[self.pending..][..SHORT_RUN as usize].fill(state.number());
            self.pending += length as usize;
        } else if state.is_alive() {
            self.canvas.run(self.x as i64, self.y as i64, length, state)?;
        }
        self.x = end;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        let states = &self.strip[..std::mem::take(&mut self.pending)];
        Ok(self.canvas.row(self.x as i64 - states.len() as i64, self.y as i64, states)?)
    }

    /// Where the run that starts at `start` stops.
    #[inline]
    fn take_run(&mut self, start: u64) -> Result<u64, Error> {
        let end = start.saturating_add(self.count.max(1));
        self.count = 0;
        if end > MAX_SIDE {
            return Err(Error::malformed("the pattern is past RLE's limit of 2^62 cells a side"));
        }
        Ok(end)
    }

    fn letter_state(&mut self, letter: u8) -> Result<State, Error> {
        let high = self.prefix.take().map_or(0, |prefix| prefix - b'o');
        let number = u32::from(high) * u32::from(LETTERS) + u32::from(letter - b'A') + 1;
        self.palette.state(number).or_else(|error| {
            self.state_error = Some(error);
            self.palette = Palette { rule: None };
            self.palette.state(number)
        })
    }
}

#[cold]
fn unexpected(byte: u8) -> Error {
    let found = byte.escape_ascii();
    Error::malformed(format!("unexpected '{found}' among the cells, which are runs such as 2bo$3o!"))
}
