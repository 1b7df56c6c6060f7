//! What can go wrong in the engine.

use crate::life::Rule;
use crate::tree::MAX_LEVEL;

/// Why the engine did not do what was asked. The board is whole after any of these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The cells do not fit in the store.
    #[error("the pattern does not fit in the memory budget of {} MiB", budget >> 20)]
    OutOfMemory {
        /// The store's budget in bytes.
        budget: usize,
    },
    /// [`Control::cancel`](super::Control::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// A distance or a number of generations is past the engine's limit.
    #[error("too large: the board ends 2^{} cells from the origin", MAX_LEVEL - 1)]
    TooLarge,
    /// The rule would fill the infinite plane.
    #[error(
        "the rule \"{rule}\" has births with no neighbours (B0) and colours, chances or a rule table, so it needs a bounded grid such as :T100,100"
    )]
    UnboundedB0 {
        /// The rule that was refused.
        rule: Rule,
    },
}
