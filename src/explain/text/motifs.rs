//! What the move of a tactic does.

use super::words::{list, the};
use crate::chess::Piece;
use crate::explain::board::replay::Ply;
use crate::explain::motifs::{Motif, MotifKind};

impl Motif {
    /// What its move does. A promotion is told with the material, and a mate's pattern with the mate.
    pub(super) fn clause(&self, plies: &[Ply]) -> Option<String> {
        Some(match (self.kind, self.pieces.as_slice()) {
            (MotifKind::DoubleCheck, _) => "gives check with two pieces at once".into(),
            (MotifKind::Fork, [_, targets @ ..]) => format!("forks {}", list(targets.iter().map(the))),
            (MotifKind::Skewer, [_, front, back]) => {
                format!("skewers {} and {} behind it", the(front), the(back))
            }
            (MotifKind::DiscoveredAttack, [slider, target]) if target.piece == Piece::King => {
                format!("uncovers a check from {}", the(slider))
            }
            (MotifKind::DiscoveredAttack, [slider, target]) => {
                format!("uncovers the {}'s attack on {}", slider.piece.name(), the(target))
            }
            (MotifKind::TrappedPiece, [_, piece]) => {
                format!("leaves {} trapped, with no safe square", the(piece))
            }
            (MotifKind::HangingPiece, [_, one]) => {
                format!("takes the undefended {} on {}", one.piece.name(), one.square)
            }
            (MotifKind::Pin, [_, pinned, behind]) => {
                format!("exploits the pin of {} to {}", the(pinned), the(behind))
            }
            (MotifKind::CapturingDefender, [_, defender, piece]) => {
                format!("takes the {} that defends {}", defender.piece.name(), the(piece))
            }
            (MotifKind::Deflection, [bait, defender]) => {
                let (reply, strike) = (plies.get(self.ply)?, plies.get(self.ply + 1)?);
                let prize =
                    strike.victim().filter(|prize| prize.piece != Piece::Pawn).map(|prize| the(&prize));
                let duty = prize.or_else(|| reply.takes_on(bait.square).then(|| strike.to.to_string()))?;
                format!("draws {} away from {duty}", the(defender))
            }
            (MotifKind::Attraction, [bait, piece]) => {
                format!("lures the {} to {}", piece.piece.name(), bait.square)
            }
            (MotifKind::Intermezzo, [_, piece]) => format!("comes before taking back on {}", piece.square),
            (MotifKind::Sacrifice, [offered, _]) => format!("sacrifices {}", the(offered)),
            _ => return None,
        })
    }
}
