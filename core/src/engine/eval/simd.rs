//! The steps of the network that compilers vectorise poorly, for each kind of processor.

use super::ACTIVATION_ONE;
use crate::chess::cpu::Cpu;

/// The hidden units in a cache line.
pub const LINE: usize = 32;
/// A line of hidden units, or of their weights.
pub(super) type Lanes = [i16; LINE];
/// Running sums.
pub(super) type Sums = [i32; 16];

const ONE: i16 = ACTIVATION_ONE as i16;

pub(super) trait Simd: Copy {
    /// Brings each unit within 0 and 1.0.
    fn clip(self, units: Lanes) -> Lanes;

    /// Adds each weight times its clipped unit's square. Only the sums' total is the same on every processor.
    /// A weight is at most 255, so its product with the unit fits 16 bits.
    fn weigh_squares(self, sums: Sums, clipped: Lanes, weights: Lanes) -> Sums;

    /// Adds to each pool its unit of both lines, by a pair of weights. A full pool saturates.
    fn pool(self, pools: Lanes, clipped: [Lanes; 2], weights: [i8; 2 * LINE]) -> Lanes;

    /// Adds to each sum the same two inputs, by its own pair of weights.
    fn mix(self, sums: Sums, inputs: [i16; 2], weights: [[i16; 2]; 16]) -> Sums;
}

impl<C: Cpu> Simd for C {
    #[inline(always)]
    fn clip(self, mut units: Lanes) -> Lanes {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: a value of `C` exists, which proves that this processor has AVX2.
            return unsafe { avx2::clip(units) };
        }
        for unit in &mut units {
            *unit = (*unit).clamp(0, ONE);
        }
        units
    }

    #[inline(always)]
    fn weigh_squares(self, mut sums: Sums, clipped: Lanes, weights: Lanes) -> Sums {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: as in `clip`.
            return unsafe { avx2::weigh_squares(sums, clipped, weights) };
        }
        for (units, weights) in clipped.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
            for lane in 0..16 {
                let product = i32::from(units[lane].wrapping_mul(weights[lane])) * i32::from(units[lane]);
                sums[lane] = sums[lane].wrapping_add(product);
            }
        }
        sums
    }

    #[inline(always)]
    fn pool(self, mut pools: Lanes, clipped: [Lanes; 2], weights: [i8; 2 * LINE]) -> Lanes {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: as in `clip`.
            return unsafe { avx2::pool(pools, clipped, weights) };
        }
        for (lane, &pair) in bytemuck::cast_slice(&weights).as_chunks().0.iter().enumerate() {
            // Shifts part the two weights in every lane at once.
            let pair = i16::from_le_bytes(pair);
            let [low, high] =
                [clipped[0][lane].wrapping_mul(pair << 8 >> 8), clipped[1][lane].wrapping_mul(pair >> 8)];
            pools[lane] = pools[lane].saturating_add(low.wrapping_add(high));
        }
        pools
    }

    #[inline(always)]
    fn mix(self, mut sums: Sums, inputs: [i16; 2], weights: [[i16; 2]; 16]) -> Sums {
        #[cfg(target_arch = "x86_64")]
        if C::AVX2 {
            // SAFETY: as in `clip`.
            return unsafe { avx2::mix(sums, inputs, weights) };
        }
        for lane in 0..16 {
            let product = |input: usize| i32::from(inputs[input]) * i32::from(weights[lane][input]);
            sums[lane] = sums[lane].wrapping_add(product(0).wrapping_add(product(1)));
        }
        sums
    }
}

/// Each step takes a line as two halves.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{LINE, Lanes, ONE, Sums};

    type Halves = [__m256i; 2];

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn clip(units: Lanes) -> Lanes {
        let mut units: Halves = cast(units);
        for half in &mut units {
            *half = _mm256_min_epi16(_mm256_max_epi16(*half, _mm256_setzero_si256()), _mm256_set1_epi16(ONE));
        }
        cast(units)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn weigh_squares(sums: Sums, clipped: Lanes, weights: Lanes) -> Sums {
        let [mut sums, clipped, weights]: [Halves; 3] = [cast(sums), cast(clipped), cast(weights)];
        // One register for both halves leaves one more for the units.
        for half in 0..2 {
            let weighted = _mm256_mullo_epi16(clipped[half], weights[half]);
            sums[0] = _mm256_add_epi32(sums[0], _mm256_madd_epi16(weighted, clipped[half]));
        }
        cast(sums)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn pool(pools: Lanes, [low, high]: [Lanes; 2], weights: [i8; 2 * LINE]) -> Lanes {
        let [mut pools, low, high, weights]: [Halves; 4] =
            [cast(pools), cast(low), cast(high), cast(weights)];
        for half in 0..2 {
            let bytes = _mm256_or_si256(low[half], _mm256_slli_epi16::<8>(high[half]));
            pools[half] = _mm256_adds_epi16(pools[half], _mm256_maddubs_epi16(bytes, weights[half]));
        }
        cast(pools)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub(super) fn mix(sums: Sums, inputs: [i16; 2], weights: [[i16; 2]; 16]) -> Sums {
        let [mut sums, weights]: [Halves; 2] = [cast(sums), cast(weights)];
        for half in 0..2 {
            let products = _mm256_madd_epi16(_mm256_set1_epi32(cast(inputs)), weights[half]);
            sums[half] = _mm256_add_epi32(sums[half], products);
        }
        cast(sums)
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx512::Avx512;

#[cfg(target_arch = "x86_64")]
mod avx512 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{LINE, Lanes, ONE, Simd, Sums};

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
        fn clip(self, units: Lanes) -> Lanes {
            // SAFETY: as in `run`.
            unsafe {
                let positive = _mm512_max_epi16(cast(units), _mm512_setzero_si512());
                cast(_mm512_min_epi16(positive, _mm512_set1_epi16(ONE)))
            }
        }

        #[inline(always)]
        fn weigh_squares(self, sums: Sums, clipped: Lanes, weights: Lanes) -> Sums {
            // SAFETY: as in `run`.
            unsafe {
                let weighted = _mm512_mullo_epi16(cast(clipped), cast(weights));
                cast(_mm512_add_epi32(cast(sums), _mm512_madd_epi16(weighted, cast(clipped))))
            }
        }

        #[inline(always)]
        fn pool(self, pools: Lanes, [low, high]: [Lanes; 2], weights: [i8; 2 * LINE]) -> Lanes {
            // SAFETY: as in `run`.
            unsafe {
                let bytes = _mm512_or_si512(cast(low), _mm512_slli_epi16::<8>(cast(high)));
                cast(_mm512_adds_epi16(cast(pools), _mm512_maddubs_epi16(bytes, cast(weights))))
            }
        }

        #[inline(always)]
        fn mix(self, sums: Sums, inputs: [i16; 2], weights: [[i16; 2]; 16]) -> Sums {
            // SAFETY: as in `run`.
            unsafe {
                let products = _mm512_madd_epi16(_mm512_set1_epi32(cast(inputs)), cast(weights));
                cast(_mm512_add_epi32(cast(sums), products))
            }
        }
    }
}
