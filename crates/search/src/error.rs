//! What can go wrong in a search.

/// Why a search cannot be set up, run, added up or read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rule is of a kind that cannot be searched.
    #[error("{rule} cannot be searched, because {reason}")]
    Rule {
        /// The rule's name.
        rule: String,
        /// What keeps it from being searched.
        reason: &'static str,
    },
    /// The text names no symmetry.
    #[error("unknown symmetry {0:?}; the symmetries are {names}", names = crate::Symmetry::names().join(", "))]
    Symmetry(String),
    /// The limit on a soup's generations is out of range.
    #[error("a soup can be given from 1 to {} generations", crate::Settings::MAX_GENERATIONS)]
    Generations,
    /// Two censuses differ in the named setting.
    #[error("the two censuses differ in their {0}")]
    Mismatch(&'static str),
    /// A census does not begin where the one before it ends.
    #[error("the next soup of the first census is {end}, but the second census begins at soup {start}")]
    NotAdjacent {
        /// The number after the first census's last soup.
        end: u64,
        /// The second census's first soup.
        start: u64,
    },
    /// The text is not the JSON of a census.
    #[error("this is not a census of a search: {0}")]
    Json(String),
    /// The engine failed.
    #[error(transparent)]
    Engine(#[from] engine::Error),
    /// A thread of the search panicked.
    #[error("a thread of the search failed")]
    Thread,
}
