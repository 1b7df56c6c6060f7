//! Finding that a board is a puffer or a rake.
//!
//! The surroundings of most cells recur all along the trail. Those that are rare belong to the engine, or to the far
//! end of the trail. Pairing them between two boards gives a few shifts. The engine's is the one under which the whole
//! trail matches too, and whose rare cells are not simply those of a ship.

use std::collections::{BTreeMap, HashSet};

use hashbrown::HashMap;

use super::motion::prime_factors;
use super::objects::{ObjectFinder, Part};
use super::output::{Change, changed_cells};
use super::{Census, Identity, Kind, Motion, Simulator};
use crate::cells::{Cell, Cells, draw, list};
use engine::{Blend, Error, Pattern, mix};

/// A cell's surroundings reach this far.
const RADIUS: i64 = 3;
/// Surroundings are rare if they occur at most this often.
const MAX_OCCURRENCES: usize = 8;
/// How many of the likeliest shifts are examined.
const MAX_SHIFTS: usize = 6;

/// A motion, and the cells with rare surroundings that make it.
struct Candidate {
    motion: Motion,
    cells: Cells,
}

/// Whether `board`, at generation `age`, is a puffer whose period divides `period`, and still is one `ahead` later.
pub(super) async fn identify(
    finder: &mut ObjectFinder<'_>,
    board: &Pattern,
    age: u64,
    period: u64,
    ahead: u64,
) -> Result<Option<Identity>, Error> {
    let sim = finder.sim;
    let (Some(cells), Some(later)) = (list(board), list(&sim.after(board, period).await?)) else {
        return Ok(None);
    };
    let distant = sim.after(board, ahead).await?;
    let mut engines = Vec::new();
    for candidate in candidates(&cells, &later, period) {
        if repeats(sim, board, &distant, &candidate.cells, candidate.motion).await?
            && is_engine(finder, &cells, &candidate).await?
        {
            engines.push(candidate);
        }
    }
    let [Candidate { motion: longest, cells }] = &engines[..] else { return Ok(None) };
    let mut motion = *longest;
    for factor in prime_factors(period) {
        if let Some(shorter) = motion.divided(factor)
            && repeats(sim, board, &distant, cells, shorter).await?
        {
            motion = shorter;
        }
    }
    let Some(change) = Change::of(finder, board, motion).await? else { return Ok(None) };
    Ok(match change.output(finder, age).await? {
        Some(output) if output.objects().all(|object| object.direction().is_some()) => {
            Some(Identity::new(Kind::Rake(motion), output))
        }
        Some(output) => Some(Identity::new(Kind::Puffer(motion), output)),
        None if change.is_anchored(&distant)? => Some(Identity::new(Kind::Puffer(motion), Census::default())),
        None => None,
    })
}

/// The shifts that most of the rare cells make, other than none.
fn candidates(before: &Cells, after: &Cells, period: u64) -> Vec<Candidate> {
    let later = by_surroundings(after);
    let mut by_shift: BTreeMap<(i64, i64), Cells> = BTreeMap::new();
    for (surroundings, cells) in by_surroundings(before) {
        if let Some(moved) = later.get(&surroundings)
            && moved.len() == cells.len()
            && cells.len() <= MAX_OCCURRENCES
        {
            // A shift keeps the order of cells.
            for (from, to) in cells.into_iter().zip(moved) {
                by_shift.entry((to.0 - from.0, to.1 - from.1)).or_default().push(from);
            }
        }
    }
    by_shift.remove(&(0, 0));
    let candidate = |(shift, cells)| Candidate { motion: Motion { period, shift }, cells };
    let mut candidates: Vec<Candidate> = by_shift.into_iter().map(candidate).collect();
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.cells.len()));
    candidates.truncate(MAX_SHIFTS);
    candidates
}

/// The cells, in order, under a hash of their surroundings.
fn by_surroundings(cells: &Cells) -> HashMap<u64, Cells> {
    let mut groups: HashMap<u64, Cells> = HashMap::new();
    for &cell @ (x, y, _) in cells {
        let mut hash = 0;
        for column in x - RADIUS..=x + RADIUS {
            let first = cells.partition_point(|near| (near.0, near.1) < (column, y - RADIUS));
            for near in cells[first..].iter().take_while(|near| (near.0, near.1) <= (column, y + RADIUS)) {
                let place = (near.0 - x + RADIUS) << 16 | (near.1 - y + RADIUS) << 8;
                hash = mix(hash, place as u64 | u64::from(near.2.number()));
            }
        }
        groups.entry(hash).or_default().push(cell);
    }
    groups
}

/// Whether some cells make a motion, and the trail does too. Then the cells that differ do not grow in number,
/// from a board to a much later one.
async fn repeats(
    sim: &Simulator<'_>,
    board: &Pattern,
    distant: &Pattern,
    cells: &Cells,
    motion: Motion,
) -> Result<bool, Error> {
    if !motion.period.is_multiple_of(sim.rule_period())
        || !sim.has_room_for(&motion.offset())
        || !sim.rule.lattice().allows_shift(&motion.offset())
    {
        return Ok(false);
    }
    let changed = changed_cells(sim, board, motion).await?;
    if !changed.combined(&draw(board.store(), cells.iter().copied())?, Blend::Mask)?.is_empty() {
        return Ok(false);
    }
    // The objects that differ can be in other phases later on, and can overlap less.
    let allowed = changed.population() * 2u8 + 64u8;
    Ok(changed_cells(sim, distant, motion).await?.population() <= allowed)
}

/// Whether the candidate's cells are anything but ships that make its motion by themselves.
async fn is_engine(
    finder: &mut ObjectFinder<'_>,
    board: &Cells,
    candidate: &Candidate,
) -> Result<bool, Error> {
    let rare: HashSet<&Cell> = candidate.cells.iter().collect();
    let pieces = finder.separate(board, |cell| rare.contains(cell)).await?;
    let is_carried = |part: &Part| !part.object.motion.has_velocity_of(candidate.motion);
    Ok(!pieces.rest.is_empty() || pieces.parts.iter().any(is_carried))
}
