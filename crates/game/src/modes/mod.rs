//! How each mode lays out a level. A mode is one function that gives a [`Layout`].

mod conquest;
pub(crate) mod frontier;
mod prepared;
mod siege;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::error::require;
use super::level::{count_in, unowned_cells};
use super::random::{GameRng, Purpose};
use super::state::LevelState;
use super::{Area, Error, Level, Mode, Phase, Player, Seat, Settings, Setup, Square, campaign};
use engine::life::{Generations, Point, State};
use engine::{Blend, Canvas, Pattern, Store, Universe};

/// A level as it is about to begin.
pub(super) struct Layout {
    pub board: Pattern,
    pub level: Level,
    /// Where each generator stands.
    pub positions: Vec<Square>,
    pub seeds: Vec<(Square, Seat)>,
}

/// Puts the first level on the board, or the one after `last`.
pub(super) fn begin(
    setup: &Setup,
    universe: &mut Universe,
    last: Option<&LevelState>,
) -> Result<LevelState, Error> {
    let number = last.map_or(1, |last| last.level.number.saturating_add(1));
    let Layout { board, level, positions, seeds } = match setup.mode {
        Mode::Hotseat | Mode::Challenge => prepared::layout(setup, universe.pattern().store())?,
        Mode::Conquest => conquest::layout(setup, number, universe)?,
        Mode::Siege => siege::layout(setup, universe.pattern().store())?,
        Mode::Campaign => campaign::layout(setup, number, universe.pattern())?,
        Mode::Frontier => frontier::layout(setup, number, universe, last)?,
    };
    universe.set_pattern(board)?;
    // The frontier and the campaign are one world from level to level.
    if !setup.mode.needs_life_on_the_plane() {
        universe.set_generation(Generations::ZERO);
    }

    let board = universe.pattern();
    let arena = setup.settings.arena();
    let store = |index: usize| match (setup.mode, last) {
        (Mode::Frontier, Some(last)) => last.players[index].seeds,
        (Mode::Campaign, _) if setup.settings.starting_seeds != 0 => campaign::stage(number).seeds,
        _ => setup.settings.starting_seeds,
    };
    let player = |(index, position)| Player { position, seeds: store(index), out: None };
    let players: Vec<Player> = positions.into_iter().enumerate().map(player).collect();
    let is_free =
        |&(square, _): &(Square, Seat)| square.on(arena) == square && !board.cell(&square.point()).is_alive();
    let counts = count_in(board, arena, &level.field);
    Ok(LevelState {
        contested: setup.sides() > 1 || !unowned_cells(&counts, setup.sides()).is_zero(),
        players,
        seeds: seeds.into_iter().filter(is_free).collect(),
        stasis: false,
        phase: Phase::Playing,
        level: Arc::new(level),
        level_turns: 0,
        level_began: universe.generation().clone(),
        dominant: BTreeMap::new(),
        planted: 0,
        points: [0; 6],
        structures: Vec::new(),
        blueprints: last.map(|last| last.blueprints.clone()).unwrap_or_default(),
    })
}

/// Where a team's generators start: where the setup says, or else in a row from `first`.
pub(super) fn side_by_side(setup: &Setup, starts: &[Square], first: Square) -> Vec<Square> {
    let in_row = |seat: Seat| first.offset(2 * seat.index() as i64, 0).on(setup.settings.arena());
    setup.seats().map(|seat| starts.get(seat.index()).copied().unwrap_or(in_row(seat))).collect()
}

/// A fifth of an area's squares at random, each in the state that `state` gives it.
fn scatter(
    store: &Store,
    area: Area,
    rng: &mut GameRng,
    state: impl Fn(Square) -> State,
) -> Result<Pattern, Error> {
    require(
        area.count() <= Settings::MAX_FILLED_SQUARES,
        "a field that is filled with noise or enemies has at most 2^28 squares, such as 16384x16384",
    )?;
    let mut canvas = Canvas::new(store.empty(), Point::default());
    for square in area.squares() {
        if rng.one_in(5) {
            canvas.run(square.x, square.y, 1, state(square))?;
        }
    }
    Ok(canvas.finish()?)
}

/// The board with noise on the empty squares of an area, if the settings ask for it.
fn with_noise(setup: &Setup, board: Pattern, area: Area, level: u32) -> Result<Pattern, Error> {
    if !setup.settings.noise {
        return Ok(board);
    }
    let rng = &mut GameRng::new(setup.seed, Purpose::Noise, level.into());
    Ok(scatter(board.store(), area, rng, |_| State::ALIVE)?.combined(&board, Blend::Or)?)
}

fn squared_distance(a: Square, b: Square) -> i64 {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
}

/// Where the generators start: where the setup says, or else evenly around the middle of the field,
/// each on the nearest square that has no live cell beside it.
fn positions(setup: &Setup, board: &Pattern, field: Area) -> Vec<Square> {
    /// The corners of regular polygons, in hundredths of their radius.
    const RINGS: [&[(i64, i64)]; 6] = [
        &[(0, 0)],
        &[(-100, 0), (100, 0)],
        &[(-87, 50), (0, -100), (87, 50)],
        &[(-100, -100), (100, -100), (100, 100), (-100, 100)],
        &[(-95, -31), (0, -100), (95, -31), (59, 81), (-59, 81)],
        &[(-100, 0), (-50, -87), (50, -87), (100, 0), (50, 87), (-50, 87)],
    ];
    let arena = setup.settings.arena();
    let is_calm = |square: &Square| {
        Area::around(*square, 3, 3).squares().all(|near| !board.cell(&near.on(arena).point()).is_alive())
    };
    let spread = RINGS[setup.players.len() - 1].iter().map(|(x, y)| {
        // In a huge field, players who could never meet would have no game.
        let [width, height] = [field.width, field.height].map(|side| i64::from(side.min(256)));
        let wanted = field.center().offset(x * width / 400, y * height / 400);
        let near = Area::around(wanted, 13, 13).squares().filter(|&square| field.contains(square));
        near.filter(is_calm).min_by_key(|&square| squared_distance(square, wanted)).unwrap_or(wanted)
    });
    setup.starts.iter().map(|start| start.on(arena)).chain(spread.skip(setup.starts.len())).collect()
}
