//! Everything that decides how a game begins.

use super::error::require;
use super::{Area, Error, Rules, SIMULATION_VERSION, Seat, Settings, Square};
use engine::Pattern;
use engine::life::{Grid, Rule, Size};

/// What kind of game it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// One to six generators on a blank or prepared field, at one keyboard or across a network.
    Hotseat,
    /// One player, and a course of random bounded maps to clear of enemy colours.
    Conquest,
    /// One player on one unbounded plane, on which each level raises strongholds.
    Frontier,
    /// One player, and one prepared map to clear.
    Challenge,
}

impl Mode {
    /// Each, with its name on the command line.
    #[doc(hidden)]
    pub const NAMED: [(Self, &str); 4] = [
        (Self::Hotseat, "hotseat"),
        (Self::Conquest, "conquest"),
        (Self::Frontier, "frontier"),
        (Self::Challenge, "challenge"),
    ];

    /// Whether it is played alone, in levels that can be tried again.
    pub fn is_solo(self) -> bool {
        self != Self::Hotseat
    }

    pub(crate) fn default_settings(self) -> Settings {
        let usual = Settings::default();
        match self {
            Self::Hotseat | Self::Challenge => usual,
            Self::Conquest => Settings { rules: Rules::Extermination, generation_limit: 1000, ..usual }
                .with_arena(Size::new(32, 24).map_or(Grid::Plane, Grid::Torus)),
            Self::Frontier => Settings { generation_limit: 0, ..usual }.with_arena(Grid::Plane),
        }
    }
}

/// A prepared board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// The cells.
    pub pattern: Pattern,
    /// Seeds that are planted already, and whose they are.
    pub seeds: Vec<(Square, Seat)>,
    /// On the plane, the field. Without one it is the settings', grown to hold the cells.
    pub field: Option<Area>,
    /// The turns that a challenge allows.
    pub turn_budget: Option<u32>,
}

impl Map {
    /// The most seeds that a map may have planted.
    #[doc(hidden)]
    pub const MAX_SEEDS: usize = 100_000;

    /// A map of cells alone.
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, seeds: Vec::new(), field: None, turn_budget: None }
    }
}

/// How a game begins. With the turns, it is the whole game.
///
/// ```
/// use hashland::game::{Mode, Rules, Setup};
///
/// let mut setup = Setup::new(Mode::Hotseat, 2);
/// setup.players[0] = "Ada".into();
/// setup.settings.rules = Rules::Extermination;
/// setup.check()?;
/// assert_eq!(setup.seats().map(|seat| setup.name(seat)).collect::<Vec<_>>(), ["Ada", "Yellow"]);
///
/// setup.mode = Mode::Conquest;
/// assert!(setup.check().is_err(), "conquest is for one player");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// What kind of game it is.
    pub mode: Mode,
    /// Its options.
    pub settings: Settings,
    /// A name for each seat that plays, in order. An empty one stands for the seat's colour.
    pub players: Vec<String>,
    /// Decides the maps, the noise and a fuzzy rule's rolls.
    pub seed: u64,
    /// The prepared board of a challenge or a hotseat game.
    pub map: Option<Map>,
    /// Where the first seats start. The others are spread over the field.
    pub starts: Vec<Square>,
    /// How many levels win a course, or 0 if it has no end.
    pub levels: u32,
    /// What to call the game, such as the name of its challenge.
    pub title: String,
    /// The version of the simulation. It is an earlier one for a game that an earlier release recorded.
    #[doc(hidden)]
    pub simulation: u16,
}

impl Setup {
    /// The most characters in a name or a title.
    #[doc(hidden)]
    pub const MAX_NAME: usize = 80;

    /// A game with a mode's usual settings, and seed 0.
    pub fn new(mode: Mode, players: usize) -> Self {
        // One too many is enough for `check` to refuse.
        let players = vec![String::new(); players.min(Seat::ALL.len() + 1)];
        Self {
            mode,
            settings: mode.default_settings(),
            players,
            seed: 0,
            map: None,
            starts: Vec::new(),
            levels: 0,
            title: String::new(),
            simulation: SIMULATION_VERSION,
        }
    }

    /// The same with other settings.
    #[doc(hidden)]
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// The seats that play.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::ALL.into_iter().take(self.players.len())
    }

    /// What a seat's player is called.
    pub fn name(&self, seat: Seat) -> &str {
        let name = self.players.get(seat.index()).filter(|name| !name.is_empty());
        name.map_or(seat.color_name(), String::as_str)
    }

    /// Says what is out of range or contradictory, if anything is.
    pub fn check(&self) -> Result<(), Error> {
        let (mode, arena, players) = (self.mode, self.settings.arena(), self.players.len());
        self.settings.check()?;
        require((1..=Seat::ALL.len()).contains(&players), "a game has 1 to 6 players")?;
        require(players == 1 || !mode.is_solo(), "conquest, frontier and challenge are for one player")?;
        let is_sandbox = self.settings.rules == Rules::Sandbox;
        require(!mode.is_solo() || !is_sandbox, "only a hotseat game can be a sandbox")?;
        require(mode != Mode::Conquest || arena != Grid::Plane, "classic conquest needs a bounded arena")?;
        require(mode != Mode::Frontier || arena == Grid::Plane, "the frontier is on the plane")?;
        if mode == Mode::Frontier {
            require(
                self.settings.rule.clone().with_colors(false) == Rule::LIFE,
                "the frontier needs the rule HackOfLife, because its guns and gardens fall apart under any other",
            )?;
            require(
                !self.settings.noise,
                "the frontier has no noise, because it would wreck the strongholds unaided",
            )?;
        }
        require(mode != Mode::Challenge || self.map.is_some(), "a challenge needs a map")?;
        let is_course = matches!(mode, Mode::Conquest | Mode::Frontier);
        require(!is_course || self.map.is_none(), "a course makes its own maps")?;
        require(self.starts.len() <= players, "there are more starts than players")?;
        let plain =
            |name: &String| name.chars().count() <= Self::MAX_NAME && !name.contains(char::is_control);
        let names_fit = self.players.iter().chain([&self.title]).all(plain);
        require(names_fit, "a name has at most 80 characters, and no control characters")?;
        let seeds = self.map.as_ref().map_or(&[][..], |map| &map.seeds);
        require(seeds.len() <= Map::MAX_SEEDS, "a map has at most 100000 seeds planted")?;
        let field = self.map.as_ref().and_then(|map| map.field);
        let field_fits = field.is_none_or(|field| field.width.min(field.height) >= Settings::MIN_SIDE);
        require(field_fits, "a field is at least 5 squares a side")?;
        let squares = self.starts.iter().copied().chain(seeds.iter().map(|seed| seed.0));
        let too_far = squares.chain(field.map(|field| field.corner)).find(|square| !square.in_reach());
        let Some(Square { x, y }) = too_far else { return Ok(()) };
        Err(Error::Setup(format!("({x}, {y}) is more than 10^18 squares from the origin")))
    }
}
