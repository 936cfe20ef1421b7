//! A model of the moves that people play, at each rating. `docs/internals/human.md` describes it.
//!
//! Public only for the lab, which trains it. Nothing here is promised to callers.

mod attack_map;
pub mod calibration;
mod features;
mod history;
mod inputs;
pub(super) mod likely;
mod lookahead;
pub mod matrix;
mod model;
pub mod network;
pub mod sample;

pub(super) use attack_map::{is_sharp, reach, wins_a_piece};
pub use features::{Pool, Situation, skill};
pub use history::History;
pub use inputs::Input;
pub use lookahead::Lookahead;
pub use model::Model;
