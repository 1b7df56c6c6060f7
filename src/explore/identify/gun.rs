//! Finding that a board is a gun: each period it is what it was, but for ships, and has more of them.

use std::collections::HashSet;

use super::objects::{Objects, Part, draw, groups, list};
use super::{Census, Identity, Kind};
use crate::engine::{Blend, Error, Pattern};

/// How many likely periods are examined before giving up.
const TRIES: usize = 4;

/// Whether `board`, which is `start` after time to begin firing, is a gun of at most a period.
pub(super) fn identify(
    objects: &mut Objects<'_>,
    start: &Pattern,
    board: &Pattern,
    longest: u64,
) -> Result<Option<Identity>, Error> {
    let lab = objects.lab;
    let Some(home) = start.bounds().filter(|_| objects.can_take_apart(board)) else { return Ok(None) };
    let (mut universe, population, body) = (lab.start(board)?, board.population(), board.cropped(&home)?);
    let mut tries = 0;
    for period in 1..=longest {
        let later = lab.advance(&mut universe, 1)?;
        if later.cropped(&home)? == body && later.population() > population {
            tries += 1;
            let found = examine(objects, board, &later, period)?;
            if found.is_some() || tries == TRIES {
                return Ok(found);
            }
        }
    }
    Ok(None)
}

fn examine(
    objects: &mut Objects<'_>,
    board: &Pattern,
    later: &Pattern,
    period: u64,
) -> Result<Option<Identity>, Error> {
    // A stream looks the same a period later, but for the ships at its head.
    let change = board.combined(later, Blend::Xor)?;
    let Some(changed) = list(&change).map(HashSet::from_iter) else { return Ok(None) };
    let (Some(before), Some(after)) = (ships(objects, board, &changed)?, ships(objects, later, &changed)?)
    else {
        return Ok(None);
    };
    // It must still be so after many periods, in which a head might have hit something.
    let (lab, far) = (objects.lab, 1024 * period);
    let flown = |ships: &[Part]| draw(board.store(), ships.iter().flat_map(|ship| ship.at(far as i64)));
    let then = lab.after(board, far)?;
    if then.combined(&lab.after(&then, period)?, Blend::Xor)?
        != flown(&before)?.combined(&flown(&after)?, Blend::Xor)?
    {
        return Ok(None);
    }
    let census = Census::of(objects, &after)?.without(&Census::of(objects, &before)?);
    Ok(Some(Identity { kind: Kind::Gun { period }, census, apgcode: None }))
}

/// The pieces of a board that have a changed cell, if they are all ships.
fn ships(
    objects: &mut Objects<'_>,
    board: &Pattern,
    changed: &HashSet<(i64, i64)>,
) -> Result<Option<Vec<Part>>, Error> {
    let Some(cells) = list(board) else { return Ok(None) };
    let pieces = groups(&cells, cells.iter().copied(), 2).into_iter();
    let heads = draw(
        board.store(),
        pieces.filter(|piece| piece.iter().any(|cell| changed.contains(cell))).flatten(),
    )?;
    Ok(objects.take_apart(&heads, 128)?.filter(|parts| parts.iter().all(|part| part.object.motion.moves())))
}
