//! The computer as an opponent: how it moves at a rating, uses its clock and ends a game.
//! `docs/internals/human.md` has the methods and the measurements.
//!
//! Public only for the lab, which fits its rules. Nothing here is promised to callers.

pub mod basic_mates;
pub(super) mod candidates;
pub mod clock;
mod dice;
pub(super) mod level;
pub mod manners;
pub(super) mod offers;
pub(super) mod persona;
pub(super) mod strength;
mod technique;
pub(super) mod turn;

/// A fitted rule's weighted sum.
fn weigh<const N: usize>(weights: [f32; N], features: [f32; N]) -> f32 {
    weights.into_iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}
