//! Positions and moves as text.
//!
//! The readers take text as people type and paste it, and the writers give one clean form.
//! [`Fen`], [`Listing`] and [`WrittenMove`] are read without a position or rules, and then resolved
//! against them. [`Position::from_fen`](super::Position::from_fen) and
//! [`Position::parse_move`](super::Position::parse_move) do both steps at once. Whole games are in [`pgn`].

mod castling_field;
mod diagram;
#[doc(hidden)]
pub mod epd;
mod fen;
#[doc(hidden)]
pub mod fen_writer;
mod game_language;
mod kind;
mod language;
mod listing;
mod move_list;
mod move_reader;
mod numbering;
pub mod pgn;
mod resolve;
#[doc(hidden)]
pub mod san;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod uci;
mod warning;
mod written_move;

pub use fen::{Fen, FenError};
pub use kind::TextKind;
pub use language::Language;
pub use listing::Listing;
pub use move_list::{read_moves, split_moves};
pub use numbering::Numbering;
pub use resolve::MoveError;
pub use text::SyntaxError;
pub use warning::Warning;
pub use written_move::WrittenMove;
