//! The network while it is trained: floating-point weights, and the integers that they round to.
//!
//! An input's weight is the sum of one shared by all king zones and one of its own zone, so that
//! rare zones learn from common ones. The hidden layer is cut into tiles, each laid out by itself so
//! that the rows in use fit the second-level cache.

use autochess::engine::eval::features::{INPUTS, KING_ZONES, PER_KING_ZONE, PHASES};
use autochess::engine::eval::head::{POOL_SETS, pooling_index};
use autochess::engine::eval::{ACTIVATION_ONE, HIDDEN, Network, OUTPUT_ONE, OUTPUT_SCALE};
use autochess::engine::memory::Pages;
use bytemuck::{Pod, Zeroable};

use super::adam::{Adam, Trained};
use super::second::Second;
use crate::wide::vectorised;

/// Hidden units in a tile.
pub const LANES: usize = 128;
pub const TILES: usize = HIDDEN / LANES;
/// The largest weight of an input, which must fit a byte.
const INPUT_LIMIT: f32 = i8::MAX as f32 / ACTIVATION_ONE as f32;
/// The largest output weight whose product with a clipped unit fits 16 bits.
pub const OUTPUT_LIMIT: f32 = 255.0 / OUTPUT_ONE as f32;
/// The largest pooling weight, which must fit a byte.
const POOLING_LIMIT: f32 = i8::MAX as f32 / OUTPUT_ONE as f32;

/// By phase, for the mover and then the other side: the direct row, and then the pooling rows.
type Outputs<T> = [[T; 1 + POOL_SETS]; 2 * PHASES];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Tile {
    pub inputs: [[i8; LANES]; INPUTS],
    pub outputs: Outputs<[i16; LANES]>,
    pub input_gradients: [[f32; LANES]; INPUTS],
    pub output_gradients: Outputs<[f32; LANES]>,
    shared: [Trained<LANES>; PER_KING_ZONE],
    zoned: [[Trained<LANES>; KING_ZONES]; PER_KING_ZONE],
    output_weights: Outputs<Trained<LANES>>,
}

/// Plain data throughout: its bytes are the checkpoint.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Model {
    pub tiles: [Tile; TILES],
    pub second: [Second; PHASES],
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
        let mut within = |size: f32| (2.0 * random.f32() - 1.0) * size;
        // The phases start alike, so that they ask the same of each hidden unit.
        for tile in &mut model.tiles {
            tile.shared.iter_mut().for_each(|row| row.weights.fill_with(|| within(0.08)));
            let phases = tile.output_weights.as_chunks_mut::<2>().0;
            for [direct, pooling @ ..] in &mut phases[0] {
                direct.weights.fill_with(|| within(0.1));
                pooling.iter_mut().for_each(|row| row.weights.fill_with(|| within(0.2)));
            }
            phases.fill(phases[0]);
        }
        model.second[0].randomise(within);
        model.second = [model.second[0]; PHASES];
        model.descend(&Adam::new(0.0, 0.0, 1));
        pages
    }

    /// Takes over the weights of `network`. What the king zones have in common becomes the shared part.
    /// A tile that it does not use keeps its random inputs, since units that are all zero never learn.
    pub fn adopt(&mut self, network: &Network) {
        let weights = network.weights();
        for (index, tile) in self.tiles.iter_mut().enumerate() {
            for (row, [direct, pooling @ ..]) in tile.output_weights.iter_mut().enumerate() {
                let head = &weights.heads[row / 2];
                direct.weights = real_lanes(index, OUTPUT_ONE, |unit| head.direct[row % 2][unit]);
                for (trained, set) in pooling.iter_mut().zip(&head.pooling[row % 2]) {
                    trained.weights = real_lanes(index, OUTPUT_ONE, |unit| set[pooling_index(unit)].into());
                }
            }
            if tile.output_weights.iter().all(|[direct, ..]| direct.weights == [0.0; LANES]) {
                continue;
            }
            for feature in 0..PER_KING_ZONE {
                let zones: [_; KING_ZONES] = std::array::from_fn(|zone| {
                    real_lanes(index, ACTIVATION_ONE, |unit| {
                        weights.inputs[zone * PER_KING_ZONE + feature][unit].into()
                    })
                });
                for lane in 0..LANES {
                    let shared = zones.iter().map(|zone| zone[lane]).sum::<f32>() / KING_ZONES as f32;
                    tile.shared[feature].weights[lane] = shared;
                    for (own, zone) in tile.zoned[feature].iter_mut().zip(&zones) {
                        own.weights[lane] = zone[lane] - shared;
                    }
                }
            }
        }
        for (phase, head) in weights.heads.iter().enumerate() {
            self.bias.weights[phase] = f32::from(head.second.bias) / OUTPUT_SCALE as f32;
            self.second[phase].adopt(&head.second);
        }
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
        self.second.iter_mut().for_each(|second| second.descend(&adam.scaled(1.0, 0.25)));
        adam.step(&mut self.bias, &std::mem::take(&mut self.bias_gradients), OUTPUT_LIMIT);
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
            for (row, lanes) in weights.inputs.iter_mut().zip(&tile.inputs) {
                row.as_chunks_mut().0[index] = *lanes;
            }
            for (row, [direct, pooling @ ..]) in tile.outputs.iter().enumerate() {
                let head = &mut weights.heads[row / 2];
                head.direct[row % 2].as_chunks_mut().0[index] = *direct;
                for (set, lanes) in head.pooling[row % 2].iter_mut().zip(pooling) {
                    for (unit, &weight) in (index * LANES..).zip(lanes) {
                        set[pooling_index(unit)] = weight as i8;
                    }
                }
            }
        }
        for (phase, head) in weights.heads.iter_mut().enumerate() {
            head.second = self.second[phase].rounded(self.output_bias(phase));
        }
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
                zoned.step(&mut self.zoned[feature][zone], gradients, INPUT_LIMIT);
                for lane in 0..LANES {
                    total[lane] += std::mem::take(&mut gradients[lane]);
                }
            }
            adam.step(&mut self.shared[feature], &total, INPUT_LIMIT);
            for zone in 0..KING_ZONES {
                let (shared, own) = (&self.shared[feature].weights, &self.zoned[feature][zone].weights);
                let rounded = &mut self.inputs[zone * PER_KING_ZONE + feature];
                for lane in 0..LANES {
                    rounded[lane] =
                        round((shared[lane] + own[lane]) * ACTIVATION_ONE as f32).clamp(-127, 127) as i8;
                }
            }
        }
        for (row, kinds) in self.output_weights.iter_mut().enumerate() {
            for (kind, trained) in kinds.iter_mut().enumerate() {
                let limit = if kind == 0 { OUTPUT_LIMIT } else { POOLING_LIMIT };
                adam.step(trained, &self.output_gradients[row][kind], limit);
                self.output_gradients[row][kind] = [0.0; LANES];
                self.outputs[row][kind] = trained.weights.map(|weight| round(weight * OUTPUT_ONE as f32));
            }
        }
    }
}

/// The `weight` of each of a tile's units, where `one` stands for 1.0.
fn real_lanes(tile: usize, one: i32, weight: impl Fn(usize) -> i16) -> [f32; LANES] {
    std::array::from_fn(|lane| f32::from(weight(tile * LANES + lane)) / one as f32)
}

/// Adding 1.5 * 2^23 leaves the nearest integer in the low bits. Unlike a cast, this vectorises.
#[inline(always)]
pub fn round(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}
