//! The cells of an RLE, decoded chunk by chunk, since they may all be on one line of any length.
//!
//! Short runs are spelled out in a strip, a byte a cell, which the canvas takes a word at a time.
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

/// The cells that a strip holds, and the longest run that is spelled out in it.
const STRIP: usize = 4096;
const SHORT_RUN: u64 = 32;
/// How many cells the quick loop writes for any run. Those too many are overwritten by the next.
const STAMP: usize = 8;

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
    let palette = draft.palette()?;
    let (symbols, strip) = (Symbol::table(&palette), [0; STRIP + STAMP]);
    let mut decoder =
        Decoder { canvas, palette, symbols, strip, spelled: 0, x: 0, y: 0, count: 0, prefix: None };
    loop {
        checkpoint().await;
        let chunk = source.peek(1)?;
        if chunk.is_empty() {
            return decoder.bare_prefix().and_then(|()| decoder.flush()).map(|()| false);
        }
        let mut bytes = chunk;
        let stop = decoder.decode(&mut bytes);
        let used = chunk.len() - bytes.len();
        source.consume(used);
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

/// What a byte is to the quick loop.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Symbol {
    stamp: [u8; STAMP],
    /// All ones for a tag, which ends a run.
    ends: u32,
    /// The length of a run whose tag comes next.
    length: u32,
    /// The loop stops at a byte whose `stops` has a bit in common with the last one's `leaves`.
    stops: u32,
    leaves: u32,
}

impl Symbol {
    const ANYTHING: u32 = 1;
    const DIGIT: u32 = 2;
    const OTHER: Self =
        Self { stamp: [0; STAMP], ends: 0, length: 1, stops: Self::ANYTHING, leaves: Self::ANYTHING };

    fn table(palette: &Palette) -> [Self; 256] {
        let mut table = [Self::OTHER; 256];
        for digit in 1..=STAMP as u8 {
            let (stops, leaves) = (Self::DIGIT, Self::DIGIT | Self::ANYTHING);
            table[usize::from(b'0' + digit)] = Self { length: digit.into(), stops, leaves, ..Self::OTHER };
        }
        table[usize::from(b'\n')] = Self { stops: Self::DIGIT, ..Self::OTHER };
        let letters = (b'A'..=b'X').zip(1..).map_while(|(tag, number)| Some((tag, palette.get(number)?)));
        for (tag, state) in letters.chain([(b'b', State::DEAD), (b'.', State::DEAD), (b'o', State::ALIVE)]) {
            table[usize::from(tag)] =
                Self { stamp: [state.number(); STAMP], ends: !0, stops: 0, ..Self::OTHER };
        }
        table
    }
}

struct Decoder<'a> {
    canvas: &'a mut Canvas,
    palette: Palette,
    symbols: [Symbol; 256],
    /// The states of the `spelled` cells before `x`, which the canvas has yet to get.
    strip: [u8; STRIP + STAMP],
    spelled: usize,
    x: u64,
    y: u64,
    /// The digits so far. A count may be split by the end of a line or of a chunk.
    count: u64,
    /// A letter from `p` to `y` that has just been read: half of a tag, if a capital follows.
    prefix: Option<u8>,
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
                b'A'..=b'X' => self.lettered(byte)?,
                b'$' => {
                    self.flush()?;
                    (self.x, self.y) = (0, self.take_run(self.y)?);
                    continue;
                }
                // The last two are the bytes of a no-break space.
                b'\n' | b' ' | b'\t' | 0xc2 | 0xa0 => continue,
                b'!' => return Ok(Stop::End),
                b'#' => return Ok(Stop::Comment),
                _ => return Err(unexpected(byte)),
            };
            self.draw(state)?;
        }
    }

    /// Takes a prefix with no capital after it for a live cell: syntheses mark some with x, y and z.
    fn bare_prefix(&mut self) -> Result<(), Error> {
        self.prefix.take().map_or(Ok(()), |_| self.draw(State::ALIVE))
    }

    #[inline]
    fn take_quick_runs(&mut self, bytes: &mut &[u8]) {
        let (mut spelled, mut last, mut taken) = (self.spelled, &Symbol::OTHER, 0);
        for &byte in *bytes {
            let symbol = &self.symbols[usize::from(byte)];
            if symbol.stops & last.leaves != 0 || spelled > STRIP {
                break;
            }
            self.strip[spelled..spelled + STAMP].copy_from_slice(&symbol.stamp);
            spelled += (last.length & symbol.ends) as usize;
            (last, taken) = (symbol, taken + 1);
        }
        if last.leaves & Symbol::DIGIT != 0 {
            self.count = last.length.into();
        }
        self.x += (spelled - self.spelled) as u64;
        (self.spelled, *bytes) = (spelled, &bytes[taken..]);
    }

    /// Draws the run that starts at `x`, and moves past it.
    #[inline]
    fn draw(&mut self, state: State) -> Result<(), Error> {
        let end = self.take_run(self.x)?;
        let length = end - self.x;
        if length > SHORT_RUN || self.spelled + SHORT_RUN as usize > STRIP {
            self.flush()?;
        }
        if length <= SHORT_RUN {
            self.strip[self.spelled..][..SHORT_RUN as usize].fill(state.number());
            self.spelled += length as usize;
        } else if state.is_alive() {
            self.canvas.run(self.x as i64, self.y as i64, length, state)?;
        }
        self.x = end;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Error> {
        let states = &self.strip[..std::mem::take(&mut self.spelled)];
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

    fn lettered(&mut self, letter: u8) -> Result<State, Error> {
        let high = self.prefix.take().map_or(0, |prefix| prefix - b'o');
        self.palette.state(u32::from(high) * u32::from(LETTERS) + u32::from(letter - b'A') + 1)
    }
}

#[cold]
fn unexpected(byte: u8) -> Error {
    let found = byte.escape_ascii();
    Error::malformed(format!("unexpected '{found}' among the cells, which are runs such as 2bo$3o!"))
}
