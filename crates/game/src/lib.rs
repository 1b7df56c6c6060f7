//! The strategy game: players steer generators that plant seeds and hatch them into cells.
//!
//! A [`Game`] begins from a [`Setup`], and only [`Game::play`] changes it, by one [`SealedTurn`].
//! Solo play, hotseat, bots, net play and replays all go through that function. It reads no
//! clock, file or unordered map, so the same setup and turns give the same game everywhere.
//!
//! ```
//! use hashland::engine::Store;
//! use hashland::game::{Action, Direction, Game, Mode, SealedTurn, Seat, Setup};
//!
//! let mut game = Game::new(Setup::new(Mode::Hotseat, 1), &Store::default())?;
//! let row = [Direction::West, Direction::Here, Direction::East].map(Action::Plant);
//! for action in row.into_iter().chain([Action::Hatch]) {
//!     game.play(&SealedTurn::of(&[action]))?;
//! }
//! assert_eq!(*game.cells(Seat::FIRST.color()), 3u8.into());
//! # Ok::<(), hashland::game::Error>(())
//! ```

#![warn(missing_docs)]

mod action;
mod bitmap;
#[doc(hidden)]
pub mod blueprint;
mod bots;
#[doc(hidden)]
pub mod campaign;
#[doc(hidden)]
pub mod challenges;
mod digest;
mod ending;
mod error;
mod event;
mod game;
mod level;
mod modes;
mod picture;
#[doc(hidden)]
pub mod presets;
mod random;
pub mod replay;
mod request;
#[doc(hidden)]
pub mod script;
mod seat;
mod settings;
mod setup;
mod shapes;
pub mod siege;
#[doc(hidden)]
pub mod solution;
mod square;
mod state;
#[doc(hidden)]
pub mod territory;
mod turn;

pub use action::{Action, Direction, SealedTurn};
#[doc(hidden)]
pub use bitmap::{BitmapKind, bitmap_of};
pub use bots::{Bot, Strength};
#[doc(hidden)]
pub use bots::{Strategy, longest_leap};
pub use digest::Digest;
pub use error::Error;
pub use event::{Elimination, Ending, Event, Outcome};
pub use game::Game;
#[doc(hidden)]
pub use level::unowned_cells;
pub use level::{Level, Stronghold};
#[doc(hidden)]
pub use modes::frontier::HOME_HORIZON;
#[doc(hidden)]
pub use request::{PlayedTurn, TurnRequest};
pub use seat::Seat;
pub use settings::{OtherCells, Rules, Settings};
pub use setup::{Map, Mode, Setup};
pub use square::{Area, Square};
pub use state::{Phase, Player};

/// Changes whenever the same setup and turns could give another game. A recording names the version
/// that made it, so any change must keep the old behaviour for the old number.
///
/// Version 1 leaves the strongholds out of the digest.
#[doc(hidden)]
pub const SIMULATION_VERSION: u16 = 2;
