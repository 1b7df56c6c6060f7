//! Setups and turns as they are stored and sent.
//!
//! These types *are* the format. They mirror the game's own so that those can change: never reorder
//! or edit one. Add a variant at the end of an enum, with a new file version, instead.

use crate::siege::{Order, Orders};
use serde::{Deserialize, Serialize};

use crate::{Action, Area, Direction, Map, Mode, OtherCells, Rules, SealedTurn, Seat, Square};
use engine::life::{Rule, Size};
use engine::{Pattern, Store, Universe};
use formats::{Document, Format, ReadOptions};

/// One frame of a recording. The first is the header, and no other is.
#[derive(Serialize, Deserialize)]
pub(super) enum Record {
    Header {
        simulation: u16,
        unix_time: u64,
        setup: Box<BaseSetup>,
    },
    Turn {
        turn: Turn,
        digest: [u8; 8],
    },
    /// Without a name, it is a notice from the program.
    Message {
        seat: Option<u8>,
        name: String,
        text: String,
    },
    /// From file version 2 on.
    Access(Access),
    /// From file version 3 on, the header of a game that has any of the later settings.
    LongHeader {
        simulation: u16,
        unix_time: u64,
        setup: Box<StoredSetup>,
    },
}

impl Record {
    pub fn header(simulation: u16, unix_time: u64, setup: StoredSetup) -> Self {
        if setup.later == LaterSettings::default() {
            Self::Header { simulation, unix_time, setup: Box::new(setup.base) }
        } else {
            Self::LongHeader { simulation, unix_time, setup: Box::new(setup) }
        }
    }

    /// A header's simulation, time and setup.
    pub fn into_header(self) -> Option<(u16, u64, StoredSetup)> {
        match self {
            Self::Header { simulation, unix_time, setup } => {
                Some((simulation, unix_time, StoredSetup { base: *setup, later: LaterSettings::default() }))
            }
            Self::LongHeader { simulation, unix_time, setup } => Some((simulation, unix_time, *setup)),
            _ => None,
        }
    }
}

/// Who may take part in a net game that is resumed. It holds no secret.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Access {
    /// Whether the game had a code or a password.
    pub is_private: bool,
    /// For each seat that a person has, the fingerprint of their token.
    pub owners: [Option<Fingerprint>; 6],
}

/// A hash of a token, by which a host knows the token without holding it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint(pub [u8; 16]);

/// The actions up to the last that is not a wait.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn(Vec<StoredAction>);

/// One action. Directions count from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StoredAction {
    Move(u8),
    Plant(u8),
    Harvest,
    Hatch,
    Surrender,
    Stasis,
    Leap(u64),
    Proceed,
    /// From file version 3 on, as is the next.
    Choose(u8),
    /// The bits of each order, or 0 for none.
    Orders([u32; Orders::MAX]),
}

impl From<Action> for StoredAction {
    fn from(action: Action) -> Self {
        match action {
            Action::Move(direction) => Self::Move(direction as u8),
            Action::Plant(direction) => Self::Plant(direction as u8),
            Action::Harvest => Self::Harvest,
            Action::Hatch => Self::Hatch,
            Action::Surrender => Self::Surrender,
            Action::Stasis => Self::Stasis,
            Action::Leap(generations) => Self::Leap(generations),
            Action::Proceed => Self::Proceed,
            Action::Choose(choice) => Self::Choose(choice),
            Action::Orders(orders) => {
                Self::Orders(std::array::from_fn(|index| orders.iter().nth(index).map_or(0, Order::to_bits)))
            }
        }
    }
}

impl StoredAction {
    pub fn action(self) -> Result<Action, String> {
        Ok(match self {
            Self::Move(direction) => Action::Move(pick(&Direction::ALL, direction, "direction")?),
            Self::Plant(direction) => Action::Plant(pick(&Direction::ALL, direction, "direction")?),
            Self::Harvest => Action::Harvest,
            Self::Hatch => Action::Hatch,
            Self::Surrender => Action::Surrender,
            Self::Stasis => Action::Stasis,
            Self::Leap(generations) => Action::Leap(generations),
            Self::Proceed => Action::Proceed,
            Self::Choose(choice) => Action::Choose(choice),
            Self::Orders(list) => {
                let mut orders = Orders::default();
                for bits in list.into_iter().filter(|&bits| bits != 0) {
                    orders = orders.with(bits.try_into()?).unwrap_or(orders);
                }
                Action::Orders(orders)
            }
        })
    }
}

impl From<&SealedTurn> for Turn {
    fn from(turn: &SealedTurn) -> Self {
        let actions = Seat::ALL.map(|seat| turn.action(seat));
        let used = actions.iter().rposition(|&action| action != Action::WAIT).map_or(0, |last| last + 1);
        Self(actions[..used].iter().map(|&action| action.into()).collect())
    }
}

impl Turn {
    pub fn sealed(&self) -> Result<SealedTurn, String> {
        if self.0.len() > Seat::ALL.len() {
            return Err("a turn has more than six actions".into());
        }
        Ok(SealedTurn::of(&self.0.iter().map(|action| action.action()).collect::<Result<Vec<_>, _>>()?))
    }
}

pub fn pick<T: Copy>(choices: &[T], index: u8, what: &str) -> Result<T, String> {
    choices.get(usize::from(index)).copied().ok_or_else(|| format!("there is no {what} {index}"))
}

/// A seed's x and y, and the index of its seat.
type StoredSeed = (i64, i64, u8);

fn store_seeds(seeds: &[(Square, Seat)]) -> Vec<StoredSeed> {
    seeds.iter().map(|(square, seat)| (square.x, square.y, seat.index() as u8)).collect()
}

