//! What the other side attacks, and from where the mover would check.

use super::stack::Candidate;
use crate::chess::cpu::Cpu;
use crate::chess::{Bitboard, Piece, Position, attacks};

#[derive(Clone, Copy, Default)]
pub(super) struct Threats {
    /// Every square that the other side attacks.
    pub(super) all: Bitboard,
    /// By piece: the squares where a cheaper piece attacks it.
    pub(super) by_cheaper: [Bitboard; 6],
    /// By piece: the squares from which it checks the other king.
    pub(super) checking: [Bitboard; 6],
}

impl Threats {
    #[inline(always)]
    pub(super) fn of(cpu: impl Cpu, position: &Position) -> Self {
        let (board, them) = (position.board(), !position.turn());
        let (occupied, king) = (board.occupied(), position.king(them));
        let by_pawns = attacks::pawns(them, board.pieces_of(them, Piece::Pawn));
        let mut by_minors = by_pawns | attacks::knights(board.pieces_of(them, Piece::Knight));
        for square in board.pieces_of(them, Piece::Bishop) {
            by_minors |= cpu.bishop(square, occupied);
        }
        let mut by_rooks = by_minors;
        for square in board.pieces_of(them, Piece::Rook) {
            by_rooks |= cpu.rook(square, occupied);
        }
        let mut all = by_rooks | attacks::king(king);
        for square in board.pieces_of(them, Piece::Queen) {
            all |= cpu.bishop(square, occupied) | cpu.rook(square, occupied);
        }
        let (diagonal, straight, none) =
            (cpu.bishop(king, occupied), cpu.rook(king, occupied), Bitboard::EMPTY);
        Self {
            all,
            by_cheaper: [none, by_pawns, by_pawns, by_minors, by_rooks, none],
            checking: [
                attacks::pawn(them, king),
                attacks::knight(king),
                diagonal,
                straight,
                diagonal | straight,
                none,
            ],
        }
    }

    /// Whether the piece that moves gives check itself.
    #[inline(always)]
    pub(super) fn is_direct_check(&self, candidate: &Candidate) -> bool {
        self.checking[candidate.mover.piece.index()].contains(candidate.mv.to())
    }
}
