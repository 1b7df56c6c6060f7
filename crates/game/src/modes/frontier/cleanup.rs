//! Tidies the plane between levels, so that no level is lost to what the last one left behind.

use std::collections::BTreeSet;

use super::HOME;
use crate::{Area, Error, Level, Seat, Square};
use engine::life::{Rule, State};
use engine::{Pattern, Universe};

const PLAYER: State = Seat::FIRST.color();
/// How far around a beaten fortress its debris is swept away.
const DEBRIS_MARGIN: u32 = 256;
/// The yard is the area within this many squares of home. A reaction under way there is left to finish.
const YARD: u32 = 64;
/// The yard is emptied unless home survives this many generations of waiting.
const SAFE_GENERATIONS: u64 = 120;

/// The board without the beaten enemy's cells, gun and stream, and without a fortress's debris.
pub(super) fn cleared(board: &Pattern, beaten: &Level) -> Result<Pattern, Error> {
    let mut kept = board.recolored(|state| if state == PLAYER { state } else { State::DEAD })?;
    for fortress in beaten.strongholds.iter().filter(|stronghold| stronghold.line_of_fire.is_some()) {
        kept = kept.filled(&fortress.garden.grown(DEBRIS_MARGIN).rect(), State::DEAD)?;
    }
    Ok(kept.with_cells(entangled(board).into_iter().map(|square| (square.point(), State::ALIVE)))?)
}

/// The cells in the yard that are not the player's, but are part of a reaction with some that are. They are
/// kept, because removing a half-eaten glider would destroy the eater.
fn entangled(board: &Pattern) -> Vec<Square> {
    let live = HOME.grown(YARD).squares().filter(|square| board.cell(&square.point()).is_alive());
    let (mut open, others): (Vec<_>, Vec<_>) = live.partition(|square| board.cell(&square.point()) == PLAYER);
    let mut others = BTreeSet::from_iter(others);
    let mut found = Vec::new();
    while let Some(square) = open.pop() {
        for near in Area::around(square, 5, 5).squares().filter(|near| others.remove(near)) {
            open.push(near);
            found.push(near);
        }
    }
    found
}

/// The board with the home block whole, and safe for a while.
pub(super) fn with_home(board: Pattern) -> Result<Pattern, Error> {
    let mended = board.filled(&HOME.rect(), PLAYER)?;
    let mut future = Universe::new(mended.clone(), Rule::LIFE.with_colors(true))?;
    for _ in 0..SAFE_GENERATIONS {
        future.advance(1.into())?;
        if HOME.squares().all(|square| future.pattern().cell(&square.point()) != PLAYER) {
            return Ok(board.filled(&HOME.grown(YARD).rect(), State::DEAD)?.filled(&HOME.rect(), PLAYER)?);
        }
    }
    Ok(mended)
}
