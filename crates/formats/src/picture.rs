//! Rows of characters that show cells, as plaintext and Life 1.05 have them.
//!
//! Blanks at the start of a row are dead cells in some files and indentation in others. The rows together
//! tell which, so they are looked at before any is drawn.

use std::borrow::Cow;

use super::source::{NO_BREAK_SPACE, Source, trim};
use super::{Error, numbers};
use engine::Canvas;
use engine::life::State;

/// How much of the text is looked at to tell what its blanks mean.
const SAMPLE_BYTES: usize = 4 << 20;

fn is_alive(byte: u8) -> bool {
    matches!(byte, b'O' | b'o' | b'*' | b'X' | b'x')
}

/// Whether a line that is not blank holds only cells.
pub(super) fn is_row(line: &[u8]) -> bool {
    let is_cell = |&byte: &u8| is_alive(byte) || byte == b'.' || byte == b' ';
    !trim(line).is_empty() && with_plain_spaces(trim(line)).iter().all(is_cell)
}

/// Whether a line is a dblife file's placing of the cursor, such as `7k18h@!`. Golly ignores it too.
pub(super) fn is_placement(line: &[u8]) -> bool {
    let moves = line.strip_suffix(b"@!");
    moves.is_some_and(|moves| moves.iter().all(|byte| byte.is_ascii_digit() || b"hjkl".contains(byte)))
}

fn with_plain_spaces(line: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memmem::find(line, NO_BREAK_SPACE).is_none() {
        return line.into();
    }
    String::from_utf8_lossy(line).replace('\u{a0}', " ").into_bytes().into()
}

/// A line without blanks at either end, and the number of blanks at its start.
fn split_indent(line: &[u8]) -> (usize, Cow<'_, [u8]>) {
    let indent = with_plain_spaces(line).iter().take_while(|byte| byte.is_ascii_whitespace()).count();
    (indent, with_plain_spaces(trim(line)))
}

/// What the blanks in a file's rows mean.
pub(super) struct Blanks {
    /// The blanks before a row that are not cells. With `None`, none of them is.
    margin: Option<usize>,
    /// Whether blanks within a row are dead cells. Beside dots they might only keep the cells apart.
    are_cells_within: bool,
}

/// What is known of a row before it is drawn.
struct RowLayout {
    indent: usize,
    width: usize,
    starts_with_dot: bool,
    has_dot: bool,
}

impl Blanks {
    /// Looks at the rows that are still to be read.
    pub fn of(source: &mut Source) -> Result<Self, Error> {
        let text = source.peek(SAMPLE_BYTES)?;
        if memchr::memchr3(b' ', b'\t', NO_BREAK_SPACE[1], text).is_none() {
            return Ok(Self { margin: None, are_cells_within: false });
        }
        let rows = text.split(|&byte| byte == b'\n').filter(|line| is_row(line)).map(|line| {
            let (indent, row) = split_indent(line);
            let starts_with_dot = row[0] == b'.';
            RowLayout { indent, width: row.len(), starts_with_dot, has_dot: row.contains(&b'.') }
        });
        let rows: Vec<RowLayout> = rows.take(1 << 16).collect();
        let margin = rows.iter().map(|row| row.indent).min().unwrap_or(0);
        let all_equal =
            |measure: fn(&RowLayout) -> usize| rows.iter().all(|row| measure(row) == measure(&rows[0]));
        let has_dots = rows.iter().any(|row| row.has_dot);
        let are_cells = if !has_dots {
            true
        } else if all_equal(|row| row.indent) || all_equal(|row| row.width) {
            false
        } else if rows.iter().any(|row| row.starts_with_dot && row.indent > margin) {
            // Nobody writes dead cells as blanks and then as dots.
            false
        } else if all_equal(|row| row.indent + row.width) || !rows.iter().any(|row| row.starts_with_dot) {
            true
        } else {
            return Err(Error::unsupported(
                "some rows start with dots and others with blanks, which may be dead cells or indentation; \
                 write every dead cell as a dot",
            ));
        };
        Ok(Self { margin: are_cells.then_some(margin), are_cells_within: !has_dots })
    }

    /// Draws a whole line as a row from (x, y) on. As in dblife, a number repeats the cell after it.
    pub fn draw_row(&self, canvas: &mut Canvas, mut x: i64, y: i64, line: &[u8]) -> Result<(), Error> {
        let (indent, row) = split_indent(line);
        let bad_row = || Error::expected("a row of cells, such as ..O.O or ..*.*", &row);
        x += self.margin.map_or(0, |margin| indent as i64 - margin as i64);
        let mut count: Option<u32> = None;
        for run in row.chunk_by(|a, b| a == b && !a.is_ascii_digit()) {
            let byte = run[0];
            if byte.is_ascii_digit() {
                let more = numbers::push_digit(count.unwrap_or(0), byte);
                count = Some(more.filter(|&count| count > 0).ok_or_else(bad_row)?);
                continue;
            }
            let length = run.len() as u64 + count.take().map_or(0, |count| u64::from(count) - 1);
            if is_alive(byte) {
                canvas.run(x, y, length, State::ALIVE)?;
            } else if byte != b'.' && !(byte == b' ' && self.are_cells_within) {
                return Err(bad_row());
            }
            x += length as i64;
        }
        if count.is_some() { Err(bad_row()) } else { Ok(()) }
    }
}
