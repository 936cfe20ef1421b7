//! Pawn moves, made as sets.

use std::hint::cold_path;

use super::{Constraints, Generator, Visitor};
use crate::chess::cpu::Cpu;
use crate::chess::{Bitboard, Color, Move, Piece, Position, Rank, Square, attacks};

impl<C: Cpu> Generator<'_, C> {
    #[inline(always)]
    pub(super) fn pawn_moves(&self, visitor: &mut impl Visitor) {
        let (us, board) = (self.us, self.position.board());
        let (forward, check_mask) = (us.forward(), self.constraints.check_mask);
        let pawns = self.movers() & board.pieces(Piece::Pawn);
        let promoting = pawns & Rank::Seventh.relative_to(us).bitboard();

        let [pushes, west, east] = self.pawn_targets(pawns ^ promoting);
        if self.wanted.quiet {
            let jumps = (pushes & Rank::Third.relative_to(us).bitboard()).shift(forward) & !board.occupied();
            visitor.pawn_moves(forward, pushes & check_mask);
            visitor.pawn_moves(2 * forward, jumps & check_mask);
        }
        if !self.wanted.noisy {
            return;
        }
        visitor.pawn_moves(forward - 1, west & check_mask);
        visitor.pawn_moves(forward + 1, east & check_mask);

        if promoting.any() {
            let [pushes, west, east] = self.pawn_targets(promoting);
            let pieces = self.position.rules().promotions(board, us);
            for (step, targets) in [(forward, pushes), (forward - 1, west), (forward + 1, east)] {
                visitor.promotions(step, targets & check_mask, pieces);
            }
        }
        if let Some(target) = self.position.en_passant() {
            cold_path();
            for from in en_passant_capturers(self.cpu, self.position, us, target) & pawns {
                visitor.single(Move::en_passant(from, target));
            }
        }
    }

    /// Where pins let `pawns` go: one step forward, and by captures to the west and the east.
    #[inline(always)]
    fn pawn_targets(&self, pawns: Bitboard) -> [Bitboard; 3] {
        let (us, board) = (self.us, self.position.board());
        let Constraints { straight_pins, diagonal_pins, .. } = *self.constraints;
        let free = pawns & !(straight_pins | diagonal_pins);
        let mut pushes = free.shift(us.forward());
        let (mut west, mut east) = (attacks::pawns_west(us, free), attacks::pawns_east(us, free));
        if free != pawns {
            pushes |= (pawns & straight_pins).shift(us.forward()) & straight_pins;
            west |= attacks::pawns_west(us, pawns & diagonal_pins) & diagonal_pins;
            east |= attacks::pawns_east(us, pawns & diagonal_pins) & diagonal_pins;
        }
        [pushes & !board.occupied(), west & board.side(!us), east & board.side(!us)]
    }
}

/// The pawns of `us` that can legally take en passant on `target`.
///
/// Two pieces leave their squares at once, which the pin masks cannot describe, so each capture is tried.
#[inline(always)]
pub(crate) fn en_passant_capturers(
    cpu: impl Cpu,
    position: &Position,
    us: Color,
    target: Square,
) -> Bitboard {
    let board = position.board();
    let victim = target.offset(-us.forward()).bitboard();
    let mut capturers = Bitboard::EMPTY;
    for from in attacks::pawn(!us, target) & board.pieces_of(us, Piece::Pawn) {
        let occupied = board.occupied() ^ from.bitboard() ^ victim ^ target.bitboard();
        if (board.attackers_through(cpu, position.king(us), occupied) & board.side(!us) & !victim).is_empty()
        {
            capturers |= from.bitboard();
        }
    }
    capturers
}
