//! One phase's second layer while it is trained. It is small, so it runs in floating point.

use autochess::engine::eval::OUTPUT_ONE;
use autochess::engine::eval::head::{SECOND, SECOND_INPUTS, SECOND_WEIGHT_ONE, SecondLayer};
use bytemuck::{Pod, Zeroable};

use super::adam::{Adam, Trained};
use super::model::OUTPUT_LIMIT;

/// Keeps a unit's sum well within 32 bits.
const INPUT_LIMIT: f32 = 8.0;

/// The pools, the direct sum and 1.
pub type Inputs = [f32; SECOND_INPUTS];
pub type Units = [f32; SECOND];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Second {
    pub inputs: [Trained<SECOND>; SECOND_INPUTS],
    pub outputs: Trained<SECOND>,
    pub input_gradients: [Units; SECOND_INPUTS],
    pub output_gradients: Units,
    /// The inputs' weights by unit, for going backward.
    transposed: [Inputs; SECOND],
}

impl Second {
    /// `within(size)` gives a random number between `-size` and `size`.
    pub fn randomise(&mut self, mut within: impl FnMut(f32) -> f32) {
        let [pools @ .., direct, bias] = &mut self.inputs;
        pools.iter_mut().for_each(|row| row.weights.fill_with(|| within(0.1)));
        direct.weights.fill_with(|| within(0.8));
        // A unit learns only while it is between 0 and 1.
        bias.weights.fill_with(|| 0.3 + within(0.2));
        self.outputs.weights.fill_with(|| within(0.05));
    }

    pub fn adopt(&mut self, layer: &SecondLayer) {
        for (input, row) in self.inputs.iter_mut().enumerate() {
            row.weights =
                layer.inputs[input / 2].map(|pair| f32::from(pair[input % 2]) / SECOND_WEIGHT_ONE as f32);
        }
        self.outputs.weights = layer.outputs.map(|weight| f32::from(weight) / OUTPUT_ONE as f32);
    }

    /// The integers, as the engine holds them.
    pub fn rounded(&self, bias: i16) -> SecondLayer {
        let round = |weight: f32, one: i32| (weight * one as f32).round() as i16;
        let pair = |pair: usize, unit: usize| {
            [0, 1].map(|input| round(self.inputs[2 * pair + input].weights[unit], SECOND_WEIGHT_ONE))
        };
        SecondLayer {
            inputs: std::array::from_fn(|index| std::array::from_fn(|unit| pair(index, unit))),
            outputs: self.outputs.weights.map(|weight| round(weight, OUTPUT_ONE)),
            bias,
        }
    }

    /// The clipped units, and what they add to the output.
    #[inline(always)]
    pub fn forward(&self, inputs: &Inputs) -> (Units, f32) {
        let mut units = product(inputs, |input| &self.inputs[input].weights);
        let mut terms = [0.0; SECOND];
        for unit in 0..SECOND {
            units[unit] = units[unit].clamp(0.0, 1.0);
            terms[unit] = units[unit] * units[unit] * self.outputs.weights[unit];
        }
        (units, terms.iter().sum())
    }

    /// Adds to the gradients, given the loss's `slope` by the output. Returns its slope by each input.
    #[inline(always)]
    pub fn backward(&mut self, inputs: &Inputs, units: Units, slope: f32) -> Inputs {
        let mut slopes = [0.0; SECOND];
        for unit in 0..SECOND {
            self.output_gradients[unit] += slope * units[unit] * units[unit];
            let unclipped = 2.0 * slope * units[unit] * self.outputs.weights[unit];
            slopes[unit] = if units[unit] < 1.0 { unclipped } else { 0.0 };
        }
        for (gradients, &input) in self.input_gradients.iter_mut().zip(inputs) {
            add_scaled(gradients, input, &slopes);
        }
        product(&slopes, |unit| &self.transposed[unit])
    }

    /// Moves every weight against its gradient, and clears the gradient.
    pub fn descend(&mut self, adam: &Adam) {
        for (row, gradients) in self.inputs.iter_mut().zip(&mut self.input_gradients) {
            adam.step(row, &std::mem::take(gradients), INPUT_LIMIT);
        }
        adam.step(&mut self.outputs, &std::mem::take(&mut self.output_gradients), OUTPUT_LIMIT);
        self.transposed = std::array::from_fn(|unit| self.inputs.each_ref().map(|row| row.weights[unit]));
    }
}

/// The sum of each `row` times its number of `vector`.
#[inline(always)]
fn product<'a, const N: usize>(vector: &[f32], row: impl Fn(usize) -> &'a [f32; N]) -> [f32; N] {
    let mut sums = [0.0; N];
    for (index, &scale) in vector.iter().enumerate() {
        add_scaled(&mut sums, scale, row(index));
    }
    sums
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], scale: f32, row: &[f32; N]) {
    // Without this barrier the compiler vectorises across the caller's rows, which is five times slower.
    std::hint::black_box(());
    for index in 0..N {
        sums[index] += scale * row[index];
    }
}
