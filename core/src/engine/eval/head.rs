//! From the hidden layers to the value.
//!
//! Most of the value is a weighted sum of the units' squares. A sum cannot say that one thing matters
//! only given another, as an extra pawn does in a drawn ending, so a small second layer adds to it.
//! That layer reads 64 pools, each a weighted sum of one unit in 32: a thirty-second of a dense layer's work.

use bytemuck::{Pod, Zeroable};

use super::simd::{LINE, Lanes, Simd, Sums};
use super::vector::{Block, ByteRow, Row};
use super::{ACTIVATION_ONE, OUTPUT_ONE, OUTPUT_SCALE};
use crate::engine::value::Value;

/// The pools that each hidden unit goes into. Unit `i` goes into pool `i % LINE` of each set.
pub const POOL_SETS: usize = 2;
/// The second layer reads the pools, then the direct sum, then a constant that serves as its bias.
pub const SECOND_INPUTS: usize = POOL_SETS * LINE + 2;
/// The width of the second layer.
pub const SECOND: usize = 32;
/// 1.0 among the second layer's inputs.
pub const SECOND_INPUT_ONE: i32 = 32 * ACTIVATION_ONE;
/// 1.0 among its weights.
pub const SECOND_WEIGHT_ONE: i32 = 1024;
/// 1.0 in the direct sum.
pub const DIRECT_ONE: i32 = ACTIVATION_ONE * ACTIVATION_ONE * OUTPUT_ONE;
/// The direct sum is divided by this to become one of its inputs.
pub const DIRECT_DIVISOR: i32 = 2048;

/// Takes a sum of the second layer to the scale of an activation.
const SECOND_DIVISOR: i32 = SECOND_INPUT_ONE * SECOND_WEIGHT_ONE / ACTIVATION_ONE;

/// The weights after the hidden layer, for one phase. Each pair is for the mover, then the other side.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// Of each unit's square, in the value.
    pub direct: [Row; 2],
    /// Of each unit, in its pool of each set. See [`pooling_index`] for their order.
    pub pooling: [[ByteRow; POOL_SETS]; 2],
    /// The second layer.
    pub second: SecondLayer,
}

/// The weights into and out of the second layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SecondLayer {
    /// By pair of inputs, by unit, and by input of the pair.
    pub inputs: [[[i16; 2]; SECOND]; SECOND_INPUTS / 2],
    /// Of each unit's square, in the value.
    pub outputs: [i16; SECOND],
    /// In the engine's values.
    pub bias: i16,
}

/// Where a unit's weight is in a pooling row: two lines are interleaved, since they are weighed as one.
pub fn pooling_index(unit: usize) -> usize {
    unit / (2 * LINE) * 2 * LINE + unit % LINE * 2 + unit / LINE % 2
}

/// A value while it is being worked out.
pub(super) struct Output<S> {
    simd: S,
    direct: Sums,
    pools: [Lanes; POOL_SETS],
}

impl<S: Simd> Output<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, direct: [0; _], pools: [[0; _]; _] }
    }

    /// Adds block `index` of the hidden layer at `place` in the turn: 0 for the mover's.
    #[inline(always)]
    pub(super) fn add_block(&mut self, head: &Head, place: usize, index: usize, units: &Block) {
        let pairs = units.as_chunks::<LINE>().0.as_chunks::<2>().0;
        for (pair, &[first, second]) in (index * pairs.len()..).zip(pairs) {
            let clipped = [self.simd.clip(first), self.simd.clip(second)];
            for (line, clipped) in (2 * pair..).zip(clipped) {
                let weights = head.direct[place].as_chunks().0[line];
                self.direct = self.simd.weigh_squares(self.direct, clipped, weights);
            }
            for (pools, row) in self.pools.iter_mut().zip(&head.pooling[place]) {
                *pools = self.simd.pool(*pools, clipped, row.as_chunks().0[pair]);
            }
        }
    }

    /// Adds a whole hidden layer.
    #[inline(always)]
    pub(super) fn add(&mut self, head: &Head, place: usize, units: &Row) {
        for (index, block) in units.as_chunks().0.iter().enumerate() {
            self.add_block(head, place, index, block);
        }
    }

    /// The mover's value, once both hidden layers are in.
    #[inline(always)]
    pub(super) fn value(&self, head: &Head) -> Value {
        let direct = self.direct.into_iter().fold(0, i32::wrapping_add);
        let sum = i64::from(direct) + i64::from(self.second_layer(&head.second, direct));
        (sum * i64::from(OUTPUT_SCALE) / i64::from(DIRECT_ONE)) as Value + Value::from(head.second.bias)
    }

    /// What the second layer adds to the `direct` sum.
    #[inline(always)]
    fn second_layer(&self, weights: &SecondLayer, direct: i32) -> i32 {
        // Starting from a half makes the division round to the nearest.
        let mut sums: [Sums; SECOND / 16] = [[SECOND_DIVISOR / 2; _]; _];
        let [by_pools @ .., by_rest] = &weights.inputs;
        // A copy, since indexing the pools themselves would keep them out of registers all along.
        let pools = std::hint::black_box(self.pools);
        for (&pair, row) in pools.as_flattened().as_chunks().0.iter().zip(by_pools) {
            self.mix(&mut sums, pair, row);
        }
        let direct = (direct / DIRECT_DIVISOR).clamp(i16::MIN.into(), i16::MAX.into());
        self.mix(&mut sums, [direct as i16, SECOND_INPUT_ONE as i16], by_rest);
        let mut total = 0i32;
        for (&sum, &weight) in sums.as_flattened().iter().zip(&weights.outputs) {
            let unit = (sum >> SECOND_DIVISOR.ilog2()).clamp(0, ACTIVATION_ONE);
            total = total.wrapping_add(unit * unit * i32::from(weight));
        }
        total
    }

    #[inline(always)]
    fn mix(&self, sums: &mut [Sums; SECOND / 16], pair: [i16; 2], row: &[[i16; 2]; SECOND]) {
        for (sums, &weights) in sums.iter_mut().zip(row.as_chunks().0) {
            *sums = self.simd.mix(*sums, pair, weights);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::cpu::Portable;
    use crate::engine::eval::HIDDEN;

    #[test]
    fn the_second_layer_makes_one_unit_count_only_with_another() {
        // Units 40 and 97 go into pools 8 and 1, of different sets and from different sides.
        let mut head = Head::zeroed();
        head.pooling[0][0][pooling_index(40)] = 32;
        head.pooling[1][1][pooling_index(97)] = 32;
        let one = SECOND_WEIGHT_ONE as i16;
        for (input, weight) in [(8, one), (LINE + 1, one), (SECOND_INPUTS - 1, -one)] {
            head.second.inputs[input / 2][20][input % 2] = weight;
        }
        head.second.outputs[20] = OUTPUT_ONE as i16;
        let value = |ours: i16, theirs: i16| {
            let (mut output, mut units) = (Output::new(Portable), [[0; HIDDEN]; 2]);
            (units[0][40], units[1][97]) = (ours, theirs);
            (0..2).for_each(|place| output.add(&head, place, &units[place]));
            output.value(&head)
        };
        assert_eq!([value(0, 0), value(127, 0), value(0, 900), value(127, 900)], [0, 0, 0, OUTPUT_SCALE]);
    }
}
