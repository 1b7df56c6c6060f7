//! A hotseat game in mid-play as plain values, so that it can be handed to another machine.

use super::error::require;
use super::{Error, Game, Map, Phase, Player, Seat, Square};
use engine::Pattern;
use engine::life::{Generations, State};

/// All of a hotseat game that its setup does not give.
#[derive(Clone)]
#[doc(hidden)]
pub struct SavedState {
    pub board: Pattern,
    pub generation: Generations,
    pub turns: u64,
    pub players: Vec<Player>,
    pub seeds: Vec<(Square, Seat)>,
    pub stasis: bool,
    pub phase: Phase,
    /// The colours that hold over a third of the field, and since when.
    pub dominant: Vec<(State, Generations)>,
}

impl Game {
    /// Names the players, which changes no digest.
    #[doc(hidden)]
    pub fn rename(&mut self, names: &[String]) {
        std::sync::Arc::make_mut(&mut self.setup).players = names.to_vec();
    }

    #[doc(hidden)]
    pub fn saved_state(&self) -> SavedState {
        SavedState {
            board: self.board().clone(),
            generation: self.generation().clone(),
            turns: self.turns,
            players: self.state.players.clone(),
            seeds: self.seeds().collect(),
            stasis: self.state.stasis,
            phase: self.state.phase,
            dominant: self.state.dominant.clone().into_iter().collect(),
        }
    }

    /// A game with this one's setup and the state in `saved`. The image is untrusted, so it is checked.
    #[doc(hidden)]
    pub fn with_saved_state(&self, saved: SavedState) -> Result<Self, Error> {
        const FAR: std::ops::RangeInclusive<i64> = -2 * Square::REACH..=2 * Square::REACH;
        let arena = self.settings().arena();
        let is_inside = |at: Square| FAR.contains(&at.x) && FAR.contains(&at.y) && at.on(arena) == at;
        let positions = saved.players.iter().map(|player| player.position);
        let mut squares = positions.chain(saved.seeds.iter().map(|seed| seed.0));
        let most_seeds = Map::MAX_SEEDS as u64 + saved.turns.saturating_mul(6).min(u64::MAX / 2);
        require(!self.setup.mode.is_solo(), "only a hotseat game can be handed over")?;
        require(saved.players.len() == self.state.players.len(), "it has the wrong number of players")?;
        let counts_fit = saved.turns <= u64::from(u32::MAX) && saved.seeds.len() as u64 <= most_seeds;
        require(counts_fit, "its counts are out of range")?;
        require(!matches!(saved.phase, Phase::BetweenLevels(_)), "a hotseat game has no levels")?;
        require(squares.all(is_inside), "something is outside the arena")?;
        let mut game = self.clone();
        game.counts.take();
        game.universe.set_pattern(saved.board)?;
        game.universe.set_generation(saved.generation);
        game.turns = saved.turns;
        game.state.level_turns = saved.turns;
        game.state.players = saved.players;
        game.state.stasis = saved.stasis;
        game.state.phase = saved.phase;
        game.state.seeds = saved.seeds.into_iter().collect();
        game.state.dominant = saved.dominant.into_iter().collect();
        Ok(game)
    }
}
