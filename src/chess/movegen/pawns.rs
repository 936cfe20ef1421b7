//! Pawn moves, made as sets.

use std::hint::cold_path;

use super::{Constraints, Generator, Visitor};
use crate::chess::cpu::Cpu;
use crate::chess::{Bitboard, Color, Move, Piece, Position, Rank, Square, attacks};

impl<C: Cpu> Generator<'_, C> {
    #[inline(always)]
    pub(super) fn pawn_moves(&self, visitor: &mut impl Visitor) {
        let (us, board) = (self.us, self.position.board());
        let Constraints { check_mask, straight_pins, diagonal_pins, .. } = *self.constraints;
        let pawns = self.movers() & board.pieces(Piece::Pawn);
        let free = pawns & !(straight_pins | diagonal_pins);
        let (forward, empty) = (us.forward(), !board.occupied());
        let last_rank = Rank::Eighth.relative_to(us).bitboard();

        let pinned_pushes = (pawns & straight_pins).shift(forward) & straight_pins;
        let pushes = (free.shift(forward) | pinned_pushes) & empty;
        if self.wanted.quiet {
            let jumps = (pushes & Rank::Third.relative_to(us).bitboard()).shift(forward) & empty;
            visitor.pawn_moves(forward, pushes & check_mask & !last_rank);
            visitor.pawn_moves(2 * forward, jumps & check_mask);
        }
        if !self.wanted.noisy {
            return;
        }

        let (pinned, prey) = (pawns & diagonal_pins, board.side(!us) & check_mask);
        let west = (attacks::pawns_west(us, free) | (attacks::pawns_west(us, pinned) & diagonal_pins)) & prey;
        let east = (attacks::pawns_east(us, free) | (attacks::pawns_east(us, pinned) & diagonal_pins)) & prey;
        visitor.pawn_moves(forward - 1, west & !last_rank);
        visitor.pawn_moves(forward + 1, east & !last_rank);

        if ((pushes | west | east) & last_rank).any() {
            cold_path();
            let pieces = self.position.rules().promotions(board, us);
            for (step, targets) in [(forward, pushes & check_mask), (forward - 1, west), (forward + 1, east)]
            {
                for to in targets & last_rank {
                    for &piece in pieces {
                        visitor.single(Move::promoting(to.offset(-step), to, piece));
                    }
                }
            }
        }
        if let Some(target) = self.position.en_passant() {
            cold_path();
            for from in en_passant_capturers(self.cpu, self.position, us, target) & pawns {
                visitor.single(Move::en_passant(from, target));
            }
        }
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
