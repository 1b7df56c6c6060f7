//! Measuring one period of an oscillator or a spaceship.
//!
//! Boards are compared on the tree, so a generation costs what its distinct parts do, whatever its population.

use super::motion::prime_factors;
use super::rule_range::{RuleRange, SeenTransitions};
use super::symmetry::are_congruent;
use super::{Motion, Simulator, simplified};
use crate::cells::{differences, list};
use engine::life::{Count, Lattice, Point, State, Transform};
use engine::{Blend, Control, Error, Pattern, Universe};

/// The most cells, summed over a period, that count as quick to measure.
const QUICK_CELLS: u64 = 20_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Dynamics {
    /// How many cells change in a generation, on average.
    pub heat: f64,
    /// The least and the greatest population.
    pub populations: [Count; 2],
    /// The generations until it first returns in any orientation, which enthusiasts call its mod.
    pub turned_period: Option<u64>,
    /// Only for a pattern that stays in place.
    pub cell_periods: Option<CellPeriods>,
    pub rules: Option<RuleRange>,
}

/// The cells that ever live, by the period with which each repeats, in rising order.
#[derive(Clone, Debug, PartialEq)]
pub struct CellPeriods {
    /// Each period, its cells where they are on the board, and their number.
    pub classes: Vec<(u64, Pattern, Count)>,
    period: u64,
}

impl CellPeriods {
    fn count(&self, is_counted: impl Fn(u64) -> bool) -> Count {
        self.classes.iter().filter(|class| is_counted(class.0)).map(|class| &class.2).sum()
    }

    fn share(&self, is_counted: impl Fn(u64) -> bool) -> f64 {
        self.count(is_counted).to_f64().value() / self.count(|_| true).to_f64().value()
    }

    /// The number of cells that change.
    pub fn rotor(&self) -> Count {
        self.count(|period| period > 1)
    }

    /// The number of live cells that never change.
    pub fn stator(&self) -> Count {
        self.count(|period| period == 1)
    }

    /// The rotor's share of all the cells.
    pub fn volatility(&self) -> f64 {
        self.share(|period| period > 1)
    }

    /// The share of the cells that change with the full period.
    pub fn strict_volatility(&self) -> f64 {
        self.share(|period| period > 1 && period == self.period)
    }
}

/// Whether [`measure`] is likely to take no more than a few seconds.
pub fn is_quick_to_measure(universe: &Universe, motion: Motion) -> bool {
    // Even the smallest board costs as much to step as this many cells do.
    const LEAST_CELLS: u32 = 500;
    (universe.population() + LEAST_CELLS) * motion.period <= QUICK_CELLS.into()
}

/// Runs a pattern that repeats with the given motion through one period. `watch` is told the share that is done.
pub async fn measure(
    universe: &Universe,
    motion: Motion,
    control: &Control,
    mut watch: impl FnMut(f32),
) -> Result<Dynamics, Error> {
    let (simple, origin) = simplified(universe)?;
    let start = simple.pattern().clone();
    let sim = Simulator::new(simple, control);
    let mut period_finder =
        if motion.moves() { None } else { Some(CellPeriodFinder::new(&sim, &start, motion.period).await?) };
    let mut transitions = SeenTransitions::new(&sim, &start);
    let mut running = sim.start(&start)?;
    let mut board = start.clone();
    let mut changes = Count::ZERO;
    let mut populations = [start.population(), start.population()];
    for time in 0..motion.period {
        watch(time as f32 / motion.period as f32);
        if let Some(finder) = &mut period_finder {
            finder.step(&sim, &board).await?;
        }
        let next = sim.advance(&mut running, 1).await?;
        let changed = differences(&board, &next)?;
        changes += changed.population();
        transitions = transitions.and_then(|seen| seen.after_change(&changed));
        let [least, most] = populations;
        populations = [least.min(next.population()), most.max(next.population())];
        board = next;
    }
    Ok(Dynamics {
        heat: changes.to_f64().value() / motion.period as f64,
        populations,
        turned_period: turned_period(&sim, &start, motion.period).await?,
        cell_periods: period_finder.map(|finder| finder.finish(motion.period, &origin)).transpose()?,
        rules: transitions.and_then(|seen| seen.range(&sim)),
    })
}

/// `None` for triangles, and for hexagons that are too many to list.
async fn turned_period(sim: &Simulator<'_>, start: &Pattern, period: u64) -> Result<Option<u64>, Error> {
    let lattice = sim.rule.lattice();
    let cells = if lattice == Lattice::Hexagonal { list(start) } else { None };
    if lattice != Lattice::Square && cells.is_none() {
        return Ok(None);
    }
    // No turn or reflection has any other order.
    for time in
        [6, 4, 3, 2].into_iter().filter(|&order| period.is_multiple_of(order)).map(|order| period / order)
    {
        let later = sim.after(start, time).await?;
        let is_turned = match &cells {
            Some(cells) => list(&later).is_some_and(|later| are_congruent(cells, &later, sim.symmetries())),
            None => is_turned_square(start, &later)?,
        };
        if is_turned {
            return Ok(Some(time));
        }
    }
    Ok(Some(period))
}

fn is_turned_square(start: &Pattern, later: &Pattern) -> Result<bool, Error> {
    for transform in Transform::ALL {
        if start.transformed(transform)?.shift_to(later)?.is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Finds the periods of all cells at once. For each prime factor of the whole period, a copy of the board runs
/// ahead by the period without that factor. A cell that ever differs from the copy's needs the factor.
struct CellPeriodFinder {
    /// The cells that have lived.
    envelope: Pattern,
    copies: Vec<LeadingCopy>,
}

struct LeadingCopy {
    factor: u64,
    universe: Universe,
    differing: Pattern,
}

impl CellPeriodFinder {
    async fn new(sim: &Simulator<'_>, start: &Pattern, period: u64) -> Result<Self, Error> {
        let mut copies = Vec::new();
        for equal_factors in prime_factors(period).chunk_by(|a, b| a == b) {
            let mut lead = period;
            for &factor in equal_factors {
                lead /= factor;
                let universe = sim.resume(&sim.after(start, lead).await?, lead)?;
                copies.push(LeadingCopy { factor, universe, differing: start.store().empty() });
            }
        }
        Ok(Self { envelope: start.store().empty(), copies })
    }

    async fn step(&mut self, sim: &Simulator<'_>, board: &Pattern) -> Result<(), Error> {
        self.envelope = self.envelope.combined(board, Blend::Or)?;
        for copy in &mut self.copies {
            copy.differing =
                copy.differing.combined(&differences(board, copy.universe.pattern())?, Blend::Or)?;
            sim.advance(&mut copy.universe, 1).await?;
        }
        Ok(())
    }

    fn finish(self, period: u64, origin: &Point) -> Result<CellPeriods, Error> {
        let mut classes = vec![(1, self.envelope.recolored(|_| State::ALIVE)?)];
        for LeadingCopy { factor, differing, .. } in self.copies {
            for (period, cells) in std::mem::take(&mut classes) {
                classes.push((period, cells.combined(&differing, Blend::Erase)?));
                classes.push((period * factor, cells.combined(&differing, Blend::Mask)?));
            }
            classes.retain(|(_, cells)| !cells.is_empty());
        }
        classes.sort_by_key(|(period, _)| *period);
        let placed =
            |(period, cells): (u64, Pattern)| Ok((period, cells.translated(origin)?, cells.population()));
        Ok(CellPeriods { classes: classes.into_iter().map(placed).collect::<Result<_, Error>>()?, period })
    }
}
