//! The king's steps, and castling.

use super::{Generator, Visitor};
use crate::chess::cpu::Cpu;
use crate::chess::{Bitboard, CastlingSide, Move, Piece, Rank, Rules, Square, attacks};

impl<C: Cpu> Generator<'_, C> {
    #[inline(always)]
    pub(super) fn king_moves(&self, visitor: &mut impl Visitor) {
        let king = self.position.king(self.us);
        if !self.wanted.from.contains(king) {
            return;
        }
        let occupied = self.position.board().occupied() ^ king.bitboard();
        let steps = attacks::king(king) & self.destinations();
        if steps.any() {
            visitor.moves(king, steps & !self.attacked_among(steps, occupied));
        }
        if self.wanted.quiet && self.constraints.checkers.is_empty() {
            for rook in self.position.castling_rooks() & Rank::First.relative_to(self.us).bitboard() {
                if self.may_castle(king, rook, occupied ^ rook.bitboard()) {
                    visitor.single(Move::castling(king, rook));
                }
            }
        }
    }

    /// `others` is every man but the two that castle: in Chess960 the rook may be shielding the king.
    #[inline(always)]
    fn may_castle(&self, king: Square, rook: Square, others: Bitboard) -> bool {
        let side = CastlingSide::of(king, rook);
        let (king_to, rook_to) = (side.king_to(self.us), side.rook_to(self.us));
        let king_path = attacks::between(king, king_to) | king_to.bitboard();
        let rook_path = attacks::between(rook, rook_to) | rook_to.bitboard();
        if ((king_path | rook_path) & others).any() {
            return false;
        }
        let house_rules = self.position.rules() == Rules::Autochess;
        let must_be_safe = if house_rules { king_path | rook.bitboard() } else { king_path };
        self.attacked_among(must_be_safe, others).is_empty()
    }

    /// Those of `squares` that the other side attacks.
    #[inline(always)]
    fn attacked_among(&self, squares: Bitboard, occupied: Bitboard) -> Bitboard {
        let (them, board) = (!self.us, self.position.board());
        let mut attacked = attacks::pawns(them, board.men(them, Piece::Pawn))
            | attacks::knights(board.men(them, Piece::Knight))
            | attacks::king(self.position.king(them));
        for slider in board.side(them) & board.diagonal_sliders() {
            if (attacks::bishop_rays(slider) & squares).any() {
                attacked |= self.cpu.bishop(slider, occupied);
            }
        }
        for slider in board.side(them) & board.straight_sliders() {
            if (attacks::rook_rays(slider) & squares).any() {
                attacked |= self.cpu.rook(slider, occupied);
            }
        }
        attacked & squares
    }
}
