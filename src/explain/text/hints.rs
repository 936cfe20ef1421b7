//! Hints, each of which gives more away.

use super::audience::Audience;
use super::words::{side, the};
use crate::chess::Piece;
use crate::explain::board::replay::Placed;
use crate::explain::effects::EffectKind;
use crate::explain::line::Line;
use crate::explain::motifs::MotifKind;

impl Line {
    /// Three sentences that lead to its first move: the idea, the piece, and the move with its reason.
    pub fn hints(&self, audience: Audience) -> [String; 3] {
        let piece = self.plies().first().map(|ply| match ply.piece {
            Piece::King => "Move the king.".into(),
            piece => format!("Move {}.", the(&Placed { square: ply.from, piece })),
        });
        [self.idea(), piece.unwrap_or_default(), self.text(audience)]
    }

    /// It names neither the piece nor the square.
    fn idea(&self) -> String {
        let them = side(!self.start.turn());
        let motif = self.main_motif().filter(|_| self.wins()).map(|motif| motif.kind);
        let hint = match (self.mate, motif) {
            (Some(_), Some(MotifKind::BackRankMate)) => {
                return format!("{them}'s king is shut in on its back rank: look for a mate.");
            }
            (Some(1), _) => "There is a mate in one.",
            (Some(_), _) => "There is a forced mate: look at every check.",
            (_, Some(MotifKind::Fork)) => "Look for a fork: one piece that attacks two.",
            (_, Some(MotifKind::Skewer)) => "Look for a skewer: two enemy pieces on one line.",
            (_, Some(MotifKind::Pin)) => "Look for a pin, and make use of it.",
            (_, Some(MotifKind::DiscoveredAttack | MotifKind::DoubleCheck)) => {
                "Look for a move that uncovers an attack by another piece."
            }
            (_, Some(MotifKind::TrappedPiece)) => {
                return format!("One of {them}'s pieces is short of squares.");
            }
            (_, Some(MotifKind::HangingPiece)) => return format!("One of {them}'s pieces is not defended."),
            (_, Some(MotifKind::CapturingDefender | MotifKind::Deflection)) => {
                "Look for a defender that can be taken or drawn away."
            }
            (_, Some(MotifKind::Attraction | MotifKind::Sacrifice)) => "Look for a sacrifice.",
            (_, Some(MotifKind::Intermezzo)) => "There is something to do before taking back.",
            _ if self.draw.is_some() => "Look for a way to force a draw.",
            _ if self.has(EffectKind::Recaptures) => return format!("{them} has just taken something."),
            _ if self.wins() && !self.promoted.is_empty() => "Think about making a new queen.",
            _ if self.wins() => "There is material to be won: look at every check, capture and attack.",
            _ if self.threat.is_some() => "Look for a move that makes a threat.",
            _ if self.start.checkers().any() => "Look at every way out of check.",
            _ => self
                .effects
                .first()
                .map_or("There is no tactic: look for the piece that could stand better.", |effect| {
                    effect.kind.hint()
                }),
        };
        hint.into()
    }
}

impl EffectKind {
    fn hint(self) -> &'static str {
        use crate::explain::factors::FactorKind as Factor;
        match (self, self.factor()) {
            (Self::Trades | Self::TradesWhenAhead | Self::Captures | Self::OffersQueenTrade, _) => {
                "Think about which trade would help."
            }
            (_, None | Some(Factor::WeakPawn)) if self.is_defensive() => "Ask what the other side threatens.",
            (Self::JoinsAttack | Self::StormsKing, _) => "Think about attacking the king.",
            (Self::ChallengesPawn, _) => "Look for a pawn break.",
            (Self::ReachesKeySquare | Self::TakesOpposition | Self::CatchesPawn, _) => {
                "In a pawn ending, the place of the kings decides: count carefully."
            }
            (_, Some(Factor::KingSafety)) => "Think about the safety of the king.",
            (_, Some(Factor::PassedPawn)) => "Think about passed pawns.",
            (_, Some(Factor::Development)) => "There is still development to finish.",
            (_, Some(Factor::Centre | Factor::Space)) => "Think about taking more of the board.",
            (_, Some(Factor::WeakPawn)) => "Look for a weak pawn to aim at.",
            (_, Some(Factor::KingActivity)) => "In an ending, the kings are fighting pieces.",
            (_, Some(Factor::Pin)) | (_, None) => "Look for a move that makes a threat.",
            _ => "Look for the piece that could stand better.",
        }
    }
}
