//! The kernels' vector operations in AVX2.
//!
//! `Vector` is private, and only [`Available::run`] names it, so its methods run only on a
//! processor that has been seen to have AVX2.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::lanes::Lanes;
use super::{Kernel, SimdJob};

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy)]
pub struct Available(());

impl Available {
    pub fn detect() -> Option<Self> {
        let has_scalars = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        (is_x86_feature_detected!("avx2") && has_scalars && is_x86_feature_detected!("popcnt"))
            .then_some(Self(()))
    }

    #[inline(always)]
    pub(super) fn run<J: SimdJob>(self, job: J, kernel: &Kernel) -> J::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<J: SimdJob>(job: J, kernel: &Kernel) -> J::Output {
            job.run::<Vector>(kernel)
        }
        // SAFETY: `self` exists only if AVX2 was detected.
        unsafe { with_avx2(job, kernel) }
    }

    #[inline(always)]
    pub(crate) fn call<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: as above.
        unsafe { with_avx2(work) }
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Vector(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: the intrinsics touch no memory, and AVX2 is there: see the module's comment.
        unsafe { $intrinsics }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $intrinsic:ident) => {
        impl $name for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(avx2!($intrinsic(self.0, other.0)))
            }
        }
    };
}

operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl Lanes for Vector {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(avx2!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(avx2!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn rows_above_first(self) -> Self {
        Self(avx2!(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0)))
    }

    #[inline(always)]
    fn rows_below_last(self) -> Self {
        Self(avx2!(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0)))
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        let [a, b, c, d] = [vectors[0].0, vectors[1].0, vectors[2].0, vectors[3].0];
        let columns = avx2!({
            let (even_ab, odd_ab) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
            let (even_cd, odd_cd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
            [
                Self(_mm256_permute2x128_si256::<0x20>(even_ab, even_cd)),
                Self(_mm256_permute2x128_si256::<0x20>(odd_ab, odd_cd)),
                Self(_mm256_permute2x128_si256::<0x31>(even_ab, even_cd)),
                Self(_mm256_permute2x128_si256::<0x31>(odd_ab, odd_cd)),
            ]
        });
        vectors.copy_from_slice(&columns);
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        avx2!(_mm256_testz_si256(self.0, self.0)) == 1
    }

    #[inline(always)]
    fn add_halves(self, term: u32) -> Self {
        Self(avx2!(_mm256_add_epi32(self.0, _mm256_set1_epi32(term as i32))))
    }

    #[inline(always)]
    fn multiply_halves(self, factor: u32) -> Self {
        Self(avx2!(_mm256_mullo_epi32(self.0, _mm256_set1_epi32(factor as i32))))
    }

    #[inline(always)]
    fn shr_halves(self, bits: u32) -> Self {
        Self(avx2!(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))))
    }
}
