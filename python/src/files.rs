//! Boards to and from files, text and pickles.

use std::path::PathBuf;

use platform::files::{File, atomic};
use pyo3::prelude::*;

use crate::board::Board;
use crate::choices::named;
use crate::errors::{Failure, Result};
use crate::rule::Rule;
use crate::{resources, work};
use engine::Universe;
use engine::life::{self, State};
use explore::identify::common_objects;
use explore::library;
use formats::{Document, Format, ReadOptions};

const TEXT_FORMATS: [(&str, Format); 5] = [
    ("rle", Format::Rle),
    ("mc", Format::Macrocell),
    ("cells", Format::Plaintext),
    ("life", Format::Life105),
    ("lif", Format::Life106),
];

/// A rule that can hold every state. A pickle's cells are written under it, and their own rule is pickled apart.
const RULE_WITH_ALL_STATES: &str = "B3/S23/C256";

/// A board, and the warnings about its reading.
type Reading = (Board, Vec<String>);

/// A rule, or a name that is looked for in the file and beside it.
#[derive(FromPyObject)]
pub enum RuleArgument {
    Given(Py<Rule>),
    Named(String),
}

fn read_options(rule: Option<&RuleArgument>, folders: Vec<PathBuf>) -> ReadOptions {
    let options = ReadOptions::new(resources::store()).with_rule_dirs(folders);
    match rule {
        Some(RuleArgument::Given(rule)) => options.with_rule(rule.get().0.clone()),
        Some(RuleArgument::Named(name)) => options.with_rule_named(Some(name.clone())),
        None => options,
    }
}

#[pyfunction]
pub fn parse(
    py: Python<'_>,
    text: &str,
    rule: Option<RuleArgument>,
    folders: Vec<PathBuf>,
) -> Result<Reading> {
    work::run(py, async |_| {
        let document =
            formats::read_async(text.as_bytes(), "text", &read_options(rule.as_ref(), folders)).await?;
        Ok((document.universe.into(), document.warnings))
    })
}

#[pyfunction]
pub fn load(
    py: Python<'_>,
    path: PathBuf,
    rule: Option<RuleArgument>,
    folders: Vec<PathBuf>,
    entry: Option<String>,
) -> Result<Reading> {
    work::run(py, async |_| {
        let name = path.display().to_string();
        let file = File::open(&path).map_err(|error| formats::Error::from(error).in_file(&name))?;
        let options = read_options(rule.as_ref(), folders).with_entry(entry).with_path(&path);
        let document = formats::read_async(file, &name, &options).await?;
        Ok((document.universe.into(), document.warnings))
    })
}

#[pyfunction]
pub fn save(py: Python<'_>, board: &Board, path: PathBuf, comments: Vec<String>) -> Result<()> {
    work::run(py, async |_| {
        let mut document = Document::new(board.0.clone().into());
        document.comments = comments;
        Ok(formats::save_async(&path, &document).await?)
    })
}

#[pyfunction]
pub fn to_text(py: Python<'_>, board: &Board, format: &str) -> Result<String> {
    let format = named("format", format, TEXT_FORMATS)?;
    work::run(py, async |_| {
        let mut text = Vec::new();
        formats::write_async(&mut text, format, &Document::new(board.0.clone().into())).await?;
        String::from_utf8(text).map_err(Failure::invalid)
    })
}

/// The cells alone, as a macrocell file.
#[pyfunction]
pub fn pack(py: Python<'_>, board: &Board) -> Result<Vec<u8>> {
    work::run(py, async |_| {
        let mut rule = life::Rule::LIFE;
        if board.cells().highest_state() > State::ALIVE {
            rule = RULE_WITH_ALL_STATES.parse().map_err(Failure::invalid)?;
        }
        let document = Document::new(Universe::new(board.cells().clone(), rule)?);
        let mut bytes = Vec::new();
        formats::write_async(&mut bytes, Format::Macrocell, &document).await?;
        Ok(bytes)
    })
}

/// The cells from [`pack`], under a rule.
#[pyfunction]
pub fn unpack(py: Python<'_>, cells: &[u8], rule: &Rule) -> Result<Board> {
    work::run(py, async |_| {
        let document = formats::read_async(cells, "pickle", &ReadOptions::new(resources::store())).await?;
        Ok(Universe::new(document.universe.pattern().clone(), rule.0.clone())?.into())
    })
}

/// Replaces a file whole or not at all.
#[pyfunction]
pub fn write_file(py: Python<'_>, path: PathBuf, data: &[u8]) -> Result<()> {
    work::query(py, || {
        let written = atomic::write(&path, |file| file.write_all(data));
        written.map_err(|error| Failure::of_io(&error, format_args!("{}: {error}", path.display())))
    })
}

#[pyfunction]
pub fn is_apgcode(text: &str) -> bool {
    formats::apgcode::is_code(text)
}

/// The names of the library's patterns, and then those of the other objects that a census names.
#[pyfunction]
pub fn library_names() -> Vec<&'static str> {
    let others = common_objects().map(|(name, _)| name).filter(|name| library::find(name).is_none());
    library::entries().map(|entry| entry.name).chain(others).collect()
}

/// The RLE of a built-in pattern.
#[pyfunction]
pub fn library_text(name: &str) -> Option<&'static str> {
    if let Some(entry) = library::find(name) {
        return Some(entry.text());
    }
    let key = library::search_key(name);
    common_objects().find(|(common, _)| library::search_key(common) == key).map(|(_, rle)| rle)
}
