//! What a player can do in a turn, and the keys that say so.

use super::Seat;
use super::siege::Orders;

/// One of the eight neighbouring squares, or the generator's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "they are the points of the compass")]
pub enum Direction {
    NorthWest,
    North,
    NorthEast,
    West,
    Here,
    East,
    SouthWest,
    South,
    SouthEast,
}

impl Direction {
    /// All nine, in reading order.
    pub const ALL: [Self; 9] = [
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
        Self::West,
        Self::Here,
        Self::East,
        Self::SouthWest,
        Self::South,
        Self::SouthEast,
    ];

    /// The step as (dx, dy).
    pub const fn offset(self) -> (i64, i64) {
        (self as i64 % 3 - 1, self as i64 / 3 - 1)
    }

    /// The step that goes towards an offset.
    pub const fn toward(dx: i64, dy: i64) -> Self {
        Self::ALL[(3 * dy.signum() + dx.signum() + 4) as usize]
    }
}

/// What one player does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Go one square, or stay.
    Move(Direction),
    /// Put a seed from the store on a square that has no cell and no seed.
    Plant(Direction),
    /// Take up one's own cell or seed from underfoot.
    Harvest,
    /// After the step, turn all one's seeds into cells.
    Hatch,
    /// Leave the game.
    Surrender,
    /// In a sandbox, stop or restart the stepping.
    Stasis,
    /// Advance this many generations at once, if everyone asks to leap and no seed is planted.
    Leap(u64),
    /// Between levels, go on to the next one or try the last again. At other times it is a wait.
    Proceed,
    /// As [`Action::Proceed`], and after a win in the campaign takes this one of the blueprints on offer, from 0.
    Choose(u8),
    /// In a siege, what to build in this round. Elsewhere it is a wait.
    Orders(Orders),
}

const MOVE_KEYS: [char; 9] = ['y', 'k', 'u', 'h', '.', 'l', 'b', 'j', 'n'];
const PLANT_KEYS: [char; 9] = ['Y', 'K', 'U', 'H', '>', 'L', 'B', 'J', 'N'];
const OTHER_KEYS: [(char, Action); 5] = [
    (',', Action::Harvest),
    ('_', Action::Hatch),
    (' ', Action::Hatch),
    ('Q', Action::Surrender),
    ('e', Action::Stasis),
];

impl Action {
    /// Doing nothing.
    pub const WAIT: Self = Self::Move(Direction::Here);

    /// The action of one of the game's keys. `_` stands for Space.
    pub fn from_key(key: char) -> Option<Self> {
        Self::keys().find(|&(other, _)| other == key).map(|(_, action)| action)
    }

    /// The key for the action in a script, if one key is enough.
    pub fn key(self) -> Option<char> {
        Self::keys().find(|&(_, other)| other == self).map(|(key, _)| key)
    }

    fn keys() -> impl Iterator<Item = (char, Self)> {
        let moves = MOVE_KEYS.into_iter().zip(Direction::ALL.map(Self::Move));
        moves.chain(PLANT_KEYS.into_iter().zip(Direction::ALL.map(Self::Plant))).chain(OTHER_KEYS)
    }
}

/// Every seat's action for one turn.
///
/// ```
/// use hashland::game::{Action, SealedTurn, Seat};
///
/// let mut turn = SealedTurn::default();
/// turn.set(Seat::ALL[1], Action::Hatch);
/// assert_eq!(turn, SealedTurn::of(&[Action::WAIT, Action::Hatch]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SealedTurn([Action; 6]);

impl SealedTurn {
    /// Actions in seat order. The other seats wait.
    pub fn of(actions: &[Action]) -> Self {
        Self(std::array::from_fn(|seat| actions.get(seat).copied().unwrap_or(Action::WAIT)))
    }

    /// One action for every seat.
    pub const fn all(action: Action) -> Self {
        Self([action; 6])
    }

    /// What a seat does.
    pub const fn action(&self, seat: Seat) -> Action {
        self.0[seat.index()]
    }

    /// Changes what a seat does.
    pub const fn set(&mut self, seat: Seat, action: Action) {
        self.0[seat.index()] = action;
    }
}

impl Default for SealedTurn {
    fn default() -> Self {
        Self::all(Action::WAIT)
    }
}
