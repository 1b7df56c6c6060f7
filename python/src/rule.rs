//! Rules.

use std::path::PathBuf;

use pyo3::prelude::*;

use crate::errors::{Failure, Result};
use crate::{resources, work};
use engine::life::{self, State};
use formats::ReadOptions;

#[pyclass(frozen, eq, hash, module = "hashland._native")]
#[derive(PartialEq, Hash)]
pub struct Rule(pub life::Rule);

fn options() -> ReadOptions {
    ReadOptions::new(resources::store())
}

/// The state with a number, if the rule has it.
pub fn state_of(number: i64, rule: &life::Rule) -> Result<State> {
    match u8::try_from(number) {
        Ok(number) if u16::from(number) < rule.states() => Ok(State::from(number)),
        _ => Err(Failure::invalid(format!(
            "{rule} has states from 0 to {}, and no state {number}",
            rule.states() - 1
        ))),
    }
}

#[pymethods]
impl Rule {
    #[staticmethod]
    fn find(py: Python<'_>, text: &str, folders: Vec<PathBuf>) -> Result<Self> {
        work::query(py, || Ok(Self(options().with_rule_dirs(folders).find_rule(text)?)))
    }

    #[staticmethod]
    fn read(py: Python<'_>, path: PathBuf) -> Result<Self> {
        work::query(py, || Ok(Self(options().read_rule(&path)?)))
    }

    #[staticmethod]
    fn parse_file(py: Python<'_>, text: &str) -> Result<Self> {
        work::query(py, || Ok(Self(options().parse_rule_file(text)?)))
    }

    /// The rule for a text in which the name of this rule's table means that table.
    fn respelled(&self, py: Python<'_>, text: &str) -> Result<Self> {
        work::query(py, || Ok(Self(options().with_table_of(&self.0).find_rule(text)?)))
    }

    fn name(&self) -> String {
        self.0.to_string()
    }

    fn states(&self) -> u16 {
        self.0.states()
    }

    /// The text of its `.rule` file, unless it is built in.
    fn table_text(&self) -> Option<&str> {
        Some(&self.0.rule_table()?.source.as_ref()?.text)
    }
}
