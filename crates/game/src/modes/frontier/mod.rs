//! Frontier conquest: one unbounded plane, on which each level raises a stronghold.
//!
//! Between levels the beaten enemy leaves the board ([`cleanup`]). Then the level's stronghold is
//! given the clearest of a few sites ([`site`]) and filled ([`garden`]). The generator starts each level
//! beside home, so nothing can ever be built farther away than the budget can walk.

mod cleanup;
pub(super) mod garden;
mod site;
#[cfg(test)]
mod tests;

use super::Layout;
use crate::random::{GameRng, Purpose};
use crate::state::LevelState;
use crate::{Area, Error, Level, Seat, Setup, Square};
use engine::life::State;
use engine::{Blend, Universe};

pub(crate) const HOME: Area = Area::new(Square::new(0, 0), 2, 2);
/// Far enough from the home block that nothing planted from here touches it.
pub(crate) const START: Square = Square::new(0, 6);
/// How far from home the marked eater stands.
pub(crate) const GUARD_RANGE: i64 = 16;
/// The generations in which a stray glider flies home from any stronghold that is reached on foot.
pub const HOME_HORIZON: u64 = 768;
const TURN_BUDGET: u32 = 600;

pub(super) fn layout(
    setup: &Setup,
    number: u32,
    universe: &Universe,
    last: Option<&LevelState>,
) -> Result<Layout, Error> {
    let board = match last {
        Some(last) => cleanup::cleared(universe.pattern(), &last.level)?,
        None => universe.pattern().clone(),
    };
    let board = cleanup::with_home(board)?;
    let rng = &mut GameRng::new(setup.seed, Purpose::Frontier, number.into());
    let site = site::choose(&board, setup.seed, number, rng);

    let store = board.store();
    let stronghold = &site.stronghold;
    let cells = match number {
        1 => garden::still_lifes(store, stronghold.garden, rng)?,
        2 => garden::settled_soup(store, stronghold.garden, rng)?,
        3 => store.empty(),
        _ => garden::around_heart(store, stronghold.garden, stronghold.zone, rng)?,
    };
    let enemy = Seat::ALL[1 + (number as usize - 1) % 5].color();
    let cells = cells.with_cells(site.gun.iter().map(|square| (square.point(), State::ALIVE)))?;
    // This removes nothing, unless the player's cells are on every site.
    let board =
        site.ground().try_fold(board.clone(), |board, area| board.filled(&area.rect(), State::DEAD))?;
    let board = board.combined(&cells.recolored(|_| enemy)?, Blend::Or)?;

    let level = Level {
        turn_budget: Some(TURN_BUDGET),
        home: Some(HOME),
        briefing: briefing(number, stronghold.zone.center()),
        strongholds: vec![stronghold.clone()],
        ..Level::new(number, stronghold.zone)
    };
    let starts = if last.is_none() { &setup.starts[..] } else { &[] };
    Ok(Layout { board, level, positions: super::side_by_side(setup, starts, START), seeds: Vec::new() })
}

fn briefing(number: u32, target: Square) -> String {
    let (x, y) = (target.x.abs(), target.y.abs());
    let across = if target.x < 0 { "west" } else { "east" };
    let down = if target.y < 0 { "north" } else { "south" };
    let way = match number {
        1 | 2 => format!("{} squares {}", x.max(y), if x > y { across } else { down }),
        _ => format!("{} squares {down}-{across}", x.min(y)),
    };
    match number {
        1 => format!("Walk to the garden {way}, and hatch seeds against its still lifes until none is left."),
        2 => format!("Clear the thicket {way}, and harvest your home block if you run short of seeds."),
        3 => format!("A gun {way} fires at home: wreck it quickly, or first build an eater on the mark."),
        _ => format!(
            "A fortress {way} fires at home: build an eater on the mark, send {} along the line of fire, \
             and leap about {} generations.",
            if number == 4 { "gliders" } else { "a gun's stream" },
            4 * x.min(y),
        ),
    }
}
