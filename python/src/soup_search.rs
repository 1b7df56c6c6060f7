//! Soup search.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pyo3::prelude::*;

use crate::board::Board;
use crate::errors::{Failure, Result};
use crate::integers::Integer;
use crate::rule::Rule;
use crate::{resources, work};
use search::{Census, Search, Settings};

const MAX_THREADS: usize = 1024;

#[pyclass(frozen, eq, module = "hashland._native")]
#[derive(PartialEq)]
pub struct SoupCensus(Census);

#[pymethods]
impl SoupCensus {
    /// A census of no soups.
    #[staticmethod]
    #[pyo3(signature = (rule, symmetry, seed, start, generations))]
    fn empty(
        rule: &Rule,
        symmetry: &str,
        seed: Option<&str>,
        start: Integer,
        generations: Option<Integer>,
    ) -> Result<Self> {
        let settings = Settings::new(&rule.0, symmetry.parse()?, seed.unwrap_or(Settings::DEFAULT_SEED))?;
        let generations =
            generations.map(|limit| limit.within("max_generations", 1..=Settings::MAX_GENERATIONS));
        let settings =
            settings.with_generations(generations.unwrap_or(Ok(Settings::DEFAULT_GENERATIONS))?.into())?;
        Ok(Self(Census::new(settings, start.within("start", Census::SOUP_NUMBERS)?)))
    }

    #[staticmethod]
    fn from_json(text: &str) -> Result<Self> {
        Ok(Self(Census::from_json(text)?))
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> Result<Self> {
        work::query(py, || Census::load(&path).map(Self).map_err(|error| file_failure(&path, &error)))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        work::query(py, || self.0.save(&path).map_err(|error| file_failure(&path, &error)))
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// This census with the next soups added.
    #[pyo3(signature = (soups, threads))]
    fn extended(&self, py: Python<'_>, soups: Integer, threads: Option<Integer>) -> Result<Self> {
        let soups = soups.within("the number of soups", Census::SOUP_NUMBERS)?;
        let threads = threads
            .map(|threads| threads.within("threads", 1..=MAX_THREADS))
            .transpose()?
            .and_then(NonZeroUsize::new);
        let threads = threads.unwrap_or_else(platform::threads::cores).min(resources::threads());
        work::run(py, async |_| Ok(Self(Search::run(self.0.clone(), soups, threads).await?)))
    }

    fn followed_by(&self, next: &Self) -> Result<Self> {
        let mut sum = self.0.clone();
        sum.append(next.0.clone())?;
        Ok(Self(sum))
    }

    fn soup(&self, py: Python<'_>, number: Integer) -> Result<Board> {
        let number = number.within("a soup's number", Census::SOUP_NUMBERS)?;
        work::query(py, || Ok(self.0.settings().soup(number, &resources::store())?.universe.into()))
    }
}

fn file_failure(path: &std::path::Path, error: &std::io::Error) -> Failure {
    let message = format!("{}: {error}", path.display());
    if error.kind() == std::io::ErrorKind::InvalidData {
        Failure::invalid(message)
    } else {
        Failure::of_io(error, message)
    }
}
