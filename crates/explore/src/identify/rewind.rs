//! Finding an earlier generation of a pattern that has no recorded past.
//!
//! A generation has many possible parents, or none. So this works only for what repeats: a whole oscillator or
//! spaceship, a set of such objects, and a gun.

use std::collections::HashMap;

use super::cycle::CycleSearch;
use super::objects::{ObjectFinder, Part};
use super::{Kind, MAX_REACH, Motion, Simulator, identify, simplified};
use crate::cells::{Cell, Cells, draw, list, without_marks};
use engine::life::{Coord, Count, Generations, Point, State};
use engine::{Blend, Control, Error, Pattern, Universe};

/// How many generations are searched for a period.
const REACH: u64 = 1 << 14;

/// The cells `by` generations ago, if they can be told.
pub async fn rewound(universe: &Universe, by: u64, control: &Control) -> Result<Option<Pattern>, Error> {
    if universe.pattern().is_empty() {
        return Ok(Some(universe.pattern().clone()));
    } else if universe.rule().is_fuzzy() {
        return Ok(None);
    }
    let (simple, origin) = simplified(universe)?;
    let start = simple.pattern().clone();
    let sim = Simulator::new(simple, control);
    let mut finder = ObjectFinder::new(&sim, &start);
    let Some(cells) = list(&start) else { return whole(universe, &sim, &start, &by.into()).await };
    let states = OriginalStates::new(universe.pattern(), &start, &origin)?;
    let pieces = finder.separate(&cells, |_| true).await?;
    let earlier = || pieces.parts.iter().flat_map(|part| part.at(-(by as i64)));
    // Objects that would have met on their way here are no parent.
    if pieces.rest.is_empty()
        && sim.advance(&mut sim.resume(&draw(start.store(), earlier())?, by)?, by).await? == start
    {
        return states.restored(&pieces.parts, -(by as i64)).map(Some);
    } else if let Some(cells) = whole(universe, &sim, &start, &by.into()).await? {
        return Ok(Some(cells));
    }
    let Kind::Gun { period } = identify(universe, REACH, control, drop).await.kind else {
        return if control.is_cancelled() { Err(Error::Cancelled) } else { Ok(None) };
    };
    // A gun's earlier phase is a later one, without the ships that have left its bounds since.
    let forward = by.next_multiple_of(period) - by;
    let (Some(home), Some(later)) = (start.bounds(), list(&sim.after(&start, forward).await?)) else {
        return Ok(None);
    };
    let is_outside = |&(x, y, _): &Cell| !home.contains(&Point::new(x, y));
    let outside = finder.separate(&later, is_outside).await?.parts;
    let ships = outside.iter().filter(|part| part.object.motion.moves()).flat_map(|part| part.at(0));
    let ships = draw(start.store(), ships)?.translated(&origin)?;
    advanced(universe, forward, &sim).await?.combined(&ships, Blend::Erase).map(Some)
}

/// A universe that becomes this one in `by` generations, apart from colours and marks, if one can be told. Past
/// [`MAX_REACH`] generations, the board must repeat as a whole.
///
/// A generation that would be negative becomes 0, or 1 if the rule alternates and it would be odd.
pub async fn predecessor(
    universe: &Universe,
    by: &Generations,
    control: &Control,
) -> Result<Option<Universe>, Error> {
    let rule = universe.rule();
    let cells = match u64::try_from(by.count()) {
        _ if rule.is_fuzzy() => None,
        Ok(by) if by <= MAX_REACH => rewound(universe, by, control).await?,
        _ => {
            let (simple, _) = simplified(universe)?;
            let start = simple.pattern().clone();
            whole(universe, &Simulator::new(simple, control), &start, by.count()).await?
        }
    };
    let Some(cells) = cells else { return Ok(None) };
    let is_odd = rule.alternates() && universe.generation().is_odd() != by.is_odd();
    let mut earlier = universe.clone();
    earlier.set_pattern(cells)?;
    earlier.set_generation(universe.generation().checked_sub(by).unwrap_or(u64::from(is_odd).into()));

    // A gun's earlier phase need not lead back to the same stream of ships.
    let mut again = earlier.clone();
    again.advance_async(by.clone(), control).await?;
    let live_cells = |universe: &Universe| without_marks(universe.pattern(), rule.family());
    Ok((live_cells(&again)? == live_cells(universe)?).then_some(earlier))
}

/// Rewinds a board that repeats as a whole, by running it on to the same phase.
async fn whole(
    universe: &Universe,
    sim: &Simulator<'_>,
    start: &Pattern,
    by: &Count,
) -> Result<Option<Pattern>, Error> {
    let Some((_, Motion { period, .. })) = CycleSearch::new(sim, start)?.go_to(REACH).await? else {
        return Ok(None);
    };
    let Some((right, down)) = sim.shift(start, &sim.after(start, period).await?)? else { return Ok(None) };
    let forward = (period - by % period) % period;
    let periods = Coord::from((by + forward) / period);
    let back = Point::new(&periods * -right, &periods * -down);
    advanced(universe, forward, sim).await?.translated(&back).map(Some)
}

async fn advanced(universe: &Universe, by: u64, sim: &Simulator<'_>) -> Result<Pattern, Error> {
    let mut universe = universe.clone();
    universe.advance_async(by.into(), sim.control).await?;
    Ok(universe.pattern().clone())
}

/// The colours and marks that the search leaves out.
struct OriginalStates {
    /// The cells that take no part, such as trails.
    notes: Pattern,
    /// The states that were simplified to 1.
    simplified: HashMap<(i64, i64), State>,
    origin: Point,
}

impl OriginalStates {
    fn new(original: &Pattern, simple: &Pattern, origin: &Point) -> Result<Self, Error> {
        let original = original.translated(&-origin)?;
        let kept = list(&original.combined(simple, Blend::Mask)?).unwrap_or_default();
        let pairs = kept.into_iter().zip(list(simple).unwrap_or_default());
        let simplified =
            pairs.filter(|(cell, simple)| cell != simple).map(|((x, y, state), _)| ((x, y), state));
        Ok(Self {
            notes: original.combined(simple, Blend::Erase)?,
            simplified: simplified.collect(),
            origin: origin.clone(),
        })
    }

    /// The parts at another time. A cell that was not alive before takes the state of its part's first cell.
    fn restored(&self, parts: &[Part], time: i64) -> Result<Pattern, Error> {
        let mut cells = Cells::new();
        for part in parts {
            let own = |(x, y, _): Cell| self.simplified.get(&(x, y)).copied();
            let now: Cells = part.at(0).collect();
            let first = now.first().and_then(|&cell| own(cell));
            for cell @ (x, y, state) in part.at(time) {
                let original = if now.binary_search(&cell).is_ok() { own(cell) } else { first };
                cells.push((x, y, original.unwrap_or(state)));
            }
        }
        self.notes.combined(&draw(self.notes.store(), cells)?, Blend::Or)?.translated(&self.origin)
    }
}
