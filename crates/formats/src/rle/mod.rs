//! Run-length encoding: `#` lines, a header `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.
//!
//! Golly's `#CXRLE` line gives the position and generation. With more than two states, 0 is `.`, 1 to
//! 24 are `A` to `X`, and the rest take a prefix: `pA` is 25, and `yO` is 255.

mod body;
mod header;
mod write;

pub(super) use body::is_bare_body;
pub(super) use header::is_header;
pub use write::framed_rle;
pub(super) use write::write;

use super::draft::Draft;
use super::rule_file::{self, embedded};
use super::source::{Source, after, trim};
use super::{Error, comments, numbers};
use engine::life::{Grid, Point};
use engine::{Canvas, Pattern};
use header::Header;

/// How many states the capitals tell apart.
pub(super) const LETTERS: u8 = 24;

/// Reads an RLE whose header is on line `header_line`, or that has none if this is 0.
pub(super) async fn read(
    source: &mut Source<'_>,
    header_line: u64,
    draft: &mut Draft<'_>,
) -> Result<Pattern, Error> {
    let mut position = None;
    let mut header = None;
    while (header_line > 0 && header.is_none()) || at_comment_or_blank(source)? {
        if source.next_line_number() == header_line && header.is_none() {
            header = Some(read_header(source)?);
            continue;
        }
        let Some((number, line)) = source.line()? else { break };
        if let Some(fields) = after(line, "#CXRLE") {
            read_extension(fields, &mut position, draft)?;
        } else {
            match comments::tagged(line) {
                // XLife's positions, which Golly passes over too.
                Some((b'P' | b'R', text)) if numbers::point(text).is_ok() => {}
                Some((b'R', rule)) => draft.set_rule(rule, number),
                Some((tag, text)) => draft.tagged_comment(tag, text)?,
                None => draft.has_unread_text |= !trim(line).is_empty(),
            }
        }
    }
    if let Some(header) = &header {
        draft.set_rule(header.rule.as_bytes(), header_line);
    }
    let grid = draft.grid();
    let origin = position.or_else(|| Some(default_origin(header?, grid)));
    draft.text_origin.clone_from(&origin);
    let mut canvas = Canvas::new(draft.store().empty(), origin.clone().unwrap_or_default());
    if body::read(source, &mut canvas, draft).await? {
        read_trailer(source, draft)?;
    } else {
        draft.warnings.push("the cells do not end in '!', so the file may be cut short".to_owned());
    }
    let pattern = canvas.finish()?;
    if origin.is_some() { Ok(pattern) } else { draft.centered(pattern) }
}

/// Reads the header, and leaves any cells that are on its line.
fn read_header(source: &mut Source) -> Result<Header, Error> {
    let number = source.next_line_number();
    let text = source.peek(header::MAX_BYTES)?;
    let start = &text[..text.len().min(header::MAX_BYTES)];
    let line = &start[..memchr::memchr(b'\n', start).unwrap_or(start.len())];
    let (header, length) = Header::parse(line).map_err(|error| error.at(number))?;
    if length == header::MAX_BYTES {
        return Err(Error::malformed("the header is longer than the limit of 1 MiB").at(number));
    }
    source.consume(length);
    Ok(header)
}

/// Whether the next line is blank or a `#` line. A line of cells may be too long to take as a line.
fn at_comment_or_blank(source: &mut Source) -> Result<bool, Error> {
    const MAX_INDENT: usize = 256;
    let text = source.peek(MAX_INDENT)?;
    let start = &text[..text.len().min(MAX_INDENT)];
    let end = memchr::memchr(b'\n', start);
    Ok(trim(&start[..end.unwrap_or(start.len())]).first().map_or(end.is_some(), |&byte| byte == b'#'))
}

/// Reads `Pos=-7,100 Gen=40`, and our own `Seed=7`.
fn read_extension(fields: &[u8], position: &mut Option<Point>, draft: &mut Draft) -> Result<(), Error> {
    let mut rest = fields;
    // From the right, since a value runs up to the next key and may hold blanks.
    while let Some(equals) = memchr::memrchr(b'=', rest) {
        let (front, value) = (rest[..equals].trim_ascii_end(), &rest[equals + 1..]);
        let key_length = front.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let (before, key) = front.split_at(front.len() - key_length);
        match &key.to_ascii_lowercase()[..] {
            b"pos" => *position = Some(numbers::point(value)?),
            b"gen" => draft.generation = numbers::generation(value)?,
            b"seed" => draft.seed = numbers::number(value, "a seed")?,
            _ => {}
        }
        rest = before;
    }
    Ok(())
}

/// Where Golly puts the first cell of a file with no `Pos`.
fn default_origin(header: Header, grid: Grid) -> Point {
    let (stated, sides) = ([header.width, header.height], grid.sides().map(|side| side.map(u64::from)));
    let overflows = (0..2).any(|axis| sides[axis].is_some_and(|side| stated[axis] > side));
    let [width, height] = match grid {
        Grid::Plane => [0, 0],
        _ if stated.contains(&0) || overflows => sides.map(Option::unwrap_or_default),
        _ => stated,
    };
    -&Point::new(width / 2, height / 2)
}

/// Text after the `!` is a rule table or a comment, up to the header of another pattern.
fn read_trailer(source: &mut Source, draft: &mut Draft) -> Result<(), Error> {
    source.peek(rule_file::MAX_BYTES)?;
    draft.add_rules(embedded::take_rules(source, is_header)?);
    while let Some((number, line)) = source.line()? {
        if is_header(line) {
            draft.warnings.push(format!("a second pattern starts on line {number}; only the first was read"));
            break;
        }
        match comments::tagged(line) {
            Some((tag, text)) => draft.tagged_comment(tag, text)?,
            None if line.is_empty() => {}
            None => draft.comment(line)?,
        }
    }
    Ok(source.drain()?)
}
