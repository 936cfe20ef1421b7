//! The parts that answers are made of.

mod about;
mod explanation;
mod format;
mod game;
mod legal_moves;
mod moves;
mod premoves;
mod score;
mod status;

pub use self::{
    about::*, explanation::*, format::*, game::*, legal_moves::*, moves::*, premoves::*, score::*, status::*,
};
