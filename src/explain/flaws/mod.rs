//! What is plainly wrong with a move: the oversight behind a tactic, or a lasting concession.

mod concessions;
mod oversights;
mod replies;
mod weighing;

pub(super) use self::concessions::improves;
pub(super) use self::oversights::oversight;
pub(super) use self::weighing::{Lines, besides_miss, in_pawn_ending, positional};
use super::board::replay::{Placed, placed};
use super::factors::FactorKind;
use super::named::named_enum;
use crate::chess::{Board, Square};

named_enum! {
    /// Something wrong with a move. Unless it says otherwise, its piece is the one that moved.
    FlawKind {
        /// Mate was already threatened. The piece is the king.
        IgnoresMateThreat = "ignores_mate_threat",
        /// It takes a piece, which is the one named, and loses more to the recapture.
        TakesDefendedPiece = "takes_defended_piece",
        /// It goes where it can be taken at a profit.
        MovesIntoAttack = "moves_into_attack",
        /// The piece named was hanging, and still is.
        IgnoresAttack = "ignores_attack",
        /// It was defending the piece named, which now falls.
        AbandonsDefence = "abandons_defence",
        /// It was shielding the piece named, which is now attacked.
        OpensLine = "opens_line",
        /// It gets between the piece named and its defender.
        BlocksDefender = "blocks_defender",
        /// It leaves the piece named pinned, so that it no longer defends.
        PinsOwnPiece = "pins_own_piece",
        /// It was guarding the square that the reply goes to.
        AbandonsSquare = "abandons_square",
        /// The reply was already threatened. The piece is the one that makes it.
        IgnoresThreat = "ignores_threat",
        /// On its new square it is a target of the tactic that follows.
        WalksIntoTactic = "walks_into_tactic",
        /// It does not take back the piece named, which has just captured.
        FailsToRecapture = "fails_to_recapture",
        /// The king goes too far away to catch a passed pawn, which is the one named.
        LeavesSquareOfPawn = "leaves_square_of_pawn",
        /// In a pawn ending, the reply takes the opposition. The piece is the enemy king.
        LosesOpposition = "loses_opposition",
        /// In an ending, the enemy king advances to a square that was closed to it. The piece is that king.
        LetsKingIn = "lets_king_in",
        /// It trades into a pawn ending that is worse than keeping the pieces.
        TradesIntoPawnEnding = "trades_into_pawn_ending",
        /// It trades pieces, or lets them be traded, with the mover behind.
        TradesWhenBehind = "trades_when_behind",
        /// It trades off a piece that was attacking the enemy king.
        TradesAttacker = "trades_attacker",
        /// It trades an active piece for a passive one, which is the one named.
        TradesActivePiece = "trades_active_piece",
        /// The recapture develops or improves an enemy piece, which is the one named.
        HelpsOpponent = "helps_opponent",
        /// It takes back with the wrong piece.
        WrongRecapture = "wrong_recapture",
        /// The king moves, and can no longer castle.
        LosesCastling = "loses_castling",
        /// A pawn that sheltered the king advances, with the enemy queen on the board.
        WeakensKing = "weakens_king",
        /// The reply attacks the piece, which moves again.
        LosesTime = "loses_time",
        /// The rook leaves an open file, which the other side takes.
        LeavesOpenFile = "leaves_open_file",
        /// It checks or attacks the piece named, and the reply meets that at no cost.
        EmptyThreat = "empty_threat",
        /// After the reply, the opponent has a new passed pawn, which is the one named.
        AllowsPassedPawn = "allows_passed_pawn",
        /// It leaves two pawns on one file.
        DoublesPawns = "doubles_pawns",
        /// It trades one of two bishops for a knight.
        GivesUpBishopPair = "gives_up_bishop_pair",
        /// The pawn can no longer guard a square, which an enemy piece goes to. The piece is that one, on that square.
        LeavesHole = "leaves_hole",
        /// It stops guarding a square, which an enemy piece soon goes to. The piece is that one, on that square.
        GivesUpSquare = "gives_up_square",
        /// A pawn takes the best square of a knight that is still at home, which is the one named.
        TakesKnightsSquare = "takes_knights_square",
        /// The bishop faces a pawn that another protects, which is the one named.
        BluntsBishop = "blunts_bishop",
        /// The pawn leaves a square in the centre that no pawn can guard again.
        WeakensCentre = "weakens_centre",
        /// A centre pawn is traded for one from the wing.
        GivesUpCentre = "gives_up_centre",
        /// The queen takes a pawn, with pieces still at home.
        GrabsPawn = "grabs_pawn",
        /// It shuts in another piece, which is the one named.
        BlocksPiece = "blocks_piece",
        /// It stands in the way of a pawn, which is the one named, that should strike at the centre.
        BlocksPawn = "blocks_pawn",
        /// The piece has far fewer moves on its new square.
        MisplacesPiece = "misplaces_piece",
        /// It brings the queen out while the knights and bishops are still at home.
        QueenOutEarly = "queen_out_early",
        /// It spends a move on something else, with pieces still at home. One of them is named.
        NeglectsDevelopment = "neglects_development",
        /// The reply is a strong move, which the better move would not have allowed. The piece is the one that makes it, on its new square.
        AllowsStrongReply = "allows_strong_reply",
        /// The reply leads up to a strong move, a few moves later. The piece is the one that makes it, on its new square.
        AllowsFollowUp = "allows_follow_up",
        /// The reply castles, which the better move would have put off. The piece is the enemy king.
        LetsKingCastle = "lets_king_castle",
        /// The better move is of the same piece, to another square.
        WrongSquare = "wrong_square",
        /// The better move makes a threat or takes something, and this one lets the moment pass.
        TooSlow = "too_slow",
        /// In an ending, the king goes away from the middle.
        RetreatsKing = "retreats_king",
    }
}

