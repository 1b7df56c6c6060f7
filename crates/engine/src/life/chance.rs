//! The odds in a fuzzy rule.

/// How likely a birth or a survival is, in whole percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chance(u8);

impl Chance {
    /// 0%.
    pub const NEVER: Self = Self(0);
    /// 100%.
    pub const ALWAYS: Self = Self(100);

    /// A chance, if `percent` is at most 100.
    pub const fn new(percent: u8) -> Option<Self> {
        if percent <= 100 { Some(Self(percent)) } else { None }
    }

    /// The chance in percent.
    pub const fn percent(self) -> u8 {
        self.0
    }

    /// Whether the outcome takes a roll.
    pub const fn is_fuzzy(self) -> bool {
        self.0 != 0 && self.0 != 100
    }
}
