//! Pieces that cannot mate wherever they stand.

use crate::chess::{Bitboard, Color, File, Piece, Position, Rules};

/// Where a pawn can stand only under the house rules, and never moves or attacks again.
pub(super) const END_RANKS: Bitboard = Bitboard(0xff00_0000_0000_00ff);

/// Whether no move can ever give `winner` a mate, to judge by the pieces alone.
#[inline(always)]
pub(super) fn cannot_mate(position: &Position, winner: Color) -> bool {
    let board = position.board();
    let (kings, pawns) = (board.pieces(Piece::King), board.pieces(Piece::Pawn));
    let attackers = board.side(winner) & !kings & !(pawns & END_RANKS);
    if (attackers & (pawns | board.straight_sliders())).any() {
        return false;
    }
    if attackers.is_empty() {
        return true;
    }
    if pawns.any() {
        // A pawn can fill a flight square, stranded or not. But a minor piece mates with one blocker
        // only on the edge, beside a corner, and the house rules make a lone pawn a queen.
        let edge = END_RANKS | File::A.bitboard() | File::H.bitboard();
        return position.rules() == Rules::Autochess
            && board.occupied().count() == 4
            && (pawns & edge).is_empty();
    }
    let (knights, bishops) = (board.pieces(Piece::Knight), board.pieces(Piece::Bishop));
    if (attackers & knights).any() {
        // A queen that hems her king in can always take the knight.
        !attackers.has_several() && (board.side(!winner) & !kings & !board.pieces(Piece::Queen)).is_empty()
    } else {
        // One of the two flights beside the checking diagonal must be filled, and a rook or a
        // queen there can always step into the check.
        knights.is_empty()
            && ((bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty())
    }
}
