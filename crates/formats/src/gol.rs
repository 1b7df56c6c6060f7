//! The `.gol` format: JSON that lists the cells of a walled Life grid, counted from its top-left corner.
//!
//! For what the format cannot say we add keys, which other readers pass over: `rule`, `origin`,
//! `seed` and `comments`.

use std::fmt;
use std::io::{BufReader, Write};
use std::time::SystemTime;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::json;

use super::draft::Draft;
use super::format::seed_to_keep;
use super::sink::{self, Sink};
use super::source::Source;
use super::{Document, Error, Format, numbers};
use engine::Canvas;
use engine::life::{Count, Grid, Point, Rect, Rule, Size, State};

const MAX_CELLS: u64 = 50_000_000;

/// The version of the format, not of this program.
const VERSION: &str = "0.1.0";

pub(super) fn read(source: &mut Source, mut draft: Draft) -> Result<Document, Error> {
    let canvas = draft.canvas();
    let mut file =
        GolFile { draft: &mut draft, canvas, sides: [None; 2], extent: None, origin: None, rule: None };
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(source));
    json.deserialize_map(&mut file).and_then(|()| json.end()).map_err(from_json)?;

    let GolFile { canvas, sides: [Some(width), Some(height)], extent: Some(extent), origin, rule, .. } = file
    else {
        return Err(Error::malformed("a .gol file needs \"width\", \"height\" and \"alive_cells\""));
    };
    let grid = Size::new(width, height).map(Grid::Walled);
    let grid = grid.ok_or_else(|| Error::malformed("the width and height must be from 1 to 2000000000"))?;
    if extent[0] > u64::from(width) || extent[1] > u64::from(height) {
        return Err(Error::malformed(format!(
            "a cell lies outside the grid of {width} by {height}, whose cells are counted from 0"
        )));
    }
    draft.set_rule(rule.unwrap_or_else(|| Rule::LIFE.with_grid(grid).to_string()).as_bytes(), None);
    let origin = origin.or_else(|| Some(grid.bounds()?.corner)).unwrap_or_default();
    draft.finish(canvas.finish()?.translated(&origin)?)
}

fn from_json(error: serde_json::Error) -> Error {
    if error.is_io() {
        return std::io::Error::from(error).into();
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Error::malformed(cause.chars().take(200).collect::<String>()).at(error.line() as u64)
}

/// The file so far. Its keys come in any order, and its cells go straight to the canvas.
struct GolFile<'a, 'b> {
    draft: &'a mut Draft<'b>,
    canvas: Canvas,
    sides: [Option<u32>; 2],
    /// The width and height that the cells need, once they have been read.
    extent: Option<[u64; 2]>,
    origin: Option<Point>,
    rule: Option<String>,
}

/// A whole number, which past 64 bits is written as a string.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number")]
enum Whole {
    Small(u64),
    Large(String),
}

impl<'de> Visitor<'de> for &mut GolFile<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "width" => self.sides[0] = map.next_value()?,
                "height" => self.sides[1] = map.next_value()?,
                "alive_cells" => self.extent = Some(map.next_value_seed(CellList(&mut self.canvas))?),
                "settings" => self.draft.settings = map.next_value()?,
                "rule" => self.rule = map.next_value()?,
                "seed" => self.draft.seed = map.next_value()?,
                "generation" => {
                    self.draft.generation = match map.next_value()? {
                        Whole::Small(count) => count.into(),
                        Whole::Large(text) => {
                            numbers::generation(text.as_bytes()).map_err(de::Error::custom)?
                        }
                    };
                }
                "origin" => {
                    let text: String = map.next_value()?;
                    self.origin = Some(numbers::point(text.as_bytes()).map_err(de::Error::custom)?);
                }
                "comments" => {
                    for line in map.next_value::<String>()?.split('\n') {
                        self.draft.comment(line.as_bytes()).map_err(de::Error::custom)?;
                    }
                }
                _ => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}

struct CellList<'a>(&'a mut Canvas);

impl<'de> DeserializeSeed<'de> for CellList<'_> {
    type Value = [u64; 2];

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for CellList<'_> {
    type Value = [u64; 2];

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of [x, y] pairs")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut cells: A) -> Result<Self::Value, A::Error> {
        let mut extent = [0; 2];
        while let Some([x, y]) = cells.next_element::<[u32; 2]>()? {
            extent = [extent[0].max(u64::from(x) + 1), extent[1].max(u64::from(y) + 1)];
            self.0.run(x.into(), y.into(), 1, State::ALIVE).map_err(de::Error::custom)?;
        }
        Ok(extent)
    }
}

pub(super) async fn write(out: &mut Sink<'_>, document: &Document) -> Result<(), Error> {
    let universe = &document.universe;
    let rule = universe.rule();
    let bounds = sink::listable_bounds(universe.pattern(), Format::Gol, MAX_CELLS)?;
    let side = |cells: &Count| cells.max(&Count::ONE).clone();
    let around_cells = || Rect::new(bounds.corner.clone(), side(&bounds.width), side(&bounds.height));
    let frame = rule.grid().bounds().unwrap_or_else(around_cells);
    if *(&frame.width).max(&frame.height) > Count::from(Size::MAX_SIDE) {
        return Err(sink::too_large(Format::Gol, "2000000000 cells a side"));
    }

    let now = humantime::format_rfc3339_seconds(platform::time::now().max(SystemTime::UNIX_EPOCH));
    let generation = universe.generation().count();
    let generation = u64::try_from(generation).map_or_else(|_| json!(generation.to_string()), |n| json!(n));
    writeln!(out, "{{")?;
    let mut field = |key: &str, value: &dyn fmt::Display| writeln!(out, "  \"{key}\": {value},");
    field("version", &json!(VERSION))?;
    field("created_at", &json!(now.to_string()))?;
    field("width", &frame.width)?;
    field("height", &frame.height)?;
    field("generation", &generation)?;
    if !matches!(rule.grid(), Grid::Walled(_)) || *rule != Rule::LIFE.with_grid(rule.grid()) {
        field("rule", &json!(rule.to_string()))?;
    }
    if rule.grid().size().is_none() {
        field("origin", &json!(format!("{},{}", frame.corner.x, frame.corner.y)))?;
    }
    if let Some(seed) = seed_to_keep(universe) {
        field("seed", &seed)?;
    }
    if !document.comments.is_empty() {
        field("comments", &json!(document.comments.join("\n")))?;
    }
    write!(out, "  \"alive_cells\": [")?;
    let offset = &bounds.corner - &frame.corner;
    let mut separator = "";
    for (index, run) in universe.pattern().runs()?.enumerate() {
        sink::checkpoint_at(index).await;
        let y = &offset.y + run.y;
        for x in run.x..run.x + run.length {
            write!(out, "{separator}\n    [{}, {y}]", &offset.x + x)?;
            separator = ",";
        }
    }
    Ok(writeln!(out, "\n  ],\n  \"settings\": {}\n}}", json!(document.settings.unwrap_or_default()))?)
}
