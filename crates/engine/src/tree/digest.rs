//! The digest of a board.
//!
//! It is the sum, over the live cells, of `WEIGHT[state] · X^x · Y^y` modulo a prime. That names no
//! tree, so it is the same for any engine or layout, yet a node's sum follows from its children's.
//! The constants are fixed for good. It detects accidents; it does not resist forgery.

use std::fmt;
use std::iter::successors;
use std::sync::LazyLock;

use super::{Bitmap, Id, LEAF_SIDE, Level, MAX_LEVEL, Nodes};
use crate::bits::bits;
use crate::life::State;

/// 2⁶⁴ − 59. A Mersenne prime would be quicker, but it would confuse offsets of 2ⁿ and 2ⁿ⁺⁶⁰.
const PRIME: u64 = 0u64.wrapping_sub(59);
const X: u64 = 0x243f_6a88_85a3_08d3;
const Y: u64 = 0x1319_8a2e_0370_7344;
/// By state, from colourless. Like `X` and `Y`, hexadecimal digits of π.
const WEIGHTS: [u64; 7] = [
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
    0x4528_21e6_38d0_1377,
    0xbe54_66cf_34e9_0c6c,
    0xc0ac_29b7_c97c_50dd,
    0x3f84_d5b5_b547_0917,
    0x9216_d5d9_8979_fb1b,
];

/// The states after the colours go on from the last of them, each `WEIGHTS[0]` times the one before.
fn weight(state: State) -> u64 {
    static ALL: LazyLock<Vec<u64>> = LazyLock::new(|| {
        let more = successors(Some(WEIGHTS[6]), |&weight| Some(multiply(weight, WEIGHTS[0])));
        WEIGHTS[..6].iter().copied().chain(more).take(255).collect()
    });
    ALL[usize::from(state.number()) - 1]
}

/// A fingerprint of every cell's position and state, equal on every machine and in every release.
/// It prints as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(u64);

impl Digest {
    /// The digest as a number.
    pub fn to_u64(self) -> u64 {
        self.0
    }

    /// Moves a root's sum from its own corner to the board's (−h, 1 − h).
    pub(super) fn of_root(sum: u64, level: Level) -> Self {
        Self(multiply(multiply(sum, Y), POWERS.back[level as usize - 1]))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// A smaller number with the same remainder, since 2⁶⁴ leaves 59.
fn fold(value: u128) -> u128 {
    (value >> 64) * 59 + u128::from(value as u64)
}

fn reduce(value: u128) -> u64 {
    let value = fold(fold(fold(value))) as u64;
    if value >= PRIME { value - PRIME } else { value }
}

/// A product below 2⁷¹, so that many can be added before reducing.
fn product(a: u64, b: u64) -> u128 {
    fold(u128::from(a) * u128::from(b))
}

fn multiply(a: u64, b: u64) -> u64 {
    reduce(product(a, b))
}

fn power(base: u64, exponent: u64) -> u64 {
    let bits = (0..64 - exponent.leading_zeros()).rev().map(|bit| exponent >> bit & 1 == 1);
    bits.fold(1, |power, bit| multiply(multiply(power, power), if bit { base } else { 1 }))
}

struct Powers {
    /// The sum of `X^x` over the set bits of each byte of a row.
    bytes: [[u64; 256]; 4],
    /// `Y^y` for each row of a leaf.
    rows: [u64; LEAF_SIDE],
    /// `X`, `Y` and `1/XY` to the side of each level.
    right: Vec<u64>,
    down: Vec<u64>,
    back: Vec<u64>,
}

static POWERS: LazyLock<Powers> = LazyLock::new(|| {
    let squares = |base: u64| -> Vec<u64> {
        successors(Some(base), |&power| Some(multiply(power, power))).take(MAX_LEVEL as usize).collect()
    };
    let columns: [u64; LEAF_SIDE] = std::array::from_fn(|x| power(X, x as u64));
    let sum = |place: usize, byte: usize| {
        let set_bits = (0..8).filter(|bit| byte >> bit & 1 == 1);
        reduce(set_bits.map(|bit| u128::from(columns[8 * place + bit])).sum())
    };
    Powers {
        bytes: std::array::from_fn(|place| std::array::from_fn(|byte| sum(place, byte))),
        rows: std::array::from_fn(|y| power(Y, y as u64)),
        right: squares(X),
        down: squares(Y),
        back: squares(power(multiply(X, Y), PRIME - 2)),
    }
});

impl Powers {
    /// The sum of `X^x` over the set bits of a row.
    #[inline(always)]
    fn across(&self, row: u32) -> u128 {
        let bytes = row.to_le_bytes().into_iter().zip(&self.bytes);
        bytes.map(|(byte, sums)| u128::from(sums[usize::from(byte)])).sum()
    }

    /// The sum of `X^x · Y^y` over the set bits.
    #[inline(always)]
    fn sum(&self, cells: &Bitmap) -> u64 {
        let row = |y: usize| product(fold(fold(self.across(cells.0[y]))) as u64, self.rows[y]);
        reduce(bits(cells.rows_in_use()).map(row).sum())
    }
}

/// A leaf's sum, with positions measured from its own top-left cell.
pub fn leaf_sum(nodes: &Nodes, id: Id) -> u64 {
    let powers = &*POWERS;
    let part = |state: State, cells: &Bitmap| product(powers.sum(cells), weight(state));
    if let Some(state) = nodes.only_state(id) {
        return reduce(part(state, nodes.live(id)));
    }
    let mut sum = 0;
    nodes.leaf(id).for_each_state(&mut |state, cells| sum += part(state, cells));
    reduce(sum)
}

/// A branch's sum, from those of its children.
pub fn branch_sum([nw, ne, sw, se]: [u64; 4], level: Level) -> u64 {
    let (right, down) = (POWERS.right[level as usize - 1], POWERS.down[level as usize - 1]);
    let south = reduce(u128::from(sw) + product(se, right));
    reduce(u128::from(nw) + product(ne, right) + product(south, down))
}
