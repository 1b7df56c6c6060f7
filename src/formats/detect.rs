//! Tells the formats apart by their text.
//!
//! A line that only one format has (an RLE header, `[M2]`, `#Life`) decides, wherever it is near the
//! top, so prose may stand above it. Without one, the first line that is no comment must look like
//! cells: to search prose for something that might be cells would misread it.

use super::source::{Source, after, trim};
use super::{Error, Format, comments, numbers, plaintext, rle};

/// Nearly every file shows its format within the first of these; the second leaves room for comments.
const WINDOWS: [usize; 2] = [1 << 12, 5 << 20];

/// The format, and the number of the line that decided it, or 0 if it was told by its cells.
pub(super) fn detect(source: &mut Source) -> Result<(Format, u64), Error> {
    for window in WINDOWS {
        if let Some(found) = by_marker(source.peek(window)?) {
            return Ok(found);
        }
    }
    let text = source.peek(1)?;
    if trim(text).is_empty() {
        return Err(Error::unsupported("the file is empty"));
    }
    if text.starts_with(b"PK\x03\x04") {
        return Err(Error::unsupported("this is a zip archive; unzip it and open the pattern inside"));
    }
    by_cells(text).map(|format| (format, 0)).ok_or_else(|| {
        Error::unsupported(
            "not a pattern: found no RLE header (x = 3, y = 3), and no macrocell, plaintext, Life 1.05, \
             Life 1.06, MCell or .gol content, nor an apgcode (xq4_153)",
        )
    })
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| byte == b'\n').map(trim)
}

fn by_marker(text: &[u8]) -> Option<(Format, u64)> {
    if text
        .trim_ascii_start()
        .strip_prefix(b"{")
        .is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
    {
        return Some((Format::Gol, 0));
    }
    lines(text).enumerate().find_map(|(index, line)| {
        let version = after(line, "#Life").map(<[u8]>::trim_ascii_start).unwrap_or_default();
        let format = match line {
            _ if rle::is_header(line) => Format::Rle,
            _ if after(line, "[M2]").is_some() => Format::Macrocell,
            _ if version.starts_with(b"1.05") => Format::Life105,
            _ if version.starts_with(b"1.06") => Format::Life106,
            _ => return None,
        };
        Some((format, index as u64 + 1))
    })
}

fn by_cells(text: &[u8]) -> Option<Format> {
    let mut content = lines(text).filter(|line| !line.is_empty() && !line.starts_with(b"#")).peekable();
    let first = *content.peek()?;
    let is_row = |line: &[u8]| line.iter().all(|&byte| plaintext::cell(byte).is_some());
    if first.starts_with(b"!") {
        Some(Format::Plaintext)
    } else if is_row(first) {
        let has_blocks = lines(text).any(|line| matches!(comments::tagged(line), Some((b'P', _))));
        Some(if has_blocks { Format::Life105 } else { Format::Plaintext })
    } else if rle::is_bare_body(content) {
        Some(Format::Rle)
    } else {
        numbers::point(first).ok().map(|_| Format::Life106)
    }
}
