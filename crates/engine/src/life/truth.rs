//! Truth tables, as sets of rows: a rule's own, and those from which the engine searches for its circuit.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// One bit for each of up to 64 × `WORDS` rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Truth<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Truth<WORDS> {
    pub const NONE: Self = Self([0; WORDS]);
    pub const ROWS: usize = 64 * WORDS;

    pub fn from_fn(mut is_set: impl FnMut(usize) -> bool) -> Self {
        Self(array::from_fn(|word| {
            (0..64).fold(0, |bits, bit| bits | u64::from(is_set(64 * word + bit)) << bit)
        }))
    }

    pub fn get(&self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn count(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// A hash that commutes with exclusive or.
    pub fn fold(self) -> u64 {
        self.0.iter().fold(0, |hash, word| hash.rotate_left(11) ^ word)
    }
}

impl<const WORDS: usize> Not for Truth<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([!0; WORDS])
    }
}

macro_rules! operator {
    ($name:ident, $method:ident) => {
        impl<const WORDS: usize> $name for Truth<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    };
}

operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);
