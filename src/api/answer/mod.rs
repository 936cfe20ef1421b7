//! The parts that answers are made of.

mod about;
mod achievement;
mod assessment;
mod explanation;
mod factor;
mod format;
mod game;
mod legal_moves;
mod line;
mod moves;
mod premoves;
mod puzzle;
mod score;
mod status;

pub use self::{
    about::*, achievement::*, assessment::*, explanation::*, factor::*, format::*, game::*, legal_moves::*,
    line::*, moves::*, premoves::*, puzzle::*, score::*, status::*,
};
