//! Tells the formats apart by their text.
//!
//! A line that only one format has (an RLE header, `[M2]`, `#Life`) decides, wherever it is near the
//! top, so prose may stand above it. Without one, the first line that is no comment must look like
//! cells: to search prose for something that might be cells would misread it. In a post, the text is
//! first narrowed to the code block that holds the pattern.

use super::draft::Draft;
use super::rule_file::embedded;
use super::source::{Source, after, lines, trim};
use super::{Error, Format, comments, numbers, picture, post, rle};

/// Nearly every file shows its format within this many bytes.
const SHORT_PEEK: usize = 1 << 12;
/// Leaves room for the most comments that a file may have.
const LONG_PEEK: usize = comments::MAX_BYTES + (1 << 20);

/// The format, and the number of the line that decided it, or 0 if it was told by its cells. `None` for no pattern.
pub(super) fn detect(source: &mut Source, draft: &mut Draft) -> Result<Option<(Format, u64)>, Error> {
    if is_json(source.peek(SHORT_PEEK)?) {
        return Ok(Some((Format::Gol, 0)));
    }
    let start = source.peek(SHORT_PEEK)?;
    if after(start, "3D version=").is_some() {
        return Err(Error::unsupported("this is a pattern in three dimensions, which hashland does not run"));
    }
    if by_marker(start).is_none() || !post::code_blocks(start).is_empty() {
        source.peek(LONG_PEEK)?;
    }
    if trim(source.peek(1)?).is_empty() {
        return Err(Error::unsupported("the file is empty"));
    }
    draft.add_rules(embedded::take_rules(source, |line| by_marker(line).is_some())?);
    enter_code_block(source, draft)?;
    let first_line = source.next_line_number();
    let text = source.peek(1)?;
    let marked = by_marker(text).map(|(format, index)| (format, first_line + index as u64));
    Ok(marked.or_else(|| Some((by_cells(text)?, 0))))
}

pub(super) fn no_pattern() -> Error {
    Error::unsupported(
        "not a pattern: found no RLE header (x = 3, y = 3), and no macrocell, plaintext, Life 1.05, \
         Life 1.06, MCell or .gol content, nor an apgcode (xq4_153)",
    )
}

/// Narrows the text to the first code block with a pattern in it, unless a pattern comes before that.
fn enter_code_block(source: &mut Source, draft: &mut Draft) -> Result<(), Error> {
    let text = source.peek(1)?;
    let marker = by_marker(text).map(|(_, index)| index);
    let lines_above = text.split_inclusive(|&byte| byte == b'\n').take(marker.unwrap_or(usize::MAX));
    let marker_start: usize = lines_above.map(<[u8]>::len).sum();
    let blocks = post::code_blocks(text);
    let with_marker: Vec<_> =
        blocks.iter().filter(|&block| by_marker(&text[block.clone()]).is_some()).collect();
    let block = match with_marker.first() {
        Some(&block) => Some(block).filter(|block| block.start <= marker_start),
        None if marker.is_some() || by_cells(text).is_some() => None,
        None => blocks.iter().find(|&block| by_cells(&text[block.clone()]).is_some()),
    };
    let Some(block) = block else { return Ok(()) };
    if with_marker.len() > 1 {
        draft.warnings.push("the text holds more than one pattern; only the first was read".to_owned());
    }
    draft.has_unread_text = true;
    if block.end < text.len() {
        source.end_after(block.end);
    }
    source.consume(block.start);
    Ok(())
}

fn is_json(text: &[u8]) -> bool {
    let inside = text.trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\""))
}

/// The format that a line names, and the index of that line.
fn by_marker(text: &[u8]) -> Option<(Format, usize)> {
    lines(text).enumerate().find_map(|(index, line)| {
        let version = after(line, "#Life").map(<[u8]>::trim_ascii_start).unwrap_or_default();
        let format = match line {
            _ if rle::is_header(line) => Format::Rle,
            _ if after(line, "[M2]").is_some() => Format::Macrocell,
            _ if version.starts_with(b"1.05") => Format::Life105,
            _ if version.starts_with(b"1.06") => Format::Life106,
            _ => return None,
        };
        Some((format, index))
    })
}

fn by_cells(text: &[u8]) -> Option<Format> {
    let mut content = lines(text).filter(|line| !line.is_empty() && !line.starts_with(b"#")).peekable();
    let first = *content.peek()?;
    if first.starts_with(b"!") || picture::is_placement(first) {
        Some(Format::Plaintext)
    } else if picture::is_row(first) {
        let has_blocks = lines(text).any(|line| matches!(comments::tagged(line), Some((b'P', _))));
        Some(if has_blocks { Format::Life105 } else { Format::Plaintext })
    } else if rle::is_bare_body(content) {
        Some(Format::Rle)
    } else {
        numbers::point(first).ok().map(|_| Format::Life106)
    }
}
