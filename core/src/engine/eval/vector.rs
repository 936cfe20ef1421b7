//! The hidden layer's arithmetic. All of it wraps, so every processor gets the same integers.
//!
//! Sums of rows are plain loops, which compile to the vectors of the function they are inlined into.

use super::HIDDEN;

/// One number for each hidden unit.
pub type Row = [i16; HIDDEN];
/// One byte for each.
pub type ByteRow = [i8; HIDDEN];

/// Sums are made in local blocks of this size, so that the compiler need not prove that rows do not overlap.
const BLOCK: usize = 128;
pub(super) type Block = [i16; BLOCK];

/// Sets `target` to `source` plus the rows `added`, less the rows `removed`. Each block of the result
/// goes to `then` with its index, while it is still in registers.
#[inline(always)]
pub(super) fn update<const ADDED: usize, const REMOVED: usize>(
    target: &mut Row,
    source: &Row,
    added: [&ByteRow; ADDED],
    removed: [&ByteRow; REMOVED],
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
pub(super) fn update_many(target: &mut Row, running: &mut Row, added: &[&ByteRow], removed: &[&ByteRow]) {
    for (index, block) in running.as_chunks_mut().0.iter_mut().enumerate() {
        let sum = combined(*block, index, added, removed);
        *block = sum;
        target.as_chunks_mut().0[index] = sum;
    }
}

/// `sum`, plus block `index` of the rows `added`, less that of the rows `removed`.
#[inline(always)]
fn combined(mut sum: Block, index: usize, added: &[&ByteRow], removed: &[&ByteRow]) -> Block {
    for row in added {
        combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_add);
    }
    for row in removed {
        combine(&mut sum, &row.as_chunks().0[index], i16::wrapping_sub);
    }
    sum
}

#[inline(always)]
fn combine(sum: &mut Block, block: &[i8; BLOCK], operation: impl Fn(i16, i16) -> i16) {
    for lane in 0..BLOCK {
        sum[lane] = operation(sum[lane], block[lane].into());
    }
}
