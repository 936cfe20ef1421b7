//! Stalemate tricks: a side whose king and pawns cannot move draws by giving its pieces away.
//!
//! The network takes such a side for lost, and pruning takes its sacrifices for blunders.

use super::params;
use crate::chess::cpu::Cpu;
use crate::chess::{Piece, Position, attacks};
use crate::engine::value::{DRAW, Value};

/// Whether the mover has few pieces, and would have no move without them.
#[inline(always)]
pub(super) fn is_near(cpu: impl Cpu, position: &Position) -> bool {
    let (board, us) = (position.board(), position.turn());
    let (king, pawns) = (position.king(us), board.pieces_of(us, Piece::Pawn));
    let pieces = board.side(us) & !pawns & !king.bitboard();
    let others = board.occupied() & !pieces;
    (pieces.count() as i32) <= params::stalemate_pieces()
        && (pawns.shift(us.forward()) & !others).is_empty()
        && pawns.into_iter().all(|pawn| (attacks::pawn(us, pawn) & board.side(!us)).is_empty())
        && (attacks::king(king) & !pawns)
            .into_iter()
            .all(|square| (board.attackers_through(cpu, square, others) & board.side(!us)).any())
}

/// The mover's `value`, allowing for a stalemate that is there or that it can play for. It is not in check.
#[inline(always)]
pub(super) fn adjust(cpu: impl Cpu, position: &Position, value: Value) -> Value {
    if value >= DRAW || !is_near(cpu, position) {
        return value;
    }
    let board = position.board();
    let majors = (board.pieces(Piece::Rook) | board.pieces(Piece::Queen)) & board.side(position.turn());
    let minors = (board.pieces(Piece::Knight) | board.pieces(Piece::Bishop)) & board.side(position.turn());
    if !position.has_legal_move() {
        DRAW
    } else if majors.any() && minors.is_empty() {
        // A piece that offers itself again and again can sometimes be escaped, so some of the lead is left.
        value / params::stalemate_lead_divisor()
    } else {
        value
    }
}
