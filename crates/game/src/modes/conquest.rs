//! Classic conquest: a course of random bounded maps, each a fifth full of enemy colours.

use super::{Layout, positions, scatter, squared_distance, with_noise};
use crate::random::{GameRng, Purpose};
use crate::{Area, Error, Level, Seat, Setup, Square};
use engine::life::{Count, State};
use engine::{Pattern, Universe};

/// How many maps are tried before concluding that the enemy always dies out under this rule.
const MAX_TRIES: u32 = 200;
/// The most cell updates spent on seeing whether waiting would win one map. A map that is too large
/// to be followed to the limit is far too large to die out.
const MAX_UPDATES: u64 = 1 << 32;
/// Where a map must be cleared, so many enemy cells last unaided. Any explosion might clear fewer by luck.
const LASTING_ENEMIES: u64 = 40;

pub(super) fn layout(setup: &Setup, number: u32, universe: &Universe) -> Result<Layout, Error> {
    let field = Area::centered(setup.settings.arena().size().unwrap_or(setup.settings.field));
    let rng = &mut GameRng::new(setup.seed, Purpose::Classic, number.into());
    let enemies = &Seat::ALL[1..=number.clamp(1, 5) as usize];
    let lasting = if setup.settings.must_clear { LASTING_ENEMIES.min(field.count() / 16) } else { 1 };
    for tries in 0..MAX_TRIES {
        // Each enemy holds the squares nearest to its capital.
        let Area { corner, width, height } = field;
        let mut capital = || corner.offset(rng.below(width).into(), rng.below(height).into());
        let capitals: Vec<(Square, Seat)> = enemies.iter().map(|&enemy| (capital(), enemy)).collect();
        let owner = |square: Square| {
            let nearest = capitals.iter().min_by_key(|(capital, _)| squared_distance(*capital, square));
            nearest.map_or(enemies[0], |&(_, enemy)| enemy).color()
        };
        let board =
            with_noise(setup, scatter(universe.pattern().store(), field, rng, owner)?, field, number)?;
        // Under some rules no map leaves that many.
        let wanted = if tries < MAX_TRIES / 2 { lasting } else { 1 };
        if lasting_enemies(setup, universe, &board, field)? >= wanted.into() {
            let positions = positions(setup, &board, field);
            return Ok(Layout { board, level: Level::new(number, field), positions, seeds: Vec::new() });
        }
    }
    Err(Error::Setup("under this rule and arena the enemy dies out unaided, so there is no game".into()))
}

/// The enemy's cells at the limit, if the player only waits. Such a player has no cells, so wins only if there are none.
fn lasting_enemies(setup: &Setup, universe: &Universe, board: &Pattern, field: Area) -> Result<Count, Error> {
    let limit = if setup.settings.generation_limit == 0 { 100_000 } else { setup.settings.generation_limit };
    let mut future = universe.clone();
    future.set_pattern(board.clone())?;
    future.set_generation(0.into());
    future.advance(limit.min(MAX_UPDATES / field.count().max(1 << 14)).into())?;
    Ok(future.pattern().counts().above(State::ALIVE))
}
