//! Pattern files: reading, refusing, writing and saving.

mod apgcodes;
mod golly;
mod posted;
mod reading;
mod refusing;
mod round_trips;
mod saving;

use std::collections::BTreeSet;
use std::io::Write;

use hashland::engine::{Store, Universe};
use hashland::formats::{self, Document, Error, Format, ReadOptions};
use hashland::life::{Point, State};
use rand::RngExt;
use rand_chacha::ChaCha8Rng;

const FORMATS: [Format; 6] =
    [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life105, Format::Life106, Format::Gol];

/// A rule of each family, as Golly writes it, and the algorithm that runs it there.
const FAMILIES: [(&str, &str); 16] = [
    ("B3/S2-i34q", "QuickLife"),
    ("B2/S34H", "QuickLife"),
    ("B13/S012V", "QuickLife"),
    ("B017/S1", "QuickLife"),
    ("B0123478/S01234678", "QuickLife"),
    (
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgAC/+IAAAAAAAA",
        "QuickLife",
    ),
    ("B3/S23:T0,30", "QuickLife"),
    ("B36/S23:P41,0", "QuickLife"),
    ("/2/3", "Generations"),
    ("345/2/4:T40,30", "Generations"),
    ("2-i34q/3/25", "Generations"),
    ("34/2/26H", "Generations"),
    ("23/3/256", "Generations"),
    ("LifeHistory", "RuleLoader"),
    ("Immigration", "RuleLoader"),
    ("QuadLife", "RuleLoader"),
];

fn try_read(text: impl AsRef<[u8]>) -> Result<Document, Error> {
    formats::read(text.as_ref(), "f", &ReadOptions::new(Store::new(16 << 20)))
}

#[track_caller]
fn read(text: impl AsRef<[u8]>) -> Document {
    try_read(text).unwrap()
}

fn try_write(format: Format, document: &Document) -> Result<String, Error> {
    let mut bytes = Vec::new();
    formats::write(&mut bytes, format, document)?;
    Ok(String::from_utf8(bytes).unwrap())
}

#[track_caller]
fn write(format: Format, document: &Document) -> String {
    try_write(format, document).unwrap()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(bytes).unwrap();
    zipped.finish().unwrap()
}

/// Each live cell as (x, y, state), from the corner of the bounding box.
fn shape(document: &Document) -> BTreeSet<(u64, u64, State)> {
    let runs = document.universe.pattern().runs().unwrap();
    runs.flat_map(|run| (run.x..run.x + run.length).map(move |x| (x, run.y, run.state))).collect()
}

fn corner(document: &Document) -> Point {
    document.universe.pattern().bounds().unwrap().corner
}

/// A random patch that starts at `from`, of any density, in every state that the rule has.
fn soup(random: &mut ChaCha8Rng, rule: &str, from: &Point) -> Document {
    let rule: hashland::life::Rule = rule.parse().unwrap();
    let (width, height) = (random.random_range(1..200), random.random_range(1..40));
    let density = [0.01, 0.4, 0.98][random.random_range(0..3)];
    let mut cells = vec![(from.clone(), State::ALIVE)];
    for index in 0..width * height {
        if random.random_bool(density) {
            let state = State::from(random.random_range(1..rule.states()) as u8);
            cells.push((from + &Point::new(index % width, index / width), state));
        }
    }
    let pattern = Store::new(16 << 20).empty().with_cells(cells).unwrap();
    Document::new(Universe::new(pattern, rule).unwrap())
}
