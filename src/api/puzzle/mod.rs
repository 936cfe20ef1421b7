//! Choosing puzzles, and trying one.

mod answer;
mod choice;
mod request;

pub use {answer::*, choice::*, request::*};
