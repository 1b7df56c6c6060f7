//! Everything that decides how a game begins.

use super::error::require;
use super::{Area, Error, Rules, SIMULATION_VERSION, Seat, Settings, Square, siege};
use engine::Pattern;
use engine::life::{Grid, Rule, Size, State};

/// What kind of game it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// One to six generators on a blank or prepared field, at one keyboard or across a network.
    Hotseat,
    /// One to six players together, and a course of random bounded maps to clear of enemy colours.
    Conquest,
    /// One to six players together on one unbounded plane, on which each level raises strongholds.
    Frontier,
    /// One to six players together, and one prepared map to clear.
    Challenge,
    /// Two to six players or teams on the plane, who plan each round at once. See [`siege`](crate::siege).
    Siege,
    /// One to six players together, and twelve made levels on one plane.
    Campaign,
}

impl Mode {
    /// Each, with its name on the command line.
    #[doc(hidden)]
    pub const NAMED: [(Self, &str); 6] = [
        (Self::Hotseat, "hotseat"),
        (Self::Conquest, "conquest"),
        (Self::Frontier, "frontier"),
        (Self::Challenge, "challenge"),
        (Self::Siege, "siege"),
        (Self::Campaign, "campaign"),
    ];

    /// Whether the players are one side against the map, in levels that can be tried again.
    pub fn is_solo(self) -> bool {
        !matches!(self, Self::Hotseat | Self::Siege)
    }

    /// Whether it has one level after another.
    pub fn is_course(self) -> bool {
        matches!(self, Self::Conquest | Self::Frontier | Self::Campaign)
    }

    /// Whether it lays out its own guns and gardens, which need the plane and Life.
    pub fn needs_life_on_the_plane(self) -> bool {
        matches!(self, Self::Frontier | Self::Siege | Self::Campaign)
    }

    /// The longest turn timeout, in milliseconds. A turn of a siege is a whole round.
    #[doc(hidden)]
    pub fn max_timeout_ms(self) -> u32 {
        if self == Self::Siege { 600_000 } else { 60_000 }
    }

    pub(crate) fn default_settings(self) -> Settings {
        let usual = Settings::default();
        match self {
            Self::Hotseat | Self::Challenge => usual,
            Self::Conquest => Settings { rules: Rules::Extermination, generation_limit: 1000, ..usual }
                .with_arena(Size::new(32, 24).map_or(Grid::Plane, Grid::Torus)),
            Self::Siege => Settings {
                starting_seeds: siege::STARTING_SEEDS,
                generation_limit: siege::USUAL_ROUNDS * siege::LEAP,
                settling_time: 0,
                turn_timeout_ms: siege::USUAL_CLOCK_MS,
                ..usual
            }
            .with_arena(Grid::Plane),
            Self::Frontier | Self::Campaign => {
                Settings { generation_limit: 0, ..usual }.with_arena(Grid::Plane)
            }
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
/// setup.mode = Mode::Frontier;
/// assert!(setup.check().is_err(), "the frontier is on the plane");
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

    /// The seed of a rematch. Bots and maps follow the seed, so only a challenge keeps its own.
    #[doc(hidden)]
    pub fn next_seed(&self) -> u64 {
        self.seed.wrapping_add(u64::from(self.mode != Mode::Challenge))
    }

    /// The seats that play.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::ALL.into_iter().take(self.players.len())
    }

    /// How many colours the players have between them. They are those of the first seats.
    pub fn sides(&self) -> usize {
        match (self.mode, self.settings.teams) {
            (mode, _) if mode.is_solo() => 1,
            (Mode::Siege, teams @ 1..) => teams.into(),
            _ => self.players.len().max(1),
        }
    }

    /// Whether a level is won only by clearing it, and never on a count.
    pub fn must_clear(&self) -> bool {
        matches!(self.mode, Mode::Frontier | Mode::Campaign)
            || self.mode.is_solo() && self.settings.must_clear
    }

    /// The first seat of a seat's team, whose colour it plays.
    pub fn side(&self, seat: Seat) -> Seat {
        Seat::ALL[seat.index() % self.sides()]
    }

    /// The colour of a seat's cells.
    pub fn color(&self, seat: Seat) -> State {
        self.side(seat).color()
    }

    /// What a side is called: by its player, or by its colour if it has several.
    pub fn side_name(&self, side: Seat) -> &str {
        let is_team = side.index() + self.sides() < self.players.len();
        if is_team || side.index() >= self.sides() { side.color_name() } else { self.name(side) }
    }

    /// What a seat's player is called.
    pub fn name(&self, seat: Seat) -> &str {
        let name = self.players.get(seat.index()).filter(|name| !name.is_empty());
        // In a team, a seat's own colour is not on the board.
        const NUMBERED: [&str; 6] = ["Player 1", "Player 2", "Player 3", "Player 4", "Player 5", "Player 6"];
        let has_teams = self.sides() < self.players.len();
        name.map_or(if has_teams { NUMBERED[seat.index()] } else { seat.color_name() }, String::as_str)
    }

    /// Says what is out of range or contradictory, if anything is.
    pub fn check(&self) -> Result<(), Error> {
        let (mode, arena, players) = (self.mode, self.settings.arena(), self.players.len());
        self.settings.check()?;
        require((1..=Seat::ALL.len()).contains(&players), "a game has 1 to 6 players")?;
        let Settings { rules, teams, turn_timeout_ms, .. } = self.settings;
        if turn_timeout_ms > mode.max_timeout_ms() {
            return Err(Error::Setup(format!(
                "the turn timeout goes from 0 (none) to {} ms",
                mode.max_timeout_ms()
            )));
        }
        require(mode == Mode::Hotseat || rules != Rules::Sandbox, "only a hotseat game can be a sandbox")?;
        require(mode == Mode::Hotseat || rules != Rules::Territory, "only a hotseat game has territory")?;
        require(mode != Mode::Conquest || arena != Grid::Plane, "classic conquest needs a bounded arena")?;
        require(mode == Mode::Siege || teams == 0, "only a siege has teams")?;
        require(mode != Mode::Siege || players >= 2, "a siege has 2 to 6 players")?;
        require(
            teams == 0 || (2..=players).contains(&teams.into()),
            "there are from 2 teams to one for each player",
        )?;
        if mode.needs_life_on_the_plane() {
            let name = Mode::NAMED[mode as usize].1;
            require(arena == Grid::Plane, format!("the {name} is on the plane"))?;
            require(
                self.settings.rule.clone().with_colors(false) == Rule::LIFE,
                format!(
                    "the {name} needs the rule HackOfLife, because its guns and gardens fall apart under any other"
                ),
            )?;
            require(
                !self.settings.noise,
                format!("the {name} has no noise, because it would wreck the strongholds unaided"),
            )?;
        }
        require(mode != Mode::Challenge || self.map.is_some(), "a challenge needs a map")?;
        require(!mode.is_course() || self.map.is_none(), "a course makes its own maps")?;
        require(mode != Mode::Siege || self.map.is_none(), "a siege makes its own map")?;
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
