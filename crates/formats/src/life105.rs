//! Life 1.05: blocks of `.` and `*`, each placed by a `#P x y` line. `#R 23/36` gives the rule.

use std::io::{self, Write};

use super::draft::Draft;
use super::picture::Blanks;
use super::plotter::Plotter;
use super::sink::{self, Sink};
use super::source::{Source, trim};
use super::{Document, Error, Format, comments, numbers};
use engine::Pattern;
use engine::life::{Chance, Grid, Point, Rule};
use platform::task::checkpoint;

const MAX_CELLS: u64 = 50_000_000;

/// The longest line that the format allows.
const BLOCK_WIDTH: u64 = 80;

/// A gap of more rows starts a new block.
const MAX_EMPTY_ROWS: u64 = 8;

pub(super) async fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Pattern, Error> {
    let mut plotter = Plotter::new(draft.store());
    let blanks = Blanks::of(source)?;
    let mut row_start = Point::default();
    while let Some((number, whole_line)) = source.whole_line()? {
        checkpoint().await;
        let line = trim(whole_line);
        match comments::tagged(line) {
            // With no coordinates, the block starts where the next row would.
            Some((b'P', [])) => {}
            Some((b'P', text)) => row_start = numbers::point(text)?,
            Some((b'R', rule)) => draft.set_rule(rule, number),
            Some((tag, text)) => draft.tagged_comment(tag, text)?,
            None if line.is_empty() => {}
            // Files marked `1.05b` list their cells as Life 1.06 does.
            None if line.last().is_some_and(u8::is_ascii_digit) => {
                plotter.set_alive(&numbers::point(line)?)?
            }
            None => {
                let (canvas, x, y) = plotter.reach(&row_start)?;
                blanks.draw_row(canvas, x, y, whole_line)?;
                row_start.y += 1;
            }
        }
    }
    plotter.finish()
}

pub(super) async fn write(out: &mut Sink<'_>, document: &Document) -> Result<(), Error> {
    let universe = &document.universe;
    let corner = sink::listable_bounds(universe.pattern(), Format::Life105, MAX_CELLS)?.corner;
    writeln!(out, "#Life 1.05")?;
    comments::write(out, "#D", &document.comments)?;
    write_rule(out, universe.rule())?;
    let mut cursor: Option<Cursor> = None;
    for (index, run) in universe.pattern().runs()?.enumerate() {
        sink::checkpoint_at(index).await;
        let (mut x, end) = (run.x, run.x + run.length);
        while x < end {
            let left = x - x % BLOCK_WIDTH;
            let column = match cursor {
                Some(cursor) if cursor.left == left && cursor.y == run.y => cursor.x,
                Some(cursor) if cursor.left == left && run.y - cursor.y <= MAX_EMPTY_ROWS + 1 => {
                    sink::repeat(out, b"\n.", run.y - cursor.y - 1)?;
                    writeln!(out)?;
                    left
                }
                _ => {
                    writeln!(out, "\n#P {} {}", &corner.x + left, &corner.y + run.y)?;
                    left
                }
            };
            let stop = end.min(left + BLOCK_WIDTH);
            sink::repeat(out, b".", x - column)?;
            sink::repeat(out, b"*", stop - x)?;
            x = stop;
            cursor = Some(Cursor { left, x, y: run.y });
        }
    }
    Ok(writeln!(out)?)
}

/// Where the next character would land, and the left edge of its block.
#[derive(Clone, Copy)]
struct Cursor {
    left: u64,
    x: u64,
    y: u64,
}

/// Writes the rule line, without its end. Old programs know only the form `23/36`, so it is preferred.
fn write_rule(out: &mut Sink, rule: &Rule) -> io::Result<()> {
    let digits = |chances: [Chance; 9]| -> String {
        ('0'..).zip(chances).filter(|&(_, chance)| chance == Chance::ALWAYS).map(|(digit, _)| digit).collect()
    };
    if *rule == Rule::LIFE {
        write!(out, "#N")
    } else if rule.is_fuzzy() || !rule.goes_by_counts() || rule.states() > 2 || rule.grid() != Grid::Plane {
        write!(out, "#R {rule}")
    } else {
        write!(out, "#R {}/{}", digits(rule.survival()), digits(rule.birth()))
    }
}
