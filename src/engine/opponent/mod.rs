//! The computer as an opponent: how it plays at a rating, uses its clock and ends a game.
//! `docs/internals/human.md` has the methods and the measurements.
//!
//! Public only for the lab, which fits its rules. Nothing here is promised to callers.

pub mod basic_mates;
pub(super) mod candidates;
pub(super) mod level;
pub(super) mod offers;
pub(super) mod strength;
pub(super) mod turn;
