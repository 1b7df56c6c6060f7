//! A rule: who is born, who survives, whether cells have colours, and on what grid.

use super::Grid;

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

/// An outer-totalistic rule on a grid. Parse one from a rulestring; it prints as one.
///
/// ```
/// let rule: hashland::life::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), hashland::life::ParseRuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: [Chance; 9],
    survival: [Chance; 9],
    colors: bool,
    grid: Grid,
}

impl Rule {
    /// Conway's Life, B3/S23, on the plane.
    pub const LIFE: Self = {
        let (o, x) = (Chance::NEVER, Chance::ALWAYS);
        Self::new([o, o, o, x, o, o, o, o, o], [o, o, x, x, o, o, o, o, o])
    };

    /// A rule without colours on the plane, from its chances for 0 to 8 live neighbours.
    pub const fn new(birth: [Chance; 9], survival: [Chance; 9]) -> Self {
        Self { birth, survival, colors: false, grid: Grid::Plane }
    }

    /// This rule with colours turned on or off.
    #[must_use]
    pub fn with_colors(self, colors: bool) -> Self {
        Self { colors, ..self }
    }

    /// This rule on another grid.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// The chance of a birth, by the number of live neighbours.
    pub fn birth(&self) -> [Chance; 9] {
        self.birth
    }

    /// The chance of survival, by the number of live neighbours.
    pub fn survival(&self) -> [Chance; 9] {
        self.survival
    }

    /// Whether live cells have colours.
    pub fn has_colors(&self) -> bool {
        self.colors
    }

    /// Where cells can live.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether any outcome takes a roll.
    pub fn is_fuzzy(&self) -> bool {
        self.birth.iter().chain(&self.survival).any(|chance| chance.is_fuzzy())
    }

    /// Whether cells can be born with no neighbours (B0).
    pub(crate) fn fills_the_void(&self) -> bool {
        self.birth[0] != Chance::NEVER
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
