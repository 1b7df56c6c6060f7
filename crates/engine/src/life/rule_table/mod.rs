//! Rules that give a cell's next state for any states of it and its neighbours: what a `.rule` file defines.

mod built_in;
mod decision_tree;
mod transitions;
mod von_neumann;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use super::{Appearance, Neighborhood};
pub(super) use built_in::BUILT_IN;
pub use decision_tree::DecisionTree;
pub use transitions::{Symmetries, Transitions};

/// The states of a cell and its eight neighbours, in reading order.
pub type Surroundings = [u8; 9];
/// The cell's own place among them.
pub const MIDDLE: usize = 4;

/// Gives a cell's next state.
pub(crate) type StateFunction = Box<dyn Fn(&Surroundings) -> u8 + Send + Sync>;

/// How a table finds the next state.
pub enum Lookup {
    Transitions(Transitions),
    Tree(DecisionTree),
    Function(fn(&Surroundings) -> u8),
}

/// The text that defines a rule.
#[derive(Clone, Debug)]
pub struct RuleSource {
    pub text: String,
    /// The `.rule` file, unless the text came with a pattern.
    pub path: Option<PathBuf>,
}

/// Two tables are equal if they have the same name and text.
pub struct RuleTable {
    pub name: String,
    /// The highest state.
    pub last: u8,
    /// No cell outside it matters.
    pub neighborhood: Neighborhood,
    pub lookup: Lookup,
    pub appearance: Appearance,
    /// `None` for a built-in rule.
    pub source: Option<RuleSource>,
}

impl RuleTable {
    /// The cell's next state. No state may be higher than the last.
    pub fn next(&self, cells: &Surroundings) -> u8 {
        match &self.lookup {
            Lookup::Transitions(transitions) => transitions.next(cells),
            Lookup::Tree(tree) => tree.next(cells),
            Lookup::Function(next) => next(cells),
        }
    }

    fn text(&self) -> Option<&str> {
        self.source.as_ref().map(|source| &*source.text)
    }
}

impl PartialEq for RuleTable {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.name == other.name && self.text() == other.text()
    }
}

impl Eq for RuleTable {}

impl Hash for RuleTable {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for RuleTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RuleTable").field("name", &self.name).finish_non_exhaustive()
    }
}
