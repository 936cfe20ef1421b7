//! Parameters: how each type is read, the groups that requests share, and the pass that checks their names.

mod arguments;
mod clocks;
mod declared;
mod enums;
mod game;
mod games_text;
mod json;
mod lenient;
mod moves;
mod numbers;
mod search;
mod suggest;

pub(crate) use autochess_core::{scalars::word, string_enum};

pub(crate) use self::{arguments::*, json::*, lenient::*, suggest::nearest};
pub use self::{clocks::*, declared::*, game::*, games_text::*, moves::*, numbers::*, search::*};
