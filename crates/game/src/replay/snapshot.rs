//! A game in mid-play, as it is sent. It is checked like any file, and then by its digest.

use serde::{Deserialize, Serialize};

use super::wire::{Cells, pick};
use crate::{Elimination, Ending, Game, Image, Outcome, Phase, Player, Seat, Square};
use engine::life::{Generations, State};

/// The ways in which a hotseat game ends.
const ENDINGS: [Ending; 4] = [Ending::Limit, Ending::LastSide, Ending::Proliferation, Ending::Eliminated];

#[derive(Clone, Serialize, Deserialize)]
enum Out {
    Surrendered,
    Touched(u8),
    Starved,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    board: Cells,
    generation: String,
    turns: u64,
    players: Vec<(i64, i64, u32, Option<Out>)>,
    seeds: Vec<(i64, i64, u8)>,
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
        let image = game.image();
        let players = image.players.iter().map(|player| {
            let out = player.out.map(|why| match why {
                Elimination::Surrendered => Out::Surrendered,
                Elimination::Touched(color) => Out::Touched(color.number()),
                Elimination::Starved => Out::Starved,
            });
            (player.position.x, player.position.y, player.seeds, out)
        });
        let outcome = match image.phase {
            Phase::Over(Outcome { winner, ending }) => {
                let ending =
                    ENDINGS.iter().position(|&other| other == ending).ok_or("the game has a solo ending")?;
                Some((winner.map_or(0, State::number), ending as u8))
            }
            _ => None,
        };
        Ok(Self {
            board: Cells::new(&image.board)?,
            generation: image.generation.to_string(),
            turns: image.turns,
            players: players.collect(),
            seeds: image
                .seeds
                .iter()
                .map(|(square, seat)| (square.x, square.y, seat.index() as u8))
                .collect(),
            stasis: image.stasis,
            outcome,
            dominant: image
                .dominant
                .iter()
                .map(|(color, since)| (color.number(), since.to_string()))
                .collect(),
        })
    }

    /// The game, given any other of the same setup.
    pub fn game(&self, like: &Game) -> Result<Game, String> {
        let players = self.players.iter().map(|(x, y, seeds, out)| {
            let out = match *out {
                None => None,
                Some(Out::Surrendered) => Some(Elimination::Surrendered),
                Some(Out::Touched(color)) => Some(Elimination::Touched(state(color)?)),
                Some(Out::Starved) => Some(Elimination::Starved),
            };
            Ok(Player { position: Square::new(*x, *y), seeds: *seeds, out })
        });
        let seeds =
            self.seeds.iter().map(|&(x, y, seat)| Ok((Square::new(x, y), pick(&Seat::ALL, seat, "seat")?)));
        let dominant = self.dominant.iter().map(|(color, since)| Ok((state(*color)?, generation(since)?)));
        let phase = match self.outcome {
            None => Phase::Playing,
            Some((winner, ending)) => Phase::Over(Outcome {
                winner: Some(state(winner)?).filter(|winner| winner.is_alive()),
                ending: pick(&ENDINGS, ending, "ending")?,
            }),
        };
        let image = Image {
            board: self.board.pattern(like.board().store())?,
            generation: generation(&self.generation)?,
            turns: self.turns,
            players: players.collect::<Result<_, String>>()?,
            seeds: seeds.collect::<Result<_, String>>()?,
            stasis: self.stasis,
            phase,
            dominant: dominant.collect::<Result<_, String>>()?,
        };
        like.with_image(image).map_err(|error| error.to_string())
    }
}
