//! Rolls for fuzzy rules.
//!
//! A cell's roll is a 16-bit number whose bits come from a hash of the seed, the generation, the
//! position and the bit's place. All the cells of a vector compare their rolls with their chances
//! at once, from the highest bit down, and each bit settles half of those that are left, so most
//! bits are never computed. Recorded games depend on these hashes: they must never change.

use std::array;

use dashu_int::ops::{BitTest, UnsignedAbs};

use super::circuit::{NeighborSums, Visitor, sweep};
use super::lanes::{Lanes, MAX_VECTORS, row_in};
use super::plane::{Lines, Plane, Sink};
use crate::life::{Coord, Count, Rule};

const ROLL_BITS: usize = 16;
/// How many are computed between two checks for undecided cells, since that branch is hard to predict.
const BITS_AT_ONCE: usize = 4;

/// One outcome that takes a roll. Each bit is spread over a word, to be loaded straight into lanes.
pub struct Odds {
    /// The count's four bits and the cell's, inverted.
    class: [u64; 5],
    /// The cell lives if its roll is below this. High bit first.
    threshold: [u64; ROLL_BITS],
}

impl Odds {
    pub fn of(rule: &Rule) -> Vec<Self> {
        let mut odds = Vec::new();
        for (alive, chances) in [(false, rule.birth()), (true, rule.survival())] {
            for (count, chance) in chances.into_iter().enumerate().filter(|(_, chance)| chance.is_fuzzy()) {
                let class = count | usize::from(alive) << 4;
                let threshold = ((usize::from(chance.percent()) << ROLL_BITS) + 50) / 100;
                let spread = |number: usize, bit: usize| 0u64.wrapping_sub((number >> bit & 1) as u64);
                odds.push(Self {
                    class: array::from_fn(|bit| !spread(class, bit)),
                    threshold: array::from_fn(|place| spread(threshold, ROLL_BITS - 1 - place)),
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

/// Folds a number of any size into a hash. The same on every machine.
pub fn mix_number(hash: u64, number: &Coord) -> u64 {
    let size = number.unsigned_abs();
    let word = |index: usize| u64::try_from((&size >> (64 * index)) & Count::from(u64::MAX)).unwrap_or(0);
    let words = size.bit_len().div_ceil(64);
    (0..words).map(word).fold(mix(hash, 2 * words as u64 + u64::from(*number < Coord::ZERO)), mix)
}

/// A hash of the seed, the generation and a tile's position.
#[derive(Clone, Copy, Default)]
pub struct RollHash(pub u64);

/// Scrambles each 32-bit half, with the finaliser of MurmurHash3.
#[inline(always)]
fn scramble<V: Lanes>(mut z: V) -> V {
    z = (z ^ z.shr_halves(16)).multiply_halves(0x85eb_ca6b);
    z = (z ^ z.shr_halves(13)).multiply_halves(0xc2b2_ae35);
    z ^ z.shr_halves(16)
}

/// The numbers from which the two halves of a row get their rolls.
#[inline(always)]
fn numbers_of_halves(y: usize) -> u64 {
    let low = (8 * (y % 16) + 2 * (y / 16)) as u64;
    (low + 1) << 32 | low
}

/// Adds the cells that win their rolls to `next`. Says whether any cell had to roll.
#[inline(always)]
pub fn roll<V: Lanes>(odds: &[Odds], roll_hash: RollHash, lines: &impl Lines<V>, next: &mut Plane) -> bool {
    let mut counts = NeighborCounts([[V::all(false); 5]; MAX_VECTORS]);
    sweep(lines, &mut counts);
    let mut classes = [V::all(false); 18];
    let mut rolled = false;
    for (index, bits) in counts.0[..V::VECTORS].iter().enumerate() {
        let mut undecided = V::all(false);
        for (class, odds) in classes.iter_mut().zip(odds) {
            *class = V::all(true);
            for (&plane, &inverse) in bits.iter().zip(&odds.class) {
                *class = *class & (plane ^ V::splat(inverse));
            }
            undecided = undecided | *class;
        }
        if undecided.is_zero() {
            continue;
        }
        rolled = true;

        let halves = V::from_fn(|lane| numbers_of_halves(row_in(0, lane))).add_halves(8 * index as u32);
        let mut stream =
            scramble(halves.add_halves(roll_hash.0 as u32)) ^ V::splat((roll_hash.0 >> 32) * 0x1_0000_0001);
        let mut alive: V = next.vector(index);
        for first in (0..ROLL_BITS).step_by(BITS_AT_ONCE) {
            let mut thresholds = [V::all(false); BITS_AT_ONCE];
            for (&class, odds) in classes.iter().zip(odds) {
                for (place, threshold) in thresholds.iter_mut().enumerate() {
                    *threshold = *threshold | (class & V::splat(odds.threshold[first + place]));
                }
            }
            for threshold in thresholds {
                stream = stream.add_halves(0x9e37_79b9);
                let roll = scramble(stream);
                alive = alive | (undecided & threshold).without(roll);
                undecided = undecided.without(threshold ^ roll);
            }
            if undecided.is_zero() {
                break;
            }
        }
        next.put(index, alive);
    }
    rolled
}

/// For each vector, the four bits of the count and then the cell.
struct NeighborCounts<V>([[V; 5]; MAX_VECTORS]);

impl<V: Lanes> Visitor<V> for NeighborCounts<V> {
    #[inline(always)]
    fn visit(&mut self, index: usize, neighborhood: &NeighborSums<V>) {
        let [ones, twos, fours, eights] = neighborhood.count();
        self.0[index] = [ones, twos, fours, eights, neighborhood.here.center];
    }
}
