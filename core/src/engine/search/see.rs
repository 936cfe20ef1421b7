//! Static exchange evaluation (SEE): what a move wins if both sides keep taking on its square while it pays.

use super::node::Node;
use super::{Search, params};
use crate::chess::cpu::{Cpu, dispatch};
use crate::chess::movegen::{self, Each, Wanted};
use crate::chess::{Move, Piece, Position};
use crate::engine::value::Value;

#[inline(always)]
pub(super) fn piece_value(piece: Piece) -> Value {
    use params::{bishop_value, knight_value, pawn_value, queen_value, rook_value};
    [pawn_value(), knight_value(), bishop_value(), rook_value(), queen_value(), 0][piece.index()]
}

/// What `mv` wins before any reply.
#[inline(always)]
pub(super) fn gain(node: &Node, mv: Move) -> Value {
    node.captured(mv).map_or(0, piece_value)
        + mv.promotion().map_or(0, |piece| piece_value(piece) - piece_value(Piece::Pawn))
}

/// Whether the exchange that `mv` starts wins at least `threshold`. Pins are ignored.
#[inline(always)]
pub(super) fn at_least(cpu: impl Cpu, node: &Node, mv: Move, threshold: Value) -> bool {
    let mut surplus = gain(node, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    surplus -= piece_value(mv.promotion().unwrap_or(node.mover(mv).piece));
    surplus >= 0
        || cpu.run(
            #[inline(always)]
            move || survives_recaptures(cpu, &node.position, mv, surplus),
        )
}

impl<C: Cpu> Search<'_, C> {
    /// [`at_least`], at a node whose threats are known. They often show that nothing can take back.
    #[inline(always)]
    pub(super) fn see_at_least(&self, mv: Move, threshold: Value) -> bool {
        let squares = mv.from().bitboard() | mv.to().bitboard() | mv.capture_square().bitboard();
        if (self.frame().threats.all & squares).is_empty() {
            gain(self.node(), mv) >= threshold
        } else {
            at_least(self.cpu, self.node(), mv, threshold)
        }
    }
}

/// Plays out the recaptures. `surplus` is the mover's gain over the threshold if its piece is taken for free.
#[inline(always)]
fn survives_recaptures(cpu: impl Cpu, position: &Position, mv: Move, mut surplus: Value) -> bool {
    let (board, square) = (position.board(), mv.to());
    let mut occupied = board.occupied() & !(mv.from().bitboard() | mv.capture_square().bitboard());
    let mut attackers = board.attackers_through(cpu, square, occupied) & occupied;
    // The side that loses the exchange unless it takes.
    let mut taker = !position.turn();
    loop {
        let ours = attackers & board.side(taker);
        if ours.is_empty() {
            break;
        }
        let piece =
            Piece::ALL.into_iter().find(|&piece| (ours & board.pieces(piece)).any()).unwrap_or(Piece::King);
        if piece == Piece::King && attackers != ours {
            break;
        }
        taker = !taker;
        surplus = -surplus - 1 - piece_value(piece);
        if surplus >= 0 {
            break;
        }
        let cheapest = (ours & board.pieces(piece)).0;
        occupied.0 ^= cheapest & cheapest.wrapping_neg();
        if matches!(piece, Piece::Pawn | Piece::Bishop | Piece::Queen) {
            attackers |= cpu.bishop(square, occupied) & board.diagonal_sliders();
        }
        if matches!(piece, Piece::Rook | Piece::Queen) {
            attackers |= cpu.rook(square, occupied) & board.straight_sliders();
        }
        attackers &= occupied;
    }
    taker != position.turn()
}

/// Whether the mover can win material at once. The lab keeps fewer such positions.
pub fn has_winning_capture(position: &Position) -> bool {
    let node = Node::new(position);
    let mut found = false;
    dispatch!(cpu => {
        let mut test = Each(|mv| found = found || at_least(cpu, &node, mv, piece_value(Piece::Pawn) / 2));
        movegen::generate(cpu, position, &node.constraints, Wanted::NOISY, &mut test);
    });
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Rules;
    use crate::chess::cpu::Portable;

    #[test]
    fn exchanges_have_their_exact_value() {
        let [pawn, knight, _, rook, queen, _] = Piece::ALL.map(piece_value);
        for (fen, uci, value) in [
            ("4k3/8/8/4p3/8/8/8/K3R3 w - - 0 1", "e1e5", pawn),
            ("4k3/8/3p4/4p3/8/8/8/K3R3 w - - 0 1", "e1e5", pawn - rook),
            ("k3r3/8/8/4n3/8/8/4R3/1K2R3 w - - 0 1", "e2e5", knight),
            ("k3r3/4r3/8/4n3/8/8/4R3/1K2R3 w - - 0 1", "e2e5", knight - rook),
            ("8/8/3k4/4p3/8/8/4Q3/1K2R3 w - - 0 1", "e2e5", pawn),
            ("8/8/3k4/4p3/8/8/4Q3/1K6 w - - 0 1", "e2e5", pawn - queen),
            ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", 0),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "b7b8q", -pawn),
        ] {
            let node = Node::new(&Position::from_fen(fen, Rules::Standard).unwrap());
            let mv = node.position.parse_uci(uci).unwrap();
            assert!(at_least(Portable, &node, mv, value), "{fen}");
            assert!(!at_least(Portable, &node, mv, value + 1), "{fen}");
        }
    }
}
