//! The network's arithmetic. All of it wraps, so every processor gets the same integers.
//!
//! Sums of rows are plain loops, which compile to the vectors of the function they are inlined into.

use super::HIDDEN;
use super::simd::{Line, Simd, Sums};

/// One number for each hidden unit.
pub type Row = [i16; HIDDEN];

/// Sums are made in local blocks of this size, so that the compiler need not prove that rows do not overlap.
const BLOCK: usize = 128;
pub(super) type Block = [i16; BLOCK];

/// Sets `target` to `source` plus the rows `added`, less the rows `removed`. Each block of the result
/// goes to `then` with its index, while it is still in registers.
#[inline(always)]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    target: &mut Row,
    source: &Row,
    added: [&Row; ADDED],
    removed: [&Row; REMOVED],
    mut then: impl FnMut(usize, &Block),
) {
    for (index, block) in target.as_chunks_mut().0.iter_mut().enumerate() {
        let sum = combined(source.as_chunks().0[index], index, &added, &removed);
        *block = sum;
        then(index, &sum);
    }
}

/// Adds and removes any number of rows in `running`, and leaves a copy in `target`.
#[inline(always)]
pub(super) fn update_many(target: &mut Row, running: &mut Row, added: &[&Row], removed: &[&Row]) {
    for (index, block) in running.as_chunks_mut().0.iter_mut().enumerate() {
        let sum = combined(*block, index, added, removed);
        *block = sum;
        target.as_chunks_mut().0[index] = sum;
    }
}

/// `sum`, plus block `index` of the rows `added`, less that of the rows `removed`.
#[inline(always)]
fn combined(mut sum: Block, index: usize, added: &[&Row], removed: &[&Row]) -> Block {
    for row in added {
        combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_add);
    }
    for row in removed {
        combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_sub);
    }
    sum
}

#[inline(always)]
fn combine(sum: &mut Block, block: &Block, operation: impl Fn(i16, i16) -> i16) {
    for lane in 0..BLOCK {
        sum[lane] = operation(sum[lane], block[lane]);
    }
}

/// The output layer's sum: weight times activation, over the hidden units of both sides.
pub(super) struct Output<S> {
    simd: S,
    sums: Sums,
}

impl<S: Simd> Output<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, sums: [0; _] }
    }

    /// Adds block `index` of a hidden layer.
    #[inline(always)]
    pub(super) fn add_block(&mut self, index: usize, units: &Block, weights: &Row) {
        let weights: &Block = &weights.as_chunks().0[index];
        let [units, weights]: [&[Line]; 2] = [units.as_chunks().0, weights.as_chunks().0];
        for line in 0..units.len() {
            self.sums = self.simd.activate_and_weigh(self.sums, units[line], weights[line]);
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, units: &Row, weights: &Row) {
        for (index, block) in units.as_chunks().0.iter().enumerate() {
            self.add_block(index, block, weights);
        }
    }

    #[inline(always)]
    pub(super) fn sum(&self) -> i32 {
        self.sums.into_iter().fold(0, i32::wrapping_add)
    }
}
