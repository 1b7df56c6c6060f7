//! The siege: each side keeps a heart, and shoots at the others' across thousands of squares.
//!
//! A turn is a whole round. Every player gives [`Orders`], all of them are built at once, and the board leaps
//! [`LEAP`] generations. A glider needs more than one leap to reach another side, so whatever will strike a
//! side in a round is already on the board when that side plans it. After the leap, rubble is swept away.
//!
//! ```
//! use hashland::engine::Store;
//! use hashland::game::siege::{self, Orders, Piece, Track};
//! use hashland::game::{Action, Game, Mode, SealedTurn, Seat, Setup};
//!
//! let mut game = Game::new(Setup::new(Mode::Siege, 2), &Store::default())?;
//! let [own, enemy] = [0, 1].map(|side| game.level().hearts[side]);
//! let lane = Track::through(enemy, own.corner);
//! let gun = lane.order(Piece::Gun, own.corner, own).expect("the lane crosses our territory");
//! let orders = Orders::default().with(gun).expect("there is room for an order");
//! assert_eq!(siege::check(&game, Seat::FIRST, orders), Ok(()));
//! game.play(&SealedTurn::of(&[Action::Orders(orders)]))?;
//! while !game.is_over() {
//!     game.play(&SealedTurn::default())?;
//! }
//! assert_eq!(game.winner(), Some(Seat::FIRST));
//! # Ok::<(), hashland::game::Error>(())
//! ```

mod forecast;
mod orders;
mod round;
mod streams;
#[cfg(test)]
mod tests;

pub(crate) use forecast::forecast_for;
pub use forecast::{Forecast, forecast};
pub use orders::{Order, Orders, Piece, Structure};
pub use round::{Refusal, check, heart, income, territory};
pub use streams::{Stream, Track, streams};

use crate::Area;

/// The generations of a round. It is a multiple of the period of every piece.
pub const LEAP: u64 = 6000;
/// How many squares lie between neighbouring hearts, along the diagonal.
pub const DISTANCE: i64 = 2100;
/// The turns of building that a player has in each round.
pub const TURNS: u32 = 100;
/// The seeds that a player gets after each round.
pub const INCOME: u32 = 16;
/// The seeds that each farm adds to that.
pub const FARM_INCOME: u32 = 3;
/// A glider that passes within this many lanes of a heart or a structure may hit it.
pub const DANGER_LANES: i64 = 34;

pub(crate) const STARTING_SEEDS: u32 = 40;
pub(crate) const USUAL_ROUNDS: u64 = 40;
pub(crate) const USUAL_CLOCK_MS: u32 = 120_000;
/// The side of the garden of still lifes around a heart.
const GARDEN: u32 = 32;

/// How many lanes lie between the hearts of neighbouring sides.
pub(crate) fn sidestep(sides: usize) -> u32 {
    if sides == 2 { 96 } else { 64 }
}

/// How far from its heart a side may build. It leaves room for a gun on the lane to the farthest heart.
pub(crate) fn reach(sides: usize) -> u32 {
    sidestep(sides) * (sides as u32 - 1) / 2 + 80
}

/// The still lifes around a heart stand here.
pub fn garden(heart: Area) -> Area {
    Area::around(heart.center(), GARDEN, GARDEN)
}

/// Where nothing may be built, so that nobody breaks their own heart by doing so.
pub fn heart_margin(heart: Area) -> Area {
    heart.grown(6)
}
