//! The AdamW optimiser.

use bytemuck::{Pod, Zeroable};

const MOMENTUM: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.995;
/// About the gradient of an input that is seen once a batch, so rarer ones move less.
const EPSILON: f32 = 2e-8;

/// Weights, with the running mean and mean square of their gradients.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Trained<const N: usize> {
    pub weights: [f32; N],
    mean: [f32; N],
    square: [f32; N],
}

// SAFETY: three arrays of `f32` in a row, for which zero is valid.
unsafe impl<const N: usize> Zeroable for Trained<N> {}
// SAFETY: they leave no padding, and any bits are an `f32`.
unsafe impl<const N: usize> Pod for Trained<N> {}

/// The settings for one step.
pub struct Adam {
    rate: f32,
    shrink: f32,
}

impl Adam {
    /// For the `step`th step, from 1.
    pub fn new(rate: f32, decay: f32, step: u64) -> Self {
        let unbiased = (1.0 - VARIANCE_MEMORY.powf(step as f32)).sqrt() / (1.0 - MOMENTUM.powf(step as f32));
        Self { rate: rate * unbiased, shrink: rate * decay }
    }

    /// The same with these shares of the rate and of the shrinking.
    pub fn scaled(&self, rate: f32, shrink: f32) -> Self {
        Self { rate: self.rate * rate, shrink: self.shrink * shrink }
    }

    /// Takes the step, and keeps the weights within `limit`.
    #[inline(always)]
    pub fn step<const N: usize>(&self, trained: &mut Trained<N>, gradients: &[f32; N], limit: f32) {
        let Trained { weights, mean, square } = trained;
        let (rate, kept) = (self.rate, 1.0 - self.shrink);
        for i in 0..N {
            mean[i] = MOMENTUM * mean[i] + (1.0 - MOMENTUM) * gradients[i];
            square[i] = VARIANCE_MEMORY * square[i] + (1.0 - VARIANCE_MEMORY) * gradients[i] * gradients[i];
            let weight = weights[i] * kept - rate * mean[i] / (square[i].sqrt() + EPSILON);
            let weight = if weight < limit { weight } else { limit };
            weights[i] = if weight > -limit { weight } else { -limit };
        }
    }
}
