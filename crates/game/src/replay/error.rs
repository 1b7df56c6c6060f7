//! Why a recording cannot be read, written or played.

use std::io;

/// Why a recording cannot be read, written or played. The caller knows the file's name.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not a hashland replay")]
    NotAReplay,
    /// A later release made it.
    #[error("made by a newer hashland (its {what} version is {version}): please upgrade")]
    Newer {
        /// "file" or "simulation".
        what: &'static str,
        /// The version that it names.
        version: u16,
    },
    /// Its bytes are not those that were written.
    #[error("damaged after turn {turn}: {cause}")]
    Damaged {
        /// How many turns were whole.
        turn: u64,
        /// What is wrong.
        cause: String,
    },
    /// It is past a stated limit.
    #[error("too large: {0}")]
    TooLarge(&'static str),
    /// Playing a turn gave another game than the one recorded.
    #[error("turn {turn} does not give the game that was recorded")]
    Mismatch {
        /// From 1.
        turn: u64,
    },
    /// The game could not begin or go on.
    #[error(transparent)]
    Game(#[from] crate::Error),
}

impl Error {
    /// Whether the work was only stopped on request.
    #[doc(hidden)]
    pub fn is_cancellation(&self) -> bool {
        matches!(self, Self::Game(crate::Error::Engine(engine::Error::Cancelled)))
    }
}
