//! Rolls for fuzzy rules.
//!
//! A cell's roll is a 16-bit number whose bits come from a hash of the seed, the generation, the
//! position and the bit's place. All the cells of a vector compare their rolls with their chances
//! at once, from the highest bit down, and each bit settles half of those that are left, so most
//! bits are never computed. Recorded games depend on these hashes: they must never change.

use super::circuit::{Neighborhood, Visitor, sweep};
use super::lanes::Lanes;
use super::plane::{Lines, Plane};
use crate::life::Rule;

const ROLL_BITS: u32 = 16;

/// One outcome that takes a roll.
pub struct Odds {
    alive: bool,
    count: usize,
    /// The cell lives if its roll is below this.
    threshold: u32,
}

impl Odds {
    pub fn of(rule: &Rule) -> Vec<Self> {
        let mut odds = Vec::new();
        for (alive, chances) in [(false, rule.birth()), (true, rule.survival())] {
            for (count, chance) in chances.into_iter().enumerate().filter(|(_, chance)| chance.is_fuzzy()) {
                odds.push(Self {
                    alive,
                    count,
                    threshold: ((u32::from(chance.percent()) << ROLL_BITS) + 50) / 100,
                });
            }
        }
        odds
    }
}

/// Folds a word into a hash, with the finaliser of SplitMix64.
pub fn mix(hash: u64, word: u64) -> u64 {
    let mut z = hash.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word;
    z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

/// A hash of the seed, the generation and a tile's position.
#[derive(Clone, Copy, Default)]
pub struct Dice(pub u64);

/// Scrambles each 32-bit half, with the finaliser of MurmurHash3.
#[inline(always)]
fn scramble<V: Lanes>(mut z: V) -> V {
    z = (z ^ z.shr_halves(16)).multiply_halves(0x85eb_ca6b);
    z = (z ^ z.shr_halves(13)).multiply_halves(0xc2b2_ae35);
    z ^ z.shr_halves(16)
}

/// Adds the cells that win their rolls to `next`. Says whether any cell had to roll.
#[inline(always)]
pub fn roll<V: Lanes>(odds: &[Odds], dice: Dice, lines: &impl Lines<V>, next: &mut Plane) -> bool {
    let mut rolls = Rolls { odds, dice, next, classes: [V::all(false); 18], rolled: false };
    sweep(lines, &mut rolls);
    rolls.rolled
}

struct Rolls<'a, V> {
    odds: &'a [Odds],
    dice: Dice,
    next: &'a mut Plane,
    /// The cells that each of `odds` applies to.
    classes: [V; 18],
    rolled: bool,
}

impl<V: Lanes> Visitor<V> for Rolls<'_, V> {
    #[inline(always)]
    fn visit(&mut self, index: usize, neighborhood: &Neighborhood<V>) {
        let count = neighborhood.count();
        let mut undecided = V::all(false);
        for (class, odds) in self.classes.iter_mut().zip(self.odds) {
            *class = neighborhood.here.center ^ V::all(!odds.alive);
            for (bit, &plane) in count.iter().enumerate() {
                *class = *class & (plane ^ V::all(odds.count >> bit & 1 == 0));
            }
            undecided = undecided | *class;
        }
        if undecided.is_zero() {
            return;
        }
        self.rolled = true;

        let halves = V::new([1 << 32, 3 << 32 | 2, 5 << 32 | 4, 7 << 32 | 6]).add_halves(8 * index as u32);
        let mut stream =
            scramble(halves.add_halves(self.dice.0 as u32)) ^ V::splat((self.dice.0 >> 32) * 0x1_0000_0001);
        let mut alive: V = self.next.vector(index);
        for bit in (0..ROLL_BITS).rev() {
            let mut threshold = V::all(false);
            for (&class, odds) in self.classes.iter().zip(self.odds) {
                threshold = threshold | (class & V::all(odds.threshold >> bit & 1 == 1));
            }
            stream = stream.add_halves(0x9e37_79b9);
            let roll = scramble(stream);
            alive = alive | (undecided & threshold).without(roll);
            undecided = undecided.without(threshold ^ roll);
            if undecided.is_zero() {
                break;
            }
        }
        self.next.0[index] = alive.get();
    }
}
