//! The state of a level in play, apart from its board.

use super::siege::Structure;
use serde::{Deserialize, Serialize};

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Elimination, Level, Outcome, Seat, Square};
use engine::life::{Generations, State};

/// A seat's generator and store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Player {
    /// Where the generator is, or last was.
    pub position: Square,
    /// The seeds in store. Always 0 when seeds are unlimited.
    pub seeds: u32,
    /// Why the player is out, if they are.
    pub out: Option<Elimination>,
}

/// Whether turns are being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Phase {
    /// They are.
    Playing,
    /// A level is over. [`Action::Proceed`](super::Action::Proceed) begins the next, or after a loss or a
    /// draw this one again.
    BetweenLevels(Outcome),
    /// Nothing more can happen.
    Over(Outcome),
}

/// Everything in a level that a turn can change, except the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LevelState {
    pub players: Vec<Player>,
    pub seeds: BTreeMap<Square, Seat>,
    pub stasis: bool,
    pub phase: Phase,
    pub level: Arc<Level>,
    /// The turns played in this level, and the generation at which it began.
    pub level_turns: u64,
    pub level_began: Generations,
    /// Whether the level began with more than one side.
    pub contested: bool,
    /// The colours that hold over a third of the field, and since when.
    pub dominant: BTreeMap<State, Generations>,
    /// The seeds that have been planted in this try.
    pub planted: u32,
    /// Under territory rules, each side's points.
    pub points: [u64; 6],
    /// In a siege, what has been built and still stands.
    pub structures: Vec<Structure>,
    /// In the campaign, the places in [`BLUEPRINTS`](crate::campaign::BLUEPRINTS) of those that have been chosen.
    pub blueprints: Vec<u8>,
}
