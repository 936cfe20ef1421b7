//! Reviewing games.

mod answer;
mod players;
mod request;

pub use self::{answer::*, players::*, request::*};
