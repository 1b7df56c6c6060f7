//! The scores of a game over time.

use engine::life::Count;
use game::{Game, Seat};

/// Past this many samples, every other one is dropped.
const MAX_SAMPLES: usize = 512;

/// A colour without a generator counts only in the field.
pub fn score(game: &Game, seat: Seat) -> Count {
    if seat.index() < game.players().len() { game.score(seat) } else { game.cells(seat.color()).clone() }
}

fn sample(game: &Game) -> (u64, [f32; 6]) {
    (game.turns(), Seat::ALL.map(|seat| score(game, seat).to_f32().value().min(1e30)))
}

/// Each colour's score by turn.
#[derive(Default)]
pub struct Scores {
    /// The turn, and the score of each seat.
    pub samples: Vec<(u64, [f32; 6])>,
    /// The least turns between samples, but for the last.
    spacing: u64,
}

impl Scores {
    /// Notes a game's scores. Turns that are already covered change nothing.
    pub fn record(&mut self, game: &Game) {
        match self.samples[..] {
            [.., (last, _)] if last >= game.turns() => return,
            [.., (before, _), (last, _)] if last - before < self.spacing => _ = self.samples.pop(),
            _ => {}
        }
        self.samples.push(sample(game));
        if self.samples.len() > MAX_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.spacing = (self.samples[MAX_SAMPLES / 2].0 - self.samples[0].0) / (MAX_SAMPLES as u64 / 2);
        }
    }

    /// Notes the scores of a turn that may be earlier than those that it has.
    pub fn fill_in(&mut self, game: &Game) {
        if let Err(at) = self.samples.binary_search_by_key(&game.turns(), |sample| sample.0) {
            self.samples.insert(at, sample(game));
        }
    }

    pub fn forget_before(&mut self, turn: u64) {
        self.samples.retain(|sample| sample.0 >= turn);
        if self.samples.len() < 2 {
            self.spacing = 0;
        }
    }
}
