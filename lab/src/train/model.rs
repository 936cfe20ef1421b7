//! The network while it is trained: floating-point weights, and the integers that they round to.
//!
//! An input's weight is the sum of one shared by all king zones and one of its own zone, so that
//! rare zones learn from common ones. The hidden layer is cut into tiles, each laid out by itself so
//! that the rows in use fit the second-level cache.

use autochess::engine::eval::features::{INPUTS, KING_ZONES, PER_KING_ZONE, PHASES};
use autochess::engine::eval::{ACTIVATION_ONE, HIDDEN, Network, OUTPUT_ONE, OUTPUT_SCALE};
use autochess::engine::memory::Pages;
use bytemuck::{Pod, Zeroable};

use super::adam::{Adam, Trained};
use crate::wide::vectorised;

/// Hidden units in a tile.
pub const LANES: usize = 128;
pub const TILES: usize = HIDDEN / LANES;
/// The largest weight: 127 in the output layer's integers, and safe from overflow in the hidden layer's.
const WEIGHT_LIMIT: f32 = 127.0 / OUTPUT_ONE as f32;

/// A tile's share of a row of integers.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Lanes(pub [i16; LANES]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile {
    pub inputs: [Lanes; INPUTS],
    /// By phase, for the mover and then the other side.
    pub outputs: [Lanes; 2 * PHASES],
    pub input_gradients: [[f32; LANES]; INPUTS],
    pub output_gradients: [[f32; LANES]; 2 * PHASES],
    shared: [Trained<LANES>; PER_KING_ZONE],
    zoned: [[Trained<LANES>; KING_ZONES]; PER_KING_ZONE],
    output_weights: [Trained<LANES>; 2 * PHASES],
}

/// Plain data throughout: its bytes are the checkpoint.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Model {
    pub tiles: [Tile; TILES],
    pub bias: Trained<PHASES>,
    pub bias_gradients: [f32; PHASES],
    /// Batches learnt from.
    pub steps: u64,
    padding: [u64; 7],
}

impl Model {
    pub fn random(seed: u64) -> Pages<Self> {
        let mut pages = Pages::<Self>::zeroed(1);
        let model = &mut pages[0];
        let mut random = fastrand::Rng::with_seed(seed);
        for tile in &mut model.tiles {
            for (rows, size) in [(&mut tile.shared[..], 0.08), (&mut tile.output_weights[..], 0.1)] {
                rows.iter_mut().for_each(|row| row.weights.fill_with(|| (2.0 * random.f32() - 1.0) * size));
            }
        }
        model.descend(&Adam::new(0.0, 0.0, 1));
        pages
    }

    /// Takes over the weights of `network`. What the king zones have in common becomes the shared part.
    /// A tile that it does not use keeps its random inputs, since units that are all zero never learn.
    pub fn adopt(&mut self, network: &Network) {
        let weights = network.weights();
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            let lanes = |row: &[i16; HIDDEN], one: i32| {
                row.as_chunks::<LANES>().0[index].map(|weight| f32::from(weight) / one as f32)
            };
            for (trained, row) in tile.output_weights.iter_mut().zip(weights.outputs.as_flattened()) {
                trained.weights = lanes(row, OUTPUT_ONE);
            }
            if tile.output_weights.iter().all(|row| row.weights == [0.0; LANES]) {
                continue;
            }
            for feature in 0..PER_KING_ZONE {
                let zones: [_; KING_ZONES] = std::array::from_fn(|zone| {
                    lanes(&weights.inputs[zone * PER_KING_ZONE + feature], ACTIVATION_ONE)
                });
                for lane in 0..LANES {
                    let mean = zones.iter().map(|zone| zone[lane]).sum::<f32>() / KING_ZONES as f32;
                    let shared = mean.clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT);
                    tile.shared[feature].weights[lane] = shared;
                    for (own, zone) in tile.zoned[feature].iter_mut().zip(&zones) {
                        own.weights[lane] = zone[lane] - shared;
                    }
                }
            }
        }
        self.bias.weights = weights.output_bias.map(|bias| f32::from(bias) / OUTPUT_SCALE as f32);
        self.descend(&Adam::new(0.0, 0.0, 1));
    }

    /// Moves every weight against its gradient, rounds it anew, and clears the gradient.
    pub fn descend(&mut self, adam: &Adam) {
        for tile in &mut self.tiles {
            vectorised(
                #[inline(always)]
                || tile.descend(adam),
            );
        }
        adam.step(&mut self.bias, &std::mem::take(&mut self.bias_gradients), WEIGHT_LIMIT);
    }

    /// A phase's output bias, in the engine's values.
    pub fn output_bias(&self, phase: usize) -> i16 {
        (self.bias.weights[phase] * OUTPUT_SCALE as f32).round() as i16
    }

    /// The integers, as the engine holds them.
    pub fn network(&self) -> Network {
        let mut network = Network::zeroed();
        let weights = network.weights_mut();
        for (index, tile) in self.tiles.iter().enumerate() {
            let rows = weights.inputs.iter_mut().chain(weights.outputs.as_flattened_mut());
            for (row, lanes) in rows.zip(tile.inputs.iter().chain(&tile.outputs)) {
                row.as_chunks_mut().0[index] = lanes.0;
            }
        }
        weights.output_bias = std::array::from_fn(|phase| self.output_bias(phase));
        network
    }
}

impl Tile {
    #[inline(always)]
    fn descend(&mut self, adam: &Adam) {
        // A zone's own weights have less evidence behind them, so they move slowly and decay fast.
        let (zoned, adam) = (adam.scaled(0.5, 1.0), adam.scaled(1.0, 0.25));
        for feature in 0..PER_KING_ZONE {
            let mut total = [0.0; LANES];
            for zone in 0..KING_ZONES {
                let gradients = &mut self.input_gradients[zone * PER_KING_ZONE + feature];
                zoned.step(&mut self.zoned[feature][zone], gradients, WEIGHT_LIMIT / 2.0);
                for lane in 0..LANES {
                    total[lane] += std::mem::take(&mut gradients[lane]);
                }
            }
            adam.step(&mut self.shared[feature], &total, WEIGHT_LIMIT);
            for zone in 0..KING_ZONES {
                let (shared, own) = (&self.shared[feature].weights, &self.zoned[feature][zone].weights);
                let rounded = &mut self.inputs[zone * PER_KING_ZONE + feature].0;
                for lane in 0..LANES {
                    rounded[lane] = round((shared[lane] + own[lane]) * ACTIVATION_ONE as f32);
                }
            }
        }
        for (row, trained) in self.output_weights.iter_mut().enumerate() {
            adam.step(trained, &self.output_gradients[row], WEIGHT_LIMIT);
            self.output_gradients[row] = [0.0; LANES];
            self.outputs[row].0 = trained.weights.map(|weight| round(weight * OUTPUT_ONE as f32));
        }
    }
}

/// Adding 1.5 * 2^23 leaves the nearest integer in the low bits. Unlike a cast, this vectorises.
#[inline(always)]
fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}
