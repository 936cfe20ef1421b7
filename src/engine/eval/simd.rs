//! The one step of the network that compilers vectorise poorly, for each kind of processor.

use super::ACTIVATION_ONE;
use crate::chess::cpu::Cpu;

/// A cache line of hidden units, or of their weights.
pub(super) type Line = [i16; 32];
/// Running sums. Only their total is the same on every processor.
pub(super) type Sums = [i32; 16];

const ONE: i16 = ACTIVATION_ONE as i16;

pub(super) trait Simd: Copy {
    /// Adds each weight times its unit's activation, which is the square of the clipped unit.
    /// A weight is at most 127, so its product with the clipped unit fits 16 bits.
    fn activate_and_weigh(self, sums: Sums, units: Line, weights: Line) -> Sums;
}

impl<C: Cpu> Simd for C {
    #[inline(always)]
    fn activate_and_weigh(self, mut sums: Sums, units: Line, weights: Line) -> Sums {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a value of `C` exists, which proves that this processor has AVX2.
            return unsafe { x86::activate_and_weigh_avx2(sums, units, weights) };
        }
        for (units, weights) in units.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
            for lane in 0..16 {
                let clipped = units[lane].clamp(0, ONE);
                let product = i32::from(clipped.wrapping_mul(weights[lane])) * i32::from(clipped);
                sums[lane] = sums[lane].wrapping_add(product);
            }
        }
        sums
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use x86::Avx512;

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Line, ONE, Simd, Sums};

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn activate_and_weigh_avx2(sums: Sums, units: Line, weights: Line) -> Sums {
        let [mut sums, units, weights]: [[__m256i; 2]; 3] = [cast(sums), cast(units), cast(weights)];
        for half in 0..2 {
            let positive = _mm256_max_epi16(units[half], _mm256_setzero_si256());
            let clipped = _mm256_min_epi16(positive, _mm256_set1_epi16(ONE));
            let weighted = _mm256_mullo_epi16(clipped, weights[half]);
            sums[half] = _mm256_add_epi32(sums[half], _mm256_madd_epi16(weighted, clipped));
        }
        cast(sums)
    }

    /// A processor with AVX-512 for 16-bit numbers. Only the network uses it, so the rest of the search
    /// is not compiled once more.
    #[derive(Clone, Copy)]
    pub(in crate::engine::eval) struct Avx512(());

    impl Avx512 {
        pub(in crate::engine::eval) fn detect() -> Option<Self> {
            let found = is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vl");
            found.then_some(Self(()))
        }

        /// Calls `work`, an `#[inline(always)]` closure, in a function built for this processor.
        #[inline(always)]
        pub(in crate::engine::eval) fn run<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "avx512bw,avx512vl")]
            fn with_features<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: an `Avx512` is made only by `detect`, which found these features.
            unsafe { with_features(work) }
        }
    }

    impl Simd for Avx512 {
        #[inline(always)]
        fn activate_and_weigh(self, sums: Sums, units: Line, weights: Line) -> Sums {
            // SAFETY: as in `run`.
            unsafe {
                let positive = _mm512_max_epi16(cast(units), _mm512_setzero_si512());
                let clipped = _mm512_min_epi16(positive, _mm512_set1_epi16(ONE));
                let weighted = _mm512_mullo_epi16(clipped, cast(weights));
                cast(_mm512_add_epi32(cast(sums), _mm512_madd_epi16(weighted, clipped)))
            }
        }
    }
}
