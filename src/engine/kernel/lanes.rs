//! The vector operations that the kernels need, and their portable form.

use std::ops::{BitAnd, BitOr, BitXor};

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

/// Plain words, which the compiler pairs up for SSE2 or NEON.
#[derive(Clone, Copy)]
pub struct Words([u64; 4]);

impl Words {
    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])])
    }

    #[inline(always)]
    fn each_half(self, operation: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |lane, _| {
            u64::from(operation((lane >> 32) as u32)) << 32 | u64::from(operation(lane as u32))
        })
    }
}

impl BitAnd for Words {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Words {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Words {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Lanes for Words {
    #[inline(always)]
    fn new(lanes: [u64; 4]) -> Self {
        Self(lanes)
    }

    #[inline(always)]
    fn get(self) -> [u64; 4] {
        self.0
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.zip(self, |lane, _| lane << bits)
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.zip(self, |lane, _| lane >> bits)
    }

    #[inline(always)]
    fn after(self, previous: Self) -> Self {
        Self([previous.0[3], self.0[0], self.0[1], self.0[2]])
    }

    #[inline(always)]
    fn before(self, next: Self) -> Self {
        Self([self.0[1], self.0[2], self.0[3], next.0[0]])
    }

    #[inline(always)]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        [0, 1, 2, 3].map(|lane| Self([a.0[lane], b.0[lane], c.0[lane], d.0[lane]]))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    fn add_halves(self, term: u32) -> Self {
        self.each_half(|half| half.wrapping_add(term))
    }

    #[inline(always)]
    fn multiply_halves(self, factor: u32) -> Self {
        self.each_half(|half| half.wrapping_mul(factor))
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        self.each_half(|half| half >> bits)
    }
}
