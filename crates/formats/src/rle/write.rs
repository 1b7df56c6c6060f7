//! Writes RLE. Equal documents give equal bytes.

use std::io::{self, Write};

use super::LETTERS;
use crate::format::seed_to_keep;
use crate::sink::{self, Sink};
use crate::{Document, Error, Format, comments};
use engine::Pattern;
use engine::life::{Count, Generations, Grid, Point, Rule, State};
use platform::task::block_on;

const MAX_CELLS: u64 = 250_000_000;
const LINE_WIDTH: usize = 70;

pub(crate) async fn write(out: &mut Sink<'_>, document: &Document, table: Option<&str>) -> Result<(), Error> {
    let universe = &document.universe;
    let (rule, generation) = (universe.rule(), universe.generation());
    let bounds = sink::listable_bounds(universe.pattern(), Format::Rle, MAX_CELLS)?;
    let seed = seed_to_keep(universe);
    let at_start = *generation == Generations::ZERO;
    // Golly heeds this line only at the very top.
    if bounds.corner != Point::default() || rule.grid() != Grid::Plane || !at_start || seed.is_some() {
        write!(out, "#CXRLE Pos={},{}", bounds.corner.x, bounds.corner.y)?;
        if !at_start {
            write!(out, " Gen={generation}")?;
        }
        if let Some(seed) = seed {
            write!(out, " Seed={seed}")?;
        }
        writeln!(out)?;
    }
    for line in comments::lines(&document.comments) {
        let labelled = |tag, label| Some((tag, line.strip_prefix(label)?));
        let special = labelled("#N", comments::NAME).or_else(|| labelled("#O", comments::AUTHOR));
        let (tag, text) = special.unwrap_or(("#C", &line));
        comments::write_line(out, tag, text)?;
    }
    writeln!(out, "x = {}, y = {}, rule = {rule}", bounds.width, bounds.height)?;

    write_cells(out, universe.pattern(), rule, [0, 0]).await?;
    if let Some(table) = table {
        write!(out, "\n{table}")?;
    }
    Ok(())
}

/// RLE that keeps the empty margins of a frame, whose top-left corner is the origin. The cells lie within it.
pub fn framed_rle(cells: &Pattern, [width, height]: [&Count; 2], rule: &Rule) -> Result<String, Error> {
    let corner = sink::listable_bounds(cells, Format::Rle, MAX_CELLS)?.corner;
    let (Ok(left), Ok(top)) = (i64::try_from(corner.x), i64::try_from(corner.y)) else {
        return Err(engine::Error::TooLarge.into());
    };
    let mut text = format!("x = {width}, y = {height}, rule = {rule}\n").into_bytes();
    let mut out = sink::buffered(&mut text);
    block_on(write_cells(&mut out, cells, rule, [left, top].map(i64::unsigned_abs)))?;
    out.flush()?;
    drop(out);
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// `margins` are the empty columns and rows before the cells' bounds.
async fn write_cells(
    out: &mut Sink<'_>,
    cells: &Pattern,
    rule: &Rule,
    margins: [u64; 2],
) -> Result<(), Error> {
    let has_letters = rule.states() > 2;
    let tag = |state: State| match state.number().checked_sub(1) {
        None => (None, if has_letters { b'.' } else { b'b' }),
        Some(_) if !has_letters => (None, b'o'),
        Some(code) => ((code >= LETTERS).then(|| b'o' + code / LETTERS), b'A' + code % LETTERS),
    };
    let mut wrapper = LineWrapper { out, column: 0 };
    let (mut x, mut y) = (0, 0);
    for (index, run) in cells.runs()?.enumerate() {
        sink::checkpoint_at(index).await;
        let (start, row) = (run.x + margins[0], run.y + margins[1]);
        if row > y {
            wrapper.run(row - y, (None, b'$'))?;
            (x, y) = (0, row);
        }
        if start > x {
            wrapper.run(start - x, tag(State::DEAD))?;
        }
        wrapper.run(run.length, tag(run.state))?;
        x = start + run.length;
    }
    wrapper.run(1, (None, b'!'))?;
    writeln!(out)?;
    Ok(())
}

/// Breaks lines between runs.
struct LineWrapper<'a, 'b> {
    out: &'a mut Sink<'b>,
    column: usize,
}

impl LineWrapper<'_, '_> {
    fn run(&mut self, count: u64, (prefix, tag): (Option<u8>, u8)) -> io::Result<()> {
        let digits = if count == 1 { 0 } else { count.ilog10() as usize + 1 };
        let length = digits + usize::from(prefix.is_some()) + 1;
        if self.column + length > LINE_WIDTH {
            self.out.write_all(b"\n")?;
            self.column = 0;
        }
        self.column += length;
        match (digits, prefix) {
            (0, None) => self.out.write_all(&[tag]),
            (0, Some(prefix)) => self.out.write_all(&[prefix, tag]),
            (1, None) => self.out.write_all(&[b'0' + count as u8, tag]),
            (_, None) => write!(self.out, "{count}{}", char::from(tag)),
            (_, Some(prefix)) => write!(self.out, "{count}{}{}", char::from(prefix), char::from(tag)),
        }
    }
}
