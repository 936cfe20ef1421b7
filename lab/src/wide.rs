//! Vector instructions for plain loops.

/// Calls `work`, an `#[inline(always)]` closure, compiled for AVX-512 or AVX2 where the processor has it.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
    {
        #[target_feature(enable = "avx512bw,avx512vl,popcnt,bmi1")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the features were just detected.
        return unsafe { call(work) };
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
    {
        #[target_feature(enable = "avx2,popcnt,bmi1")]
        fn call<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the features were just detected.
        return unsafe { call(work) };
    }
    work()
}

/// The dot product of two vectors whose length is a multiple of 16. Compilers do this one poorly.
#[inline(always)]
pub fn dot<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: AVX2 was just detected.
        return unsafe { dot_avx2(a, b) };
    }
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).sum()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn dot_avx2<const N: usize>(a: &[i16; N], b: &[i16; N]) -> i32 {
    use std::arch::x86_64::{_mm256_add_epi32, _mm256_madd_epi16, _mm256_setzero_si256};

    let mut sums = _mm256_setzero_si256();
    for i in 0..N / 16 {
        let (a, b) = (a.as_chunks::<16>().0[i], b.as_chunks::<16>().0[i]);
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(bytemuck::cast(a), bytemuck::cast(b)));
    }
    bytemuck::cast::<_, [i32; 8]>(sums).iter().sum()
}
