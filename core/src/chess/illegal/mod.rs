//! Why a move is illegal, in words that a player can act on.
//!
//! Nothing here decides legality: these functions explain moves that the generator did not give.

mod castling;
mod meant;
mod step;

pub(super) use castling::castling;
pub(super) use step::{promotion, step};

use super::{Board, Square};

/// A move that the rules forbid. It displays as a sentence that names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{attempt} is illegal: {cause}.")]
pub struct IllegalMove {
    reason: IllegalReason,
    attempt: String,
    cause: String,
    aim: Option<meant::Aim>,
}

/// The rule that an [`IllegalMove`] breaks.
// In order of how near the move comes to being legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalReason {
    /// No such piece stands where the move starts.
    NoPiece,
    /// The piece is the other side's.
    WrongTurn,
    /// The piece does not move that way.
    CannotMoveThere,
    /// Another piece is in the way, or one of the mover's own is on the target.
    Blocked,
    /// The pawn to be taken en passant did not make a double step on the last move.
    EnPassantExpired,
    /// The king or that rook has moved.
    CastlingRightLost,
    /// The king is in check, and the move does not answer it.
    InCheck,
    /// The move would uncover a check.
    Pinned,
    /// The king would cross an attacked square.
    CastlingThroughCheck,
    /// The king would land on an attacked square.
    IntoCheck,
    /// Under the house rules, an attacked rook may not castle.
    CastlingRookAttacked,
    /// The move does not promote, or not to that piece.
    BadPromotion,
}

impl IllegalReason {
    /// The variant's name in snake case, such as `wrong_turn`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoPiece => "no_piece",
            Self::WrongTurn => "wrong_turn",
            Self::CannotMoveThere => "cannot_move_there",
            Self::Blocked => "blocked",
            Self::EnPassantExpired => "en_passant_expired",
            Self::CastlingRightLost => "castling_right_lost",
            Self::InCheck => "in_check",
            Self::Pinned => "pinned",
            Self::CastlingThroughCheck => "castling_through_check",
            Self::IntoCheck => "into_check",
            Self::CastlingRookAttacked => "castling_rook_attacked",
            Self::BadPromotion => "bad_promotion",
        }
    }
}

impl IllegalMove {
    /// The rule that is broken.
    pub fn reason(&self) -> IllegalReason {
        self.reason
    }

    /// Of two readings of one text, the one that comes nearer to being legal was more likely meant.
    pub(super) fn or_nearer(self, other: Self) -> Self {
        if other.reason as u8 > self.reason as u8 { other } else { self }
    }
}

/// A reason, and the clause that explains it.
type Refusal = (IllegalReason, String);

/// Explains why a side in check cannot pass.
pub(super) fn null_move() -> IllegalMove {
    refuse("A null move".into(), (IllegalReason::InCheck, "the king is in check".into()))
}

fn refuse(attempt: String, (reason, cause): Refusal) -> IllegalMove {
    IllegalMove { reason, attempt, cause, aim: None }
}

/// `the bishop on b4`.
fn the_piece_on(board: &Board, square: Square) -> String {
    format!("the {} on {square}", board.piece_at(square).map_or("piece", |piece| piece.name()))
}

fn blocked_by(board: &Board, square: Square) -> Refusal {
    (IllegalReason::Blocked, format!("{} is in the way", the_piece_on(board, square)))
}
