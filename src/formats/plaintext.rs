//! Plaintext, `.cells`: `!` comments, then a row of `.` and `O` a line.
//!
//! The format has no place for a rule, so any but Life goes in a comment, `!Rule: B36/S23`.

use std::io::Write;

use super::draft::Draft;
use super::sink::{self, Sink};
use super::source::{Source, after};
use super::{Document, Error, Format, comments};
use crate::engine::{Canvas, Pattern, Universe};
use crate::life::{Count, Grid, Point, Rule, State};

const RULE: &str = "Rule:";

/// Golly breaks rows that are much longer.
const MAX_WIDTH: u64 = 16_384;
const MAX_AREA: u64 = 250_000_000;

/// The state that a character of a picture stands for.
pub(super) fn cell(byte: u8) -> Option<State> {
    match byte {
        b'.' => Some(State::DEAD),
        b'O' | b'o' | b'*' => Some(State::ALIVE),
        _ => None,
    }
}

/// Draws a row of a picture, from (x, y) on.
pub(super) fn read_row(canvas: &mut Canvas, mut x: i64, y: i64, row: &[u8]) -> Result<(), Error> {
    for run in row.chunk_by(|a, b| a == b) {
        let state =
            cell(run[0]).ok_or_else(|| Error::expected("a row of cells, such as ..O.O or ..*.*", row))?;
        if state.is_alive() {
            canvas.run(x, y, run.len() as u64, state)?;
        }
        x += run.len() as i64;
    }
    Ok(())
}

pub(super) fn read(source: &mut Source, draft: &mut Draft) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(draft.store().empty(), Point::default());
    let mut y = 0;
    while let Some((number, line)) = source.line()? {
        if let Some(text) = line.strip_prefix(b"!") {
            match after(text, RULE) {
                Some(rule) => draft.state_rule(rule, number),
                None => draft.comment(text.strip_prefix(b" ").unwrap_or(text))?,
            }
        } else if let Some((tag, text)) = comments::tagged(line) {
            match tag {
                b'R' => draft.state_rule(text, number),
                _ => draft.tagged_comment(tag, text)?,
            }
        } else if y > 0 || !line.is_empty() {
            read_row(&mut canvas, 0, y, line)?;
            y += 1;
        }
    }
    draft.centered(canvas.finish()?)
}

/// Whether reading the file would put the cells back where they are.
pub(super) fn keeps_position(universe: &Universe) -> bool {
    universe.pattern().bounds().is_none_or(|bounds| {
        let anchor = if universe.rule().grid() == Grid::Plane { bounds.corner } else { bounds.center() };
        anchor == Point::default()
    })
}

pub(super) fn write(out: &mut Sink, document: &Document) -> Result<(), Error> {
    let universe = &document.universe;
    let bounds = sink::listable(universe.pattern(), Format::Plaintext, MAX_AREA)?;
    if bounds.width > Count::from(MAX_WIDTH) || &bounds.width * &bounds.height > Count::from(MAX_AREA) {
        return Err(sink::too_large(Format::Plaintext, "a box of 250 million cells, 16,384 of them across"));
    }
    for line in comments::lines(&document.comments) {
        let needs_blank = line.starts_with(' ') || after(line.as_bytes(), RULE).is_some();
        writeln!(out, "!{}{line}", if needs_blank { " " } else { "" })?;
    }
    if *universe.rule() != Rule::LIFE {
        writeln!(out, "!{RULE} {}", universe.rule())?;
    }
    let (mut x, mut y) = (0, 0);
    for run in universe.pattern().runs()? {
        if run.y > y {
            // An empty row keeps a dot, since some readers skip blank lines.
            sink::repeat(out, b"\n.", run.y - y - 1)?;
            writeln!(out)?;
            (x, y) = (0, run.y);
        }
        sink::repeat(out, b".", run.x - x)?;
        sink::repeat(out, b"O", run.length)?;
        x = run.x + run.length;
    }
    Ok(writeln!(out, "{}", if x == 0 { "." } else { "" })?)
}
