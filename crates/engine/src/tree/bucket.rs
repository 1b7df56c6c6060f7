//! Searching all slots of a bucket at once.
#![allow(unsafe_code)]

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Acquire;

/// Searches begin at multiples of this, and seldom go further than so many slots. They fill a cache line.
pub const BUCKET: usize = 16;

/// A slot is 0, or holds an index in the bits of a `mask`, and a tag in the others.
pub type Bucket = [AtomicU32; BUCKET];

pub trait BucketSearch: Copy {
    /// The least index with this tag, or 0 if there is none.
    fn index_with_tag(self, bucket: &Bucket, tag: u32, mask: u32) -> u32;

    /// How many slots come before the first that is empty or has the tag.
    fn others_before(self, bucket: &Bucket, tag: u32, mask: u32) -> usize;
}

/// Evaluates an expression with the quickest [`BucketSearch`] that the processor has. What it calls must be inlined.
macro_rules! with_bucket_search {
    ($search:ident => $work:expr) => {
        'found: {
            #[cfg(target_arch = "x86_64")]
            if let Some($search) = $crate::kernel::avx2::Available::detect() {
                break 'found $search.call(
                    #[inline(always)]
                    || $work,
                );
            }
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            let $search = $crate::tree::bucket::simd128::Simd128;
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            let $search = $crate::tree::bucket::OneByOne;
            break 'found $work;
        }
    };
}
pub(super) use with_bucket_search;

#[derive(Clone, Copy)]
#[cfg_attr(all(target_arch = "wasm32", target_feature = "simd128"), expect(dead_code))]
pub struct OneByOne;

impl BucketSearch for OneByOne {
    #[inline(always)]
    fn index_with_tag(self, bucket: &Bucket, tag: u32, mask: u32) -> u32 {
        // A slot with the same tag leaves only its index.
        let least = bucket.iter().fold(!0, |least, slot| least.min(slot.load(Acquire) ^ tag));
        select_unpredictable(least <= mask, least, 0)
    }

    #[inline(always)]
    fn others_before(self, bucket: &Bucket, tag: u32, mask: u32) -> usize {
        bucket
            .iter()
            .map(|slot| slot.load(Acquire))
            .take_while(|&slot| slot != 0 && slot & !mask != tag)
            .count()
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub mod simd128 {
    use std::arch::wasm32::*;

    use super::*;

    #[derive(Clone, Copy)]
    pub struct Simd128;

    #[inline(always)]
    fn load(bucket: &Bucket) -> [v128; 4] {
        // SAFETY: the sizes are the same, and a page has one thread, so no slot changes meanwhile.
        unsafe { bucket.as_ptr().cast::<[v128; 4]>().read_unaligned() }
    }

    impl BucketSearch for Simd128 {
        #[inline(always)]
        fn index_with_tag(self, bucket: &Bucket, tag: u32, mask: u32) -> u32 {
            let [a, b, c, d] = load(bucket).map(|slots| v128_xor(slots, u32x4_splat(tag)));
            let four = u32x4_min(u32x4_min(a, b), u32x4_min(c, d));
            let two = u32x4_min(four, u32x4_shuffle::<2, 3, 0, 1>(four, four));
            let least = u32x4_extract_lane::<0>(u32x4_min(two, u32x4_shuffle::<1, 0, 3, 2>(two, two)));
            // A browser makes a jump of a selection, and this one cannot be predicted.
            least & u32::from(least <= mask).wrapping_neg()
        }

        #[inline(always)]
        fn others_before(self, bucket: &Bucket, tag: u32, mask: u32) -> usize {
            let [a, b, c, d] = load(bucket).map(|slots| {
                let has_tag = u32x4_eq(v128_andnot(slots, u32x4_splat(mask)), u32x4_splat(tag));
                v128_or(u32x4_eq(slots, u32x4_splat(0)), has_tag)
            });
            let stops = i8x16_narrow_i16x8(i16x8_narrow_i32x4(a, b), i16x8_narrow_i32x4(c, d));
            u8x16_bitmask(stops).trailing_zeros() as usize
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::*;
    use crate::kernel::avx2::Available;

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(bucket: &Bucket) -> [__m256i; 2] {
        let (low, high);
        // SAFETY: a vector load reads each aligned slot whole, and on x86 no later load passes it. So the assembly
        // does what acquiring loads of the slots would.
        unsafe {
            std::arch::asm!(
                "vmovdqu {low}, [{bucket}]",
                "vmovdqu {high}, [{bucket} + 32]",
                bucket = in(reg) bucket,
                low = out(ymm_reg) low,
                high = out(ymm_reg) high,
                options(nostack, readonly, preserves_flags),
            );
        }
        [low, high]
    }

    impl BucketSearch for Available {
        #[inline(always)]
        fn index_with_tag(self, bucket: &Bucket, tag: u32, mask: u32) -> u32 {
            // SAFETY: `self` proves that the processor has AVX2.
            let least = unsafe {
                let ([low, high], tags) = (load(bucket), _mm256_set1_epi32(tag as i32));
                let eight = _mm256_min_epu32(_mm256_xor_si256(low, tags), _mm256_xor_si256(high, tags));
                let four = _mm_min_epu32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
                let two = _mm_min_epu32(four, _mm_shuffle_epi32::<0b1110>(four));
                _mm_cvtsi128_si32(_mm_min_epu32(two, _mm_shuffle_epi32::<1>(two))) as u32
            };
            select_unpredictable(least <= mask, least, 0)
        }

        #[inline(always)]
        fn others_before(self, bucket: &Bucket, tag: u32, mask: u32) -> usize {
            let mut stops = 1 << BUCKET;
            // SAFETY: as above.
            unsafe {
                let (tags, tag_bits) = (_mm256_set1_epi32(tag as i32), _mm256_set1_epi32(!mask as i32));
                for (half, slots) in load(bucket).into_iter().enumerate() {
                    let is_empty = _mm256_cmpeq_epi32(slots, _mm256_setzero_si256());
                    let has_tag = _mm256_cmpeq_epi32(_mm256_and_si256(slots, tag_bits), tags);
                    stops |= _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_or_si256(is_empty, has_tag)))
                        << (8 * half);
                }
            }
            stops.trailing_zeros() as usize
        }
    }

    #[test]
    fn vectors_find_what_single_loads_do() {
        let Some(vectors) = Available::detect() else { return };
        for (used, tag) in (0..=BUCKET as u32).flat_map(|used| (0..9).map(move |tag| (used, tag << 28))) {
            let slot = |at: u32| if at < used { (at * 5 % 7) << 28 | (40 - at) } else { 0 };
            let bucket: Bucket = std::array::from_fn(|at| slot(at as u32).into());
            let mask = (1 << 20) - 1;
            assert_eq!(
                vectors.index_with_tag(&bucket, tag, mask),
                OneByOne.index_with_tag(&bucket, tag, mask)
            );
            assert_eq!(vectors.others_before(&bucket, tag, mask), OneByOne.others_before(&bucket, tag, mask));
        }
    }
}
