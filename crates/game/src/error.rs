//! Why a game cannot start or go on.

/// Why a game cannot start or go on. A turn that fails leaves the game as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The setup is out of range or contradicts itself.
    #[error("{0}")]
    Setup(String),
    /// The engine ran out of memory or was cancelled.
    #[error(transparent)]
    Engine(#[from] engine::Error),
}

/// Refuses a setup unless something holds.
pub(super) fn require(holds: bool, otherwise: impl Into<String>) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Setup(otherwise.into())) }
}

impl Error {
    /// Whether the work was only stopped on request.
    #[doc(hidden)]
    pub fn is_cancellation(&self) -> bool {
        matches!(self, Self::Engine(engine::Error::Cancelled))
    }
}
