//! What one side achieves in a line, and does not in the other: the reason for a move that wins no material outright.
//!
//! An effect is what one move does. An achievement is what has come of it: the piece had to go back, the king lost its right
//! to castle, the pawn fell.

mod attack;
mod moment;
mod position;
mod rivals;
mod trades;

pub(super) use self::rivals::{Threat, allowed_and_missed};
use super::board::replay::Placed;
use super::factors::FactorKind;
use super::line::Line;
use super::named::named_enum;
use crate::chess::{Move, Position};

named_enum! {
    /// A kind of achievement. Each says what its [`Achievement::pieces`] are.
    AchievementKind {
        /// The checks never stop, and the game is drawn: the king that is checked.
        PerpetualCheck = "perpetual_check",
        /// Material is won: the piece that falls.
        WinsMaterial = "wins_material",
        /// An attacked piece has no safe square: that piece.
        Traps = "traps",
        /// A piece that has gone too far is cut off, with no safe move: that piece.
        ShutsIn = "shuts_in",
        /// Several pieces are attacked at once: those pieces.
        DoubleAttack = "double_attack",
        /// A move makes a [threat](Achievement::threat): the piece that moves.
        Threatens = "threatens",
        /// Pieces gather against the king: those pieces.
        AttacksKing = "attacks_king",
        /// Pawns advance on the king: the last that does.
        StormsKing = "storms_king",
        /// A pawn opens the centre, where the king still is: that king.
        OpensCentre = "opens_centre",
        /// A threat is met by moving a pawn in front of the king: that pawn.
        LoosensKing = "loosens_king",
        /// The king has to move, and can no longer castle: the king, on its new square.
        StopsCastling = "stops_castling",
        /// An attacked piece has to retreat: that piece, before and after.
        DrivesBack = "drives_back",
        /// A useful move attacks a piece, which has to move: that piece, before and after.
        GainsTime = "gains_time",
        /// A piece is pinned, and stays so: that piece, and the one behind it.
        Pins = "pins",
        /// A pawn is attacked, and a move is spent on its defence: that pawn.
        PressesPawn = "presses_pawn",
        /// A passed pawn is made, or advances: that pawn, as far as it gets.
        PassedPawn = "passed_pawn",
        /// In an ending, the king advances: the king, as far as it gets.
        AdvancesKing = "advances_king",
        /// A trade leaves a doubled or isolated pawn: that pawn.
        DamagesPawns = "damages_pawns",
        /// A trade leaves only this side with two bishops: the bishop that is taken.
        WinsBishopPair = "wins_bishop_pair",
        /// The queens come off, which makes the king safe: the queen that is taken.
        TradesQueens = "trades_queens",
        /// Pieces are traded, with this side ahead in material: the one that is taken.
        TradesWhenAhead = "trades_when_ahead",
        /// A piece that stood well is traded off: that piece, where it stood.
        TradesActivePiece = "trades_active_piece",
        /// The last pieces come off, and the pawn ending is won: the one that is taken.
        TradesIntoWonEnding = "trades_into_won_ending",
        /// The same, and it is drawn.
        TradesIntoDrawnEnding = "trades_into_drawn_ending",
        /// A rook reaches the seventh rank: that rook.
        ReachesSeventh = "reaches_seventh",
        /// A rook takes an open file: that rook.
        TakesOpenFile = "takes_open_file",
        /// A knight or bishop settles on an outpost: that piece.
        TakesOutpost = "takes_outpost",
        /// Pawns take hold of the centre: those pawns.
        TakesCentre = "takes_centre",
        /// A pawn strikes at one in the centre: its target.
        BreaksInCentre = "breaks_in_centre",
    }
}

/// Something that the side which moves first in `moves` brings about. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Achievement {
    /// What is achieved.
    pub kind: AchievementKind,
    /// Where its moves start.
    pub start: Position,
    /// The line, as far as it takes to show it.
    pub moves: Vec<Move>,
    /// Which of those moves bring it about, from 1.
    pub plies: Vec<usize>,
    /// The pieces concerned.
    pub pieces: Vec<Placed>,
    /// For [`AchievementKind::Threatens`]: what would follow a pass.
    pub threat: Option<Box<Line>>,
    /// About how many centipawns it accounts for.
    pub centipawns: i32,
}

impl AchievementKind {
    /// The factor in which two lines should differ because of it.
    pub(super) const fn factor(self) -> Option<FactorKind> {
        Some(match self {
            Self::WinsMaterial => FactorKind::Material,
            Self::AttacksKing
            | Self::StormsKing
            | Self::OpensCentre
            | Self::LoosensKing
            | Self::StopsCastling
            | Self::TradesQueens
            | Self::TradesWhenAhead => FactorKind::KingSafety,
            Self::DrivesBack | Self::GainsTime | Self::TradesActivePiece => FactorKind::PieceActivity,
            Self::Pins => FactorKind::Pin,
            Self::PressesPawn | Self::DamagesPawns => FactorKind::WeakPawn,
            Self::PassedPawn => FactorKind::PassedPawn,
            Self::AdvancesKing => FactorKind::KingActivity,
            Self::WinsBishopPair => FactorKind::BishopPair,
            Self::ReachesSeventh => FactorKind::SeventhRank,
            Self::TakesOpenFile => FactorKind::OpenFile,
            Self::TakesOutpost => FactorKind::Outpost,
            Self::TakesCentre | Self::BreaksInCentre => FactorKind::Centre,
            Self::PerpetualCheck
            | Self::Traps
            | Self::ShutsIn
            | Self::DoubleAttack
            | Self::Threatens
            | Self::TradesIntoWonEnding
            | Self::TradesIntoDrawnEnding => return None,
        })
    }

    pub(super) const fn is_trade(self) -> bool {
        matches!(
            self,
            Self::TradesQueens
                | Self::TradesWhenAhead
                | Self::TradesActivePiece
                | Self::TradesIntoWonEnding
                | Self::TradesIntoDrawnEnding
        )
    }

    /// How many moves may lead up to it before it counts for less. The lesser it is, the likelier that it comes up in any line.
    const fn most_moves_before(self) -> usize {
        match self {
            Self::PressesPawn | Self::TakesOpenFile | Self::BreaksInCentre => 0,
            Self::GainsTime
            | Self::DrivesBack
            | Self::TakesOutpost
            | Self::TakesCentre
            | Self::TradesQueens
            | Self::OpensCentre
            | Self::LoosensKing
            | Self::DamagesPawns => 1,
            _ => 2,
        }
    }

    /// Whether several moves add up to one achievement.
    const fn is_gradual(self) -> bool {
        matches!(self, Self::AttacksKing | Self::StormsKing | Self::PassedPawn | Self::AdvancesKing)
    }

    /// Whether it is the same achievement whichever piece it concerns.
    const fn is_general(self) -> bool {
        matches!(
            self,
            Self::AttacksKing
                | Self::StopsCastling
                | Self::WinsBishopPair
                | Self::TradesQueens
                | Self::TradesWhenAhead
                | Self::StormsKing
                | Self::TradesIntoWonEnding
                | Self::TradesIntoDrawnEnding
        )
    }
}
