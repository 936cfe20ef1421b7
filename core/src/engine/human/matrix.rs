//! The model's arithmetic: plain `f32` sums and products in a fixed order, with no call to a maths
//! library, so that every processor gets the same bits.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2};

use bytemuck::{Pod, Zeroable};

use super::inputs::Input;

/// The numbers in a [`Block`].
pub const LANES: usize = 16;

/// As many numbers as fill a cache line, or the widest vector register.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [f32; LANES]);

/// A row of `N` blocks.
pub type Row<const N: usize> = [Block; N];

/// The numbers of a row, or of several.
#[inline(always)]
pub fn numbers<T: Pod>(rows: &[T]) -> &[f32] {
    bytemuck::cast_slice(rows)
}

/// The numbers of a row, or of several, to be changed.
#[inline(always)]
pub fn numbers_mut<T: Pod>(rows: &mut [T]) -> &mut [f32] {
    bytemuck::cast_slice_mut(rows)
}

/// This many rows of zeros.
pub fn zeros<const N: usize>(rows: usize) -> Vec<Row<N>> {
    vec![[Block::zeroed(); N]; rows]
}

/// Adds `scale` times `row` to `sum`.
#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut Row<N>, scale: f32, row: &Row<N>) {
    numbers_mut(sum).iter_mut().zip(numbers(row)).for_each(|(sum, number)| *sum += scale * number);
}

/// Combines two rows number by number.
#[inline(always)]
pub fn combine<const N: usize>(a: &Row<N>, b: &Row<N>, operation: impl Fn(f32, f32) -> f32) -> Row<N> {
    let mut result = *a;
    numbers_mut(&mut result).iter_mut().zip(numbers(b)).for_each(|(a, &b)| *a = operation(*a, b));
    result
}

/// `start`, plus the rows of `table` that `inputs` name, each times its value.
#[inline(always)]
pub fn embed<const N: usize>(mut start: Row<N>, table: &[Row<N>], inputs: &[Input]) -> Row<N> {
    for input in inputs {
        add_scaled(&mut start, input.value, &table[input.index as usize]);
    }
    start
}

/// Sets what is negative to zero.
#[inline(always)]
pub fn relu<T: Pod>(rows: &mut [T]) {
    numbers_mut(rows).iter_mut().for_each(|number| *number = if *number > 0.0 { *number } else { 0.0 });
}

/// The sum of a row's numbers.
#[inline(always)]
pub fn sum<const N: usize>(row: &Row<N>) -> f32 {
    let mut lanes = [Block::zeroed()];
    row.iter().for_each(|&block| add_scaled(&mut lanes, 1.0, &[block]));
    lanes[0].0.iter().sum()
}

/// The dot product of two rows.
#[inline(always)]
pub fn dot<const N: usize>(a: &Row<N>, b: &Row<N>) -> f32 {
    sum(&combine(a, b, |a, b| a * b))
}

/// A way to multiply matrices. The trainer has a faster one, whose last bits may differ.
pub trait Multiply {
    /// Adds `left` times `right` to `sums`.
    fn add_product<const I: usize, const O: usize>(sums: &mut [Row<O>], left: &[Row<I>], right: &[Row<O>]);
}

/// The way that gives the same bits everywhere.
pub struct Exact;

impl Multiply for Exact {
    fn add_product<const I: usize, const O: usize>(sums: &mut [Row<O>], left: &[Row<I>], right: &[Row<O>]) {
        for (sum, scales) in sums.iter_mut().zip(left) {
            for (&scale, row) in numbers(scales).iter().zip(right).filter(|&(&scale, _)| scale != 0.0) {
                add_scaled(sum, scale, row);
            }
        }
    }
}

/// e to the power of `x`, to about four digits, for `x` up to 30. Below -30 it falls no further.
pub fn exp(x: f32) -> f32 {
    let small = x.max(-30.0) / 128.0;
    let series = [5.0, 4.0, 3.0, 2.0, 1.0].into_iter().fold(1.0, |rest, term| 1.0 + small / term * rest);
    (0..7).fold(series, |power, _| power * power)
}

/// The natural logarithm of a positive, normal `x`, to about five places.
pub fn ln(x: f32) -> f32 {
    // Split so that the mantissa lies around 1, where the series is quick and nothing cancels.
    let exponent = (x.to_bits() as i32 - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    let mantissa = f32::from_bits((x.to_bits() as i32 - (exponent << 23)) as u32);
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let series = [7.0, 5.0, 3.0, 1.0].into_iter().fold(0.0, |rest, odd| 1.0 / odd + ratio * ratio * rest);
    exponent as f32 * LN_2 + 2.0 * ratio * series
}

/// Probabilities in proportion to the exponentials of `logits`.
pub fn softmax(logits: &[f32]) -> Vec<f32> {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    let mut shares: Vec<_> = logits.iter().map(|logit| exp(logit - top)).collect();
    let total: f32 = shares.iter().sum();
    shares.iter_mut().for_each(|share| *share /= total);
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponential_and_the_logarithm_are_right_to_four_digits() {
        for x in (-300..=300).map(|tenths| tenths as f32 / 10.0) {
            assert!((exp(x) / x.exp() - 1.0).abs() < 1e-4, "{x}");
            assert!((ln(x.exp()) - x).abs() < 1e-4, "{x}");
        }
        assert!(ln(1.0 - f32::EPSILON / 2.0) < 0.0);
    }
}
