//! The evaluation: a network whose first layer is updated move by move.
//!
//! Public only for the lab, which trains it. Nothing here is promised to callers.

mod accumulators;
mod cornering;
pub mod features;
mod network;
mod vector;

pub(super) use accumulators::{Accumulators, Change};
pub(super) use cornering::cornering;
pub use network::{ACTIVATION_ONE, HIDDEN, Network, OUTPUT_ONE, OUTPUT_SCALE, Weights};