fn load_seeds(seeds: &[StoredSeed]) -> Result<Vec<(Square, Seat)>, String> {
    seeds.iter().map(|&(x, y, seat)| Ok((Square::new(x, y), pick(&Seat::ALL, seat, "seat")?))).collect()
}

/// A corner, a width and a height.
pub type Rectangle = (i64, i64, u32, u32);

pub fn rectangle(Area { corner, width, height }: Area) -> Rectangle {
    (corner.x, corner.y, width, height)
}

pub fn area((x, y, width, height): Rectangle) -> Area {
    Area::new(Square::new(x, y), width, height)
}

/// Cells as a gzipped macrocell file, which is read with all the checks of any file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cells(Vec<u8>);

impl Cells {
    pub fn new(pattern: &Pattern) -> Result<Self, String> {
        Self::zip(pattern).map(Self).map_err(|error| error.to_string())
    }

    fn zip(pattern: &Pattern) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        let universe = Universe::new(pattern.clone(), Rule::LIFE.with_colors(true))?;
        let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        formats::write(&mut zipped, Format::Macrocell, &Document::new(universe))?;
        Ok(zipped.finish()?)
    }

    pub fn pattern(&self, store: &Store) -> Result<Pattern, String> {
        // The rule is given, so that a map from a peer cannot make us look for a rule file.
        let options = ReadOptions::new(store.clone()).with_rule(Rule::HACK_OF_LIFE);
        let document = formats::read(&self.0[..], "the map", &options);
        document.map(|document| document.universe.pattern().clone()).map_err(|error| error.to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredMap {
    cells: Cells,
    seeds: Vec<StoredSeed>,
    field: Option<Rectangle>,
    turn_budget: Option<u32>,
}

impl StoredMap {
    fn new(map: &Map) -> Result<Self, String> {
        let cells = Cells::new(&map.pattern)?;
        let seeds = store_seeds(&map.seeds);
        Ok(Self { cells, seeds, field: map.field.map(rectangle), turn_budget: map.turn_budget })
    }

    fn map(&self, store: &Store) -> Result<Map, String> {
        let pattern = self.cells.pattern(store)?;
        let seeds = load_seeds(&self.seeds)?;
        Ok(Map { pattern, seeds, field: self.field.map(area), turn_budget: self.turn_budget })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredSetup {
    base: BaseSetup,
    later: LaterSettings,
}

/// The settings that came with file version 3. The default is what earlier files mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct LaterSettings {
    must_clear: bool,
    bots_resign: bool,
    is_unassisted: bool,
    teams: u8,
}

/// Modes, rules and other cells count from 0 in the order of their `NAMED` lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BaseSetup {
    mode: u8,
    title: String,
    players: Vec<String>,
    seed: u64,
    levels: u32,
    rule: String,
    field: (u32, u32),
    rules: u8,
    other_cells: u8,
    noise: bool,
    starting_seeds: u32,
    max_seeds: u32,
    generation_limit: u64,
    settling_time: u64,
    turn_timeout_ms: u32,
    net_hang_ms: u32,
    starts: Vec<(i64, i64)>,
    map: Option<StoredMap>,
}

impl StoredSetup {
    pub fn new(setup: &crate::Setup) -> Result<Self, String> {
        let settings = &setup.settings;
        let base = BaseSetup {
            mode: setup.mode as u8,
            title: setup.title.clone(),
            players: setup.players.clone(),
            seed: setup.seed,
            levels: setup.levels,
            rule: settings.rule.to_string(),
            field: (settings.field.width(), settings.field.height()),
            rules: settings.rules as u8,
            other_cells: settings.other_cells as u8,
            noise: settings.noise,
            starting_seeds: settings.starting_seeds,
            max_seeds: settings.max_seeds,
            generation_limit: settings.generation_limit,
            settling_time: settings.settling_time,
            turn_timeout_ms: settings.turn_timeout_ms,
            net_hang_ms: settings.net_hang_ms,
            starts: setup.starts.iter().map(|start| (start.x, start.y)).collect(),
            map: setup.map.as_ref().map(StoredMap::new).transpose()?,
        };
        let crate::Settings { must_clear, bots_resign, assists, teams, .. } = *settings;
        Ok(Self { base, later: LaterSettings { must_clear, bots_resign, is_unassisted: !assists, teams } })
    }

    /// The setup, checked, with its map in `store`.
    pub fn setup(&self, store: &Store) -> Result<crate::Setup, String> {
        let Self { base, later } = self;
        let settings = crate::Settings {
            rule: base.rule.parse::<Rule>().map_err(|error| error.to_string())?,
            field: Size::new(base.field.0, base.field.1).ok_or("the field's size is out of range")?,
            rules: pick(&Rules::NAMED, base.rules, "kind of rules")?.0,
            other_cells: pick(&OtherCells::NAMED, base.other_cells, "kind of other cells")?.0,
            noise: base.noise,
            starting_seeds: base.starting_seeds,
            max_seeds: base.max_seeds,
            generation_limit: base.generation_limit,
            settling_time: base.settling_time,
            turn_timeout_ms: base.turn_timeout_ms,
            net_hang_ms: base.net_hang_ms,
            must_clear: later.must_clear,
            bots_resign: later.bots_resign,
            assists: !later.is_unassisted,
            teams: later.teams,
        };
        let setup = crate::Setup {
            mode: pick(&Mode::NAMED, base.mode, "mode")?.0,
            settings,
            players: base.players.clone(),
            seed: base.seed,
            map: base.map.as_ref().map(|map| map.map(store)).transpose()?,
            starts: base.starts.iter().map(|&(x, y)| Square::new(x, y)).collect(),
            levels: base.levels,
            title: base.title.clone(),
            simulation: crate::SIMULATION_VERSION,
        };
        setup.check().map_err(|error| error.to_string())?;
        Ok(setup)
    }
}
