//! The forward pass over a group of samples.
//!
//! As far as the pools it runs on the integers that the engine uses, which saves memory traffic and
//! lets training allow for their rounding.

use autochess::engine::eval::features::phase;
use autochess::engine::eval::head::{DIRECT_DIVISOR, DIRECT_ONE, POOL_SETS, SECOND_INPUT_ONE, SECOND_INPUTS};
use autochess::engine::eval::{ACTIVATION_ONE, LINE, OUTPUT_SCALE};
use bytemuck::Zeroable;

use super::loss::loss_and_slope;
use super::model::{LANES, Model, TILES, Tile};
use super::second::{Inputs, Units};
use crate::data::Sample;
use crate::wide::{dot, vectorised};

/// The most samples in one pass.
pub const GROUP: usize = 4096;
/// Each sample is seen from both sides: view `2 * i` is sample `i`'s mover.
const VIEWS: usize = 2 * GROUP;
pub const ONE: i16 = ACTIVATION_ONE as i16;
/// The second layer's input for a direct output of 1.0.
pub const DIRECT_GAIN: f32 = DIRECT_ONE as f32 / (DIRECT_DIVISOR * SECOND_INPUT_ONE) as f32;

/// One number for each pool.
pub type Pools<T> = [[T; LINE]; POOL_SETS];

/// What the last forward pass found.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub struct Pass {
    /// By tile and view: the clipped hidden units.
    pub hidden: [[[u8; LANES]; VIEWS]; TILES],
    pools: [Pools<i16>; GROUP],
    pub second_units: [Units; GROUP],
    inputs: [[u16; 32]; VIEWS],
    piece_counts: [u8; GROUP],
    direct: [i32; GROUP],
    pub values: [f32; GROUP],
    /// The loss's slope by each value.
    pub slopes: [f32; GROUP],
    pub samples: usize,
}

impl Pass {
    /// Evaluates `samples`, and returns their summed loss.
    pub fn forward(&mut self, model: &Model, samples: &[Sample]) -> f64 {
        self.list_inputs(samples);
        self.direct.fill(0);
        self.pools.fill(Pools::zeroed());
        for (index, tile) in model.tiles.iter().enumerate() {
            vectorised(
                #[inline(always)]
                || self.forward_tile(index, tile),
            );
        }
        vectorised(
            #[inline(always)]
            || self.forward_second(model),
        );
        let mut total = 0.0;
        for (i, sample) in samples.iter().enumerate() {
            let (loss, slope) = loss_and_slope(self.values[i], sample.label.into());
            self.slopes[i] = slope;
            total += f64::from(loss);
        }
        total
    }

    #[inline(always)]
    pub fn phase(&self, sample: usize) -> usize {
        phase(self.piece_counts[sample % GROUP].into())
    }

    /// Which of a tile's outputs weigh `view`.
    #[inline(always)]
    pub fn output_row(&self, view: usize) -> usize {
        2 * self.phase(view / 2) + view % 2
    }

    #[inline(always)]
    pub fn inputs_of(&self, view: usize) -> &[u16] {
        &self.inputs[view][..self.piece_counts[view / 2].into()]
    }

    #[inline(always)]
    pub fn second_inputs(&self, sample: usize) -> Inputs {
        let mut inputs = [1.0; SECOND_INPUTS];
        let [pools @ .., direct, _] = &mut inputs;
        for (input, &pool) in pools.iter_mut().zip(self.pools[sample].as_flattened()) {
            *input = f32::from(pool) * (1.0 / SECOND_INPUT_ONE as f32);
        }
        *direct = self.direct[sample] as f32 * (DIRECT_GAIN / DIRECT_ONE as f32);
        inputs
    }

    fn list_inputs(&mut self, samples: &[Sample]) {
        self.samples = samples.len();
        for ((sample, inputs), count) in
            samples.iter().zip(self.inputs.as_chunks_mut::<2>().0).zip(&mut self.piece_counts)
        {
            let views = sample.views();
            *count = sample.occupied().count().min(32) as u8;
            for (slot, (square, colored)) in (0..32).zip(sample.pieces()) {
                inputs[0][slot] = views[0].input(colored, square) as u16;
                inputs[1][slot] = views[1].input(colored, square) as u16;
            }
        }
    }

    #[inline(always)]
    fn forward_tile(&mut self, index: usize, tile: &Tile) {
        for view in 0..2 * self.samples {
            let (sample, row) = (view / 2, self.output_row(view));
            let mut units = [0i16; LANES];
            for &input in self.inputs_of(view) {
                let weights = &tile.inputs[usize::from(input)];
                for lane in 0..LANES {
                    units[lane] = units[lane].wrapping_add(weights[lane].into());
                }
            }
            let [direct, pooling @ ..] = &tile.outputs[row];
            let (mut bytes, mut weighted) = ([0; LANES], [0; LANES]);
            for lane in 0..LANES {
                units[lane] = units[lane].clamp(0, ONE);
                bytes[lane] = units[lane] as u8;
                weighted[lane] = units[lane].wrapping_mul(direct[lane]);
            }
            self.hidden[index][view] = bytes;
            self.direct[sample] += dot(&weighted, &units);
            for (pools, weights) in self.pools[sample].iter_mut().zip(pooling) {
                *pools = pooled(*pools, &units, weights);
            }
        }
    }

    #[inline(always)]
    fn forward_second(&mut self, model: &Model) {
        for sample in 0..self.samples {
            let phase = self.phase(sample);
            let (units, second) = model.second[phase].forward(&self.second_inputs(sample));
            let output = self.direct[sample] as f32 / DIRECT_ONE as f32 + second;
            self.second_units[sample] = units;
            self.values[sample] = output * OUTPUT_SCALE as f32 + f32::from(model.output_bias(phase));
        }
    }
}

#[inline(always)]
fn pooled(mut pools: [i16; LINE], units: &[i16; LANES], weights: &[i16; LANES]) -> [i16; LINE] {
    for (units, weights) in units.as_chunks::<LINE>().0.iter().zip(weights.as_chunks::<LINE>().0) {
        for lane in 0..LINE {
            pools[lane] = pools[lane].saturating_add(units[lane].wrapping_mul(weights[lane]));
        }
    }
    pools
}
