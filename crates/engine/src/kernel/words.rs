//! The kernels' vector operations in what every processor of the target has.
//!
//! A vector is two parts of 128 bits. They are SSE2, NEON or WebAssembly registers by name, since the
//! compiler does not reliably pair up plain words. Other processors get plain words.
#![allow(unsafe_code)]

use std::ops::{BitAnd, BitOr, BitXor};

use bytemuck::cast;

use super::lanes::{Lanes, Row};

/// Defines a module's operations on parts.
macro_rules! operations {
    ($($name:ident($a:ident, $b:ident: $second:ty) $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(unused_unsafe, reason = "plain words need none")]
        pub fn $name($a: Part, $b: $second) -> Part {
            // SAFETY: the intrinsics touch no memory, and the module is compiled only for targets that have them.
            unsafe { $body }
        }
    )*};
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod part {
    use std::arch::x86_64::*;

    pub type Part = __m128i;

    operations! {
        and(a, b: Part) _mm_and_si128(a, b);
        or(a, b: Part) _mm_or_si128(a, b);
        xor(a, b: Part) _mm_xor_si128(a, b);
        without(a, b: Part) _mm_andnot_si128(b, a);
        shl(a, bits: u32) _mm_sll_epi64(a, _mm_cvtsi32_si128(bits as i32));
        shr(a, bits: u32) _mm_srl_epi64(a, _mm_cvtsi32_si128(bits as i32));
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod part {
    use std::arch::aarch64::*;

    pub type Part = uint64x2_t;

    operations! {
        and(a, b: Part) vandq_u64(a, b);
        or(a, b: Part) vorrq_u64(a, b);
        xor(a, b: Part) veorq_u64(a, b);
        without(a, b: Part) vbicq_u64(a, b);
        shl(a, bits: u32) vshlq_u64(a, vdupq_n_s64(i64::from(bits)));
        shr(a, bits: u32) vshlq_u64(a, vdupq_n_s64(-i64::from(bits)));
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod part {
    use std::arch::wasm32::*;

    pub type Part = v128;

    operations! {
        and(a, b: Part) v128_and(a, b);
        or(a, b: Part) v128_or(a, b);
        xor(a, b: Part) v128_xor(a, b);
        without(a, b: Part) v128_andnot(a, b);
        shl(a, bits: u32) u64x2_shl(a, bits);
        shr(a, bits: u32) u64x2_shr(a, bits);
    }
}

#[cfg(not(any(
    all(target_arch = "wasm32", target_feature = "simd128"),
    all(target_arch = "x86_64", target_feature = "sse2"),
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little")
)))]
mod part {
    pub type Part = [u64; 2];

    operations! {
        and(a, b: Part) [a[0] & b[0], a[1] & b[1]];
        or(a, b: Part) [a[0] | b[0], a[1] | b[1]];
        xor(a, b: Part) [a[0] ^ b[0], a[1] ^ b[1]];
        without(a, b: Part) [a[0] & !b[0], a[1] & !b[1]];
        shl(a, bits: u32) [a[0] << bits, a[1] << bits];
        shr(a, bits: u32) [a[0] >> bits, a[1] >> bits];
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Words([part::Part; 2]);

impl Words {
    #[inline(always)]
    fn each_half(self, operation: impl Fn(u32) -> u32) -> Self {
        let mut halves: [u32; 8] = cast(self.0);
        for half in &mut halves {
            *half = operation(*half);
        }
        Self(cast(halves))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $operation:ident) => {
        impl $name for Words {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([part::$operation(self.0[0], other.0[0]), part::$operation(self.0[1], other.0[1])])
            }
        }
    };
}

operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);

impl Lanes for Words {
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self([part::without(self.0[0], other.0[0]), part::without(self.0[1], other.0[1])])
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self([part::shl(self.0[0], bits), part::shl(self.0[1], bits)])
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self([part::shr(self.0[0], bits), part::shr(self.0[1], bits)])
    }

    #[inline(always)]
    fn rows_above_first(self) -> Self {
        let [a, b, c, d]: Row = cast(self);
        cast([d, a, b, c])
    }

    #[inline(always)]
    fn rows_below_last(self) -> Self {
        let [a, b, c, d]: Row = cast(self);
        cast([b, c, d, a])
    }

    #[inline(always)]
    fn transpose(vectors: &mut [Self]) {
        let rows: [Row; 4] = [cast(vectors[0]), cast(vectors[1]), cast(vectors[2]), cast(vectors[3])];
        for lane in 0..4 {
            vectors[lane] = cast([rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]]);
        }
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        let [low, high]: [u64; 2] = cast(part::or(self.0[0], self.0[1]));
        low | high == 0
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
