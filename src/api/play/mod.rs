//! Playing a turn.

mod answer;
mod request;

pub use self::{answer::*, request::*};
