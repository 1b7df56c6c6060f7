//! A hotseat game in mid-play as plain values, so that it can be handed to another machine.

use super::error::require;
use super::{Error, Game, Map, Phase, Player, Seat, Square};
use engine::Pattern;
use engine::life::{Generations, State};

/// All of a hotseat game that its setup does not give.
#[derive(Clone)]
#[doc(hidden)]
pub struct Image {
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
    pub fn image(&self) -> Image {
        Image {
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

    /// A game with this one's setup and the state in `image`. The image is untrusted, so it is checked.
    #[doc(hidden)]
    pub fn with_image(&self, image: Image) -> Result<Self, Error> {
        const FAR: std::ops::RangeInclusive<i64> = -2 * Square::REACH..=2 * Square::REACH;
        let arena = self.settings().arena();
        let is_inside = |at: Square| FAR.contains(&at.x) && FAR.contains(&at.y) && at.on(arena) == at;
        let positions = image.players.iter().map(|player| player.position);
        let mut squares = positions.chain(image.seeds.iter().map(|seed| seed.0));
        let most_seeds = Map::MAX_SEEDS as u64 + image.turns.saturating_mul(6).min(u64::MAX / 2);
        require(!self.setup.mode.is_solo(), "only a hotseat game can be handed over")?;
        require(image.players.len() == self.state.players.len(), "it has the wrong number of players")?;
        let counts_fit = image.turns <= u64::from(u32::MAX) && image.seeds.len() as u64 <= most_seeds;
        require(counts_fit, "its counts are out of range")?;
        require(!matches!(image.phase, Phase::BetweenLevels(_)), "a hotseat game has no levels")?;
        require(squares.all(is_inside), "something is outside the arena")?;
        let mut game = self.clone();
        game.counts.take();
        game.universe.set_pattern(image.board)?;
        game.universe.set_generation(image.generation);
        game.turns = image.turns;
        game.state.level_turns = image.turns;
        game.state.players = image.players;
        game.state.stasis = image.stasis;
        game.state.phase = image.phase;
        game.state.seeds = image.seeds.into_iter().collect();
        game.state.dominant = image.dominant.into_iter().collect();
        Ok(game)
    }
}
