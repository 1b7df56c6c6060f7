//! The vector operations that the kernels need.

use std::ops::{BitAnd, BitOr, BitXor};

pub use super::words::Words;

/// A vector in memory.
pub type Row = [u64; 4];

/// Four 64-bit lanes. Each is a row of cells, with x growing from the lowest bit.
pub trait Lanes: Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> {
    fn new(lanes: [u64; 4]) -> Self;
    fn get(self) -> [u64; 4];
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Shifts each lane towards its high bits, by less than 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    /// The last lane of `previous`, then the first three of `self`.
    fn after(self, previous: Self) -> Self;
    /// The last three lanes of `self`, then the first of `next`.
    fn before(self, next: Self) -> Self;
    /// Exchanges rows and columns of a 4×4 array of lanes.
    fn transpose(vectors: [Self; 4]) -> [Self; 4];
    fn is_zero(self) -> bool;
    /// Adds to each 32-bit half, wrapping.
    fn add_halves(self, term: u32) -> Self;
    /// Multiplies each 32-bit half, wrapping.
    fn multiply_halves(self, factor: u32) -> Self;
    /// Shifts each 32-bit half towards its low bits.
    fn shr_halves(self, bits: u32) -> Self;

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self::new([lane; 4])
    }

    /// All ones or all zeros.
    #[inline(always)]
    fn all(set: bool) -> Self {
        Self::splat(0u64.wrapping_sub(u64::from(set)))
    }

    /// The bits of `yes` where `self` is set, and of `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        (yes & self) | no.without(self)
    }
}
