//! Classic conquest: a course of random bounded maps, each a fifth full of enemy colours.

use super::{Stage, positions, scatter, with_noise};
use crate::chance::{Dice, Purpose};
use crate::{Area, Error, Level, Rules, Seat, Settings, Setup, Square};
use engine::life::{Grid, Size};
use engine::{Pattern, Universe};

/// How many maps are tried before the rule is found to kill them all.
const MAX_ROLLS: u32 = 200;
/// The most cell updates spent on seeing whether waiting would win one map. A map that is too large
/// to be followed to the limit is far too large to die out.
const MAX_UPDATES: u64 = 1 << 32;

pub(crate) fn settings() -> Settings {
    let arena = Size::new(32, 24).map_or(Grid::Plane, Grid::Torus);
    Settings { rules: Rules::Extermination, generation_limit: 1000, ..Settings::default() }.with_arena(arena)
}

pub(super) fn stage(setup: &Setup, number: u32, universe: &Universe) -> Result<Stage, Error> {
    let field = Area::centered(setup.settings.arena().size().unwrap_or(setup.settings.field));
    let dice = &mut Dice::new(setup.seed, Purpose::Classic, number.into());
    let enemies = &Seat::ALL[1..=number.clamp(1, 5) as usize];
    for _ in 0..MAX_ROLLS {
        // Each enemy holds the squares nearest to its capital.
        let mut capital =
            || field.corner.offset(dice.below(field.width).into(), dice.below(field.height).into());
        let capitals: Vec<(Square, Seat)> = enemies.iter().map(|&enemy| (capital(), enemy)).collect();
        let owner = |square: Square| {
            let distance = |(capital, _): &&(Square, Seat)| {
                (capital.x - square.x).pow(2) + (capital.y - square.y).pow(2)
            };
            capitals.iter().min_by_key(distance).map_or(enemies[0], |&(_, enemy)| enemy).color()
        };
        let board =
            with_noise(setup, scatter(universe.pattern().store(), field, dice, owner)?, field, number)?;
        if !waiting_wins(setup, universe, &board, field)? {
            let positions = positions(setup, &board, field);
            return Ok(Stage { board, level: Level::new(number, field), positions, seeds: Vec::new() });
        }
    }
    Err(Error::Setup("under this rule and arena the enemy dies out unaided, so there is no game".into()))
}

/// A player who only waits has no cells, so can win only if the enemy dies out.
fn waiting_wins(setup: &Setup, universe: &Universe, board: &Pattern, field: Area) -> Result<bool, Error> {
    let limit = if setup.settings.generation_limit == 0 { 100_000 } else { setup.settings.generation_limit };
    let mut future = universe.clone();
    future.set_pattern(board.clone())?;
    future.set_generation(0.into());
    future.advance(limit.min(MAX_UPDATES / field.count().max(1 << 14)).into())?;
    Ok(!future.pattern().has_colors())
}
