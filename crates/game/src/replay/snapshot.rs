//! A game in mid-play, as it is sent. It is checked like any file, and then by its digest.

use serde::{Deserialize, Serialize};

use super::wire::{Cells, StoredSeed, load_seeds, pick, store_seeds};
use crate::{Elimination, Ending, Game, Outcome, Phase, Player, SavedState, Square};
use engine::life::{Generations, State};

/// The ways in which a hotseat game ends.
const ENDINGS: [Ending; 4] = [Ending::Limit, Ending::LastSide, Ending::Proliferation, Ending::Eliminated];

#[derive(Clone, Serialize, Deserialize)]
enum StoredElimination {
    Surrendered,
    Touched(u8),
    Starved,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    board: Cells,
    generation: String,
    turns: u64,
    players: Vec<(i64, i64, u32, Option<StoredElimination>)>,
    seeds: Vec<StoredSeed>,
    stasis: bool,
    /// The winner's state or 0, and the place in [`ENDINGS`].
    outcome: Option<(u8, u8)>,
    dominant: Vec<(u8, String)>,
}

fn state(number: u8) -> Result<State, String> {
    State::new(number).ok_or_else(|| format!("there is no state {number}"))
}

fn generation(text: &str) -> Result<Generations, String> {
    text.parse::<Generations>().map_err(|error| error.to_string())
}

impl Snapshot {
    pub fn of(game: &Game) -> Result<Self, String> {
        let saved = game.saved_state();
        let players = saved.players.iter().map(|player| {
            let out = player.out.map(|why| match why {
                Elimination::Surrendered => StoredElimination::Surrendered,
                Elimination::Touched(color) => StoredElimination::Touched(color.number()),
                Elimination::Starved => StoredElimination::Starved,
            });
            (player.position.x, player.position.y, player.seeds, out)
        });
        let outcome = match saved.phase {
            Phase::Over(Outcome { winner, ending }) => {
                let index = ENDINGS.iter().position(|&other| other == ending);
                Some((winner.map_or(0, State::number), index.ok_or("the game has a solo ending")? as u8))
            }
            _ => None,
        };
        let dominant = saved.dominant.iter().map(|(color, since)| (color.number(), since.to_string()));
        Ok(Self {
            board: Cells::new(&saved.board)?,
            generation: saved.generation.to_string(),
            turns: saved.turns,
            players: players.collect(),
            seeds: store_seeds(&saved.seeds),
            stasis: saved.stasis,
            outcome,
            dominant: dominant.collect(),
        })
    }

    /// Rebuilds the game. `like` is any game with the same setup.
    pub fn game(&self, like: &Game) -> Result<Game, String> {
        let players = self.players.iter().map(|(x, y, seeds, out)| {
            let out = match *out {
                None => None,
                Some(StoredElimination::Surrendered) => Some(Elimination::Surrendered),
                Some(StoredElimination::Touched(color)) => Some(Elimination::Touched(state(color)?)),
                Some(StoredElimination::Starved) => Some(Elimination::Starved),
            };
            Ok(Player { position: Square::new(*x, *y), seeds: *seeds, out })
        });
        let dominant = self.dominant.iter().map(|(color, since)| Ok((state(*color)?, generation(since)?)));
        let phase = match self.outcome {
            None => Phase::Playing,
            Some((winner, ending)) => Phase::Over(Outcome {
                winner: Some(state(winner)?).filter(|winner| winner.is_alive()),
                ending: pick(&ENDINGS, ending, "ending")?,
            }),
        };
        let saved = SavedState {
            board: self.board.pattern(like.board().store())?,
            generation: generation(&self.generation)?,
            turns: self.turns,
            players: players.collect::<Result<_, String>>()?,
            seeds: load_seeds(&self.seeds)?,
            stasis: self.stasis,
            phase,
            dominant: dominant.collect::<Result<_, String>>()?,
        };
        like.with_saved_state(saved).map_err(|error| error.to_string())
    }
}
