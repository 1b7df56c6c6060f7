//! A rule: who is born, who survives, what states cells have, and on what grid.

use super::table::{ALL_ALIVE, CELL};
use super::{Chance, Family, Grid, Neighborhood, Table};

/// Who is born and who survives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Conditions {
    /// By how many of the eight neighbours live.
    Counts { birth: [Chance; 9], survival: [Chance; 9] },
    /// By the shape that the eight make, or by the count in a smaller neighbourhood.
    Shapes(Neighborhood, Table),
    /// By any table at all.
    Map(Neighborhood, Table),
}

/// A rule of any family, on a grid. Parse one from a rulestring; it prints as one.
///
/// ```
/// let rule: hashland::life::Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// # Ok::<(), hashland::life::ParseRuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    conditions: Conditions,
    family: Family,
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
        Self::of(Conditions::Counts { birth, survival })
    }

    pub(super) const fn of(conditions: Conditions) -> Self {
        Self { conditions, family: Family::Plain, grid: Grid::Plane }
    }

    /// This rule with colours turned on or off. A rule with other states stays as it is.
    #[must_use]
    pub fn with_colors(self, colors: bool) -> Self {
        match self.family {
            Family::Plain | Family::Colors => {
                Self { family: if colors { Family::Colors } else { Family::Plain }, ..self }
            }
            _ => self,
        }
    }

    /// This rule with a family's states, or why they do not go together.
    #[doc(hidden)]
    pub fn in_family(self, family: Family) -> Result<Self, &'static str> {
        match family {
            _ if self.family != Family::Plain && self.family != family => {
                Err("Colors, History, Generations and teams cannot be combined")
            }
            Family::Plain | Family::Colors => Ok(Self { family, ..self }),
            _ if self.is_fuzzy() => Err("chances go only with two states or with Colors"),
            _ if self.has_b0() => Err("B0 goes only with two states or with Colors"),
            _ => Ok(Self { family, ..self }),
        }
    }

    /// This rule with two states.
    #[doc(hidden)]
    pub fn plain(self) -> Self {
        Self { family: Family::Plain, ..self }
    }

    /// This rule on another grid.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        Self { grid, ..self }
    }

    /// The chance of a birth, by the number of live neighbours. Where it also matters which ones live, a
    /// count that may go either way is [`Chance::NEVER`].
    pub fn birth(&self) -> [Chance; 9] {
        self.chances(false)
    }

    /// As [`Rule::birth`], for survival.
    pub fn survival(&self) -> [Chance; 9] {
        self.chances(true)
    }

    fn chances(&self, alive: bool) -> [Chance; 9] {
        match &self.conditions {
            Conditions::Counts { birth, survival } => *if alive { survival } else { birth },
            Conditions::Shapes(neighborhood, table) | Conditions::Map(neighborhood, table) => {
                let most = neighborhood.count(ALL_ALIVE);
                let mut chances =
                    std::array::from_fn(|count| if count <= most { Chance::ALWAYS } else { Chance::NEVER });
                let dies = |&cells: &usize| (cells & CELL != 0) == alive && !table.lives(cells);
                for cells in (0..=ALL_ALIVE).filter(dies) {
                    chances[neighborhood.count(cells)] = Chance::NEVER;
                }
                chances
            }
        }
    }

    /// Whether [`Rule::birth`] and [`Rule::survival`], over all eight neighbours, say all about who lives.
    #[doc(hidden)]
    pub fn goes_by_counts(&self) -> bool {
        matches!(self.conditions, Conditions::Counts { .. })
    }

    /// The neighbours that the rule looks at.
    #[doc(hidden)]
    pub fn neighborhood(&self) -> Neighborhood {
        match self.conditions {
            Conditions::Counts { .. } => Neighborhood::Moore,
            Conditions::Shapes(neighborhood, _) | Conditions::Map(neighborhood, _) => neighborhood,
        }
    }

    /// Whether the rule is written as a whole table, which need have no symmetry.
    #[doc(hidden)]
    pub fn is_map(&self) -> bool {
        matches!(self.conditions, Conditions::Map(..))
    }

    pub(super) fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    #[doc(hidden)]
    pub fn family(&self) -> Family {
        self.family
    }

    /// The arrangements in which a cell is certain to live, as the rule is written.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        match &self.conditions {
            Conditions::Shapes(_, table) | Conditions::Map(_, table) => *table,
            Conditions::Counts { birth, survival } => Table::from_fn(|cells| {
                let chances = if cells & CELL == 0 { birth } else { survival };
                chances[Neighborhood::Moore.count(cells)] == Chance::ALWAYS
            }),
        }
    }

    /// The tables by which the board goes on from an even generation and from an odd one.
    #[doc(hidden)]
    pub fn tables(&self) -> [Table; 2] {
        if self.has_b0() && !self.births_in_empty_space() {
            self.table().with_empty_background()
        } else {
            [self.table(); 2]
        }
    }

    /// Whether odd generations go by another table than even ones.
    #[doc(hidden)]
    pub fn alternates(&self) -> bool {
        self.has_b0() && !self.births_in_empty_space() && !self.table().lives(ALL_ALIVE)
    }

    /// How many states a cell can be in, with the dead one: from 2 to 256.
    pub fn states(&self) -> u16 {
        u16::from(self.family.last().number()) + 1
    }

    /// Whether live cells have the six colours of the game.
    pub fn has_colors(&self) -> bool {
        self.family == Family::Colors
    }

    /// Where cells can live.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Whether any outcome takes a roll.
    pub fn is_fuzzy(&self) -> bool {
        matches!(&self.conditions, Conditions::Counts { birth, survival }
            if birth.iter().chain(survival).any(|chance| chance.is_fuzzy()))
    }

    fn has_b0(&self) -> bool {
        match &self.conditions {
            Conditions::Counts { birth, .. } => birth[0] != Chance::NEVER,
            Conditions::Shapes(_, table) | Conditions::Map(_, table) => table.lives(0),
        }
    }

    /// Whether cells appear in empty space. That is B0 with chances or colours, where the board cannot
    /// be stored inverted as it is under other B0 rules.
    #[doc(hidden)]
    pub fn births_in_empty_space(&self) -> bool {
        self.has_b0() && (self.is_fuzzy() || self.has_colors())
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
