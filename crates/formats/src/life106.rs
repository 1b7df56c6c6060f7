//! Life 1.06: the x and y of a live cell on each line. Golly also heeds `#R` and `#D` lines in it.

use std::io::Write;

use super::draft::Draft;
use super::plotter::Plotter;
use super::sink::{self, Sink};
use super::source::Source;
use super::{Document, Error, Format, comments, numbers};
use engine::Pattern;
use engine::life::Rule;
use platform::task::checkpoint;

const MAX_CELLS: u64 = 50_000_000;

pub(super) async fn read(source: &mut Source<'_>, draft: &mut Draft<'_>) -> Result<Pattern, Error> {
    let mut plotter = Plotter::new(draft.store());
    while let Some((number, line)) = source.line()? {
        checkpoint().await;
        match comments::tagged(line) {
            Some((b'R', rule)) => draft.set_rule(rule, number),
            Some((tag, text)) => draft.tagged_comment(tag, text)?,
            None if line.is_empty() => {}
            None => plotter.set_alive(&numbers::point(line)?)?,
        }
    }
    plotter.finish()
}

pub(super) async fn write(out: &mut Sink<'_>, document: &Document) -> Result<(), Error> {
    let universe = &document.universe;
    let corner = sink::listable_bounds(universe.pattern(), Format::Life106, MAX_CELLS)?.corner;
    writeln!(out, "#Life 1.06")?;
    comments::write(out, "#D", &document.comments)?;
    if *universe.rule() != Rule::LIFE {
        writeln!(out, "#R {}", universe.rule())?;
    }
    for (index, run) in universe.pattern().runs()?.enumerate() {
        sink::checkpoint_at(index).await;
        let y = &corner.y + run.y;
        for x in run.x..run.x + run.length {
            writeln!(out, "{} {y}", &corner.x + x)?;
        }
    }
    Ok(())
}
