//! A fingerprint of a whole game state. Recordings hold one for each turn, so a change needs a new
//! simulation version.

use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use super::{Area, Elimination, Game, Outcome, Phase, Rules, Square, Stronghold};
use engine::life::{Generations, State};

/// A fingerprint of everything that a turn can change. It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(#[doc(hidden)] pub u64);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// The state as little-endian words. Every list starts with its length.
struct DigestInput(Vec<u8>);

impl DigestInput {
    fn add(&mut self, word: impl Into<u64>) -> &mut Self {
        self.0.extend(word.into().to_le_bytes());
        self
    }

    fn square(&mut self, square: Square) -> &mut Self {
        self.add(square.x as u64).add(square.y as u64)
    }

    fn areas(&mut self, areas: &[Area]) {
        self.add(areas.len() as u64);
        for area in areas {
            self.square(area.corner).add(area.width).add(area.height);
        }
    }

    fn squares(&mut self, squares: &[Square]) {
        self.add(squares.len() as u64);
        for &square in squares {
            self.square(square);
        }
    }

    fn stronghold(&mut self, Stronghold { zone, garden, lane, guard, line_of_fire }: &Stronghold) {
        self.areas(&[*zone, *garden]);
        self.squares(lane.as_slice().as_flattened());
        self.squares(guard);
        self.squares(line_of_fire.as_slice().as_flattened());
    }

    fn generation(&mut self, generation: &Generations) {
        let bytes = generation.count().to_le_bytes();
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        self.add(used as u64).0.extend(&bytes[..used]);
    }

    fn outcome(&mut self, Outcome { winner, ending }: Outcome) {
        self.add(winner.unwrap_or(State::DEAD).number()).add(ending as u8);
    }
}

impl Game {
    /// A fingerprint of the board, the generators, the seeds, the level and the counts of time.
    pub fn digest(&self) -> Digest {
        let state = &self.state;
        let mut words = DigestInput(Vec::with_capacity(1024));
        words.add(self.board().digest().to_u64()).add(self.setup.seed).add(self.turns).add(self.levels_won);
        words.generation(self.generation());
        words.add(state.players.len() as u64);
        for player in &state.players {
            words.square(player.position).add(player.seeds).add(match player.out {
                None => 0,
                Some(Elimination::Touched(color)) => color.number(),
                Some(Elimination::Surrendered) => 8,
                Some(Elimination::Starved) => 9,
                Some(Elimination::HeartBroken) => 10,
            });
        }
        words.add(state.seeds.len() as u64);
        for (&square, seat) in &state.seeds {
            words.square(square).add(seat.number());
        }
        match state.phase {
            Phase::Playing => _ = words.add(0u8),
            Phase::BetweenLevels(outcome) => words.add(1u8).outcome(outcome),
            Phase::Over(outcome) => words.add(2u8).outcome(outcome),
        }
        words.add(state.stasis).add(state.contested).add(state.level_turns).generation(&state.level_began);
        words.add(state.level.number).add(state.level.turn_budget.unwrap_or(0));
        words.areas(&state.level.field);
        words.areas(state.level.home.as_slice());
        words.add(state.dominant.len() as u64);
        for (color, since) in &state.dominant {
            words.add(color.number()).generation(since);
        }
        // These come last and have no length, so a game without any has the same digest in every version.
        if self.setup.simulation >= 2 {
            state.level.strongholds.iter().for_each(|stronghold| words.stronghold(stronghold));
        }
        if self.settings().rules == Rules::Territory {
            state.points.iter().for_each(|&points| _ = words.add(points));
        }
        for structure in &state.structures {
            words.add(structure.seat.number()).add(structure.order.to_bits());
        }
        state.blueprints.iter().for_each(|&blueprint| _ = words.add(blueprint));
        Digest(xxh3_64(&words.0))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{Mode, Setup};
    use engine::Store;

    #[test]
    fn every_part_of_a_stronghold_is_in_the_digest() {
        let game = Game::new(Setup::new(Mode::Frontier, 1), &Store::default()).unwrap();
        const ENDS: Option<[Square; 2]> = Some([Square { x: 1, y: 2 }; 2]);
        let changes: [fn(&mut Stronghold); 5] = [
            |stronghold| stronghold.zone.width += 1,
            |stronghold| stronghold.garden.width += 1,
            |stronghold| stronghold.lane = ENDS,
            |stronghold| stronghold.guard.push(Square::new(1, 2)),
            |stronghold| stronghold.line_of_fire = ENDS,
        ];
        for (index, change) in changes.iter().enumerate() {
            let mut other = game.clone();
            change(&mut Arc::make_mut(&mut other.state.level).strongholds[0]);
            assert_ne!(other.digest(), game.digest(), "change {index}");
        }
    }
}
