//! A game in mid-play, as it is sent. It is checked like any file, and then by its digest.
//!
//! It is never stored, so it may hold the game's own types: a change to them needs only a new protocol version.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::printable;
use super::wire::Cells;
use crate::error::require;
use crate::state::LevelState;
use crate::{Area, Error, Game, Map, Square, campaign};
use engine::Universe;
use engine::life::Generations;

/// The most strongholds, areas of the field, squares of an eater or chosen blueprints.
const MAX_PARTS: usize = 64;
const MAX_STRUCTURES: usize = 10_000;
const MAX_BRIEFING: usize = 600;

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    turns: u64,
    levels_won: u32,
    now: Moment,
    /// What a retry restores, in a course.
    level_start: Option<Moment>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Moment {
    board: Cells,
    generation: Generations,
    state: LevelState,
}

impl Snapshot {
    pub fn of(game: &Game) -> Result<Self, String> {
        let moment = |board: &engine::Snapshot, state: &LevelState| {
            Cells::new(board.pattern()).map(|cells| Moment {
                board: cells,
                generation: board.generation().clone(),
                state: state.clone(),
            })
        };
        let (start, start_state) = &*game.level_start;
        Ok(Self {
            turns: game.turns,
            levels_won: game.levels_won,
            now: moment(&game.universe.snapshot(), &game.state)?,
            level_start: game.setup.mode.is_course().then(|| moment(start, start_state)).transpose()?,
        })
    }

    /// Rebuilds the game. `first` is the game of the same setup before its first turn.
    pub fn game(&self, first: &Game) -> Result<Game, String> {
        let (universe, state) = self.now.load(first, self.turns)?;
        let mut game = first.showing(universe);
        game.state = state;
        game.turns = self.turns;
        game.levels_won = self.levels_won.min(u32::MAX / 2);
        if let Some(start) = &self.level_start {
            let (universe, state) = start.load(first, self.turns)?;
            game.level_start = Arc::new((universe.snapshot(), state));
        }
        Ok(game)
    }
}

impl Moment {
    fn load(&self, first: &Game, turns: u64) -> Result<(Universe, LevelState), String> {
        self.check(first, turns).map_err(|error| error.to_string())?;
        let mut universe = first.universe.clone();
        universe
            .set_pattern(self.board.pattern(first.board().store())?)
            .map_err(|error| error.to_string())?;
        universe.set_generation(self.generation.clone());
        let mut state = self.state.clone();
        Arc::make_mut(&mut state.level).briefing = printable(&self.state.level.briefing, MAX_BRIEFING);
        Ok((universe, state))
    }

    /// Refuses whatever would make playing or drawing the game panic or hang.
    fn check(&self, first: &Game, turns: u64) -> Result<(), Error> {
        let Self { state, generation, .. } = self;
        let (level, arena) = (&state.level, first.settings().arena());
        require(state.players.len() == first.players().len(), "it has the wrong number of players")?;
        let most_seeds = Map::MAX_SEEDS as u64 + turns.min(u32::MAX.into()) * 6;
        let counts_fit = turns <= u32::MAX.into()
            && state.level_turns <= turns
            && state.level_began <= *generation
            && state.seeds.len() as u64 <= most_seeds
            && state.players.iter().all(|player| player.seeds <= crate::Settings::MAX_SEEDS)
            && state.points.iter().all(|&points| points <= u32::MAX.into())
            && state.structures.len() <= MAX_STRUCTURES
            && state.blueprints.len() <= MAX_PARTS
            && state.blueprints.iter().all(|&index| usize::from(index) < campaign::BLUEPRINTS.len());
        require(counts_fit, "its counts are out of range")?;
        require(
            state.structures.is_empty() || !first.level().hearts.is_empty(),
            "only a siege has structures",
        )?;
        let is_near =
            |at: Square| [at.x, at.y].iter().all(|at| at.unsigned_abs() <= 2 * Square::REACH as u64);
        let mut squares =
            state.players.iter().map(|player| player.position).chain(state.seeds.keys().copied());
        require(squares.all(|at| is_near(at) && at.on(arena) == at), "something is outside the arena")?;
        if !first.setup().mode.is_course() {
            return require(**level == *first.level(), "it has another level");
        }
        let is_sound =
            |area: &Area| is_near(area.corner) && (1..=1 << 30).contains(&area.width.max(area.height));
        let strongholds_fit = level.strongholds.iter().all(|stronghold| {
            let lines = stronghold.lane.iter().chain(&stronghold.line_of_fire).flatten();
            [stronghold.zone, stronghold.garden].iter().all(is_sound)
                && stronghold.guard.len() <= MAX_PARTS
                && lines.chain(&stronghold.guard).copied().all(is_near)
        });
        let fits = strongholds_fit
            && level.number >= 1
            && level.hearts.is_empty()
            && level.strongholds.len() <= MAX_PARTS
            && (1..=MAX_PARTS).contains(&level.field.len())
            && level.field.iter().all(is_sound)
            && level.home.is_none_or(|home| is_sound(&home) && home.count() <= MAX_PARTS as u64);
        require(fits, "its level is out of range")
    }
}
