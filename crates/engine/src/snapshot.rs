//! The state of a universe, which is what the engines advance.

use crate::Pattern;
use crate::life::{Generations, Rule};

/// A universe at one moment. It costs nothing to take, and keeps its cells from being collected.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub(super) pattern: Pattern,
    pub(super) rule: Rule,
    pub(super) generation: Generations,
    pub(super) seed: u64,
}

impl Snapshot {
    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation.
    pub fn generation(&self) -> &Generations {
        &self.generation
    }

    /// The seed of a fuzzy rule's rolls.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}
