//! Hotseat and challenge: one level, on a blank or prepared field.

use super::{Layout, positions, with_noise};
use crate::error::require;
use crate::{Area, Error, Level, Setup, Square};
use engine::life::Size;
use engine::{Pattern, Store};

/// The squares left around a map's cells when the field has to grow to hold them.
const MARGIN: u32 = 8;

pub(super) fn layout(setup: &Setup, store: &Store) -> Result<Layout, Error> {
    let map = setup.map.as_ref();
    let board = map.map_or(Ok(store.empty()), |map| map.pattern.copied_to(store))?;
    let field = match setup.settings.arena().size().map(Area::centered).or(map.and_then(|map| map.field)) {
        Some(field) => field,
        None => field_around(&board, setup.settings.field)?,
    };
    let board = with_noise(setup, board, field, 1)?;
    let mut positions = positions(setup, &board, field);
    if let (true, [start]) = (setup.mode.is_solo(), &setup.starts[..]) {
        // A challenge is made for one starting square, which generators may share.
        positions.fill(start.on(setup.settings.arena()));
    }
    Ok(Layout {
        positions,
        level: Level { turn_budget: map.and_then(|map| map.turn_budget), ..Level::new(1, field) },
        seeds: map.map(|map| map.seeds.clone()).unwrap_or_default(),
        board,
    })
}

/// The usual field if it holds the cells, and otherwise one at least as large around them.
fn field_around(board: &Pattern, size: Size) -> Result<Area, Error> {
    const TOO_LARGE: &str = "a map is at most 2000000000 squares a side, and within 10^18 of the origin";
    let usual = Area::centered(size);
    let Some(bounds) = board.bounds() else { return Ok(usual) };
    if board.cropped(&usual.rect())? == *board {
        return Ok(usual);
    }
    let side = |cells, least: u32| Some(u32::try_from(cells).ok()?.saturating_add(2 * MARGIN).max(least));
    let center = Square::at(&bounds.center()).ok_or(Error::Setup(TOO_LARGE.into()))?;
    let sides = side(bounds.width, size.width()).zip(side(bounds.height, size.height()));
    let (width, height) = sides.ok_or(Error::Setup(TOO_LARGE.into()))?;
    require(width.max(height) <= Size::MAX_SIDE, TOO_LARGE)?;
    Ok(Area::around(center, width, height))
}
