//! The evaluation: a network whose first layer is updated move by move.
//!
//! Public only for the lab, which trains it. Nothing here is promised to callers.

mod accumulators;
pub mod features;
pub mod head;
mod mop_up;
mod network;
mod simd;
mod vector;

pub(super) use accumulators::{Accumulators, Delta};
pub(super) use mop_up::mop_up;
pub use network::{ACTIVATION_ONE, HIDDEN, Network, OUTPUT_ONE, OUTPUT_SCALE, Weights};
pub use simd::LINE;