/// Something wrong with a move, which can be seen on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flaw {
    /// What is wrong.
    pub kind: FlawKind,
    /// The piece concerned.
    pub piece: Placed,
}

impl FlawKind {
    /// Whether the reply works only because of where the piece went, or what it left.
    pub(super) const fn is_self_inflicted(self) -> bool {
        matches!(
            self,
            Self::TakesDefendedPiece
                | Self::MovesIntoAttack
                | Self::AbandonsDefence
                | Self::OpensLine
                | Self::BlocksDefender
                | Self::PinsOwnPiece
                | Self::AbandonsSquare
                | Self::WalksIntoTactic
                | Self::LosesTime
                | Self::EmptyThreat
        )
    }

    /// Whether it says only that another move was better.
    pub(super) const fn is_mere_choice(self) -> bool {
        matches!(self, Self::WrongRecapture | Self::WrongSquare | Self::TooSlow)
    }

    /// The factor that a concession costs, if there is one.
    pub(super) const fn factor(self) -> Option<FactorKind> {
        Some(match self {
            Self::LetsKingIn | Self::RetreatsKing => FactorKind::KingActivity,
            Self::LosesOpposition => FactorKind::Opposition,
            Self::LetsKingCastle | Self::LosesCastling | Self::TradesAttacker | Self::WeakensKing => {
                FactorKind::KingSafety
            }
            Self::AllowsPassedPawn | Self::LeavesSquareOfPawn => FactorKind::PassedPawn,
            Self::DoublesPawns | Self::WeakensCentre => FactorKind::WeakPawn,
            Self::GivesUpCentre => FactorKind::Centre,
            Self::GivesUpBishopPair => FactorKind::BishopPair,
            Self::LeavesHole => FactorKind::Outpost,
            Self::GrabsPawn | Self::QueenOutEarly | Self::NeglectsDevelopment | Self::TakesKnightsSquare => {
                FactorKind::Development
            }
            Self::TradesActivePiece
            | Self::HelpsOpponent
            | Self::BlocksPiece
            | Self::BluntsBishop
            | Self::MisplacesPiece => FactorKind::PieceActivity,
            _ => return None,
        })
    }
}

impl Flaw {
    /// A flaw about the piece on `square`.
    pub(super) fn at(kind: FlawKind, board: &Board, square: Square) -> Option<Self> {
        Some(Self { kind, piece: placed(board, [square]).pop()? })
    }
}
