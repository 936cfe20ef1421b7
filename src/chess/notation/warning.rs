//! What a reader had to assume or drop.

use std::fmt;

use crate::chess::{Repair, Square};

/// A gap in a position's text that was filled, or a claim in it that was dropped.
/// It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// No side to move was given, so it is White.
    TurnAssumed,
    /// No castling rights were given, so kings and rooks at home have them.
    CastlingAssumed,
    /// A listing's `EP` named this square, where no pawn can have just arrived by a double step.
    NoDoubleStep(Square),
    /// The board contradicted a claim.
    Repaired(Repair),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TurnAssumed => f.write_str("No side to move was given, so it is White's turn."),
            Self::CastlingAssumed => f.write_str(
                "No castling rights were given, so kings and rooks on their home squares have them.",
            ),
            Self::NoDoubleStep(square) => {
                write!(f, "EP was dropped: no pawn can have just made a double step to {square}.")
            }
            Self::Repaired(repair) => repair.fmt(f),
        }
    }
}
