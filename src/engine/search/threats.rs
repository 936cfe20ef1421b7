//! What the other side attacks, and from where the mover would check or attack it.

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

    /// By piece: the safe squares from which it attacks a dearer one.
    #[inline(always)]
    pub(super) fn attacking(&self, cpu: impl Cpu, position: &Position) -> [Bitboard; 6] {
        let (board, them) = (position.board(), !position.turn());
        let (occupied, majors) = (board.occupied(), board.side(them) & board.straight_sliders());
        let (mut diagonal, mut straight, none) = (Bitboard::EMPTY, Bitboard::EMPTY, Bitboard::EMPTY);
        for square in board.pieces_of(them, Piece::Rook) {
            diagonal |= cpu.bishop(square, occupied);
        }
        for square in board.pieces_of(them, Piece::Queen) {
            straight |= cpu.rook(square, occupied);
        }
        let by_pawn = attacks::pawns(them, board.side(them) & !board.pieces(Piece::Pawn));
        [by_pawn, attacks::knights(majors), diagonal, straight, none, none].map(|squares| squares & !self.all)
    }

    /// Whether the piece that moves gives check itself.
    #[inline(always)]
    pub(super) fn is_direct_check(&self, candidate: &Candidate) -> bool {
        self.checking[candidate.mover.piece.index()].contains(candidate.mv.to())
    }
}
