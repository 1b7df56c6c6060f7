//! A rule: who is born, who survives, what states cells have, and on what grid.

use std::borrow::Cow;
use std::sync::Arc;

use super::rule_table::{MIDDLE, StateFunction};
use super::table::{ALL_ALIVE, CELL};
use super::{
    Appearance, Chance, Family, Grid, Lattice, Neighborhood, RuleTable, State, Table, WideParts, WideRule,
    investigator, super_states,
};

/// Who is born and who survives.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Conditions {
    /// By how many of the eight neighbours live.
    Counts { birth: [Chance; 9], survival: [Chance; 9] },
    /// By the shape that the eight make, or by the count in a smaller neighbourhood.
    Shapes(Neighborhood, Table),
    /// By any table at all.
    Map(Neighborhood, Table),
    /// A cell is born by the three above it, as the bits of Wolfram's number say, and never dies.
    Wolfram(u8),
    /// By a sum over a neighbourhood of any range.
    Wide(Arc<WideRule>),
    /// By the state of each neighbour. The family is [`Family::Table`].
    Listed(Arc<RuleTable>),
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

    /// Life with the colours of the game.
    #[doc(hidden)]
    pub const HACK_OF_LIFE: Self = {
        let mut rule = Self::LIFE;
        rule.family = Family::Colors;
        rule
    };

    /// A rule without colours on the plane, from its chances for 0 to 8 live neighbours.
    pub const fn new(birth: [Chance; 9], survival: [Chance; 9]) -> Self {
        Self::of(Conditions::Counts { birth, survival })
    }

    pub(super) const fn of(conditions: Conditions) -> Self {
        Self { conditions, family: Family::Plain, grid: Grid::Plane }
    }

    /// A wide rule on the plane with so many states, or why the parts do not go together.
    #[doc(hidden)]
    pub fn of_wide(parts: WideParts, states: u16) -> Result<Self, &'static str> {
        let family = Family::with_decay(states).ok_or("a rule has from 2 to 256 states")?;
        if ![usize::from(states), 2].contains(&parts.state_weights().len()) {
            return Err("the weights of states take one hexadecimal digit for each state");
        }
        Self::of(Conditions::Wide(Arc::new(WideRule::new(parts)?))).in_family(family)
    }

    /// A rule table's rule, on the plane.
    #[doc(hidden)]
    pub fn of_table(table: Arc<RuleTable>) -> Self {
        Self {
            family: Family::Table { last: table.last },
            conditions: Conditions::Listed(table),
            grid: Grid::Plane,
        }
    }

    /// This rule with colours turned on or off. A rule with other states, or a wide one, stays as it is.
    #[must_use]
    pub fn with_colors(self, colors: bool) -> Self {
        match self.family {
            Family::Plain | Family::Colors if self.wide().is_none() => {
                Self { family: if colors { Family::Colors } else { Family::Plain }, ..self }
            }
            _ => self,
        }
    }

    /// This rule with a family's states, or why they do not go together.
    #[doc(hidden)]
    pub fn in_family(self, family: Family) -> Result<Self, &'static str> {
        let is_shown_as_it_is = !self.has_b0() || self.keeps_full_board() && family.dying_states() == 0;
        match family {
            _ if self.family == family => Ok(self),
            _ if self.family != Family::Plain || matches!(family, Family::Table { .. }) => Err(
                "Colors, History, Super, Investigator, Generations, teams and rule tables cannot be combined",
            ),
            _ if self.wide().is_some() && family.dying_states() == 0 => {
                Err("Colors, History, Super and Investigator do not go with Larger than Life or HROT")
            }
            Family::Colors => Ok(Self { family, ..self }),
            Family::Generations { .. } if matches!(self.conditions, Conditions::Wolfram(_)) => {
                Err("no cell dies under Wolfram's rules, so they have no states for dying")
            }
            _ if self.is_fuzzy() => Err("chances go only with two states or with Colors"),
            _ if !is_shown_as_it_is => Err(
                "B0 does not go with Generations, and goes with History, Super and Investigator only if S8 does",
            ),
            _ => Ok(Self { family, ..self }),
        }
    }

    /// This rule with two states. A rule table, and a rule that weighs its states, stay as they are.
    #[doc(hidden)]
    pub fn plain(self) -> Self {
        let weighs_states = self.wide().is_some_and(|wide| wide.parts().state_weights().len() > 2);
        if weighs_states || self.rule_table().is_some() {
            self
        } else {
            Self { family: Family::Plain, ..self }
        }
    }

    /// A rule table of two states as the MAP rule that does the same. Any other rule stays as it is.
    #[doc(hidden)]
    pub fn without_rule_table(self) -> Self {
        match self.rule_table() {
            Some(listed) if listed.last == 1 && !self.has_b0() => {
                let states = |cells: usize| std::array::from_fn(|at| (cells >> at & 1) as u8);
                let table = Table::from_fn(|cells| listed.next(&states(cells)) == 1);
                Self::of(Conditions::Map(Neighborhood::Moore, table)).with_grid(self.grid)
            }
            _ => self,
        }
    }

    /// This rule on another grid. Under a wide rule, a side grows to at least twice the range, as in Golly.
    #[must_use]
    pub fn with_grid(self, grid: Grid) -> Self {
        let least = self.wide().map_or(1, |wide| 2 * wide.parts().range);
        Self { grid: grid.at_least(least), ..self }
    }

    /// The chance of a birth, by the number of live neighbours. Where it also matters which ones live, a
    /// count that may go either way is [`Chance::NEVER`]. So is every count under a wide rule or a rule table.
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
            Conditions::Wide(_) | Conditions::Listed(_) => [Chance::NEVER; 9],
            Conditions::Shapes(..) | Conditions::Map(..) | Conditions::Wolfram(_) => {
                let (neighborhood, table) = (self.neighborhood(), self.table());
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

    /// The neighbours among the nearest eight that the rule may look at.
    #[doc(hidden)]
    pub fn neighborhood(&self) -> Neighborhood {
        match &self.conditions {
            Conditions::Counts { .. } | Conditions::Wolfram(_) | Conditions::Wide(_) => Neighborhood::Moore,
            Conditions::Shapes(neighborhood, _) | Conditions::Map(neighborhood, _) => *neighborhood,
            Conditions::Listed(table) => table.neighborhood,
        }
    }

    /// How far a cell sees along either axis, and so the most cells that anything moves in a generation.
    #[doc(hidden)]
    pub fn reach(&self) -> u32 {
        self.wide().map_or(1, |wide| wide.parts().reach())
    }

    #[doc(hidden)]
    pub fn lattice(&self) -> Lattice {
        match self.wide() {
            Some(wide) if wide.parts().lattice().is_triangular() => {
                let halves = self.grid.sides().into_iter().flatten().map(|side| side / 2);
                Lattice::Triangular { is_flipped: halves.sum::<u32>() % 2 == 1 }
            }
            Some(wide) => wide.parts().lattice(),
            None if self.neighborhood() == Neighborhood::Hexagonal => Lattice::Hexagonal,
            None => Lattice::Square,
        }
    }

    /// Whether the rule is given by counts of the nearest neighbours, with or without letters.
    #[doc(hidden)]
    pub fn is_isotropic(&self) -> bool {
        matches!(self.conditions, Conditions::Counts { .. } | Conditions::Shapes(..))
    }

    #[doc(hidden)]
    pub fn wide(&self) -> Option<&WideRule> {
        if let Conditions::Wide(wide) = &self.conditions { Some(wide) } else { None }
    }

    #[doc(hidden)]
    pub fn rule_table(&self) -> Option<&Arc<RuleTable>> {
        if let Conditions::Listed(table) = &self.conditions { Some(table) } else { None }
    }

    /// Whether the rule's table came with a pattern, so that no `.rule` file has it.
    #[doc(hidden)]
    pub fn has_table_only_in_memory(&self) -> bool {
        let source = self.rule_table().and_then(|table| table.source.as_ref());
        source.is_some_and(|source| source.path.is_none())
    }

    /// The names, colours and icons of the states, if the rule has its own.
    #[doc(hidden)]
    pub fn appearance(&self) -> Option<&Appearance> {
        self.rule_table().map(|table| &table.appearance).or(self.family.appearance())
    }

    /// What people call a state.
    #[doc(hidden)]
    pub fn name_of(&self, state: State) -> Cow<'_, str> {
        let own = self.appearance().and_then(|own| own.names.get(usize::from(state.number()))?.as_deref());
        own.map_or_else(|| self.family.name_of(state), Cow::Borrowed)
    }

    /// Whether the same cells live under another rule, given the same ones to start from.
    #[doc(hidden)]
    pub fn runs_like(&self, other: &Self) -> bool {
        let facts = |rule: &Self| (rule.birth(), rule.survival(), rule.tables(), rule.family.dying_states());
        let is_same_wide_rule = match (self.wide(), other.wide()) {
            (Some(one), Some(other)) => one.runs_like(other),
            (one, other) => one == other,
        };
        facts(self) == facts(other) && is_same_wide_rule && self.rule_table() == other.rule_table()
    }

    /// A cell's next state as a function of the states around it, where the rule is defined so.
    pub(crate) fn state_function(&self) -> Option<StateFunction> {
        if let Some(table) = self.rule_table().cloned() {
            return Some(Box::new(move |cells| table.next(cells)));
        }
        let is_super = match self.family {
            Family::Super => true,
            Family::Investigator => false,
            _ => return None,
        };
        let next = if is_super { super_states::next } else { investigator::next };
        let ([table, _], mask) = (self.tables(), self.neighborhood().mask());
        Some(Box::new(move |cells| {
            let counted = if is_super { super_states::LIVE } else { investigator::counted_by(cells[MIDDLE]) };
            let arrangement = (0..9).map(|at| ((counted >> cells[at] & 1) as usize) << at).sum();
            let around =
                (0..9).filter(|at| mask >> at & 1 == 1).fold(0, |around, at| around | 1 << cells[at]);
            next(cells[MIDDLE], around, table.lives(arrangement))
        }))
    }

    pub(super) fn conditions(&self) -> &Conditions {
        &self.conditions
    }

    #[doc(hidden)]
    pub fn family(&self) -> Family {
        self.family
    }

    /// The arrangements in which a cell is certain to live, as the rule is written. A wide rule and a rule table
    /// have none.
    #[doc(hidden)]
    pub fn table(&self) -> Table {
        match &self.conditions {
            Conditions::Shapes(_, table) | Conditions::Map(_, table) => *table,
            Conditions::Wide(_) | Conditions::Listed(_) => Table::NONE,
            Conditions::Wolfram(number) => Table::from_fn(|cells| {
                let above = (cells as u8).reverse_bits() >> 5;
                cells & CELL != 0 || number >> above & 1 == 1
            }),
            Conditions::Counts { birth, survival } => Table::of_counts(
                [birth, survival].map(|chances| chances.map(|chance| chance == Chance::ALWAYS)),
            ),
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
        self.has_b0() && !self.births_in_empty_space() && !self.keeps_full_board()
    }

    fn keeps_full_board(&self) -> bool {
        self.wide().map_or_else(|| self.table().lives(ALL_ALIVE), WideRule::keeps_full_board)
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
            Conditions::Wolfram(number) => number % 2 == 1,
            Conditions::Wide(wide) => wide.has_b0(),
            Conditions::Listed(table) => table.next(&[0; 9]) != 0,
        }
    }

    /// Whether cells appear in empty space. That is B0 with chances, colours or a rule table, where the board cannot
    /// be stored inverted as it is under other B0 rules.
    #[doc(hidden)]
    pub fn births_in_empty_space(&self) -> bool {
        self.has_b0() && (self.is_fuzzy() || self.has_colors() || self.rule_table().is_some())
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
