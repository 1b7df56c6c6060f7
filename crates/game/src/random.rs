//! Random numbers for everything that a replay must reproduce.
//!
//! ChaCha8 is fixed by its specification, and the range reduction is our own, so no new version of a
//! crate can change a map or a bot's choice.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// What a stream of numbers is for. Each purpose has its own, so that none disturbs another.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Noise = 1,
    Classic = 2,
    Frontier = 3,
    Bot = 4,
    Siege = 5,
    Daily = 6,
}

#[derive(Clone)]
pub(super) struct GameRng(ChaCha8Rng);

impl GameRng {
    /// The stream for a game's seed, a purpose, and a number such as the level's.
    pub fn new(seed: u64, purpose: Purpose, number: u64) -> Self {
        let mut key = [0; 32];
        for (bytes, word) in key.chunks_mut(8).zip([seed, purpose as u64, number]) {
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number from 0 up to `bound`.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }
}
