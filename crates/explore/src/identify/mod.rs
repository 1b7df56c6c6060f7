//! Saying what a pattern is: still life, oscillator, spaceship, gun, puffer or rake, or how it ends or grows.
//!
//! The search goes in rounds that each look twice as far. Every answer rests on exact comparisons of
//! whole boards. Colours, teams, marks and trails are left out, since they never affect who lives.

mod census;
mod code;
mod cycle;
mod dynamics;
mod growth;
mod motion;
mod names;
mod objects;
mod output;
mod puffer;
mod repetition;
mod report;
mod rewind;
mod rule_range;
mod settled;
mod simulator;
mod symmetry;
#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use platform::task::{block_on, work_clock};

pub use census::{Census, CensusObject, CensusRow};
use cycle::CycleSearch;
pub use dynamics::{CellPeriods, Dynamics, is_quick_to_measure, measure};
use engine::life::Grid;
use engine::{Control, Error, Pattern, Universe};
pub use growth::Growth;
use growth::Trend;
pub use motion::Motion;
pub use names::{Names, common_objects};
use objects::ObjectFinder;
pub use repetition::Repetition;
pub use report::{CensusEntry, DynamicsReport, Report};
pub use rewind::{predecessor, rewound};
pub use rule_range::RuleRange;
use simulator::{Simulator, simplified};

/// How many generations are looked at unless the user says otherwise.
pub const DEFAULT_REACH: u64 = 1 << 20;
/// The most generations that can be looked at. It is small enough that no position or time in a search overflows.
pub const MAX_REACH: u64 = 1 << 40;
/// Past this much time, the tests for a settled board get a quarter of what the search for a repeat takes.
const SETTLING_ALLOWANCE: Duration = Duration::from_secs(1);

/// What a pattern is. Generations here count from the pattern that was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator {
        /// The fewest generations after which it does.
        period: u64,
    },
    /// It repeats in another place.
    Spaceship(Motion),
    /// It stays in place and emits ships.
    Gun {
        /// The generations after which the gun and its output repeat.
        period: u64,
    },
    /// It moves and leaves a trail. The motion is that after which its trail repeats too.
    Puffer(Motion),
    /// A puffer that leaves only ships.
    Rake(Motion),
    /// Its population rises, and nothing more can be said.
    Grows {
        /// How fast it rises.
        growth: Growth,
        /// The last generation that was looked at, if the growth is only the trend until then and follows no exact law.
        seen_until: Option<u64>,
    },
    /// No cell is left in the end.
    Dies {
        /// The first empty generation.
        after: u64,
    },
    /// Only periodic objects and escaping ships are left in the end.
    Stabilizes {
        /// The first generation in which that holds. With 0 it is stable already, and nothing tells since when.
        after: u64,
    },
    /// The search found no answer.
    Unknown(UnknownReason),
}

impl Kind {
    /// How the pattern repeats, apart from anything that it emits.
    pub fn motion(&self) -> Option<Motion> {
        match *self {
            Self::StillLife => Some(Motion { period: 1, shift: (0, 0) }),
            Self::Oscillator { period } | Self::Gun { period } => Some(Motion { period, shift: (0, 0) }),
            Self::Spaceship(motion) | Self::Puffer(motion) | Self::Rake(motion) => Some(motion),
            _ => None,
        }
    }

    /// The motion of a pattern that repeats as a whole.
    pub fn cycle(&self) -> Option<Motion> {
        let is_whole = matches!(self, Self::StillLife | Self::Oscillator { .. } | Self::Spaceship(_));
        if is_whole { self.motion() } else { None }
    }
}

/// Why a pattern was not identified.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownReason {
    /// The rule has chances, so nothing is sure to repeat.
    Fuzzy,
    /// Nothing was found within the search's reach.
    Unsettled {
        /// The generations that were looked at.
        looked: u64,
    },
    /// The board was too large to take apart, and as a whole it did not repeat.
    TooLarge {
        /// The generations that were looked at.
        looked: u64,
    },
    /// The search was cancelled or ran out of memory.
    Stopped {
        /// The generations that were looked at.
        looked: u64,
        /// What stopped it.
        cause: Error,
    },
}

impl fmt::Display for UnknownReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fuzzy => f.write_str("under a fuzzy rule, nothing is sure to repeat"),
            Self::Unsettled { looked } => write!(f, "it has not repeated or settled in {looked} generations"),
            Self::TooLarge { looked } => {
                f.write_str(
                    "it is too large to take apart into objects (the limit is 300,000 cells, with the squares \
                     that they cross, within 2^44 of each other)",
                )?;
                match looked {
                    0 => Ok(()),
                    _ => write!(f, ", and as a whole it has not repeated in {looked} generations"),
                }
            }
            Self::Stopped { looked: 0, cause: Error::Cancelled } => {
                f.write_str("the search was stopped before it had finished its first look")
            }
            Self::Stopped { looked, cause: Error::Cancelled } => {
                write!(
                    f,
                    "it had not repeated or settled in {looked} generations, when the search was stopped"
                )
            }
            Self::Stopped { looked, cause } => write!(f, "after {looked} generations, {cause}"),
        }
    }
}

