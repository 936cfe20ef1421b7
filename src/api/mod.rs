//! Each operation's request, answer and errors, as serde types, and the steps of it that are quick.
//!
//! `service::Service` has a method for each request. A request can be built field by field, or read by serde from
//! the same JSON that its route takes. The doc comments of the fields are the OpenAPI file's descriptions.
//!
//! ```
//! use autochess::api::{GameParams, Limits, MovesRequest};
//!
//! let game = GameParams { moves: Some("e4".into()), ..GameParams::default() };
//! let request = MovesRequest { game, from: Some("g8".into()), ..MovesRequest::default() };
//! let answer = request.answer(&Limits::DEFAULT)?;
//! assert!(answer.legal_moves.iter().map(|mv| mv.san.to_string()).eq(["Nf6", "Nh6"]));
//! # Ok::<(), autochess::api::Problem>(())
//! ```

#![cfg_attr(not(feature = "server"), allow(dead_code, unused_imports, reason = "only the service searches"))]

mod animation;
mod answer;
pub(crate) mod batch;
mod best_move;
mod board;
mod explain;
mod games;
mod heading;
mod limits;
mod moves;
mod params;
mod perft;
mod play;
mod position;
mod problem;
mod puzzle;
mod review;
pub(crate) mod schema;
mod search;
mod status;

pub use self::{
    animation::*, answer::*, best_move::*, board::*, explain::*, games::*, heading::*, limits::*, moves::*,
    params::*, perft::*, play::*, position::*, problem::*, puzzle::*, review::*, search::*, status::*,
};
pub use crate::ascii::Ascii;
