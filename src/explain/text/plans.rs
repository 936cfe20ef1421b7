//! Plans.

use std::fmt;

use super::words::{file_of, list, side, the};
use crate::chess::{File, Piece};
use crate::explain::board::geometry::{QUEENSIDE, rank_for};
use crate::explain::plans::{Plan, PlanKind};

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}'s plan is to {}.", side(self.color), self.aim())
    }
}

impl Plan {
    /// "break with b4 and b5, against the pawn on c6".
    pub(super) fn aim(&self) -> String {
        let (Some(actor), Some(&goal)) = (self.pieces.first(), self.squares.last()) else {
            return String::new();
        };
        let (piece, target, moves) =
            (the(actor), self.pieces.get(1).map(the).unwrap_or_default(), list(self.san.clone()));
        let route = self.squares.iter().map(ToString::to_string).collect::<Vec<_>>().join("-");
        let is_at_home = matches!(
            (actor.piece, actor.square.file()),
            (Piece::Knight, File::B | File::G) | (Piece::Bishop, File::C | File::F)
        );
        match self.kind {
            PlanKind::PassedPawn => format!("push the passed pawn on {}", actor.square),
            PlanKind::PawnStorm => format!("storm the king with {moves}"),
            PlanKind::PawnBreak => format!("strike at {target} with {moves}"),
            PlanKind::KingMarch => format!("march the king to {goal} ({route})"),
            PlanKind::Manoeuvre => format!("bring the {} round to {goal} ({route})", actor.piece.name()),
            PlanKind::Trade => format!("trade {piece} for {target}"),
            PlanKind::Castling => {
                format!("castle {}", if QUEENSIDE.contains(goal) { "queenside" } else { "kingside" })
            }
            PlanKind::Placement => {
                match (actor.piece, rank_for(self.color, actor.square), rank_for(self.color, goal)) {
                    (Piece::Rook, _, 7) => format!("invade with the rook on {goal}"),
                    (Piece::Rook, ..) => format!("put a rook on the {}", file_of(goal)),
                    (_, 1, _) if is_at_home => format!("develop the {} to {goal}", actor.piece.name()),
                    _ => format!("bring {piece} to {goal}"),
                }
            }
        }
    }
}
