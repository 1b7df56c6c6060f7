//! Recordings: a game's setup and its log of turns, on disk.
//!
//! A [`Recorder`] appends to the file as the game goes, so a crash loses nothing. A [`Replay`] is the
//! file read back, and a [`Playback`] is a game that can be moved to any turn of one. Resuming a
//! saved game is playing its recording to the end.
//!
//! ```
//! use hashland::engine::Store;
//! use hashland::game::{Game, Mode, SealedTurn, Setup};
//! use hashland::replay::{Playback, Recorder, Replay};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("game.replay");
//! let store = Store::default();
//! let mut game = Game::new(Setup::new(Mode::Conquest, 1), &store)?;
//! let mut recorder = Recorder::create(&path, game.setup())?;
//! game.play(&SealedTurn::default())?;
//! recorder.turn(&SealedTurn::default(), game.digest())?;
//!
//! let mut playback = Playback::new(Replay::open(&path, &store)?, &store)?;
//! playback.seek(1)?;
//! assert_eq!(playback.game().digest(), game.digest());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod codec;
mod error;
#[doc(hidden)]
pub mod folder;
mod frames;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod log;
mod playback;
mod reader;
mod recorder;
#[doc(hidden)]
pub mod snapshot;
#[doc(hidden)]
pub mod wire;

pub use error::Error;
pub use log::{Message, Replay};
#[doc(hidden)]
pub use log::{is_unprintable, printable};
pub use playback::Playback;
#[doc(hidden)]
pub use reader::Reader;
pub use recorder::Recorder;

/// The extension that recordings are given. They are known by their content, not by it.
pub const EXTENSION: &str = "replay";
