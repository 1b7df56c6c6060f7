//! The kernels' vector operations in AVX-512.
//!
//! `WideVector` is private, and only [`Avx512::run`] names it, so its methods run only on a processor that has been
//! seen to have these instructions. Asking for VBMI2 leaves out the early processors that slow down under AVX-512.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::avx2::Available;
use super::lanes::Lanes;
use super::{Kernel, SimdJob};

/// Proof that the processor has AVX-512 with VBMI2.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let has_vectors = is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512vbmi2");
        Available::detect().and(has_vectors.then_some(Self(())))
    }

    #[inline(always)]
    pub(super) fn run<J: SimdJob>(self, job: J, kernel: &Kernel) -> J::Output {
        #[target_feature(enable = "avx512vl,avx512vbmi2,bmi1,bmi2,popcnt")]
        fn with_avx512<J: SimdJob>(job: J, kernel: &Kernel) -> J::Output {
            job.run::<WideVector>(kernel)
        }
        // SAFETY: `self` exists only if the instructions were detected.
        unsafe { with_avx512(job, kernel) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
struct WideVector(__m512i);

// SAFETY: any 64 bytes are a vector.
unsafe impl bytemuck::Zeroable for WideVector {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for WideVector {}

macro_rules! avx512 {
    ($intrinsics:expr) => {
        // SAFETY: the intrinsics touch no memory, and AVX-512 is there: see the module's comment.
        unsafe { $intrinsics }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for WideVector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx512!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm512_and_si512);
operator!(BitOr, bitor, _mm512_or_si512);
operator!(BitXor, bitxor, _mm512_xor_si512);

impl WideVector {
    /// Picks lanes of `self` by their numbers, and lanes of `other` by their numbers plus 8.
    #[inline(always)]
    fn shuffle(self, other: Self, lanes: [u64; 8]) -> Self {
        Self(avx512!(_mm512_permutex2var_epi64(self.0, Self::load(&lanes).0, other.0)))
    }
}

impl Lanes for WideVector {
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx512!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(avx512!(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(avx512!(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn rows_above_first(self) -> Self {
        self.shuffle(self, [7, 4, 5, 6, 0, 1, 2, 3])
    }

    #[inline(always)]
    fn rows_below_last(self) -> Self {
        self.shuffle(self, [4, 5, 6, 7, 1, 2, 3, 0])
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        // Three perfect shuffles of 64 items exchange the two halves of their numbers.
        for _ in 0..3 {
            let old: [Self; 8] = vectors.try_into().expect("eight vectors");
            for at in 0..4 {
                vectors[2 * at] = old[at].shuffle(old[at + 4], [0, 8, 1, 9, 2, 10, 3, 11]);
                vectors[2 * at + 1] = old[at].shuffle(old[at + 4], [4, 12, 5, 13, 6, 14, 7, 15]);
            }
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        avx512!(_mm512_test_epi64_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn add_halves(self, term: u32) -> Self {
        Self(avx512!(_mm512_add_epi32(self.0, _mm512_set1_epi32(term as i32))))
    }

    #[inline(always)]
    fn multiply_halves(self, factor: u32) -> Self {
        Self(avx512!(_mm512_mullo_epi32(self.0, _mm512_set1_epi32(factor as i32))))
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        Self(avx512!(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn with_lane(self, at: usize, lane: u64) -> Self {
        Self(avx512!(_mm512_mask_set1_epi64(self.0, 1 << at, lane as i64)))
    }

    #[inline(always)]
    fn occupied_columns(self) -> u64 {
        let has = |columns: u64| u64::from(!(self & Self::splat(columns)).is_zero());
        has(1) + 2 * has(!0) + 4 * has(1 << 63)
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(avx512!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }
}
