//! The vector operations that the kernels need.

use std::ops::{BitAnd, BitOr, BitXor};

use super::SIDE;

/// A vector of four lanes in memory.
pub type Row = [u64; 4];

/// The most vectors that a square takes, and the most lanes that a vector has.
pub const MAX_VECTORS: usize = SIDE / 4;
pub const MAX_LANES: usize = 8;

/// The row of a square that a lane of one of its vectors holds.
#[inline(always)]
pub const fn row_in(index: usize, lane: usize) -> usize {
    index + MAX_VECTORS * (lane % 4) + MAX_VECTORS / 2 * (lane / 4)
}

/// Four or eight 64-bit lanes. Each is a row of cells, with x growing from the lowest bit.
pub trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + bytemuck::Pod
{
    const LANES: usize = size_of::<Self>() / size_of::<u64>();
    /// The number of vectors in a square.
    const VECTORS: usize = SIDE / Self::LANES;
    /// Whether [`Lanes::ternary`] is one instruction.
    const HAS_TERNARY: bool = false;

    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Shifts each lane towards its high bits, by less than 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// From a square's last vector, the rows above its first. The first lane is arbitrary.
    fn rows_above_first(self) -> Self;
    /// From a square's first vector, the rows below its last. The last lane is arbitrary.
    fn rows_below_last(self) -> Self;
    /// Exchanges rows and columns of a square array of lanes.
    fn transpose(vectors: &mut [Self]);
    fn is_zero(self) -> bool;
    /// Adds to each 32-bit half, wrapping.
    fn add_halves(self, term: u32) -> Self;
    /// Multiplies each 32-bit half, wrapping.
    fn multiply_halves(self, factor: u32) -> Self;
    /// Shifts each 32-bit half towards its low bits.
    fn shr_halves(self, bits: u32) -> Self;

    /// Reads the first words of a slice.
    #[inline(always)]
    fn load(words: &[u64]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&words[..Self::LANES]))
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[..Self::LANES].copy_from_slice(self.lanes());
    }

    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn from_fn(lane: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; MAX_LANES];
        for (at, word) in words[..Self::LANES].iter_mut().enumerate() {
            *word = lane(at);
        }
        Self::load(&words)
    }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self::load(&[lane; MAX_LANES])
    }

    /// All ones or all zeros.
    #[inline(always)]
    fn all(set: bool) -> Self {
        Self::splat(0u64.wrapping_sub(u64::from(set)))
    }

    #[inline(always)]
    fn with_lane(self, at: usize, lane: u64) -> Self {
        Self::from_fn(|other| if other == at { !0 } else { 0 }).select(Self::splat(lane), self)
    }

    /// Whether any lane has its lowest bit, any bit, and its highest bit, as bits 0, 1 and 2.
    #[inline(always)]
    fn occupied_columns(self) -> u64 {
        occupied_columns(self.lanes().iter().fold(0, |all, lane| all | lane))
    }

    /// The bits of `yes` where `self` is set, and of `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        (yes & self) | no.without(self)
    }

    /// Any function of three bits. Bit 4a + 2b + c of `TABLE` is its value for a, b and c.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let by_c =
            |first: i32| c.select(Self::all(TABLE >> first & 2 != 0), Self::all(TABLE >> first & 1 != 0));
        a.select(b.select(by_c(6), by_c(4)), b.select(by_c(2), by_c(0)))
    }

    /// The two bits of a sum, low first. What is done with `a` and `b` does not depend on `c`.
    #[inline(always)]
    fn add_three(a: Self, b: Self, c: Self) -> [Self; 2] {
        if Self::HAS_TERNARY {
            return [Self::ternary::<0b1001_0110>(a, b, c), Self::ternary::<0b1110_1000>(a, b, c)];
        }
        let half = a ^ b;
        [half ^ c, (a & b) | (half & c)]
    }
}

/// [`Lanes::occupied_columns`] for one row.
#[inline(always)]
pub fn occupied_columns(row: u64) -> u64 {
    (row & 1) + 2 * u64::from(row != 0) + 4 * (row >> (SIDE - 1))
}
