//! How hard a puzzle is: a small network over how often people find each move, fitted to Lichess's ratings.
//!
//! Public only for the lab, which fits it. Nothing here is promised to callers.

mod inputs;

use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
pub use inputs::{INPUTS, inputs};

use super::Puzzle;

/// Every rating is one of 256 steps from the lowest, as that is what an id can hold.
pub(super) const LOWEST: u16 = 400;
pub(super) const STEP: u16 = 10;
/// The width of the network's one hidden layer.
pub const HIDDEN: usize = 16;
/// The puzzles that the network is fitted to are seldom above the first, so it is shy of going there. What it gives
/// beyond that is multiplied by the second.
const SELDOM_ABOVE: f32 = 1550.0;
const STRETCH: f32 = 1.3;

/// The weights. Their file has them in this order, each as a little-endian `f32`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Model {
    /// From the inputs to each hidden unit.
    pub hidden: [[f32; INPUTS]; HIDDEN],
    /// From the hidden units to the rating.
    pub output: [f32; HIDDEN],
    /// From the inputs straight to the rating.
    pub direct: [f32; INPUTS],
}

/// The sum of the products.
pub fn dot(weights: &[f32], inputs: &[f32]) -> f32 {
    weights.iter().zip(inputs).map(|(weight, input)| weight * input).sum()
}

impl Model {
    /// It is blank while the file is that of other inputs, so that the lab can still fit a new one.
    pub(super) fn embedded() -> &'static Self {
        static EMBEDDED: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("model.bin")).unwrap_or(Model::zeroed()));
        &EMBEDDED
    }

    /// Reads a model's file. `None` if it is not of the right size.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let weights: Vec<_> = bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect();
        bytemuck::try_pod_read_unaligned(bytemuck::cast_slice(&weights)).ok()
    }

    /// The model's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights: &[f32] = bytemuck::cast_slice(std::slice::from_ref(self));
        weights.iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// The rating of a puzzle that has these inputs.
    pub fn rate(&self, inputs: &[f32; INPUTS]) -> u16 {
        let hidden = self.hidden.each_ref().map(|weights| dot(weights, inputs).max(0.0));
        let fitted = dot(&self.output, &hidden) + dot(&self.direct, inputs);
        let rating = fitted + (STRETCH - 1.0) * (fitted - SELDOM_ABOVE).max(0.0);
        LOWEST + STEP * u16::from(((rating - f32::from(LOWEST)) / f32::from(STEP)).round() as u8)
    }
}

impl Puzzle {
    /// The same puzzle, with the rating that `model` gives it.
    #[doc(hidden)]
    pub fn rated_by(self, model: &Model) -> Self {
        Self { rating: model.rate(&inputs(&self)), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_a_weight_for_every_input() {
        assert!(Model::from_bytes(include_bytes!("model.bin")).is_some(), "run `lab puzzles fit`");
    }
}
