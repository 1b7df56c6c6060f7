//! The six seats, which give players their order and their colours.

use serde::{Deserialize, Serialize};

use std::fmt;

use engine::life::State;

/// One of the six seats. Seat 1 is red, 2 yellow, and so on. It prints as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

/// From an [index](Seat::index).
impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(index)).copied().ok_or("there are six seats")
    }
}

impl Seat {
    /// Red, the seat of a solo player.
    pub const FIRST: Self = Self(0);
    /// All six, in order.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The seat that plays a colour.
    pub fn of_color(color: State) -> Option<Self> {
        Self::ALL.get(usize::from(color.number().checked_sub(State::RED.number())?)).copied()
    }

    /// The place in a list of players, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The number that people use, from 1.
    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// The seat's own colour. In a team it plays another: see [`Setup::color`](crate::Setup::color).
    pub const fn color(self) -> State {
        State::LIVE[self.index() + 1]
    }

    #[doc(hidden)]
    pub const fn color_name(self) -> &'static str {
        ["Red", "Yellow", "Green", "Cyan", "Blue", "Magenta"][self.index()]
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