/// What a pattern is, and what it is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// How it behaves.
    pub kind: Kind,
    /// What it is made of, what it settles into, or what it emits in a period. Empty if that is
    /// too much to list, or if the edges of a bounded grid affect its objects.
    pub census: Census,
    /// The name that Catagolue gives a still life, an oscillator or a spaceship, such as `xq4_153`.
    pub apgcode: Option<String>,
    /// What the library, or the list of common objects, calls it.
    pub name: Option<&'static str>,
}

impl Identity {
    /// Identifies a universe's pattern, looking at most [`DEFAULT_REACH`] generations ahead.
    pub fn of(universe: &Universe) -> Self {
        Self::within(universe, DEFAULT_REACH, &Control::default())
    }

    /// As [`Identity::of`], looking at most `reach` generations ahead. A search that is cancelled through `control`
    /// gives what it knows by then.
    pub fn within(universe: &Universe, reach: u64, control: &Control) -> Self {
        block_on(identify(universe, reach, control, drop))
    }

    fn new(kind: Kind, census: Census) -> Self {
        Self { kind, census, apgcode: None, name: None }
    }
}

/// Identifies a universe's pattern, looking at most `reach` generations ahead. After each round, `watch` is told
/// how many generations have been looked at.
pub async fn identify(
    universe: &Universe,
    reach: u64,
    control: &Control,
    mut watch: impl FnMut(u64),
) -> Identity {
    let unknown = |doubt| Identity::new(Kind::Unknown(doubt), Census::default());
    if universe.rule().is_fuzzy() {
        return unknown(UnknownReason::Fuzzy);
    }
    let (simple, origin) = match simplified(universe) {
        Ok(simplified) => simplified,
        Err(cause) => return unknown(UnknownReason::Stopped { looked: 0, cause }),
    };
    let start = simple.pattern().clone();
    let sim = Simulator::new(simple, control);
    let mut finder = ObjectFinder::new(&sim, &start);
    let mut trend = Trend::default();
    let mut looked = 0;
    let on_round = |age| {
        looked = age;
        watch(age);
    };
    let reach = reach.min(MAX_REACH).next_multiple_of(sim.rule_period());
    let mut identity = match search(&mut finder, &start, reach, &mut trend, on_round).await {
        Ok(Some(identity)) => identity,
        _ if let Some(kind) = trend.estimate() => Identity::new(kind, Census::default()),
        Ok(None) | Err(Error::Cancelled) if finder.is_past_the_limit => {
            unknown(UnknownReason::TooLarge { looked })
        }
        Ok(None) => unknown(UnknownReason::Unsettled { looked }),
        Err(cause) => unknown(UnknownReason::Stopped { looked, cause }),
    };
    identity.census.set_origin(&origin);
    // Errors are dropped from here on, so that a search that is cancelled now still returns its answer.
    if let (Some(motion), Some(plane)) = (identity.kind.cycle(), &finder.plane) {
        identity.apgcode = code::canonical(plane, &start, motion).await.unwrap_or_default();
    }
    identity.name = Names::under(&sim).of_pattern(&sim, &start, &identity.kind).await.unwrap_or_default();
    identity
}

async fn search(
    finder: &mut ObjectFinder<'_>,
    start: &Pattern,
    reach: u64,
    trend: &mut Trend,
    mut on_round: impl FnMut(u64),
) -> Result<Option<Identity>, Error> {
    let sim = finder.sim;
    let mut cycles = CycleSearch::new(sim, start)?;
    let mut later = sim.start(start)?;
    let mut settling_time = Duration::ZERO;
    let mut looked = 0;
    while looked < reach {
        let age = (2 * looked).max(64).min(reach);
        // Leaping for a repeat is the cheapest test, so it runs ahead of the others.
        let mut cycle = cycles.go_to((8 * age).min(reach)).await?;
        if cycle.is_none() {
            trend.record(cycles.frontier());
            if trend.is_runaway() && reach <= DEFAULT_REACH {
                return Ok(None);
            }
            let board = sim.advance(&mut later, age - looked).await?;
            // A settled board stays so, so putting these tests off changes no answer.
            let has_time = settling_time <= SETTLING_ALLOWANCE + cycles.time() / 4;
            if (has_time && !trend.is_rising_steeply()) || age == reach {
                let began = work_clock();
                if let Some(identity) = settled::identify(finder, start, age, &board).await? {
                    return Ok(Some(identity));
                }
                // What is too big or too bounded to take apart can still repeat as a whole.
                if sim.rule.grid() != Grid::Plane || !finder.can_take_apart(&board) {
                    let found = CycleSearch::new(sim, &board)?.go_to(age).await?;
                    cycle = found.map(|(from, motion)| (age + from, motion));
                }
                settling_time += work_clock() - began;
            }
            if let Some(identity) = growth::identify(finder, trend, age, &board).await? {
                return Ok(Some(identity));
            }
        }
        if let Some((from, motion)) = cycle {
            return cycle::identify(finder, start, from, motion).await.map(Some);
        }
        looked = age;
        on_round(age);
    }
    Ok(None)
}
