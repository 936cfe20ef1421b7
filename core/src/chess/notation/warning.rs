//! What a reader had to assume or drop.

use std::fmt;

use super::Language;
use crate::chess::{Color, Repair, Square, State};
use crate::encoding::Encoding;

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
    /// A game whose tags name no rules has castling rights that only Chess960 gives, so it is Chess960.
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
    /// The piece letters are not English, and only this language, or one like it, makes the game legal.
    LanguageAssumed(Language),
    /// The game was read as English, in which `P` is a pawn, but is also legal in Dutch, where it is a knight.
    CouldBeDutch,
    /// A move on this line is marked as Black's on White's turn, so White made a null move.
    PassAssumed(usize),
    /// A tag on this line gives a player, the position or the like again, and its value is used.
    RepeatedTag(usize),
    /// A `}` on this line closes no comment, and was skipped.
    StrayBrace(usize),
    /// This side's move of this number is written as a capture, and takes nothing.
    NoCapture(Color, u32),
    /// This side's move of this number is written as a check, and is none.
    NoCheck(Color, u32),
    /// This side's move of this number is written as a mate, and is none.
    NoMate(Color, u32),
    /// The game stops at an error on this line. See [`PgnError::partial`](super::pgn::PgnError::partial).
    CutShort(usize),
    /// The moves go on after this draw, which ended the game at this ply.
    PlayedPastDraw(State, usize),
    /// The game's result is not the one that this ending gives.
    ResultAgainstBoard(State),
    /// A comment on this line has a `{` in it, and what may be moves of the game.
    MovesInComment(usize),
    /// The text is not UTF-8 and names no encoding, so it was read in the likeliest.
    EncodingAssumed(&'static Encoding),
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
                f.write_str("The game's tags name no rules, and its castling makes it Chess960.")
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
            Self::LanguageAssumed(language) => {
                write!(f, "The piece letters are not English, and were read as {}.", language.name())
            }
            Self::CouldBeDutch => {
                f.write_str("P was read as a pawn. If it is a Dutch knight, name the language: nl.")
            }
            Self::PassAssumed(line) => {
                write!(f, "A move on line {line} is marked as Black's on White's turn, so White passes.")
            }
            Self::RepeatedTag(line) => {
                write!(f, "The tag on line {line} is given twice, and the later value was used.")
            }
            Self::StrayBrace(line) => write!(f, "A '}}' on line {line} closes no comment, and was skipped."),
            Self::NoCapture(color, number) => false_mark(f, *color, *number, "capture"),
            Self::NoCheck(color, number) => false_mark(f, *color, *number, "check"),
            Self::NoMate(color, number) => false_mark(f, *color, *number, "mate"),
            Self::PlayedPastDraw(state, ply) => {
                write!(f, "The game was drawn by {} at ply {ply}, but the moves go on.", ending(*state))
            }
            Self::ResultAgainstBoard(State::Checkmate) => f.write_str(
                "The moves end in checkmate, but the result is not a win for the side that gave it.",
            ),
            Self::ResultAgainstBoard(state) => {
                write!(f, "The moves end in a draw by {}, but the result is a win.", ending(*state))
            }
            Self::MovesInComment(line) => write!(
                f,
                "A comment on line {line} has a '{{' in it. Any moves in it were not played: check its braces."
            ),
            Self::EncodingAssumed(encoding) => write!(
                f,
                "The text is not UTF-8, and was read as {}. If its letters look wrong, name its encoding.",
                encoding.name()
            ),
            Self::CutShort(line) => {
                write!(
                    f,
                    "The game was read only up to an error on line {line}. The rest is kept as a comment."
                )
            }
        }
    }
}

fn ending(state: State) -> &'static str {
    match state {
        State::InsufficientMaterial => "insufficient material",
        State::DeadPosition => "a dead position",
        State::FivefoldRepetition => "fivefold repetition",
        State::SeventyFiveMoves => "the 75-move rule",
        other => other.name(),
    }
}

fn false_mark(f: &mut fmt::Formatter<'_>, color: Color, number: u32, mark: &str) -> fmt::Result {
    let side = ["White", "Black"][color.index()];
    write!(f, "{side}'s move {number} is written as a {mark}, but is not one: it may be mistyped.")
}
