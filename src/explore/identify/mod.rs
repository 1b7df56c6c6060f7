//! Saying what a pattern is: still life, oscillator, spaceship, gun, or how it ends.
//!
//! The search goes in rounds that each look twice as far. Every answer rests on exact comparisons of
//! whole boards. Colours are left out, since they never affect who lives.

mod census;
mod cycle;
mod gun;
mod names;
mod objects;
mod settled;

#[cfg(test)]
mod tests;

use std::fmt;

use crate::engine::{Control, Error, Pattern, Universe};
use crate::life::{Grid, Rule, State};
pub(crate) use census::Census;
use cycle::CycleSearch;
use objects::Objects;

/// How many generations are looked at unless the user says otherwise.
pub(crate) const DEFAULT_REACH: u64 = 1 << 20;
/// Small enough that no position or time in a search overflows.
pub(crate) const MAX_REACH: u64 = 1 << 40;

/// How something repeats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Motion {
    pub(crate) period: u64,
    /// How far it moves in a period.
    pub(crate) shift: (i64, i64),
}

impl Motion {
    fn moves(self) -> bool {
        self.shift != (0, 0)
    }

    /// As enthusiasts write it: `c/4 diagonal`, `2c/7 orthogonal`, `(2,1)c/6`.
    pub(crate) fn speed(self) -> String {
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

/// Generations here count from the pattern that was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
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
    /// From `after` on there are only periodic objects and escaping ships.
    Stabilizes {
        after: u64,
    },
    Unknown(Doubt),
}

/// Why a pattern was not identified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    Fuzzy,
    /// Nothing was found in this many generations.
    Unsettled {
        looked: u64,
    },
    /// The search was cancelled or ran out of memory after this many.
    Stopped {
        looked: u64,
        cause: Error,
    },
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fuzzy => f.write_str("under a fuzzy rule, nothing is sure to repeat"),
            Self::Unsettled { looked } => write!(f, "it has not repeated or settled in {looked} generations"),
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
pub(crate) struct Identity {
    pub(crate) kind: Kind,
    /// What it is made of, what it settles into, or what a gun fires in a period. Empty if that is
    /// too much to list, or on a bounded grid that its objects feel.
    pub(crate) census: Census,
    /// The name that Catagolue gives a still life, an oscillator or a spaceship, such as `xq4_153`.
    pub(crate) apgcode: Option<String>,
}

/// Identifies a universe's pattern, looking at most `reach` generations ahead.
pub(crate) fn identify(universe: &Universe, reach: u64, control: &Control) -> Identity {
    let (pattern, rule) = (universe.pattern(), universe.rule());
    let unknown = |doubt| Identity { kind: Kind::Unknown(doubt), census: Census::default(), apgcode: None };
    if rule.is_fuzzy() {
        return unknown(Doubt::Fuzzy);
    }
    let lab = Lab { model: universe.clone(), rule: rule.clone().with_colors(false), control };
    let mut looked = 0;
    match search(&lab, pattern, reach.min(MAX_REACH), &mut looked) {
        Ok(Some(identity)) => identity,
        Ok(None) => unknown(Doubt::Unsettled { looked }),
        Err(cause) => unknown(Doubt::Stopped { looked, cause }),
    }
}

fn search(lab: &Lab<'_>, pattern: &Pattern, reach: u64, looked: &mut u64) -> Result<Option<Identity>, Error> {
    let start = if pattern.has_colors() { pattern.recolored(|_| State::ALIVE)? } else { pattern.clone() };
    let (mut cycles, mut objects) = (CycleSearch::new(lab, &start)?, Objects::new(lab));
    let mut later = lab.start(&start)?;
    while *looked < reach {
        let age = (2 * *looked).max(64).min(reach);
        // Leaping for a repeat is the cheapest test, so it runs ahead of the others.
        let mut cycle = cycles.go_to((8 * age).min(reach))?;
        if cycle.is_none() {
            let board = lab.advance(&mut later, age - *looked)?;
            if let Some(identity) = settled::identify(&mut objects, &start, age, &board)? {
                return Ok(Some(identity));
            } else if let Some(identity) = gun::identify(&mut objects, &start, &board, (age / 4).min(4096))? {
                return Ok(Some(identity));
            }
            // What is too big or too bounded to take apart can still repeat as a whole.
            if !objects.can_take_apart(&board) {
                cycle = CycleSearch::new(lab, &board)?.go_to(age)?.map(|(from, motion)| (age + from, motion));
            }
        }
        if let Some((from, motion)) = cycle {
            return cycle::identify(&mut objects, &start, from, motion).map(Some);
        }
        *looked = age;
    }
    Ok(None)
}

/// Runs patterns under one rule, until it is told to stop.
struct Lab<'a> {
    /// Gives the engine and the threads.
    model: Universe,
    rule: Rule,
    control: &'a Control,
}

impl Lab<'_> {
    fn is_plane(&self) -> bool {
        self.rule.grid() == Grid::Plane
    }

    fn start(&self, pattern: &Pattern) -> Result<Universe, Error> {
        let mut universe = self.model.clone();
        universe.restore(&Universe::new(pattern.clone(), self.rule.clone())?.snapshot());
        Ok(universe)
    }

    fn advance(&self, universe: &mut Universe, by: u64) -> Result<Pattern, Error> {
        universe.advance_with(by.into(), self.control)?;
        Ok(universe.pattern().clone())
    }

    fn after(&self, pattern: &Pattern, by: u64) -> Result<Pattern, Error> {
        self.advance(&mut self.start(pattern)?, by)
    }

    /// The first generation at which a test holds, given that it holds from then until `last`.
    fn first(
        &self,
        start: &Pattern,
        last: u64,
        mut holds: impl FnMut(u64, &Pattern) -> Result<bool, Error>,
    ) -> Result<u64, Error> {
        if last == 0 || holds(0, start)? {
            return Ok(0);
        }
        let (mut fails, mut board, mut passes) = (0, start.clone(), last);
        while passes - fails > 1 {
            let step = 1 << (passes - fails - 1).ilog2();
            let next = self.after(&board, step)?;
            if holds(fails + step, &next)? {
                passes = fails + step;
            } else {
                (fails, board) = (fails + step, next);
            }
        }
        Ok(passes)
    }
}
