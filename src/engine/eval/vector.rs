//! The network's arithmetic. All of it wraps, so every processor gets the same integers.
//!
//! Sums of rows are plain loops, which compile to the vectors of the [`Cpu`] they are inlined into.

use super::{ACTIVATION_ONE, HIDDEN};
use crate::chess::cpu::Cpu;

/// One number for each hidden unit.
pub type Row = [i16; HIDDEN];

/// Sets `target` to `source` plus the rows `added`, less the rows `removed`.
#[inline(always)]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    target: &mut Row,
    source: &Row,
    added: [&Row; ADDED],
    removed: [&Row; REMOVED],
) {
    // Through a local block, so that the compiler need not prove that the rows do not overlap.
    const BLOCK: usize = 128;
    for (index, block) in target.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sum = source.as_chunks::<BLOCK>().0[index];
        for row in added {
            combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_add);
        }
        for row in removed {
            combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_sub);
        }
        *block = sum;
    }
}

/// Adds and removes any number of rows in `running`, and leaves a copy in `target`.
#[inline(always)]
pub(super) fn update_many(target: &mut Row, running: &mut Row, added: &[&Row], removed: &[&Row]) {
    const BLOCK: usize = 128;
    for (index, block) in running.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
        let mut sum = *block;
        for row in added {
            combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_add);
        }
        for row in removed {
            combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_sub);
        }
        *block = sum;
        target.as_chunks_mut().0[index] = sum;
    }
}

#[inline(always)]
fn combine<const N: usize>(sum: &mut [i16; N], block: &[i16; N], operation: impl Fn(i16, i16) -> i16) {
    for lane in 0..N {
        sum[lane] = operation(sum[lane], block[lane]);
    }
}

/// The sum over both sides of weight times activation, which is the square of the clipped unit.
#[inline(always)]
pub(super) fn activate_and_weigh<C: Cpu>(_: C, hidden: [&Row; 2], weights: &[Row; 2]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if C::AVX2 {
        // SAFETY: a value of `C` exists, which proves that this processor has AVX2.
        return unsafe { activate_and_weigh_avx2(hidden, weights) };
    }
    let mut sum = 0i32;
    for (hidden, weights) in hidden.into_iter().zip(weights) {
        for (&unit, &weight) in hidden.iter().zip(weights) {
            let clipped = unit.clamp(0, ACTIVATION_ONE as i16);
            sum = sum.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
        }
    }
    sum
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn activate_and_weigh_avx2(hidden: [&Row; 2], weights: &[Row; 2]) -> i32 {
    use std::arch::x86_64::*;

    let load = |row: &Row, index: usize| bytemuck::cast::<[i16; 16], __m256i>(row.as_chunks().0[index]);
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(ACTIVATION_ONE as i16));
    let mut sums = [zero; 2];
    for index in 0..HIDDEN / 16 {
        for side in 0..2 {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(load(hidden[side], index), zero), one);
            // A weight is at most 127, so this first product fits 16 bits.
            let weighted = _mm256_mullo_epi16(clipped, load(&weights[side], index));
            sums[side] = _mm256_add_epi32(sums[side], _mm256_madd_epi16(weighted, clipped));
        }
    }
    let lanes: [i32; 8] = bytemuck::cast(_mm256_add_epi32(sums[0], sums[1]));
    lanes.into_iter().fold(0, i32::wrapping_add)
}
