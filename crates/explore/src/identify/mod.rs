//! Saying what a pattern is: still life, oscillator, spaceship, gun, or how it ends.
//!
//! The search goes in rounds that each look twice as far. Every answer rests on exact comparisons of
//! whole boards. Colours, teams, marks and trails are left out, since they never affect who lives.

mod cells;
mod census;
mod code;
mod cycle;
mod gun;
mod names;
mod objects;
mod settled;
mod simulator;

#[cfg(test)]
mod tests;

use std::fmt;

pub(crate) use census::Census;
use cycle::CycleSearch;
use engine::life::Grid;
use engine::{Control, Error, Pattern, Universe};
use objects::ObjectFinder;
use simulator::{Simulator, simplified};

/// How many generations are looked at unless the user says otherwise.
pub const DEFAULT_REACH: u64 = 1 << 20;
/// Small enough that no position or time in a search overflows.
pub const MAX_REACH: u64 = 1 << 40;

/// How something repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Motion {
    pub period: u64,
    /// How far it moves in a period.
    pub shift: (i64, i64),
}

impl Motion {
    fn moves(self) -> bool {
        self.shift != (0, 0)
    }

    /// As enthusiasts write it: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6`.
    pub fn speed(self) -> String {
        let (x, y) = (self.shift.0.unsigned_abs(), self.shift.1.unsigned_abs());
        let (long, short) = (x.max(y), x.min(y));
        if short != 0 && short != long {
            return format!("({long},{short})c/{}", self.period);
        }
        let common = dashu_int::ops::Gcd::gcd(long, self.period);
        let (cells, time) = (long / common, self.period / common);
        let cells = if cells == 1 { String::new() } else { cells.to_string() };
        let time = if time == 1 { String::new() } else { format!("/{time}") };
        format!("{cells}c{time} {}", if short == 0 { "orthogonal" } else { "diagonal" })
    }
}

/// What a pattern is. Generations here count from the pattern that was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator {
        period: u64,
    },
    Spaceship(Motion),
    Gun {
        period: u64,
    },
    /// `after` is the first empty generation.
    Dies {
        after: u64,
    },
    /// From `after` on there are only periodic objects and escaping ships. With 0 it is stable already, and
    /// nothing tells since when.
    Stabilizes {
        after: u64,
    },
    Unknown(UnknownReason),
}

/// Why a pattern was not identified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UnknownReason {
    Fuzzy,
    /// Nothing was found in this many generations.
    Unsettled {
        looked: u64,
    },
    /// The board was too large to take apart, and as a whole it did not repeat in this many.
    TooLarge {
        looked: u64,
    },
    /// The search was cancelled or ran out of memory after this many.
    Stopped {
        looked: u64,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub kind: Kind,
    /// What it is made of, what it settles into, or what a gun fires in a period. Empty if that is
    /// too much to list, or if the edges of a bounded grid affect its objects.
    pub census: Census,
    /// The name that Catagolue gives a still life, an oscillator or a spaceship, such as `xq4_153`.
    pub apgcode: Option<String>,
}

impl Identity {
    fn new(kind: Kind, census: Census) -> Self {
        Self { kind, census, apgcode: None }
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
    let mut looked = 0;
    let mut is_too_large = false;
    let found = async {
        let simple = simplified(universe)?;
        let start = simple.pattern().clone();
        let sim = Simulator::new(simple, control);
        let mut finder = ObjectFinder::new(&sim, &start);
        let reach = reach.min(MAX_REACH).next_multiple_of(sim.rule_period());
        let on_round = |age| {
            looked = age;
            watch(age);
        };
        let identity = search(&mut finder, &start, reach, on_round).await;
        is_too_large = finder.is_past_the_limit;
        let Some(identity) = identity? else { return Ok(None) };
        Ok(Some(Identity { apgcode: apgcode(&sim, &start, &identity.kind).await, ..identity }))
    };
    match found.await {
        Ok(Some(identity)) => identity,
        Ok(None) | Err(Error::Cancelled) if is_too_large => unknown(UnknownReason::TooLarge { looked }),
        Ok(None) => unknown(UnknownReason::Unsettled { looked }),
        Err(cause) => unknown(UnknownReason::Stopped { looked, cause }),
    }
}

/// Errors give `None`, so that a search that is cancelled here still returns its answer.
async fn apgcode(sim: &Simulator<'_>, start: &Pattern, kind: &Kind) -> Option<String> {
    let motion = match *kind {
        Kind::StillLife => Motion { period: 1, shift: (0, 0) },
        Kind::Oscillator { period } => Motion { period, shift: (0, 0) },
        Kind::Spaceship(motion) => motion,
        _ => return None,
    };
    code::canonical(&sim.on_the_plane()?, start, motion).await.ok()?
}

async fn search(
    finder: &mut ObjectFinder<'_>,
    start: &Pattern,
    reach: u64,
    mut on_round: impl FnMut(u64),
) -> Result<Option<Identity>, Error> {
    let sim = finder.sim;
    let mut cycles = CycleSearch::new(sim, start)?;
    let mut later = sim.start(start)?;
    let mut looked = 0;
    while looked < reach {
        let age = (2 * looked).max(64).min(reach);
        // Leaping for a repeat is the cheapest test, so it runs ahead of the others.
        let mut cycle = cycles.go_to((8 * age).min(reach)).await?;
        if cycle.is_none() {
            let board = sim.advance(&mut later, age - looked).await?;
            if let Some(identity) = settled::identify(finder, start, age, &board).await? {
                return Ok(Some(identity));
            } else if let Some(identity) = gun::identify(finder, start, &board, (age / 4).min(4096)).await? {
                return Ok(Some(identity));
            }
            // What is too big or too bounded to take apart can still repeat as a whole.
            if sim.rule.grid() != Grid::Plane || !finder.can_take_apart(&board) {
                let found = CycleSearch::new(sim, &board)?.go_to(age).await?;
                cycle = found.map(|(from, motion)| (age + from, motion));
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
