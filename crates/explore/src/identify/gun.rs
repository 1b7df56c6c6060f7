//! Finding that a board is a gun: each period it is what it was, but for ships, and has more of them.

use std::collections::HashSet;

use super::cells::{Cells, draw, groups, list};
use super::objects::{ObjectFinder, Part};
use super::{Census, Identity, Kind, Motion};
use engine::life::{Point, State};
use engine::{Blend, Error, Pattern};

/// How many likely periods are examined before giving up.
const TRIES: usize = 4;

/// Whether `board`, which is `start` once it has had time to fire, is a gun with a period up to `longest`.
pub(super) async fn identify(
    finder: &mut ObjectFinder<'_>,
    start: &Pattern,
    board: &Pattern,
    longest: u64,
) -> Result<Option<Identity>, Error> {
    let sim = finder.sim;
    let Some(home) = start.bounds() else { return Ok(None) };
    if !finder.can_take_apart(board) {
        return Ok(None);
    }
    let mut universe = sim.start(board)?;
    let population = board.population();
    let body = board.cropped(&home)?;
    let mut tries = 0;
    for period in (1..=longest / sim.rule_period()).map(|count| count * sim.rule_period()) {
        let later = sim.advance(&mut universe, sim.rule_period()).await?;
        if later.cropped(&home)? == body && later.population() > population {
            tries += 1;
            let found = examine(finder, board, &later, period).await?;
            if found.is_some() || tries == TRIES {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

async fn examine(
    finder: &mut ObjectFinder<'_>,
    board: &Pattern,
    later: &Pattern,
    period: u64,
) -> Result<Option<Identity>, Error> {
    // A stream looks the same a period later, but for the ships at its head.
    let Some(changed) = list(&differences(board, later)?) else { return Ok(None) };
    let changed = changed.into_iter().map(|(x, y, _)| (x, y)).collect();
    let before = ships(finder, board, &changed).await?;
    let after = ships(finder, later, &changed).await?;
    let (Some(before), Some(after)) = (before, after) else { return Ok(None) };
    // It must still be so after many periods, in which a head might have hit something.
    let sim = finder.sim;
    let far = 1024 * period;
    let advanced = |ships: &[Part]| draw(board.store(), ships.iter().flat_map(|ship| ship.at(far as i64)));
    let then = sim.after(board, far).await?;
    let change = differences(&then, &sim.after(&then, period).await?)?;
    if change != differences(&advanced(&before)?, &advanced(&after)?)? {
        return Ok(None);
    }
    let census = Census::of(finder, &after).await?.without(&Census::of(finder, &before).await?);
    Ok(Some(Identity::new(Kind::Gun { period }, census)))
}

/// The cells whose states differ.
fn differences(one: &Pattern, other: &Pattern) -> Result<Pattern, Error> {
    let highest = one.highest_state().max(other.highest_state()).number();
    if highest <= 1 {
        return one.combined(other, Blend::Xor);
    }
    (0..=highest.ilog2()).try_fold(one.store().empty(), |found, bit| {
        let plane = |board: &Pattern| board.recolored(|state| State::from(state.number() >> bit & 1));
        found.combined(&plane(one)?.combined(&plane(other)?, Blend::Xor)?, Blend::Or)
    })
}

/// The pieces of a board that have a changed cell, if they are all ships.
async fn ships(
    finder: &mut ObjectFinder<'_>,
    board: &Pattern,
    changed: &HashSet<(i64, i64)>,
) -> Result<Option<Vec<Part>>, Error> {
    let Some(cells) = list(board) else { return Ok(None) };
    let pieces = groups(&cells, cells.iter().copied(), 2 * finder.sim.rule.reach()).into_iter();
    let has_changed = |piece: &Cells| piece.iter().any(|&(x, y, _)| changed.contains(&(x, y)));
    let heads = draw(board.store(), pieces.filter(has_changed).flatten())?;
    let sim = finder.sim;
    let escapes =
        |motion: Motion| motion.moves() && sim.has_room_for(&Point::new(motion.shift.0, motion.shift.1));
    let parts = finder.take_apart(&heads, 128).await?;
    Ok(parts.filter(|parts| parts.iter().all(|part| escapes(part.object.motion))))
}
