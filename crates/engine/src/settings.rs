//! The choices of how to compute. None of them changes a result.

use std::fmt;

use crate::Instructions;

/// A way of advancing. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever is doing better, which can change during an advance.
    #[default]
    Auto,
    /// Memoized: best for structure and for long runs. Not for fuzzy rules, a range past 16, or near a grid's edge.
    HashLife,
    /// A generation at a time: best for chaos.
    Tiles,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::HashLife => "hashlife",
            Self::Tiles => "tiles",
        })
    }
}

/// What both engines may use of the processor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Settings {
    pub instructions: Instructions,
    pub threads: std::num::NonZeroUsize,
}
