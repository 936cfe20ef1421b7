//! The rules of chess: positions, legal moves, notation and how games end.

#[doc(hidden)]
pub mod attacks;
mod bitboard;
mod board;
mod castling;
pub(crate) mod cpu;
mod divide;
mod game;
mod illegal;
mod material;
pub(crate) mod movegen;
pub(crate) mod moves;
pub mod notation;
mod outcome;
mod perft;
mod piece;
mod position;
mod premoves;
mod rules;
mod setup;
mod square;
mod status;
mod threats;
pub mod winnable;
#[doc(hidden)]
pub mod zobrist;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use castling::CastlingSide;
pub use divide::{divide, divide_until};
pub use game::Game;
pub use illegal::{IllegalMove, IllegalReason};
pub use moves::{Move, MoveList};
pub use outcome::{Declared, Outcome};
pub use perft::perft;
pub use piece::{Color, ColoredPiece, Piece};
pub use position::Position;
pub use rules::Rules;
pub use setup::{IllegalPosition, Repair, Setup};
pub use square::{File, Rank, Square};
pub use status::{Claim, State};
pub use threats::{Check, Pin};
