//! What the writers share: a buffer that stops at the limit of a file's size, and the check that a
//! pattern is small enough to list.

use std::io::{self, BufWriter, Write};

use super::{Error, Format, MAX_FILE_BYTES};
use engine::Pattern;
use engine::life::{Count, Point, Rect};

pub(super) type Sink<'a> = BufWriter<SizeLimited<'a>>;

pub(super) struct SizeLimited<'a> {
    writer: &'a mut dyn Write,
    written: u64,
}

pub(super) fn buffered(writer: &mut dyn Write) -> Sink<'_> {
    BufWriter::with_capacity(1 << 16, SizeLimited { writer, written: 0 })
}

impl Write for SizeLimited<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.written + bytes.len() as u64 > MAX_FILE_BYTES {
            let message = "the text would pass the limit of 1 GiB; .mc is the most compact format";
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
        let length = self.writer.write(bytes)?;
        self.written += length as u64;
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// The longest side that the engine lists cells along.
pub(super) const MAX_SIDE: u64 = 1 << 62;

/// The bounds of a pattern with at most `max_cells` cells. An empty one has no size, at (0, 0).
pub(super) fn listable_bounds(pattern: &Pattern, format: Format, max_cells: u64) -> Result<Rect, Error> {
    let bounds = pattern.bounds().unwrap_or_else(|| Rect::new(Point::default(), 0u8, 0u8));
    if pattern.population() > Count::from(max_cells) {
        return Err(too_large(format, &format!("{} million cells", max_cells / 1_000_000)));
    }
    if *(&bounds.width).max(&bounds.height) > Count::from(MAX_SIDE) {
        return Err(too_large(format, "2^62 cells a side"));
    }
    Ok(bounds)
}

pub(super) fn too_large(format: Format, limit: &str) -> Error {
    Error::unsupported(format!("too large for {format}, whose limit is {limit}; save as .mc"))
}

pub(super) fn repeat(out: &mut Sink, text: &[u8], times: u64) -> io::Result<()> {
    (0..times).try_for_each(|_| out.write_all(text))
}

/// Lets a writer pause at some of the runs of cells that it counts, since the clock is too slow to read at each.
pub(super) async fn checkpoint_at(index: usize) {
    if index.is_multiple_of(1024) {
        platform::task::checkpoint().await;
    }
}
