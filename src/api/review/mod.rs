//! Reviewing games.

mod answer;
mod coaching;
mod moves;
mod players;
mod request;

pub use self::{answer::*, coaching::*, moves::*, players::*, request::*};
