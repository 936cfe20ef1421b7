//! Positions and moves as text.

mod fen;
mod uci;

pub use fen::FenError;
