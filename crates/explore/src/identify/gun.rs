//! Finding that a board is a gun: each period it is what it was, but for ships, and has more of them.

use std::collections::HashSet;

use super::cells::{draw, groups, list};
use super::objects::{Objects, Part};
use super::{Census, Identity, Kind, Motion};
use engine::life::{Point, State};
use engine::{Blend, Error, Pattern};

/// How many likely periods are examined before giving up.
const TRIES: usize = 4;

/// Whether `board`, which is `start` after time to begin firing, is a gun of at most a period.
pub(super) async fn identify(
    objects: &mut Objects<'_>,
    start: &Pattern,
    board: &Pattern,
    longest: u64,
) -> Result<Option<Identity>, Error> {
    let lab = objects.lab;
    let Some(home) = start.bounds().filter(|_| objects.can_take_apart(board)) else { return Ok(None) };
    let (mut universe, population, body) = (lab.start(board)?, board.population(), board.cropped(&home)?);
    let mut tries = 0;
    for period in (1..=longest / lab.beat()).map(|beats| beats * lab.beat()) {
        let later = lab.advance(&mut universe, lab.beat()).await?;
        if later.cropped(&home)? == body && later.population() > population {
            tries += 1;
            let found = examine(objects, board, &later, period).await?;
            if found.is_some() || tries == TRIES {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

async fn examine(
    objects: &mut Objects<'_>,
    board: &Pattern,
    later: &Pattern,
    period: u64,
) -> Result<Option<Identity>, Error> {
    // A stream looks the same a period later, but for the ships at its head.
    let Some(changed) = list(&differences(board, later)?) else { return Ok(None) };
    let changed = changed.into_iter().map(|(x, y, _)| (x, y)).collect();
    let (Some(before), Some(after)) =
        (ships(objects, board, &changed).await?, ships(objects, later, &changed).await?)
    else {
        return Ok(None);
    };
    // It must still be so after many periods, in which a head might have hit something.
    let (lab, far) = (objects.lab, 1024 * period);
    let flown = |ships: &[Part]| draw(board.store(), ships.iter().flat_map(|ship| ship.at(far as i64)));
    let then = lab.after(board, far).await?;
    if differences(&then, &lab.after(&then, period).await?)?
        != differences(&flown(&before)?, &flown(&after)?)?
    {
        return Ok(None);
    }
    let census = Census::of(objects, &after).await?.without(&Census::of(objects, &before).await?);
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
    objects: &mut Objects<'_>,
    board: &Pattern,
    changed: &HashSet<(i64, i64)>,
) -> Result<Option<Vec<Part>>, Error> {
    let Some(cells) = list(board) else { return Ok(None) };
    let pieces = groups(&cells, cells.iter().copied(), 2).into_iter();
    let heads = draw(
        board.store(),
        pieces.filter(|piece| piece.iter().any(|&(x, y, _)| changed.contains(&(x, y)))).flatten(),
    )?;
    let lab = objects.lab;
    let escapes =
        |motion: Motion| motion.moves() && lab.has_room_for(&Point::new(motion.shift.0, motion.shift.1));
    Ok(objects
        .take_apart(&heads, 128)
        .await?
        .filter(|parts| parts.iter().all(|part| escapes(part.object.motion))))
}
