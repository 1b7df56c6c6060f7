//! Finding that a board is a gun: each period it is all that it was, and some ships more.

use super::objects::Objects;
use super::{Census, Identity, Kind};
use crate::engine::{Blend, Error, Pattern};

/// Whether a board that has had time to start firing is a gun of at most a period.
pub(super) fn identify(
    objects: &mut Objects<'_>,
    board: &Pattern,
    longest: u64,
) -> Result<Option<Identity>, Error> {
    let lab = objects.lab;
    if !lab.is_plane() {
        return Ok(None);
    }
    let (mut universe, population) = (lab.start(board)?, board.population());
    for period in 1..=longest {
        let later = lab.advance(&mut universe, 1)?;
        if later.population() <= population || board.combined(&later, Blend::Mask)? != *board {
            continue;
        }
        // The streams look the same, but for the ships at their heads.
        let heads = later.combined(board, Blend::Erase)?;
        let Some(ships) = objects
            .take_apart(&heads, 64)?
            .filter(|ships| ships.iter().all(|ship| ship.object.motion.moves()))
        else {
            return Ok(None);
        };
        // It must still be so after many periods, in which a head might have hit something.
        let far = period * 1024;
        let (then, heads_then) = (lab.after(board, far)?, lab.after(&heads, far)?);
        if then.combined(&heads_then, Blend::Or)? != lab.after(&then, period)? {
            return Ok(None);
        }
        return Ok(Some(Identity { kind: Kind::Gun { period }, census: Census::of(objects, &ships)? }));
    }
    Ok(None)
}
