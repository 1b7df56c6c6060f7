//! The options that everyone in a game shares.

use super::error::require;
use super::{Error, territory};
use engine::life::{Grid, Rule, Size};

/// How a game is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// By having the most cells in the field at the generation limit.
    #[default]
    Survival,
    /// By being the last side left. There is no harvesting.
    Extermination,
    /// By holding more than a third of the field.
    Proliferation,
    /// Not at all.
    Sandbox,
    /// By having the most points at the generation limit. Each zone of the field pays the colour that holds it.
    Territory,
}

impl Rules {
    /// Each, with its name on the command line.
    #[doc(hidden)]
    pub const NAMED: [(Self, &str); 5] = [
        (Self::Survival, "survival"),
        (Self::Extermination, "extermination"),
        (Self::Proliferation, "proliferation"),
        (Self::Sandbox, "sandbox"),
        (Self::Territory, "territory"),
    ];
}

/// What cells of other colours do to a generator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OtherCells {
    /// Nothing.
    #[default]
    Passive,
    /// It cannot move onto them, or onto colourless ones.
    Solid,
    /// As solid, and it is out if another colour is alive on its square.
    Deadly,
}

impl OtherCells {
    /// Each, with its name on the command line.
    #[doc(hidden)]
    pub const NAMED: [(Self, &str); 3] =
        [(Self::Passive, "passive"), (Self::Solid, "solid"), (Self::Deadly, "deadly")];
}

/// The options of a game. The arena is part of the rule, so set the rule first.
///
/// ```
/// use hashland::game::Settings;
/// use hashland::life::{Grid, Size};
///
/// let mut settings = Settings::default();
/// settings.rule = "HighLife".parse()?;
/// assert_eq!(settings.arena(), Grid::Plane);
/// let settings = settings.with_arena(Grid::Walled(Size::new(30, 20).unwrap()));
/// assert_eq!(settings.rule.to_string(), "B36/S23:P30,20");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The chances of birth and survival, and the arena as its grid. Colours are always on.
    pub rule: Rule,
    /// The size of the field on the plane, where it is centred. On a grid, the field is the grid.
    pub field: Size,
    /// How the game is won.
    pub rules: Rules,
    /// What other cells do to a generator.
    pub other_cells: OtherCells,
    /// Whether a fifth of the empty field starts colourless.
    pub noise: bool,
    /// The seeds in each store at the start, or 0 for unlimited seeds.
    pub starting_seeds: u32,
    /// The most seeds that harvesting fills a store to.
    pub max_seeds: u32,
    /// The generations that a game or a level lasts, or 0 for no limit.
    pub generation_limit: u64,
    /// Nothing hatches in this many generations before the limit. Proliferation must also last this long.
    pub settling_time: u64,
    /// The milliseconds after which a player who has not acted waits, or 0 for no clock.
    pub turn_timeout_ms: u32,
    /// How many milliseconds to wait for a peer that has stopped responding.
    pub net_hang_ms: u32,
    /// In classic conquest, whether only clearing the map wins. Otherwise the most cells at the limit win too.
    pub must_clear: bool,
    /// Whether a built-in bot surrenders once it cannot recover. Under territory rules it always does.
    pub bots_resign: bool,
    /// In a course or the campaign, whether the window aims shots, marks eaters and shows outlooks.
    pub assists: bool,
    /// In a siege, how many teams the seats are dealt into, or 0 for each alone.
    pub teams: u8,
}

impl Settings {
    /// The upper limit of `starting_seeds` and `max_seeds`.
    #[doc(hidden)]
    pub const MAX_SEEDS: u32 = 1_000_000_000;
    /// The shortest and the longest wait for a silent peer.
    #[doc(hidden)]
    pub const NET_HANG_MS: std::ops::RangeInclusive<u32> = 200..=600_000;
    /// The shortest side of an arena or field.
    #[doc(hidden)]
    pub const MIN_SIDE: u32 = 5;
    /// The largest field that is filled with noise or enemies: 16,384 squared.
    pub(crate) const MAX_FILLED_SQUARES: u64 = 1 << 28;

    /// The original game's: a 20×20 torus, with no settling time.
    pub fn classic() -> Self {
        Self { settling_time: 0, ..Self::default() }.with_arena(Grid::Torus(square(20)))
    }

    /// These settings under other rules. Territory brings its own generation limit.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        let is_new_territory = rules == Rules::Territory && self.rules != rules;
        let generation_limit =
            if is_new_territory { territory::USUAL_GENERATIONS } else { self.generation_limit };
        Self { rules, generation_limit, ..self }
    }

    /// Where the game is played.
    pub fn arena(&self) -> Grid {
        self.rule.grid()
    }

    /// These settings in another arena.
    #[must_use]
    pub fn with_arena(self, arena: Grid) -> Self {
        Self { rule: self.rule.with_grid(arena), ..self }
    }

    /// Says which setting is out of range, if one is.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        let colored = self.rule.clone().with_colors(true);
        let is_plain = self.rule.goes_by_counts() && colored.has_colors();
        require(is_plain, "a game needs a rule of plain birth and survival counts, such as B3/S23")?;
        require(!matches!(self.arena(), Grid::Strip(_)), "an arena ends in both directions or in neither")?;
        require(self.arena().twist().is_none(), "an arena is the plane, a walled grid or a plain torus")?;
        let size = self.arena().size().unwrap_or(self.field);
        let side = size.width().min(size.height());
        require(side >= Self::MIN_SIDE, "an arena or field is at least 5 squares a side")?;
        let seeds = self.starting_seeds;
        require(seeds <= Self::MAX_SEEDS, "starting seeds go from 0 (unlimited) to 1000000000")?;
        require((1..=Self::MAX_SEEDS).contains(&self.max_seeds), "maximum seeds go from 1 to 1000000000")?;
        let limit = self.generation_limit;
        let is_countable =
            self.rules != Rules::Territory || (1..=territory::MAX_GENERATIONS).contains(&limit);
        require(is_countable, "territory needs a generation limit from 1 to 1000000")?;
        let hang = self.net_hang_ms;
        require(Self::NET_HANG_MS.contains(&hang), "the net hang time goes from 200 to 600000 ms")?;
        let fills_plane = self.arena() == Grid::Plane && colored.births_in_empty_space();
        require(!fills_plane, "a rule with births from no neighbours (B0) needs a bounded arena")
    }
}

fn square(side: u32) -> Size {
    Size::new(side, side).expect("the default sizes are in range")
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::LIFE.with_colors(true).with_grid(Grid::Torus(square(48))),
            field: square(64),
            rules: Rules::Survival,
            other_cells: OtherCells::Passive,
            noise: false,
            starting_seeds: 100,
            max_seeds: 999,
            generation_limit: 10_000,
            settling_time: 30,
            turn_timeout_ms: 0,
            net_hang_ms: 10_000,
            must_clear: false,
            bots_resign: false,
            assists: true,
            teams: 0,
        }
    }
}
