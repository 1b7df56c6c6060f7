//! What one cell holds.

/// A cell's state, by the number that files give it. The rule says what it means: the names here are
/// those under a rule with colours.
///
/// ```
/// use hashland::life::State;
///
/// assert_eq!(State::from(2), State::RED);
/// assert_eq!(State::from(200).number(), 200);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct State(u8);

impl State {
    /// State 0.
    pub const DEAD: Self = Self(0);
    /// State 1: alive and colourless. The only live state of a rule without colours.
    pub const ALIVE: Self = Self(1);
    /// State 2.
    pub const RED: Self = Self(2);
    /// State 3.
    pub const YELLOW: Self = Self(3);
    /// State 4.
    pub const GREEN: Self = Self(4);
    /// State 5.
    pub const CYAN: Self = Self(5);
    /// State 6.
    pub const BLUE: Self = Self(6);
    /// State 7.
    pub const MAGENTA: Self = Self(7);

    /// The live states of a rule with colours, colourless first.
    pub const LIVE: [Self; 7] =
        [Self::ALIVE, Self::RED, Self::YELLOW, Self::GREEN, Self::CYAN, Self::BLUE, Self::MAGENTA];

    /// The state of a rule with colours that has this number, if there is one.
    #[doc(hidden)]
    pub const fn new(number: u8) -> Option<Self> {
        if number <= Self::MAGENTA.0 { Some(Self(number)) } else { None }
    }

    /// The number that files give this state.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// What people call the state: "dead", "colourless", "red" and so on.
    #[doc(hidden)]
    pub const fn name(self) -> &'static str {
        const NAMES: [&str; 8] = ["dead", "colourless", "red", "yellow", "green", "cyan", "blue", "magenta"];
        if self.0 <= Self::MAGENTA.0 { NAMES[self.0 as usize] } else { "unnamed" }
    }

    /// Whether the cell is in any state but 0.
    pub const fn is_alive(self) -> bool {
        self.0 != 0
    }

    /// The state numbered by the low three bits.
    #[doc(hidden)]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 7)
    }
}

impl From<u8> for State {
    fn from(number: u8) -> Self {
        Self(number)
    }
}
