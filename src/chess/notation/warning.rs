//! What a reader had to assume or drop.

use std::fmt;

use crate::chess::{Repair, Square};

/// A gap in the text of a position or a game that was filled, or a claim in it that was dropped.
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
    /// A game with no `Variant` tag has castling rights that only Chess960 gives, so it is Chess960.
    Chess960Assumed,
    /// Text outside any game, from this line on, was skipped.
    StrayText(usize),
    /// The move number on this line is out of order. Later ones are not reported.
    Misnumbered(usize),
    /// A variation cannot be played from this line on, and the rest of it became a comment.
    BrokenVariation(usize),
    /// The moves go on after a result on this line, which was dropped.
    EarlyResult(usize),
    /// The result on this line contradicts the `Result` tag, and was dropped.
    ResultConflict(usize),
    /// The moves stop on this line, short of the move or the result that was announced.
    Unfinished(usize),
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
            Self::Chess960Assumed => {
                f.write_str("The game has no Variant tag, and its castling rights make it Chess960.")
            }
            Self::StrayText(line) => {
                write!(f, "The text on line {line} is not part of a game, and was skipped.")
            }
            Self::Misnumbered(line) => {
                write!(f, "A move number on line {line} is out of order: moves may be missing.")
            }
            Self::BrokenVariation(line) => {
                write!(
                    f,
                    "A variation on line {line} cannot be played, so the rest of it is kept as a comment."
                )
            }
            Self::EarlyResult(line) => {
                write!(f, "The result on line {line} was dropped: the moves go on after it.")
            }
            Self::ResultConflict(line) => {
                write!(f, "The result on line {line} was dropped: the Result tag gives another.")
            }
            Self::Unfinished(line) => {
                write!(f, "The moves stop on line {line} with no result: the game may have been cut short.")
            }
        }
    }
}
