//! A first look at a pattern, at a bounded cost: a thumbnail and a few facts.

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

use super::Entry;
use super::collection::CollectedPattern;
use crate::export::{Framing, Image, Look};
use engine::Store;
use engine::life::{Count, Grid, Point, Rect, Rule};
use formats::{Document, ErrorKind, ReadOptions};

/// Where a pattern in the library comes from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    BuiltIn(&'static Entry),
    File(PathBuf),
    /// It has to be downloaded before it can be read.
    Collected(Arc<CollectedPattern>),
}

impl Source {
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Self::BuiltIn(entry) => entry.name.into(),
            Self::Collected(pattern) => pattern.name().into(),
            Self::File(path) => path.file_name().unwrap_or_default().to_string_lossy(),
        }
    }

    pub fn read(&self, options: &ReadOptions) -> Result<Document, formats::Error> {
        match self {
            Self::BuiltIn(entry) => formats::read(entry.text().as_bytes(), entry.name, options),
            Self::File(path) => formats::open(path, options),
            Self::Collected(_) => Err(std::io::Error::other("it has not been downloaded").into()),
        }
    }
}

pub struct Preview {
    /// In the palette of any [`Look`] under the rule.
    pub thumbnail: Image,
    pub population: Count,
    pub bounds: Option<Rect>,
    pub rule: Rule,
    /// The start of a file's comments.
    pub comments: String,
}

impl Preview {
    const MAX_FILE_BYTES: u64 = 1 << 20;
    const BUDGET: usize = 32 << 20;
    const MAX_COMMENT_LETTERS: usize = 300;

    /// Reads the pattern into a small store of its own. Gives none if it is too large for that, or if the
    /// file holds several.
    pub fn new(source: &Source, side: u32, rule_dirs: &[PathBuf]) -> Result<Option<Self>, String> {
        if let Source::File(path) = source
            && platform::files::metadata(path).is_ok_and(|metadata| metadata.len() > Self::MAX_FILE_BYTES)
        {
            return Ok(None);
        }
        let document = match source
            .read(&ReadOptions::new(Store::new(Self::BUDGET)).with_rule_dirs(rule_dirs))
        {
            Ok(document) => document,
            Err(error) if matches!(error.kind(), ErrorKind::Engine(engine::Error::OutOfMemory { .. })) => {
                return Ok(None);
            }
            Err(error) if matches!(error.kind(), ErrorKind::Choice(_)) => return Ok(None),
            Err(error) => return Err(error.kind().to_string()),
        };
        Ok(Some(Self::of(&document, side)))
    }

    pub fn of(document: &Document, side: u32) -> Self {
        let (pattern, rule) = (document.universe.pattern(), document.universe.rule().clone());
        let bounds = pattern.bounds();
        // A cell of room on each side keeps the smallest patterns from filling the square.
        let padded = bounds.clone().map(|Rect { corner, width, height }| {
            Rect::new(&corner - &Point::new(1, 1), width + 2u8, height + 2u8)
        });
        let camera = Framing::Whole([side; 2]).camera_on(rule.lattice(), padded);
        let thumbnail = Look::DARK.under(&rule).draw(pattern, Grid::Plane, &camera);
        let words = document.comments.iter().flat_map(|line| line.split_whitespace());
        let comments =
            words.flat_map(|word| word.chars().chain([' '])).take(Self::MAX_COMMENT_LETTERS).collect();
        Self { thumbnail, population: pattern.population(), bounds, rule, comments }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn preview(text: &str) -> Result<Option<Preview>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Preview::new(&Source::File(file.path().into()), 48, &[])
    }

    #[test]
    fn a_file_gives_its_facts_or_its_fault_unless_it_is_too_large() {
        let glider = preview("#C It  glides.\nx = 3, y = 3\nbo$2bo$3o!").unwrap().unwrap();
        assert_eq!((glider.population, glider.comments.trim()), (5u8.into(), "It glides."));
        assert!(preview("x = 1, y = 1, rule = Nonsense\no!").err().unwrap().contains("Nonsense"));
        assert!(preview(&format!("x = 1, y = 1\n{}!", "ob$\n".repeat(300_000))).unwrap().is_none());
    }
}
