//! Games from pattern files and from boards.

use std::path::Path;

use crate::error::require;
use crate::replay::printable;
use crate::{Area, Error, Game, Map, Mode, Seat, Setup, Square};
use engine::life::{Grid, Size, State};
use engine::{Blend, Pattern, Store, Universe};

use formats::{Document, ReadOptions};

/// A challenge or a hotseat game on a bitmap or any pattern file. The error names the file.
pub fn from_file(path: &Path, store: &Store, mode: Mode) -> Result<Setup, String> {
    let document =
        formats::open(path, &ReadOptions::new(store.clone())).map_err(|error| error.to_string())?;
    from_document(&document, path, mode).map_err(|error| format!("{}: {error}", path.display()))
}

/// As [`from_file`], for one that has been read. A hotseat game gets a seat for each generator, and at
/// least two.
pub fn from_document(document: &Document, path: &Path, mode: Mode) -> Result<Setup, Error> {
    let Document { universe, pieces, .. } = document;
    let start_of = |seat: &Seat| {
        let ring = pieces.generators.iter().find(|&(_, &color)| color == seat.color());
        ring.map(|(&(y, x), _)| Square::new(x, y))
    };
    let seats = if mode.is_solo() { &Seat::ALL[..1] } else { &Seat::ALL };
    let starts: Vec<Square> = seats.iter().map_while(start_of).collect();
    let seeds =
        pieces.seeds.iter().filter_map(|(&(y, x), &color)| Some((Square::new(x, y), Seat::of_color(color)?)));

    let mut setup = Setup::new(mode, if mode.is_solo() { 1 } else { starts.len().max(2) });
    setup.settings.rule = universe.rule().clone().with_colors(true);
    setup.map = Some(Map { seeds: seeds.collect(), ..Map::new(universe.pattern().clone()) });
    setup.starts = starts;
    setup.seed = universe.seed();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    setup.title = printable(&name, Setup::MAX_NAME);
    match mode {
        Mode::Challenge => with_an_enemy(setup, universe.pattern()),
        _ => Ok(setup),
    }
}

/// A challenge on any board: clear `zone` from `start`, within a budget of turns and with so many seeds.
pub fn from_board(
    universe: &Universe,
    title: &str,
    zone: Area,
    start: Square,
    turns: u32,
    seeds: u32,
) -> Result<Setup, Error> {
    let mut setup = Setup::new(Mode::Challenge, 1);
    setup.settings.rule = universe.rule().clone().with_colors(true);
    setup.settings.generation_limit = 0;
    setup.settings.starting_seeds = seeds;
    setup.settings.check()?;
    setup.title = printable(title, Setup::MAX_NAME);
    setup.starts = vec![start];
    setup.seed = universe.seed();
    // What is in the zone is the enemy, unless it has an enemy's colour already.
    let inside = universe.pattern().cropped(&zone.rect())?;
    require(!inside.is_empty(), "there are no cells in the zone, so there is nothing to clear")?;
    let is_enemy = !inside.counts().above(State::RED).is_zero();
    let enemy = inside.recolored(|state| if is_enemy { state } else { State::YELLOW })?;
    let cells = universe.pattern().combined(&enemy, Blend::Or)?;
    setup.map = Some(Map { field: Some(zone), turn_budget: Some(turns), ..Map::new(cells) });
    setup.check()?;
    require(
        won_by_waiting(&setup, inside.store())?.is_none(),
        "the zone empties unaided, so this is no challenge",
    )?;
    Ok(setup)
}

/// A challenge needs something to clear. If no enemy has a cell, the colourless cells turn yellow, or
/// failing those the red ones. If they would fly out of the field unaided, it becomes a torus.
fn with_an_enemy(mut setup: Setup, cells: &Pattern) -> Result<Setup, Error> {
    require(!cells.is_empty(), "there are no cells to clear, so this is no challenge")?;
    let counts = cells.counts();
    if !counts.above(State::RED).is_zero() {
        return Ok(setup);
    }
    let turned = if counts[State::ALIVE].is_zero() { State::RED } else { State::ALIVE };
    let cells = cells.recolored(|state| if state == turned { State::YELLOW } else { state })?;
    let place = |setup: &mut Setup, cells: &Pattern| {
        if let Some(map) = &mut setup.map {
            map.pattern = cells.clone();
        }
    };
    place(&mut setup, &cells);
    let Some(field) = won_by_waiting(&setup, cells.store())? else { return Ok(setup) };
    if let (Grid::Plane, Some(size)) = (setup.settings.arena(), Size::new(field.width, field.height)) {
        setup.settings = setup.settings.with_arena(Grid::Torus(size));
        place(&mut setup, &cells.translated(&-&field.center().point())?);
    }
    let is_a_game = won_by_waiting(&setup, cells.store())?.is_none();
    require(is_a_game, "the cells die out unaided, so this is no challenge")?;
    Ok(setup)
}

/// The field, if it soon empties of itself. A large one would take too long to follow.
fn won_by_waiting(setup: &Setup, store: &Store) -> Result<Option<Area>, Error> {
    const MAX_SQUARES: u64 = 256 * 256;
    const GENERATIONS: u64 = 1024;
    let game = Game::new(setup.clone(), store)?;
    let field = game.level().field[0];
    if field.count() > MAX_SQUARES {
        return Ok(None);
    }
    let mut future = game.universe().clone();
    future.advance(GENERATIONS.into())?;
    Ok(future.pattern().cropped(&field.rect())?.is_empty().then_some(field))
}
